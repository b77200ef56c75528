//! Comments that silence lints: `<!-- spellwright: allow(missing-text, idle-tag) -->`, and in
//! Python `# spellwright: allow(undefined-name)`.

use std::sync::Arc;

use spellwright_source::xml::{Document, Element};
use spellwright_source::{Diagnostic, Location, SourceFile, Span};

use super::lints::bad_suppression::LINT;
use super::{Levels, Lint};
use crate::Mod;

const MARK: &str = "spellwright:";

/// Each is compared with every finding, and with every tag of its file.
const MOST_IN_A_FILE: usize = 5000;

#[derive(Default)]
pub struct Suppressions {
    all: Vec<Suppression>,
    malformed: Vec<Diagnostic>,
}

struct Suppression {
    lint: &'static Lint,
    comment: Location,
    scope: Span,
    is_used: bool,
}

impl Suppressions {
    /// Those in the spell files, and in any other file that has a finding.
    pub fn read(game_mod: &Mod, found: &[Diagnostic]) -> Self {
        let of_spells = game_mod.spells().iter().map(|it| &it.location);
        let locations = of_spells.chain(found.iter().filter_map(|it| it.place.location()));
        let mut files: Vec<&Arc<SourceFile>> = locations.map(|it| &it.file).collect();
        files.sort_by_key(|it| it.path());
        files.dedup_by_key(|it| it.path());

        let mut suppressions = Self::default();
        for file in files.into_iter().filter(|it| it.text().contains(MARK)) {
            if let Some((at, _)) = file.text().match_indices(MARK).nth(MOST_IN_A_FILE) {
                let message = format!(
                    "no comment in this file silences anything: they pass the limit of {MOST_IN_A_FILE}"
                );
                suppressions
                    .malformed
                    .push(LINT.at(Location::new(file, at..at + MARK.len()), message));
                continue;
            }
            let extension = file.path().extension();
            if extension.is_some_and(|it| it.eq_ignore_ascii_case("py")) {
                suppressions.read_script(file);
                continue;
            }
            let (document, _) = Document::parse(file.clone());
            for comment in document.comments() {
                if let Some(order) = comment.text.strip_prefix(MARK) {
                    suppressions.add(
                        order,
                        Location::new(file, comment.span),
                        scope(&document, comment.span),
                    );
                }
            }
        }
        suppressions
    }

    /// A comment covers the code on its line, or else the next line.
    fn read_script(&mut self, file: &Arc<SourceFile>) {
        let text = file.text();
        for (at, _) in text.match_indices(MARK) {
            let line = file.line_span(at);
            let before = text[line.start..at].trim_end();
            let Some(code) = before.strip_suffix('#') else {
                continue;
            };
            let scope = if code.trim().is_empty() {
                file.line_span(text.len() - text[line.end..].trim_start().len())
            } else {
                line
            };
            let comment = Location::new(file, line.start + code.len()..line.end);
            self.add(&text[at + MARK.len()..line.end], comment, scope);
        }
    }

    fn add(&mut self, order: &str, comment: Location, scope: Span) {
        // Whatever follows the bracket is the author's reason.
        let list = order
            .trim_start()
            .strip_prefix("allow")
            .map(str::trim_start);
        let Some((codes, _)) = list.and_then(|it| it.strip_prefix('(')?.split_once(')')) else {
            let fault = LINT.at(comment, "this comment silences nothing");
            return self
                .malformed
                .push(fault.with_help("write `spellwright: allow(code, code)`"));
        };
        for code in codes.split(',').map(str::trim) {
            match Lint::find(code) {
                Ok(lint) => self.all.push(Suppression {
                    lint,
                    comment: comment.clone(),
                    scope,
                    is_used: false,
                }),
                Err(message) => self.malformed.push(LINT.at(comment.clone(), message)),
            }
        }
    }

    pub fn cover(&mut self, diagnostic: &Diagnostic) -> bool {
        let Some(location) = diagnostic.place.location() else {
            return false;
        };
        let covers = |it: &&mut Suppression| {
            it.lint.code == diagnostic.code
                && it.scope.contains(location.span)
                && it.comment.file.path() == location.file.path()
        };
        self.all
            .iter_mut()
            .filter(covers)
            .map(|it| it.is_used = true)
            .count()
            > 0
    }

    /// The comments that cannot be read, and those that found nothing to silence.
    pub fn faults(self, levels: &Levels) -> impl Iterator<Item = Diagnostic> {
        let unused = self
            .all
            .into_iter()
            .filter(|it| !it.is_used && levels.runs(it.lint));
        let unused = unused.map(|it| {
            let message = format!("there is no `{}` to silence here", it.lint.code);
            Diagnostic::note(LINT.code, it.comment, message).with_help("remove it")
        });
        self.malformed.into_iter().chain(unused)
    }
}

/// The effect or entry that a comment stands just before, or else in, or else the whole file.
fn scope(document: &Document, comment: Span) -> Span {
    let is_a_unit = |it: &Element| it.name() == "SpellEffect" || it.child("Type").is_some();
    let file = document.file();
    let next = document
        .elements()
        .find(|it| it.span().start >= comment.end);
    let is_adjacent = |it: &Element| {
        !file
            .slice(Span::new(comment.end, it.span().start))
            .contains("</")
    };
    let around = || {
        document
            .elements()
            .filter(|it| it.span().contains(comment))
            .filter(is_a_unit)
            .last()
    };
    let covered = next.filter(is_a_unit).filter(is_adjacent).or_else(around);
    covered.map_or(Span::new(0, file.text().len()), Element::span)
}
