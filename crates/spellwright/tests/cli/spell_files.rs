//! Mistakes in a spell: each is located, and costs only that spell.

use serde_json::json;

use crate::support::{Starter, effect, find};

#[track_caller]
fn is_refused(tags: &str, code: &str, words: &str) {
    let starter = Starter::new();
    starter.add_spell(tags);
    let run = starter.run("list . --format json").exits(0);
    let list = run.json();
    assert_eq!(list["left_out"], json!(["SPELL_X"]));
    assert_eq!(
        find(&list["spells"], "id", "SPELL_KING_TIDE")["dialect"],
        "effects"
    );
    run.complains(&format!("error[{code}]"))
        .complains("x.xml:2:")
        .complains(words);
}

#[test]
fn malformed_xml() {
    is_refused(&effect("UNIT", "<bKill>1</bKil>"), "malformed-xml", "bKill");
}

#[test]
fn an_unknown_id() {
    is_refused(
        &effect("TILE", "<ConvertTerrain>TERRAIN_GRAS</ConvertTerrain>"),
        "undefined-id",
        "`TERRAIN_GRASS`",
    );
}

#[test]
fn an_unknown_tag_or_attribute() {
    is_refused(
        &effect("UNIT", "<iDamge>3</iDamge>"),
        "unknown-tag",
        "`iDamage`",
    );
    is_refused(
        &effect("UNIT", "<iDamage dificulty='HANDICAP_NOBLE'>3</iDamage>"),
        "unknown-attribute",
        "`difficulty`",
    );
}

#[test]
fn a_tag_on_the_wrong_entity() {
    is_refused(
        &effect("TILE", "<bKill>1</bKill>"),
        "wrong-entity",
        "ENTITY_UNIT",
    );
}

#[test]
fn a_list_with_the_wrong_children() {
    let list = "<TerrainOrPrereqs><Feature>TERRAIN_GRASS</Feature></TerrainOrPrereqs>";
    is_refused(&effect("TILE", list), "unexpected-element", "`<Terrain>`");
}

#[test]
fn tags_where_effects_belong() {
    is_refused(
        "<SpellEffects><bKill>1</bKill></SpellEffects>",
        "unexpected-element",
        "`<SpellEffect>`",
    );
}

#[test]
fn an_undefined_or_repeated_level() {
    let cost = |level| format!("<iCost difficulty='HANDICAP_{level}'>1</iCost>");
    is_refused(
        &(cost("GOD") + &effect("TILE", "")),
        "undefined-id",
        "HANDICAP_GOD",
    );
    is_refused(
        &(cost("NOBLE") + &cost("NOBLE") + &effect("TILE", "")),
        "duplicate-tag",
        "HANDICAP_NOBLE",
    );
}

#[test]
fn a_spell_that_is_left_out_cannot_be_previewed_but_others_can() {
    let starter = Starter::new();
    starter.add_spell(&effect("TILE", "<bKill>1</bKill>"));
    starter
        .run("preview . GannetBay x --unit 11,7")
        .exits(2)
        .complains("left out");
    starter
        .run("preview . GannetBay king_tide --unit 11,7")
        .exits(0)
        .prints("Castable");
}

#[test]
fn any_id_goes_where_the_base_games_file_is_absent() {
    let starter = Starter::new();
    std::fs::remove_file(starter.path("XML/Technologies/CIV4TechInfos.xml")).unwrap();
    starter.add_spell(&format!(
        "<TechPrereq>TECH_FROM_THE_BASE</TechPrereq>{}",
        effect("TILE", "")
    ));
    let run = starter.run("preview . GannetBay x --unit 11,7").exits(0);
    assert_eq!(run.prints("needs the technology From The Base").err, "");
}

#[test]
fn a_slip_in_the_list_of_effects_makes_no_legacy_spell() {
    let misspelt = effect("TILE", "").replace("SpellEffects", "Spelleffects");
    is_refused(&misspelt, "unknown-tag", "`<SpellEffects>`");
    let bare = "<SpellEffect><TargetEntity>ENTITY_TILE</TargetEntity></SpellEffect>";
    is_refused(bare, "unknown-tag", "`<SpellEffects>`");
}

#[test]
fn a_file_that_was_asked_for_must_give_a_spell() {
    let starter = Starter::new();
    starter.write("mine.xml", "<SpellInfo><iCost>1</iCost></SpellInfo>");
    starter
        .run("list . --with mine.xml")
        .exits(2)
        .complains("no spell could be read");
}
