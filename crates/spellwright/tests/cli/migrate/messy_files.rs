//! The slips that old spell files and schemas have.

use super::{MAIN, MIGRATED, SCHEMA, file_of, legacy_mod};
use crate::support::find;

#[test]
fn a_misnamed_entry_is_migrated_and_gets_the_right_name() {
    let starter = legacy_mod();
    starter.replace(MAIN, "<SpellInfo>", "<Spellinfo>");
    starter.replace(MAIN, "</SpellInfo>", "</Spellinfo>");
    starter.run("migrate . --out out").exits(0);
    assert_eq!(starter.read(&format!("out/{MAIN}")), MIGRATED);
    starter.run("migrate . --only scald --in-place").exits(0);
    assert!(starter.read("Spells/scald.xml").contains("<SpellEffects>"));
}

#[test]
fn tags_that_share_a_line_leave_no_blanks_and_no_long_line() {
    let starter = legacy_mod();
    starter.add_spell(
        "\t<bAbility>1</bAbility> <bAllowAI>1</bAllowAI>\n\
        \t<bPush>0</bPush> <bHasCasted>1</bHasCasted>\n\
        \t<iCost>-1</iCost> <iAIWeight>5</iAIWeight>",
    );
    starter.run("migrate . --out out").exits(0);
    assert_eq!(
        starter.read("out/Spells/x.xml"),
        "<SpellInfo><Type>SPELL_X</Type>\n\
        \t<bAbility>1</bAbility>\n\
        \t<iCost>-1</iCost> <iAIWeight>5</iAIWeight>\n\
        \t<bNoTargetNeeded>1</bNoTargetNeeded>\n\
        \t<SpellEffects/>\n\
        </SpellInfo>"
    );
}

#[test]
fn a_repeated_type_and_a_tag_in_the_wrong_case_need_a_person() {
    let starter = legacy_mod();
    let spell = "<SpellInfo><Type>SPELL_TWICE</Type><bAllowAi>1</bAllowAi></SpellInfo>";
    starter.write(MAIN, &file_of(&spell.repeat(2)));
    starter
        .run("migrate .")
        .exits(0)
        .prints("has the same `Type`")
        .prints("if `bAllowAI` was meant");
}

#[test]
fn a_spell_that_loading_skips_is_no_success() {
    let starter = legacy_mod();
    starter.write(MAIN, &file_of("<SpellInfo><iCost>1</iCost></SpellInfo>"));
    starter.run("migrate .").exits(1).prints("has no `<Type>`");
}

#[test]
fn a_malformed_schema_holds_nothing_up() {
    let starter = legacy_mod();
    starter.replace(SCHEMA, "</Schema>", "");
    let report = starter
        .run("migrate . --out out --format json")
        .exits(0)
        .json();
    assert_eq!(
        find(&report["diagnostics"], "file", SCHEMA)["severity"],
        "warning"
    );
    assert_eq!(starter.read(&format!("out/{SCHEMA}")), starter.read(SCHEMA));
    assert_eq!(starter.read(&format!("out/{MAIN}")), MIGRATED);
}

#[test]
fn a_schema_without_data_types_gains_their_namespace() {
    let starter = legacy_mod();
    starter.write(
        SCHEMA,
        "<Schema><ElementType name='SpellInfo' order='many'/></Schema>",
    );
    starter.run("migrate . --out out").exits(0);
    let schema = starter.read(&format!("out/{SCHEMA}"));
    assert_eq!(resvg::usvg::roxmltree::Document::parse(&schema).err(), None);
}

#[test]
fn no_file_is_named_like_a_windows_device() {
    let starter = legacy_mod();
    starter.replace(MAIN, "SPELL_SCALD", "SPELL_CON");
    starter
        .run("migrate . --only SPELL_CON --in-place")
        .exits(0)
        .prints("Spells/con_spell.xml");
}
