//! Where chance comes from. A cast and its preview differ only in their dice.

use crate::Entity;

/// A source of outcomes for rolls.
pub trait Dice {
    /// The outcome of a roll: one of the values that its [`Odds`] allow.
    fn roll(&mut self, roll: Roll) -> u32;
}

/// One question put to the dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roll {
    /// What it decides.
    pub purpose: Purpose,
    /// Whom it concerns.
    pub entity: Entity,
    /// Its possible outcomes.
    pub odds: Odds,
}

/// What a roll decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Whether an effect with an `iSuccessChance` works, or a mutation takes.
    Chance,
    /// Whether a unit resists.
    Resistance,
    /// How much damage is dealt, before resistance.
    Damage,
    /// Whether the caster fumbles the spell.
    Miscast,
    /// How much `iRandomAmount` adds.
    Amount,
    /// Something that a script asked.
    Script,
}

/// The outcomes of a roll, and their weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Odds {
    /// 1 with this percent chance, otherwise 0.
    Percent(u32),
    /// Any number below this, each as likely; 0 if there is none.
    Below(u16),
    /// The sum of two numbers below `sides`.
    TwoDice {
        /// The number of faces of each die.
        sides: u16,
        /// Every sum from here up has the same consequence.
        enough: u32,
    },
}

impl Odds {
    /// An outcome from a generator of numbers below its argument, with the game's own draws.
    pub fn draw(self, mut below: impl FnMut(u16) -> u32) -> u32 {
        match self {
            Self::Percent(chance) => u32::from(below(100) < chance),
            Self::Below(bound) => below(bound),
            Self::TwoDice { sides, .. } => below(sides).saturating_add(below(sides)),
        }
    }

    /// The lowest outcome that can occur.
    pub fn min(self) -> u32 {
        u32::from(matches!(self, Self::Percent(100..)))
    }

    /// The highest outcome that can occur.
    pub fn max(self) -> u32 {
        match self {
            Self::Percent(chance) => u32::from(chance > 0),
            Self::Below(bound) => bound.saturating_sub(1).into(),
            Self::TwoDice { sides, .. } => 2 * u32::from(sides.saturating_sub(1)),
        }
    }

    /// Each outcome that differs in consequence, with its probability.
    pub(crate) fn outcomes(self) -> Vec<(u32, f64)> {
        if self.min() == self.max() {
            return vec![(self.min(), 1.0)];
        }
        match self {
            Self::Percent(chance) => {
                vec![
                    (0, f64::from(100 - chance) / 100.0),
                    (1, f64::from(chance) / 100.0),
                ]
            }
            Self::Below(bound) => (0..=self.max())
                .map(|it| (it, 1.0 / f64::from(bound)))
                .collect(),
            Self::TwoDice { sides, enough } => {
                let pairs = |sum: u32| f64::from(sum.min(self.max() - sum) + 1);
                let all_pairs = f64::from(sides).powi(2);
                let last = enough.min(self.max());
                let tail: f64 = (last..=self.max()).map(pairs).sum();
                let distinct = (0..last).map(|sum| (sum, pairs(sum) / all_pairs));
                distinct.chain([(last, tail / all_pairs)]).collect()
            }
        }
    }
}

/// The random number generator of Civilization IV.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRandom {
    state: u32,
}

impl GameRandom {
    /// A generator in the state `seed`.
    pub fn new(seed: u32) -> Self {
        Self { state: seed }
    }

    /// The next number below `bound`. Even a bound of 0 or 1 uses up a draw.
    pub fn below(&mut self, bound: u16) -> u32 {
        self.state = self.state.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        ((self.state >> 16) * u32::from(bound)) >> 16
    }
}

impl Dice for GameRandom {
    fn roll(&mut self, roll: Roll) -> u32 {
        roll.odds.draw(|bound| self.below(bound))
    }
}

/// Dice that always fall one way, for tests. A certain outcome is never overridden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ForcedDice {
    /// Whether chances succeed, and so the caster does not miscast.
    pub chances_succeed: bool,
    /// Whether units resist.
    pub units_resist: bool,
    /// Whether damage, and what a script rolls, is the highest possible rather than the lowest.
    pub high_numbers: bool,
}

impl Default for ForcedDice {
    /// The best that the caster can hope for.
    fn default() -> Self {
        Self {
            chances_succeed: true,
            units_resist: false,
            high_numbers: true,
        }
    }
}

impl Dice for ForcedDice {
    fn roll(&mut self, roll: Roll) -> u32 {
        let high = match roll.purpose {
            Purpose::Chance => self.chances_succeed,
            Purpose::Miscast => !self.chances_succeed,
            Purpose::Resistance => self.units_resist,
            Purpose::Damage | Purpose::Amount | Purpose::Script => self.high_numbers,
        };
        // A script succeeds, as the game does, by rolling below its chance.
        let is_reversed = matches!(
            (roll.purpose, roll.odds),
            (Purpose::Chance | Purpose::Resistance, Odds::Below(_))
        );
        if high != is_reversed {
            roll.odds.max()
        } else {
            roll.odds.min()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_gives_the_games_numbers() {
        let mut random = GameRandom::new(1);
        let drawn: Vec<u32> = (0..10).map(|_| random.below(100)).collect();
        assert_eq!(drawn, [25, 58, 15, 76, 97, 58, 85, 61, 74, 6]);
        assert_eq!(random, GameRandom::new(267_834_847));
    }

    #[test]
    fn sums_with_one_consequence_are_one_outcome() {
        let outcomes = Odds::TwoDice {
            sides: 4,
            enough: 2,
        }
        .outcomes();
        assert_eq!(
            outcomes,
            [(0, 1.0 / 16.0), (1, 2.0 / 16.0), (2, 13.0 / 16.0)]
        );
    }

    #[test]
    fn dice_without_faces_give_zero() {
        assert_eq!(
            Odds::TwoDice {
                sides: 0,
                enough: 9
            }
            .outcomes(),
            [(0, 1.0)]
        );
    }
}
