//! A spell at one difficulty level, as the names and words of its tags.

use spellwright_core::language::{EntityKind, Setting, SpellDefinition, Value, ValueType};
use spellwright_core::{HandicapId, Names, difficulty};

use crate::lift::{is_deed, is_link};

/// A tag with its number, its text or its ids.
pub(super) type Entry = (&'static str, Vec<String>);

/// The tags that are in force and say more than their absence would.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tags(pub Vec<Entry>);

pub(super) struct Version {
    pub level: Option<HandicapId>,
    pub spell: Tags,
    pub effects: Vec<Effect>,
}

pub(super) struct Effect {
    pub id: Option<String>,
    pub tags: Tags,
}

/// Where an effect acts, however that is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reach {
    Caster,
    Square(i32),
    Ring(i32),
    World,
    Script,
    /// It addresses players or new units, or only runs a script.
    Nowhere,
}

impl Tags {
    fn at(settings: &[Setting], level: Option<HandicapId>, names: &Names) -> Self {
        let words = |setting: &Setting| match (&setting.value, setting.tag.value_type) {
            (Value::Number(number), _) => vec![number.to_string()],
            (Value::Text(text), _) => vec![text.clone()],
            (
                Value::Ids(ids),
                ValueType::Id(family) | ValueType::IdOrNone(family) | ValueType::Ids { family, .. },
            ) => {
                let key = |id: &Option<u32>| id.map_or("NONE", |it| names.key_at(family, it));
                ids.iter().map(|it| key(it).to_owned()).collect()
            }
            _ => Vec::new(),
        };
        let in_force = difficulty::resolve(settings, level.as_ref()).into_iter();
        let telling = in_force.filter(|it| !it.is_default());
        Self(telling.map(|it| (it.tag.name, words(it))).collect())
    }

    pub fn words(&self, tag: &str) -> &[String] {
        self.0.iter().find(|it| it.0 == tag).map_or(&[], |it| &it.1)
    }

    pub fn word(&self, tag: &str) -> Option<&str> {
        self.words(tag).first().map(String::as_str)
    }

    pub fn has(&self, tag: &str) -> bool {
        self.word(tag).is_some()
    }

    pub fn has_any(&self, tags: &[&str]) -> bool {
        tags.iter().any(|it| self.has(it))
    }

    pub fn number(&self, tag: &str) -> Option<i32> {
        self.word(tag)?.parse().ok()
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|it| it.0)
    }
}

impl Version {
    /// The unmarked version, and then that of each level that overrides anything.
    pub fn all(definition: &SpellDefinition, names: &Names) -> Vec<Self> {
        let levels = [None]
            .into_iter()
            .chain(definition.levels().into_iter().map(Some));
        levels.map(|it| Self::at(definition, it, names)).collect()
    }

    pub fn at(definition: &SpellDefinition, level: Option<HandicapId>, names: &Names) -> Self {
        let effects = difficulty::resolve(&definition.effects, level.as_ref()).into_iter();
        Self {
            level,
            spell: Tags::at(&definition.settings, level, names),
            effects: Vec::from_iter(effects.map(|it| Effect {
                id: it.id.clone(),
                tags: Tags::at(&it.settings, level, names),
            })),
        }
    }

    pub fn area(&self) -> Reach {
        let range = self.spell.number("iRange");
        match self.spell.word("TargetType") {
            None => Reach::Square(range.unwrap_or(0)),
            Some("SPELLTARGET_RADIUS") => Reach::Square(range.unwrap_or(1)),
            Some("SPELLTARGET_RING") => Reach::Ring(range.unwrap_or(1)),
            Some("SPELLTARGET_WORLD") => Reach::World,
            Some("SPELLTARGET_PYTHON") => Reach::Script,
            Some(_) => Reach::Nowhere,
        }
    }

    pub fn reach(&self, effect: &Effect) -> Reach {
        let tags = &effect.tags;
        let area = match tags.number("iEffectRange") {
            _ if effect.is_only_a_result() || effect.is_on(EntityKind::Player) => Reach::Nowhere,
            _ if tags.has("bCreatedUnitsOnly") => Reach::Nowhere,
            _ if tags.has("bCasterOnly") => Reach::Caster,
            _ if tags.has("bCasterTileOnly") => Reach::Square(0),
            _ if tags.has("bWholeWorld") => Reach::World,
            range => range.map_or(self.area(), Reach::Square),
        };
        match area {
            Reach::Square(range) if tags.has("bImmuneCasterTile") => Reach::Ring(range),
            other => other,
        }
    }

    pub fn is_required(&self, effect: &Effect) -> bool {
        !effect
            .tags
            .has_any(&["bNotRequired", "bForbidden", "bCreatedUnitsOnly"])
            && !self.spell.has("bFirstEffectOnly")
    }

    /// Whether it is delayed, and lands only if it could still be cast by then.
    pub fn is_rechecked(&self) -> bool {
        self.spell.has("iDelay") && !self.spell.has("bNoRecheck")
    }

    /// The place of the effect that a link names.
    pub fn place_of(&self, id: &str) -> Option<usize> {
        self.effects
            .iter()
            .position(|it| it.id.as_deref() == Some(id))
    }

    /// The places of the effects that some effect's links name.
    pub fn named_by(&self, effect: &Effect) -> Vec<usize> {
        let links = effect.tags.0.iter().filter(|it| is_link(it.0));
        let ids = links
            .flat_map(|it| &it.1)
            .flat_map(|it| it.split_whitespace());
        ids.filter_map(|it| self.place_of(it)).collect()
    }

    /// Whether the dry run can find fault with a cast.
    pub fn can_miss(&self) -> bool {
        let is_test = |it: &Effect| {
            it.tags.has("bForbidden") || (self.is_required(it) && !it.tags.has("PyResult"))
        };
        let is_sure = |it: &Effect| it.tags.has("PyResult") && !it.tags.has("bSideEffect");
        let has_reason = self.spell.has("bNoTargetNeeded") || self.effects.iter().any(is_sure);
        !has_reason
            || self.effects.iter().any(is_test)
            || matches!(self.area(), Reach::Script | Reach::Ring(0))
    }
}

impl Effect {
    pub fn is_on(&self, kind: EntityKind) -> bool {
        self.tags.word("TargetEntity") == Some(kind.word())
    }

    fn deeds(&self) -> impl Iterator<Item = &'static str> {
        self.tags.names().filter(|it| is_deed(it))
    }

    pub fn has_deeds(&self) -> bool {
        self.deeds().next().is_some()
    }

    pub fn is_only_a_result(&self) -> bool {
        self.deeds().eq(["PyResult"])
    }
}
