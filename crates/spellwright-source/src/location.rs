//! Places in a file's decoded text.

use std::ops::Range;
use std::sync::Arc;

use crate::SourceFile;

/// A range of bytes in the decoded text of a file, which is always UTF-8.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The offset of the first byte.
    pub start: usize,
    /// The offset just past the last byte.
    pub end: usize,
}

impl Span {
    /// The span from `start` up to, but not including, `end`.
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The empty span at `offset`, where text could be inserted.
    pub const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    /// The span as a range, for slicing.
    pub const fn range(self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether `other` lies wholly within this span.
    pub const fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self::new(range.start, range.end)
    }
}

/// A line and column as an editor shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

/// A span together with its file. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Location {
    /// The file that the span lies in.
    pub file: Arc<SourceFile>,
    /// The part of its text.
    pub span: Span,
}

impl Location {
    /// The location of `span` in `file`.
    pub fn new(file: &Arc<SourceFile>, span: impl Into<Span>) -> Self {
        Self {
            file: Arc::clone(file),
            span: span.into(),
        }
    }

    /// Where the span starts.
    pub fn position(&self) -> Position {
        self.file.position(self.span.start)
    }

    /// The text under the span, exactly as written.
    pub fn text(&self) -> &str {
        self.file.slice(self.span)
    }
}

/// Files are compared by path, so that two readings of one file give equal locations.
impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        self.span == other.span && self.file.path() == other.file.path()
    }
}

impl Eq for Location {}
