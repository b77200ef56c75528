//! Whole mods, exported and loaded again.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_civ4::spells::Dialect;
use tempfile::TempDir;

use super::*;
use crate::corpus::{checkout, corpus, migrated_checkout};
use crate::support::{Run, crate_folder, run_in};

/// A mod that has been exported to a scratch folder.
pub(super) struct Exported {
    pub folder: TempDir,
    pub spells: Vec<Value>,
}

impl Exported {
    pub fn of(source: &Path, more: &[&str]) -> Self {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let line = [
            "export",
            ".",
            "--format",
            "json",
            "--out",
            folder.path().to_str().unwrap(),
        ];
        let spells = run_in(source, &[&line, more].concat()).json()["spells"]
            .as_array()
            .unwrap()
            .clone();
        let exported = Self { folder, spells };
        exported.is_for_the_game();
        exported
    }

    pub fn run(&self, line: &str) -> Run {
        run_in(self.folder.path(), &Vec::from_iter(line.split(' ')))
    }

    pub fn with(&self, field: &str, value: &str) -> Vec<&str> {
        let found = self.spells.iter().filter(|it| it[field] == value);
        found.map(|it| it["id"].as_str().unwrap()).collect()
    }

    pub fn scripts(&self) -> Vec<PathBuf> {
        let folders =
            ["python", "Python"].map(|it| self.folder.path().join(it).join("Spellwright"));
        folders
            .iter()
            .flat_map(fs::read_dir)
            .flatten()
            .map(|it| it.unwrap().path())
            .collect()
    }

    fn is_for_the_game(&self) {
        let loaded = Mod::open(self.folder.path(), &Layers::default()).unwrap();
        assert!(
            loaded
                .spells()
                .iter()
                .all(|it| it.dialect == Dialect::Legacy && !it.left_out)
        );
        let Some(python) = std::env::var_os("SPELLWRIGHT_PYTHON2") else {
            return eprintln!(
                "SPELLWRIGHT_PYTHON2 is not set, so CPython does not compile the export"
            );
        };
        for script in self.scripts() {
            let compile = "import sys; compile(open(sys.argv[1]).read(), sys.argv[1], 'exec')";
            assert!(
                Command::new(&python)
                    .args(["-c", compile])
                    .arg(script)
                    .status()
                    .unwrap()
                    .success()
            );
        }
    }

    fn print_figures(&self, name: &str) {
        let forms =
            ["tags", "both", "python", "refused"].map(|it| (it, self.with("result", it).len()));
        println!(
            "{name}: {forms:?}, never cast: {:?}",
            self.with("compared", "never_cast")
        );
    }
}

/// The errors and warnings of `check`, without the reasons after a colon.
fn findings(folder: &Path, more: &[&str]) -> Vec<String> {
    let report = run_in(
        folder,
        &[&["check", ".", "--format", "json"], more].concat(),
    )
    .json();
    let all = report["diagnostics"].as_array().unwrap().iter();
    let gist = |it: &Value| Some(it["message"].as_str()?.split(':').next()?.to_owned());
    all.filter(|it| it["severity"] != "note")
        .flat_map(gist)
        .collect()
}

#[track_caller]
fn assert_gains_no_finding(source: &Path, more: &[&str], exported: &Exported) {
    let (old, mut new) = (
        findings(source, more),
        findings(exported.folder.path(), &[]),
    );
    new.retain(|it| !old.contains(it));
    assert_eq!(new, [""; 0]);
}

/// The verifier cannot vouch for itself, so the cases that were written for the source judge too.
fn differs_only_as_documented(case: &Value) -> bool {
    let is_documented = |mismatch: &Value| {
        let [subject, expected, actual] =
            ["subject", "expected", "actual"].map(|it| mismatch[it].as_str().unwrap());
        let numbers = expected.parse::<f64>().ok().zip(actual.parse::<f64>().ok());
        let is_sampled = subject.starts_with("odds")
            && numbers.is_some_and(|(a, b)| (a - b).abs() < 0.03 * a.max(1.0));
        let is_converted = actual == "dead" || subject == "created";
        is_sampled
            || (expected, actual) == ("hidden", "disabled")
            || (is_converted
                && ["conver", "becomes"]
                    .iter()
                    .any(|it| case["name"].to_string().contains(it)))
            || subject == "unit `held`: immobile"
    };
    let is_refused = case["error"]["message"]
        .to_string()
        .contains("there is no spell");
    (case["error"].is_null() || is_refused)
        && case["mismatches"]
            .as_array()
            .unwrap()
            .iter()
            .all(is_documented)
}

#[test]
fn the_demo_is_exported_whole() {
    let exported = Exported::of(&crate_folder().join("demo"), &[]);
    assert_eq!(
        exported.with("compared", "in_worlds").len(),
        24,
        "{:#?}",
        exported.spells
    );
    exported
        .run("check .")
        .exits(0)
        .prints("0 errors, 0 warnings");
    exported.print_figures("demo");
}

#[test]
fn the_conformance_mod_is_exported_nearly_whole_and_keeps_its_cases() {
    let source = crate_folder().join("tests/data/conformance");
    let exported = Exported::of(&source, &[]);
    assert_eq!(
        exported.with("result", "refused"),
        ["SPELL_BY_TYPE", "SPELL_RAISE"]
    );
    assert_gains_no_finding(&source, &[], &exported);
    exported.print_figures("conformance");

    let report = exported.run("test . --format json").json();
    assert!(report["passed"].as_u64().unwrap() >= 190);
    let cases = report["tests"].as_array().unwrap().iter();
    let unexplained = cases.filter(|it| !differs_only_as_documented(it));
    assert_eq!(
        Vec::from_iter(unexplained.map(|it| &it["name"])),
        [&Value::Null; 0]
    );
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_proposals_spells_are_exported_over_more_naval_ai() {
    let source = corpus().join("more-naval-ai");
    let with = ["--with", "../proposal/for-more-naval-ai.xml"];
    let exported = Exported::of(&source, &with);
    assert_eq!(
        exported.with("compared", "in_worlds").len(),
        exported.spells.len(),
        "{:#?}",
        exported.spells
    );
    assert_gains_no_finding(&source, &with, &exported);
    exported.print_figures("proposal");
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn a_mod_that_is_migrated_without_lifting_and_exported_is_what_it_was() {
    for (name, count) in [("more-naval-ai", 270), ("extramodmod", 355)] {
        let (source, migrated) = (corpus().join(name), TempDir::new().unwrap());
        run_in(
            &source,
            &[
                "migrate",
                ".",
                "--no-lift",
                "--out",
                migrated.path().to_str().unwrap(),
            ],
        )
        .exits(0);
        let exported = Exported::of(migrated.path(), &[]);
        assert_eq!(
            exported.with("compared", "same_rule").len(),
            count,
            "{name}"
        );
        run_in(
            &source,
            &["diff", ".", exported.folder.path().to_str().unwrap()],
        )
        .exits(0);
        assert_gains_no_finding(&source, &[], &exported);
        let schema =
            |folder: &Path| fs::read(folder.join("XML/Units/CIV4UnitSpellSchema.xml")).unwrap();
        assert!(schema(&source) == schema(exported.folder.path()));
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_are_exported_whole_after_lifting() {
    for name in ["mnai", "emm"] {
        let exported = Exported::of(migrated_checkout(name), &[]);
        exported.print_figures(name);
        let refused = exported
            .spells
            .iter()
            .filter(|it| it["result"] == "refused");
        assert_eq!(Vec::from_iter(refused), [&Value::Null; 0]);
        assert_gains_no_finding(&checkout(name), &[], &exported);
    }
}
