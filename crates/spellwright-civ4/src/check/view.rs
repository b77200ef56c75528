//! A valid spell at one difficulty level, with the places of its tags.

use spellwright_core::difficulty::resolve;
use spellwright_core::language::{EntityKind, Setting, Value};
use spellwright_core::{Analysis, HandicapId};
use spellwright_source::Location;

use crate::Mod;
use crate::spells::SpellEntry;

pub struct SpellView<'a> {
    pub entry: &'a SpellEntry,
    pub analysis: Analysis<'a>,
    pub tags: Tags<'a>,
    pub effects: Vec<Tags<'a>>,
}

/// The tags of a spell or effect that are in force and say more than their default.
pub struct Tags<'a> {
    spell: &'a SpellEntry,
    origin: Option<usize>,
    pub settings: Vec<&'a Setting>,
}

impl<'a> SpellView<'a> {
    /// The spell without overrides, and at each level that has some.
    pub fn all(game_mod: &'a Mod, entry: &'a SpellEntry) -> Vec<Self> {
        let Some(spell) = game_mod.rules().spell(entry.id) else {
            return Vec::new();
        };
        let definition = spell.definition();
        let at = |level: Option<HandicapId>| {
            let tags = |written: &'a [Setting], origin| {
                let mut settings = resolve(written, level.as_ref());
                settings.retain(|it| !it.is_default());
                Tags {
                    spell: entry,
                    origin,
                    settings,
                }
            };
            let effects = resolve(&definition.effects, level.as_ref()).into_iter();
            Self {
                entry,
                analysis: Analysis::new(game_mod.rules(), spell, level),
                tags: tags(&definition.settings, None),
                effects: effects
                    .map(|it| tags(&it.settings, Some(it.origin)))
                    .collect(),
            }
        };
        let levels = definition.levels().into_iter().map(Some);
        [None].into_iter().chain(levels).map(at).collect()
    }

    pub fn is_required(&self, effect: &Tags) -> bool {
        !effect.has("bNotRequired") && !self.tags.has("bFirstEffectOnly")
    }

    /// What it means for the spell that an effect never applies, as a clause.
    pub fn consequence(&self, effect: &Tags) -> &'static str {
        if self.is_required(effect) {
            ", so the spell can never be cast"
        } else {
            ""
        }
    }

    pub fn has_python(&self) -> bool {
        !self.entry.python.is_empty()
    }
}

impl<'a> Tags<'a> {
    pub fn get(&self, name: &str) -> Option<&'a Setting> {
        self.settings.iter().copied().find(|it| it.tag.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// A number that is not the default.
    pub fn number(&self, name: &str) -> Option<i32> {
        match self.get(name)?.value {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn text(&self, name: &str) -> Option<&'a str> {
        match &self.get(name)?.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn ids(&self, name: &str) -> &'a [Option<u32>] {
        match self.get(name).map(|it| &it.value) {
            Some(Value::Ids(ids)) => ids,
            _ => &[],
        }
    }

    pub fn is_on(&self, kind: EntityKind) -> bool {
        self.text("TargetEntity") == Some(kind.word())
    }

    /// The tags that make an effect do something.
    pub fn deeds(&self) -> impl Iterator<Item = &'a Setting> {
        self.settings
            .iter()
            .copied()
            .filter(|it| it.tag.is_a_deed())
    }

    /// Whether a tag stands in the file, and does not just follow from the legacy dialect's defaults.
    pub fn is_written(&self, name: &str) -> bool {
        self.get(name)
            .is_some_and(|it| it.origin < self.spell.origins.len())
    }

    /// Where a tag stands, or else where the effect or spell does.
    pub fn place_of(&self, name: &str) -> Location {
        let own = self
            .get(name)
            .and_then(|it| self.spell.origins.get(it.origin));
        own.cloned().unwrap_or_else(|| self.place())
    }

    pub fn place(&self) -> Location {
        let own = self.origin.and_then(|it| self.spell.origins.get(it));
        own.unwrap_or(&self.spell.location).clone()
    }
}
