//! Choices that a seed fixes on every platform.

use std::cell::Cell;

pub struct Dice(Cell<u64>);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Cell::new(seed))
    }

    /// SplitMix64.
    pub fn below(&self, bound: usize) -> usize {
        self.0.set(self.0.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
        let mut bits = self.0.get();
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % bound as u64) as usize
    }

    pub fn pick<'a>(&self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }

    /// One of the choices in `percent` of all cases, and otherwise nothing.
    pub fn maybe<'a>(&self, percent: usize, choices: &[&'a str]) -> &'a str {
        if self.below(100) < percent {
            self.pick(choices)
        } else {
            ""
        }
    }

    /// An attribute with one of the values in `percent` of all cases.
    pub fn attribute(&self, percent: usize, name: &str, values: &[&str]) -> String {
        match self.maybe(percent, values) {
            "" => String::new(),
            value => format!(r#" {name}="{value}""#),
        }
    }

    /// From one to `most` pieces, a line each.
    pub fn several(&self, most: usize, piece: impl Fn() -> String) -> String {
        (0..=self.below(most)).map(|_| piece() + "\n").collect()
    }
}
