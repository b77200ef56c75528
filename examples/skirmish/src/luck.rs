//! The game's own dice.

use spellwright_core::{Dice, Roll};

/// A xorshift generator.
pub struct Luck(u64);

impl Luck {
    pub fn new(seed: u32) -> Self {
        // Its state must never be 0.
        Self(u64::from(seed) << 32 | 0x9e37_79b9)
    }
}

impl Dice for Luck {
    fn roll(&mut self, roll: Roll) -> u32 {
        roll.odds.draw(|bound| {
            self.0 ^= self.0 << 13;
            self.0 ^= self.0 >> 7;
            self.0 ^= self.0 << 17;
            (self.0 % u64::from(bound.max(1))) as u32
        })
    }
}
