//! One `freecol resolve` process against one run of FreeCol's own classes, on the same rules.
//!
//! It needs `SPELLWRIGHT_CORPUS` and `SPELLWRIGHT_FREECOL_ROWS`, like the `real_game_` tests.

mod race;

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};

const LEVEL: &str = "easy";
const TARGET_RATIO: f64 = 50.0;

fn main() -> ExitCode {
    let (Some(corpus), Some(tool)) = (
        env::var_os("SPELLWRIGHT_CORPUS"),
        env::var_os("SPELLWRIGHT_FREECOL_ROWS"),
    ) else {
        eprintln!("Skipped: this benchmark needs SPELLWRIGHT_CORPUS and SPELLWRIGHT_FREECOL_ROWS.");
        return ExitCode::SUCCESS;
    };
    let rules = Path::new(&corpus).join("freecol/data/rules/freecol");
    let mut game = Command::new(tool);
    game.arg(&rules).arg(LEVEL);
    let mut resolve = Command::new(env!("CARGO_BIN_EXE_spellwright"));
    resolve
        .args([
            "freecol",
            "resolve",
            "--format",
            "tsv",
            "--difficulty",
            LEVEL,
        ])
        .arg(&rules);

    let ratio = race::ratio(
        [("FreeCol", game), ("resolve", resolve)],
        |[theirs, ours]| theirs == ours,
    );
    println!("The target is {TARGET_RATIO} at least.");
    ExitCode::from(u8::from(ratio < TARGET_RATIO))
}
