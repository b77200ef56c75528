//! FreeCol's starting units and tile production, by difficulty level.
//!
//! [`Rules::load`] reads a rule set and its mods as the game of their day would, and
//! [`Rules::resolve`] gives the [`Row`]s of one [`Level`].

mod check;
mod game;
mod load;
mod migrate;
mod model;
mod names;
mod resolve;
mod row;
mod rules;
mod spreadsheet;
#[doc(hidden)]
pub mod survey;

pub use game::Game;
#[doc(hidden)]
pub use load::files::is_mod_without_rules;
#[doc(hidden)]
pub use migrate::{Migration, migrate};
pub use model::Level;
pub use names::Names;
pub use row::{Difference, Key, Kind, Loser, Row, Value, differences};
pub use rules::Rules;
#[doc(hidden)]
pub use spreadsheet::spreadsheet_text;
