//! From guarded actions to effects.
//!
//! A guard becomes filters. What one effect cannot ask by itself, because it is about another entity,
//! has alternatives, or has been changed since the script read it, is asked by a helper effect
//! without parts, which the effect then names.

mod cover;
mod filters;
mod group;
mod tidy;

use rustc_hash::FxHashMap;

use super::logic::{Cube, Guard};
use super::machine::{ActionKind, Machine, Style};
use super::property::{Level, Property, Setting};
use super::value::{ActionId, Domain, Entity};
use super::{DraftEffect, Outcome, Stop};

/// An effect's number, by which others name it.
type Key = usize;

#[derive(Clone, Default, PartialEq)]
struct Effect {
    key: Key,
    tags: Vec<Setting>,
    links: Vec<(&'static str, Key)>,
    /// The actions that it carries out. A helper has none.
    deeds: Vec<ActionId>,
    role: Role,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    Optional,
    Required,
    Forbidden,
}

struct Emitter<'m, 'a> {
    machine: &'m mut Machine<'a>,
    effects: Vec<Effect>,
    keys: FxHashMap<ActionId, Key>,
    helpers: FxHashMap<(Entity, Cube), Key>,
    /// The effect before which new helpers go, unless they go last.
    anchor: Option<Key>,
    next_key: Key,
    /// Where the action at hand stands in the script.
    place: Stop,
}

/// The effects for all that has been recorded, and for a requirement's answer.
pub(super) fn effects(
    machine: &mut Machine,
    requirement: Option<Guard>,
) -> Outcome<Vec<DraftEffect>> {
    let groups = group::groups(machine, requirement);
    let place = machine.place("");
    let mut emitter = Emitter {
        machine,
        effects: Vec::new(),
        keys: FxHashMap::default(),
        helpers: FxHashMap::default(),
        anchor: None,
        next_key: 0,
        place,
    };
    for group in groups {
        emitter.emit(&group)?;
    }
    if let Some(guard) = requirement {
        let mut effect = emitter.effects_for(Entity::CASTER, guard, Guard::ALWAYS, false)?;
        effect[0].role = Role::Required;
        emitter.add(effect.swap_remove(0));
    }
    emitter.machine.step()?;
    Ok(tidy::finish(emitter.effects, requirement.is_some()))
}

impl Emitter<'_, '_> {
    fn stop<T>(&self, construct: &str) -> Outcome<T> {
        Err(Stop {
            construct: construct.to_owned(),
            ..self.place.clone()
        })
    }

    fn position(&self, key: Key) -> usize {
        self.effects
            .iter()
            .position(|it| it.key == key)
            .unwrap_or(self.effects.len())
    }

    fn add(&mut self, effect: Effect) -> Key {
        self.insert(
            self.anchor
                .map_or(self.effects.len(), |it| self.position(it)),
            effect,
        )
    }

    fn insert(&mut self, position: usize, effect: Effect) -> Key {
        self.next_key += 1;
        self.effects.insert(
            position,
            Effect {
                key: self.next_key,
                ..effect
            },
        );
        self.next_key
    }

    fn emit(&mut self, group: &group::Group) -> Outcome {
        let action = self.machine.actions[group.actions[0]].clone();
        self.place = action.place.clone();
        let is_deed = matches!(action.kind, ActionKind::Deed { .. });
        let own_loops = self.machine.loops_of(action.entity);
        if !action.loops.iter().all(|it| own_loops.contains(it)) {
            return self
                .stop("something that is done or asked once for each entity of another loop");
        }
        let has = |tag: &str| group.tags.iter().any(|it| it.0 == tag);
        if has("iUnitDuration")
            && !(has("CreateUnitType") && (has("bPlainUnitCreate") || has("bBarbarianUnitCreate")))
        {
            return self.stop("a new unit whose type or owner hangs on the world");
        }

        let mut context = action.context;
        let creator = match self.machine.element(action.entity).map(|it| it.domain) {
            Some(Domain::Created(deed, ..)) => {
                context = self
                    .machine
                    .logic
                    .and(context, self.machine.actions[deed].guard);
                self.keys.get(&deed).copied()
            }
            _ => None,
        };
        self.anchor = creator;
        let is_repeatable = group.style == Some(Style::Sets) && !has("iSuccessChance");
        let effects = self.effects_for(action.entity, group.guard, context, is_repeatable)?;
        self.anchor = None;
        for mut effect in effects {
            if action.kind == ActionKind::Resistance {
                effect
                    .tags
                    .retain(|it| it.0 != "bIgnoreImmunity" && !group.tags.contains(it));
            }
            effect.tags.extend(group.tags.iter().cloned());
            effect.deeds = if is_deed {
                group.actions.clone()
            } else {
                Vec::new()
            };
            let after_creator = creator.map(|key| self.position(key) + 1);
            let followers = after_creator.map(|start| {
                start
                    + self.effects[start..]
                        .iter()
                        .take_while(|it| it.has("bCreatedUnitsOnly"))
                        .count()
            });
            let key = self.insert(followers.unwrap_or(self.effects.len()), effect);
            self.keys.extend(group.actions.iter().map(|&it| (it, key)));
        }
        Ok(())
    }

