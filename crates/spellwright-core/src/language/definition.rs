//! A spell as it is written: tags and effects, with their difficulty overrides.

use super::{Scope, Tag, Value, ValueError};
use crate::difficulty::Leveled;
use crate::{HandicapId, Names};

/// A spell as it is written. [`Ruleset::define_spell`](crate::Ruleset::define_spell) checks it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SpellDefinition {
    /// The tags of the `SpellInfo`.
    pub settings: Vec<Setting>,
    /// Its effects, of all levels, in written order.
    pub effects: Vec<EffectDefinition>,
    /// The tags of the mod's own game that it sets, each with its text. The engine cannot know
    /// what they do, so its previews are incomplete.
    pub foreign_tags: Vec<(String, String)>,
}

/// One `SpellEffect` as it is written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct EffectDefinition {
    /// Its `id`. Effects with the same id are one effect at different levels.
    pub id: Option<String>,
    /// Its `difficulty`.
    pub level: Option<HandicapId>,
    /// Its tags.
    pub settings: Vec<Setting>,
    /// Where it was written, in the reader's own numbering. Errors hand it back.
    pub origin: usize,
}

/// One tag with its value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// The tag.
    pub tag: &'static Tag,
    /// Its value.
    pub value: Value,
    /// Its `difficulty`.
    pub level: Option<HandicapId>,
    /// Where it was written, in the reader's own numbering. Errors hand it back.
    pub origin: usize,
}

/// Why a definition is no valid spell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct DefinitionError {
    /// A stable name for the kind of mistake.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// The `origin` of the setting or effect at fault.
    pub origin: usize,
}

impl SpellDefinition {
    /// A definition from `(tag, text)` pairs, for hosts that keep their spells outside XML.
    pub fn from_tags(
        names: &mut Names,
        spell: &[(&str, &str)],
        effects: &[&[(&str, &str)]],
    ) -> Result<Self, ValueError> {
        let mut parse_all = |scope: Scope, pairs: &[(&str, &str)]| {
            let parse = |&(name, text): &(&str, &str)| {
                let tag = scope.tag(name)?;
                Ok(Setting::new(tag, tag.parse(text, names)?))
            };
            pairs
                .iter()
                .map(parse)
                .collect::<Result<Vec<_>, ValueError>>()
        };
        let mut definition = Self {
            settings: parse_all(Scope::Spell, spell)?,
            ..Self::default()
        };
        for pairs in effects {
            let settings = parse_all(Scope::Effect, pairs)?;
            definition.effects.push(EffectDefinition {
                settings,
                ..EffectDefinition::default()
            });
        }
        Ok(definition)
    }

    /// The settings of the spell and of all its effects.
    pub fn all_settings(&self) -> impl Iterator<Item = &Setting> {
        self.settings
            .iter()
            .chain(self.effects.iter().flat_map(|effect| &effect.settings))
    }

    /// The levels for which anything is overridden, in file order.
    pub fn levels(&self) -> Vec<HandicapId> {
        let of_tags = self.all_settings().filter_map(|setting| setting.level);
        let mut levels: Vec<_> = of_tags
            .chain(self.effects.iter().filter_map(|it| it.level))
            .collect();
        levels.sort_unstable();
        levels.dedup();
        levels
    }
}

impl Setting {
    /// A setting for every level.
    pub fn new(tag: &'static Tag, value: Value) -> Self {
        Self {
            tag,
            value,
            level: None,
            origin: 0,
        }
    }

    /// Whether it says no more than its absence would.
    pub fn is_default(&self) -> bool {
        self.value == Value::Absent
            || self
                .tag
                .default
                .is_some_and(|it| self.value == Value::Number(it))
    }
}

impl Leveled for Setting {
    type Slot = &'static str;
    type Level = HandicapId;

    fn slot(&self) -> Option<&'static str> {
        Some(self.tag.name)
    }

    fn level(&self) -> Option<&HandicapId> {
        self.level.as_ref()
    }
}

impl Leveled for EffectDefinition {
    type Slot = String;
    type Level = HandicapId;

    fn slot(&self) -> Option<String> {
        self.id.clone()
    }

    fn level(&self) -> Option<&HandicapId> {
        self.level.as_ref()
    }
}
