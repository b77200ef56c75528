//! What operators, attributes and conversions do to each type.

mod arithmetic;
mod attribute;
mod class;
mod compare;
mod float;
mod format;
mod iterate;
mod key;
mod number;
mod repr;
mod subscript;

pub(crate) use arithmetic::Operator;
pub(crate) use float::float_repr;
pub(crate) use repr::quoted;
pub(crate) use subscript::{position, slice_bounds};
