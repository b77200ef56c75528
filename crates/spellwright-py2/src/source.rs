//! A parsed file.

use std::sync::{Arc, OnceLock};

use crate::syntax::parse_expression_as_module;
use crate::{SyntaxError, ast, parse_module};

/// A file's path, text and tree: parsed once, then shared by any number of threads.
#[derive(Debug)]
pub struct Source {
    path: String,
    text: Arc<str>,
    module: ast::Module,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Parses a file. The path is only a label, for tracebacks.
    pub fn parse(
        path: impl Into<String>,
        text: impl Into<Arc<str>>,
    ) -> Result<Arc<Source>, SyntaxError> {
        Self::parse_with(parse_module, path, text.into())
    }

    /// Parses one expression, as `eval` does. The module's only statement is that expression.
    pub fn parse_expression(
        path: impl Into<String>,
        text: impl Into<Arc<str>>,
    ) -> Result<Arc<Source>, SyntaxError> {
        Self::parse_with(parse_expression_as_module, path, text.into())
    }

    fn parse_with(
        parse: fn(&str) -> Result<ast::Module, SyntaxError>,
        path: impl Into<String>,
        text: Arc<str>,
    ) -> Result<Arc<Source>, SyntaxError> {
        Ok(Arc::new(Source {
            path: path.into(),
            module: parse(&text)?,
            line_starts: OnceLock::new(),
            text,
        }))
    }

    /// The path given to [`Source::parse`].
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The text that the tree's spans refer to.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The syntax tree.
    pub fn module(&self) -> &ast::Module {
        &self.module
    }

    /// The line, counted from 1, that holds a byte offset.
    pub fn line_of(&self, offset: u32) -> usize {
        let starts = self
            .line_starts
            .get_or_init(|| line_starts(&self.text).collect());
        starts.partition_point(|&start| start <= offset as usize)
    }
}

/// The line, counted from 1, that holds a byte offset, for text that has no [`Source`] because it
/// does not parse. Lines end with LF, CRLF or CR.
pub fn line_of(text: &str, offset: u32) -> usize {
    line_starts(text)
        .take_while(|&start| start <= offset as usize)
        .count()
}

fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let ends_line = |&at: &usize| {
        bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
    };
    std::iter::once(0).chain((0..bytes.len()).filter(ends_line).map(|at| at + 1))
}
