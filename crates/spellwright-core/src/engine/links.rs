//! What earlier effects of a cast have affected.

use super::Casting;
use super::overlay::{Mark, Marks};
use crate::Entity;
use crate::conditions::Subject;
use crate::language::EntityKind;
use crate::spell::links::Link;

impl Casting<'_> {
    pub(super) fn link_holds(&self, link: &Link, subject: &Subject) -> bool {
        link.holds(|index| match link.is_of_entity {
            true => self.has_touched(index, subject),
            false => self.overlay.mark(Mark::Hits(index)) >= self.plan.effects()[index].min_targets,
        })
    }

    /// An effect on another kind of entity counts if it affected the subject's tile, the city or any
    /// unit there, or its owner.
    fn has_touched(&self, index: usize, subject: &Subject) -> bool {
        let is_touched = |entity| self.is_set(Mark::Touched(index, entity));
        match (self.plan.effects()[index].kind, subject.unit) {
            (EntityKind::Unit, Some(unit)) => is_touched(Entity::Unit(unit.id)),
            (EntityKind::Unit, None) => self
                .world()
                .stack(subject.at)
                .into_iter()
                .map(Entity::Unit)
                .any(is_touched),
            (EntityKind::Tile, _) => is_touched(Entity::Tile(subject.at)),
            (EntityKind::City, _) => is_touched(Entity::City(subject.at)),
            (EntityKind::Player, _) => subject.owner.map(Entity::Player).is_some_and(is_touched),
        }
    }
}
