//! One cube as the filters of one effect.

use spellwright_core::language::EntityKind;

use super::{Effect, Emitter, Key};
use crate::lift::Outcome;
use crate::lift::logic::{Cube, Guard, Values, Variable};
use crate::lift::machine::ActionKind;
use crate::lift::property::{Level, Property, Setting, setting};
use crate::lift::value::{Domain, Entity, Root};

impl Emitter<'_, '_> {
    /// An effect without parts on an entity that passes a cube.
    pub fn filtered(&mut self, entity: Entity, cube: &Cube) -> Outcome<Effect> {
        self.filtered_at(entity, cube, None)
    }

    /// The same, for an effect that will stand before the deed that changes what the cube is about.
    fn filtered_at(&mut self, entity: Entity, cube: &Cube, before: Option<Key>) -> Outcome<Effect> {
        let mut effect = self.address(entity)?;
        let mut delegated: Vec<(Entity, Option<Key>, Cube)> = Vec::new();
        for (variable, values) in cube {
            let unknown = self.machine.unknowns[*variable].clone();
            if let Property::Marked(selection) | Property::Found(selection) = unknown.property {
                effect
                    .links
                    .push(self.link_to(selection, entity, *variable, values)?);
                continue;
            }
            let spoiler = self
                .spoiler(entity, cube, *variable)
                .filter(|&it| Some(it) != before);
            let is_direct = spoiler.is_none() && self.can_ask(entity, *variable);
            let domain = self.machine.logic.domain(*variable);
            let filters = unknown
                .property
                .filters(values, &domain, &self.machine.catalog.names);
            if is_direct && filters.is_none() {
                let opposite = vec![(*variable, self.machine.logic.complement(*variable, values))];
                if unknown
                    .property
                    .filters(&opposite[0].1, &domain, &self.machine.catalog.names)
                    .is_none()
                {
                    return self.stop("a test that no filter makes");
                }
                effect
                    .links
                    .push(("AffectedByNone", self.helper(entity, &opposite)?));
            } else if !(is_direct && effect.take(filters.unwrap_or_default())) {
                let subject = if self.can_ask(entity, *variable) && !self.is_new(entity) {
                    entity
                } else {
                    unknown.entity
                };
                match delegated
                    .iter_mut()
                    .find(|it| (it.0, it.1) == (subject, spoiler) && !is_direct)
                {
                    Some(others) => others.2.push((*variable, values.clone())),
                    None => delegated.push((subject, spoiler, vec![(*variable, values.clone())])),
                }
            }
        }
        for (subject, spoiler, cube) in delegated {
            // Any of the caster's own stands for its player.
            let subject = if subject == Entity::OWN_PLAYER {
                Entity::CASTER
            } else {
                subject
            };
            let tag = self.way_to(subject, entity)?[0];
            let outer = self.anchor;
            self.anchor = spoiler
                .filter(|&it| outer.is_none_or(|outer| self.position(it) < self.position(outer)))
                .or(outer);
            let helper = self.helper_at(subject, &cube, spoiler);
            self.anchor = outer;
            effect.links.push((tag, helper?));
        }
        Ok(effect)
    }

    pub fn helper(&mut self, entity: Entity, cube: &Cube) -> Outcome<Key> {
        self.helper_at(entity, cube, None)
    }

    fn helper_at(&mut self, entity: Entity, cube: &Cube, before: Option<Key>) -> Outcome<Key> {
        let limit = self.anchor.map_or(usize::MAX, |it| self.position(it));
        if let Some(&known) = self
            .helpers
            .get(&(entity, cube.clone()))
            .filter(|&&it| self.position(it) < limit)
        {
            return Ok(known);
        }
        self.machine.step()?;
        if self.is_new(entity) {
            return self.stop("a test with alternatives on a new unit");
        }
        let effect = self.filtered_at(entity, cube, before)?;
        let key = self.add(effect);
        self.helpers.insert((entity, cube.clone()), key);
        Ok(key)
    }

