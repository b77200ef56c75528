//! How a spell's rule differs between two versions of a mod.
//!
//! Both rules are put into words, once with ids and once with names. The first wording is compared
//! and the second is shown, so that how a rule is written, and what things are called, play no part.

use similar::{Algorithm, capture_diff_slices};

use super::{Rule, interface};
use crate::conditions::Check;
use crate::language::{Settings, Tag, general_tags};
use crate::{HandicapId, Names, Ruleset, Spell};

/// One thing that two versions of a spell say differently.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The id of the difficulty level at which alone they differ so.
    pub level: Option<String>,
    /// What it concerns: `caster`, `casting`, `effect 2`, or the name of a tag.
    pub subject: String,
    /// What the old version says, if anything.
    pub before: Option<String>,
    /// What the new one says.
    pub after: Option<String>,
}

/// Compares the spells of two rulesets.
pub struct Comparison<'a> {
    versions: [Version<'a>; 2],
}

struct Version<'a> {
    rules: &'a Ruleset,
    ids: Names,
}

/// A piece of a rule.
struct Clause {
    identity: String,
    text: String,
}

/// A spell at one level, in the pieces that are compared.
struct Wording {
    caster: Vec<Clause>,
    terms: Vec<Option<String>>,
    effects: Vec<Clause>,
    /// The tags that are compared as they are written.
    tags: Vec<(String, String)>,
}

impl<'a> Comparison<'a> {
    /// Prepares to compare.
    pub fn new(old: &'a Ruleset, new: &'a Ruleset) -> Self {
        let version = |rules: &'a Ruleset| Version {
            rules,
            ids: rules.names().spelt_as_ids(),
        };
        Self {
            versions: [version(old), version(new)],
        }
    }

    /// The differences in the spell with this id, unless a version lacks it.
    pub fn differences(&self, key: &str) -> Option<Vec<Difference>> {
        let [old, new] = self
            .versions
            .each_ref()
            .map(|it| Some((it, it.rules.spell(it.ids.get(key)?)?)));
        let sides = [old?, new?];
        let at = |level: Option<&str>| {
            let [old, new] = sides.map(|(version, spell)| version.word(spell, level));
            old.differences(&new)
        };
        let general = at(None);
        let mut levels: Vec<&str> = Vec::new();
        for (version, spell) in sides {
            let marked = spell
                .definition()
                .levels()
                .into_iter()
                .map(|it| version.ids.key(it));
            levels.extend(marked.filter(|it| !levels.contains(it)).collect::<Vec<_>>());
        }

        let mut all = general.clone();
        for level in levels {
            let special = at(Some(level))
                .into_iter()
                .filter(|it| !general.contains(it));
            all.extend(special.map(|it| Difference {
                level: Some(level.to_owned()),
                ..it
            }));
        }
        Some(all)
    }
}

impl Version<'_> {
    fn word(&self, spell: &Spell, level: Option<&str>) -> Wording {
        let level: Option<HandicapId> = level.and_then(|key| self.ids.get(key));
        let rule = spell.rule(level);
        let clauses = |phrases: &dyn Fn(&Names) -> Vec<String>| {
            let both = phrases(&self.ids)
                .into_iter()
                .zip(phrases(self.rules.names()));
            both.map(|(identity, text)| Clause { identity, text })
                .collect()
        };
        let mut tags = plain_tags(&Settings::at(&spell.definition().settings, level));
        tags.extend(spell.definition().foreign_tags.iter().cloned());
        Wording {
            caster: clauses(&|names| demands(rule, names)),
            terms: rule.terms().into_iter().map(|(_, text)| text).collect(),
            effects: clauses(&|names| rule.effects.iter().map(|it| it.describe(names)).collect()),
            tags,
        }
    }
}

fn demands(rule: &Rule, names: &Names) -> Vec<String> {
    Check::written(&rule.prerequisites)
        .flat_map(|it| it.clauses(names))
        .chain(rule.scripted_demand())
        .collect()
}

fn plain_tags(settings: &Settings) -> Vec<(String, String)> {
    let written = |tag: &&Tag| Some((tag.name.to_owned(), interface::value(settings, tag.name)?));
    let tags = general_tags::DESCRIPTION
        .iter()
        .chain(general_tags::KEYBOARD);
    tags.filter_map(written).collect()
}

impl Wording {
    fn differences(&self, new: &Self) -> Vec<Difference> {
        let mut found = Vec::new();
        let mut note = |subject: &str, before: Option<&str>, after: Option<&str>| {
            if before != after {
                found.push(Difference {
                    level: None,
                    subject: subject.to_owned(),
                    before: before.map(str::to_owned),
                    after: after.map(str::to_owned),
                });
            }
        };
        for gone in missing(&self.caster, &new.caster) {
            note("caster", Some(gone.beside(&new.caster)), None);
        }
        for added in missing(&new.caster, &self.caster) {
            note("caster", None, Some(added.beside(&self.caster)));
        }
        for (before, after) in self.terms.iter().zip(&new.terms) {
            note("casting", before.as_deref(), after.as_deref());
        }

        let [old_effects, new_effects] =
            [self, new].map(|it| Vec::from_iter(it.effects.iter().map(|it| &it.identity)));
        for change in capture_diff_slices(Algorithm::Myers, &old_effects, &new_effects) {
            let (before, after) = (
                &self.effects[change.old_range()],
                &new.effects[change.new_range()],
            );
            for place in 0..before.len().max(after.len()) {
                let range = if place < after.len() {
                    change.new_range()
                } else {
                    change.old_range()
                };
                let (old, new) = (before.get(place), after.get(place));
                if old.map(|it| &it.identity) != new.map(|it| &it.identity) {
                    let subject = format!("effect {}", range.start + place + 1);
                    note(
                        &subject,
                        old.map(|it| it.beside(after)),
                        new.map(|it| it.beside(before)),
                    );
                }
            }
        }

        let added = new.tags.iter().filter(|(name, _)| self.tag(name).is_none());
        for (name, _) in self.tags.iter().chain(added) {
            note(name, self.tag(name), new.tag(name));
        }
        found
    }

    fn tag(&self, name: &str) -> Option<&str> {
        let found = self.tags.iter().find(|(own, _)| own == name);
        found.map(|(_, text)| text.as_str())
    }
}

impl Clause {
    /// In names, unless these would hide how it differs from the others.
    fn beside(&self, others: &[Self]) -> &str {
        let is_ambiguous = others
            .iter()
            .any(|it| it.text == self.text && it.identity != self.identity);
        if is_ambiguous {
            &self.identity
        } else {
            &self.text
        }
    }

    /// The same for any order of a list.
    fn words(&self) -> Vec<&str> {
        let mut words: Vec<&str> = self
            .identity
            .split(' ')
            .map(|it| it.trim_end_matches(','))
            .collect();
        if !self.identity.contains('`') {
            words.sort_unstable();
        }
        words
    }
}

fn missing<'a>(clauses: &'a [Clause], from: &'a [Clause]) -> impl Iterator<Item = &'a Clause> {
    clauses
        .iter()
        .filter(|it| from.iter().all(|other| other.words() != it.words()))
}
