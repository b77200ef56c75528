//! A failure on its way up the stack.

use std::borrow::Cow;

use super::Unit;
use crate::object::Object;
use crate::{Error, ErrorKind, Frame};

pub(crate) type Outcome<T = Object> = Result<T, Fault>;

/// A built-in exception with a formatted message.
macro_rules! exception {
    ($class:ident, $($message:tt)+) => {
        $crate::interpreter::Fault::builtin(stringify!($class), Some(format!($($message)+).into()))
    };
}

/// `Err` of an [`exception`].
macro_rules! raise {
    ($($arguments:tt)+) => {
        Err($crate::interpreter::exception!($($arguments)+))
    };
}

/// `Err` that names something as not supported.
macro_rules! unsupported {
    ($($what:tt)+) => {
        Err($crate::interpreter::Fault::unsupported(format!($($what)+)))
    };
}

pub(crate) use {exception, raise, unsupported};

#[derive(Clone)]
pub(crate) struct Fault(pub(super) Box<Details>);

#[derive(Clone)]
pub(super) struct Details {
    pub cause: Cause,
    /// The calls already left, innermost first.
    pub frames: Vec<Frame>,
    /// Where the current call failed.
    pub offset: Option<u32>,
}

#[derive(Clone)]
pub(super) enum Cause {
    /// A built-in exception, whose instance is made only if a script asks for it.
    Builtin {
        class: Cow<'static, str>,
        argument: Option<Object>,
    },
    /// An instance, or a string, which Python 2.4 can still raise.
    Raised(Object),
    /// What scripts cannot catch.
    Fatal(ErrorKind, String),
}

impl Fault {
    pub(super) fn new(cause: Cause) -> Fault {
        Fault(Box::new(Details {
            cause,
            frames: Vec::new(),
            offset: None,
        }))
    }

    #[cold]
    pub fn builtin(class: &'static str, argument: Option<Object>) -> Fault {
        Fault::new(Cause::Builtin {
            class: class.into(),
            argument,
        })
    }

    #[cold]
    pub fn unsupported(what: String) -> Fault {
        Fault::new(Cause::Fatal(
            ErrorKind::Unsupported,
            format!("{what} is not supported"),
        ))
    }

    #[cold]
    pub fn limit(message: impl Into<String>) -> Fault {
        Fault::new(Cause::Fatal(ErrorKind::Limit, message.into()))
    }

    pub fn is_fatal(&self) -> bool {
        matches!(self.0.cause, Cause::Fatal(..))
    }

    /// Notes the place, unless a smaller expression already has.
    pub(super) fn at(mut self, offset: u32) -> Fault {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// Adds the call that is being left to the traceback.
    #[cold]
    pub(crate) fn leaving(mut self, unit: &Unit, function: &str) -> Fault {
        if let Some(offset) = self.0.offset.take() {
            self.0.frames.push(unit.frame(offset, function));
        }
        self
    }

    pub fn leaving_eval(mut self) -> Fault {
        if self.0.offset.take().is_some() {
            self.0.frames.push(Frame {
                path: "<string>".to_owned(),
                line: 1,
                function: "<module>".to_owned(),
            });
        }
        self
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        let mut fault = Fault::new(match error.kind {
            ErrorKind::Raised => {
                let (class, text) = error
                    .message
                    .split_once(": ")
                    .unwrap_or((&error.message, ""));
                Cause::Builtin {
                    class: class.to_owned().into(),
                    argument: (!text.is_empty()).then(|| text.into()),
                }
            }
            kind => Cause::Fatal(kind, error.message),
        });
        fault.0.frames.extend(error.traceback.into_iter().rev());
        fault
    }
}
