//! Each kind of file, saved as Windows programs save it, reads as the clean one does.

use std::fs;

use crate::support::{SCENARIO, Starter, run_in, utf16};

type Saving = fn(&str) -> Vec<u8>;

const SAVINGS: [(&str, Saving); 6] = [
    ("a byte order mark", |it| format!("\u{feff}{it}").into()),
    ("UTF-16", |it| utf16(it, u16::to_le_bytes)),
    ("big-endian UTF-16", |it| utf16(it, u16::to_be_bytes)),
    ("CRLF", |it| it.replace('\n', "\r\n").into()),
    ("Windows-1252", |it| {
        it.chars().map(|it| u8::try_from(it).unwrap()).collect()
    }),
    ("padded lines", |it| it.replace('\n', " \t\n ").into()),
];

/// The file has an `é` for `old`, which the command prints.
#[track_caller]
fn reads_alike(starter: &Starter, file: &str, old: &str, line: &str) {
    let text = starter
        .read(file)
        .replace("\r\n", "\n")
        .replace(old, &format!("{old}é"));
    starter.write(file, &text);
    let clean = starter.run(line).exits(0).prints("é");
    for (name, save) in SAVINGS {
        fs::write(starter.path(file), save(&text)).unwrap();
        let run = starter.run(line);
        assert_eq!(
            (run.status, &run.out, &run.err),
            (0, &clean.out, &clean.err),
            "{name}"
        );
    }
}

#[test]
fn a_spell_file() {
    let starter = Starter::new();
    starter.add_spell("<Description>Ebb</Description>\n<iCost>5</iCost>");
    reads_alike(&starter, "Spells/x.xml", "Ebb", "explain . x");
}

#[test]
fn a_scenario() {
    reads_alike(&Starter::new(), SCENARIO, "Issa", "info . GannetBay");
}

#[test]
fn a_spell_test() {
    reads_alike(
        &Starter::new(),
        "tests/tidecraft.toml",
        "King Tide",
        "test . tests/tidecraft.toml --format json",
    );
}

#[test]
fn a_freecol_specification_unless_the_game_refuses_it() {
    let (starter, text) = (
        Starter::new(),
        include_str!("freecol/survey/rules.xml").replace("meadow", "pré"),
    );
    starter.write("specification.xml", &text);
    let clean = starter.run("freecol resolve .").exits(0).prints("Pré");
    for (name, save) in SAVINGS {
        let bytes = save(&text);
        fs::write(starter.path("specification.xml"), &bytes).unwrap();
        let run = starter.run("freecol resolve .");
        if str::from_utf8(&bytes).is_ok() {
            assert_eq!(run.out, clean.out, "{name}: {}", run.err);
        } else {
            run.exits(2).complains("choose the encoding UTF-8");
        }
    }
}

#[test]
fn a_path_with_spaces_and_accents() {
    let (starter, name) = (Starter::new(), "Mes mods/Marée d'été");
    let run = |arguments: &[&str]| run_in(&starter.path(""), arguments).exits(0).out;
    run(&["new", name]);
    assert_eq!(run(&["list", name]), run(&["list", "."]));
    run(&["test", name]);
}

#[test]
fn a_scenario_key_in_another_case_is_named() {
    let starter = Starter::new();
    starter.replace(SCENARIO, "CityPopulation=", "citypopulation =");
    starter
        .run("info . GannetBay")
        .exits(0)
        .complains("write `CityPopulation`");
}

#[test]
fn a_scenario_with_lone_carriage_returns_is_named() {
    let starter = Starter::new();
    let text = starter.read(SCENARIO).replace("\r\n", "\n");
    starter.write(SCENARIO, &text.replace('\n', "\r"));
    starter
        .run("info . GannetBay")
        .exits(2)
        .complains("Windows line ends");
}

#[test]
fn a_path_that_swallowed_its_closing_quote_is_named() {
    let run = run_in(&Starter::new().path(""), &["check", "My Mod\" --fix"]);
    run.exits(2).complains("at the end of a quoted path");
}

#[test]
fn a_freecol_folder_is_sent_to_its_own_commands() {
    let starter = Starter::new();
    starter.write("rules/specification.xml", "");
    starter
        .run("check rules")
        .exits(2)
        .complains("spellwright freecol");
}
