//! The limits that end a lift, whatever the script does. Real spells stay far below them all.

use std::cell::Cell;

use super::Outcome;
use super::machine::Machine;

const MOST_STEPS: u32 = 300_000;
const MOST_UNKNOWNS: usize = 500;
const MOST_ACTIONS: usize = 400;

/// One step can go through a whole list or script. Looking at one of its parts is one unit of work.
const MOST_WORK: usize = 100_000_000;
/// The work of making a value that is soon dropped.
pub(super) const COPYING: usize = 10;
/// The work of making one that may last, so that the limit on work also bounds memory.
pub(super) const STORING: usize = 50;

/// Half of a 2 MB thread's stack. The rest is for the bounded recursion of parsing and of guards.
const STACK_BYTES: usize = 1 << 20;

/// What a lift has used so far.
pub(super) struct Budget {
    steps: u32,
    work: Cell<usize>,
    stack_base: usize,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            steps: 0,
            work: Cell::new(0),
            stack_base: stack_position(),
        }
    }
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

impl Machine<'_> {
    /// Takes a step and checks every limit.
    pub fn step(&mut self) -> Outcome {
        self.budget.steps += 1;
        let is_spent = self.budget.steps > MOST_STEPS || self.logic.is_exhausted();
        match is_spent || self.unknowns.len() > MOST_UNKNOWNS || self.actions.len() > MOST_ACTIONS {
            true => self.stop("more cases than a spell can list"),
            false => self.afford(1),
        }
    }

    /// Counts work where there is no way to stop. The next check finds it.
    pub fn charge(&self, work: usize) {
        let total = &self.budget.work;
        total.set(total.get().saturating_add(work));
    }

    /// Counts work, and checks it and the stack. Every recursion that a script steers comes here.
    pub fn afford(&self, work: usize) -> Outcome {
        self.charge(work);
        if self.budget.work.get() > MOST_WORK {
            self.stop("more cases than a spell can list")
        } else if stack_position().abs_diff(self.budget.stack_base) > STACK_BYTES {
            self.stop("calls that go too deep")
        } else {
            Ok(())
        }
    }
}
