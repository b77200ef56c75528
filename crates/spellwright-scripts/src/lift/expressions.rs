//! Expressions and arithmetic.

use std::cell::RefCell;
use std::rc::Rc;

use spellwright_py2::ast::{BinaryOp, Expr, ExprKind, UnaryOp};

use super::Outcome;
use super::budget::STORING;
use super::logic::Guard;
use super::machine::Machine;
use super::value::{Coordinate, Speed, Val};

/// Of expressions and calls together.
const DEEPEST: usize = 60;
/// In bytes, of a string that is joined from others.
const LONGEST_TEXT: usize = 1000;

impl<'a> Machine<'a> {
    pub fn evaluate(&mut self, expression: &'a Expr) -> Outcome<Val<'a>> {
        if self.depth == DEEPEST {
            return self.stop("calls that go too deep");
        }
        self.afford(STORING + own_text(expression).map_or(0, str::len))?;
        let outer = std::mem::replace(&mut self.span, expression.span);
        self.depth += 1;
        let value = self.value_of(expression);
        self.depth -= 1;
        self.span = outer;
        value.inspect(|it| self.keeper.keep(it))
    }

    pub fn evaluate_all(&mut self, expressions: &'a [Expr]) -> Outcome<Vec<Val<'a>>> {
        expressions.iter().map(|it| self.evaluate(it)).collect()
    }

    /// When an expression is true. It is not looked at where nothing runs.
    pub fn test(&mut self, expression: &'a Expr) -> Outcome<Guard> {
        if self.live == Guard::NEVER {
            return Ok(Guard::NEVER);
        }
        let value = self.evaluate(expression)?;
        self.span = expression.span;
        self.truth(&value)
    }

    fn value_of(&mut self, expression: &'a Expr) -> Outcome<Val<'a>> {
        Ok(match &expression.kind {
            ExprKind::Name(name) => self.look_up(name)?,
            ExprKind::Int(number) => Val::Int((*number).into()),
            ExprKind::Str(text) | ExprKind::Unicode(text) => Val::Str((**text).into()),
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                let items = self.evaluate_all(items)?;
                self.list_of(items)
            }
            ExprKind::Dict(pairs) => {
                let pairs = pairs
                    .iter()
                    .map(|(key, value)| Ok((self.evaluate(key)?, self.evaluate(value)?)));
                Val::Dict(Rc::new(RefCell::new(pairs.collect::<Outcome<_>>()?)))
            }
            ExprKind::ListComprehension(it) => self.comprehend(it)?,
            ExprKind::Generator(it) => self.comprehend(&it.comprehension)?,
            ExprKind::Lambda(function) => self.closure(function, None),
            ExprKind::Attribute { object, name } => {
                let object = self.evaluate(object)?;
                self.for_cases(&[object], &mut |it, object| {
                    it.attribute(&object[0], &name.name)
                })?
            }
            ExprKind::Subscript { object, index } => {
                let (object, index) = (self.evaluate(object)?, self.evaluate(index)?);
                self.subscript(object, index)?
            }
            ExprKind::Call(call) => self.call_expression(call)?,
            ExprKind::Unary {
                op: UnaryOp::Not,
                operand,
            } => {
                let holds = self.test(operand)?;
                Val::Truth(self.logic.not(holds))
            }
            ExprKind::Unary {
                op: UnaryOp::Negate,
                operand,
            } => {
                let operand = self.evaluate(operand)?;
                self.arithmetic(BinaryOp::Multiply, operand, Val::Int(-1))?
            }
            ExprKind::Unary {
                op: UnaryOp::Plus,
                operand,
            } => self.evaluate(operand)?,
            ExprKind::Binary { left, op, right } => {
                let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
                self.arithmetic(*op, left, right)?
            }
            ExprKind::And(operands) => self.short_circuit(operands, false)?,
            ExprKind::Or(operands) => self.short_circuit(operands, true)?,
            ExprKind::Compare { left, rest } => {
                let (mut left, mut holds) = (self.evaluate(left)?, Guard::ALWAYS);
                for (op, right) in rest {
                    let right = self.evaluate(right)?;
                    let link = self.compare(*op, left, right.clone())?;
                    (left, holds) = (right, self.logic.and(holds, link));
                }
                Val::Truth(holds)
            }
            ExprKind::Float(_) => self.opaque("a fraction"),
            _ => self.opaque("this kind of expression"),
        })
    }

    /// The first operand whose truth is `decisive`, or else the last.
    fn short_circuit(&mut self, operands: &'a [Expr], decisive: bool) -> Outcome<Val<'a>> {
        let (mut cases, mut undecided) = (Vec::new(), Guard::ALWAYS);
        for (index, operand) in operands.iter().enumerate() {
            if self.logic.and(self.live, undecided) == Guard::NEVER {
                break;
            }
            let value = self.under(undecided, |it| it.evaluate(operand))?;
            let decides = match index + 1 == operands.len() {
                true => Guard::ALWAYS,
                false => {
                    let holds = self.under(undecided, |it| it.truth(&value))?;
                    if decisive {
                        holds
                    } else {
                        self.logic.not(holds)
                    }
                }
            };
            cases.push((self.logic.and(undecided, decides), value));
            undecided = self.logic.without(undecided, decides);
        }
        Ok(self.join(cases))
    }

    pub fn arithmetic(&mut self, op: BinaryOp, left: Val<'a>, right: Val<'a>) -> Outcome<Val<'a>> {
        let operands = [left, right].map(|it| self.as_number(it));
        self.for_cases(&operands, &mut |it, operands| {
            let [left, right] = [&operands[0], &operands[1]];
            if let (Val::List(_), Val::List(_), BinaryOp::Add) = (left, right, op) {
                let both = it.new_list();
                it.extend(&both, left)?;
                it.extend(&both, right)?;
                return Ok(Val::List(both));
            }
            Ok(combine(op, left, right).unwrap_or_else(|| {
                it.obscure(&[left, right], "an amount that is computed from the world")
            }))
        })
    }

    /// A truth as the 0 or 1 that it is to Python.
    pub fn as_number(&mut self, value: Val<'a>) -> Val<'a> {
        let Val::Truth(holds) = value else {
            return value;
        };
        let fails = self.logic.not(holds);
        self.join([(holds, Val::Int(1)), (fails, Val::Int(0))])
    }
}

/// The name or string that an expression's value may hold a copy of.
fn own_text(expression: &Expr) -> Option<&str> {
    match &expression.kind {
        ExprKind::Attribute { name, .. } => Some(&name.name),
        _ => expression.as_name().or(expression.as_str()),
    }
}

fn combine<'a>(op: BinaryOp, left: &Val<'a>, right: &Val<'a>) -> Option<Val<'a>> {
    use BinaryOp::{Add, Divide, FloorDivide, Modulo, Multiply, Subtract};
    // The game's numbers have 32 bits, and so no product of two overflows ours.
    let fits = |number: i64| i32::try_from(number).ok().map(i64::from);
    match (left, op, right) {
        (Val::Str(a), Add, Val::Str(b)) if a.len() + b.len() < LONGEST_TEXT => {
            Some(Val::Str(format!("{a}{b}").into()))
        }
        (&Val::Int(a), _, &Val::Int(b)) => {
            let floor = || {
                a.checked_div_euclid(b)
                    .map(|it| it - i64::from(b < 0 && a % b != 0))
            };
            Some(Val::Int(fits(match op {
                Add => a + b,
                Subtract => a - b,
                Multiply => a * b,
                Divide | FloorDivide => floor()?,
                Modulo => a - floor()? * b,
                _ => return None,
            })?))
        }
        (Val::Int(_), Add | Multiply, _) => combine(op, right, left),
        (Val::Int(_), Subtract, _) => combine(Add, &combine(Multiply, right, &Val::Int(-1))?, left),
        (_, Subtract, &Val::Int(b)) => combine(Add, left, &Val::Int(-b)),
        (
            &Val::Number {
                variable,
                scale,
                offset,
            },
            Add,
            &Val::Int(b),
        ) => Some(Val::Number {
            variable,
            scale,
            offset: fits(offset + b)?,
        }),
        (Val::Number { .. }, Multiply, Val::Int(0)) => Some(Val::Int(0)),
        (
            &Val::Number {
                variable,
                scale,
                offset,
            },
            Multiply,
            &Val::Int(b),
        ) => Some(Val::Number {
            variable,
            scale: fits(scale * b)?,
            offset: fits(offset * b)?,
        }),
        (&Val::Roll(roll, offset), Add, &Val::Int(b)) => Some(Val::Roll(roll, fits(offset + b)?)),
        (&Val::Speed(Speed::Percent(a)), Multiply, &Val::Int(b)) => {
            Some(Val::Speed(Speed::Percent(fits(a * b)?)))
        }
        (&Val::Speed(Speed::Percent(turns)), Divide | FloorDivide, Val::Int(100)) => {
            Some(Val::Speed(Speed::Scaled(turns)))
        }
        (&Val::Coordinate(it), Add, &Val::Int(b)) => Some(Val::Coordinate(Coordinate {
            shift: fits(it.shift + b)?,
            ..it
        })),
        (&Val::Coordinate(a), Add, &Val::Coordinate(b))
            if a.origin.and(b.origin).is_none() && a.step.and(b.step).is_none() =>
        {
            Some(Val::Coordinate(Coordinate {
                origin: a.origin.or(b.origin),
                shift: fits(a.shift + b.shift)?,
                step: a.step.or(b.step),
            }))
        }
        _ => None,
    }
}
