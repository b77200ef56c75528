//! Each command on the demo mod.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::{SCENARIO, Starter, crate_folder, effect, find, run_in};

#[test]
fn the_demo_needs_no_files_and_fits_one_screen() {
    let empty = tempfile::tempdir().unwrap();
    let run = run_in(empty.path(), &["demo"])
        .exits(0)
        .prints("War with")
        .prints("Why not");
    assert_eq!(run.err, "");
    assert!(run.out.lines().count() <= 40, "{}", run.out);
    assert!(
        run.out.lines().all(|line| line.chars().count() <= 100),
        "{}",
        run.out
    );
}

#[test]
fn a_new_mod_passes_its_own_tests_and_is_not_overwritten() {
    let starter = Starter::new();
    assert_eq!(starter.run("test .").exits(0).prints(" 0 failed").err, "");
    starter.write("README.md", "mine");
    starter.run("new .").exits(2).complains("not empty");
    assert_eq!(starter.read("README.md"), "mine");
    starter.run("new . --force").exits(0);
    assert_ne!(starter.read("README.md"), "mine");
}

#[test]
fn list_gives_the_dialect_and_the_python_that_decides_rules() {
    let starter = Starter::new();
    starter.add_spell("<PyHelp>h()</PyHelp><PyRequirement>r()</PyRequirement><PyResult/>");
    let spells = &starter.run("list . --format json").exits(0).json()["spells"];
    assert_eq!(find(spells, "id", "SPELL_KING_TIDE")["dialect"], "effects");
    assert_eq!(find(spells, "id", "SPELL_X")["dialect"], "legacy");
    assert_eq!(
        find(spells, "id", "SPELL_X")["python"],
        json!(["PyRequirement"])
    );
}

#[test]
fn info_gives_the_addresses_that_other_commands_take() {
    let starter = Starter::new();
    let info = starter
        .run(&format!("info . {SCENARIO} --format json"))
        .exits(0)
        .json();
    assert_eq!((&info["width"], &info["height"]), (&json!(24), &json!(16)));
    assert_eq!(info["players"].as_array().unwrap().len(), 3);
    assert_eq!(find(&info["units"], "address", "12,7:2")["owner"], 1);
    starter
        .run("spells . gannetbay --unit 12,7:2")
        .exits(0)
        .prints("Mangonel at 12,7:2");
}

#[test]
fn spells_gives_reasons_and_leaves_hidden_ones_out() {
    let starter = Starter::new();
    let spells = |flags| {
        starter
            .run(&format!(
                "spells . GannetBay --unit 11,7 --format json {flags}"
            ))
            .json()
    };
    let shown = &spells("")["spells"];
    assert_eq!(find(shown, "id", "SPELL_KING_TIDE")["state"], "castable");
    assert_eq!(
        find(shown, "id", "SPELL_FOG_OARSMEN")["reasons"],
        json!(["needs 120 gold but has 90 gold"])
    );
    assert!(
        shown
            .as_array()
            .unwrap()
            .iter()
            .all(|spell| spell["state"] != "hidden")
    );
    assert_eq!(
        find(&spells("--all")["spells"], "id", "SPELL_KILN_BREATH")["state"],
        "hidden"
    );
}

#[test]
fn preview_gives_distributions_and_wars() {
    let preview = Starter::new()
        .run("preview . GannetBay king_tide --unit 11,7 --format json")
        .exits(0)
        .json();
    assert_eq!(
        (&preview["state"], &preview["exact"]),
        (&json!("castable"), &json!(true))
    );
    assert_eq!(find(&preview["wars"], "team", 2)["chance"], 0.3);
    let damage = &find(&preview["outcomes"], "unit", "12,8:1")["damage"];
    let distribution = damage["distribution"].as_array().unwrap();
    let total: f64 = distribution
        .iter()
        .map(|it| it["chance"].as_f64().unwrap())
        .sum();
    assert!((total - 1.0).abs() < 1e-9);
    assert_eq!(
        distribution.last().unwrap(),
        &json!({ "damage": 25, "chance": damage["death"] })
    );
}

#[test]
fn a_cast_follows_its_seed_and_is_saved() {
    let starter = Starter::new();
    let cast = |seed| {
        starter
            .run(&format!(
                "cast . GannetBay king_tide --unit 11,7 --seed {seed} --out after --format json"
            ))
            .exits(0)
    };
    let (other, first, again) = (cast(2), cast(1), cast(1));
    assert_eq!(first.out, again.out);
    assert_ne!(first.json()["changes"], other.json()["changes"]);

    let units = &starter.run("info . after --format json").json()["units"];
    let hit = find(&first.json()["changes"], "change", "damage").clone();
    assert_eq!(
        find(units, "type", hit["type"].clone())["damage"],
        hit["to"]
    );
    starter
        .run("cast . after king_tide --unit 11,7 --out twice")
        .exits(1)
        .prints("has cast this turn");
    assert!(!starter.path("twice").exists());
}

#[test]
fn the_settings_of_a_run_are_not_saved() {
    let starter = Starter::new();
    let run = starter
        .run("cast . GannetBay sea_fret --unit 11,7 --difficulty deity --computer 1 --out after");
    assert_eq!(run.exits(0).err, "");
}

#[test]
fn a_delayed_spell_warns_that_the_file_cannot_hold_it() {
    Starter::new()
        .run("cast . GannetBay polder --unit 7,6 --out after")
        .exits(0)
        .complains("warning");
}

#[test]
fn difficulty_and_computer_reach_the_caster() {
    let starter = Starter::new();
    let limits = "<bAllowAI>0</bAllowAI><iCost difficulty='HANDICAP_DEITY'>9999</iCost>";
    starter.add_spell(&format!("{limits}{}", effect("TILE", "")));
    let preview = |flags| {
        starter
            .run(&format!("preview . GannetBay x --unit 11,7 {flags}"))
            .exits(0)
    };
    preview("").prints("Castable");
    preview("--difficulty deity").prints("needs 9999 gold");
    preview("--computer 0").prints("belongs to a computer player");
}

#[test]
fn a_script_that_cannot_run_is_never_guessed() {
    let starter = Starter::new();
    starter.add_spell(&format!(
        "<PyRequirement>ready(pCaster)</PyRequirement>{}",
        effect("TILE", "")
    ));
    assert_eq!(
        starter
            .run("preview . GannetBay x --unit 11,7 --format json")
            .json()["state"],
        "unknown"
    );
    starter
        .run("cast . GannetBay x --unit 11,7")
        .exits(2)
        .complains("ready(pCaster)");
}

#[test]
fn completions_know_the_commands() {
    Starter::new()
        .run("completions powershell")
        .exits(0)
        .prints("preview");
}

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_answer() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = Command::new(crate::support::PROGRAM);
    let output = command
        .current_dir(crate_folder())
        .args(["cast", "demo", "GannetBay", "fog_oarsmen", "--unit", "11,7"])
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!(
        (output.status.code(), output.stderr.as_slice()),
        (Some(1), &b""[..])
    );
}
