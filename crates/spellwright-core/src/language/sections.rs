//! The table of all tags, and where each may stand.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Tag, ValueError, ValueType, general_tags};
use crate::conditions::properties::measures;
use crate::conditions::{ConditionTag, caster_tags, filter_tags, state_tags};
use crate::parts::{self, PartKind};
use crate::spell::links;
use crate::suggest::{did_you_mean, nearest, sure_correction};

/// The element that a tag is a child of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// `SpellInfo`.
    Spell,
    /// `SpellEffect`.
    Effect,
}

/// What an effect addresses: its `TargetEntity`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EntityKind {
    /// The units in the area.
    Unit,
    /// The tiles of the area.
    Tile,
    /// The cities in the area.
    City,
    /// Every living player.
    Player,
}

impl EntityKind {
    pub(crate) const ALL: [Self; 4] = [Self::Unit, Self::Tile, Self::City, Self::Player];
    pub(crate) const WORDS: [&str; 4] =
        ["ENTITY_UNIT", "ENTITY_TILE", "ENTITY_CITY", "ENTITY_GLOBAL"];

    /// How `TargetEntity` spells it.
    pub const fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }

    /// What one such entity is called.
    pub const fn noun(self) -> &'static str {
        ["unit", "tile", "city", "player"][self as usize]
    }
}

/// A group of tags that may stand in the same places.
#[derive(Debug)]
#[non_exhaustive]
pub struct Section {
    /// Its heading in the reference.
    pub title: &'static str,
    /// The element that its tags belong to.
    pub scope: Scope,
    /// The effects on which its tags may stand. Empty for the spell's own tags.
    pub entities: &'static [EntityKind],
    pub(crate) conditions: &'static [ConditionTag],
    parts: &'static [&'static [&'static PartKind]],
    others: &'static [&'static Tag],
}

impl Section {
    /// The whole language.
    pub const ALL: &[Self] = &[
        Self {
            others: general_tags::DESCRIPTION,
            ..Self::of_spell("Description")
        },
        Self {
            others: general_tags::KEYBOARD,
            ..Self::of_spell("Keyboard")
        },
        Self {
            others: general_tags::CASTING,
            ..Self::of_spell("Casting")
        },
        Self {
            conditions: caster_tags::ALL,
            others: &[
                &general_tags::PY_REQUIREMENT,
                &general_tags::PY_ALTERNATE_REQUIREMENT,
            ],
            ..Self::of_spell("Caster prerequisites")
        },
        Self {
            others: general_tags::AREA,
            ..Self::of_spell("Area")
        },
        Self {
            conditions: filter_tags::OWNER,
            others: general_tags::EVERY_EFFECT,
            parts: parts::EVERY,
            ..Self::of_effect("Every effect", &EntityKind::ALL)
        },
        Self {
            others: links::TAGS,
            ..Self::of_effect("Filters on earlier effects", &EntityKind::ALL)
        },
        Self {
            conditions: state_tags::OWNER,
            others: &[&measures::COUNTED_CLASS, &measures::COUNTED_BONUS],
            ..Self::of_effect("Filters on the owner and the game", &EntityKind::ALL)
        },
        Self {
            conditions: filter_tags::PLACE,
            others: &[
                &general_tags::CASTER_TILE_ONLY,
                &general_tags::EFFECT_RANGE,
                &general_tags::WHOLE_WORLD,
            ],
            ..Self::of_effect(
                "Filters on the tile",
                &[EntityKind::Unit, EntityKind::Tile, EntityKind::City],
            )
        },
        Self {
            conditions: state_tags::PLACE,
            ..Self::of_effect(
                "More filters on the tile",
                &[EntityKind::Unit, EntityKind::Tile, EntityKind::City],
            )
        },
        Self {
            conditions: state_tags::UNIT,
            ..Self::of_effect("Filters on a unit's state", &[EntityKind::Unit])
        },
        Self {
            conditions: filter_tags::UNIT,
            parts: parts::UNIT,
            others: &[
                &general_tags::CASTER_ONLY,
                &general_tags::CREATED_ONLY,
                &general_tags::IGNORE_IMMUNITY,
                &general_tags::RESISTABLE,
                &general_tags::PY_UNIT_EFFECT,
            ],
            ..Self::of_effect("Unit effects", &[EntityKind::Unit])
        },
        Self {
            parts: parts::TILE,
            others: &[&general_tags::PY_TILE_EFFECT],
            ..Self::of_effect("Tile effects", &[EntityKind::Tile])
        },
        Self {
            conditions: state_tags::CITY,
            ..Self::of_effect("Filters on a city's state", &[EntityKind::City])
        },
        Self {
            conditions: filter_tags::CITY,
            parts: parts::CITY,
            others: &[&general_tags::PY_CITY_EFFECT],
            ..Self::of_effect("City effects", &[EntityKind::City])
        },
        Self {
            parts: parts::PLAYER,
            ..Self::of_effect("Global effects", &[EntityKind::Player])
        },
    ];