    fn is_new(&self, entity: Entity) -> bool {
        matches!(
            self.machine.element(entity).map(|it| it.domain),
            Some(Domain::Created(..))
        )
    }

    /// Whether an effect on an entity has a filter for a variable.
    fn can_ask(&self, entity: Entity, variable: Variable) -> bool {
        let unknown = &self.machine.unknowns[variable];
        match unknown.level {
            Level::Own => unknown.entity == entity,
            Level::Place => {
                entity.kind != EntityKind::Player && unknown.entity == self.machine.tile_of(entity)
            }
            Level::Owner => unknown.entity == self.machine.owner_of(entity),
            Level::Game => true,
        }
    }

    /// The first effect so far that changes a variable after the script has read it.
    fn spoiler(&mut self, entity: Entity, cube: &Cube, variable: Variable) -> Option<Key> {
        let machine = &mut *self.machine;
        let unknown = machine.unknowns[variable].clone();
        let read_at = unknown
            .after
            .and_then(|after| machine.script.iter().position(|&it| it == after));
        let later = machine.script[read_at.map_or(0, |it| it + 1)..].to_vec();
        let (guard, values) = (
            machine.logic.guard_of(cube),
            &cube.iter().find(|it| it.0 == variable)?.1,
        );
        let mut earlier = self
            .effects
            .iter()
            .take_while(|it| Some(it.key) != self.anchor);
        let mut spoils = |&deed: &usize| {
            let action = machine.actions[deed].clone();
            let ActionKind::Deed { changes, .. } = &action.kind else {
                return false;
            };
            // What is done to others, and leaves them as this filter would not have them, does no harm.
            let lets_in = !matches!(unknown.property, Property::Choice(..))
                || changes.iter().all(|it| {
                    it.1.is_none_or(|id| values.iter().any(|it| it.contains(&id)))
                });
            let is_apart = action.entity == entity
                && !lets_in
                && machine.logic.and(action.guard, guard) == Guard::NEVER;
            later.contains(&deed) && machine.changes(deed, &unknown.property) && !is_apart
        };
        earlier
            .find(|it| it.deeds.iter().any(&mut spoils))
            .map(|it| it.key)
    }

    fn link_to(
        &mut self,
        selection: usize,
        entity: Entity,
        variable: Variable,
        values: &Values,
    ) -> Outcome<(&'static str, Key)> {
        let Some(&key) = self.keys.get(&selection) else {
            return self.stop("a choice that hangs on what it leads to");
        };
        let (unknown, chosen) = (
            &self.machine.unknowns[variable],
            self.machine.actions[selection].entity,
        );
        let tags = match unknown.property {
            Property::Found(_) => ["OnlyIfAll", "OnlyIfNone"],
            _ if unknown.entity == chosen => self.way_to(chosen, entity)?,
            // Any unit on a tile.
            _ if entity.kind != EntityKind::Unit
                && self.machine.tile_of(chosen) == self.machine.tile_of(entity) =>
            {
                ["AffectedByAll", "AffectedByNone"]
            }
            _ => return self.stop("a test of the other units on each tile, or of each player's"),
        };
        Ok((
            tags[usize::from(!values.iter().any(|it| it.contains(&1)))],
            key,
        ))
    }

    /// The tags by which an effect on an entity asks whether one on a subject affected that, or not.
    fn way_to(&self, subject: Entity, entity: Entity) -> Outcome<[&'static str; 2]> {
        let machine = &*self.machine;
        let is_single = match subject.root {
            Root::Element(id) => machine.elements[id].picked_by.is_some(),
            _ => true,
        };
        let is_at_hand = subject == entity
            || subject == machine.owner_of(entity)
            || (subject.kind != EntityKind::Unit
                && entity.kind != EntityKind::Player
                && machine.tile_of(subject) == machine.tile_of(entity));
        match (is_single, is_at_hand) {
            (true, _) => Ok(["OnlyIfAll", "OnlyIfNone"]),
            (_, true) => Ok(["AffectedByAll", "AffectedByNone"]),
            _ => self.stop("a test of one entity for the sake of another"),
        }
    }

