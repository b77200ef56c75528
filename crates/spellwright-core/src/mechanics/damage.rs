//! The game's formula for spell damage.

use super::scaled;
use crate::{
    Casting, Change, DamageTypeId, Entity, MAX_HIT_POINTS, Odds, Purpose, Shift, Unit, UnitChange,
    World, fixed_ids,
};

/// Damage as a spell or a script asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// The sum of two rolls below this is dealt, less the unit's resistance.
    pub amount: i32,
    /// It never takes the unit's damage past this.
    pub limit: i32,
    /// What it is resisted as.
    pub damage_type: Option<DamageTypeId>,
}

impl Blow {
    pub(crate) fn can_hurt(self, game: super::Mechanics, unit: &Unit) -> bool {
        unit.damage < self.limit.min(MAX_HIT_POINTS)
            && game.damage_reduction(unit, self.damage_type) < 100
    }

    /// Rolls for a unit that it [can hurt](Self::can_hurt), and gives the unit's new damage.
    pub(crate) fn roll(self, casting: &mut Casting, unit: &Unit, attacker: Option<&Unit>) -> i32 {
        let game = casting.mechanics();
        let key = self.damage_type.map(|it| game.catalog.names.key(it));
        let modifier = attacker
            .filter(|_| key != Some(fixed_ids::PHYSICAL_DAMAGE))
            .map_or(0, |it| {
                game.catalog.view(it).sum(|it| it.spell_damage_modifier)
            });
        let percent_taken = 100_i32.saturating_sub(game.damage_reduction(unit, self.damage_type));
        let room = self.limit.min(MAX_HIT_POINTS).saturating_sub(unit.damage);
        let odds = Odds::TwoDice {
            sides: self
                .amount
                .saturating_add(modifier)
                .clamp(0, u16::MAX.into()) as u16,
            enough: (room as u32)
                .saturating_mul(100)
                .div_ceil(percent_taken as u32),
        };
        let rolled = casting.roll(Purpose::Damage, Entity::Unit(unit.id), odds);
        unit.damage + scaled(rolled as i32, percent_taken).min(room)
    }
}

impl Casting<'_> {
    /// Sets a unit's damage. At 100 it is killed.
    pub fn set_damage(&mut self, unit: &Unit, damage: i32) {
        if damage >= MAX_HIT_POINTS {
            self.kill(unit.id);
        } else if let Some(damage) = Shift::between(unit.damage, damage.max(0)) {
            self.change(Change::Unit(unit.id, UnitChange::Damage(damage)));
        }
    }
}

/// Damage starts a war only where the unit stands in its own team's land.
pub fn is_at_home(world: &dyn World, unit: &Unit) -> bool {
    let owner = world.tile(unit.at).owner;
    owner.is_some_and(|owner| world.team_of(owner) == world.team_of(unit.owner))
}
