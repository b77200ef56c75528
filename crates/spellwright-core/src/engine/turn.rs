//! What the passing of a turn does to spells. Healing, income and expiry are the host's business.

use super::{Engine, Overlay};
use crate::mechanics::death;
use crate::world::State;
use crate::{Change, Dice, Entity, ScriptFailure, SpellId, UnitId, World};

impl Engine<'_> {
    /// Ends a turn for all players at once: has-cast marks clear, timers and counters drop, spell
    /// units and expired summons die, and then the delayed spells that are due land.
    pub fn end_turn(
        self,
        world: &dyn World,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Change>, ScriptFailure> {
        let mut overlay = Overlay::new(world);
        self.count_down_players(&mut overlay);
        let units = world.map().tiles().flat_map(|at| world.stack(at));
        let due: Vec<(UnitId, SpellId)> = units
            .filter_map(|id| Some((id, self.age(&mut overlay, id)?)))
            .collect();

        for (caster, spell) in due {
            let landed = self.attempt(&overlay, caster, spell, |attempt| {
                if attempt.rule.is_rechecked && !attempt.judge_landing()? {
                    return Ok(Vec::new());
                }
                attempt
                    .miscast(dice)?
                    .map_or_else(|| attempt.cast_now(dice), Ok)
            });
            // A caster that an earlier spell has just killed loses its own.
            let changes = landed.unwrap_or(Ok(Vec::new()))?;
            changes.into_iter().for_each(|change| overlay.apply(change));
        }
        Ok(overlay.into_edits().changes)
    }

    fn count_down_players(self, overlay: &mut Overlay) {
        for id in (overlay as &dyn World).player_ids() {
            let before = State::of(overlay, Entity::Player(id));
            let State::Player(mut player) = before.clone() else {
                continue;
            };
            count_down(&mut player.disable_production);
            count_down(&mut player.disable_research);
            count_down(&mut player.disable_spellcasting);
            overlay.replace(&before, &State::Player(player), self.rules.catalog());
        }
    }

    /// Takes one unit through the turn's end, and returns its delayed spell if that is now due.
    fn age(self, overlay: &mut Overlay, id: UnitId) -> Option<SpellId> {
        let catalog = self.rules.catalog();
        let before = overlay.unit(id)?.into_owned();
        if before.duration == 1 || catalog.units[before.unit_type].spell_unit {
            death::remove(overlay, catalog, &before);
            return None;
        }
        let mut unit = before.clone();
        unit.has_cast = false;
        count_down(&mut unit.duration);
        count_down(&mut unit.immobile);
        let due = unit.pending_spell.take_if(|_| unit.immobile <= 0);
        overlay.replace(&State::Unit(before), &State::Unit(unit), catalog);
        due
    }
}

fn count_down(turns: &mut i32) {
    *turns -= i32::from(*turns > 0);
}
