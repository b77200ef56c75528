//! Python 2.4, the language of Civilization IV's scripts. This crate knows nothing of the game.
//!
//! [`parse_module`] and [`parse_expression`] turn text into the tree in [`ast`]. A [`Source`] keeps
//! a file's path, text and tree together, to be shared between threads.

pub mod ast;
mod builtin_names;
mod source;
mod syntax;

pub use builtin_names::BUILTIN_NAMES;
pub use source::{Source, line_of};
pub use syntax::{SyntaxError, parse_expression, parse_module};
