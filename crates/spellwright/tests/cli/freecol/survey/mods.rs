//! The written mod, against each way in which the game's rules get in the way.

use super::fixture::{Desk, changes, example};

/// Checks what the mod for these rows changes, and returns its `specification.xml`.
#[track_caller]
fn mod_for(rows: &str, expected: &[&str]) -> String {
    let desk = Desk::new();
    desk.fill("a.csv", rows);
    desk.survey("read a.csv --out out").exits(0);
    assert_eq!(desk.changes(), expected);
    desk.read("out/specification.xml")
}

fn a_mod(content: &str) -> String {
    format!("<freecol-specification id=\"first\">{content}</freecol-specification>")
}

#[test]
fn a_worked_entry_for_one_level_repeats_the_goods_that_it_hides() {
    let text = mod_for("Worked,Meadow,Grain,,3", &["easy worked meadow grain = 3"]);
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>
<freecol-specification id="out">
  <tile-types>
    <tile-type id="model.tile.meadow" preserve="true">
      <production production-level="high">
        <output goods-type="model.goods.grain" value="3"/>
      </production>
      <production production-level="high">
        <output goods-type="model.goods.ore" value="1"/>
      </production>
    </tile-type>
  </tile-types>
</freecol-specification>
"#;
    assert_eq!(text, expected);
}

