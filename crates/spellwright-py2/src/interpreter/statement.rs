//! Statements that hold no blocks of control flow: assignments, definitions and the like.

use std::sync::Arc;

use super::{Activation, Fault, Interpreter, Outcome, raise};
use crate::ast::{self, BinaryOp, Expr, ExprKind, Stmt, StmtKind};
use crate::object::{Function, Namespace, Object, Ref, Table};

impl Interpreter<'_> {
    pub(super) fn assign_all(&mut self, targets: &[Expr], value: &Expr) -> Outcome<()> {
        let value = self.evaluate(value)?;
        targets
            .iter()
            .try_for_each(|target| self.assign(target, value.clone()))
    }

    pub(super) fn assign(&mut self, target: &Expr, value: Object) -> Outcome<()> {
        match &target.kind {
            ExprKind::Name(name) => {
                self.store(name, value);
                Ok(())
            }
            ExprKind::Tuple(targets) | ExprKind::List(targets) => {
                let values = self.unpack(&value, targets.len())?;
                targets
                    .iter()
                    .zip(values)
                    .try_for_each(|(target, value)| self.assign(target, value))
            }
            _ => self.change_part(target, Some(value)),
        }
    }

    pub(super) fn delete(&mut self, targets: &[Expr]) -> Outcome<()> {
        targets.iter().try_for_each(|target| match &target.kind {
            ExprKind::Name(name) => self.unbind(name),
            ExprKind::Tuple(targets) | ExprKind::List(targets) => self.delete(targets),
            _ => self.change_part(target, None),
        })
    }

    /// Assigns to an attribute or subscript or, without a value, deletes it.
    fn change_part(&mut self, target: &Expr, value: Option<Object>) -> Outcome<()> {
        match &target.kind {
            ExprKind::Attribute { object, name } => {
                let object = self.evaluate(object)?;
                self.set_attribute(&object, &name.name, value)
            }
            ExprKind::Subscript { object, index } => {
                let (object, index) = (self.evaluate(object)?, self.evaluate(index)?);
                self.set_item(&object, &index, value)
            }
            _ => raise!(SyntaxError, "cannot assign to this expression"),
        }
    }

    pub(super) fn augment(&mut self, target: &Expr, op: BinaryOp, operand: &Expr) -> Outcome<()> {
        let update = |vm: &mut Self, current: Object| {
            let operand = vm.evaluate(operand)?;
            vm.in_place(vm.operator(op), &current, &operand)
        };
        match &target.kind {
            ExprKind::Attribute { object, name } => {
                let object = self.evaluate(object)?;
                let current = self.attribute(&object, &name.name)?;
                let value = update(self, current)?;
                self.set_attribute(&object, &name.name, Some(value))
            }
            ExprKind::Subscript { object, index } => {
                let (object, index) = (self.evaluate(object)?, self.evaluate(index)?);
                let current = self.item(&object, &index)?;
                let value = update(self, current)?;
                self.set_item(&object, &index, Some(value))
            }
            _ => {
                let current = self.evaluate(target)?;
                let value = update(self, current)?;
                self.assign(target, value)
            }
        }
    }

    pub(super) fn assert(&mut self, test: &Expr, message: Option<&Expr>) -> Outcome<()> {
        if self.test(test)? {
            return Ok(());
        }
        let message = message.map(|message| self.evaluate(message)).transpose()?;
        Err(Fault::builtin("AssertionError", message))
    }

    pub(super) fn define_function(&mut self, code: &Arc<ast::Function>) -> Outcome<()> {
        let decorators = self.evaluate_all(&code.decorators)?;
        let mut function = self.function(code)?;
        for decorator in decorators.iter().rev() {
            function = self.call(decorator, &[function])?;
        }
        self.store(&code.name.name, function);
        Ok(())
    }

    pub(super) fn function(&mut self, code: &Arc<ast::Function>) -> Outcome {
        let defaults = code
            .parameters
            .positional
            .iter()
            .filter_map(|parameter| parameter.default.as_ref());
        Ok(Object::Function(Ref::new(Function {
            code: code.clone(),
            defaults: defaults
                .map(|default| self.evaluate(default))
                .collect::<Outcome<_>>()?,
            unit: self.frame.unit.clone(),
            closure: self.frame.variables.clone(),
            attributes: Table::default().into(),
        })))
    }

    pub(super) fn define_class(&mut self, code: &Arc<ast::Class>) -> Outcome<()> {
        let bases = self.evaluate_all(&code.bases)?;
        let module = &self.frame.unit.module;
        let default_metaclass = module
            .globals
            .borrow()
            .named("__metaclass__")
            .filter(|_| bases.is_empty());
        let preset = [
            (
                "__module__",
                module
                    .globals
                    .borrow()
                    .named("__name__")
                    .unwrap_or_default(),
            ),
            ("__doc__", Object::docstring(&code.body)),
        ];
        let metaclass = default_metaclass.map(|metaclass| ("__metaclass__", metaclass));
        let members: Namespace = preset
            .into_iter()
            .chain(metaclass)
            .collect::<Table>()
            .into();
        let mut frame = Activation::new(self.frame.unit.clone());
        frame.names = Some(members.clone());
        frame.variables.clone_from(&self.frame.variables);
        frame.class = Some(code.clone());
        self.run(&mut frame, |vm| vm.block(&code.body))?;
        let class = self.class(&code.name.name, &bases, members)?;
        self.store(&code.name.name, class);
        Ok(())
    }
}

impl Object {
    pub fn docstring(body: &[Stmt]) -> Object {
        match body.first().map(|first| &first.kind) {
            Some(StmtKind::Expr(first)) => first.as_str().map_or(Object::None, Object::from),
            _ => Object::None,
        }
    }
}
