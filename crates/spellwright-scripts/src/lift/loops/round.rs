//! The one round of a loop over entities, and what follows from it for the whole loop.

use std::cell::Cell;
use std::rc::Rc;

use crate::lift::Outcome;
use crate::lift::logic::Guard;
use crate::lift::machine::{ActionKind, Machine};
use crate::lift::property::{Level, Property};
use crate::lift::value::{Domain, Element, ElementId, Entity, Facet, Root, Val};

/// A variable of a loop, after one round.
struct Carried<'a> {
    name: &'a str,
    old: Val<'a>,
    /// Its new values, each with when it gets that one.
    new: Vec<(Guard, Val<'a>)>,
    is_counter: bool,
    is_read: bool,
}

impl<'a> Machine<'a> {
    pub(super) fn for_any(
        &mut self,
        element: ElementId,
        variables: &[(&'a str, bool)],
        round: &mut dyn FnMut(&mut Self) -> Outcome,
    ) -> Outcome {
        let (entry, span, first_action) = (self.live, self.span, self.script.len());
        let outer = (
            std::mem::replace(&mut self.frame.breaks, Guard::NEVER),
            std::mem::take(&mut self.frame.returns),
        );
        let carried = self.carry(variables, round)?;
        (self.live, self.span) = (entry, span);
        let (breaks, returns) = (
            std::mem::replace(&mut self.frame.breaks, outer.0),
            std::mem::replace(&mut self.frame.returns, outer.1),
        );

        let returned = self.logic.any(returns.iter().map(|it| it.0));
        let latch = self.latch(&carried, round)?;
        let exit = self.logic.any([breaks, returned, latch]);
        if exit != Guard::NEVER {
            self.confine(element, exit, first_action)?;
        }
        for variable in &carried {
            let value = self.after_loop(element, exit, variable);
            self.frame.locals.insert(variable.name.into(), value);
        }
        if returned != Guard::NEVER {
            let value = self.under(returned, |it| {
                let value = it.join(returns);
                let cases = it.cases(&value);
                it.join(cases)
            });
            let (does_return, value) = self.outcome_of(element, exit, returned, &value);
            if returned != exit {
                return self.stop("a loop with two ways out");
            }
            self.frame
                .returns
                .push((self.logic.and(entry, does_return), value));
            self.live = self.logic.without(entry, does_return);
        } else if breaks != Guard::NEVER {
            let selection = self.select(element, breaks);
            let does_break = self.found_after(selection);
            let broken = self.logic.and(entry, does_break);
            (self.frame.breaks, self.live) = (
                self.logic.or(self.frame.breaks, broken),
                self.logic.without(entry, does_break),
            );
        }
        Ok(())
    }

    /// Runs a round, and tells what it does to some variables. They keep their old values.
    fn carry(
        &mut self,
        variables: &[(&'a str, bool)],
        round: &mut dyn FnMut(&mut Self) -> Outcome,
    ) -> Outcome<Vec<Carried<'a>>> {
        let entry = self.live;
        let mark = |&(name, is_counter): &(&'a str, bool)| {
            let old = self
                .frame
                .locals
                .get(name)
                .cloned()
                .unwrap_or_else(|| self.opaque("a variable that is not always set"));
            let is_read = Rc::new(Cell::new(false));
            self.frame.locals.insert(
                name.into(),
                Val::Carried(Rc::new(old.clone()), is_read.clone()),
            );
            (
                Carried {
                    name,
                    old,
                    new: Vec::new(),
                    is_counter,
                    is_read: false,
                },
                is_read,
            )
        };
        let marked: Vec<_> = variables.iter().map(mark).collect();
        round(self)?;
        let read_off = |(variable, is_read): (Carried<'a>, Rc<Cell<bool>>)| {
            let mut new = match self
                .frame
                .locals
                .insert(variable.name.into(), variable.old.clone())
            {
                Some(Val::Either(cases)) => cases.to_vec(),
                other => Vec::from_iter(other.map(|it| (entry, it))),
            };
            new.retain(|it| !matches!(&it.1, Val::Carried(_, own) if Rc::ptr_eq(own, &is_read)));
            Carried {
                new,
                is_read: is_read.get(),
                ..variable
            }
        };
        Ok(marked.into_iter().map(read_off).collect())
    }

    /// When a round sets a variable after which no later round does anything.
    fn latch(
        &mut self,
        carried: &[Carried<'a>],
        round: &mut dyn FnMut(&mut Self) -> Outcome,
    ) -> Outcome<Guard> {
        let is_fed_back = |it: &&Carried| {
            it.is_read
                && !it.is_counter
                && it
                    .new
                    .iter()
                    .any(|new| !matches!(new.1, Val::Cursor(..) | Val::Opaque(_)))
        };
        let latches: Vec<&Carried> = carried.iter().filter(is_fed_back).collect();
        if latches.is_empty() {
            return Ok(Guard::NEVER);
        }
        let refusal = self.place("a loop that carries a value from one round to the next, such as a sum or the best so far");
        let before = (
            self.frame.locals.clone(),
            self.live,
            self.frame.breaks,
            self.frame.returns.len(),
            self.script.len(),
        );
        for latch in &latches {
            let [(_, new)] = &latch.new[..] else {
                return Err(refusal);
            };
            self.frame.locals.insert(latch.name.into(), new.clone());
        }
        let names: Vec<_> = latches.iter().map(|it| (it.name, false)).collect();
        let again = self.carry(&names, round).map_err(|_| refusal.clone())?;
        let is_settled = |it: &Carried| {
            it.new
                .iter()
                .all(|new| new.1.int().is_some() && new.1.is_same(&it.old))
        };
        let is_idle = self
            .script
            .drain(before.4..)
            .all(|it| !matches!(self.actions[it].kind, ActionKind::Deed { .. }));
        if !is_idle
            || !again.iter().all(is_settled)
            || (self.frame.breaks, self.frame.returns.len()) != (before.2, before.3)
        {
            return Err(refusal);
        }
        (self.frame.locals, self.live) = (before.0, before.1);
        Ok(self.logic.any(latches.iter().map(|it| it.new[0].0)))
    }

    /// In a loop that ends early, keeps the deeds to the round that ends it.
    fn confine(&mut self, element: ElementId, exit: Guard, first_action: usize) -> Outcome {
        let recorded = self.script.split_off(first_action).into_iter();
        let (deeds, choices): (Vec<_>, Vec<_>) =
            recorded.partition(|&it| matches!(self.actions[it].kind, ActionKind::Deed { .. }));
        self.script.extend(choices);
        let first = self.pick(element, exit, true);
        let is_first = self.holds(self.entity(element), Level::Own, Property::Marked(first));
        for &deed in &deeds {
            if !self.logic.implies(self.actions[deed].guard, exit) {
                return self.stop("a loop that acts on some entities and then ends early");
            }
            let mut guard = self.logic.and(self.actions[deed].guard, is_first);
            if !self.loops_of(self.actions[deed].entity).contains(&element) {
                let selection = if self.actions[deed].guard == exit {
                    first
                } else {
                    self.select(element, guard)
                };
                let found = self.found_after(selection);
                guard = self.logic.and(self.live, found);
                let left = self.loops_of(self.entity(element));
                self.actions[deed].loops.retain(|it| {
                    *it != element
                        && !(left.contains(it)
                            && matches!(self.elements[*it].domain, Domain::Row(_)))
                });
            }
            self.actions[deed].guard = guard;
        }
        self.script.extend(deeds);
        Ok(())
    }

    fn after_loop(&mut self, element: ElementId, exit: Guard, variable: &Carried<'a>) -> Val<'a> {
        let olds = self.cases(&variable.old);
        let (is_set, new) = match (&variable.new[..], &olds[..]) {
            ([], _) => return variable.old.clone(),
            ([(guard, Val::Int(next))], [(_, Val::Int(start))])
                if variable.is_counter && next != start && exit == Guard::NEVER =>
            {
                (
                    self.live,
                    Val::Count {
                        selection: self.select(element, *guard),
                        start: *start,
                        step: next - start,
                    },
                )
            }
            // An inner loop has counted for each of this one's entities.
            ([(guard, count @ Val::Count { .. })], _)
                if variable.is_counter && exit == Guard::NEVER =>
            {
                (self.live, self.recount(*guard, count))
            }
            ([(guard, value)], _) if !variable.is_counter => {
                self.outcome_of(element, exit, *guard, value)
            }
            (several, [(_, old), ..])
                if !variable.is_counter
                    && several.iter().filter(|it| !it.1.is_same(old)).count() == 1 =>
            {
                let (guard, value) = several
                    .iter()
                    .find(|it| !it.1.is_same(old))
                    .unwrap_or(&several[0]);
                self.outcome_of(element, exit, *guard, value)
            }
            _ => (self.live, self.opaque("a value that a loop has worked out")),
        };
        let is_set = self.logic.and(is_set, self.live);
        let is_kept = self.logic.not(is_set);
        let kept = match &variable.old {
            Val::Either(cases) => cases
                .iter()
                .map(|it| (self.logic.and(it.0, is_kept), it.1.clone()))
                .collect(),
            old => vec![(is_kept, old.clone())],
        };
        self.join([(is_set, new)].into_iter().chain(kept))
    }

    /// The count of an inner loop, over all rounds of the outer one.
    fn recount(&mut self, guard: Guard, count: &Val<'a>) -> Val<'a> {
        let &Val::Count {
            selection,
            start,
            step,
        } = count
        else {
            return count.clone();
        };
        let mut whole = self.actions[selection].clone();
        whole.guard = self.logic.and(whole.guard, guard);
        whole.kind = ActionKind::Selection(self.live);
        whole.loops.clear();
        self.actions.push(whole);
        self.script.push(self.actions.len() - 1);
        Val::Count {
            selection: self.actions.len() - 1,
            start,
            step,
        }
    }

    /// Whether any round gives a value, and what the last one to do so gives.
    fn outcome_of(
        &mut self,
        element: ElementId,
        exit: Guard,
        guard: Guard,
        value: &Val<'a>,
    ) -> (Guard, Val<'a>) {
        let own = self.entity(element);
        let is_outermost = self.loops_of(own).len() == self.open.len()
            && !matches!(self.elements[element].domain, Domain::OnTile(tile) if tile != Entity::HERE);
        let (mut guard, mut value) = (guard, value.clone());
        if let Val::Truth(holds) = value
            && holds.constant().is_none()
        {
            // `found = found or test`, or the same through an inner loop.
            (guard, value) = (self.logic.and(guard, holds), Val::truth(true));
        }
        match value {
            Val::None | Val::Int(_) | Val::Truth(_) | Val::Str(_) => {
                let selection = self.select(element, guard);
                (self.found_after(selection), value)
            }
            Val::Thing(entity) | Val::Of(Facet::PlayerId | Facet::Player, entity)
                if entity.root == own.root && is_outermost =>
            {
                let is_first = self.logic.implies(guard, exit);
                let selection = self.pick(element, guard, is_first);
                self.elements.push(Element {
                    picked_by: Some(selection),
                    ..self.elements[element]
                });
                let picked = Entity {
                    root: Root::Element(self.elements.len() - 1),
                    ..entity
                };
                let picked = if let Val::Of(facet, _) = value {
                    Val::Of(facet, picked)
                } else {
                    Val::Thing(picked)
                };
                (self.found_after(selection), picked)
            }
            _ => (
                self.live,
                self.obscure(&[&value], "a value that a loop has worked out"),
            ),
        }
    }
}
