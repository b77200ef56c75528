//! FreeCol's own files, and the rows that its own classes printed for them.

use std::fs;

use super::installed::corpus;
use crate::support::{Run, find, run_in};

fn folder_of(name: &str) -> String {
    ["data/rules", "data/mods", "probes", "quirks", "old"]
        .into_iter()
        .map(|parent| format!("{parent}/{name}"))
        .find(|folder| corpus().join(folder).is_dir())
        .unwrap_or_else(|| panic!("the corpus has no {name}"))
}

/// Runs a command on a rule set and its mods, named like `freecol+bryce`.
fn run(command: &str, names: &str, more: &[&str]) -> Run {
    let folders: Vec<String> = names.split('+').map(folder_of).collect();
    let mut arguments = vec!["freecol", command, &folders[0]];
    arguments.extend(folders[1..].iter().flat_map(|it| ["--mod", it]));
    run_in(&corpus(), &[&arguments, more].concat())
}

#[track_caller]
fn assert_all_rows(folder: &str, count: usize) {
    let files: Vec<_> = fs::read_dir(corpus().join(folder))
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    assert_eq!(files.len(), count);
    for file in files {
        let stem = file.file_stem().unwrap().to_str().unwrap();
        let (names, level) = stem.rsplit_once('.').unwrap();
        let run = run(
            "resolve",
            names,
            &["--difficulty", level, "--format", "tsv"],
        )
        .exits(0);
        assert_eq!(run.out, fs::read_to_string(&file).unwrap(), "{stem}");
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_rows_are_those_of_freecol_1_0_0() {
    assert_all_rows("expected", 70);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_rows_are_those_of_the_games_of_2010() {
    assert_all_rows("old/expected", 20);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_rows_follow_the_game_into_its_traps() {
    assert_all_rows("quirks/expected", 15);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn check_reports_each_trap() {
    for (quirk, code, line) in [
        ("quirk-after-delete", "skipped-after-delete", 4),
        ("quirk-recursive", "recursive-levels", 5),
        ("quirk-2010-syntax", "old-centre-production", 5),
        ("quirk-2010-syntax", "flat-production", 9),
        ("quirk-2010-syntax", "no-settlement", 13),
        ("quirk-2010-syntax", "ignored-level", 15),
    ] {
        let report = run("check", &format!("freecol+{quirk}"), &["--format", "json"]).json();
        let found = find(&report["diagnostics"], "code", code);
        assert_eq!(found["file"], format!("quirks/{quirk}/specification.xml"));
        assert_eq!(found["line"], line, "{code}");
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn markovoss_is_said_to_have_no_worked_production() {
    let verdict = "no tile has any worked production";
    run("check", "freecol+markovoss", &[])
        .prints(verdict)
        .prints("markovoss/specification.xml:24:");
    let resolved = run("resolve", "freecol+markovoss", &["--all-problems"]).complains(verdict);
    assert_eq!(resolved.err.matches("warning[").count(), 2);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_stock_rules_and_the_bundled_mods_have_no_error() {
    let mods: Vec<_> = fs::read_dir(corpus().join("data/mods"))
        .unwrap()
        .map(|it| it.unwrap().file_name())
        .collect();
    assert_eq!(mods.len(), 20);
    for rules in ["classic", "freecol"] {
        run("check", rules, &[]).exits(0).prints("0 errors");
    }
    for name in mods {
        run("check", &format!("freecol+{}", name.display()), &[])
            .exits(0)
            .prints("0 errors");
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_dialects_without_printed_rows_give_rows_of_every_kind() {
    for name in [
        "2010-01-10-before",
        "0.10.3/classic",
        "0.10.3/freecol",
        "2013-02-10-classic",
        "2014-05-12-classic",
    ] {
        let run = run(
            "resolve",
            name,
            &["--difficulty", "easy", "--format", "tsv"],
        )
        .exits(0);
        assert_eq!(run.err, "");
        run.prints("center\tmodel.tile.plains\t")
            .prints("worked\tmodel.tile.plains\t")
            .prints("\tmodel.unit.caravel\t");
    }
}
