//! Dice that take a step down each of its possible paths in turn.

use crate::{Dice, GameRandom, Roll};

/// The most rolls on one path. A script that rolls until it succeeds has a path without an end.
const MOST_ROLLS: usize = 64;
/// A roll with more outcomes than this is wide. Those of real spells have a few hundred at most.
const WIDE_ROLL: usize = 1000;

/// Run a step, read [`Explorer::chance`], and run it again for as long as
/// [`Explorer::advance`] finds another path.
#[derive(Default)]
pub(super) struct Explorer {
    path: Vec<Fork>,
    depth: usize,
    /// Takes over past [`MOST_ROLLS`], so that the step comes to an end.
    escape: Option<GameRandom>,
}

struct Fork {
    outcomes: Vec<(u32, f64)>,
    taken: usize,
}

impl Explorer {
    /// The probability of the path just run.
    pub fn chance(&self) -> f64 {
        self.path
            .iter()
            .map(|fork| fork.outcomes[fork.taken].1)
            .product()
    }

    /// Whether the path just run is one of several.
    pub fn has_forked(&self) -> bool {
        self.path.iter().any(|fork| fork.outcomes.len() > 1)
    }

    /// Whether the path just run has a [wide roll](WIDE_ROLL).
    pub fn has_wide_roll(&self) -> bool {
        self.path.iter().any(|fork| fork.outcomes.len() > WIDE_ROLL)
    }

    /// Whether a path was too long to follow.
    pub fn gave_up(&self) -> bool {
        self.escape.is_some()
    }

    pub fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some(fork) = self.path.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.outcomes.len() {
                return true;
            }
            self.path.pop();
        }
        false
    }
}

impl Dice for Explorer {
    fn roll(&mut self, roll: Roll) -> u32 {
        if self.depth == MOST_ROLLS {
            return self.escape.get_or_insert(GameRandom::new(0)).roll(roll);
        }
        if self.depth == self.path.len() {
            self.path.push(Fork {
                outcomes: roll.odds.outcomes(),
                taken: 0,
            });
        }
        let fork = &self.path[self.depth];
        self.depth += 1;
        fork.outcomes[fork.taken].0
    }
}
