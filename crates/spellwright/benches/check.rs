//! `check` on More Naval AI against `xmllint --noout` over the XML files that it reads.
//!
//! It needs `SPELLWRIGHT_CORPUS` and `xmllint`.

mod race;

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::mpsc;
use std::time::Duration;

use notify::{RecursiveMode, Watcher};

const TARGET_RATIO: f64 = 0.5;

/// Watches which files a run opens, so that no list has to be kept up to date. Linux tells that.
fn xml_files_read(command: &mut Command, folder: &Path) -> BTreeSet<PathBuf> {
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).expect("files can be watched");
    watcher
        .watch(folder, RecursiveMode::Recursive)
        .expect("the mod is there");
    command.output().expect("the program starts");
    let events = std::iter::from_fn(|| events.recv_timeout(Duration::from_millis(500)).ok());
    let paths = events.flatten().flat_map(|event| event.paths);
    paths
        .filter(|it| it.extension().is_some_and(|it| it == "xml"))
        .collect()
}

fn main() -> ExitCode {
    let Some(corpus) = env::var_os("SPELLWRIGHT_CORPUS") else {
        eprintln!("Skipped: this benchmark needs SPELLWRIGHT_CORPUS.");
        return ExitCode::SUCCESS;
    };
    let folder = Path::new(&corpus).join("more-naval-ai");
    let mut check = Command::new(env!("CARGO_BIN_EXE_spellwright"));
    check.arg("check").arg(&folder);
    let files = xml_files_read(&mut check, &folder);
    let bytes: u64 = files
        .iter()
        .filter_map(|it| it.metadata().ok())
        .map(|it| it.len())
        .sum();
    println!("{} XML files, {:.1} MB", files.len(), bytes as f64 / 1e6);

    let mut xmllint = Command::new("xmllint");
    xmllint.arg("--noout").args(&files);
    let ratio = race::ratio([("check", check), ("xmllint", xmllint)], |_| true);
    println!("The target is {TARGET_RATIO} at most.");
    ExitCode::from(u8::from(ratio > TARGET_RATIO))
}
