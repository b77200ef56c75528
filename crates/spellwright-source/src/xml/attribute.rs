//! Attributes, which are read from the opening tag each time they are asked for.

use std::borrow::Cow;

use memchr::memchr2;

use super::scan::{name_end, skip_space};
use super::{local_name, value};
use crate::Span;

/// An attribute of an [`Element`](super::Element).
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    name: &'a str,
    raw_value: &'a str,
    name_start: usize,
    value_start: usize,
}

impl<'a> Attribute<'a> {
    /// The name without its namespace prefix.
    pub fn name(self) -> &'a str {
        local_name(self.name)
    }

    /// The name as written, such as `xsi:type`.
    pub fn qualified_name(self) -> &'a str {
        self.name
    }

    /// The value, untrimmed, with references resolved and tabs and line ends as spaces.
    pub fn value(self) -> Cow<'a, str> {
        value::attribute(self.raw_value)
    }

    /// The whole attribute, from its name to its closing quote.
    pub fn span(self) -> Span {
        Span::new(self.name_start, self.value_span().end + 1)
    }

    /// The name as written.
    pub fn name_span(self) -> Span {
        Span::new(self.name_start, self.name_start + self.name.len())
    }

    /// The value as written, without its quotes.
    pub fn value_span(self) -> Span {
        Span::new(self.value_start, self.value_start + self.raw_value.len())
    }
}

/// The well-formed attributes from an offset on, up to the first thing that is not one.
pub(super) struct Attributes<'a> {
    text: &'a str,
    offset: usize,
}

impl<'a> Attributes<'a> {
    pub(super) fn new(text: &'a str, offset: usize) -> Self {
        Self { text, offset }
    }

    /// The end of the last attribute read.
    pub(super) fn offset(&self) -> usize {
        self.offset
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = Attribute<'a>;

    fn next(&mut self) -> Option<Attribute<'a>> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let name_start = skip_space(text, self.offset);
        let name = &text[name_start..name_end(text, name_start)];
        let equals = skip_space(text, name_start + name.len());
        if name.is_empty() || bytes.get(equals) != Some(&b'=') {
            return None;
        }
        let opening = skip_space(text, equals + 1);
        let quote = *bytes
            .get(opening)
            .filter(|byte| matches!(byte, b'"' | b'\''))?;
        let value_start = opening + 1;
        // No value may hold a `<`, which keeps a forgotten quote from swallowing the next tags.
        let closing = value_start + memchr2(quote, b'<', &bytes[value_start..])?;
        (bytes[closing] == quote).then(|| {
            self.offset = closing + 1;
            Attribute {
                name,
                raw_value: &text[value_start..closing],
                name_start,
                value_start,
            }
        })
    }
}
