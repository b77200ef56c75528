//! Sparse must-have and must-not-have prerequisites.

use smallvec::SmallVec;

/// Which members of one family something must have, and which it must not.
///
/// Only the ids that matter are stored, so a check costs one step per prerequisite however large
/// the family is. There is deliberately no way to look up one id: the array is checked whole.
///
/// ```
/// use spellwright_core::ConditionArray;
///
/// let mut prerequisites = ConditionArray::new(4);
/// prerequisites.require(0)?;
/// prerequisites.forbid(2)?;
/// assert!(prerequisites.check(&[true, true, false, false])?);
/// assert!(!prerequisites.check(&[true, false, true, false])?);
/// # Ok::<(), spellwright_core::ConditionArrayError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConditionArray {
    /// `id << 1 | must_have`, sorted. Up to four entries need no allocation.
    entries: SmallVec<[u32; 4]>,
    size_limit: u32,
}

/// A misuse of a [`ConditionArray`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConditionArrayError {
    /// The id is not below the size limit.
    #[error("id {id} is outside a family of {size_limit}")]
    OutOfRange {
        /// The refused id.
        id: u32,
        /// The array's size limit.
        size_limit: u32,
    },
    /// The id is already there with the opposite demand.
    #[error("id {0} cannot be both required and forbidden")]
    Contradiction(u32),
    /// The flags to check do not cover exactly the family.
    #[error("{length} flags were given for a family of {size_limit}")]
    WrongLength {
        /// How many flags were given.
        length: usize,
        /// The array's size limit.
        size_limit: u32,
    },
}

impl ConditionArray {
    /// An array without prerequisites, for a family of `size_limit` members (at most 2³¹).
    pub fn new(size_limit: u32) -> Self {
        Self {
            entries: SmallVec::new(),
            size_limit: size_limit.min(1 << 31),
        }
    }

    /// Demands that `id` be present.
    pub fn require(&mut self, id: u32) -> Result<(), ConditionArrayError> {
        self.insert(id, true)
    }

    /// Demands that `id` be absent.
    pub fn forbid(&mut self, id: u32) -> Result<(), ConditionArrayError> {
        self.insert(id, false)
    }

    pub(crate) fn insert(&mut self, id: u32, must_have: bool) -> Result<(), ConditionArrayError> {
        if id >= self.size_limit {
            return Err(ConditionArrayError::OutOfRange {
                id,
                size_limit: self.size_limit,
            });
        }
        let entry = id << 1 | u32::from(must_have);
        match self.entries.binary_search_by_key(&id, |entry| entry >> 1) {
            Ok(found) if self.entries[found] != entry => {
                return Err(ConditionArrayError::Contradiction(id));
            }
            Ok(_) => {}
            Err(place) => self.entries.insert(place, entry),
        }
        Ok(())
    }

    /// Checks against one flag per member of the family.
    #[inline]
    pub fn check(&self, present: &[bool]) -> Result<bool, ConditionArrayError> {
        if present.len() != self.size_limit as usize {
            let (length, size_limit) = (present.len(), self.size_limit);
            return Err(ConditionArrayError::WrongLength { length, size_limit });
        }
        // For so few entries, looking at all is cheaper than a branch for each.
        let misses = |entry: &u32| u32::from(present[(entry >> 1) as usize]) ^ entry;
        Ok(self
            .entries
            .iter()
            .fold(0, |all, entry| all | misses(entry))
            & 1
            == 0)
    }

    /// Checks against any store that can tell whether it has an id. Stops at the first failure.
    #[inline]
    pub fn check_with(&self, mut has: impl FnMut(u32) -> bool) -> bool {
        self.iter().all(|(id, must_have)| has(id) == must_have)
    }

    /// Each id with whether it must be present, by rising id.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (u32, bool)> + '_ {
        self.entries
            .iter()
            .map(|entry| (entry >> 1, entry & 1 == 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refuses_ids_past_the_size_limit() {
        let error = ConditionArrayError::OutOfRange {
            id: 3,
            size_limit: 3,
        };
        assert_eq!(ConditionArray::new(3).require(3), Err(error));
    }

    #[test]
    fn refuses_flags_of_another_family() {
        let error = ConditionArrayError::WrongLength {
            length: 2,
            size_limit: 3,
        };
        assert_eq!(ConditionArray::new(3).check(&[true, true]), Err(error));
    }

    #[test]
    fn asks_only_about_its_own_entries() {
        let mut array = ConditionArray::new(1_000_000);
        array.forbid(999_999).unwrap();
        array.forbid(7).unwrap();
        let mut asked = Vec::new();
        assert!(array.check_with(|id| {
            asked.push(id);
            false
        }));
        assert_eq!(asked, [7, 999_999]);
    }
}
