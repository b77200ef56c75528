//! `spells` for one unit of More Naval AI with its Python, against the same without.
//!
//! It needs `SPELLWRIGHT_CORPUS`, whose copy of the mod has no scripts, and `SPELLWRIGHT_CHECKOUTS`.

mod race;

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

const TARGET_RATIO: f64 = 1.5;
/// A caster of many spheres, so that many requirements run.
const CASTER: &str = "UNIT_ARCHMAGE+FIRE3+NATURE3+WATER1+SUN1+LIFE1+LIFE3+EARTH3+MIND3+METAMAGIC2";

fn spells(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spellwright"));
    command
        .arg("spells")
        .arg(folder)
        .arg("Wages of Sin Calabim");
    command.args(["--caster", CASTER, "--at", "67,30", "--player", "0"]);
    command
}

fn main() -> ExitCode {
    let folders = env::var_os("SPELLWRIGHT_CORPUS").zip(env::var_os("SPELLWRIGHT_CHECKOUTS"));
    let Some((corpus, checkouts)) = folders else {
        eprintln!("Skipped: this benchmark needs SPELLWRIGHT_CORPUS and SPELLWRIGHT_CHECKOUTS.");
        return ExitCode::SUCCESS;
    };
    let programs = [
        ("with", spells(&Path::new(&checkouts).join("mnai"))),
        ("without", spells(&Path::new(&corpus).join("more-naval-ai"))),
    ];
    let has_unknown = |output: &[u8]| String::from_utf8_lossy(output).contains("unknown");
    let ratio = race::ratio(programs, |[with, without]| {
        !has_unknown(with) && has_unknown(without)
    });
    println!("The target is {TARGET_RATIO} at most.");
    ExitCode::from(u8::from(ratio > TARGET_RATIO))
}
