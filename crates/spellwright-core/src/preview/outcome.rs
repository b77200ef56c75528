//! The odds for one entity.

use std::collections::BTreeMap;

use super::factors::merge_equal;
use crate::conditions::Scene;
use crate::world::State;
use crate::{Change, Entity, MAX_HIT_POINTS, UnitChange};

/// What may happen to one entity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The entity.
    pub entity: Entity,
    /// The ways in which it may end up changed. They exclude one another; in the remaining
    /// cases it is unchanged.
    pub possibilities: Vec<Possibility>,
    /// The chance that it rolls resistance and wins.
    pub resists: f64,
    damage_before: i32,
}

/// One way in which an entity may end up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Possibility {
    /// Its chance, from 0 to 1.
    pub chance: f64,
    /// The net changes, whichever effects made them.
    pub changes: Vec<Change>,
}

/// The damage that a unit may take. A kill counts as all the hit points that it had left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DamageOdds {
    /// Each amount that can occur, rising, with its chance. The chances add up to 1.
    pub distribution: Vec<(i32, f64)>,
    /// The least amount.
    pub min: i32,
    /// The expected amount.
    pub mean: f64,
    /// The greatest amount.
    pub max: i32,
    /// The chance that the unit dies.
    pub death: f64,
}

/// Less probability than this is left over from rounding, not a case that can occur.
const ROUNDING: f64 = 1e-12;

impl Outcome {
    pub(super) fn new(
        start: Scene,
        entity: Entity,
        endings: &[(State, f64)],
        resists: f64,
    ) -> Option<Self> {
        let before = State::of(start.world, entity);
        let possibilities: Vec<Possibility> = endings
            .iter()
            .map(|(state, chance)| Possibility {
                chance: *chance,
                changes: before.changes_to(state, start.catalog),
            })
            .filter(|possibility| !possibility.changes.is_empty())
            .collect();
        let damage_before = before.as_unit().map_or(0, |unit| unit.damage);
        (!possibilities.is_empty() || resists > 0.0).then_some(Self {
            entity,
            possibilities,
            resists,
            damage_before,
        })
    }

    /// The chance that it changes at all.
    pub fn chance(&self) -> f64 {
        self.chance_that(|_| true)
    }

    /// The chance that one of its changes passes `test`.
    pub fn chance_that(&self, test: impl Fn(&Change) -> bool) -> f64 {
        let matching = self
            .possibilities
            .iter()
            .filter(|it| it.changes.iter().any(&test));
        matching
            .fold(0.0, |sum, possibility| sum + possibility.chance)
            .min(1.0)
    }

    /// Each change with its chance, apart from damage and death: see [`Outcome::damage`].
    pub fn changes(&self) -> Vec<(&Change, f64)> {
        let mut weighted = Vec::new();
        for possibility in &self.possibilities {
            let changes = possibility.changes.iter();
            let others = changes.filter(|it| self.damage_in(it).is_none());
            weighted.extend(others.map(|it| (it, possibility.chance)));
        }
        merge_equal(weighted)
            .into_iter()
            .map(|(change, chance)| (change, chance.min(1.0)))
            .collect()
    }

    /// The odds of damage and death, if either can occur.
    pub fn damage(&self) -> Option<DamageOdds> {
        let mut chances: BTreeMap<i32, f64> = BTreeMap::new();
        for possibility in &self.possibilities {
            if let Some(amount) = possibility.changes.iter().find_map(|it| self.damage_in(it)) {
                *chances.entry(amount).or_default() += possibility.chance;
            }
        }
        let unhurt = 1.0 - chances.values().sum::<f64>();
        if !chances.is_empty() && unhurt > ROUNDING {
            *chances.entry(0).or_default() += unhurt;
        }
        Some(DamageOdds {
            min: *chances.first_key_value()?.0,
            max: *chances.last_key_value()?.0,
            mean: chances
                .iter()
                .map(|(&amount, chance)| f64::from(amount) * chance)
                .sum(),
            death: self.chance_that(|change| matches!(change, Change::Unit(_, UnitChange::Dies))),
            distribution: chances.into_iter().collect(),
        })
    }

    fn damage_in(&self, change: &Change) -> Option<i32> {
        match change {
            Change::Unit(_, UnitChange::Damage(damage)) => {
                Some(damage.to.saturating_sub(damage.from))
            }
            Change::Unit(_, UnitChange::Dies) => {
                Some(MAX_HIT_POINTS.saturating_sub(self.damage_before))
            }
            _ => None,
        }
    }
}
