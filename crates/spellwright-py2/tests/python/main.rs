//! The parser and the interpreter, through the crate's public interface.

mod cpython;
mod host;
mod language;
mod limits;
mod snapshot;
mod support;
mod syntax;
