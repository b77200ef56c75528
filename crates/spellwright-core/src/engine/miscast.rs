//! A fumbled spell: the caster has cast, but nothing is paid and no effect runs.

use super::{Attempt, Casting, Plan};
use crate::{Change, Dice, Entity, Odds, Purpose, Roll, ScriptFailure};

impl Attempt<'_> {
    /// In percent. What casting removes from the caster no longer counts.
    pub(crate) fn miscast_chance(self) -> u32 {
        let catalog = self.scene.catalog;
        let mut caster = self.scene.caster.unit.clone();
        let stays = |&promotion: &_| !catalog.promotions[promotion].removed_by_casting;
        caster.promotions = caster.promotions.iter().filter(stays).collect();
        let chance = catalog.view(&caster).miscast_chance();
        chance
            .saturating_add(self.rule.miscast_chance)
            .clamp(0, 100)
            .unsigned_abs()
    }

    /// Rolls, unless there is no chance. If the caster fumbles, this is all that happens.
    pub(super) fn miscast(self, dice: &mut dyn Dice) -> Result<Option<Vec<Change>>, ScriptFailure> {
        let chance = self.miscast_chance();
        let roll = Roll {
            purpose: Purpose::Miscast,
            entity: Entity::Unit(self.scene.caster.unit.id),
            odds: Odds::Percent(chance),
        };
        if chance == 0 || dice.roll(roll).max(roll.odds.min()) == 0 {
            return Ok(None);
        }
        let plan = Plan::empty(self);
        let mut casting = Casting::new(&plan, self.commit(), dice);
        casting.change(Change::Miscast(self.scene.caster.unit.id));
        if let Some(script) = &self.rule.on_miscast {
            casting.run_script(script, &[])?;
        }
        Ok(Some(casting.overlay.into_edits().changes))
    }
}
