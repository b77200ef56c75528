//! `initUnit`, and `convert` on the unit that it made.

use spellwright_core::Family;
use spellwright_core::language::EntityKind::Unit;

use crate::lift::Outcome;
use crate::lift::machine::{Machine, Style};
use crate::lift::property::{PRESENCE, setting};
use crate::lift::value::{Domain, Entity, Place, Val};

impl<'a> Machine<'a> {
    pub(super) fn create(
        &mut self,
        owner: Entity,
        unit_type: &Val<'a>,
        [x, y]: [&Val<'a>; 2],
        role: Option<&Val<'a>>,
    ) -> Outcome<Option<Val<'a>>> {
        let Some(Place::Tile(tile)) = self.place_at(x, y) else {
            return self.refuse(
                &[x, y],
                "a new unit on a tile that is in no area around the caster",
            );
        };
        let mut tags = vec![setting("iUnitDuration", -1)];
        match (self.key(Family::UnitType, unit_type), unit_type) {
            (Some(key), _) => tags.insert(0, setting("CreateUnitType", key)),
            // These can only be lifted if the unit goes on to take another's place.
            (None, Val::Number { .. }) => {}
            _ => return self.refuse(&[unit_type], "a new unit of no known type"),
        }
        match owner {
            Entity::OWN_PLAYER => tags.push(setting("bPlainUnitCreate", 1)),
            Entity::BARBARIANS => tags.push(setting("bBarbarianUnitCreate", 1)),
            _ => {}
        }
        self.act(tile, (Style::Final, tags, (PRESENCE, None)))?;
        let element = self.new_element(Unit, Domain::Created(self.actions.len() - 1, tile, owner));
        let unit = self.entity(element);
        if let Some(role) = role.filter(|it| it.int() != Some(-1)) {
            self.setter(unit, Unit, "setUnitAIType", std::slice::from_ref(role))?;
        }
        Ok(Some(Val::Thing(unit)))
    }

    /// `new.convert(old)`: the deed that created the one now replaces the other.
    pub(super) fn take_over(&mut self, new: Entity, old: Entity) -> bool {
        let Some(Domain::Created(deed, tile, owner)) = self.element(new).map(|it| it.domain) else {
            return false;
        };
        // A deed cannot act on the unit that it or a later one creates.
        let origin = self.element(old).map(|it| it.domain);
        if matches!(origin, Some(Domain::Created(other, ..)) if other >= deed) {
            return false;
        }
        let new_type = self.actions[deed]
            .tags
            .iter()
            .find(|it| it.0 == "CreateUnitType");
        let new_type = new_type.map(|it| setting("ReplaceUnitType", &it.1));
        let tags =
            if new_type.is_some() && tile == self.tile_of(old) && self.is_owner_of(owner, old) {
                Vec::from_iter(new_type)
            } else if (tile, owner) == (Entity::HERE, Entity::OWN_PLAYER) {
                new_type
                    .into_iter()
                    .chain([setting("bCapture", 1)])
                    .collect()
            } else {
                return false;
            };
        (self.actions[deed].entity, self.actions[deed].tags) = (old, tags);
        self.logic.implies(self.actions[deed].guard, self.live)
    }
}