#[test]
fn raising_a_levels_entry_adds_one_and_lowering_it_starts_afresh() {
    let raised = mod_for(
        "Centre,Salt flat,Grain,3",
        &["veryEasy center saltFlat grain = 3"],
    );
    assert_eq!(raised.matches("<production").count(), 1);
    let lowered = mod_for(
        "Centre,Salt flat,Grain,0",
        &["veryEasy center saltFlat grain = 0"],
    );
    assert!(lowered.contains(r#"<production delete="true"/>"#));
}

#[test]
fn viceroy_parts_from_the_custom_level_and_keeps_its_other_entries() {
    let text = mod_for(
        "Worked,Lagoon,Food,,,,,1",
        &["veryHard worked lagoon fish = 1"],
    );
    assert!(text.contains(r#"<optionGroup id="difficultyLevels" recursive="false">"#));
}

#[test]
fn none_of_some_goods_needs_no_row_and_new_goods_get_one() {
    mod_for(
        "Worked,Meadow,Furs,2,0,none",
        &["veryEasy worked meadow furs = 2"],
    );
}

#[test]
fn a_parents_new_unit_does_not_reach_its_heir() {
    let expected = [
        "easy unit default soldier = freeColonist dragoon",
        "veryEasy unit default soldier = freeColonist dragoon",
    ];
    let unit = "Free Colonist (Dragoon)";
    mod_for(&format!("Unit,Default,Soldier,{unit},{unit}"), &expected);
}

#[test]
fn a_level_changes_its_table_where_that_is_all_it_takes() {
    let expected = [
        "easy unit default soldier = freeColonist soldier",
        "easy unit trade soldier = freeColonist soldier",
    ];
    let text = mod_for("Unit,Every nation,Soldier,,Free Colonist", &expected);
    assert!(!text.contains("<unit"), "{text}");
}

#[test]
fn the_custom_level_follows_the_table_that_it_shares_and_the_report_says_so() {
    let desk = Desk::new();
    desk.fill("a.csv", &format!("Unit,Dutch,Ship{}", ",Galleon".repeat(5)));
    let run = desk.survey("read a.csv --out out").exits(0);
    run.prints("Changed too");
    assert_eq!(desk.changes().len(), 6);
    assert_eq!(
        desk.read("out/specification.xml").matches("<unit").count(),
        1
    );
}

#[test]
fn a_third_set_of_units_and_an_empty_slot_are_reported_and_left_out() {
    for units in ["Unit,Dutch,Ship,,,Galleon", "Unit,Dutch,Ship,none"] {
        let desk = Desk::new();
        desk.fill("a.csv", &format!("{units}\nWorked,Lagoon,Fish,3"));
        let run = desk.survey("read a.csv --out out").exits(1);
        run.prints("Left out, as a mod cannot")
            .prints("It leaves out 1 value");
        assert_eq!(desk.changes(), ["veryEasy worked lagoon fish = 3"]);
    }
}

#[test]
fn a_mod_builds_on_the_mods_that_were_surveyed_and_never_replaces_one() {
    let desk = Desk::new();
    let first = a_mod(
        r#"<options><optionGroup id="difficultyLevels" recursive="false">
        <optionGroup id="model.difficulty.easy">
        <stringOption id="model.option.tileProduction" value="veryHigh"/>
        </optionGroup></optionGroup></options>"#,
    );
    desk.write("first/specification.xml", &first);
    desk.fill("a.csv", "Centre,Meadow,Grain,5");
    desk.survey("read a.csv --mod first --out out").exits(0);
    let changed = changes(&desk.rows(&["first"]), &desk.rows(&["first", "out"]));
    assert_eq!(changed, ["veryEasy center meadow grain = 5"]);

    desk.survey("read a.csv --mod first --out ./first --force")
        .exits(2);
    assert_eq!(desk.read("first/specification.xml"), first);
}

#[test]
fn a_mod_that_would_not_work_is_not_written() {
    let desk = Desk::new();
    let puts_custom_in_force = r#"<options><optionGroup id="difficultyLevels"/></options>"#;
    desk.write("first/specification.xml", a_mod(puts_custom_in_force));
    desk.fill("a.csv", "Centre,Meadow,Grain,5");
    let run = desk.survey("read a.csv --mod first --out out").exits(2);
    run.complains("no mod was written");
    assert!(!desk.path("out").exists());
}

#[test]
fn older_rules_can_be_surveyed_but_get_no_mod() {
    let desk = Desk::new();
    let path = "data/rules/tiny/specification.xml";
    desk.write(path, desk.read(path).replace("0.200", "0.80"));
    desk.fill("a.csv", "Centre,Meadow,Grain,5");
    desk.survey("read a.csv").exits(0).prints("1 different");
    desk.survey("read a.csv --out out")
        .exits(2)
        .complains("FreeCol 1.0.0");
}

#[test]
fn a_folder_in_use_needs_force_and_gives_the_mod_its_id() {
    let desk = Desk::new();
    desk.fill("a.csv", "Centre,Meadow,Grain,5");
    desk.write("a&b/notes.txt", "mine");
    desk.survey("read a.csv --out a&b")
        .exits(2)
        .complains("--force");
    assert!(!desk.path("a&b/mod.xml").exists());
    desk.survey("read a.csv --out a&b --force").exits(0);
    assert!(desk.read("a&b/mod.xml").contains(r#"<mod id="a-b"/>"#));
    assert!(
        desk.read("a&b/FreeColMessages.properties")
            .starts_with("mod.a-b.name=")
    );
    assert_eq!(desk.read("a&b/notes.txt"), "mine");
}

#[test]
fn the_example_adds_food_to_every_centre_on_the_two_easy_levels() {
    let desk = Desk::new();
    desk.write("a.csv", example());
    desk.survey("read a.csv --out out").exits(0);
    let expected = [
        "easy center meadow grain = 4",
        "easy center saltFlat grain = 2",
        "veryEasy center meadow grain = 5",
        "veryEasy center saltFlat grain = 3",
    ];
    assert_eq!(desk.changes(), expected);
}

#[test]
fn the_examples_mod_has_no_duplicate_entry() {
    let desk = Desk::new();
    desk.write("a.csv", example());
    desk.survey("read a.csv --out out").exits(0);
    let rules = spellwright_freecol::Rules::load(&desk.rule_set, &[desk.path("out")]).unwrap();
    assert!(rules.check().iter().all(|it| it.code != "duplicate-entry"));
}

#[test]
fn an_input_that_is_lost_with_a_tiles_list_is_reported() {
    let desk = Desk::new();
    let tile = r#"<tile-types><tile-type id="model.tile.lagoon"><production>
        <input goods-type="model.goods.ore" value="1"/><output goods-type="model.goods.fish" value="2"/>
        </production></tile-type></tile-types>"#;
    desk.write("first/specification.xml", a_mod(tile));
    desk.fill("a.csv", "Worked,Lagoon,Fish,1,1,1,1,1");
    let run = desk.survey("read a.csv --mod first --out out --format json");
    let report = run.exits(0).complains("without this `<input>`").json();
    assert_eq!(report["mod"]["diagnostics"][0]["line"], 2);
}
