//! How a run fails.

/// Why a script stopped, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// Whether the script, the interpreter or a limit is the cause.
    pub kind: ErrorKind,
    /// For an exception, its class and text: `TypeError: ...`.
    pub message: String,
    /// The calls under way, outermost first. The host's own expression is not among them.
    pub traceback: Vec<Frame>,
}

/// The kinds of failure. Scripts can catch only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A Python exception.
    Raised,
    /// Something that real Python or the real host has, and this one lacks.
    Unsupported,
    /// The script ran out of steps, depth or memory.
    Limit,
}

/// One line of a traceback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The file's [`path`](crate::Source::path), or `<string>` for the text of an `eval`.
    pub path: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The function's name, or `<module>` at the top level.
    pub function: String,
}

impl Error {
    /// A built-in exception, such as `TypeError`.
    pub fn raise(class: &str, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Raised, format!("{class}: {}", message.into()))
    }

    /// Something that is not implemented; the message should name it.
    pub fn unsupported(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, message.into())
    }

    /// A limit that was reached.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message.into())
    }

    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Error {
            kind,
            message,
            traceback: Vec::new(),
        }
    }
}
