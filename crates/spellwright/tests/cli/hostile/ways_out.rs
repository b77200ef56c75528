//! Nothing in a mod gets the user's other files read or written.

use std::fs;
use std::os::unix::fs::symlink;

use tempfile::TempDir;

use crate::support::{Run, Starter, effect};

const SECRET: &str =
    "<SpellInfo><Type>SPELL_S</Type><iCost>hunter2</iCost><bGlobal>true</bGlobal></SpellInfo>";

/// A mod, and a folder elsewhere with two private files.
fn neighbours() -> (Starter, TempDir) {
    let elsewhere = TempDir::new().unwrap();
    for name in ["secret", "secret.xml"] {
        fs::write(elsewhere.path().join(name), SECRET).unwrap();
    }
    (Starter::new(), elsewhere)
}

#[track_caller]
fn keeps_the_secret(run: Run, refusal: &str) {
    let all = run.out + &run.err;
    assert!(all.contains(refusal) && !all.contains("hunter2"), "{all}");
}

#[test]
fn a_link_is_not_read() {
    let (starter, elsewhere) = neighbours();
    symlink(elsewhere.path(), starter.path("Spells")).unwrap();
    keeps_the_secret(starter.run("check ."), "leads out of the mod");
    symlink(
        elsewhere.path().join("secret"),
        starter.path("specification.xml"),
    )
    .unwrap();
    keeps_the_secret(starter.run("freecol check ."), "leads out of the mod");
}

#[test]
fn a_link_is_not_written_through() {
    let (starter, elsewhere) = neighbours();
    starter.add_spell(&effect("UNIT", "<iHeal>15</iHeal>"));
    symlink(elsewhere.path(), starter.path("python/Spellwright")).unwrap();
    keeps_the_secret(
        starter.run("export . --in-place").exits(2),
        "leads out of the mod",
    );
    assert_eq!(fs::read_dir(&elsewhere).unwrap().count(), 2);
}

#[test]
fn an_entity_is_neither_fetched_nor_expanded() {
    let (starter, elsewhere) = neighbours();
    let mut entities = format!(
        "<!ENTITY e0 SYSTEM 'file://{}/secret'>",
        elsewhere.path().display()
    );
    entities.extend((1..40).map(|it| format!("<!ENTITY e{it} '&e{0};&e{0};'>", it - 1)));
    starter.write("Spells/x.xml", &format!("<!DOCTYPE SpellInfo [{entities}]>\n<SpellInfo><Type>SPELL_X</Type><Help>&e39;</Help></SpellInfo>"));
    keeps_the_secret(starter.run("check .").exits(1), "&e39;");
}

#[test]
fn settings_name_only_layers_and_get_none_of_them_repaired() {
    let (starter, elsewhere) = neighbours();
    let name = |file| {
        starter.write(
            "spellwright.toml",
            &format!("with = ['{}/{file}']", elsewhere.path().display()),
        )
    };
    name("secret");
    keeps_the_secret(
        starter.run("check .").exits(2),
        "a folder or an `.xml` file",
    );
    name("secret.xml");
    starter
        .run("check . --fix")
        .complains("lies outside the mod");
    assert_eq!(
        fs::read_to_string(elsewhere.path().join("secret.xml")).unwrap(),
        SECRET
    );
}

#[test]
fn a_test_names_no_scenario_elsewhere() {
    let (starter, elsewhere) = neighbours();
    let test = format!(
        "[[test]]
        name = 't'
        spell = 'SPELL_KING_TIDE'
        scenario = '{}/secret'
        units = [{{ type = 'UNIT_TIDECALLER', at = [4, 4] }}]
        expect.state = 'hidden'",
        elsewhere.path().display()
    );
    starter.write("t.toml", &test);
    keeps_the_secret(starter.run("test . t.toml"), "neither in the mod");
}
