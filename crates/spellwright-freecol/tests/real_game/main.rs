//! Generated mods give the same rows here as in FreeCol 1.0.0.
//!
//! `SPELLWRIGHT_FREECOL_ROWS` names a program that takes `RULES LEVEL [MOD...]` and prints the rows
//! that the game's own classes compute. `SPELLWRIGHT_SEEDS` sets how many cases are tried.

mod dice;
mod generate;
mod migration;
mod old_mods;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use spellwright_freecol::Rules;
use tempfile::TempDir;

use dice::Dice;

/// Each case starts a Java virtual machine.
const DEFAULT_SEEDS: u64 = 12;

/// The rows, or `None` if no game starts.
type Outcome = Option<BTreeSet<String>>;

fn path_in(variable: &str) -> PathBuf {
    let value = env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set"));
    value.into()
}

fn seeds(default: u64) -> u64 {
    env::var("SPELLWRIGHT_SEEDS").map_or(default, |it| it.parse().unwrap())
}

fn in_the_game(level: &str, mods: &[PathBuf]) -> Outcome {
    let mut command = Command::new(path_in("SPELLWRIGHT_FREECOL_ROWS"));
    let output = command
        .args(["freecol", level])
        .args(mods)
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    // A tool that does not run at all must not pass for a game that crashes.
    assert!(
        output.status.success() || log.contains("Specification.clean"),
        "{log}"
    );
    let rows = String::from_utf8(output.stdout).unwrap();
    output
        .status
        .success()
        .then(|| rows.lines().map(str::to_owned).collect())
}

fn here(level: &str, mods: &[PathBuf]) -> Outcome {
    let rule_set = path_in("SPELLWRIGHT_CORPUS").join("freecol/data/rules/freecol");
    Some(rows(&Rules::load(&rule_set, mods).ok()?, level))
}

fn rows(rules: &Rules, level: &str) -> BTreeSet<String> {
    let rows = rules.resolve(rules.level(level).unwrap());
    rows.iter().map(|row| row.fields().join("\t")).collect()
}

fn write_mod(folder: &Path, specification: &[u8]) {
    fs::create_dir(folder).unwrap();
    fs::write(folder.join("mod.xml"), r#"<mod id="generated"/>"#).unwrap();
    fs::write(folder.join("specification.xml"), specification).unwrap();
}

/// How the game and the loader disagree on these mods, if they do.
fn disagreement(level: &str, specifications: &[Vec<u8>]) -> Option<String> {
    let scratch = TempDir::new().unwrap();
    let mut mods = Vec::new();
    for (index, specification) in specifications.iter().enumerate() {
        let folder = scratch.path().join(index.to_string());
        write_mod(&folder, specification);
        mods.push(folder);
    }
    let how = match (in_the_game(level, &mods), here(level, &mods)) {
        (theirs, ours) if theirs == ours => return None,
        (Some(theirs), Some(ours)) => format!(
            "only in the game: {:#?}\nonly here: {:#?}",
            &theirs - &ours,
            &ours - &theirs
        ),
        (Some(_), _) => "only the game starts".to_owned(),
        (None, _) => "only the game crashes".to_owned(),
    };
    let files = specifications.join(&b'\n');
    Some(format!(
        "on {level}, {how}\n{}",
        String::from_utf8_lossy(&files)
    ))
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS"]
fn real_game_agrees_on_generated_mods() {
    let seeds = seeds(DEFAULT_SEEDS);
    let failure = |seed| {
        let dice = Dice::new(seed);
        let mods: Vec<Vec<u8>> = (0..=dice.below(3)).map(|_| generate::file(&dice)).collect();
        disagreement(dice.pick(&generate::LEVELS), &mods).map(|it| format!("seed {seed} {it}"))
    };
    let failures: Vec<String> = (0..seeds).filter_map(failure).collect();
    assert!(
        failures.is_empty(),
        "{}\n{} of {seeds} differ",
        failures.join("\n\n"),
        failures.len()
    );
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS"]
fn real_game_survives_an_undefined_parent_only_if_no_other_mod_loads() {
    let orphan = r#"<freecol-specification id="orphan"><european-nation-types>
        <european-nation-type id="king" ref="true"><unit id="ship" type="raft"/></european-nation-type>
        <european-nation-type id="child" extends="nobody"/>
        </european-nation-types></freecol-specification>"#;
    let empty = r#"<freecol-specification id="empty"/>"#;
    assert_eq!(disagreement("easy", &[orphan.into()]), None);
    assert_eq!(disagreement("easy", &[orphan.into(), empty.into()]), None);
}
