//! Whole runs of `check` and `preview`, against `xmllint --noout` over the XML that they read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use notify::{RecursiveMode, Watcher};

use crate::stopwatch::at_most;
use crate::{SCENARIO, race};

const CAST: &str = "maelstrom --caster UNIT_MAGE+AIR2 --at 67,30 --player 0";

pub fn check(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spellwright"));
    command.args(["check", "--fail-on", "never"]).arg(folder);
    command
}

pub fn preview(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spellwright"));
    command
        .arg("preview")
        .arg(folder)
        .arg(folder.join(SCENARIO))
        .args(CAST.split(' '));
    command
}

/// In megabytes, as GNU `time` tells it.
pub fn peak_memory(command: &Command) -> f64 {
    let mut time = Command::new("time");
    let output = time
        .args(["--format", "%M"])
        .arg(command.get_program())
        .args(command.get_args())
        .output();
    let report = String::from_utf8_lossy(&output.expect("GNU time is there").stderr).into_owned();
    let kilobytes: Option<f64> = report.lines().last().and_then(|it| it.parse().ok());
    kilobytes.expect("its last line is the figure") * 1024.0 / 1e6
}

/// Watches which files a run opens, so that no list has to be kept up to date.
fn files_read(command: &mut Command, folder: &Path) -> BTreeSet<PathBuf> {
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).expect("files can be watched");
    watcher
        .watch(folder, RecursiveMode::Recursive)
        .expect("the mod is there");
    command.output().expect("the program starts");
    let events = std::iter::from_fn(|| events.recv_timeout(Duration::from_millis(500)).ok());
    events
        .flatten()
        .flat_map(|event| event.paths)
        .filter(|it| it.is_file())
        .collect()
}

/// Its time against xmllint's, and the megabytes of all files that it reads.
fn against_xmllint(name: &str, mut command: Command, folder: &Path) -> (f64, f64) {
    let files = files_read(&mut command, folder);
    let megabytes = files
        .iter()
        .flat_map(|it| it.metadata())
        .map(|it| it.len() as f64 / 1e6)
        .sum();
    let xml = Vec::from_iter(
        files
            .iter()
            .filter(|it| it.extension().is_some_and(|it| it == "xml")),
    );
    println!(
        "{name} reads {megabytes:.1} MB of {}, with {} XML files",
        folder.display(),
        xml.len()
    );
    let mut xmllint = Command::new("xmllint");
    xmllint.arg("--noout").args(xml);
    (
        race::ratio([(name, command), ("xmllint", xmllint)], |[ours, _]| {
            !ours.is_empty()
        }),
        megabytes,
    )
}

pub fn run(folder: &Path) -> bool {
    let (checking, bytes) = against_xmllint("check", check(folder), folder);
    let (previewing, _) = against_xmllint("preview", preview(folder), folder);
    let peak = peak_memory(&check(folder));
    at_most("check against xmllint", checking, 0.5)
        & at_most("preview against xmllint", previewing, 1.0)
        & at_most(
            &format!("check's peak of {peak:.0} MB against what it reads"),
            peak / bytes,
            4.0,
        )
}
