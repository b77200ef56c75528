//! The rules of the game that spells lean on.

mod promotions;
mod unit_view;

pub(crate) use unit_view::UnitView;
