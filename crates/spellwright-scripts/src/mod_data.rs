//! What scripts read from a mod's XML beyond the engine's catalog.

use std::borrow::Cow;

use spellwright_source::xml::Element;

/// A mod's files as written. Scripts ask for any tag of any info file.
pub trait ModData {
    /// The position of an id in whichever info file defines it.
    fn type_index(&self, key: &str) -> Option<i32>;

    /// The entries of the kind that the game's API calls `kind`, such as `Unit` or `EventTrigger`,
    /// unless the mod has no such file.
    fn table(&self, kind: &str) -> Option<&dyn InfoTable>;

    /// Whether entries of a kind can have such a tag: one has it, or their schema declares it.
    fn allows(&self, kind: &str, tag: &str) -> bool;

    /// A global define, as written.
    fn define(&self, name: &str) -> Option<&str>;

    /// The text of a key, with its markup.
    fn text(&self, key: &str) -> Option<Cow<'_, str>>;

    /// Text without its markup.
    fn plain(&self, markup: &str) -> String;
}

/// The entries of one kind of info file.
pub trait InfoTable {
    /// How many there are.
    fn count(&self) -> usize;

    /// The id of an entry.
    fn key(&self, index: usize) -> Option<&str>;

    /// A tag of an entry.
    fn tag(&self, index: usize, name: &str) -> Option<Element<'_>>;
}
