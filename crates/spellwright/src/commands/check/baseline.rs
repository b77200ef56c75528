//! The findings that a mod has decided to live with for now.
//!
//! A finding is known by its code, file, spell and the text that it marks: never by its line, which
//! every edit moves, nor by its message, which a later release may reword.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use spellwright_civ4::check::Finding;
use spellwright_source::{Diagnostic, Location, SourceFile, Span, display_path};

use crate::report::json::joined;

const FORMAT: u32 = 1;

#[derive(Deserialize)]
struct Written {
    /// Absent in the output of `--format json`, which serves as a baseline too.
    format: Option<u32>,
    diagnostics: Vec<Key>,
}

#[derive(Deserialize, PartialEq, Eq, Hash)]
struct Key {
    code: String,
    file: String,
    spell: Option<String>,
    text: String,
}

const MOST_MEBIBYTES: usize = 16;

/// How often each finding is known to occur.
pub struct Baseline(HashMap<Key, usize>);

impl Baseline {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let file =
            SourceFile::read(path).map_err(|it| it.with_help("--write-baseline FILE makes one"))?;
        file.require_at_most(MOST_MEBIBYTES)?;
        let written: Written = serde_json::from_str(file.text()).map_err(|error| {
            let before = file
                .text()
                .split_inclusive('\n')
                .take(error.line().saturating_sub(1));
            let place = Location::new(&file, Span::at(before.map(str::len).sum()));
            Diagnostic::error(
                "bad-baseline",
                place,
                format!("this is no baseline: {error}"),
            )
        })?;
        if written.format.is_some_and(|it| it > FORMAT) {
            return Err(Diagnostic::error(
                "bad-baseline",
                path,
                "this baseline was written by a later spellwright",
            ));
        }
        let mut counts = HashMap::new();
        for key in written.diagnostics {
            *counts.entry(key).or_default() += 1;
        }
        Ok(Self(counts))
    }

    /// Takes out the findings that it knows, and tells how many those were.
    pub fn remove_from(mut self, found: &mut Vec<Finding>, root: &Path) -> usize {
        let before = found.len();
        found.retain(|finding| {
            let left = self
                .0
                .get_mut(&Key::of(finding, root))
                .filter(|left| **left > 0);
            left.map(|left| *left -= 1).is_none()
        });
        before - found.len()
    }
}

impl Key {
    fn of(finding: &Finding, root: &Path) -> Self {
        let place = &finding.diagnostic.place;
        let marked = place.location().and_then(|it| it.text().lines().next());
        Self {
            code: finding.diagnostic.code.to_owned(),
            file: display_path(place.path(), root),
            spell: finding.spell.clone(),
            text: marked.unwrap_or_default().trim().to_owned(),
        }
    }

    fn json(self) -> Value {
        json!({ "code": self.code, "file": self.file, "spell": self.spell, "text": self.text })
    }
}

/// A baseline of these findings: one to a line and without positions, so that it merges well.
pub fn text(found: &[Finding], root: &Path) -> String {
    let mut lines: Vec<String> = found
        .iter()
        .map(|it| format!("\n  {}", Key::of(it, root).json()))
        .collect();
    lines.sort();
    format!(
        "{{\"format\": {FORMAT}, \"diagnostics\": [{}\n]}}\n",
        lines.join(",")
    )
}

/// A finding in full, with what a baseline knows it by.
pub fn entry(finding: &Finding, root: &Path) -> Value {
    let fixable = json!({ "fixable": !finding.diagnostic.repair().is_empty() });
    joined(
        joined(
            json!(finding.diagnostic.record(root)),
            Key::of(finding, root).json(),
        ),
        fixable,
    )
}
