//! How FreeCol 1.0.0 lays one file over another.

use super::fixture::{Data, heath, nation, nations, options, settlers, tiles, worked};

const A: &str = "rules/base --mod a";
const A_B: &str = "rules/base --mod a --mod b";
const GALLEON: &str = r#"<unit id="ship" type="galleon"/>"#;
const NONE: [&str; 0] = [];

#[test]
fn a_rule_set_finds_the_one_that_it_extends_beside_it() {
    let data = Data::new();
    data.specify(
        "rules/rich",
        r#"extends="base""#,
        &heath(&worked("ore", "5")),
    );
    for path in [
        "rules/rich",
        "rules/rich/specification.xml",
        "rules/rich/",
        "rules/rich/.",
    ] {
        assert_eq!(
            data.resolve(path, "easy").exits(0).rows("worked heath"),
            ["furs 1", "grain 3", "ore 5"]
        );
    }
}

#[test]
fn a_type_keeps_its_children_if_preserve_or_extends_is_there_at_all() {
    let kept = ["furs 1", "grain 3", "ore 5"];
    for (attributes, rows) in [
        ("", &["ore 5"][..]),
        (r#"preserve="true""#, &kept),
        (r#"preserve="false""#, &kept),
        (r#"extends="heath""#, &kept),
    ] {
        let tile = format!(
            r#"<tile-type id="heath" {attributes}>{}</tile-type>"#,
            worked("ore", "5")
        );
        assert_eq!(
            Data::with_mods(&[&tiles(&tile)])
                .resolve(A, "easy")
                .rows("worked heath"),
            rows
        );
    }
}

#[test]
fn the_later_mod_wins() {
    let data = Data::with_mods(&[
        &settlers(GALLEON),
        &settlers(r#"<unit id="ship" type="raft"/>"#),
    ]);
    let ship = |mods| data.resolve(mods, "easy").rows("unit settlers ship");
    assert_eq!(ship(A_B), ["raft model.role.default"]);
    assert_eq!(
        ship("rules/base --mod b --mod a"),
        ["galleon model.role.default"]
    );
}

#[test]
fn a_mod_that_extends_the_rules_undoes_the_mods_before_it() {
    let data = Data::with_mods(&[&settlers(GALLEON)]);
    data.specify("b", r#"extends="base""#, "");
    let run = data
        .resolve(A_B, "easy")
        .exits(0)
        .complains("mod-extends-rules");
    assert_eq!(run.rows("unit settlers ship"), ["sloop model.role.default"]);
}

#[test]
fn a_mod_without_a_specification_changes_nothing() {
    let data = Data::new();
    data.write("a/mod.xml", r#"<mod id="a"/>"#);
    assert_eq!(
        data.resolve(A, "easy").exits(0).out,
        data.resolve("rules/base", "easy").out
    );
}

#[test]
fn a_child_copies_its_parent_as_it_stands_and_an_inherited_expert_wins() {
    let child = nation(
        r#"id="hunters" extends="settlers""#,
        r#"<unit id="guard" type="trapper"/>"#,
    );
    let data = Data::with_mods(&[&(nations(&child) + &settlers(GALLEON))]);
    let units = |level| data.resolve(A, level).rows("unit hunters");
    assert_eq!(
        units("easy"),
        [
            "guard veteran model.role.soldier",
            "ship sloop model.role.default"
        ]
    );
    assert_eq!(
        units("hard"),
        [
            "guard trapper model.role.default",
            "ship sloop model.role.default"
        ]
    );
}

#[test]
fn abstract_and_royal_types_give_no_rows() {
    let types = [
        nation(r#"id="pattern" abstract="true""#, GALLEON),
        nation(r#"id="heir" extends="pattern""#, ""),
        nation(r#"id="king" ref="true""#, GALLEON),
        nation(r#"id="prince" extends="king""#, ""),
    ];
    let run = Data::with_mods(&[&nations(&types.concat())]).resolve(A, "easy");
    let mut types = run.rows("unit");
    types.retain(|row| !row.starts_with("settlers"));
    assert_eq!(types, ["heir ship galleon model.role.default"]);
}

#[test]
fn a_royal_type_of_the_rules_stays_royal() {
    let data = Data::with_mods(&[&nations(&nation(r#"id="king" ref="false""#, GALLEON))]);
    data.specify(
        "rules/royal",
        r#"extends="base""#,
        &nations(&nation(r#"id="king" ref="true""#, "")),
    );
    assert_eq!(
        data.resolve("rules/royal --mod a", "easy")
            .exits(0)
            .rows("unit king"),
        NONE
    );
}

#[test]
fn delete_removes_a_type_and_loses_the_rest_of_the_file() {
    let data = Data::with_mods(&[&(tiles(r#"<delete id="heath"/>"#) + &settlers(GALLEON))]);
    let run = data
        .resolve(A, "hard")
        .exits(0)
        .complains("skipped-after-delete");
    assert_eq!(
        run.rows(""),
        [
            "unit settlers guard farmer model.role.soldier",
            "unit settlers ship sloop model.role.default"
        ]
    );
}

#[test]
fn deleting_production_empties_the_whole_tile() {
    let data = Data::with_mods(&[&heath(
        &(r#"<production delete="true"/>"#.to_owned() + &worked("ore", "1")),
    )]);
    let run = data.resolve(A, "veryEasy");
    assert_eq!(run.rows("center"), NONE);
    assert_eq!(run.rows("worked"), ["heath ore 1"]);
}

#[test]
fn the_largest_centre_entry_decides_the_goods_and_any_may_raise_an_amount() {
    let data = Data::with_mods(&[&heath(
        r#"<production unattended="true"><output goods-type="grain" value="1"/><output goods-type="ore" value="6"/></production>"#,
    )]);
    assert_eq!(
        data.resolve(A, "hard").rows("center heath"),
        ["grain 2", "ore 6"]
    );
}

#[test]
fn where_a_mod_puts_an_option_decides_which_levels_it_reaches() {
    let option = r#"<stringOption id="model.option.tileProduction" value="veryHigh"/>"#;
    let level = |id| format!(r#"<optionGroup id="model.difficulty.{id}">{option}</optionGroup>"#);
    for (content, grain) in [
        (options(&level("hard")), ["4", "2", "2", "4", "2"]),
        (options(&level("brutal")), ["4", "2", "2", "2", "2"]),
        (options(option), ["4"; 5]),
        (format!("<options>{}</options>", level("hard")), ["4"; 5]),
        (
            options(&level("hard")).replace(r#"recursive="false""#, ""),
            ["2"; 5],
        ),
    ] {
        assert_eq!(
            Data::with_mods(&[&content]).by_level(A, "center heath grain"),
            grain,
            "{content}"
        );
    }
}
