//! A bound on the search, whose size and depth a mod's prerequisites would otherwise dictate.

use std::cell::Cell;

/// Promotions that offer one another as alternatives multiply the tries with each step.
const MOST_TRIES: u32 = 10_000_000;
/// Each prerequisite of a prerequisite takes room on the stack.
const DEEPEST: u32 = 512;

pub(super) const GIVEN_UP: &str =
    "its prerequisites are too many to search, so a way may have been missed";

#[derive(Default)]
pub(super) struct Effort {
    tries: Cell<u32>,
    depth: Cell<u32>,
    is_spent: Cell<bool>,
}

impl Effort {
    /// Looks into one prerequisite. Once a bound has been reached, nothing is looked into.
    pub fn spend<T>(&self, search: impl FnOnce() -> T) -> Option<T> {
        if self.tries.get() == MOST_TRIES || self.depth.get() == DEEPEST {
            self.is_spent.set(true);
        }
        if self.is_spent() {
            return None;
        }
        self.tries.set(self.tries.get() + 1);
        self.depth.set(self.depth.get() + 1);
        let found = search();
        self.depth.set(self.depth.get() - 1);
        Some(found)
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent.get()
    }
}
