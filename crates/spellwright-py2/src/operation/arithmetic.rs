//! Unary and binary operators, for every type.

use num_traits::Zero;

use crate::ast::{BinaryOp, UnaryOp};
use crate::interpreter::{Interpreter, Outcome, raise};
use crate::object::Object;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Plain(BinaryOp),
    /// `/` after `from __future__ import division`.
    TrueDivide,
}

impl Operator {
    /// The special methods: ordinary, reflected and in place.
    fn methods(self) -> [&'static str; 3] {
        macro_rules! named {
            ($stem:literal) => {
                [
                    concat!("__", $stem, "__"),
                    concat!("__r", $stem, "__"),
                    concat!("__i", $stem, "__"),
                ]
            };
        }
        let Operator::Plain(op) = self else {
            return named!("truediv");
        };
        match op {
            BinaryOp::Add => named!("add"),
            BinaryOp::Subtract => named!("sub"),
            BinaryOp::Multiply => named!("mul"),
            BinaryOp::Divide => named!("div"),
            BinaryOp::FloorDivide => named!("floordiv"),
            BinaryOp::Modulo => named!("mod"),
            BinaryOp::Power => named!("pow"),
            BinaryOp::ShiftLeft => named!("lshift"),
            BinaryOp::ShiftRight => named!("rshift"),
            BinaryOp::BitAnd => named!("and"),
            BinaryOp::BitOr => named!("or"),
            BinaryOp::BitXor => named!("xor"),
        }
    }
}

