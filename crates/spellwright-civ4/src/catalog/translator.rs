//! From what a file gives as a name to what people read.

use std::borrow::Cow;

use crate::text::{ENGLISH, Texts, plain};

/// A mod's text in one language.
#[derive(Debug)]
pub struct Translator {
    texts: Texts,
    language: String,
}

impl Default for Translator {
    fn default() -> Self {
        Self::new(Texts::default(), ENGLISH)
    }
}

impl Translator {
    pub(super) fn new(texts: Texts, language: &str) -> Self {
        let language = language.to_owned();
        Self { texts, language }
    }

    /// The plain text for a text key or for literal prose, unless the key is unknown or the
    /// result is empty.
    pub fn name(&self, written: &str) -> Option<String> {
        let name = match self.texts.get(written, &self.language) {
            Some(text) => plain(&text),
            None if looks_like_a_key(written) => return None,
            None => plain(written),
        };
        Some(name.trim().to_owned()).filter(|name| !name.is_empty())
    }

    /// The text of a key, with its markup.
    pub(crate) fn markup(&self, key: &str) -> Option<Cow<'_, str>> {
        self.texts.get(key, &self.language)
    }

    /// The text in all its languages, with its markup.
    pub fn texts(&self) -> &Texts {
        &self.texts
    }
}

/// Not every key starts with `TXT_KEY_`, but no prose is spelt `LIKE_THIS`.
pub(crate) fn looks_like_a_key(written: &str) -> bool {
    written.starts_with("TXT_KEY_")
        || (written.contains('_') && !written.contains(|it: char| it == ' ' || it.is_lowercase()))
}
