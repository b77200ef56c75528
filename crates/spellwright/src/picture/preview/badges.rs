//! The odds on a tile, boiled down to a few numbers.

use std::collections::BTreeMap;

use spellwright_core::{Change, CityChange, Outcome, Pos};

use super::{Events, whole_percent};
use crate::picture::sheet::Swatch;
use crate::picture::svg::INK;

/// What a badge tells. A small tile shows only the first that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Damage,
    Death,
    Healing,
    Decline,
    Growth,
    Change,
    Summons,
}

/// A tile's number for each kind that can happen there.
pub type Badges = BTreeMap<Kind, f64>;

impl Kind {
    pub fn swatch(self) -> Swatch {
        let (symbol, colour) = self.look();
        Swatch::Badge(symbol, colour)
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Damage => "Mean damage",
            Self::Death => "Chance of death",
            Self::Healing => "Mean healing",
            Self::Decline => "Mean loss of population",
            Self::Growth => "Mean gain of population",
            Self::Change => "Chance of change",
            Self::Summons => "New units expected",
        }
    }

    /// Its symbol and its colour.
    pub fn look(self) -> (&'static str, &'static str) {
        match self {
            Self::Damage => ("damage", "#b3202c"),
            Self::Death => ("death", INK),
            Self::Healing => ("healing", "#0f7c8a"),
            Self::Decline => ("decline", "#a31f68"),
            Self::Growth => ("growth", "#0f6f8a"),
            Self::Change => ("change", "#7443b0"),
            Self::Summons => ("summons", "#1a7a4c"),
        }
    }

    pub fn label(self, value: f64) -> String {
        match self {
            Self::Death | Self::Change => whole_percent(value),
            Self::Damage | Self::Healing if value < 1.0 => "<1".to_owned(),
            Self::Damage | Self::Healing => format!("{value:.0}"),
            Self::Decline => format!("−{}", tenths(value)),
            Self::Growth => format!("+{}", tenths(value)),
            Self::Summons => tenths(value).to_string(),
        }
    }

    /// How high a value is, from one quarter to four.
    pub fn strength(self, value: f64) -> u8 {
        let full = if matches!(self, Self::Damage | Self::Healing) {
            50.0
        } else {
            1.0
        };
        (value / full * 4.0).round().clamp(1.0, 4.0) as u8
    }
}

/// Rounded to one decimal, but never to nothing.
fn tenths(value: f64) -> f64 {
    (value * 10.0).round().max(1.0) / 10.0
}

/// The numbers of an outcome that have a badge of their own.
pub fn amounts(outcome: &Outcome) -> impl Iterator<Item = (Kind, f64)> {
    let (damage, death) = outcome
        .damage()
        .map_or((0.0, 0.0), |it| (it.mean, it.death));
    let changes = outcome.changes().into_iter();
    let growth: f64 = changes
        .filter_map(|(change, chance)| Some(growth(change)? * chance))
        .sum();
    let all = [
        (Kind::Damage, damage),
        (Kind::Death, death),
        (Kind::Healing, -damage),
        (Kind::Decline, -growth),
        (Kind::Growth, growth),
    ];
    all.into_iter().filter(|&(_, amount)| amount > 0.0)
}

/// The changes that [`amounts`] does not cover, with their chances.
pub fn other_changes(outcome: &Outcome) -> Vec<(&Change, f64)> {
    let mut changes = outcome.changes();
    changes.retain(|(change, _)| growth(change).is_none());
    changes
}

fn growth(change: &Change) -> Option<f64> {
    match change {
        Change::City(_, CityChange::Population(size)) => {
            Some(f64::from(size.to) - f64::from(size.from))
        }
        _ => None,
    }
}

pub fn by_tile(events: &BTreeMap<Pos, Events>) -> BTreeMap<Pos, Badges> {
    let all = events.iter().map(|(&at, events)| (at, of(events)));
    all.filter(|(_, badges)| !badges.is_empty()).collect()
}

/// Each number is the highest on the tile: a mean over a stack would hide the unit in danger.
fn of(events: &Events) -> Badges {
    let mut badges = Badges::new();
    let mut raise = |kind, value: f64| {
        if value > badges.get(&kind).copied().unwrap_or(0.0) {
            badges.insert(kind, value);
        }
    };
    for outcome in &events.outcomes {
        amounts(outcome).for_each(|(kind, amount)| raise(kind, amount));
        let changes = other_changes(outcome);
        let chance = outcome.chance_that(|it| changes.iter().any(|&(change, _)| change == it));
        raise(Kind::Change, chance);
    }
    raise(Kind::Summons, events.creations.iter().map(|it| it.1).sum());
    badges
}
