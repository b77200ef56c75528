//! Changes that have more to them than one field, for parts and scripts alike.

use super::Casting;
use crate::{Change, Detail, Holder, Pos, Shift, Unit, fixed_ids};

impl Casting<'_> {
    /// Moves a unit. A ship takes its cargo along.
    pub fn relocate(&mut self, unit: &Unit, to: Pos) {
        for id in [unit.id].into_iter().chain(self.mechanics().cargo(unit)) {
            self.edit_unit(id, |it| it.at = to);
        }
    }

    /// Sets a unit's strength, with what its promotions add.
    pub fn set_strength(&mut self, unit: &Unit, strength: i32) {
        let (view, key) = (
            self.catalog().view(unit),
            Holder::unit(unit.id).key(Detail::BaseStrength),
        );
        let from = self
            .world()
            .detail(&key)
            .unwrap_or(view.info().strength.into());
        let to = strength.saturating_sub(view.sum(|it| it.strength)).into();
        self.change(Change::Detail(key, Shift { from, to }));
    }

    /// Likewise its defence strength.
    pub fn set_defence(&mut self, unit: &Unit, defence: i32) {
        let base = defence.saturating_sub(self.catalog().view(unit).sum(|it| it.defence));
        self.edit_unit(unit.id, |it| it.base_defence = Some(base));
    }

    /// Sets a unit's immobile timer, unless it is held.
    pub fn set_immobile(&mut self, unit: &Unit, turns: i32) {
        if !self.catalog().view(unit).any(|it| it.held) {
            self.edit_unit(unit.id, |it| it.immobile = turns);
        }
    }

    /// Sets the turns of a city's disorder.
    pub fn set_disorder(&mut self, at: Pos, turns: i32) {
        self.set_detail(Holder::city(at).key(Detail::OccupationTurns), turns);
        self.edit_city(at, |it| it.occupied = turns > 0);
    }

    /// Adds points to the Armageddon counter, as the game's options allow.
    pub fn change_armageddon(&mut self, points: i32) {
        let (rules, key) = (self.mechanics(), Holder::Game.key(Detail::ArmageddonPoints));
        let is_on = |option| rules.option(option) == Some(true);
        if !is_on(fixed_ids::NO_ARMAGEDDON) {
            let added = points.saturating_mul(1 + i32::from(is_on(fixed_ids::DOUBLE_ARMAGEDDON)));
            let sum = self.world().number(&key).saturating_add(added);
            let sum = sum.clamp(0, rules.armageddon_limit());
            self.set_detail(key, sum);
        }
    }
}
