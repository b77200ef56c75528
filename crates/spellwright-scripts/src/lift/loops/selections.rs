//! Choices among the entities of a loop, and the guards that say whether they took in any.

use spellwright_core::language::EntityKind;

use crate::lift::logic::Guard;
use crate::lift::machine::{ActionKind, Machine};
use crate::lift::property::{Level, Property, setting};
use crate::lift::value::{ActionId, Domain, ElementId, Entity, Root};

impl Machine<'_> {
    /// A selection among the entities of the loop that is ending.
    pub(super) fn select(&mut self, element: ElementId, guard: Guard) -> ActionId {
        let selection = self.record(
            self.entity(element),
            ActionKind::Selection(self.live),
            Vec::new(),
        );
        self.actions[selection].guard = guard;
        let own = self.own_loops(element);
        self.actions[selection].loops.retain(|it| !own.contains(it));
        selection
    }

    /// A selection among the entities of some loops that have ended, unless there are none.
    pub fn select_among(&mut self, loops: &[ElementId], guard: Guard) -> Option<ActionId> {
        Some(self.select(*loops.last()?, guard))
    }

    pub(super) fn pick(&mut self, element: ElementId, guard: Guard, is_first: bool) -> ActionId {
        let selection = self.select(element, guard);
        let is_last = is_first == self.elements[element].is_reversed;
        let order = is_last.then(|| setting("TargetOrder", "ORDER_LAST"));
        self.actions[selection].tags = [setting("iMaxTargets", 1)]
            .into_iter()
            .chain(order)
            .collect();
        selection
    }

    /// That a selection of the loop that is ending took in any. If that is only because an inner loop
    /// found something, the inner selection says the same.
    pub(super) fn found_after(&mut self, selection: ActionId) -> Guard {
        let (entity, guard) = (
            self.actions[selection].entity,
            self.actions[selection].guard,
        );
        for variable in self.logic.support(guard) {
            if let Property::Marked(inner) = self.unknowns[variable].property
                && let ActionKind::Selection(entry) = self.actions[inner].kind
                && self.actions[inner].entity != entity
                && self.unknowns[variable].entity == entity
                && self.actions[selection].tags.is_empty()
                && let marked = self.logic.within(variable, 1..=1)
                && self.logic.and(entry, marked) == guard
            {
                return self.found_for(inner, selection);
            }
        }
        self.found(selection)
    }

    /// That a selection took in any, for the round at hand of the loops around it.
    pub fn found(&mut self, selection: ActionId) -> Guard {
        self.found_for(selection, selection)
    }

    fn found_for(&mut self, selection: ActionId, scope: ActionId) -> Guard {
        let around = self.actions[scope]
            .loops
            .iter()
            .rfind(|&&it| !matches!(self.elements[it].domain, Domain::Row(_)));
        match around {
            Some(&outer) => self.holds(self.entity(outer), Level::Own, Property::Marked(selection)),
            None => self.holds(Entity::CASTER, Level::Game, Property::Found(selection)),
        }
    }

    /// An element's loop, and the row of a square.
    fn own_loops(&self, element: ElementId) -> Vec<ElementId> {
        match self.elements[element].domain {
            Domain::Square(_, row) => vec![element, row],
            _ => vec![element],
        }
    }

    /// The loops whose rounds an entity tells apart.
    pub fn loops_of(&self, entity: Entity) -> Vec<ElementId> {
        let Root::Element(id) = entity.root else {
            return Vec::new();
        };
        let element = self.elements[id];
        // Several units share a tile, so the tile of one tells no round from another.
        if element.picked_by.is_some()
            || (element.kind == EntityKind::Unit && entity.kind != EntityKind::Unit)
        {
            return Vec::new();
        }
        match element.domain {
            Domain::Created(deed, ..) => self.loops_of(self.actions[deed].entity),
            Domain::OnTile(outer) | Domain::OfPlayer(outer) => {
                [vec![id], self.loops_of(outer)].concat()
            }
            _ => self.own_loops(id),
        }
    }
}
