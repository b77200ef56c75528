//! The built-in functions on numbers and characters.

use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::{Native, native, optional};
use crate::ast::BinaryOp;
use crate::interpreter::{Interpreter, Outcome, raise};
use crate::object::Object;

pub(super) static FUNCTIONS: &[Native] = &[
    native("abs", 1, 1, abs),
    native("chr", 1, 1, |_, a| character(&a[0], false)),
    native("cmp", 2, 2, |vm, a| {
        Ok((vm.order(&a[0], &a[1])? as i32).into())
    }),
    native("divmod", 2, 2, |vm, a| {
        Ok(Object::tuple(vec![
            vm.apply(BinaryOp::FloorDivide, &a[0], &a[1])?,
            vm.apply(BinaryOp::Modulo, &a[0], &a[1])?,
        ]))
    }),
    native("hex", 1, 1, |vm, a| in_base(vm, "%#x", &a[0])),
    native("intern", 1, 1, |_, a| a[0].text().cloned().map(Object::Str)),
    native("oct", 1, 1, |vm, a| in_base(vm, "%#o", &a[0])),
    native("ord", 1, 1, |_, a| {
        match (a[0].text()?.length, a[0].text()?.chars().next()) {
            (1, Some(character)) => Ok((character as i32).into()),
            (length, _) => raise!(
                TypeError,
                "ord() expected a character, but string of length {length} found"
            ),
        }
    }),
    native("pow", 2, 3, pow),
    native("repr", 1, 1, |vm, a| Ok(vm.repr(&a[0])?.into())),
    native("round", 1, 2, round).keywords(&["number", "ndigits"]),
    native("unichr", 1, 1, |_, a| character(&a[0], true)),
];

pub(super) fn abs(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    match &a[0] {
        Object::Float(value) => Ok(value.abs().into()),
        Object::Long(value) => Ok(Object::long(value.abs())),
        other if let Some(value) = other.as_small() => Ok(i64::from(value).abs().into()),
        other => vm
            .call_special(other, "__abs__", &[])?
            .map_or_else(|| other.expected("a number"), Ok),
    }
}

fn character(code: &Object, is_unicode: bool) -> Outcome {
    let (name, end) = if is_unicode {
        ("unichr", 0x10000)
    } else {
        ("chr", 256)
    };
    match code.integer()? {
        code if (0..end).contains(&code) => Ok(Object::string(
            char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
            is_unicode,
        )),
        _ => raise!(ValueError, "{name}() arg not in range({end})"),
    }
}

fn in_base(vm: &mut Interpreter, template: &str, number: &Object) -> Outcome {
    if !number.is_integer() {
        return number.expected("an integer");
    }
    let suffix = if matches!(number, Object::Long(_)) {
        "L"
    } else {
        ""
    };
    vm.apply(
        BinaryOp::Modulo,
        &[template, suffix].concat().into(),
        number,
    )
}

fn pow(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let Some(modulus) = optional(a, 2) else {
        return vm.apply(BinaryOp::Power, &a[0], &a[1]);
    };
    match (a[0].as_big(), a[1].as_big(), modulus.as_big()) {
        (_, _, Some(modulus)) if modulus.is_zero() => {
            raise!(ValueError, "pow() 3rd argument cannot be 0")
        }
        (Some(base), Some(exponent), Some(modulus)) if !exponent.is_negative() => {
            (0..=exponent.bits()).try_for_each(|_| vm.reserve_bits(modulus.bits()))?;
            Ok(Object::int_or_long(
                base.mod_floor(&modulus).modpow(&exponent, &modulus),
            ))
        }
        _ => raise!(
            TypeError,
            "pow() with 3 arguments needs integers and an exponent that is not negative"
        ),
    }
}

/// Scales, rounds halves away from zero and scales back, as Python 2.4 does.
fn round(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let value = if a[0].is_instance() {
        vm.convert_to_float(&a[0])?
    } else {
        a[0].float()?
    };
    let digits = a.get(1).map_or(Ok(0), Object::integer)?.clamp(-308, 308) as i32;
    let scale = 10f64.powi(digits.abs());
    let rounded = if digits < 0 {
        (value / scale).round() * scale
    } else {
        (value * scale).round() / scale
    };
    Ok(if rounded.is_finite() { rounded } else { value }.into())
}
