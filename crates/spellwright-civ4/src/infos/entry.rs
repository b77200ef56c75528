//! One spell, unit or other thing, as its file or files give it.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use spellwright_source::xml::{Document, Element, ElementId};
use spellwright_source::{Diagnostic, Location};

use super::value;
use crate::folder::Origin;

/// The tag with which a module's entry asks not to be merged.
pub(super) const FORCE: &str = "bForceOverwrite";

/// An element that keeps its document alive.
#[derive(Clone, Debug)]
struct Held {
    document: Arc<Document>,
    id: ElementId,
}

impl Held {
    fn new(document: &Arc<Document>, element: Element<'_>) -> Self {
        Self {
            document: Arc::clone(document),
            id: element.id(),
        }
    }

    fn get(&self) -> Element<'_> {
        self.document
            .element(self.id)
            .expect("the id was taken from this document")
    }

    fn children(&self) -> impl Iterator<Item = Held> {
        self.get()
            .children()
            .map(|child| Self::new(&self.document, child))
    }
}

/// An entry of an info file. It shares ownership of the files it was read from.
#[derive(Clone, Debug)]
pub struct Entry {
    id: String,
    origin: Origin,
    element: Held,
    is_damaged: bool,
    /// The tags in force, if they come from more than one element.
    merged: Option<Vec<Held>>,
    replaced: Vec<Entry>,
}

impl Entry {
    pub(super) fn new(
        document: &Arc<Document>,
        element: Element<'_>,
        id: String,
        origin: Origin,
    ) -> Self {
        let (is_damaged, element) = (element.is_damaged(), Held::new(document, element));
        Self {
            id,
            origin,
            element,
            is_damaged,
            merged: None,
            replaced: Vec::new(),
        }
    }

    /// The id, such as `SPELL_HASTE`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The layer that last defined the entry.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The element that last defined the entry. It is only a fragment if the entry
    /// [is merged](Self::is_merged), so read values through [`tag`](Self::tag).
    pub fn element(&self) -> Element<'_> {
        self.element.get()
    }

    /// Where the id is written in that element: the place to report on the entry as a whole.
    pub fn location(&self) -> Location {
        let element = self.element();
        let tag = element
            .child("Type")
            .or_else(|| element.children().find(|it| it.text() == self.id));
        tag.unwrap_or(element).text_location()
    }

    /// Whether a syntax error lies within the entry, so that its tags are partly a guess.
    pub fn is_damaged(&self) -> bool {
        self.is_damaged
    }

    /// Whether the entry is a module's fragment that inherits tags from an earlier entry.
    pub fn is_merged(&self) -> bool {
        self.merged.is_some()
    }

    /// The earlier definitions of this id, oldest first, each as it was written.
    pub fn replaced(&self) -> &[Entry] {
        &self.replaced
    }

    /// All tags in force, in order and with any duplicates.
    pub fn tags(&self) -> impl Iterator<Item = Element<'_>> {
        let own = self.merged.is_none().then(|| self.element().children());
        own.into_iter()
            .flatten()
            .chain(self.merged.iter().flatten().map(Held::get))
    }

    /// The tag of this name. Of duplicates, the game reads the first.
    pub fn tag(&self, name: &str) -> Option<Element<'_>> {
        self.tags().find(|tag| tag.name() == name)
    }

    /// The tag as a [flag](value::flag); `false` if it is absent.
    pub fn flag(&self, name: &str, diagnostics: &mut Vec<Diagnostic>) -> bool {
        self.tag(name)
            .is_some_and(|tag| value::flag(tag, diagnostics))
    }

    /// The tag as an [integer](value::integer); 0 if it is absent.
    pub fn integer(&self, name: &str, diagnostics: &mut Vec<Diagnostic>) -> i32 {
        self.tag(name)
            .map_or(0, |tag| value::integer(tag, diagnostics))
    }

    /// The tag as an [id](value::id); `None` if it is absent.
    pub fn reference(&self, name: &str, diagnostics: &mut Vec<Diagnostic>) -> Option<Cow<'_, str>> {
        value::id(self.tag(name)?, diagnostics)
    }

    /// Lets `later` take this entry's place.
    pub(super) fn replace(&mut self, later: Entry) {
        let mut earlier = std::mem::replace(self, later);
        self.replaced = std::mem::take(&mut earlier.replaced);
        let is_damaged = earlier.element().is_damaged();
        self.replaced.push(Entry {
            merged: None,
            is_damaged,
            ..earlier
        });
    }

    /// Lets `fragment` take this entry's place, inheriting each tag that it leaves at its default.
    pub(super) fn merge(&mut self, mut fragment: Entry) {
        let earlier = self
            .merged
            .take()
            .unwrap_or_else(|| self.element.children().collect());
        let inherited: FxHashSet<&str> = earlier.iter().map(|tag| tag.get().name()).collect();

        let mut own: FxHashMap<&str, Vec<Held>> = FxHashMap::default();
        for (tag, held) in fragment
            .element()
            .children()
            .zip(fragment.element.children())
        {
            own.entry(tag.name()).or_default().push(held);
        }
        own.retain(|&name, tags| {
            name != FORCE && !(inherited.contains(name) && value::is_default(tags[0].get()))
        });

        // A changed tag keeps its place, and new ones follow.
        let mut tags = Vec::with_capacity(earlier.len());
        for tag in &earlier {
            match own.get_mut(tag.get().name()) {
                Some(changed) => tags.append(changed),
                None => tags.push(tag.clone()),
            }
        }
        let is_new = |name: &str| own.contains_key(name) && !inherited.contains(name);
        tags.extend(
            fragment
                .element
                .children()
                .filter(|tag| is_new(tag.get().name())),
        );

        fragment.merged = Some(tags);
        fragment.is_damaged |= self.is_damaged;
        self.replace(fragment);
    }
}
