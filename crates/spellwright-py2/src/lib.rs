//! Python 2.4, the language of Civilization IV's scripts: a parser, and an interpreter that is safe
//! to point at a stranger's code. This crate knows nothing of the game.
//!
//! This crate is a part of spellwright, and has no stable API of its own.
//!
//! [`parse_module`] and [`parse_expression`] turn text into the tree in [`ast`]. A [`Source`] keeps
//! a file's path, text and tree together, to be shared between threads. An [`Interpreter`] walks
//! those trees, and reaches the outside only through its [`Host`]. A [`Snapshot`] lets many runs
//! share one import.
//!
//! ```
//! use std::sync::Arc;
//! use spellwright_py2::*;
//!
//! struct OneFile(Arc<Source>);
//!
//! impl Host for OneFile {
//!     fn import(&mut self, module: &str) -> Import {
//!         match module {
//!             "rules" => Import::Source(self.0.clone()),
//!             _ => Import::Missing,
//!         }
//!     }
//! }
//!
//! let mut host = OneFile(Source::parse("rules.py", "def half(n):\n\treturn n / 2\n")?);
//! let mut python = Interpreter::new(&mut host, Limits::default());
//! let half = python.eval("rules", "half(n)", vec![("n", Value::from(-7))])?;
//! assert_eq!(half.as_int(), Some(-4));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Invariants
//!
//! - **No input panics or overflows a 2 MB stack.** The parser bounds the tree's height, every step
//!   of the interpreter checks the stack, and nested data is dropped in a loop.
//! - **Every run ends.** Work that grows with the data costs steps, and whatever can be large is
//!   checked against [`Limits::memory`] before it is allocated.
//! - **Runs repeat.** Nothing that a script can see depends on an address, a clock or a hash seed.
//! - **Nothing is guessed.** What is missing fails by name, as [`ErrorKind::Unsupported`]. Like
//!   [`ErrorKind::Limit`], that passes through `except:` and skips `finally:`.
//!
//! # Layout
//!
//! | Module | Job |
//! |---|---|
//! | `syntax`, [`ast`] | Text to tree |
//! | `object` | How values are stored, measured and freed |
//! | `interpreter` | Statements, expressions, calls, imports and the limits |
//! | `operation` | What operators, attributes and conversions do to each type |
//! | `library` | Tables of built-in functions, methods and standard modules |

pub mod ast;
mod builtin_names;
mod error;
mod host;
mod interpreter;
mod library;
mod object;
mod operation;
mod source;
mod syntax;
mod value;

pub use builtin_names::BUILTIN_NAMES;
pub use error::{Error, ErrorKind, Frame};
pub use host::{Handle, Host, Import, Member};
pub use interpreter::{Interpreter, Limits, Snapshot};
pub use source::{Source, line_of};
pub use syntax::{SyntaxError, parse_expression, parse_module};
pub use value::Value;
