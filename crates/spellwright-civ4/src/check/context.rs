//! What lints look at.

use std::path::Path;

use rustc_hash::FxHashMap;
use spellwright_core::suggest::is_within_slips;
use spellwright_core::{Catalog, Names};
use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Location, Severity};

use super::python::Python;
use super::view::SpellView;
use super::{Finding, Levels};
use crate::Mod;
use crate::infos::Entry;
use crate::spells::legacy_dialect::tags::is_legacy;
use crate::spells::{Dialect, SpellEntry, effect_dialect};

/// A slip of the finger: a letter or two missing, added, wrong or swapped.
pub const MOST_SLIPS: usize = 2;

pub struct Context<'a> {
    pub game_mod: &'a Mod,
    /// Each spell without an error, at each of its levels.
    pub spells: Vec<SpellView<'a>>,
    pub python: Python,
    /// Every `SpellInfo` of each file, in the order of the text.
    by_file: FxHashMap<&'a Path, Vec<&'a Entry>>,
}

impl<'a> Context<'a> {
    pub fn new(game_mod: &'a Mod) -> Self {
        let spells = game_mod
            .spells()
            .iter()
            .flat_map(|it| SpellView::all(game_mod, it));
        let mut by_file: FxHashMap<&Path, Vec<&Entry>> = FxHashMap::default();
        for entry in game_mod.spells().iter().flat_map(versions) {
            by_file
                .entry(entry.element().document().file().path())
                .or_default()
                .push(entry);
        }
        for entries in by_file.values_mut() {
            entries.sort_by_key(|it| it.element().span().start);
        }
        Self {
            game_mod,
            by_file,
            spells: spells.collect(),
            python: Python::analyse(game_mod),
        }
    }

    pub fn catalog(&self) -> &'a Catalog {
        self.game_mod.rules().catalog()
    }

    pub fn names(&self) -> &'a Names {
        self.game_mod.rules().names()
    }

    /// The spells whose author chose their effects.
    pub fn effect_spells(&self) -> impl Iterator<Item = &SpellView<'a>> {
        self.spells
            .iter()
            .filter(|it| it.entry.dialect == Dialect::Effects)
    }

    /// Every `SpellInfo`, replaced or not, as it is written.
    pub fn entries(&self) -> impl Iterator<Item = &'a Entry> {
        self.game_mod.spells().iter().flat_map(versions)
    }

    /// Each `SpellInfo` that another replaces, with that one.
    pub fn replacements(&self) -> impl Iterator<Item = (&'a Entry, &'a Entry)> {
        self.game_mod
            .spells()
            .iter()
            .flat_map(|it| versions(it).zip(versions(it).skip(1)))
    }

    /// Every legacy `SpellInfo` that is free of syntax errors, with its own tags.
    pub fn legacy_tags(&self) -> impl Iterator<Item = (&'a Entry, Vec<Element<'a>>)> {
        let legacy = self
            .entries()
            .filter(|it| !effect_dialect::is_meant(it) && !it.is_damaged());
        legacy.map(|entry| (entry, entry.element().children().collect()))
    }

    /// The tags of one name that hold something, in every `SpellInfo`.
    pub fn filled_tags(&self, name: &'a str) -> impl Iterator<Item = Element<'a>> {
        let tags = self
            .entries()
            .flat_map(move |it| it.element().children_named(name));
        tags.filter(|&it| !it.is_damaged() && !crate::infos::value::is_default(it))
    }

    fn entry_at(&self, location: &Location) -> Option<&'a Entry> {
        let entries = self.by_file.get(location.file.path())?;
        let first = entries.partition_point(|it| it.element().span().end < location.span.end);
        let entry = entries.get(first).copied();
        entry.filter(|it| it.element().span().contains(location.span))
    }

    /// The finding at its level, unless that is off.
    pub fn finding(&self, mut diagnostic: Diagnostic, levels: &Levels) -> Option<Finding> {
        let entry = diagnostic.place.location().and_then(|it| self.entry_at(it));
        let spell = entry.map(|it| it.id().to_owned());
        // The game carries on without the tag, and so does loading. But it is a plain mistake.
        if spell.is_some() && diagnostic.code == "undefined-id" {
            diagnostic.severity = Severity::Error;
        }
        if let Some(level) = levels.get(diagnostic.code) {
            diagnostic.severity = level.severity()?;
        }
        Some(Finding { diagnostic, spell })
    }
}

/// Whether a tag seems to be absent only because it is misspelt, which is reported by itself.
pub fn is_misspelt_in(entry: &Entry, name: &str) -> bool {
    entry
        .tags()
        .any(|it| !is_legacy(it.name()) && is_within_slips(it.name(), name, MOST_SLIPS))
}

fn versions(spell: &SpellEntry) -> impl Iterator<Item = &Entry> {
    spell.entry.replaced().iter().chain([&spell.entry])
}