impl Interpreter<'_> {
    pub(crate) fn truth(&mut self, object: &Object) -> Outcome<bool> {
        Ok(match object {
            Object::None => false,
            Object::Bool(value) => *value,
            Object::Int(value) => *value != 0,
            Object::Long(value) => !value.is_zero(),
            Object::Float(value) => *value != 0.0,
            _ => match self.call_special(object, "__nonzero__", &[])? {
                Some(answer) => answer.integer()? != 0,
                None => self.length(object)? != Some(0),
            },
        })
    }

    pub(crate) fn unary(&mut self, op: UnaryOp, operand: &Object) -> Outcome {
        let (symbol, method) = match op {
            UnaryOp::Not => return Ok((!self.truth(operand)?).into()),
            UnaryOp::Negate => ('-', "__neg__"),
            UnaryOp::Plus => ('+', "__pos__"),
            UnaryOp::Invert => ('~', "__invert__"),
        };
        match (op, operand) {
            (UnaryOp::Negate, Object::Float(value)) => Ok((-value).into()),
            (UnaryOp::Plus, Object::Float(_)) => Ok(operand.clone()),
            (UnaryOp::Negate, _) if operand.is_integer() => {
                self.apply(BinaryOp::Subtract, &0.into(), operand)
            }
            (UnaryOp::Plus, _) if operand.is_integer() => {
                self.apply(BinaryOp::Add, &0.into(), operand)
            }
            (UnaryOp::Invert, _) if operand.is_integer() => {
                self.apply(BinaryOp::Subtract, &(-1).into(), operand)
            }
            _ => match self.call_special(operand, method, &[])? {
                Some(result) => Ok(result),
                None => raise!(
                    TypeError,
                    "bad operand type for unary {symbol}: '{}'",
                    operand.type_name()
                ),
            },
        }
    }

    pub(crate) fn apply(&mut self, op: BinaryOp, left: &Object, right: &Object) -> Outcome {
        self.binary(Operator::Plain(op), left, right)
    }

    pub(crate) fn binary(&mut self, operator: Operator, left: &Object, right: &Object) -> Outcome {
        let result = match operator {
            _ if left.is_number() && right.is_number() => self.calculate(operator, left, right)?,
            Operator::Plain(op) => self.combine(op, left, right)?,
            Operator::TrueDivide => None,
        };
        result.map_or_else(|| self.overloaded(operator, left, right), Ok)
    }

    fn overloaded(&mut self, operator: Operator, left: &Object, right: &Object) -> Outcome {
        let [method, reflected, _] = operator.methods();
        if let Some(result) = self.try_operator(left, method, right)? {
            return Ok(result);
        }
        if let Some(result) = self.try_operator(right, reflected, left)? {
            return Ok(result);
        }
        let symbol = match operator {
            Operator::Plain(op) => op.symbol(),
            Operator::TrueDivide => "/",
        };
        match (left.type_name(), symbol, right.type_name()) {
            ("str", "+", right) => {
                raise!(TypeError, "cannot concatenate 'str' and '{right}' objects")
            }
            (left, _, right) => raise!(
                TypeError,
                "unsupported operand type(s) for {symbol}: '{left}' and '{right}'"
            ),
        }
    }

    /// Calls a special method that may be absent or answer `NotImplemented`.
    pub(super) fn try_operator(
        &mut self,
        object: &Object,
        method: &str,
        other: &Object,
    ) -> Outcome<Option<Object>> {
        let result = self.call_special(object, method, std::slice::from_ref(other))?;
        Ok(result.filter(|result| !matches!(result, Object::NotImplemented)))
    }

    pub(crate) fn in_place(
        &mut self,
        operator: Operator,
        left: &Object,
        right: &Object,
    ) -> Outcome {
        match (operator, left) {
            (Operator::Plain(BinaryOp::Add), Object::List(items)) => self.extend(items, right)?,
            (Operator::Plain(_), Object::List(items)) => {
                let result = self.binary(operator, left, right)?;
                let Some(result) = result.as_items() else {
                    return Ok(result);
                };
                let result = result.to_vec();
                self.change(items, |items| *items = result);
            }
            (
                Operator::Plain(
                    op @ (BinaryOp::BitOr
                    | BinaryOp::BitAnd
                    | BinaryOp::BitXor
                    | BinaryOp::Subtract),
                ),
                Object::Set(table),
            ) if right.as_set().is_some() => self.update_set(op, table, right)?,
            _ => {
                return match self.try_operator(left, operator.methods()[2], right)? {
                    Some(result) => Ok(result),
                    None => self.binary(operator, left, right),
                };
            }
        }
        Ok(left.clone())
    }

    /// The operators of strings and containers.
    fn combine(&mut self, op: BinaryOp, left: &Object, right: &Object) -> Outcome<Option<Object>> {
        use {BinaryOp::*, Object::*};
        Ok(Some(match (op, left, right) {
            (Add, Str(a), Str(b)) => {
                self.reserve(a.len() + b.len())?;
                Object::string(
                    [a.as_str(), b.as_str()].concat(),
                    a.is_unicode || b.is_unicode,
                )
            }
            (Add, List(a), List(b)) | (Add, Tuple(a), Tuple(b)) => {
                self.reserve_items(a.len() + b.len())?;
                left.with_items([a.borrow().as_slice(), b.borrow().as_slice()].concat())
            }
            (Multiply, sequence, count) | (Multiply, count, sequence) if count.is_integer() => {
                return self.repeat(sequence, count.integer()?.try_into().unwrap_or(0));
            }
            (Modulo, Str(template), _) => self.format(template, right)?,
            (BitOr | BitAnd | BitXor | Subtract, Set(_) | FrozenSet(_), Set(_) | FrozenSet(_)) => {
                self.combine_sets(op, left, right)?
            }
            _ => return Ok(Option::None),
        }))
    }

    fn repeat(&mut self, sequence: &Object, count: usize) -> Outcome<Option<Object>> {
        Ok(Some(match sequence {
            Object::Str(text) => {
                self.reserve(text.len().saturating_mul(count))?;
                Object::string(text.repeat(count), text.is_unicode)
            }
            Object::List(items) | Object::Tuple(items) => {
                let length = items.len().saturating_mul(count);
                self.reserve_items(length)?;
                let mut repeated = Vec::with_capacity(length);
                repeated.extend(items.borrow().iter().cycle().take(length).cloned());
                sequence.with_items(repeated)
            }
            _ => return Ok(None),
        }))
    }
}

impl Object {
    /// A list if this is one, and otherwise a tuple.
    pub fn with_items(&self, items: Vec<Object>) -> Object {
        if matches!(self, Object::List(_)) {
            Object::list(items)
        } else {
            Object::tuple(items)
        }
    }
}
