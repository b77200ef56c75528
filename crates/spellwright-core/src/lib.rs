//! A spell rules engine for strategy games: castability, exact odds and casts.

mod catalog;
mod condition_array;
pub mod difficulty;
mod id_set;
mod ids;
mod mechanics;
pub mod suggest;
pub mod words;
mod world;

pub use catalog::*;
pub use condition_array::{ConditionArray, ConditionArrayError};
pub use id_set::IdSet;
pub use ids::*;
pub use world::*;
