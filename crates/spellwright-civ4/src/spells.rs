//! The spells of a mod, from XML to rules.

pub(crate) mod effect_dialect;
pub(crate) mod foreign;
pub(crate) mod legacy_dialect;
pub(crate) mod schema;

use std::fmt;
use std::path::Path;

use spellwright_core::{Family, Id, Ruleset, SpellId};
use spellwright_source::xml::Element;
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
    /// Its mistakes, apart from malformed XML, which is reported for the file. Those that the game
    /// puts up with in a legacy spell are warnings.
    pub diagnostics: Vec<Diagnostic>,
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
pub(crate) fn load(
    infos: &Infos,
    rules: &mut Ruleset,
    translator: &Translator,
    is_declared: &dyn Fn(&str) -> bool,
) -> Vec<SpellEntry> {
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
        let diagnostics = if entry.is_damaged() {
            Vec::new()
        } else {
            define(entry, dialect, rules, is_declared)
        };
        let id = SpellId::from_index(index);
        SpellEntry {
            id,
            dialect,
            python: python_tags(entry),
            location: entry.location(),
            left_out: rules.spell(id).is_none(),
            diagnostics,
            entry: entry.clone(),
        }
    };
    infos.entries.iter().map(read).collect()
}

/// Adds the spell to `rules` unless it has an error, and returns what is wrong with it.
fn define(
    entry: &Entry,
    dialect: Dialect,
    rules: &mut Ruleset,
    is_declared: &dyn Fn(&str) -> bool,
) -> Vec<Diagnostic> {
    let tags: Vec<Element> = entry.tags().collect();
    let catalog = rules.catalog_mut();
    let (definition, origins, mut diagnostics) = match dialect {
        Dialect::Legacy => {
            let translation = legacy_dialect::translate(&tags, catalog);
            (translation.definition, tags, translation.warnings)
        }
        Dialect::Effects => match effect_dialect::read(&tags, &mut catalog.names, is_declared) {
            Ok((definition, origins)) => (definition, origins, Vec::new()),
            // A tag that could not be read would make the rest look wrong too.
            Err(errors) => return errors,
        },
    };
    for error in rules
        .define_spell(entry.id(), definition)
        .err()
        .unwrap_or_default()
    {
        let place = origins
            .get(error.origin)
            .map_or_else(|| entry.location(), |it| it.name_location());
        diagnostics.push(Diagnostic::error(error.code, place, error.message).with_help(error.help));
    }
    diagnostics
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
