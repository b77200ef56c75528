//! One nation type and one tile, as each FreeCol had them written.

use super::fixture::{Data, LEVELS, level_groups, nations, options, tiles};

const SOLDIERS: [&str; 5] = [
    "veteran model.role.soldier",
    "veteran model.role.soldier",
    "colonist model.role.soldier",
    "colonist model.role.soldier",
    "colonist model.role.soldier",
];

const UNITS_BY_LEVEL: &str = r#"<european-nation-type id="pilgrims">
    <unit id="soldier" type="veteran" role="soldier" difficulty="model.difficulty.veryEasy"/>
    <unit id="soldier" type="colonist" role="soldier"/>
    <unit id="soldier" type="veteran" role="soldier" difficulty="model.difficulty.easy"/>
    <unit id="ship" type="caravel"/>
</european-nation-type>"#;

const EXPERT_UNITS: &str = r#"<european-nation-type id="pilgrims">
    <unit id="soldier" type="veteran" role="soldier" expert-starting-units="true"/>
    <unit id="soldier" type="colonist" role="soldier"/>
    <unit id="ship" type="caravel"/>
</european-nation-type>"#;

fn flat_scrub(easiest: &str, hardest: &str) -> String {
    tiles(&format!(
        r#"<tile-type id="scrub">
            <primary-production goods-type="food" value="1" {hardest}/>
            <primary-production goods-type="food" value="2"/>
            <primary-production goods-type="food" value="3" {easiest}/>
            <secondary-production goods-type="furs" value="2"/>
            <production goods-type="lumber" value="4"/>
        </tile-type>"#
    ))
}

fn april_scrub() -> String {
    flat_scrub(
        r#"tile-production="veryHigh""#,
        r#"tile-production="veryLow""#,
    )
}

