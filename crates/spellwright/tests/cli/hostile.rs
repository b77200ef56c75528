//! Files that are out to do harm, and a machine that fails. These need a Unix shell and links.

mod injection;
mod interruptions;
mod limits;
mod ways_out;

use std::process::Command;

use crate::support::{PROGRAM, Run, Starter, finish};

/// Runs a command line in the mod's folder, after some commands to the shell such as `ulimit`.
fn run_after(starter: &Starter, setup: &str, line: &str) -> Run {
    let script = format!("{setup}; exec \"$0\" {line}");
    finish(
        Command::new("sh")
            .args(["-c", &script, PROGRAM])
            .current_dir(starter.path("")),
    )
}
