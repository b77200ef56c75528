//! Expressions.

use super::{Interpreter, Outcome, unsupported};
use crate::ast::{BinaryOp, CompareOp, Expr, ExprKind};
use crate::object::{Object, Ref, Table};
use crate::operation::Operator;

impl Interpreter<'_> {
    pub(super) fn evaluate(&mut self, expression: &Expr) -> Outcome {
        self.value_of(&expression.kind)
            .map_err(|fault| fault.at(expression.span.start))
    }

    pub(super) fn evaluate_all(&mut self, expressions: &[Expr]) -> Outcome<Vec<Object>> {
        let mut values = Vec::with_capacity(expressions.len());
        for expression in expressions {
            values.push(self.evaluate(expression)?);
        }
        Ok(values)
    }

    pub(super) fn test(&mut self, condition: &Expr) -> Outcome<bool> {
        let value = self.evaluate(condition)?;
        self.truth(&value)
    }

    pub(super) fn operator(&self, op: BinaryOp) -> Operator {
        match op {
            BinaryOp::Divide if self.frame.unit.true_division => Operator::TrueDivide,
            _ => Operator::Plain(op),
        }
    }

    fn value_of(&mut self, kind: &ExprKind) -> Outcome {
        self.step()?;
        match kind {
            ExprKind::Name(name) => self.load(name),
            ExprKind::Int(value) => Ok(Object::Int(*value)),
            ExprKind::Long { digits, radix } => self
                .parse_long(digits, *radix)
                .map(|value| Object::long(value.unwrap_or_default())),
            ExprKind::Float(value) => Ok(Object::Float(*value)),
            ExprKind::Conditional { .. } => unsupported!("a conditional expression"),
            ExprKind::Imaginary(_) => unsupported!("a complex number"),
            ExprKind::Str(text) => self
                .scan(text.len())
                .map(|()| Object::string(&**text, false)),
            ExprKind::Unicode(text) => self
                .scan(text.len())
                .map(|()| Object::string(&**text, true)),
            ExprKind::Ellipsis => Ok(Object::Ellipsis),
            ExprKind::Tuple(items) => self.evaluate_all(items).map(Object::tuple),
            ExprKind::List(items) => self.evaluate_all(items).map(Object::list),
            ExprKind::Dict(entries) => self.dict_display(entries),
            ExprKind::ListComprehension(comprehension) => self.list_comprehension(comprehension),
            ExprKind::Generator(generator) => self.generator_expression(generator),
            ExprKind::Lambda(function) => self.function(function),
            ExprKind::Repr(operand) => {
                self.with_value(operand, |vm, operand| vm.repr(operand).map(Object::from))
            }
            ExprKind::Attribute { object, name } => {
                self.with_value(object, |vm, object| vm.attribute(object, &name.name))
            }
            ExprKind::Subscript { object, index } => self.with_values(object, index, Self::item),
            ExprKind::Slice { lower, upper, step } => self.slice([lower, upper, step]),
            ExprKind::Call(call) => self.call_expression(call),
            ExprKind::Unary { op, operand } => {
                self.with_value(operand, |vm, operand| vm.unary(*op, operand))
            }
            ExprKind::Binary { left, op, right } => {
                self.with_values(left, right, |vm, left, right| {
                    vm.binary(vm.operator(*op), left, right)
                })
            }
            ExprKind::And(operands) => self.first_that_is(false, operands),
            ExprKind::Or(operands) => self.first_that_is(true, operands),
            ExprKind::Compare { left, rest } => self.comparison_chain(left, rest),
        }
    }

    fn with_value(
        &mut self,
        operand: &Expr,
        apply: impl FnOnce(&mut Self, &Object) -> Outcome,
    ) -> Outcome {
        let operand = self.evaluate(operand)?;
        apply(self, &operand)
    }

    fn with_values(
        &mut self,
        left: &Expr,
        right: &Expr,
        apply: impl FnOnce(&mut Self, &Object, &Object) -> Outcome,
    ) -> Outcome {
        let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
        apply(self, &left, &right)
    }

    fn dict_display(&mut self, entries: &[(Expr, Expr)]) -> Outcome {
        let table = Table::default().into();
        for (key, value) in entries {
            // Python 2.4 evaluates the value first.
            let (value, key) = (self.evaluate(value)?, self.evaluate(key)?);
            self.insert(&table, &key, value)?;
        }
        Ok(Object::Dict(table))
    }

    fn slice(&mut self, parts: [&Option<Box<Expr>>; 3]) -> Outcome {
        let mut values: [Object; 3] = Default::default();
        for (value, part) in values.iter_mut().zip(parts) {
            if let Some(part) = part {
                *value = self.evaluate(part)?;
            }
        }
        Ok(Object::Slice(Ref::new(values)))
    }

    /// The first operand with this truth value, or else the last.
    fn first_that_is(&mut self, wanted: bool, operands: &[Expr]) -> Outcome {
        let mut value = Object::None;
        for (index, operand) in operands.iter().enumerate() {
            value = self.evaluate(operand)?;
            if index + 1 < operands.len() && self.truth(&value)? == wanted {
                break;
            }
        }
        Ok(value)
    }

    fn comparison_chain(&mut self, first: &Expr, rest: &[(CompareOp, Expr)]) -> Outcome {
        let (mut left, mut result) = (self.evaluate(first)?, Object::Bool(true));
        for (op, right) in rest {
            if !self.truth(&result)? {
                break;
            }
            let right = self.evaluate(right)?;
            result = self.compare(*op, &left, &right)?;
            left = right;
        }
        Ok(result)
    }
}
