//! Why a run ended early.

/// A failed run, or the host's refusal of a call.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// Whether a script can catch it.
    pub kind: ErrorKind,
    /// For an exception, the last line of Python's traceback: `KeyError: 'x'`.
    pub message: String,
    /// The calls under way, outermost first.
    pub traceback: Vec<Frame>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A Python exception; the only kind that a script can catch.
    Raised,
    /// The script needs something that the interpreter or its host does not have.
    Unsupported,
    /// The script reached one of the [`Limits`](crate::Limits).
    Limit,
}

/// One line of a traceback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The [`Source`](crate::Source)'s path; `<string>` for an evaluated expression.
    pub path: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The function's name, or `<module>`.
    pub function: String,
}

impl Error {
    /// An exception. If `class` is not built in, scripts can catch it as an `Exception`.
    pub fn raise(class: &str, message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Raised, format!("{class}: {}", message.into()))
    }

    /// Something that is not provided. The message should name it.
    pub fn unsupported(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Unsupported, message.into())
    }

    /// A limit that was reached.
    pub fn limit(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Limit, message.into())
    }

    fn new(kind: ErrorKind, message: String) -> Error {
        Error {
            kind,
            message,
            traceback: Vec::new(),
        }
    }
}
