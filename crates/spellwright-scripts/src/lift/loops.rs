//! Loops. One over constants is unrolled. One over entities runs once, for any of them, and what it
//! leaves in its variables becomes "whether any", "how many", "the first" or "the last".

mod round;
mod selections;

use rustc_hash::FxHashSet;
use spellwright_py2::ast::{BinaryOp, Expr, ExprKind, Node, Stmt, StmtKind};

use super::Outcome;
use super::budget::COPYING;
use super::logic::Guard;
use super::machine::Machine;
use super::value::{Domain, ElementId, Val};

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
        self.loop_statement(&items, run, body, otherwise)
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
        self.loop_statement(&items, run, body, otherwise)
    }

    fn loop_statement(
        &mut self,
        items: &Val<'a>,
        run: Round<'a, '_>,
        statements: &'a [Stmt],
        otherwise: &'a [Stmt],
    ) -> Outcome {
        // The body is read through even if it never runs.
        let bytes: usize = statements.iter().map(|it| it.span.range().len()).sum();
        self.afford(bytes)?;
        let mut body = Body {
            run,
            variables: variables_of(statements),
        };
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
        self.afford((body.variables.len() + self.frame.locals.len()) * COPYING)?;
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
}

/// The variables that some statements set, each with whether they do nothing with it but count.
fn variables_of(body: &[Stmt]) -> Vec<(&str, bool)> {
    let (mut set, mut used) = (Vec::<&str>::new(), FxHashSet::<&str>::default());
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
    let mut seen = FxHashSet::default();
    set.retain(|it| seen.insert(*it));
    set.into_iter()
        .map(|name| (name, !used.contains(name)))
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
