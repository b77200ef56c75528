//! The spells of a mod, from XML to rules.

pub(crate) mod effect_dialect;
pub(crate) mod foreign;
pub(crate) mod legacy_dialect;
pub(crate) mod messages;
pub(crate) mod schema;

use std::fmt;
use std::path::Path;

use spellwright_core::{Family, Id, Ruleset, SpellId};
use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Location, Severity};

use crate::catalog::Translator;
use crate::infos::{Entry, Infos, MOST_MISTAKES, too_many_mistakes};

/// The Python tags that only advise or describe, and so decide no rule.
const ADVISORY_PYTHON: [&str; 2] = ["PyHelp", "PyAIAdvice"];

/// The language in which a spell is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
    /// Where each `origin` of its definition stands.
    pub(crate) origins: Vec<Location>,
    /// The entry as it was read.
    pub(crate) entry: Entry,
}

impl SpellEntry {
    /// Its whole `SpellInfo`.
    pub fn element(&self) -> Location {
        self.entry.element().location()
    }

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
    let mut mistakes = 0;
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
        let (diagnostics, origins) = if mistakes > MOST_MISTAKES {
            (
                vec![too_many_mistakes(entry.location(), "this spell")],
                Vec::new(),
            )
        } else {
            define(entry, dialect, rules, translator, is_declared)
        };
        mistakes += diagnostics.len();
        let id = SpellId::from_index(index);
        SpellEntry {
            id,
            dialect,
            python: python_tags(entry),
            location: entry.location(),
            left_out: rules.spell(id).is_none(),
            diagnostics,
            origins,
            entry: entry.clone(),
        }
    };
    infos.entries.iter().map(read).collect()
}

/// Adds the spell to `rules` unless it has an error. Returns all that is wrong with it, and the
/// places of its tags.
fn define(
    entry: &Entry,
    dialect: Dialect,
    rules: &mut Ruleset,
    translator: &Translator,
    is_declared: &dyn Fn(&str) -> bool,
) -> (Vec<Diagnostic>, Vec<Location>) {
    let tags: Vec<Element> = entry.tags().collect();
    let catalog = rules.catalog_mut();
    let (definition, origins, mut diagnostics) = match dialect {
        Dialect::Legacy => {
            let translation = legacy_dialect::translate(&tags, catalog);
            (translation.definition, tags, translation.warnings)
        }
        Dialect::Effects => effect_dialect::read_leniently(&tags, &mut catalog.names, is_declared),
    };
    messages::define(&definition, &mut catalog.names, translator);
    let places: Vec<Location> = origins.iter().map(|it| it.name_location()).collect();
    if entry.is_damaged() {
        diagnostics.retain(|it| is_beyond_doubt(it, entry));
        return (diagnostics, places);
    }

    let errors = if diagnostics.iter().any(|it| it.severity == Severity::Error) {
        let mut errors = rules.check_spell(definition);
        // A tag that could not be read may be the very one that seems to be missing.
        errors.retain(|it| it.code != "missing-tag");
        errors
    } else {
        rules
            .define_spell(entry.id(), definition)
            .err()
            .unwrap_or_default()
    };
    for error in errors {
        let place = places
            .get(error.origin)
            .cloned()
            .unwrap_or_else(|| entry.location());
        diagnostics.push(Diagnostic::error(error.code, place, error.message).with_help(error.help));
    }
    (diagnostics, places)
}

/// In a damaged entry the nesting is a guess, but a whole tag's own value is not.
fn is_beyond_doubt(diagnostic: &Diagnostic, entry: &Entry) -> bool {
    let Some(location) = diagnostic.place.location() else {
        return false;
    };
    let holds_it = |it: &Element| it.span().contains(location.span);
    let outermost = Some(entry.element()).filter(holds_it);
    let Some(tag) = std::iter::successors(outermost, |it| it.children().find(holds_it)).last()
    else {
        return false;
    };
    let is_misspelt = || !effect_dialect::has_tag(tag.name()) && diagnostic.help.is_some();
    let concerns_the_tag = match diagnostic.code {
        "undefined-id" | "bad-value" | "bad-flag" | "bad-number" => true,
        "unknown-tag" => {
            is_misspelt()
                && tag.children().next().is_none()
                && tag.name().starts_with(char::is_lowercase)
        }
        _ => false,
    };
    concerns_the_tag && !tag.is_damaged()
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
