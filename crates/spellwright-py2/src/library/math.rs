//! The `math` module.

use super::{Native, native};
use crate::interpreter::{Outcome, raise};
use crate::object::Object;

pub(super) static FUNCTIONS: &[Native] = &[
    native("acos", 1, 1, |_, a| unary(a, f64::acos)),
    native("asin", 1, 1, |_, a| unary(a, f64::asin)),
    native("atan", 1, 1, |_, a| unary(a, f64::atan)),
    native("ceil", 1, 1, |_, a| unary(a, f64::ceil)),
    native("cos", 1, 1, |_, a| unary(a, f64::cos)),
    native("cosh", 1, 1, |_, a| unary(a, f64::cosh)),
    native("degrees", 1, 1, |_, a| unary(a, f64::to_degrees)),
    native("exp", 1, 1, |_, a| unary(a, f64::exp)),
    native("fabs", 1, 1, |_, a| unary(a, f64::abs)),
    native("floor", 1, 1, |_, a| unary(a, f64::floor)),
    native("radians", 1, 1, |_, a| unary(a, f64::to_radians)),
    native("sin", 1, 1, |_, a| unary(a, f64::sin)),
    native("sinh", 1, 1, |_, a| unary(a, f64::sinh)),
    native("sqrt", 1, 1, |_, a| unary(a, f64::sqrt)),
    native("tan", 1, 1, |_, a| unary(a, f64::tan)),
    native("tanh", 1, 1, |_, a| unary(a, f64::tanh)),
    native("atan2", 2, 2, |_, a| binary(a, f64::atan2)),
    native("fmod", 2, 2, |_, a| binary(a, |x, y| x % y)),
    native("hypot", 2, 2, |_, a| binary(a, f64::hypot)),
    native("ldexp", 2, 2, |_, a| {
        binary(a, |x, exponent| x * exponent.trunc().exp2())
    }),
    native("pow", 2, 2, |_, a| binary(a, f64::powf)),
    native("log", 1, 2, |_, a| match a {
        [_] => unary(a, |x| positive(x).ln()),
        _ => binary(a, |x, base| positive(x).ln() / positive(base).ln()),
    }),
    native("log10", 1, 1, |_, a| unary(a, |x| positive(x).log10())),
    native("modf", 1, 1, |_, a| {
        let x = a[0].float()?;
        Ok(Object::tuple(vec![x.fract().into(), x.trunc().into()]))
    }),
];

fn positive(x: f64) -> f64 {
    if x > 0.0 { x } else { f64::NAN }
}

fn unary(a: &[Object], function: fn(f64) -> f64) -> Outcome {
    let x = a[0].float()?;
    checked(function(x), x.is_finite())
}

fn binary(a: &[Object], function: fn(f64, f64) -> f64) -> Outcome {
    let (x, y) = (a[0].float()?, a[1].float()?);
    checked(function(x, y), x.is_finite() && y.is_finite())
}

fn checked(result: f64, from_finite: bool) -> Outcome {
    match result {
        _ if from_finite && result.is_nan() => raise!(ValueError, "math domain error"),
        _ if from_finite && result.is_infinite() => raise!(OverflowError, "math range error"),
        _ => Ok(result.into()),
    }
}
