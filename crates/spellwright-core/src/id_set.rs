//! A set of ids as a bit per id.

use std::fmt;
use std::marker::PhantomData;

use smallvec::SmallVec;

use crate::Id;

/// Room for 512 ids without allocating, which covers the promotions of the mods we know.
const INLINE_WORDS: usize = 8;

/// The ids that something has: a unit's promotions, a city's buildings.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IdSet<I> {
    /// Never ends in a zero word, so that equal sets compare equal.
    words: SmallVec<[u64; INLINE_WORDS]>,
    family: PhantomData<I>,
}

impl<I: Id> IdSet<I> {
    /// The empty set.
    pub fn new() -> Self {
        Self {
            words: SmallVec::new(),
            family: PhantomData,
        }
    }

    /// Whether `id` is in the set.
    #[inline]
    pub fn contains(&self, id: I) -> bool {
        let (word, bit) = position(id);
        self.words.get(word).is_some_and(|word| word & bit != 0)
    }

    /// Adds `id`.
    pub fn insert(&mut self, id: I) {
        let (word, bit) = position(id);
        if self.words.len() <= word {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= bit;
    }

    /// Takes `id` out.
    pub fn remove(&mut self, id: I) {
        let (word, bit) = position(id);
        if let Some(word) = self.words.get_mut(word) {
            *word &= !bit;
        }
        while self.words.last() == Some(&0) {
            self.words.pop();
        }
    }

    /// Whether the set has no id.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The ids, in file order.
    pub fn iter(&self) -> impl Iterator<Item = I> + '_ {
        self.words
            .iter()
            .zip((0..).step_by(64))
            .flat_map(|(&word, first)| {
                let without_lowest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
                std::iter::successors(Some(word), without_lowest)
                    .take_while(|&bits| bits != 0)
                    .map(move |bits| I::from_index(first + bits.trailing_zeros()))
            })
    }

    /// The ids that `other` lacks, in file order.
    pub fn difference<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = I> + 'a {
        self.iter().filter(|&id| !other.contains(id))
    }
}

#[inline]
fn position(id: impl Id) -> (usize, u64) {
    (id.index() as usize / 64, 1 << (id.index() % 64))
}

impl<I: Id> Default for IdSet<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I: Id> Extend<I> for IdSet<I> {
    fn extend<T: IntoIterator<Item = I>>(&mut self, ids: T) {
        ids.into_iter().for_each(|id| self.insert(id));
    }
}

impl<I: Id> FromIterator<I> for IdSet<I> {
    fn from_iter<T: IntoIterator<Item = I>>(ids: T) -> Self {
        let mut set = Self::new();
        set.extend(ids);
        set
    }
}

impl<I: Id> fmt::Debug for IdSet<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PromotionId;

    fn set(indices: &[u32]) -> IdSet<PromotionId> {
        indices
            .iter()
            .map(|&index| PromotionId::from_index(index))
            .collect()
    }

    #[test]
    fn iterates_in_file_order_across_words() {
        let indices: Vec<u32> = set(&[700, 0, 64, 63]).iter().map(Id::index).collect();
        assert_eq!(indices, [0, 63, 64, 700]);
    }

    #[test]
    fn equality_ignores_history() {
        let mut grown = set(&[3, 700]);
        grown.remove(PromotionId::from_index(700));
        assert_eq!(grown, set(&[3]));
    }
}
