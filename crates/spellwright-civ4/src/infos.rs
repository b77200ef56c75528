//! Info files: the lists of spells, units, terrains and so on, read through all of a mod's layers.

mod entry;
mod find;
pub mod value;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use spellwright_source::{Diagnostic, Location};

pub use entry::Entry;

use crate::folder::{ModFile, ModFolder, Origin};

/// Each diagnostic takes far more memory than the tag that it is about.
pub(crate) const MOST_MISTAKES: usize = 20_000;

pub(crate) fn too_many_mistakes(place: Location, what: &str) -> Diagnostic {
    let message = format!("{what} is not read: more than {MOST_MISTAKES} mistakes come before it");
    Diagnostic::error("unreadable-file", place, message)
}

/// A kind of info file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InfoFile<'a> {
    /// Its folder within `XML/`, such as `Units`.
    pub folder: &'a str,
    /// Its whole file name, such as `CIV4SpellInfos.xml`.
    pub name: &'a str,
    /// The element that holds one entry, such as `SpellInfo`.
    pub entry: &'a str,
}

impl InfoFile<'_> {
    /// For [`entry`](Self::entry): whatever holds the first `Type` in each file.
    pub(crate) const ANY_ENTRY: &'static str = "";

    /// The spells: the one kind that overlays may also hold in files of any name.
    pub const SPELLS: Self = Self {
        folder: "Units",
        name: "CIV4SpellInfos.xml",
        entry: "SpellInfo",
    };
}

/// All entries of one kind.
#[derive(Debug, Default)]
pub struct Infos {
    /// Whether the mod or a base has a legible main file. If not, the game would use one that we
    /// cannot see, so an id missing from `entries` is unknown rather than undefined. Modules and
    /// overlays only add to a main file and do not count.
    pub present: bool,
    /// The entries; an entry's position is the index that the game gives it.
    pub entries: Vec<Entry>,
    /// What was wrong with the files, in the order they were read.
    pub diagnostics: Vec<Diagnostic>,
}

impl Infos {
    /// Reads the main file, then the modules, then each overlay. An entry whose `Type` is known
    /// takes the place of the earlier one, which [`Entry::replaced`] then lists.
    pub fn load(folder: &ModFolder, kind: InfoFile) -> Self {
        Self::load_keyed(folder, kind, "Type")
    }

    /// Like [`load`](Self::load), for entries that are named by another tag, as sounds are by
    /// `ScriptID`.
    pub fn load_keyed(folder: &ModFolder, kind: InfoFile, key: &str) -> Self {
        let mut loader = Loader {
            kind,
            key,
            infos: Self::default(),
            indices: FxHashMap::default(),
            entries_met: 0,
        };
        let path = format!("XML/{}/{}", kind.folder, kind.name);
        for pack in folder.packs() {
            if let Some(main) = pack.file(&path) {
                let is_legible = loader.read(&main, Repeat::Replaces);
                loader.infos.present |= is_legible && main.origin() <= Origin::Mod;
            }
            let repeat = if pack.merges_modules() {
                Repeat::Merges
            } else {
                Repeat::Replaces
            };
            for module in pack.modules_of(kind.name) {
                loader.read(module, repeat);
            }
            if kind.entry == InfoFile::SPELLS.entry {
                for file in pack.loose_spells() {
                    loader.read(file, Repeat::Replaces);
                }
            }
        }
        loader.infos
    }
}

/// What an entry does to an earlier one of the same id.
#[derive(Clone, Copy, PartialEq)]
enum Repeat {
    Replaces,
    Merges,
}

struct Loader<'a> {
    kind: InfoFile<'a>,
    key: &'a str,
    infos: Infos,
    indices: FxHashMap<String, usize>,
    entries_met: usize,
}

impl Loader<'_> {
    /// Adds a file's entries, and tells whether it held any XML.
    fn read(&mut self, file: &ModFile, repeat: Repeat) -> bool {
        let Some(document) = file.document(&mut self.infos.diagnostics).map(Arc::new) else {
            return false;
        };
        if let Some(root) = document
            .root()
            .filter(|_| self.infos.diagnostics.len() > MOST_MISTAKES)
        {
            self.infos
                .diagnostics
                .push(too_many_mistakes(root.name_location(), "this file"));
            return true;
        }
        let mut kind = self.kind;
        if kind.entry == InfoFile::ANY_ENTRY {
            let first = document.elements().find(|it| it.child(self.key).is_some());
            kind.entry = first.map_or(kind.entry, |it| it.name());
        }
        for element in find::entries(&document, kind, self.key, &mut self.infos.diagnostics) {
            if self.entries_met == find::MOST_ENTRIES {
                self.infos.diagnostics.push(find::too_many(element));
                break;
            }
            self.entries_met += 1;
            if let Some(error) = find::oversized(element) {
                self.infos.diagnostics.push(error);
            } else if let Some(id) = find::id(element, self.key, &mut self.infos.diagnostics) {
                self.add(Entry::new(&document, element, id, file.origin()), repeat);
            }
        }
        document.root().is_some()
    }

    fn add(&mut self, entry: Entry, repeat: Repeat) {
        let Infos {
            entries,
            diagnostics,
            ..
        } = &mut self.infos;
        let index = *self
            .indices
            .entry(entry.id().to_owned())
            .or_insert(entries.len());
        match entries.get_mut(index) {
            None => entries.push(entry),
            Some(earlier) if repeat == Repeat::Merges && !entry.flag(entry::FORCE, diagnostics) => {
                earlier.merge(entry);
            }
            Some(earlier) => earlier.replace(entry),
        }
    }
}
