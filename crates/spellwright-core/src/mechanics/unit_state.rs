//! What follows from a unit's tags and company: fear, lives and cargo.

use super::{Mechanics, total};
use crate::{PlayerId, Pos, Standing, Unit, UnitId};

impl Mechanics<'_> {
    /// A tag of a unit's promotions, added up.
    fn promoted(self, unit: &Unit, tag: &str) -> i32 {
        self.catalog.view(unit).sum(|it| it.stats.get(tag))
    }

    /// Whether a unit has a life to spare.
    pub fn is_immortal(self, unit: &Unit) -> bool {
        unit.extra_life || self.catalog.view(unit).any(|it| it.immortal)
    }

    /// Whether a unit cannot be frightened.
    pub fn is_fearless(self, unit: &Unit) -> bool {
        !self.is_alive(unit) || self.promoted(unit, "bImmuneToFear") > 0
    }

    /// Whether a unit may not attack.
    pub fn is_only_defensive(self, unit: &Unit) -> bool {
        self.catalog.units[unit.unit_type].only_defensive
            || self.promoted(unit, "bOnlyDefensive") > 0
    }

    /// Only a unit that fights, or a hero, gains experience.
    pub fn can_learn(self, unit: &Unit) -> bool {
        self.catalog.units[unit.unit_type].combat.is_some()
            || self.promoted(unit, "iFreeXPPerTurn") != 0
    }

    /// How many units a unit can carry.
    pub fn cargo_space(self, unit: &Unit) -> i32 {
        let own = self.catalog.units[unit.unit_type].stats.get("iCargo");
        total([own, self.promoted(unit, "iCargoChange")]).max(0)
    }

    /// How many more it can take on.
    pub fn free_cargo_space(self, unit: &Unit) -> i32 {
        self.cargo_space(unit)
            .saturating_sub(self.cargo(unit).len() as i32)
            .max(0)
    }

    /// The ship that carries a unit. A world does not say who carries whom: a land unit at sea is on
    /// its owner's first ship with a hold.
    pub fn transport(self, unit: &Unit) -> Option<UnitId> {
        self.is_afloat(unit).then(|| self.first_carrier(unit))?
    }

    /// The units that a ship carries.
    pub fn cargo(self, ship: &Unit) -> Vec<UnitId> {
        if !self.catalog.units[ship.unit_type].ship {
            return Vec::new();
        }
        let afloat = self.units_that(ship.at, |it| it.owner == ship.owner && self.is_afloat(it));
        if afloat.is_empty() || self.first_carrier(ship) == Some(ship.id) {
            afloat
        } else {
            Vec::new()
        }
    }

    /// Whether a unit is where only a ship can hold it.
    fn is_afloat(self, unit: &Unit) -> bool {
        let view = self.catalog.view(unit);
        self.world.is_water(unit.at)
            && !view.info().off_land
            && !view.any(|it| it.flying || it.walks_on_water)
    }

    /// The first ship with a hold that a unit's owner has on its tile.
    fn first_carrier(self, unit: &Unit) -> Option<UnitId> {
        let carries = |it: &Unit| {
            it.owner == unit.owner
                && self.catalog.units[it.unit_type].ship
                && self.cargo_space(it) > 0
        };
        self.units_that(unit.at, carries).first().copied()
    }

    /// Whether a player can see a unit on a tile that is at war with it or hides its nationality.
    pub fn has_visible_enemy(self, at: Pos, player: PlayerId) -> bool {
        let team = self.world.team_of(player).unwrap_or_default();
        self.world.any_unit_at(at, |unit| {
            let is_enemy = match Standing::of(unit.owner, player, self.world) {
                Standing::Neutral => self.hides_nationality(unit),
                standing => standing == Standing::Enemy,
            };
            is_enemy && !self.is_invisible(unit, team)
        })
    }

    fn units_that(self, at: Pos, test: impl Fn(&Unit) -> bool) -> Vec<UnitId> {
        let mut stack = self.world.stack(at);
        stack.retain(|&id| self.world.unit(id).is_some_and(|it| test(&it)));
        stack
    }
}
