//! Statements. Each narrows or widens the guard under which the next one runs.

use spellwright_py2::ast::{BinaryOp, Expr, ExprKind, Stmt, StmtKind};

use super::Outcome;
use super::logic::Guard;
use super::machine::Machine;
use super::value::Val;

impl<'a> Machine<'a> {
    pub fn run(&mut self, body: &'a [Stmt]) -> Outcome {
        for statement in body {
            if self.live != Guard::NEVER {
                self.span = statement.span;
                if !self.is_importing && self.lifter.library.get(&self.frame.module).is_some() {
                    self.statements
                        .insert((self.frame.module.clone(), statement.span.start));
                }
                self.step()?;
                self.statement(statement)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &'a Stmt) -> Outcome {
        match &statement.kind {
            StmtKind::Expr(expression) => drop(self.evaluate(expression)?),
            StmtKind::Assign { targets, value } => {
                if let ([target], ExprKind::Binary { left, op, right }) =
                    (&targets[..], &value.kind)
                    && target
                        .as_name()
                        .is_some_and(|it| left.as_name() == Some(it))
                {
                    return self.update(target, *op, right);
                }
                let value = self.evaluate(value)?;
                targets.iter().try_for_each(|it| self.assign(it, &value))?;
            }
            StmtKind::AugAssign { target, op, value } => self.update(target, *op, value)?,
            // A failed assertion shows when the draft is compared with the script.
            StmtKind::Pass | StmtKind::Assert { .. } | StmtKind::Print { .. } => {}
            StmtKind::Break => self.frame.breaks = self.leave(self.frame.breaks),
            StmtKind::Continue => self.frame.continues = self.leave(self.frame.continues),
            StmtKind::Return(value) => {
                let value = value
                    .as_ref()
                    .map_or(Ok(Val::None), |it| self.evaluate(it))?;
                self.frame.returns.push((self.live, value));
                self.live = Guard::NEVER;
            }
            StmtKind::Yield(value) => {
                let value = self.evaluate(value)?;
                if let Some(list) = self.frame.yielded.clone() {
                    self.append(&list, value);
                }
            }
            StmtKind::If {
                branches,
                otherwise,
            } => {
                let mut afterwards = Guard::NEVER;
                for branch in branches {
                    let test = self.test(&branch.test)?;
                    let rest = self.logic.without(self.live, test);
                    self.live = self.logic.and(self.live, test);
                    self.run(&branch.body)?;
                    (afterwards, self.live) = (self.logic.or(afterwards, self.live), rest);
                }
                self.run(otherwise)?;
                self.live = self.logic.or(afterwards, self.live);
            }
            StmtKind::For {
                target,
                iterable,
                body,
                otherwise,
            } => self.for_loop(target, iterable, body, otherwise)?,
            StmtKind::While {
                test,
                body,
                otherwise,
            } => self.while_loop(test, body, otherwise)?,
            StmtKind::Def(function) => {
                let closure = self.closure(function, None);
                self.bind(&function.name.name, &closure);
            }
            StmtKind::Import(aliases) => {
                for alias in aliases {
                    self.bind(alias.bound_name(), &Val::Module((*alias.name.name).into()));
                }
            }
            StmtKind::TryExcept { .. } | StmtKind::TryFinally { .. } => return self.stop("`try`"),
            StmtKind::Global(_) => return self.stop("`global`, which keeps state between casts"),
            StmtKind::Raise(_) => return self.stop("`raise`"),
            _ => return self.stop("this kind of statement"),
        }
        Ok(())
    }

    /// Ends the statements at hand, and adds their guard to those that left the same way.
    fn leave(&mut self, others: Guard) -> Guard {
        let live = std::mem::replace(&mut self.live, Guard::NEVER);
        self.logic.or(others, live)
    }

    /// `x += y`, or `x = x + y`. A list grows in place either way, so that a loop carries nothing.
    fn update(&mut self, target: &'a Expr, op: BinaryOp, operand: &'a Expr) -> Outcome {
        let (old, operand) = (self.evaluate(target)?, self.evaluate(operand)?);
        if let (Val::List(list), BinaryOp::Add) = (&old, op) {
            return self.extend(list, &operand);
        }
        let new = self.arithmetic(op, old, operand)?;
        self.assign(target, &new)
    }

    pub fn assign(&mut self, target: &'a Expr, value: &Val<'a>) -> Outcome {
        match &target.kind {
            ExprKind::Name(name) => self.bind(name, value),
            ExprKind::Tuple(targets) | ExprKind::List(targets) => {
                for (index, target) in targets.iter().enumerate() {
                    let item = self.subscript(value.clone(), Val::Int(index as i64))?;
                    self.assign(target, &item)?;
                }
            }
            ExprKind::Attribute { object, name } => {
                let Val::Instance(instance) = self.evaluate(object)? else {
                    return self.stop("setting an attribute of something that is no plain object");
                };
                let old = instance.fields.borrow().get(&*name.name).cloned();
                let new = self.overlaid(old, value);
                instance
                    .fields
                    .borrow_mut()
                    .insert((*name.name).into(), new);
            }
            ExprKind::Subscript { object, index } => {
                match (self.evaluate(object)?, self.evaluate(index)?) {
                    (Val::Dict(entries), key @ (Val::Int(_) | Val::Str(_)))
                        if self.open.is_empty() && self.live == Guard::ALWAYS =>
                    {
                        self.afford(entries.borrow().len())?;
                        entries.borrow_mut().retain(|it| !it.0.is_same(&key));
                        entries.borrow_mut().push((key, value.clone()));
                    }
                    _ => return self.stop("a table that is filled from the world"),
                }
            }
            _ => return self.stop("this kind of assignment"),
        }
        Ok(())
    }

    pub fn bind(&mut self, name: &str, value: &Val<'a>) {
        let new = self.overlaid(self.frame.locals.get(name).cloned(), value);
        self.frame.locals.insert(name.into(), new);
    }

    /// A new value where the statement at hand runs, and the old one elsewhere.
    fn overlaid(&mut self, old: Option<Val<'a>>, new: &Val<'a>) -> Val<'a> {
        let old = old.unwrap_or_else(|| self.opaque("a variable that is not always set"));
        let mut cases = Vec::new();
        for (value, guard) in [(new, self.live), (&old, self.logic.not(self.live))] {
            match value {
                Val::Either(all) => cases.extend(
                    all.iter()
                        .map(|it| (self.logic.and(it.0, guard), it.1.clone())),
                ),
                _ => cases.push((guard, value.clone())),
            }
        }
        self.join(cases)
    }
}
