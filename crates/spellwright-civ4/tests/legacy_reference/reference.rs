//! The game's handling of legacy spells, written down as plainly as possible.
//!
//! It shares data types and the catalog's tables with the engine, and no rule. It departs from
//! the game only where the engine does so on purpose: it knows no invisibility, closed borders,
//! cargo or capture of cities, and holding a unit stops neither a delay nor a summon's timer.

mod board;
mod can_cast;
mod cast;
mod land;
mod spell;
mod targets;
mod units;

pub use board::Board;
pub use cast::Play;
pub use spell::LegacySpell;

/// What a spell's Python conditions answer.
#[derive(Clone, Copy, Debug)]
pub struct Answers {
    pub requirement: bool,
    pub alternate: bool,
}
