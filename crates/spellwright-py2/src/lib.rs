//! Python 2.4, the language of Civilization IV's scripts. This crate knows nothing of the game.
//!
//! [`parse_module`] and [`parse_expression`] turn text into the tree in [`ast`]. A [`Source`] keeps
//! a file's path, text and tree together, to be shared between threads.

pub mod ast;
mod builtin_names;
mod error;
mod host;
mod interpreter;
mod limits;
mod source;
mod syntax;
mod value;

pub use builtin_names::BUILTIN_NAMES;
pub use error::{Error, ErrorKind, Frame};
pub use host::{Handle, Host, Import, Member};
pub use interpreter::Interpreter;
pub use limits::Limits;
pub use source::{Source, line_of};
pub use syntax::{SyntaxError, parse_expression, parse_module};
pub use value::Value;
