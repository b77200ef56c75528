//! Why a command could not run.

use std::path::Path;
use std::{fmt, io};

use spellwright_core::UnknownId;
use spellwright_source::Diagnostic;

/// Ends the command with exit status 2.
#[derive(Debug)]
pub enum Failure {
    /// Something is wrong in a file.
    InFiles(Vec<Diagnostic>),
    /// Something is wrong with what was asked.
    Request {
        message: String,
        help: Option<String>,
    },
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    pub fn request(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Request {
            message: message.into(),
            help: Some(help.into()),
        }
    }

    pub fn cannot_write(path: &Path, error: &io::Error) -> Self {
        Diagnostic::error(
            "cannot-write",
            path,
            format!("this cannot be written: {error}"),
        )
        .into()
    }
}

/// In one line, for where there is no room for excerpts.
impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InFiles(all) => {
                out.write_str(&Vec::from_iter(all.iter().map(ToString::to_string)).join("; "))
            }
            Self::Request {
                message,
                help: Some(help),
            } => write!(out, "{message} ({help})"),
            Self::Request {
                message,
                help: None,
            } => out.write_str(message),
            Self::Output(error) => error.fmt(out),
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::InFiles(vec![diagnostic])
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::InFiles(diagnostics)
    }
}

impl From<UnknownId> for Failure {
    fn from(unknown: UnknownId) -> Self {
        Self::Request {
            message: unknown.to_string(),
            help: unknown.hint(),
        }
    }
}
