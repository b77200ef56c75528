//! What the spells' `Py…` tags call. Here they are Rust, and the AI sees through them all the same.

use spellwright_core::{Casting, Entity, ScriptCall, ScriptError, Scripts, UnitId};

const DRAINED: i32 = 25;

pub struct Hooks {
    pub is_night: bool,
}

impl Scripts for Hooks {
    fn requirement(&self, call: ScriptCall, _: &mut Casting) -> Result<bool, ScriptError> {
        match call.expression {
            "is_night()" => Ok(self.is_night),
            _ => Err(ScriptError::Unavailable),
        }
    }

    fn effect(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        targets: &[Entity],
    ) -> Result<(), ScriptError> {
        let ("drain(pUnit)", &[Entity::Unit(victim)]) = (call.expression, targets) else {
            return Err(ScriptError::Unavailable);
        };
        add_damage(casting, victim, DRAINED);
        add_damage(casting, call.caster.id, -DRAINED);
        Ok(())
    }
}

/// A hook changes the world only through the cast, so that it can be previewed.
fn add_damage(casting: &mut Casting, id: UnitId, amount: i32) {
    if let Some(unit) = casting.world().unit(id).map(|it| it.into_owned()) {
        casting.set_damage(&unit, unit.damage + amount);
    }
}
