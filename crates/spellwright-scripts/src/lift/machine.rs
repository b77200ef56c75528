//! The state of a run on unknowns, and the deeds that it has recorded.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use spellwright_core::language::EntityKind;
use spellwright_core::{Catalog, Id};
use spellwright_py2::ast::Span;

use super::budget::{Budget, STORING};
use super::keeper::Keeper;
use super::logic::{Guard, Logic, Variable};
use super::property::{Aspect, Level, OWN, Property, Setting, Unknown};
use super::value::{ActionId, Domain, Element, ElementId, Entity, List, Locals, Root, Val};
use super::{Lifter, Outcome, Piece, Stop, Task};
use crate::api::Constants;
use crate::hooks::SPELL_MODULE;

/// Something that the script does, or a choice of entities that it makes.
#[derive(Clone)]
pub(super) struct Action {
    pub entity: Entity,
    pub guard: Guard,
    /// What holds wherever its result is used, and so needs no filter.
    pub context: Guard,
    /// The loops that it is in.
    pub loops: Vec<ElementId>,
    pub kind: ActionKind,
    pub tags: Vec<Setting>,
    pub place: Stop,
}

#[derive(Clone, PartialEq)]
pub(super) enum ActionKind {
    Deed {
        changes: Vec<Aspect>,
        style: Style,
    },
    /// With the guard under which its loop began.
    Selection(Guard),
    /// With its bound, and how many of its values count as a success once a test has said so.
    Roll {
        bound: i64,
        successes: Option<i64>,
    },
    Resistance,
}

/// How a deed may be joined with others.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// Doing it twice is doing it once.
    Sets,
    Adds,
    /// It shares its effect with nothing.
    Alone,
    /// It always changes something, and ends or makes a unit.
    Final,
    Tells,
}

/// One call under way.
pub(super) struct Frame<'a> {
    pub locals: Locals<'a>,
    pub module: Rc<str>,
    /// Whether the code stands in that module, and not in the tag.
    pub is_in_module: bool,
    /// The top-level statements of the module that have run: all, unless it is being imported.
    pub imported: usize,
    pub returns: Vec<(Guard, Val<'a>)>,
    pub breaks: Guard,
    pub continues: Guard,
    pub yielded: Option<Rc<List<'a>>>,
}

impl Frame<'_> {
    pub fn new(module: Rc<str>) -> Self {
        Self {
            locals: Locals::default(),
            module,
            is_in_module: true,
            imported: usize::MAX,
            returns: Vec::new(),
            breaks: Guard::NEVER,
            continues: Guard::NEVER,
            yielded: None,
        }
    }
}

pub(super) struct Machine<'a> {
    pub lifter: Lifter<'a>,
    pub task: Task<'a>,
    pub catalog: &'a Catalog,
    pub game: &'a mut dyn Constants,
    pub logic: Logic,
    pub unknowns: Vec<Unknown>,
    pub elements: Vec<Element>,
    pub actions: Vec<Action>,
    /// The actions in the order in which they happen.
    pub script: Vec<ActionId>,
    /// When the statement at hand runs.
    pub live: Guard,
    /// The loops that are open, each with the guard under which it began.
    pub open: Vec<(ElementId, Guard)>,
    pub frame: Frame<'a>,
    pub depth: usize,
    pub globals: FxHashMap<(Rc<str>, usize), Val<'a>>,
    pub pieces: Vec<Piece>,
    pub statements: BTreeSet<(Rc<str>, u32)>,
    pub is_importing: bool,
    pub has_ai_advice: bool,
    /// The construct at hand.
    pub span: Span,
    pub budget: Budget,
    /// Last, so that it is dropped after every other holder of values.
    pub keeper: Keeper<'a>,
}

impl<'a> Machine<'a> {
    pub fn new(lifter: Lifter<'a>, task: Task<'a>, game: &'a mut dyn Constants) -> Self {
        Self {
            lifter,
            task,
            game,
            catalog: lifter.engine.rules().catalog(),
            logic: Logic::new(),
            unknowns: Vec::new(),
            elements: Vec::new(),
            actions: Vec::new(),
            script: Vec::new(),
            live: Guard::ALWAYS,
            open: Vec::new(),
            frame: Frame {
                is_in_module: false,
                ..Frame::new(SPELL_MODULE.into())
            },
            depth: 0,
            globals: FxHashMap::default(),
            pieces: Vec::new(),
            statements: BTreeSet::new(),
            is_importing: false,
            has_ai_advice: false,
            span: Span::default(),
            budget: Budget::new(),
            keeper: Keeper::default(),
        }
    }

