//! Which ids a script may look up.

use rustc_hash::{FxHashMap, FxHashSet};
use spellwright_core::suggest::{is_within_slips, nearest};

use spellwright_source::xml::Document;

use super::InfoSummary;
use crate::Mod;

/// The one file whose ids stand in tags of other names than `Type`.
pub const GLOBAL_TYPES: &str = "globaltypes.xml";

/// A stray id or two of another prefix does not make a file that family's list.
const LEAST_FAMILY: usize = 5;

/// The families that the game spreads over several files, with their number.
const SPREAD: [(&str, usize); 3] = [
    ("CONCEPT_", 2),
    ("ART_", usize::MAX),
    ("INTERFACE_", usize::MAX),
];

#[derive(Default)]
pub struct Ids {
    /// By prefix, in the order of the files.
    by_family: FxHashMap<String, Vec<String>>,
    defined: FxHashSet<String>,
    /// For each prefix, how many of the mod's main files list such ids.
    main_files: FxHashMap<String, usize>,
}

impl Ids {
    pub(super) fn collect(files: &[InfoSummary], game_mod: &Mod) -> Self {
        let mut ids = Self::default();
        for file in files {
            let mut sizes: FxHashMap<&str, usize> = FxHashMap::default();
            for id in &file.ids {
                *sizes.entry(prefix(id)).or_default() += 1;
                ids.add(id);
            }
            for (family, size) in sizes {
                if file.is_main && (size >= LEAST_FAMILY || size * 2 > file.ids.len()) {
                    *ids.main_files.entry(family.to_owned()).or_default() += 1;
                }
            }
        }
        for spell in game_mod.spells() {
            ids.add(spell.entry.id());
        }
        ids
    }

    fn add(&mut self, id: &str) {
        if self.defined.insert(id.to_owned()) {
            let family = self.by_family.entry(prefix(id).to_owned()).or_default();
            family.push(id.to_owned());
        }
    }

    /// Whether the game surely has no such id. One of a family that is not at hand may be the base game's.
    pub fn lacks(&self, id: &str) -> bool {
        if self.defined.contains(id) || matches!(id, "" | "NONE") {
            return false;
        }
        self.is_at_hand(prefix(id)) || self.slip_in_prefix(id).is_some()
    }

    pub fn nearest(&self, id: &str) -> Vec<String> {
        if let Some(meant) = self.slip_in_prefix(id) {
            return vec![meant];
        }
        let family = self.by_family.get(prefix(id)).into_iter().flatten();
        nearest(id, family.map(String::as_str), prefix(id))
    }

    fn is_at_hand(&self, family: &str) -> bool {
        let spread = SPREAD.iter().find(|(prefix, _)| *prefix == family);
        let needed = spread.map_or(1, |&(_, files)| files);
        !family.is_empty() && self.main_files.get(family).is_some_and(|&it| it >= needed)
    }

    /// The id that differs only in case or by one letter of its prefix. Two would confuse `UNITAI_` with `UNIT_`.
    fn slip_in_prefix(&self, id: &str) -> Option<String> {
        let (written, rest) = id.split_at(prefix(id).len());
        let families = self.main_files.keys();
        families
            .filter(|it| !it.is_empty() && is_within_slips(it, written, 1))
            .map(|family| format!("{family}{}", rest.to_uppercase()))
            .filter(|it| self.defined.contains(it))
            .min()
    }
}

pub fn defined_in(document: &Document, file_name: &str) -> Vec<String> {
    let takes_all = file_name == GLOBAL_TYPES;
    let tags = document
        .elements()
        .filter(|it| takes_all || it.name() == "Type");
    tags.map(|it| it.text().into_owned())
        .filter(|it| !it.is_empty())
        .collect()
}

/// Up to and with the first underscore.
fn prefix(id: &str) -> &str {
    id.find('_').map_or("", |at| &id[..=at])
}
