//! The mod's text: what its `TXT_KEY_...` keys stand for in each language.

mod markup;

use std::borrow::Cow;
use std::collections::BTreeSet;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use spellwright_source::xml::{Document, Element, ElementId};
use spellwright_source::{Diagnostic, Location, Severity};

pub use markup::plain;

use crate::folder::{ModFile, ModFolder};

/// The language that stands in for a missing translation.
pub const ENGLISH: &str = "English";

/// The tag that holds an entry's key; all its other tags are languages.
const KEY: &str = "Tag";

/// The text of a mod and its layers. Strings are decoded only when they are looked up.
#[derive(Debug, Default)]
pub struct Texts {
    documents: Vec<Document>,
    /// For each key, the index of its document and its `TEXT` element.
    entries: FxHashMap<Box<str>, (usize, ElementId)>,
    diagnostics: Vec<Diagnostic>,
}

impl Texts {
    /// Reads `XML/Text/`, then the modules, then each overlay. The last entry for a key wins.
    /// The files are parsed in parallel.
    pub fn load(folder: &ModFolder) -> Self {
        let mut texts = Self::default();
        let mut files = Vec::new();
        for pack in folder.packs() {
            let main = pack.files_under("XML/Text", &mut texts.diagnostics);
            files.extend(main.into_iter().filter(|file| file.has_suffix(".xml")));
            files.extend(pack.modules_of("CIV4GameText.xml").cloned());
        }

        let parsed: Vec<Parsed> = files.par_iter().with_max_len(1).map(Parsed::read).collect();
        texts
            .entries
            .reserve(parsed.iter().map(|file| file.keys.len()).sum());
        for Parsed {
            document,
            keys,
            diagnostics,
        } in parsed
        {
            let index = texts.documents.len();
            texts
                .entries
                .extend(keys.into_iter().map(|(key, entry)| (key, (index, entry))));
            texts.documents.extend(document);
            texts.diagnostics.extend(diagnostics);
        }
        // No rule depends on text, so a fault in it should stop nothing.
        for diagnostic in &mut texts.diagnostics {
            diagnostic.severity = Severity::Warning;
        }
        texts
    }

    /// Whether the key is defined, in whatever language.
    pub fn contains(&self, key: &str) -> bool {
        self.entries.contains_key(key)
    }

    /// The text of a key with its markup, in its first grammatical form.
    ///
    /// The language is a tag name such as `German`, in any letter case. English stands in where
    /// it is missing or empty.
    pub fn get(&self, key: &str, language: &str) -> Option<Cow<'_, str>> {
        self.forms(key, language).into_iter().next()
    }

    /// All grammatical forms of a key's text, found as by [`get`](Self::get).
    pub fn forms(&self, key: &str, language: &str) -> Vec<Cow<'_, str>> {
        let Some(entry) = self.entry(key) else {
            return Vec::new();
        };
        let translation = |language: &str| {
            languages_of(entry)
                .find(|tag| tag.name().eq_ignore_ascii_case(language))
                .map(forms_of)
        };
        let is_written = |forms: &Vec<Cow<'_, str>>| forms.iter().any(|form| !form.is_empty());
        translation(language)
            .filter(is_written)
            .or_else(|| translation(ENGLISH))
            .unwrap_or_default()
    }

    /// Where the key's entry in force is written.
    pub fn location(&self, key: &str) -> Option<Location> {
        Some(self.entry(key)?.child(KEY)?.text_location())
    }

    /// All keys, sorted.
    pub fn keys(&self) -> Vec<&str> {
        self.keys_starting_with("")
    }

    pub(crate) fn keys_starting_with(&self, prefix: &str) -> Vec<&str> {
        let keys = self.entries.keys().map(AsRef::as_ref);
        let mut keys: Vec<&str> = keys.filter(|key: &&str| key.starts_with(prefix)).collect();
        keys.sort_unstable();
        keys
    }

    /// The languages that any key has, sorted.
    pub fn languages(&self) -> Vec<&str> {
        let tags = self
            .entries
            .keys()
            .filter_map(|key| self.entry(key))
            .flat_map(languages_of);
        Vec::from_iter(tags.map(Element::name).collect::<BTreeSet<_>>())
    }

    /// What was wrong with the files. These are all warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    fn entry(&self, key: &str) -> Option<Element<'_>> {
        let &(document, entry) = self.entries.get(key)?;
        self.documents[document].element(entry)
    }
}

/// One file's share of the work.
struct Parsed {
    document: Option<Document>,
    keys: Vec<(Box<str>, ElementId)>,
    diagnostics: Vec<Diagnostic>,
}

impl Parsed {
    fn read(file: &ModFile) -> Self {
        let mut diagnostics = Vec::new();
        let document = file.document(&mut diagnostics);
        let roots = document.iter().flat_map(Document::roots);
        let keys = roots
            .flat_map(Element::children)
            .filter_map(|entry| Some((entry.child(KEY)?.text().into(), entry.id())))
            .collect();
        Self {
            document,
            keys,
            diagnostics,
        }
    }
}

fn languages_of(entry: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    entry.children().filter(|tag| tag.name() != KEY)
}

/// Colons separate forms only in a `Text` child; elsewhere they are punctuation.
fn forms_of(translation: Element<'_>) -> Vec<Cow<'_, str>> {
    match translation.child("Text") {
        Some(text) => markup::forms(&text.text())
            .map(|form| form.to_owned().into())
            .collect(),
        None => vec![translation.text()],
    }
}
