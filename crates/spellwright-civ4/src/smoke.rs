//! Casts spells in generated worlds, to see whether their scripts survive.

mod fault;
mod hints;
mod run;
mod trial;
mod watcher;

use std::fmt;

use rayon::prelude::*;
use spellwright_core::SpellId;

use crate::Mod;
pub use fault::{Fault, FaultKind};
pub use hints::ScriptHints;

/// What became of one spell.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SpellReport {
    /// The spell.
    pub spell: SpellId,
    /// The result in a word.
    pub outcome: Outcome,
    /// In how many worlds it was tried, not counting the search for one that suits it.
    pub worlds: usize,
    /// In how many of them it was cast to the end.
    pub casts: usize,
    /// Each distinct way in which its scripts gave no answer.
    pub faults: Vec<Fault>,
    /// What kept it from being cast, where no fault says so.
    pub reasons: Vec<String>,
}

/// The result for one spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It was cast, and no script raised an exception.
    Ok,
    /// A script raised an exception, ran away or made a call that can crash the game.
    Raised,
    /// For a human player, it needs something that cannot be run here.
    Unsupported,
    /// No world was found in which it can be cast.
    NotReached,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: [Self; 4] = [Self::Ok, Self::Raised, Self::Unsupported, Self::NotReached];
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ok => "ok",
            Self::Raised => "raised",
            Self::Unsupported => "unsupported",
            Self::NotReached => "not-reached",
        })
    }
}

/// Tries the spells in parallel. A spell's report depends only on the mod and the seed.
pub fn run(game_mod: &Mod, spells: &[SpellId], seed: u32) -> Vec<SpellReport> {
    let hints = ScriptHints::new(game_mod);
    let spells = spells.par_iter().with_max_len(1);
    spells
        .map(|&spell| run::report(game_mod, &hints, spell, seed))
        .collect()
}
