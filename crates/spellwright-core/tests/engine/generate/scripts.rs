//! What the Python tags of generated spells do.

use spellwright_core::*;

/// Scripts that roll, read beyond their targets, and move, create and kill units.
pub struct Mischief;

impl Scripts for Mischief {
    fn requirement(&self, call: ScriptCall, _: &mut Casting) -> Result<bool, ScriptError> {
        match call.expression {
            "yes()" => Ok(true),
            "no()" => Ok(false),
            _ => Err(ScriptError::Unavailable),
        }
    }

    fn target_tiles(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        _range: i32,
    ) -> Result<Vec<Pos>, ScriptError> {
        let in_row = |at: &Pos| at.y == call.caster.at.y;
        Ok(casting.world().map().tiles().filter(in_row).collect())
    }

    fn effect(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        targets: &[Entity],
    ) -> Result<(), ScriptError> {
        // A script without targets takes the caster's tile.
        let own_tile = [Entity::Tile(call.caster.at)];
        let targets = if targets.is_empty() {
            &own_tile
        } else {
            targets
        };
        let pick = casting.roll(
            Purpose::Script,
            targets[0],
            Odds::Below(targets.len() as u16 + 1),
        );
        match targets.get(pick as usize) {
            Some(&Entity::Unit(id)) => summon_to(casting, id, call.caster.at),
            Some(&Entity::Tile(at)) => {
                let lowest = casting.world().stack(at).into_iter().min();
                lowest.into_iter().for_each(|id| casting.kill(id));
            }
            Some(&Entity::City(at)) => {
                casting.create(Unit::new(call.caster.unit_type, call.caster.owner, at));
            }
            _ => {}
        }
        Ok(())
    }
}

fn summon_to(casting: &mut Casting, id: UnitId, to: Pos) {
    let from = casting.world().unit(id).expect("targets exist").at;
    let step = Shift { from, to };
    casting.change(Change::Unit(id, UnitChange::Moves(step)));
}
