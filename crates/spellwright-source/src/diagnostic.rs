//! What is wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::{Edit, Location, Position};

/// How much a diagnostic matters. Graver is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing, but no mistake.
    Note,
    /// Probably a mistake.
    Warning,
    /// Certainly a mistake.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// What a diagnostic is about. A [`Location`] or a path converts into it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// A part of a file's text.
    Text(Location),
    /// A file or folder as a whole, such as one that cannot be read.
    File(PathBuf),
}

impl Place {
    /// The path of the file.
    pub fn path(&self) -> &Path {
        match self {
            Self::Text(location) => location.file.path(),
            Self::File(path) => path,
        }
    }

    /// The part of the text, unless the place is a whole file.
    pub fn location(&self) -> Option<&Location> {
        match self {
            Self::Text(location) => Some(location),
            Self::File(_) => None,
        }
    }

    /// The line and column, unless the place is a whole file.
    pub fn position(&self) -> Option<Position> {
        self.location().map(Location::position)
    }
}

impl From<Location> for Place {
    fn from(location: Location) -> Self {
        Self::Text(location)
    }
}

impl From<&Path> for Place {
    fn from(path: &Path) -> Self {
        Self::File(path.to_owned())
    }
}

/// A second location that helps to understand a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Related {
    /// Where to look.
    pub location: Location,
    /// What is there, such as "first defined here".
    pub label: String,
}

/// One finding about a file. `Display` gives it on one line, [`render`](Self::render) in full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// The stable, kebab-case name of this kind of finding.
    pub code: &'static str,
    /// What is wrong: one line, in lower case and without a full stop.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Where it is.
    pub place: Place,
    /// Boxed to keep `Result<_, Diagnostic>` small.
    details: Box<Details>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    related: Vec<Related>,
    repair: Vec<Edit>,
}

impl Diagnostic {
    /// A diagnostic of the given severity.
    pub fn new(
        severity: Severity,
        code: &'static str,
        place: impl Into<Place>,
        message: impl Into<String>,
    ) -> Self {
        let (place, message) = (place.into(), message.into());
        Self {
            severity,
            code,
            message,
            help: None,
            place,
            details: Box::default(),
        }
    }

    /// An [error](Severity::Error).
    pub fn error(code: &'static str, place: impl Into<Place>, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, place, message)
    }

    /// A [warning](Severity::Warning).
    pub fn warning(
        code: &'static str,
        place: impl Into<Place>,
        message: impl Into<String>,
    ) -> Self {
        Self::new(Severity::Warning, code, place, message)
    }

    /// A [note](Severity::Note).
    pub fn note(code: &'static str, place: impl Into<Place>, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, place, message)
    }

    /// Changes the severity.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.severity = severity;
        self
    }

    /// Says what to do about it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Adds a second location, which may be in another file.
    #[must_use]
    pub fn with_related(mut self, location: Location, label: impl Into<String>) -> Self {
        self.details.related.push(Related {
            location,
            label: label.into(),
        });
        self
    }

    /// Adds an edit of the diagnostic's own file to its [`repair`](Self::repair).
    #[must_use]
    pub fn with_repair(mut self, edit: Edit) -> Self {
        self.details.repair.push(edit);
        self
    }

    /// The secondary locations, in the order they were added.
    pub fn related(&self) -> &[Related] {
        &self.details.related
    }

    /// The edits that together mend the mistake. Empty unless they are safe to apply unseen.
    pub fn repair(&self) -> &[Edit] {
        &self.details.repair
    }
}

impl std::error::Error for Diagnostic {}
