//! From text to tree: a lexer and a recursive-descent parser.

mod atom;
mod compound;
mod definition;
mod expression;
mod lexer;
mod literal;
mod parser;
mod simple;
mod token;

use crate::ast::{Expr, Module, Span, StmtKind};
pub(crate) use literal::unescape;
use parser::Parser;

/// The first mistake in a text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// What is wrong.
    pub message: String,
    /// Where; it starts on the line that CPython reports.
    pub span: Span,
}

/// Boxed, because the parser returns it through every level of the grammar.
type Parsed<T> = Result<T, Box<SyntaxError>>;

fn error<T>(span: Span, message: impl Into<String>) -> Parsed<T> {
    Err(Box::new(SyntaxError {
        message: message.into(),
        span,
    }))
}

fn too_new<T>(span: Span, feature: &str, version: &str) -> Parsed<T> {
    error(
        span,
        format!("{feature} needs Python {version}, but the game's Python is 2.4"),
    )
}

/// Parses a file.
pub fn parse_module(text: &str) -> Result<Module, SyntaxError> {
    Parser::new(text).module().map_err(|error| *error)
}

/// Parses one expression as `eval` does, ignoring white space around it.
pub fn parse_expression(text: &str) -> Result<Expr, SyntaxError> {
    match parse_expression_as_module(text)?
        .body
        .pop()
        .map(|statement| statement.kind)
    {
        Some(StmtKind::Expr(expression)) => Ok(expression),
        _ => unreachable!("the module holds exactly one expression"),
    }
}

pub(crate) fn parse_expression_as_module(text: &str) -> Result<Module, SyntaxError> {
    Parser::new(text).lone_expression().map_err(|error| *error)
}

/// Most lists in a tree have one or two large items, and a mod's trees all stay in memory.
trait Tight<T> {
    fn push_tightly(&mut self, item: T);
}

impl<T> Tight<T> for Vec<T> {
    fn push_tightly(&mut self, item: T) {
        if self.len() == self.capacity() {
            self.reserve_exact(1 + self.len() / 2);
        }
        self.push(item);
    }
}
