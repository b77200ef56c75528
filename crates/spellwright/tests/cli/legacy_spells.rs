//! Legacy spells, as the commands show them. `legacy_reference` in the civ4 crate tests their rules.

use serde_json::{Value, json};

use crate::support::{Starter, find};

const CASTER: &str = "--unit 11,7 --format json";
const HEARTEN: &str = "<AddPromotionType1>PROMOTION_HEARTENED</AddPromotionType1><bBuffCasterOnly>1</bBuffCasterOnly>";

fn preview(tags: &str) -> Value {
    let starter = Starter::new();
    starter.add_spell(tags);
    starter
        .run(&format!("preview . GannetBay x {CASTER}"))
        .exits(0)
        .json()
}

#[test]
fn a_legacy_spell_is_previewed_cast_and_tested() {
    let starter = Starter::new();
    starter.add_spell(HEARTEN);
    let cast = starter
        .run(&format!("cast . GannetBay x {CASTER}"))
        .exits(0)
        .json();
    // Without `bHasCasted` the legacy dialect leaves the caster unmarked.
    assert_eq!(cast["changes"].as_array().unwrap().len(), 1);
    assert_eq!(cast["changes"][0]["to"], "PROMOTION_HEARTENED");

    let test = r#"[[test]]
        name = "heartens"
        spell = "SPELL_X"
        units = [{ name = "it", type = "UNIT_SPEARMAN", at = [4, 4] }]
        expect = { units = [{ name = "it", promotions = ["PROMOTION_HEARTENED"] }] }"#;
    starter.write("x.toml", test);
    starter.run("test . x.toml").exits(0);
}

#[test]
fn what_hangs_on_python_is_unknown_and_says_why() {
    let asked = preview(&format!(
        "{HEARTEN}<PyRequirement>may(pCaster)</PyRequirement>"
    ));
    assert_eq!(asked["state"], "unknown");
    assert_eq!(
        asked["reasons"],
        json!(["PyRequirement `may(pCaster)` failed: NameError: name 'may' is not defined"])
    );

    let scripted = preview("<PyResult>act(pCaster)</PyResult>");
    assert_eq!(
        (&scripted["state"], &scripted["exact"]),
        (&json!("castable"), &json!(false))
    );

    let waived = preview(&format!(
        "{HEARTEN}<iCost>99999</iCost><PyAlternateReq>may(pCaster)</PyAlternateReq>"
    ));
    assert_eq!(waived["state"], "unknown");
}

#[test]
fn a_cast_that_needs_python_writes_nothing() {
    let starter = Starter::new();
    starter.add_spell("<PyResult>act(pCaster)</PyResult>");
    starter
        .run("cast . GannetBay x --unit 11,7 --out after")
        .exits(2)
        .complains("act(pCaster)");
    assert!(!starter.path("after").exists());
}

#[test]
fn a_mods_own_tag_makes_the_preview_incomplete() {
    let with_effect = preview(&format!("{HEARTEN}<iGlow>2</iGlow><bQuiet>0</bQuiet>"));
    assert_eq!(
        (&with_effect["state"], &with_effect["exact"]),
        (&json!("castable"), &json!(false))
    );
    assert_eq!(with_effect["omitted_tags"], json!(["iGlow"]));
    assert_eq!(preview("<iGlow>2</iGlow>")["state"], "unknown");
    assert_eq!(preview("")["state"], "hidden");
}

#[test]
fn a_mods_own_tags_are_listed_once() {
    let starter = Starter::new();
    starter.add_spell("<iGlow>2</iGlow>");
    starter.write(
        "Spells/y.xml",
        "<SpellInfo><Type>SPELL_Y</Type><iGlow>3</iGlow></SpellInfo>",
    );
    let list = starter.run("list .").exits(0);
    assert_eq!(
        (list.out.matches("iGlow").count(), list.err.as_str()),
        (1, "")
    );
    let tags = &starter.run("list . --format json").json()["mod_tags"];
    assert_eq!(
        find(tags, "tag", "iGlow")["spells"],
        json!(["SPELL_X", "SPELL_Y"])
    );
}

#[test]
fn the_odds_allow_for_a_miscast() {
    let preview = preview(&format!("{HEARTEN}<iMiscastChance>25</iMiscastChance>"));
    assert_eq!(
        (&preview["miscast"], &preview["outcomes"][0]["chance"]),
        (&json!(0.25), &json!(0.75))
    );

    let starter = Starter::new();
    starter.add_spell(&format!(
        "{HEARTEN}<iMiscastChance>100</iMiscastChance><iCost>1</iCost>"
    ));
    let cast = starter
        .run(&format!("cast . GannetBay x {CASTER}"))
        .exits(0)
        .json();
    assert_eq!(cast["changes"].as_array().unwrap().len(), 1);
    assert_eq!(cast["changes"][0]["change"], "miscast");
}

#[test]
fn an_undefined_id_switches_its_tag_off_as_in_the_game() {
    let starter = Starter::new();
    starter.add_spell(&format!("{HEARTEN}<TechPrereq>TECH_DYKS</TechPrereq>"));
    let run = starter.run("preview . GannetBay x --unit 11,7").exits(0);
    run.prints("Castable")
        .complains("x.xml:2")
        .complains("TECH_DYKES");
}
