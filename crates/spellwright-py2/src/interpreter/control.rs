//! Control flow.
//!
//! `yield` is a statement in Python 2.4, so a generator can only stop between statements. It leaves
//! the way `return` does, and each block on the way out pushes a [`Resume`] that says where it was.
//! To go on, the body is entered again, and each block pops its note instead of starting afresh.

use super::{Fault, Interpreter, Outcome, unsupported};
use crate::ast::{Branch, Expr, Handler, Stmt, StmtKind};
use crate::object::Object;

/// How a statement ended.
pub(super) enum Flow {
    Next,
    Break,
    Continue,
    Return(Object),
    Yield(Object),
}

pub(super) enum Resume {
    /// In the statement, branch or handler with this index.
    At(usize),
    Body,
    Otherwise,
    /// In the body of a `for`, with its iterator.
    Iterating(Object),
    /// In a `finally` block, with how the `try` block ended.
    Finally(Outcome<Flow>),
}

impl Interpreter<'_> {
    pub(super) fn block(&mut self, statements: &[Stmt]) -> Outcome<Flow> {
        let first = match self.frame.resume.pop() {
            Some(Resume::At(index)) => index,
            _ => 0,
        };
        for (index, statement) in statements.iter().enumerate().skip(first) {
            match self.statement(statement) {
                Ok(Flow::Next) => {}
                Ok(flow) => return Ok(self.noting(flow, || Resume::At(index))),
                Err(fault) => return Err(fault.at(statement.span.start)),
            }
        }
        Ok(Flow::Next)
    }

    fn noting(&mut self, flow: Flow, place: impl FnOnce() -> Resume) -> Flow {
        if matches!(flow, Flow::Yield(_)) {
            self.frame.resume.push(place());
        }
        flow
    }

    fn part(&mut self, statements: &[Stmt], place: impl FnOnce() -> Resume) -> Outcome<Flow> {
        let flow = self.block(statements)?;
        Ok(self.noting(flow, place))
    }

    fn statement(&mut self, statement: &Stmt) -> Outcome<Flow> {
        self.step()?;
        if self.is_tracing
            && let Some(source) = &self.frame.unit.source
        {
            self.host.statement(source, statement.span.start);
        }
        let done = match &statement.kind {
            StmtKind::If {
                branches,
                otherwise,
            } => return self.if_statement(branches, otherwise),
            StmtKind::While {
                test,
                body,
                otherwise,
            } => return self.while_statement(test, body, otherwise),
            StmtKind::For {
                target,
                iterable,
                body,
                otherwise,
            } => return self.for_statement(target, iterable, body, otherwise),
            StmtKind::TryExcept {
                body,
                handlers,
                otherwise,
            } => return self.try_except(body, handlers, otherwise),
            StmtKind::TryFinally { body, finally } => return self.try_finally(body, finally),
            StmtKind::Break => return Ok(Flow::Break),
            StmtKind::Continue => return Ok(Flow::Continue),
            StmtKind::Return(None) => return Ok(Flow::Return(Object::None)),
            StmtKind::Return(Some(value)) => return self.evaluate(value).map(Flow::Return),
            StmtKind::Yield(value) => return self.yield_statement(value),
            StmtKind::Raise(operands) => self.raised(operands).and_then(Err),
            StmtKind::Expr(value) => self.evaluate(value).map(drop),
            StmtKind::Assign { targets, value } => self.assign_all(targets, value),
            StmtKind::AugAssign { target, op, value } => self.augment(target, *op, value),
            StmtKind::Delete(targets) => self.delete(targets),
            StmtKind::Print {
                destination,
                values,
                newline,
            } => self.print(destination.as_deref(), values, *newline),
            StmtKind::Assert { test, message } => self.assert(test, message.as_deref()),
            StmtKind::Import(modules) => self.import_lazily(modules),
            StmtKind::ImportFrom { module, names } => self.import_from(&module.name, names),
            StmtKind::ImportAll(module) => self.import_all(&module.name),
            StmtKind::Def(function) => self.define_function(function),
            StmtKind::Class(class) => self.define_class(class),
            StmtKind::With { .. } => unsupported!("the with statement"),
            StmtKind::Exec(_) => unsupported!("the exec statement"),
            StmtKind::Pass | StmtKind::Global(_) => Ok(()),
        };
        done.map(|()| Flow::Next)
    }

    fn yield_statement(&mut self, value: &Expr) -> Outcome<Flow> {
        if self.frame.resume.pop().is_some() {
            return Ok(Flow::Next);
        }
        let value = self.evaluate(value)?;
        Ok(self.noting(Flow::Yield(value), || Resume::Body))
    }

    fn if_statement(&mut self, branches: &[Branch], otherwise: &[Stmt]) -> Outcome<Flow> {
        let mut index = 0;
        if let Some(Resume::At(chosen)) = self.frame.resume.pop() {
            index = chosen;
        } else {
            while index < branches.len() && !self.test(&branches[index].test)? {
                index += 1;
            }
        }
        self.part(
            branches.get(index).map_or(otherwise, |branch| &branch.body),
            || Resume::At(index),
        )
    }

    fn while_statement(&mut self, test: &Expr, body: &[Stmt], otherwise: &[Stmt]) -> Outcome<Flow> {
        let mut goes_on = match self.frame.resume.pop() {
            Some(place) => matches!(place, Resume::Body),
            None => self.test(test)?,
        };
        while goes_on {
            match self.part(body, || Resume::Body)? {
                Flow::Next | Flow::Continue => goes_on = self.test(test)?,
                Flow::Break => return Ok(Flow::Next),
                flow => return Ok(flow),
            }
        }
        self.part(otherwise, || Resume::Otherwise)
    }

    fn for_statement(
        &mut self,
        target: &Expr,
        iterable: &Expr,
        body: &[Stmt],
        otherwise: &[Stmt],
    ) -> Outcome<Flow> {
        let (iterator, mut resuming) = match self.frame.resume.pop() {
            Some(Resume::Iterating(iterator)) => (iterator, true),
            Some(_) => return self.part(otherwise, || Resume::Otherwise),
            None => (self.iterate_over(iterable)?, false),
        };
        while std::mem::take(&mut resuming) || self.assign_next(target, &iterator)? {
            match self.part(body, || Resume::Iterating(iterator.clone()))? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => return Ok(Flow::Next),
                flow => return Ok(flow),
            }
        }
        self.part(otherwise, || Resume::Otherwise)
    }

    pub(super) fn iterate_over(&mut self, iterable: &Expr) -> Outcome {
        let iterable = self.evaluate(iterable)?;
        self.iterate(&iterable)
    }

    /// False once the iterator has ended.
    pub(super) fn assign_next(&mut self, target: &Expr, iterator: &Object) -> Outcome<bool> {
        match self.next(iterator)? {
            Some(item) => self.assign(target, item).map(|()| true),
            None => Ok(false),
        }
    }

    fn try_except(
        &mut self,
        body: &[Stmt],
        handlers: &[Handler],
        otherwise: &[Stmt],
    ) -> Outcome<Flow> {
        let index = match self.frame.resume.pop() {
            Some(Resume::At(index)) => index,
            Some(Resume::Otherwise) => return self.part(otherwise, || Resume::Otherwise),
            _ => match self.part(body, || Resume::Body) {
                Ok(Flow::Next) => return self.part(otherwise, || Resume::Otherwise),
                Err(fault) if !fault.is_fatal() => self.choose_handler(handlers, fault)?,
                outcome => return outcome,
            },
        };
        self.part(&handlers[index].body, || Resume::At(index))
    }

    fn choose_handler(&mut self, handlers: &[Handler], mut fault: Fault) -> Outcome<usize> {
        let exception = self.begin_handling(&mut fault)?;
        for (index, handler) in handlers.iter().enumerate() {
            if let Some(class) = &handler.class {
                let pattern = self.evaluate(class)?;
                if !self.catches(&pattern, &exception)? {
                    continue;
                }
            }
            if let Some(target) = &handler.target {
                self.assign(target, exception)?;
            }
            return Ok(index);
        }
        Err(fault)
    }

    fn try_finally(&mut self, body: &[Stmt], finally: &[Stmt]) -> Outcome<Flow> {
        let pending = match self.frame.resume.pop() {
            Some(Resume::Finally(pending)) => pending,
            _ => match self.block(body) {
                Err(fault) if fault.is_fatal() => return Err(fault),
                outcome => outcome,
            },
        };
        match self.block(finally)? {
            Flow::Next => pending,
            flow => Ok(self.noting(flow, || Resume::Finally(pending))),
        }
    }
}
