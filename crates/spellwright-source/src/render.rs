//! Diagnostics as people and programs read them.

use std::fmt;
use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use crate::{Diagnostic, Location, Position, Severity, printable};

/// How much of a line is shown before, under and after a mark, in bytes each.
const EXCERPT_PART: usize = 100;
/// The longest message shown, in bytes. Messages quote their file, so they can be of any length.
const LONGEST_MESSAGE: usize = 1000;

/// Whether rendered text may use colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// No escape sequences.
    Plain,
    /// ANSI colours.
    Coloured,
}

/// A diagnostic as plain data, for JSON output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Record {
    /// How much it matters.
    pub severity: Severity,
    /// The stable name of this kind of finding.
    pub code: &'static str,
    /// The path, as [`display_path`] gives it.
    pub file: String,
    /// The line from 1, unless the diagnostic is about a whole file.
    pub line: Option<usize>,
    /// The column in characters from 1, unless the diagnostic is about a whole file.
    pub column: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

/// A path for reports: relative to `root` if it lies inside, and with `/` on every system.
pub fn display_path(path: &Path, root: &Path) -> String {
    let inside = path
        .strip_prefix(root)
        .ok()
        .filter(|rest| !rest.as_os_str().is_empty());
    inside
        .unwrap_or(path)
        .to_string_lossy()
        .replace(MAIN_SEPARATOR, "/")
}

impl Diagnostic {
    /// The diagnostic as plain data, with its path relative to `root`.
    pub fn record(&self, root: &Path) -> Record {
        let position = self.place.position();
        Record {
            severity: self.severity,
            code: self.code,
            file: display_path(self.place.path(), root),
            line: position.map(|position| position.line),
            column: position.map(|position| position.column),
            message: self.message.clone(),
            help: self.help.clone(),
        }
    }

    /// The diagnostic in the manner of rustc, with paths relative to `root` and no final line end.
    /// Everything that came from a file is made [`printable`].
    pub fn render(&self, root: &Path, style: Style) -> String {
        let level = match self.severity {
            Severity::Note => Level::NOTE,
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let title = level
            .primary_title(shortened(&self.message, LONGEST_MESSAGE))
            .id(self.code);
        let mut main = Group::with_title(title);
        main = match self.place.location() {
            Some(location) => with_excerpt(main, location, AnnotationKind::Primary, root),
            None => main.element(Origin::path(shown_path(self.place.path(), root))),
        };
        if let Some(help) = &self.help {
            main = main.element(Level::HELP.message(shortened(help, LONGEST_MESSAGE)));
        }

        let mut groups = vec![main];
        groups.extend(self.related().iter().map(|related| {
            let title = Level::NOTE.secondary_title(shortened(&related.label, LONGEST_MESSAGE));
            with_excerpt(
                Group::with_title(title),
                &related.location,
                AnnotationKind::Context,
                root,
            )
        }));
        let renderer = match style {
            Style::Plain => Renderer::plain(),
            Style::Coloured => Renderer::styled(),
        };
        renderer.render(&groups)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&printable(&self.place.path().to_string_lossy()))?;
        if let Some(position) = self.place.position() {
            write!(formatter, ":{}:{}", position.line, position.column)?;
        }
        write!(formatter, ": {}", shortened(&self.message, LONGEST_MESSAGE))
    }
}

fn shown_path(path: &Path, root: &Path) -> String {
    printable(&display_path(path, root)).into_owned()
}

fn with_excerpt<'a>(
    group: Group<'a>,
    location: &Location,
    kind: AnnotationKind,
    root: &Path,
) -> Group<'a> {
    let Position { line, column } = location.position();
    let path = shown_path(location.file.path(), root);
    let (text, mark) = excerpt(location);
    let keeps_column = text[..mark.start].chars().count() + 1 == column;
    let snippet = Snippet::source(text)
        .line_start(line)
        .annotation(kind.span(mark));
    if keeps_column {
        group.element(snippet.path(path))
    } else {
        // The library would count the column in the shortened line.
        group
            .element(Origin::path(path).line(line).char_column(column))
            .element(snippet)
    }
}

/// The first line of a location, shortened and printable, and the part of it to mark.
fn excerpt(location: &Location) -> (String, Range<usize>) {
    let text = location.file.text();
    let line = location.file.line_span(location.span.start);
    let start = text.floor_char_boundary(location.span.start.min(line.end));
    let end = text.floor_char_boundary(location.span.end.clamp(start, line.end));
    let from = text.ceil_char_boundary(start.saturating_sub(EXCERPT_PART).max(line.start));

    let mut shown = String::from(if from > line.start { "..." } else { "" });
    shown.push_str(&printable(&text[from..start]));
    let mark_start = shown.len();
    shown.push_str(&shortened(&text[start..end], EXCERPT_PART));
    let mark = mark_start..shown.len();
    shown.push_str(&shortened(&text[end..line.end], EXCERPT_PART));
    (shown, mark)
}

fn shortened(text: &str, limit: usize) -> String {
    let kept = &text[..text.floor_char_boundary(limit)];
    let ellipsis = if kept.len() < text.len() { "..." } else { "" };
    format!("{}{ellipsis}", printable(kept))
}
