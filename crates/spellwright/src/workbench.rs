//! The server behind the workbench's page.
//!
//! The page keeps the whole situation in its address, and sends it with each question. So the server
//! has nothing to lose when the files change: it loads them again, and the page asks again.

mod assets;
mod freecol;
mod guard;
mod server;
mod spells;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use spellwright_source::{Diagnostic, Severity, Style};

use crate::failure::Failure;
use crate::report::folder_name;
use crate::report::json::joined;
pub use freecol::FreeColBench;
pub use server::serve;
pub use spells::SpellBench;

/// What the page is about.
pub trait Bench: Send {
    /// The files and folders that it is loaded from.
    fn sources(&self) -> Vec<PathBuf>;

    /// Loads them again. If that breaks something, the rules stay as they were.
    fn reload(&mut self, changed: &[PathBuf]);

    /// Answers a question, which is JSON.
    fn answer(&mut self, question: &[u8]) -> Result<Value, Failure>;
}

fn understand<Q: DeserializeOwned>(question: &[u8]) -> Result<Q, Failure> {
    serde_json::from_slice(question).map_err(|error| {
        Failure::request(
            format!("this view cannot be restored: {error}"),
            "the link may be cut short or mistyped",
        )
    })
}

fn problem_json(diagnostic: &Diagnostic, root: &Path) -> Value {
    let rendered = diagnostic.render(root, Style::Plain);
    // The first line only repeats the message.
    let excerpt = rendered.split_once('\n').map_or("", |it| it.1.trim_end());
    joined(
        json!(diagnostic.record(root)),
        json!({ "excerpt": excerpt }),
    )
}

fn problems_json(diagnostics: &[Diagnostic], root: &Path) -> Value {
    diagnostics
        .iter()
        .map(|it| problem_json(it, root))
        .collect()
}

/// The errors of `new` in each file that has more of them than in `old`. An old mod that has
/// always had a few must still be open to editing.
fn fresh_errors(old: &[Diagnostic], new: &[Diagnostic]) -> Vec<Diagnostic> {
    let (before, now) = (error_counts(old), error_counts(new));
    let is_fresh = |it: &&Diagnostic| {
        it.severity == Severity::Error && now.get(it.place.path()) > before.get(it.place.path())
    };
    new.iter().filter(is_fresh).cloned().collect()
}

/// For each file that has any.
fn error_counts(diagnostics: &[Diagnostic]) -> HashMap<&Path, usize> {
    let mut counts: HashMap<&Path, usize> = HashMap::new();
    for error in diagnostics
        .iter()
        .filter(|it| it.severity == Severity::Error)
    {
        *counts.entry(error.place.path()).or_default() += 1;
    }
    counts
}
