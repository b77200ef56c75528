//! XML with byte spans, read in spite of its mistakes.
//!
//! [`Document::parse`] works in two steps. `scan` cuts the text into tags and reports what is
//! wrong within one; `tree` nests them. Only if they do not pair up does `recover` go over them
//! again to find the tag at fault. Values and attributes are decoded when asked for.
//!
//! A document type declaration is skipped, so no entity is ever expanded or fetched.

mod attribute;
mod element;
mod faults;
mod outlook;
mod recover;
mod repair;
mod rewrite;
mod scan;
mod tree;
mod value;

use std::fmt;
use std::sync::Arc;

pub use attribute::Attribute;
pub use element::{Children, Element};
pub use rewrite::{Comments, Rewrite, comment};
pub use value::{escape, escape_text};

use crate::{Diagnostic, SourceFile, Span};
use faults::Faults;
use tree::Node;

/// The code of every diagnostic that [`Document::parse`] gives.
pub const MALFORMED: &str = "malformed-xml";

/// How deeply elements may nest. Code that walks a [`Document`] may therefore recurse.
pub const MAX_DEPTH: usize = 200;

/// A parsed file. It owns its [`SourceFile`] and lends out [`Element`]s.
pub struct Document {
    file: Arc<SourceFile>,
    /// In document order, so that an element's descendants follow it directly.
    nodes: Vec<Node>,
    comments: Vec<Span>,
    /// The sorted offsets of the syntax errors.
    damage: Vec<usize>,
}

impl Document {
    /// Parses a file, giving the likeliest tree and an error for each mistake, in file order.
    pub fn parse(file: Arc<SourceFile>) -> (Self, Vec<Diagnostic>) {
        let mut faults = Faults::new(&file);
        let scanned = scan::scan(file.text(), &mut faults);
        let nodes = tree::build(file.text(), &scanned.tags)
            .unwrap_or_else(|| recover::build(file.text(), &scanned, &mut faults));
        tree::check_root(file.text(), &nodes, &mut faults);
        let (damage, diagnostics) = faults.finish();
        (
            Self {
                file,
                nodes,
                comments: scanned.comments,
                damage,
            },
            diagnostics,
        )
    }

    /// The file that was parsed.
    pub fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    /// The root element, unless the file has no element at all.
    pub fn root(&self) -> Option<Element<'_>> {
        self.roots().next()
    }

    /// The outermost elements. Only a malformed file has more than one.
    pub fn roots(&self) -> Children<'_> {
        Children::new(self, 0..self.nodes.len())
    }

    /// Every element, in the order of the opening tags.
    pub fn elements(&self) -> impl Iterator<Item = Element<'_>> {
        (0..self.nodes.len()).map(|index| Element::new(self, index))
    }

    /// The element of this document that has the given [`id`](Element::id).
    pub fn element(&self, id: ElementId) -> Option<Element<'_>> {
        (id.0 < self.nodes.len()).then(|| Element::new(self, id.0))
    }

    /// Every comment, in file order.
    pub fn comments(&self) -> impl Iterator<Item = Comment<'_>> {
        self.comments.iter().map(|&span| {
            let inner = &self.file.slice(span)["<!--".len()..];
            Comment {
                text: inner.strip_suffix("-->").unwrap_or(inner).trim_ascii(),
                span,
            }
        })
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Document")
            .field(&self.file.path())
            .finish()
    }
}

/// Names an element without borrowing its document, so that both can be stored together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ElementId(usize);

/// A comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comment<'a> {
    /// What stands between `<!--` and `-->`, trimmed.
    pub text: &'a str,
    /// The whole comment, with its delimiters.
    pub span: Span,
}

/// A name without its namespace prefix.
fn local_name(name: &str) -> &str {
    name.bytes()
        .rposition(|byte| byte == b':')
        .map_or(name, |colon| &name[colon + 1..])
}