    pub fn bind_tag_locals(&mut self) {
        let spell = Val::Int(self.task.spell.index().into());
        let info = self.info_of("getSpellInfo", &spell);
        let locals = [
            ("pCaster", Val::Thing(Entity::CASTER)),
            ("eSpell", spell),
            ("spell", info),
        ];
        self.frame
            .locals
            .extend(locals.map(|(name, value)| (name.into(), value)));
    }

    pub fn place(&self, construct: impl Into<String>) -> Stop {
        Stop {
            module: self
                .frame
                .is_in_module
                .then(|| self.frame.module.to_string()),
            span: self.span.range(),
            construct: construct.into(),
        }
    }

    pub fn stop<T>(&self, construct: impl Into<String>) -> Outcome<T> {
        Err(self.place(construct))
    }

    pub fn opaque(&self, construct: impl Into<String>) -> Val<'a> {
        Val::Opaque(Rc::new(self.place(construct)))
    }

    /// The first of some values that is opaque, or else one that is because of this construct.
    pub fn obscure(&self, values: &[&Val<'a>], construct: impl Into<String>) -> Val<'a> {
        let cause = values.iter().find(|it| matches!(it, Val::Opaque(_)));
        cause.map_or_else(|| self.opaque(construct), |&it| it.clone())
    }

    /// Stops for the same reason.
    pub fn refuse<T>(&self, values: &[&Val<'a>], construct: &str) -> Outcome<T> {
        match self.obscure(values, construct) {
            Val::Opaque(cause) => Err(Stop::clone(&cause)),
            _ => self.stop(construct),
        }
    }

    /// The variable for a property as it is now.
    pub fn unknown(&mut self, entity: Entity, level: Level, property: Property) -> Variable {
        let entity = match level {
            Level::Own => entity,
            Level::Place => self.tile_of(entity),
            Level::Owner => self.owner_of(entity),
            Level::Game => Entity::CASTER,
        };
        let after = self
            .script
            .iter()
            .rfind(|&&it| self.changes(it, &property))
            .copied();
        let unknown = Unknown {
            entity,
            property,
            level,
            after,
        };
        if let Some(known) = self.unknowns.iter().position(|it| *it == unknown) {
            return known;
        }
        let mut domain = unknown.property.domain(&self.catalog.names);
        if unknown.property == Property::Standing && entity.kind != EntityKind::Tile {
            domain = OWN..=if entity == Entity::OWN_PLAYER {
                OWN
            } else {
                *domain.end()
            };
        }
        if let Some(value) = self.fixed_value(&unknown) {
            domain = value..=value;
        }
        self.unknowns.push(unknown);
        self.logic.declare(domain)
    }

    pub fn changes(&self, action: ActionId, property: &Property) -> bool {
        matches!(&self.actions[action].kind, ActionKind::Deed { changes, .. } if changes.iter().any(|&it| property.is_changed_by(it)))
    }

    /// That a property which is 0 or 1 holds.
    pub fn holds(&mut self, entity: Entity, level: Level, property: Property) -> Guard {
        let variable = self.unknown(entity, level, property);
        self.logic.within(variable, 1..=1)
    }

    pub fn new_element(&mut self, kind: EntityKind, domain: Domain) -> ElementId {
        self.elements.push(Element {
            kind,
            domain,
            is_reversed: false,
            picked_by: None,
        });
        self.elements.len() - 1
    }

    pub fn entity(&self, element: ElementId) -> Entity {
        Entity {
            root: Root::Element(element),
            kind: self.elements[element].kind,
        }
    }

    /// The element that an entity is, and not only belongs to.
    pub fn element(&self, entity: Entity) -> Option<Element> {
        match entity.root {
            Root::Element(id) => Some(self.elements[id]).filter(|it| it.kind == entity.kind),
            _ => None,
        }
    }

    pub fn tile_of(&self, entity: Entity) -> Entity {
        match self.element(entity).map(|it| it.domain) {
            Some(Domain::OnTile(tile) | Domain::Created(_, tile, _)) => tile,
            _ => entity.with(EntityKind::Tile),
        }
    }

    /// The entity that stands for another's owner. Where no player is known, that is the same one.
    pub fn owner_of(&self, entity: Entity) -> Entity {
        match self.element(entity).map(|it| it.domain) {
            Some(Domain::OfPlayer(player) | Domain::Created(_, _, player)) => player,
            _ if entity == Entity::CASTER => Entity::OWN_PLAYER,
            _ => entity,
        }
    }

    /// The entity of the innermost open loop.
    pub fn innermost(&self) -> Option<Entity> {
        let mut open = self.open.iter().rev().map(|it| it.0);
        open.find(|&it| !matches!(self.elements[it].domain, Domain::Row(_)))
            .map(|it| self.entity(it))
    }

    /// Records an action under the guard at hand.
    pub fn record(&mut self, entity: Entity, kind: ActionKind, tags: Vec<Setting>) -> ActionId {
        let context = match kind {
            ActionKind::Deed { .. } => Guard::ALWAYS,
            _ => self.open.first().map_or(self.live, |it| it.1),
        };
        self.actions.push(Action {
            entity,
            context,
            kind,
            tags,
            guard: self.live,
            loops: self.open.iter().map(|it| it.0).collect(),
            place: self.place(""),
        });
        self.script.push(self.actions.len() - 1);
        self.actions.len() - 1
    }

    /// The values that one can be under the guard at hand.
    pub fn cases(&mut self, value: &Val<'a>) -> Vec<(Guard, Val<'a>)> {
        let (mut cases, mut open) = (Vec::new(), vec![(Guard::ALWAYS, value)]);
        while let Some((guard, value)) = open.pop() {
            self.charge(1);
            if self.logic.and(guard, self.live) == Guard::NEVER {
                continue;
            }
            match value {
                Val::Either(all) => {
                    for (inner, value) in all.iter().rev() {
                        open.push((self.logic.and(guard, *inner), value));
                    }
                }
                Val::Carried(value, is_read) => {
                    is_read.set(true);
                    open.push((guard, &**value));
                }
                _ => cases.push((guard, value.clone())),
            }
        }
        cases
    }

    /// One value from its cases.
    pub fn join(&mut self, cases: impl IntoIterator<Item = (Guard, Val<'a>)>) -> Val<'a> {
        let mut joined: Vec<(Guard, Val)> = Vec::new();
        for (guard, value) in cases.into_iter().filter(|it| it.0 != Guard::NEVER) {
            self.charge(1 + joined.len());
            let is_truth = |it: &Val| matches!(it, Val::Truth(_));
            match joined
                .iter_mut()
                .find(|it| it.1.is_same(&value) || (is_truth(&it.1) && is_truth(&value)))
            {
                None => joined.push((guard, value)),
                Some(earlier) => {
                    if let (Val::Truth(new), Val::Truth(old)) = (value, &mut earlier.1) {
                        *old = self.logic.choose(guard, new, *old);
                    }
                    earlier.0 = self.logic.or(earlier.0, guard);
                }
            }
        }
        match joined.len() {
            0 | 1 => joined.pop().map_or(Val::None, |it| it.1),
            count => {
                self.charge(count * STORING);
                Val::Either(joined.into())
            }
        }
    }

    /// Runs something only where a guard holds.
    pub fn under<T>(&mut self, guard: Guard, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.live;
        self.live = self.logic.and(outer, guard);
        let result = run(self);
        self.live = outer;
        result
    }

    /// Runs something once for each combination of the cases of some values.
    pub fn for_cases(
        &mut self,
        values: &[Val<'a>],
        run: &mut dyn FnMut(&mut Self, &[Val<'a>]) -> Outcome<Val<'a>>,
    ) -> Outcome<Val<'a>> {
        self.charge(values.len());
        self.step()?;
        let Some(index) = values
            .iter()
            .position(|it| matches!(it, Val::Either(_) | Val::Carried(..)))
        else {
            return run(self, values);
        };
        self.afford(values.len() * STORING)?;
        let (mut values, mut results, span) = (values.to_vec(), Vec::new(), self.span);
        for (guard, case) in self.cases(&values[index]) {
            (values[index], self.span) = (case, span);
            results.push((guard, self.under(guard, |it| it.for_cases(&values, run))?));
        }
        Ok(self.join(results))
    }
}
