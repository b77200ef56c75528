//! Arithmetic on `int`, `long` and `float`. An `int` has 32 bits, as in the game.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::Operator;
use crate::ast::BinaryOp::{self, *};
use crate::interpreter::{Fault, Interpreter, Outcome, raise};
use crate::object::Object;

/// Multiplying and printing take more than linear time, so memory alone is too loose a bound.
const MAX_LONG_BITS: u64 = 1 << 16;

impl Interpreter<'_> {
    /// Gives nothing for a bitwise operator on a float.
    pub(super) fn calculate(
        &mut self,
        operator: Operator,
        left: &Object,
        right: &Object,
    ) -> Outcome<Option<Object>> {
        let Operator::Plain(op) = operator else {
            return floats(Divide, left.float()?, right.float()?);
        };
        if let (Some(a), Some(b)) = (left.as_small(), right.as_small())
            && let Some(result) = small(op, a.into(), b.into())
        {
            let stays_bool = matches!(
                (op, left, right),
                (BitAnd | BitOr | BitXor, Object::Bool(_), Object::Bool(_))
            );
            return Ok(Some(if stays_bool {
                (result != 0).into()
            } else {
                result.into()
            }));
        }
        match (left.as_big(), right.as_big()) {
            (Some(a), Some(b)) if !(op == Power && b.is_negative()) => {
                let result = self.longs(op, a, b)?;
                let stays_long =
                    matches!(left, Object::Long(_)) || matches!(right, Object::Long(_));
                Ok(Some(if stays_long {
                    Object::long(result)
                } else {
                    Object::int_or_long(result)
                }))
            }
            _ => floats(op, left.float()?, right.float()?),
        }
    }

    /// Pays for work on a number of this size.
    pub(crate) fn reserve_bits(&mut self, bits: u64) -> Outcome<()> {
        if bits > MAX_LONG_BITS {
            return Err(Fault::limit(format!(
                "the script needs more memory for one integer than {MAX_LONG_BITS} bits"
            )));
        }
        let words = bits as usize / 64;
        self.scan(words * words * 8)
    }

    fn longs(&mut self, op: BinaryOp, a: BigInt, b: BigInt) -> Outcome<BigInt> {
        let count = b.to_u64().unwrap_or(u64::MAX);
        match op {
            Divide | FloorDivide | Modulo if b.is_zero() => {
                return raise!(ZeroDivisionError, "integer division or modulo by zero");
            }
            ShiftLeft | ShiftRight if b.is_negative() => {
                return raise!(ValueError, "negative shift count");
            }
            ShiftLeft if a.is_zero() => return Ok(a),
            // Powers of 0, 1 and -1 depend only on whether the exponent is zero, odd or even.
            Power if a.bits() <= 1 && count > 2 => {
                return Ok(a.pow(if b.is_odd() { 1 } else { 2 }));
            }
            _ => {}
        }
        self.reserve_bits(match op {
            Multiply => a.bits() + b.bits(),
            Power => a.bits().saturating_sub(1).saturating_mul(count),
            ShiftLeft => a.bits().saturating_add(count),
            _ => a.bits().max(b.bits()),
        })?;
        Ok(match op {
            Add => a + b,
            Subtract => a - b,
            Multiply => a * b,
            Divide | FloorDivide => a.div_floor(&b),
            Modulo => a.mod_floor(&b),
            Power => a.pow(count as u32),
            ShiftLeft => a << count,
            ShiftRight => a >> count.min(MAX_LONG_BITS + 1),
            BitAnd => a & b,
            BitOr => a | b,
            BitXor => a ^ b,
        })
    }

    pub(crate) fn parse_long(&mut self, digits: &str, radix: u32) -> Outcome<Option<BigInt>> {
        self.reserve_bits(digits.len() as u64 * u64::from(radix.ilog2()))?;
        let is_valid = digits.chars().all(|digit| digit.is_digit(radix));
        Ok(BigInt::parse_bytes(digits.as_bytes(), radix).filter(|_| is_valid))
    }
}

/// The common cases, for operands of 32 bits; nothing for errors and for results beyond 64.
fn small(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    match op {
        Add => Some(a + b),
        Subtract => Some(a - b),
        Multiply => Some(a * b),
        Divide | FloorDivide => (b != 0).then(|| Integer::div_floor(&a, &b)),
        Modulo => (b != 0).then(|| a.mod_floor(&b)),
        Power => a.checked_pow(b.try_into().ok()?),
        ShiftLeft => (0..32).contains(&b).then(|| a << b),
        ShiftRight => (b >= 0).then(|| a >> b.min(63)),
        BitAnd => Some(a & b),
        BitOr => Some(a | b),
        BitXor => Some(a ^ b),
    }
}

fn floats(op: BinaryOp, a: f64, b: f64) -> Outcome<Option<Object>> {
    let modulo = || match a % b {
        0.0 => 0f64.copysign(b),
        rest if (rest < 0.0) != (b < 0.0) => rest + b,
        rest => rest,
    };
    Ok(Some(Object::Float(match op {
        Divide | FloorDivide | Modulo if b == 0.0 => {
            return raise!(ZeroDivisionError, "float division");
        }
        Add => a + b,
        Subtract => a - b,
        Multiply => a * b,
        Divide => a / b,
        FloorDivide => ((a - modulo()) / b).round().copysign(a / b),
        Modulo => modulo(),
        Power if a == 0.0 && b < 0.0 => {
            return raise!(
                ZeroDivisionError,
                "0.0 cannot be raised to a negative power"
            );
        }
        Power if a < 0.0 && b.fract() != 0.0 => {
            return raise!(
                ValueError,
                "negative number cannot be raised to a fractional power"
            );
        }
        Power if a.is_finite() && a.powf(b).is_infinite() => {
            return raise!(OverflowError, "result too large");
        }
        Power => a.powf(b),
        ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor => return Ok(None),
    })))
}
