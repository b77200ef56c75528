//! Collects syntax errors.

use std::sync::Arc;

use super::MALFORMED;
use crate::{Diagnostic, Location, SourceFile, Span};

/// A file with more errors than this is hardly XML, and listing them all helps nobody.
const MOST_REPORTED: usize = 100;

pub(super) struct Faults {
    file: Arc<SourceFile>,
    damage: Vec<usize>,
    diagnostics: Vec<Diagnostic>,
    unreported: usize,
}

impl Faults {
    pub(super) fn new(file: &Arc<SourceFile>) -> Self {
        Self {
            file: Arc::clone(file),
            damage: Vec::new(),
            diagnostics: Vec::new(),
            unreported: 0,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.damage.len()
    }

    pub(super) fn location(&self, span: Span) -> Location {
        Location::new(&self.file, span)
    }

    pub(super) fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(MALFORMED, self.location(span), message)
    }

    /// Records an error, which damages every element around the place where it starts.
    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        self.damage.push(start(&diagnostic));
        if self.diagnostics.len() < MOST_REPORTED {
            self.diagnostics.push(diagnostic);
        } else {
            self.unreported += 1;
        }
    }

    /// Marks damage that follows from an error already reported.
    pub(super) fn damage(&mut self, offset: usize) {
        self.damage.push(offset);
    }

    /// The offsets of the damage and the diagnostics, both in file order.
    pub(super) fn finish(mut self) -> (Vec<usize>, Vec<Diagnostic>) {
        self.damage.sort_unstable();
        self.diagnostics.sort_by_key(start);
        if self.unreported > 0 {
            let message = format!("further syntax errors are not shown: {}", self.unreported);
            self.diagnostics
                .push(Diagnostic::error(MALFORMED, self.file.path(), message));
        }
        (self.damage, self.diagnostics)
    }
}

fn start(diagnostic: &Diagnostic) -> usize {
    diagnostic
        .place
        .location()
        .map_or(0, |location| location.span.start)
}
