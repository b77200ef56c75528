//! The handle through which a document is read.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::attribute::Attributes;
use super::tree::Node;
use super::{Attribute, Document, ElementId, local_name, value};
use crate::{Location, Span};

/// An element of a [`Document`]. Two handles are equal if they name the very same element.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    document: &'a Document,
    index: usize,
}

impl<'a> Element<'a> {
    pub(super) fn new(document: &'a Document, index: usize) -> Self {
        Self { document, index }
    }

    fn node(self) -> &'a Node {
        &self.document.nodes[self.index]
    }

    fn source(self) -> &'a str {
        self.document.file.text()
    }

    /// The document that the element belongs to.
    pub fn document(self) -> &'a Document {
        self.document
    }

    /// What [`Document::element`] needs to find this element again.
    pub fn id(self) -> ElementId {
        ElementId(self.index)
    }

    /// The name without its namespace prefix.
    pub fn name(self) -> &'a str {
        let name = &self.source()[self.node().name().range()];
        if self.node().has_prefix {
            local_name(name)
        } else {
            name
        }
    }

    /// The child elements, in file order.
    pub fn children(self) -> Children<'a> {
        Children::new(
            self.document,
            self.index + 1..self.node().subtree_end as usize,
        )
    }

    /// The child elements with the given name.
    pub fn children_named(self, name: &str) -> impl Iterator<Item = Element<'a>> {
        self.children().filter(move |child| child.name() == name)
    }

    /// The first child element with the given name.
    pub fn child(self, name: &str) -> Option<Element<'a>> {
        self.children_named(name).next()
    }

    /// The element's own text, trimmed: references and CDATA are resolved, line ends are `\n`,
    /// and comments and child elements are left out.
    pub fn text(self) -> Cow<'a, str> {
        let content = self.content_span();
        let mut from = content.start;
        let gaps = self
            .children()
            .map(Element::span)
            .chain([Span::at(content.end)]);
        value::content(
            gaps.map(|gap| &self.source()[std::mem::replace(&mut from, gap.end)..gap.start]),
        )
    }

    /// The attributes in file order, namespace declarations included.
    pub fn attributes(self) -> impl Iterator<Item = Attribute<'a>> {
        Attributes::new(
            &self.source()[..self.content_span().start],
            self.node().name().end,
        )
    }

    /// The first attribute with the given name, with or without its namespace prefix.
    pub fn attribute(self, name: &str) -> Option<Attribute<'a>> {
        self.attributes()
            .find(|found| found.name() == name || found.qualified_name() == name)
    }

    /// Whether a syntax error lies within the element, so that its content is partly a guess.
    pub fn is_damaged(self) -> bool {
        let (damage, span) = (&self.document.damage, self.span());
        let first = damage.partition_point(|&offset| offset < span.start);
        damage.get(first).is_some_and(|&offset| offset < span.end)
    }

    /// The whole element, with both its tags.
    pub fn span(self) -> Span {
        self.node().span()
    }

    /// All that stands between the two tags. For `<a/>` it is empty and follows the tag.
    pub fn content_span(self) -> Span {
        self.node().content()
    }

    /// The location of the whole element.
    pub fn location(self) -> Location {
        self.locate(self.span())
    }

    /// The location of the name in the opening tag.
    pub fn name_location(self) -> Location {
        self.locate(self.node().name())
    }

    /// The location of the content without its padding, or of the element if that leaves nothing.
    pub fn text_location(self) -> Location {
        let span = self.content_span();
        let unpadded = self.source()[span.range()].trim_ascii_start();
        let start = span.end - unpadded.len();
        match unpadded.trim_ascii_end().len() {
            0 => self.location(),
            length => self.locate(Span::new(start, start + length)),
        }
    }

    /// The location of a span in the element's file, such as that of an [`Attribute`].
    pub fn locate(self, span: Span) -> Location {
        Location::new(&self.document.file, span)
    }
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.document, other.document) && self.index == other.index
    }
}

impl Eq for Element<'_> {}

impl fmt::Debug for Element<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "<{}> at {:?}", self.name(), self.span().range())
    }
}

/// An iterator over sibling elements.
#[derive(Clone, Debug)]
pub struct Children<'a> {
    document: &'a Document,
    nodes: Range<usize>,
}

impl<'a> Children<'a> {
    pub(super) fn new(document: &'a Document, nodes: Range<usize>) -> Self {
        Self { document, nodes }
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Element<'a>;

    fn next(&mut self) -> Option<Element<'a>> {
        let element = Element::new(self.document, self.nodes.next()?);
        self.nodes.start = element.node().subtree_end as usize;
        Some(element)
    }
}
