//! Seeded worlds, and a small mod with seeded spells.

mod scenes;
mod small_mod;
mod spells;

pub use scenes::{Props, Scene};
pub use small_mod::small_mod;
pub use spells::rule_tags;

use spellwright_core::{Id, Names};

/// SplitMix64, whose streams are unrelated even for neighbouring seeds.
pub struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % bound as u64) as usize
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below((most - least + 1) as usize) as i32
    }

    fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())]
    }

    /// One of them with this chance, if there is any.
    fn maybe<T: Copy>(&mut self, chance: usize, from: &[T]) -> Option<T> {
        (!from.is_empty() && self.percent(chance)).then(|| self.pick(from))
    }

    /// Any id of a family with this chance, if there is any.
    fn maybe_id<I: Id>(&mut self, chance: usize, names: &Names) -> Option<I> {
        let count = names.count(I::FAMILY) as usize;
        (count > 0 && self.percent(chance)).then(|| I::from_index(self.below(count) as u32))
    }
}
