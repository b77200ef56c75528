//! What the tags still to come can do for the elements that are open.
//!
//! A parser that only looks back blames the tag at which it gets stuck, often many lines after
//! the mistake. Counting, for each name, the closing tags ahead that no opening tag ahead will
//! claim tells at once whether an open element is ever going to be closed.

use rustc_hash::FxHashMap;

use super::scan::{Kind, Tag};

/// Stands for a tag name, so that names are compared and counted without hashing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Name(u32);

#[derive(Clone, Copy, Default)]
struct Tally {
    /// Elements of this name that are open.
    open: u32,
    /// Closing tags ahead that are left over for them.
    closable: u32,
    /// Tags of this name in the whole file.
    uses: u32,
    /// Whether such elements occur inside each other.
    nests: bool,
}

pub(super) struct Outlook {
    /// For each tag, its name and that name's `closable` count just after it.
    tags: Vec<(Name, u32)>,
    tallies: Vec<Tally>,
}

impl Outlook {
    pub(super) fn new(text: &str, tags: &[Tag]) -> Self {
        let mut names = FxHashMap::default();
        let mut outlook = Self {
            tags: Vec::with_capacity(tags.len()),
            tallies: Vec::new(),
        };
        for tag in tags.iter().rev() {
            let name = *names.entry(tag.name(text)).or_insert_with(|| {
                outlook.tallies.push(Tally::default());
                Name(outlook.tallies.len() as u32 - 1)
            });
            let tally = &mut outlook.tallies[name.0 as usize];
            outlook.tags.push((name, tally.closable));
            tally.uses += 1;
            match tag.kind {
                Kind::Closing => tally.closable += 1,
                Kind::Opening => {
                    tally.nests |= tally.closable > 1;
                    tally.closable = tally.closable.saturating_sub(1);
                }
                Kind::Empty => {}
            }
        }
        outlook.tags.reverse();
        outlook
    }

    fn tally(&self, name: Name) -> Tally {
        self.tallies[name.0 as usize]
    }

    /// The name of the tag with this index.
    pub(super) fn name(&self, tag: usize) -> Name {
        self.tags[tag].0
    }

    /// Moves the point of view to just after a tag.
    pub(super) fn pass(&mut self, tag: usize) {
        let (name, closable) = self.tags[tag];
        self.tallies[name.0 as usize].closable = closable;
    }

    pub(super) fn opened(&mut self, name: Name) {
        self.tallies[name.0 as usize].open += 1;
    }

    pub(super) fn closed(&mut self, name: Name) {
        self.tallies[name.0 as usize].open -= 1;
    }

    /// Whether more elements of this name are open than the tags ahead can close.
    pub(super) fn lacks_closing_tag(&self, name: Name) -> bool {
        self.tally(name).open > self.tally(name).closable
    }

    /// Whether the opening tag with this index, and all open elements of its name, together lack
    /// two closing tags: just what a closing tag without its slash leads to.
    pub(super) fn lacks_two_closing_tags(&self, tag: usize) -> bool {
        let (name, closable) = self.tags[tag];
        self.tally(name).open > closable
    }

    pub(super) fn uses(&self, name: Name) -> u32 {
        self.tally(name).uses
    }

    pub(super) fn nests(&self, name: Name) -> bool {
        self.tally(name).nests
    }
}
