//! One `freecol resolve` process against one run of FreeCol's own classes, on the same rules.
//!
//! It needs `SPELLWRIGHT_CORPUS` and `SPELLWRIGHT_FREECOL_ROWS`, like the `real_game_` tests.

use std::env;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

const ROUNDS: usize = 15;
const LEVEL: &str = "easy";
const TARGET_RATIO: f64 = 50.0;

/// The seconds from the start of a process to its end, and what it printed.
fn time(command: &mut Command) -> (f64, Vec<u8>) {
    let start = Instant::now();
    let output = command.output().expect("the program starts");
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{command:?} failed: {output:?}");
    (seconds, output.stdout)
}

/// The least, the median and the greatest.
fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|index| values[index])
}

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

    let mut round = || {
        let ((theirs, their_rows), (ours, our_rows)) = (time(&mut game), time(&mut resolve));
        assert!(their_rows == our_rows, "the two print different rows");
        (theirs, ours)
    };
    // The first round only fills the caches.
    round();
    let (theirs, ours): (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(|_| round()).unzip();

    let [least, ratio, greatest] = spread(theirs.iter().zip(&ours).map(|(a, b)| a / b).collect());
    println!("FreeCol  {:8.1} ms", spread(theirs)[1] * 1e3);
    println!("resolve  {:8.1} ms", spread(ours)[1] * 1e3);
    println!(
        "ratio    {ratio:8.0}    (from {least:.0} to {greatest:.0}; the target is {TARGET_RATIO})"
    );
    ExitCode::from(u8::from(ratio < TARGET_RATIO))
}
