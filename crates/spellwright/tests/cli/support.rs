//! Runs the program on a scratch copy of the demo mod.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const SCENARIO: &str = "XML/Scenarios/GannetBay.CivBeyondSwordWBSave";

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON in {self:#?}"))
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(
            self.out.contains(text),
            "no {text:?} in:\n{}\n{}",
            self.out,
            self.err
        );
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in:\n{}", self.err);
        self
    }
}

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_spellwright");

pub fn run_in(folder: &Path, arguments: &[&str]) -> Run {
    finish(
        Command::new(PROGRAM)
            .current_dir(folder)
            .args(arguments)
            .env("NO_COLOR", "1"),
    )
}

/// Runs a command to its end. One that a signal ends has the status -1.
pub fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    Run {
        status: output.status.code().unwrap_or(-1),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn crate_folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// What `spellwright new` writes.
pub struct Starter(TempDir);

impl Starter {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        run_in(folder.path(), &["new", "."]).exits(0);
        Self(folder)
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Runs a command line without quotes in the mod's folder.
    pub fn run(&self, line: &str) -> Run {
        run_in(self.0.path(), &line.split_whitespace().collect::<Vec<_>>())
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn write(&self, relative: &str, text: &str) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[track_caller]
    pub fn replace(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "no {old:?} in {relative}");
        self.write(relative, &text.replacen(old, new, 1));
    }

    /// Adds `SPELL_X` with these tags, which start on line 2 of `Spells/x.xml`.
    pub fn add_spell(&self, tags: &str) {
        self.write(
            "Spells/x.xml",
            &format!("<SpellInfo><Type>SPELL_X</Type>\n{tags}\n</SpellInfo>"),
        );
    }
}

pub fn effect(entity: &str, tags: &str) -> String {
    format!(
        "<SpellEffects><SpellEffect><TargetEntity>ENTITY_{entity}</TargetEntity>{tags}</SpellEffect></SpellEffects>"
    )
}

#[track_caller]
pub fn find<'a>(list: &'a Value, field: &str, value: impl Into<Value>) -> &'a Value {
    let value = value.into();
    let found = list
        .as_array()
        .unwrap()
        .iter()
        .find(|item| item[field] == value);
    found.unwrap_or_else(|| panic!("no {field} = {value} in {list:#}"))
}

/// Starts a command that never ends. `look` gets a function that waits for a line with some text.
pub fn watching(starter: &Starter, line: &str, look: impl FnOnce(&dyn Fn(&str) -> bool)) {
    watching_in(
        &starter.path(""),
        &Vec::from_iter(line.split_whitespace()),
        look,
    );
}

pub fn watching_in(folder: &Path, arguments: &[&str], look: impl FnOnce(&dyn Fn(&str) -> bool)) {
    struct Running(Child);
    impl Drop for Running {
        fn drop(&mut self) {
            _ = self.0.kill();
            _ = self.0.wait();
        }
    }
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).args(arguments);
    let mut child = Running(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let (sender, lines) = mpsc::channel();
    let output = BufReader::new(child.0.stdout.take().unwrap());
    std::thread::spawn(move || {
        output
            .lines()
            .try_for_each(|line| sender.send(line.unwrap()))
    });
    // The limit only keeps a failure from hanging.
    let next = || lines.recv_timeout(Duration::from_secs(120)).ok();
    look(&|text| std::iter::from_fn(next).any(|it| it.contains(text)));
}

/// A text as UTF-16 with a byte order mark. `unit` gives the order of the bytes.
pub fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(unit)
        .collect()
}