    const fn of_spell(title: &'static str) -> Self {
        Self {
            scope: Scope::Spell,
            ..Self::of_effect(title, &[])
        }
    }

    const fn of_effect(title: &'static str, entities: &'static [EntityKind]) -> Self {
        Self {
            title,
            scope: Scope::Effect,
            entities,
            conditions: &[],
            parts: &[],
            others: &[],
        }
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = &'static PartKind> + use<> {
        self.parts.iter().copied().flatten().copied()
    }

    /// Its tags: general ones, then conditions, then parts in the order that they apply.
    pub fn tags(&self) -> impl Iterator<Item = &'static Tag> + use<> {
        let conditions = self.conditions.iter().map(|condition| &condition.tag);
        let parts = self.parts().flat_map(|part| part.tags.iter().copied());
        self.others.iter().copied().chain(conditions).chain(parts)
    }
}

impl Tag {
    /// Whether it is a condition that an effect's targets must meet.
    #[doc(hidden)]
    pub fn is_a_filter(&self) -> bool {
        let mut conditions = Scope::Effect.sections().flat_map(|it| it.conditions);
        conditions.any(|it| it.tag.name == self.name)
    }

    /// Whether it makes an effect do something, and does not only choose or modify.
    #[doc(hidden)]
    pub fn is_a_deed(&self) -> bool {
        let mut parts = Scope::Effect
            .sections()
            .flat_map(Section::parts)
            .flat_map(|it| it.tags);
        let is_callback =
            self.value_type == ValueType::Python && Scope::Effect.find(self.name).is_some();
        is_callback || (self.modifies.is_empty() && parts.any(|it| it.name == self.name))
    }
}

impl Scope {
    /// The sections of this element.
    pub fn sections(self) -> impl Iterator<Item = &'static Section> {
        Section::ALL
            .iter()
            .filter(move |section| section.scope == self)
    }

    /// The tag of this element with that name or alias.
    pub fn tag(self, name: &str) -> Result<&'static Tag, ValueError> {
        self.find(name).ok_or_else(|| self.unknown(name))
    }

    /// Whether this element has such a tag.
    pub fn has(self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The tag with that name, without the search for a likely one that [`tag`](Self::tag) makes.
    #[doc(hidden)]
    pub fn find(self, name: &str) -> Option<&'static Tag> {
        static INDEX: LazyLock<[FxHashMap<&str, &Tag>; 2]> = LazyLock::new(|| {
            [Scope::Spell, Scope::Effect].map(|scope| {
                let tags = scope.sections().flat_map(Section::tags);
                tags.flat_map(|tag| tag.spellings().map(move |it| (it, tag)))
                    .collect()
            })
        });
        INDEX[self as usize].get(name).copied()
    }

    fn unknown(self, name: &str) -> ValueError {
        let (element, other, move_it) = match self {
            Self::Spell => ("SpellInfo", Self::Effect, "move it into a `SpellEffect`"),
            Self::Effect => ("SpellEffect", Self::Spell, "move it out to the `SpellInfo`"),
        };
        let spellings = self
            .sections()
            .flat_map(Section::tags)
            .flat_map(Tag::spellings);
        let guesses = nearest(name, spellings, "");
        let help = other
            .find(name)
            .map(|_| move_it.to_owned())
            .or_else(|| did_you_mean(&guesses));
        ValueError {
            code: "unknown-tag",
            message: format!("`{element}` has no tag `{name}`"),
            help,
            correction: sure_correction(name, &guesses, ""),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_is_declared_twice_in_a_scope() {
        for scope in [Scope::Spell, Scope::Effect] {
            let tags = scope.sections().flat_map(Section::tags);
            let mut spellings: Vec<&str> = tags.flat_map(Tag::spellings).collect();
            spellings.sort_unstable();
            assert_eq!(spellings.windows(2).find(|pair| pair[0] == pair[1]), None);
        }
    }

    #[test]
    fn an_unknown_tag_gets_a_guess_or_its_right_place() {
        let help = |scope: Scope, name| scope.tag(name).unwrap_err().help.unwrap();
        assert_eq!(
            help(Scope::Effect, "bResistible"),
            "did you mean `bResistable`?"
        );
        assert_eq!(
            help(Scope::Spell, "iDamage"),
            "move it into a `SpellEffect`"
        );
    }
}
