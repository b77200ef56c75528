//! `spellwright test`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_civ4::smoke::{self, Outcome, SpellReport};
use spellwright_civ4::spell_tests::{Mismatch, TestResult, run_file};
use spellwright_core::SpellId;
use spellwright_source::{Diagnostic, SourceFile, Style, display_path};
use walkdir::WalkDir;

use super::Answer;
use crate::arguments::{Format, ModArgs, find_spell};
use crate::console::{BAD, BOLD, Console, DIM, GOOD, paint, plain};
use crate::failure::Failure;
use crate::report;

#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    game_mod: ModArgs,
    /// Test files, or folders of them [default: the mod's `tests` folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Instead, cast every spell in generated worlds and report the scripts that fail
    #[arg(long, conflicts_with = "paths")]
    smoke: bool,
    /// Only these spells
    #[arg(long, value_name = "SPELL", num_args = 1.., requires = "smoke")]
    only: Vec<String>,
    /// Another number gives other worlds and dice
    #[arg(long, value_name = "N", default_value_t = 1, requires = "smoke")]
    seed: u32,
}

impl Test {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let mut game_mod = self.game_mod.load(console)?;
        if self.smoke {
            return self.run_smoke(&game_mod, console);
        }
        let files = self.files(&game_mod)?;
        if files.is_empty() {
            let help = "tests are .toml files, usually in the mod's `tests` folder; `spellwright new` writes examples";
            return Err(Failure::request("no test was found", help));
        }
        let results: Vec<TestResult> = files
            .iter()
            .flat_map(|file| run_file(&mut game_mod, file))
            .collect();
        match self.game_mod.format {
            Format::Text => console.print(&text(&results, console.root()))?,
            Format::Json => console.print_json(&json(&results, console.root()))?,
        }
        Ok(if results.iter().all(TestResult::passed) {
            Answer::Yes
        } else {
            Answer::No
        })
    }

    fn run_smoke(&self, game_mod: &Mod, console: &mut Console) -> Result<Answer, Failure> {
        let named = self.only.iter().map(|it| find_spell(game_mod, it));
        let named: Vec<SpellId> = named.collect::<Result<_, _>>()?;
        let mut spells: Vec<SpellId> = game_mod.spells().iter().map(|it| it.id).collect();
        spells.retain(|it| named.is_empty() || named.contains(it));
        let reports = smoke::run(game_mod, &spells, self.seed);
        let (names, root) = (game_mod.rules().names(), console.root());
        match self.game_mod.format {
            Format::Text => console.print(&report::smoke::text(&reports, names, root))?,
            Format::Json => console.print_json(&report::smoke::json(&reports, names, root))?,
        }
        let is_broken = |it: &SpellReport| {
            it.outcome == Outcome::Raised || game_mod.rules().spell(it.spell).is_none()
        };
        Ok(if reports.iter().any(is_broken) {
            Answer::No
        } else {
            Answer::Yes
        })
    }

    fn files(&self, game_mod: &Mod) -> Result<Vec<Arc<SourceFile>>, Diagnostic> {
        if self.paths.is_empty() {
            let files = game_mod.folder().files_under("tests")?;
            return files
                .iter()
                .filter(|file| is_test_file(file.path()))
                .map(|file| file.source())
                .collect();
        }
        let mut files = Vec::new();
        for path in &self.paths {
            for entry in WalkDir::new(path).sort_by_file_name() {
                let unreadable = |error: walkdir::Error| {
                    let cause = error
                        .io_error()
                        .map_or_else(|| error.to_string(), ToString::to_string);
                    Diagnostic::error(
                        "unreadable-file",
                        error.path().unwrap_or(path),
                        format!("cannot read this: {cause}"),
                    )
                };
                let entry = entry.map_err(unreadable)?;
                if !entry.path().is_dir() && (entry.depth() == 0 || is_test_file(entry.path())) {
                    files.push(SourceFile::read(entry.path())?);
                }
            }
        }
        Ok(files)
    }
}

fn is_test_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
        && !path
            .file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("spellwright"))
}

fn text(results: &[TestResult], root: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for file in results.chunk_by(|a, b| Arc::ptr_eq(&a.location.file, &b.location.file)) {
        let mark = if file.iter().all(TestResult::passed) {
            paint(GOOD, "ok  ")
        } else {
            paint(BAD, "FAIL")
        };
        let path = plain(display_path(file[0].location.file.path(), root));
        lines.push(format!(
            "{mark} {path} {}",
            paint(DIM, format!("({})", totals(file)))
        ));
    }
    for failed in results.iter().filter(|result| !result.passed()) {
        lines.push(String::new());
        lines.extend(failure(failed, root));
    }
    let style = if results.iter().all(TestResult::passed) {
        GOOD
    } else {
        BAD
    };
    lines.extend([String::new(), paint(style, totals(results))]);
    lines
}

fn totals(results: &[TestResult]) -> String {
    let passed = results.iter().filter(|result| result.passed()).count();
    format!("{passed} passed, {} failed", results.len() - passed)
}

fn failure(result: &TestResult, root: &Path) -> Vec<String> {
    let place = format!(
        "{}:{}",
        display_path(result.location.file.path(), root),
        result.location.position().line
    );
    let mut lines = vec![format!(
        "{} {} {}",
        paint(BAD, "FAIL"),
        paint(BOLD, &result.name),
        paint(DIM, place)
    )];
    for Mismatch {
        subject,
        expected,
        actual,
        ..
    } in &result.mismatches
    {
        lines.push(plain(format!("  {subject}")));
        lines.push(plain(format!("    expected: {expected}")));
        lines.push(plain(format!("    actual:   {actual}")));
    }
    match &result.error {
        Some(error) => lines.extend(
            error
                .render(root, Style::Plain)
                .lines()
                .map(|line| format!("  {line}")),
        ),
        None => lines.extend(
            result
                .notes
                .iter()
                .map(|note| plain(format!("  note: {note}"))),
        ),
    }
    lines
}

fn json(results: &[TestResult], root: &Path) -> Value {
    let mismatch = |it: &Mismatch| json!({ "subject": it.subject, "expected": it.expected, "actual": it.actual });
    let test = |result: &TestResult| {
        json!({
            "name": result.name,
            "file": display_path(result.location.file.path(), root),
            "line": result.location.position().line,
            "passed": result.passed(),
            "mismatches": Value::from_iter(result.mismatches.iter().map(mismatch)),
            "notes": result.notes,
            "error": result.error.as_ref().map(|error| error.record(root)),
        })
    };
    let passed = results.iter().filter(|result| result.passed()).count();
    json!({ "passed": passed, "failed": results.len() - passed, "tests": Value::from_iter(results.iter().map(test)) })
}
