//! Loops. One over constants is unrolled. One over entities runs once, for any of them, and what it
//! leaves in its variables becomes "whether any", "how many", "the first" or "the last".

use std::cell::Cell;
use std::rc::Rc;

use spellwright_core::language::EntityKind;
use spellwright_py2::ast::{BinaryOp, Expr, ExprKind, Node, Stmt, StmtKind};

use super::Outcome;
use super::logic::Guard;
use super::machine::{ActionKind, Machine};
use super::property::{Level, Property, setting};
use super::value::{ActionId, Domain, Element, ElementId, Entity, Facet, Root, Val};

type Round<'a, 'r> = &'r mut dyn FnMut(&mut Machine<'a>, Val<'a>) -> Outcome;

/// What a loop does with each item.
pub(super) struct Body<'a, 'r> {
    run: Round<'a, 'r>,
    /// The variables that it sets, each with whether it only ever adds a constant to it.
    variables: Vec<(&'a str, bool)>,
}

impl<'a, 'r> Body<'a, 'r> {
    /// A body whose variables nothing reads afterwards.
    pub fn plain(run: Round<'a, 'r>) -> Self {
        Self {
            run,
            variables: Vec::new(),
        }
    }
}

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
    pub fn for_loop(
        &mut self,
        target: &'a Expr,
        iterable: &'a Expr,
        body: &'a [Stmt],
        otherwise: &'a [Stmt],
    ) -> Outcome {
        let items = self.evaluate(iterable)?;
        let items = self.area_of(&items, iterable, body).unwrap_or(items);
        self.span = iterable.span;
        let run = &mut |it: &mut Self, item| {
            it.assign(target, &item)?;
            it.run(body)
        };
        self.loop_statement(
            &items,
            Body {
                run,
                variables: variables_of(body),
            },
            otherwise,
        )
    }

    /// Only the game's way through a player's units or cities: `while unit:`, with `nextUnit` last.
    pub fn while_loop(
        &mut self,
        test: &'a Expr,
        body: &'a [Stmt],
        otherwise: &'a [Stmt],
    ) -> Outcome {
        let mut cursor = None;
        Node::Expr(test).walk(&mut |node| {
            if let Node::Expr(part) = node
                && let Some(name) = part
                    .as_name()
                    .filter(|it| self.frame.locals.contains_key(*it))
                && let Ok(Val::Cursor(kind, player)) = self.look_up(name)
            {
                cursor = Some((name, kind, player));
            }
            true
        });
        let Some((name, kind, player)) = cursor else {
            self.span = test.span;
            return self.stop("a `while` loop");
        };
        let items = self.any_of(kind, Domain::OfPlayer(player), Val::Thing);
        let run = &mut |it: &mut Self, item| {
            it.bind(name, &item);
            let goes_on = it.test(test)?;
            if it.logic.implies(it.live, goes_on) {
                it.run(body)
            } else {
                it.stop("a `while` loop")
            }
        };
        self.loop_statement(
            &items,
            Body {
                run,
                variables: variables_of(body),
            },
            otherwise,
        )
    }

    fn loop_statement(
        &mut self,
        items: &Val<'a>,
        mut body: Body<'a, '_>,
        otherwise: &'a [Stmt],
    ) -> Outcome {
        let outer = std::mem::replace(&mut self.frame.breaks, Guard::NEVER);
        self.each(items, &mut body)?;
        let breaks = std::mem::replace(&mut self.frame.breaks, outer);
        self.run(otherwise)?;
        self.live = self.logic.or(self.live, breaks);
        Ok(())
    }

    pub fn each(&mut self, items: &Val<'a>, body: &mut Body<'a, '_>) -> Outcome {
        let outer = std::mem::replace(&mut self.frame.continues, Guard::NEVER);
        for item in self.items(items)? {
            self.step()?;
            self.enter(&item.loops, item.guard, &item.value, body)?;
        }
        self.frame.continues = outer;
        Ok(())
    }

