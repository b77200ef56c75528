//! The arena of elements, and how well-formed tags fill it.

use super::faults::Faults;
use super::scan::{Kind, Tag};
use super::{MAX_DEPTH, value};
use crate::Span;

/// An element. Its descendants are the nodes after it, up to `subtree_end`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    start: u32,
    name_end: u32,
    content_start: u32,
    content_end: u32,
    end: u32,
    pub(super) subtree_end: u32,
    /// Names are compared constantly and rarely have a prefix, so this saves searching for one.
    pub(super) has_prefix: bool,
}

impl Node {
    pub(super) fn span(&self) -> Span {
        Span::new(self.start as usize, self.end as usize)
    }

    pub(super) fn name(&self) -> Span {
        Span::new(self.start as usize + "<".len(), self.name_end as usize)
    }

    pub(super) fn content(&self) -> Span {
        Span::new(self.content_start as usize, self.content_end as usize)
    }
}

/// A tree under construction.
pub(super) struct Arena {
    nodes: Vec<Node>,
}

impl Arena {
    pub(super) fn for_tags(tags: &[Tag]) -> Self {
        let elements = tags.iter().filter(|tag| tag.kind != Kind::Closing).count();
        Self {
            nodes: Vec::with_capacity(elements),
        }
    }

    /// Adds the element that `tag` starts, as yet without content, and returns its index.
    pub(super) fn open(&mut self, text: &str, tag: Tag) -> usize {
        let index = self.nodes.len();
        self.nodes.push(Node {
            start: tag.start,
            name_end: tag.name_end,
            content_start: tag.end,
            content_end: tag.end,
            end: tag.end,
            subtree_end: index as u32 + 1,
            has_prefix: tag.name(text).bytes().any(|byte| byte == b':'),
        });
        index
    }

    /// Ends an element with a closing tag, whose span is empty if the tag is missing.
    pub(super) fn close(&mut self, index: usize, closing: Span) {
        let subtree_end = self.nodes.len() as u32;
        let (content_end, end) = (closing.start as u32, closing.end as u32);
        self.nodes[index] = Node {
            content_end,
            end,
            subtree_end,
            ..self.nodes[index]
        };
    }

    pub(super) fn finish(self) -> Vec<Node> {
        self.nodes
    }
}

/// The tree of `tags`, if each is closed in its turn.
pub(super) fn build(text: &str, tags: &[Tag]) -> Option<Vec<Node>> {
    let mut arena = Arena::for_tags(tags);
    let mut open = Vec::new();
    for &tag in tags {
        match tag.kind {
            Kind::Closing => {
                let (index, _) = open.pop().filter(|&(_, name)| name == tag.name(text))?;
                arena.close(index, tag.span());
            }
            _ if open.len() == MAX_DEPTH => return None,
            Kind::Opening => open.push((arena.open(text, tag), tag.name(text))),
            Kind::Empty => _ = arena.open(text, tag),
        }
    }
    open.is_empty().then(|| arena.finish())
}

/// Checks that there is one root element, with nothing but markup around it.
pub(super) fn check_root(text: &str, nodes: &[Node], faults: &mut Faults) {
    // After any other error, these would only be its echo.
    if faults.count() > 0 {
        return;
    }
    let Some(root) = nodes.first() else {
        return faults.report(faults.error(Span::at(0), "the file holds no XML element"));
    };
    if let Some(second) = nodes.get(root.subtree_end as usize) {
        let name = &text[root.name().range()];
        let message = format!("this element comes after the end of the root, `<{name}>`");
        let error = faults.error(second.name(), message);
        return faults.report(error.with_help("a file has one element that holds all the others"));
    }
    for outside in [0..root.span().start, root.span().end..text.len()] {
        let raw = &text[outside.clone()];
        if !raw.contains("<!DOCTYPE") && !value::content([raw].into_iter()).is_empty() {
            let (start, length) = (raw.rfind('>').map_or(0, |at| at + 1), raw.len());
            let last = raw[start..].trim_ascii_start();
            let start = if last.is_empty() {
                0
            } else {
                length - last.len()
            };
            let span = Span::new(outside.start + start, outside.end);
            faults.report(faults.error(span, "there is text outside the root element"));
        }
    }
}
