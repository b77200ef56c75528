//! FreeCol's own files, found through `SPELLWRIGHT_CORPUS`, and the game itself, through the program
//! in `SPELLWRIGHT_FREECOL_ROWS` that prints its rows for `RULES LEVEL [MOD...]`.

use std::path::{Path, PathBuf};
use std::process::Command;

fn variable(name: &str) -> PathBuf {
    let value = std::env::var_os(name);
    value.unwrap_or_else(|| panic!("{name} is not set")).into()
}

pub fn corpus() -> PathBuf {
    variable("SPELLWRIGHT_CORPUS").join("freecol")
}

/// The TSV that the game gives for one of its own rule sets with a mod.
pub fn rows_in_the_game(rule_set: &str, level: &str, a_mod: &Path) -> String {
    let mut command = Command::new(variable("SPELLWRIGHT_FREECOL_ROWS"));
    let output = command.args([rule_set, level]).arg(a_mod).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}
