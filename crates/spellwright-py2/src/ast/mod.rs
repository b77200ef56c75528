//! The syntax tree.
//!
//! Every statement and expression has a [`Span`]. The parser bounds the tree's height, so code that
//! recurses over it needs no guard of its own. [`Node`] walks any part of it.

mod expression;
mod scope;
mod statement;
mod walk;

pub use expression::*;
pub use scope::Scope;
pub use statement::*;
pub use walk::Node;

/// An identifier. A private name in a class is already mangled: `__x` in `A` is `_A__x`.
pub type Name = std::sync::Arc<str>;

/// A range of bytes in the source text. It is kept small, since a mod has a million of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
}

impl Span {
    /// The span as a range, for slicing the text.
    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A name and where it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Identifier {
    /// The name; dotted if it is a module's.
    pub name: Name,
    /// Where it is written.
    pub span: Span,
}

/// A whole file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Module {
    /// The top-level statements.
    pub body: Vec<Stmt>,
    /// Whether the file has `from __future__ import division`.
    pub true_division: bool,
    /// What parses here but not in Python 2.4, in source order.
    pub newer_syntax: Vec<NewerSyntax>,
}

/// A construct that Python 2.4 rejects, and the whole file with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewerSyntax {
    /// What it is, such as "a conditional expression".
    pub feature: &'static str,
    /// The first version of Python that has it.
    pub version: &'static str,
    /// The token at which Python 2.4 stops.
    pub span: Span,
}

impl std::fmt::Display for NewerSyntax {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let NewerSyntax {
            feature, version, ..
        } = self;
        write!(
            formatter,
            "{feature} needs Python {version}, but the game's Python is 2.4"
        )
    }
}
