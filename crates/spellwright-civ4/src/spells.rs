//! The spells of a mod, from XML to rules.

mod effect_dialect;

use std::fmt;
use std::path::Path;

use spellwright_core::{Family, Id, Ruleset, SpellId};
use spellwright_source::{Diagnostic, Location};

use crate::catalog::Translator;
use crate::infos::{Entry, Infos};

/// The Python tags that only advise or describe, and so decide no rule.
const ADVISORY_PYTHON: [&str; 2] = ["PyHelp", "PyAIAdvice"];

/// The language in which a spell is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// The flat `SpellInfo` of the shipped game.
    Legacy,
    /// A `SpellInfo` with `SpellEffects`.
    Effects,
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Legacy => "legacy",
            Self::Effects => "effects",
        })
    }
}

/// How one spell is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SpellEntry {
    /// Its id.
    pub id: SpellId,
    /// Its dialect.
    pub dialect: Dialect,
    /// The tags whose Python decides a rule, each once.
    pub python: Vec<String>,
    /// Where its `Type` stands.
    pub location: Location,
    /// Its mistakes, apart from malformed XML, which is reported for the file.
    pub errors: Vec<Diagnostic>,
    /// Whether a mistake keeps it out of the rules.
    pub left_out: bool,
    /// The entry as it was read.
    pub(crate) entry: Entry,
}

impl SpellEntry {
    /// Whether this file defines the spell, even if a later one replaces it.
    pub fn is_written_in(&self, path: &Path) -> bool {
        let mut versions = self.entry.replaced().iter().chain([&self.entry]);
        versions.any(|version| version.location().file.path() == path)
    }
}

/// Adds the valid spells to `rules`. One with an error keeps its id, but gets no rule.
pub(crate) fn load(infos: &Infos, rules: &mut Ruleset, translator: &Translator) -> Vec<SpellEntry> {
    let read = |entry: &Entry| {
        let name = entry
            .tag("Description")
            .and_then(|tag| translator.name(&tag.text()));
        let index = rules
            .catalog_mut()
            .names
            .define(Family::Spell, entry.id(), name.as_deref());
        let dialect = if effect_dialect::is_meant(entry) {
            Dialect::Effects
        } else {
            Dialect::Legacy
        };
        // The tags of a damaged entry are partly a guess, so their errors would mislead.
        let errors = match dialect {
            Dialect::Effects if !entry.is_damaged() => effect_dialect::define(entry, rules),
            _ => Vec::new(),
        };
        SpellEntry {
            id: SpellId::from_index(index),
            dialect,
            python: python_tags(entry),
            location: entry.location(),
            left_out: entry.is_damaged() || !errors.is_empty(),
            errors,
            entry: entry.clone(),
        }
    };
    infos.entries.iter().map(read).collect()
}

fn python_tags(entry: &Entry) -> Vec<String> {
    let effects = entry
        .tag(effect_dialect::EFFECTS)
        .into_iter()
        .flat_map(|list| list.children());
    let mut found: Vec<String> = Vec::new();
    for tag in entry
        .tags()
        .chain(effects.flat_map(|effect| effect.children()))
    {
        let name = tag.name();
        let decides = name.starts_with("Py") && !ADVISORY_PYTHON.contains(&name);
        if decides && !matches!(&*tag.text(), "" | "NONE") && !found.iter().any(|it| it == name) {
            found.push(name.to_owned());
        }
    }
    found
}