    /// An effect that addresses every entity that this one can be.
    fn address(&self, entity: Entity) -> Outcome<Effect> {
        let mut effect = Effect {
            tags: vec![setting("TargetEntity", entity.kind.word())],
            ..Effect::default()
        };
        match entity.root {
            Root::Caster if entity.kind == EntityKind::Unit => effect.switch_on(&["bCasterOnly"]),
            _ if self.is_new(entity) => effect.switch_on(&["bCreatedUnitsOnly"]),
            _ => {
                if entity.kind == EntityKind::Unit {
                    effect.switch_on(&["bIgnoreImmunity"]);
                }
                self.confine(&mut effect, entity, entity.kind)?;
            }
        }
        Ok(effect)
    }

    /// Keeps an effect on a kind of entity to where a certain one, or what belongs to it, can be.
    fn confine(&self, effect: &mut Effect, entity: Entity, kind: EntityKind) -> Outcome {
        let Root::Element(id) = entity.root else {
            effect.switch_on(match (entity.root, entity.kind) {
                (Root::Barbarians, _) => &["bBarbarian"],
                (_, EntityKind::Player) => &["bImmuneTeam", "bImmuneEnemy", "bImmuneNeutral"],
                _ => &["bCasterTileOnly"],
            });
            return Ok(());
        };
        let element = self.machine.elements[id];
        effect.links.extend(
            element
                .picked_by
                .and_then(|it| Some(("AffectedByAll", *self.keys.get(&it)?))),
        );
        match element.domain {
            Domain::Square(range, _) => effect.tags.push(setting("iEffectRange", range)),
            Domain::OnTile(tile) => self.confine(effect, tile, kind)?,
            Domain::World if element.kind == EntityKind::Player => {}
            Domain::World => effect.switch_on(&["bWholeWorld"]),
            Domain::OfPlayer(player) => {
                effect.switch_on(&["bWholeWorld"]);
                if element.kind == EntityKind::City && kind == EntityKind::Tile {
                    effect.switch_on(&["bInCity"]);
                }
                // A city's tile is its owner's, but a unit may stand anywhere.
                if element.picked_by.is_none()
                    && (element.kind == kind || element.kind == EntityKind::City)
                {
                    self.confine(effect, player, kind)?;
                }
            }
            Domain::Row(_) | Domain::Created(..) => {
                return self.stop("a tile that is in no area around the caster");
            }
        }
        Ok(())
    }
}

impl Effect {
    fn switch_on(&mut self, tags: &[&str]) {
        self.tags.extend(tags.iter().map(|it| setting(*it, 1)));
    }

    /// Adds filters, unless it has one of their tags with another meaning.
    fn take(&mut self, filters: Vec<Setting>) -> bool {
        let adds_up = |tag: &str| {
            tag.starts_with('b') || tag.ends_with("AndPrereqs") || tag.ends_with("AndBlocks")
        };
        let stem = |tag: &'_ str| {
            tag.strip_suffix("OrPrereqs")
                .or(tag.strip_suffix("AndBlocks"))
                .map(str::to_owned)
        };
        let clashes = |new: &str, old: &str| match new == old {
            true => !adds_up(new),
            false => stem(new).is_some() && stem(new) == stem(old),
        };
        if filters
            .iter()
            .any(|new| self.tags.iter().any(|old| clashes(&new.0, &old.0)))
        {
            return false;
        }
        for (tag, text) in filters {
            match self.tags.iter_mut().find(|it| it.0 == tag) {
                Some(_) if tag.starts_with('b') => {}
                Some(list) => list.1 = format!("{} {text}", list.1),
                None => self.tags.push((tag, text)),
            }
        }
        true
    }
}
