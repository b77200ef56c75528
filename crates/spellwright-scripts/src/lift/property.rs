//! The unknowns of a script, and the filters that ask for their values.

use std::ops::RangeInclusive;

use spellwright_core::language::Scope;
use spellwright_core::{Family, Names};

use super::logic::Values;
use super::value::{ActionId, Entity};

pub(super) const LARGEST: i64 = i32::MAX as i64;

/// The values of [`Property::Standing`], each with the tag that spares it.
pub(super) const STANDINGS: [&str; 5] = [
    "bImmuneUnowned",
    "bImmunePlayer",
    "bImmuneTeam",
    "bImmuneEnemy",
    "bImmuneNeutral",
];
pub(super) const UNOWNED: i64 = 0;
pub(super) const OWN: i64 = 1;
pub(super) const TEAMMATE: i64 = 2;
pub(super) const ENEMY: i64 = 3;

/// A tag with its text.
pub(super) type Setting = (String, String);

pub(super) fn setting(tag: impl Into<String>, text: impl ToString) -> Setting {
    (tag.into(), text.to_string())
}

/// Something about an entity. Most are named by the stem of their tags.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Property {
    /// `bX` and `bNoX`.
    Flag(&'static str),
    /// `iMinX` and `iMaxX`, and the tag that says what is counted.
    Number(&'static str, Option<Setting>),
    /// `XOrPrereqs` and `XAndBlocks`. It is -1 for none.
    Choice(&'static str, Family),
    /// `XAndPrereqs` and `XAndBlocks`.
    Member(&'static str, Family, u32),
    /// `XPrereq` and `XBlock`.
    Label(&'static str, String),
    Standing,
    /// That a selection took in this entity.
    Marked(ActionId),
    /// That it took in any.
    Found(ActionId),
    /// How far a loop over coordinates is from the caster.
    Offset,
}

/// Which effects can filter on a property without help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Level {
    /// Those on the entity.
    Own,
    /// Those on anything on the tile.
    Place,
    /// Those on anything of the owner.
    Owner,
    Game,
}

/// A property of an entity, as it is after some deed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Unknown {
    pub entity: Entity,
    pub property: Property,
    pub level: Level,
    pub after: Option<ActionId>,
}

/// What a deed changes: a stem, and the id if it sets a choice or a member.
pub(super) type Aspect = (&'static str, Option<i64>);

/// The aspect of deeds that add, remove or move units.
pub(super) const PRESENCE: &str = "Presence";

/// The stems that follow from another.
const DERIVED: [(&str, &[&str]); 3] = [
    (
        "Promotion",
        &[
            "Alive",
            "Flying",
            "Immortal",
            "MagicImmune",
            "FearImmune",
            "HiddenNationality",
            "OnlyDefensive",
            "Strength",
            "Defence",
            "Moves",
            "FreeCargoSpace",
        ],
    ),
    (
        "Improvement",
        &["PermanentImprovement", "UniqueImprovement"],
    ),
    (
        PRESENCE,
        &[
            "UnitsOnTile",
            "VisibleEnemy",
            "Units",
            "ClassUnits",
            "Cargo",
        ],
    ),
];

/// The flags whose tags are the proposal's: the tag for 0, and that for 1.
const IRREGULAR: [(&str, [&str; 2]); 4] = [
    ("Alive", ["bImmuneAlive", "bImmuneNotAlive"]),
    ("Flying", ["bImmuneFlying", ""]),
    ("InCity", ["bImmuneInCity", "bInCity"]),
    ("WithCaster", ["bImmuneCasterTile", "bCasterTileOnly"]),
];

impl Property {
    pub fn domain(&self, names: &Names) -> RangeInclusive<i64> {
        match *self {
            Self::Number("Damage", _) => 0..=99,
            Self::Number("Level" | "Population", _) => 1..=LARGEST,
            Self::Number("Gold" | "CivCounter", _) | Self::Offset => -LARGEST..=LARGEST,
            Self::Number(..) => 0..=LARGEST,
            Self::Choice(stem, family) => {
                let is_sure = matches!(
                    stem,
                    "Unit" | "UnitClass" | "Terrain" | "PlotType" | "Civilization"
                );
                -i64::from(!is_sure)..=i64::from(names.count(family).max(1)) - 1
            }
            Self::Standing => UNOWNED..=STANDINGS.len() as i64 - 1,
            _ => 0..=1,
        }
    }

    pub fn is_changed_by(&self, (changed, id): Aspect) -> bool {
        match *self {
            Self::Member(stem, _, own) => stem == changed && id == Some(own.into()),
            Self::Flag(stem)
            | Self::Number(stem, _)
            | Self::Choice(stem, _)
            | Self::Label(stem, _) => {
                stem == changed
                    || DERIVED
                        .iter()
                        .any(|it| it.0 == changed && it.1.contains(&stem))
            }
            _ => false,
        }
    }

    /// The filters that let exactly these values through, if the language has them.
    pub fn filters(
        &self,
        values: &Values,
        domain: &RangeInclusive<i64>,
        names: &Names,
    ) -> Option<Vec<Setting>> {
        let has = |value: i64| values.iter().any(|it| it.contains(&value));
        let filters = match self {
            Self::Flag(stem) => vec![flag(stem, has(1))],
            Self::Member(stem, family, id) => {
                let suffix = if has(1) { "AndPrereqs" } else { "AndBlocks" };
                vec![setting(
                    format!("{stem}{suffix}"),
                    names.key_at(*family, *id),
                )]
            }
            Self::Label(stem, id) => vec![setting(
                format!("{stem}{}", if has(1) { "Prereq" } else { "Block" }),
                id,
            )],
            Self::Number(stem, item) => {
                let [bounds] = &values[..] else { return None };
                let least = (bounds.start() > domain.start())
                    .then(|| setting(format!("iMin{stem}"), bounds.start()));
                let most = (bounds.end() < domain.end())
                    .then(|| setting(format!("iMax{stem}"), bounds.end()));
                item.clone().into_iter().chain(least).chain(most).collect()
            }
            Self::Choice(stem, family) => choice(
                stem,
                *family,
                domain.clone().partition(|&it| has(it)),
                names,
            ),
            Self::Standing => domain
                .clone()
                .filter(|&it| !has(it))
                .map(|it| setting(STANDINGS[it as usize], 1))
                .collect(),
            Self::Marked(_) | Self::Found(_) | Self::Offset => return None,
        };
        filters.iter().all(|it| is_tag(&it.0)).then_some(filters)
    }
}

pub(super) fn is_tag(name: &str) -> bool {
    Scope::Effect.has(name)
}

fn flag(stem: &str, holds: bool) -> Setting {
    match IRREGULAR.iter().find(|it| it.0 == stem) {
        Some((_, tags)) => setting(tags[usize::from(holds)], 1),
        None => setting(format!("b{}{stem}", if holds { "" } else { "No" }), 1),
    }
}

/// The shorter of the two lists. Only the fields of a tile can have `NONE` in one.
fn choice(
    stem: &str,
    family: Family,
    (allowed, blocked): (Vec<i64>, Vec<i64>),
    names: &Names,
) -> Vec<Setting> {
    let lists_none = matches!(
        family,
        Family::Feature | Family::Improvement | Family::Bonus
    );
    let list = |suffix: &str, ids: &[i64]| {
        let key = |&id: &i64| {
            u32::try_from(id).map_or(lists_none.then_some("NONE"), |it| {
                Some(names.key_at(family, it))
            })
        };
        let keys: Vec<&str> = ids.iter().filter_map(key).collect();
        (!keys.is_empty()).then(|| setting(format!("{stem}{suffix}"), keys.join(" ")))
    };
    match &allowed[..] {
        [-1] if !lists_none => vec![flag(stem, false)],
        _ if allowed.len() <= blocked.len() && (lists_none || !allowed.contains(&-1)) => {
            Vec::from_iter(list("OrPrereqs", &allowed))
        }
        _ => {
            let needs_any = (!lists_none && blocked.contains(&-1)).then(|| flag(stem, true));
            needs_any
                .into_iter()
                .chain(list("AndBlocks", &blocked))
                .collect()
        }
    }
}