    fn enter(
        &mut self,
        loops: &[ElementId],
        guard: Guard,
        value: &Val<'a>,
        body: &mut Body<'a, '_>,
    ) -> Outcome {
        let Some((&element, inner)) = loops.split_first() else {
            let skipped = self.logic.without(self.live, guard);
            self.live = self.logic.and(self.live, guard);
            if self.live != Guard::NEVER {
                (body.run)(self, value.clone())?;
            }
            let continues = std::mem::replace(&mut self.frame.continues, Guard::NEVER);
            self.live = self.logic.any([self.live, skipped, continues]);
            return Ok(());
        };
        if self.open.iter().any(|it| it.0 == element) {
            return self.stop("two loops over one list, one within the other");
        }
        let variables = body.variables.clone();
        self.open.push((element, self.live));
        let round = &mut |it: &mut Self| it.enter(inner, guard, value, body);
        match self.elements[element].domain {
            Domain::Row(_) => round(self)?,
            _ => self.for_any(element, &variables, round)?,
        }
        self.open.pop();
        Ok(())
    }

    fn for_any(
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
            (several, _)
                if !variable.is_counter
                    && several
                        .iter()
                        .filter(|it| !it.1.is_same(&olds[0].1))
                        .count()
                        == 1 =>
            {
                let (guard, value) = several
                    .iter()
                    .find(|it| !it.1.is_same(&olds[0].1))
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

    /// A selection among the entities of the loop that is ending.
    fn select(&mut self, element: ElementId, guard: Guard) -> ActionId {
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

    fn pick(&mut self, element: ElementId, guard: Guard, is_first: bool) -> ActionId {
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
    fn found_after(&mut self, selection: ActionId) -> Guard {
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

/// The variables that some statements set, each with whether they do nothing with it but count.
fn variables_of(body: &[Stmt]) -> Vec<(&str, bool)> {
    let (mut set, mut used) = (Vec::<&str>::new(), Vec::<&str>::new());
    for statement in body {
        Node::Stmt(statement).walk(&mut |node| {
            match node {
                Node::Stmt(statement) => {
                    if let Some(counter) = counted_by(statement) {
                        set.push(counter);
                        return false;
                    }
                    match &statement.kind {
                        StmtKind::Assign { targets, .. } => {
                            targets.iter().for_each(|it| add_targets(it, &mut set))
                        }
                        StmtKind::AugAssign { target, .. } | StmtKind::For { target, .. } => {
                            add_targets(target, &mut set)
                        }
                        _ => {}
                    }
                }
                Node::Expr(expression) => used.extend(expression.as_name()),
            }
            true
        });
    }
    let mut seen = rustc_hash::FxHashSet::default();
    set.retain(|it| seen.insert(*it));
    set.into_iter()
        .map(|name| (name, !used.contains(&name)))
        .collect()
}

fn add_targets<'a>(target: &'a Expr, names: &mut Vec<&'a str>) {
    match &target.kind {
        ExprKind::Tuple(parts) | ExprKind::List(parts) => {
            parts.iter().for_each(|it| add_targets(it, names))
        }
        _ => names.extend(target.as_name()),
    }
}

/// The `x` of `x += 1` or `x = x + 1`.
fn counted_by(statement: &Stmt) -> Option<&str> {
    let (target, step) = match &statement.kind {
        StmtKind::AugAssign {
            target,
            op: BinaryOp::Add,
            value,
        } => (&**target, value),
        StmtKind::Assign { targets, value } => match (&targets[..], &value.kind) {
            (
                [target],
                ExprKind::Binary {
                    left,
                    op: BinaryOp::Add,
                    right,
                },
            ) if left.as_name() == target.as_name() => (target, &**right),
            _ => return None,
        },
        _ => return None,
    };
    target
        .as_name()
        .filter(|_| matches!(step.kind, ExprKind::Int(_)))
}
