//! The daily loop: `Spells/` is compiled into the folder that the modder plays from.

use std::fs;

use super::*;
use crate::support::watching;

const FIRST: &str = "Spells/first.xml";

fn replace_first(starter: &Starter) {
    let spell = format!(
        "<SpellInfo><Type>SPELL_FIRST</Type>{}</SpellInfo>",
        effect("UNIT", CLOAK)
    );
    starter.write(FIRST, &spell);
}

#[test]
fn only_the_entries_of_those_spells_change_and_their_order_stays() {
    let starter = with_spell(&effect("UNIT", MEND));
    replace_first(&starter);
    starter.run("export . --in-place").exits(0);
    let text = starter.read(SPELLS);
    assert!(text.starts_with(&LEGACY_FILE[..LEGACY_FILE.find("<SpellInfo>").unwrap()]));
    assert!(
        text.contains("    <SpellInfo><Type>SPELL_LAST</Type><iCost>-7</iCost></SpellInfo>\r\n")
    );
    assert!(text.contains("\r\n      <bBuffCasterOnly>1</bBuffCasterOnly>\r\n    </SpellInfo>"));
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
    let places = ["SPELL_FIRST<", "SPELL_LAST<", "SPELL_X<"].map(|it| text.rfind(it).unwrap());
    assert!(places.is_sorted());
    starter.run("check .").exits(0).prints("0 warnings");
}

#[test]
fn a_second_run_changes_nothing_and_check_tells_when_one_is_due() {
    let starter = with_spell(&effect("UNIT", MEND));
    starter.run("export . --check").exits(1).prints("stale");
    assert_eq!(starter.read(SPELLS), LEGACY_FILE);
    starter.run("export . --in-place").exits(0);
    starter
        .run("export . --in-place")
        .exits(0)
        .prints("nothing to change");
    starter
        .run("export . --check")
        .exits(0)
        .prints("up to date");
    starter.replace("Spells/x.xml", "15", "16");
    starter
        .run("export . --check")
        .exits(1)
        .prints("SpellwrightSpells.py");
}

#[test]
fn check_knows_a_stale_copy_too() {
    let starter = with_spell(&effect("UNIT", CLOAK));
    starter.run("export . --out out").exits(0);
    starter.run("export . --out out --check").exits(0);
    starter.replace("Spells/x.xml", "MIST_CLOAKED", "DROWSY");
    starter
        .run("export . --out out --check")
        .exits(1)
        .prints(SPELLS);
}

#[test]
fn deleting_the_sources_brings_the_old_file_back_byte_for_byte() {
    let starter = with_spell(&effect("UNIT", MEND));
    replace_first(&starter);
    starter.run("export . --in-place").exits(0);
    fs::remove_dir_all(starter.path("Spells")).unwrap();
    starter.run("export . --in-place").exits(0);
    assert_eq!(starter.read(SPELLS), LEGACY_FILE);
    assert!(!starter.path(MODULE).exists() && !starter.path(TEXTS).exists());
}

#[test]
fn what_was_edited_by_hand_is_not_overwritten_unless_forced() {
    for (file, old, new) in [
        (SPELLS, "<bAllowAI>1", "<bAllowAI>0"),
        (MODULE, "- 15", "- 51"),
    ] {
        let starter = with_spell(&effect("UNIT", MEND));
        export(&starter);
        starter.replace(file, old, new);
        starter
            .run("export . --in-place")
            .exits(2)
            .complains("edited by hand");
        assert!(starter.read(file).contains(new));
        starter.run("export . --in-place --force").exits(0);
        assert!(starter.read(file).contains(old));
    }
}

#[test]
fn other_line_ends_are_no_edit() {
    let starter = with_spell(&effect("UNIT", MEND));
    export(&starter);
    starter.write(MODULE, &starter.read(MODULE).replace('\n', "\r\n"));
    starter.write(SPELLS, &starter.read(SPELLS).replace("\r\n", "\n"));
    starter.run("export . --check").exits(0);
}

#[test]
fn a_slip_in_a_source_leaves_the_last_export_alone() {
    let starter = with_spell(&effect("UNIT", CLOAK));
    export(&starter);
    let exported = starter.read(SPELLS);
    for slip in ["<iRange>1</iRnage>", "<iRange>one</iRange><SpellEffects/>"] {
        starter.add_spell(slip);
        starter
            .run("export . --in-place")
            .exits(2)
            .complains("nothing is exported");
        assert_eq!(starter.read(SPELLS), exported);
    }
}

#[test]
fn an_exported_copy_is_no_source() {
    let starter = with_spell(&effect("UNIT", MEND));
    starter.run("export . --out out").exits(0);
    starter
        .run("export out --in-place")
        .exits(2)
        .complains("its source is not here");
    assert!(starter.path("out").join(MODULE).exists());
}

#[test]
fn a_mod_over_a_base_gets_a_spell_file_of_its_own() {
    let starter = with_spell("");
    fs::rename(starter.path("Spells/x.xml"), starter.path("unused")).unwrap();
    let spell = format!(
        "<SpellInfo><Type>SPELL_X</Type>{}</SpellInfo>",
        effect("UNIT", CLOAK)
    );
    starter.write("over/Spells/x.xml", &spell);
    starter.run("export over --base . --in-place").exits(0);
    let text = starter.read(&format!("over/{SPELLS}"));
    assert!(text.contains("SPELL_LAST") && text.contains("<bBuffCasterOnly>"));
    assert_eq!(starter.read(SPELLS), LEGACY_FILE);
}

#[test]
fn watch_exports_again_after_a_change() {
    let starter = with_spell(&effect("UNIT", CLOAK));
    watching(&starter, "export . --in-place --watch", |sees| {
        assert!(sees("1 in legacy tags"));
        starter.add_spell(&effect("UNIT", MEND));
        assert!(sees("1 in Python"));
    });
    assert!(starter.path(MODULE).exists());
}
