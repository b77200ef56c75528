//! The contents of `str` and `unicode`.

use std::ops::{Deref, Range};

use super::Footprint;

/// Text indexed by character. In a `str`, each character stands for a byte, as in Latin-1.
pub(crate) struct Text {
    string: String,
    pub length: usize,
    pub is_unicode: bool,
}

impl Text {
    pub fn new(string: String, is_unicode: bool) -> Self {
        Text {
            length: string.chars().count(),
            string,
            is_unicode,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// Whether characters can be found without a scan.
    pub fn is_ascii(&self) -> bool {
        self.length == self.string.len()
    }

    pub fn characters(&self, range: Range<usize>) -> &str {
        &self.string[self.offset(range.start)..self.offset(range.end.max(range.start))]
    }

    fn offset(&self, index: usize) -> usize {
        if self.is_ascii() {
            return index.min(self.length);
        }
        self.string
            .char_indices()
            .nth(index)
            .map_or(self.string.len(), |(offset, _)| offset)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

impl Footprint for Text {
    fn footprint(&self) -> usize {
        self.string.capacity()
    }
}