    /// Effects without parts that address an entity exactly where a guard holds. There are several
    /// only if `is_repeatable`.
    fn effects_for(
        &mut self,
        entity: Entity,
        guard: Guard,
        context: Guard,
        is_repeatable: bool,
    ) -> Outcome<Vec<Effect>> {
        let guard = self.without_offsets(guard)?;
        let (context, givens) = (self.without_offsets(context)?, self.givens(entity, guard));
        let care = self.machine.logic.and(context, givens);
        let Some(shape) = cover::shape(self.machine, guard, care) else {
            return self.stop("more cases than a spell can list");
        };
        if is_repeatable && !shape.are_exceptions && !shape.alternatives.is_empty() {
            let effects = shape
                .alternatives
                .iter()
                .map(|it| self.filtered(entity, &cover::both(&shape.common, it)));
            return effects.collect();
        }
        let mut links = Vec::new();
        for alternative in &shape.alternatives {
            links.push((
                if shape.are_exceptions {
                    "AffectedByNone"
                } else {
                    "AffectedByAny"
                },
                self.helper(entity, alternative)?,
            ));
        }
        let mut effect = self.filtered(entity, &shape.common)?;
        effect.links.extend(links);
        Ok(vec![effect])
    }

    /// What is known of the variables of a guard on an entity without asking.
    fn givens(&mut self, entity: Entity, guard: Guard) -> Guard {
        let mut givens = Guard::ALWAYS;
        let picked_by = self.machine.element(entity).and_then(|it| it.picked_by);
        for variable in self.machine.logic.support(guard) {
            let (unknown, holds) = (
                self.machine.unknowns[variable].clone(),
                self.machine.logic.within(variable, 1..=1),
            );
            let given = match unknown.property {
                Property::Found(selection) if picked_by == Some(selection) => holds,
                Property::Flag("InCity")
                    if entity.kind == spellwright_core::language::EntityKind::City
                        && unknown.entity == self.machine.tile_of(entity) =>
                {
                    holds
                }
                // What a selection took in has passed its filters.
                Property::Marked(selection)
                    if self.keys.contains_key(&selection)
                        && unknown.entity == self.machine.actions[selection].entity =>
                {
                    let action = &self.machine.actions[selection];
                    let (context, passed) = (action.context, action.guard);
                    let passed = self.without_offsets(passed).unwrap_or(Guard::ALWAYS);
                    let is_taken = self.machine.logic.and(holds, context);
                    self.machine.logic.choose(is_taken, passed, Guard::ALWAYS)
                }
                _ => Guard::ALWAYS,
            };
            givens = self.machine.logic.and(givens, given);
        }
        givens
    }

    /// Of the offsets of a square, only "both are 0" can be said.
    fn without_offsets(&mut self, guard: Guard) -> Outcome<Guard> {
        let machine = &mut *self.machine;
        let mut offsets = machine.logic.support(guard);
        offsets.retain(|&it| machine.unknowns[it].property == Property::Offset);
        let mut entities = offsets.iter().map(|&it| machine.unknowns[it].entity);
        let square = entities.find(|&it| {
            matches!(
                machine.element(it).map(|it| it.domain),
                Some(Domain::Square(..))
            )
        });
        let (square, x, y) = match (square, &offsets[..]) {
            (_, []) => return Ok(guard),
            (Some(square), &[x, y]) => (square, x, y),
            _ => return self.stop("an area that is no square or ring"),
        };
        let logic = &mut machine.logic;
        let on_axis = logic.given(guard, x, 0);
        let [centre, elsewhere] = [0, 1].map(|it| logic.given(on_axis, y, it));
        let [x_is_0, y_is_0] = [x, y].map(|it| logic.within(it, 0..=0));
        let is_centre = logic.and(x_is_0, y_is_0);
        if logic.choose(is_centre, centre, elsewhere) != guard {
            return self.stop("an area that is no square or ring");
        }
        let is_centre = machine.holds(square, Level::Place, Property::Flag("WithCaster"));
        Ok(machine.logic.choose(is_centre, centre, elsewhere))
    }
}

impl Effect {
    fn has(&self, tag: &str) -> bool {
        self.tags.iter().any(|it| it.0 == tag)
    }
}
