//! Why a command could not run.

use std::io;
use std::path::Path;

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