fn nested_scrub(centre: &str, level: &str) -> String {
    let entry = |(attribute, food): (String, i32)| {
        format!(
            r#"<production {centre}="true" {attribute}>
                <output goods-type="food" value="{food}"/><output goods-type="furs" value="2"/>
            </production>"#
        )
    };
    let entries = [
        (format!(r#"{level}="veryLow""#), 1),
        (String::new(), 2),
        (format!(r#"{level}="veryHigh""#), 3),
    ];
    let lumber = r#"<production><output goods-type="lumber" value="4"/></production>"#;
    tiles(&format!(
        r#"<tile-type id="scrub">{}{lumber}</tile-type>"#,
        entries.map(entry).concat()
    ))
}

fn rules(attributes: &str, sections: &[&str]) -> Data {
    let data = Data::new();
    data.specify("old", attributes, &sections.concat());
    data
}

fn january(sections: &str) -> Data {
    let levels = LEVELS.map(|(id, ..)| format!(r#"<difficultyLevel id="model.difficulty.{id}"/>"#));
    rules(
        "",
        &[
            sections,
            "<difficultyLevels>",
            &levels.concat(),
            "</difficultyLevels>",
        ],
    )
}

#[track_caller]
fn assert_both_examples(data: &Data) {
    assert_eq!(data.by_level("old", "unit pilgrims soldier"), SOLDIERS);
    assert_eq!(
        data.by_level("old", "center scrub food"),
        ["3", "2", "2", "2", "1"]
    );
    let run = data.resolve("old", "hard").exits(0);
    assert_eq!(
        run.rows("unit pilgrims ship"),
        ["caravel model.role.default"]
    );
    assert_eq!(run.rows("center scrub"), ["food 2", "furs 2"]);
    assert_eq!(run.rows("worked scrub"), ["lumber 4"]);
    assert_eq!(run.err, "");
}

#[test]
fn the_veteran_soldier_comes_on_the_two_easy_levels_only() {
    let data = january(&format!("<nation-types>{UNITS_BY_LEVEL}</nation-types>"));
    assert_eq!(data.by_level("old", "unit pilgrims soldier"), SOLDIERS);
    assert_eq!(
        data.by_level("old", "unit pilgrims ship"),
        ["caravel model.role.default"; 5]
    );
}

#[test]
fn scrub_forest_gives_3_2_2_2_1_food_and_always_2_furs() {
    let data = january(&flat_scrub(
        r#"difficulty="model.difficulty.veryEasy""#,
        r#"difficulty="model.difficulty.veryHard""#,
    ));
    assert_eq!(
        data.by_level("old", "center scrub food"),
        ["3", "2", "2", "2", "1"]
    );
    assert_eq!(data.by_level("old", "center scrub furs"), ["2"; 5]);
}

#[test]
fn january_has_worked_production_by_level_and_a_note_that_its_game_had_not() {
    let data = january(&tiles(
        r#"<tile-type id="fen"><production goods-type="ore" value="1" difficulty="model.difficulty.veryHard"/>
        <production goods-type="ore" value="2"/><production goods-type="food" value="3"/></tile-type>"#,
    ));
    assert_eq!(
        data.by_level("old", "worked fen ore"),
        ["2", "2", "2", "2", "1"]
    );
    assert_eq!(data.by_level("old", "worked fen food"), ["3"; 5]);
    data.run("check old")
        .exits(0)
        .prints("note[worked-difficulty]");
}

#[test]
fn before_primary_production_a_centre_gave_food_and_its_secondary_goods() {
    let data = january(&tiles(
        r#"<tile-type id="fen" secondary-goods="ore"><production goods-type="ore" value="2"/>
        <production goods-type="model.goods.food" value="3"/><production goods-type="furs" value="1"/></tile-type>"#,
    ));
    assert_eq!(
        data.resolve("old", "easy").rows("center fen"),
        ["model.goods.food 3", "ore 2"]
    );
}

#[test]
fn in_2010_an_undefined_level_or_a_unit_without_an_id_is_an_error() {
    for (unit, complaint) in [
        (
            r#"<unit id="a" type="b" difficulty="model.difficulty.eazy"/>"#,
            "did you mean `model.difficulty.easy`",
        ),
        (r#"<unit type="b"/>"#, "needs a usable `id`"),
    ] {
        let data = january(&nations(&format!(
            r#"<european-nation-type id="n">{unit}</european-nation-type>"#
        )));
        let run = data.resolve("old", "easy").exits(2).complains(complaint);
        assert_eq!(run.complains("old/specification.xml:2:").out, "");
    }
}

#[test]
fn april_2010_names_the_tile_production_and_then_marks_experts() {
    let levels = format!(
        "<difficultyLevels>{}</difficultyLevels>",
        level_groups("difficultyLevel")
    );
    for (version, units) in [
        (r#"version="0.31""#, UNITS_BY_LEVEL),
        (r#"version="0.34""#, EXPERT_UNITS),
        ("", EXPERT_UNITS),
    ] {
        assert_both_examples(&rules(version, &[&april_scrub(), &nations(units), &levels]));
    }
}

#[test]
fn version_0_10_has_its_levels_in_option_groups() {
    let levels = options(&level_groups("optionGroup"));
    assert_both_examples(&rules(
        r#"version="0.60""#,
        &[&april_scrub(), &nations(EXPERT_UNITS), &levels],
    ));
}

#[test]
fn from_2013_a_production_holds_outputs() {
    let levels = options(&level_groups("optionGroup"));
    let units = nations(&EXPERT_UNITS.replace(r#"role=""#, r#"role="model.role."#));
    for (version, centre, level) in [
        (r#"version="0.75""#, "colonyCenterTile", "productionLevel"),
        (r#"version="0.83""#, "unattended", "productionLevel"),
        (r#"version="0.200""#, "unattended", "production-level"),
    ] {
        assert_both_examples(&rules(
            version,
            &[&nested_scrub(centre, level), &units, &levels],
        ));
    }
}

#[test]
fn a_mod_is_read_as_its_rule_sets_game_would() {
    let data = january("");
    data.specify(
        "a",
        "",
        &flat_scrub(
            r#"difficulty="model.difficulty.veryEasy""#,
            r#"difficulty="model.difficulty.veryHard""#,
        ),
    );
    assert_eq!(
        data.resolve("old --mod a", "veryHard").rows(""),
        [
            "center scrub food 1",
            "center scrub furs 2",
            "worked scrub lumber 4"
        ]
    );
    let today = data.resolve("rules/base --mod a", "veryHard").exits(0);
    assert_eq!(today.rows("center scrub"), ["food 3"]);
    assert_eq!(today.rows("worked scrub"), [""; 0]);
}
