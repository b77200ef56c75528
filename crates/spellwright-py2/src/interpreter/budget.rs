//! The limits on steps, depth and memory.

use std::cell::Cell;
use std::mem;

use super::{Activation, Fault, Interpreter, Outcome};
use crate::object::{Object, heap};

/// How much native stack scripts may use: half of a 2 MB thread's. The rest is for the host and for
/// bounded recursion that takes no steps, such as parsing.
const STACK_BYTES: usize = 1 << 20;
/// Copying or scanning this many bytes counts as one step.
const BYTES_PER_STEP: usize = 128;

thread_local! {
    /// Where the outermost running interpreter began. A host may start another from within a call,
    /// and the two then share one allowance.
    static STACK_BASE: Cell<Option<usize>> = const { Cell::new(None) };
}

/// What an [`Interpreter`] may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Each statement, expression, call and item of an iteration is a step, and bulk work on
    /// strings, containers and long integers counts in proportion. The default is 20 million.
    pub steps: u64,
    /// How many Python calls may be under way at once. The default is 200.
    pub depth: usize,
    /// The bytes of live objects, plus all that was printed. The default is 64 MB.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits {
            steps: 20_000_000,
            depth: 200,
            memory: 64 << 20,
        }
    }
}

pub(super) struct Budget {
    limits: Limits,
    pub steps: u64,
    depth: usize,
    /// The most that may be alive on this thread.
    ceiling: usize,
    /// What was alive at the start.
    floor: usize,
    stack_base: usize,
}

/// How much of a budget is gone.
#[derive(Clone, Copy)]
pub(super) struct Used {
    pub steps: u64,
    pub live_bytes: usize,
    /// The bytes that may still be allocated.
    room: usize,
}

pub(super) struct StackClaim {
    outer: Option<usize>,
}

impl Drop for StackClaim {
    fn drop(&mut self) {
        STACK_BASE.set(self.outer);
    }
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        let ceiling = heap::live_bytes()
            .saturating_add(limits.memory)
            .min(isize::MAX as usize / 2);
        Budget {
            limits,
            steps: 0,
            depth: 0,
            ceiling,
            floor: heap::live_bytes(),
            stack_base: 0,
        }
    }

    pub fn used(&self) -> Used {
        Used {
            steps: self.steps,
            live_bytes: heap::live_bytes().saturating_sub(self.floor),
            room: self.ceiling.saturating_sub(heap::live_bytes()),
        }
    }

    /// Goes on from where another budget was left.
    pub fn resume(&mut self, used: Used) {
        self.steps = used.steps;
        self.ceiling = self.floor + used.room;
    }

    pub fn claim_stack(&mut self) -> StackClaim {
        let outer = STACK_BASE.get();
        self.stack_base = outer.unwrap_or_else(stack_position);
        STACK_BASE.set(Some(self.stack_base));
        StackClaim { outer }
    }

    #[cold]
    fn out_of_memory(&self) -> Fault {
        Fault::limit(format!(
            "the script needs more than {} bytes of memory",
            self.limits.memory
        ))
    }

    #[cold]
    fn exceeded(&self) -> Fault {
        if self.steps > self.limits.steps {
            Fault::limit(format!(
                "the script ran for more than {} steps",
                self.limits.steps
            ))
        } else if heap::live_bytes() > self.ceiling {
            self.out_of_memory()
        } else {
            Fault::limit("the script's calls or data are nested too deeply")
        }
    }
}

impl Interpreter<'_> {
    /// Takes a step and checks every limit. Each loop and each recursion passes through here.
    #[inline]
    pub(crate) fn step(&mut self) -> Outcome<()> {
        let budget = &mut self.budget;
        budget.steps = budget.steps.saturating_add(1);
        if budget.steps > budget.limits.steps
            || heap::live_bytes() > budget.ceiling
            || stack_position().abs_diff(budget.stack_base) > STACK_BYTES
        {
            return Err(budget.exceeded());
        }
        Ok(())
    }

    pub(crate) fn steps(&mut self, count: usize) -> Outcome<()> {
        self.budget.steps = self.budget.steps.saturating_add(count as u64);
        self.step()
    }

    /// Pays for copying or scanning.
    pub(crate) fn scan(&mut self, bytes: usize) -> Outcome<()> {
        self.steps(bytes / BYTES_PER_STEP)
    }

    pub(crate) fn scan_items(&mut self, count: usize) -> Outcome<()> {
        self.scan(count.saturating_mul(size_of::<Object>()))
    }

    /// Checks that this much more would fit, for a buffer that is still growing.
    pub(crate) fn room_for(&self, bytes: usize) -> Outcome<()> {
        if heap::live_bytes().saturating_add(bytes) > self.budget.ceiling {
            Err(self.budget.out_of_memory())
        } else {
            Ok(())
        }
    }

    /// Checks and pays for an allocation before it is made.
    pub(crate) fn reserve(&mut self, bytes: usize) -> Outcome<()> {
        self.room_for(bytes)?;
        self.scan(bytes)
    }

    pub(crate) fn reserve_items(&mut self, count: usize) -> Outcome<()> {
        self.reserve(count.saturating_mul(size_of::<Object>()))
    }

    /// Gives up memory for good, for what is kept outside the heap.
    pub(crate) fn spend(&mut self, bytes: usize) -> Outcome<()> {
        self.reserve(bytes)?;
        self.budget.ceiling -= bytes;
        Ok(())
    }

    /// Runs something while `bytes` are held outside the heap, so that recursion cannot multiply them.
    pub(crate) fn holding<T>(
        &mut self,
        bytes: usize,
        run: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.room_for(bytes)?;
        self.budget.ceiling -= bytes;
        let outcome = run(self);
        self.budget.ceiling += bytes;
        outcome
    }

    /// Runs something with `frame` as the current one.
    pub(crate) fn within<T>(
        &mut self,
        frame: &mut Activation,
        run: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        if self.budget.depth >= self.budget.limits.depth {
            return Err(Fault::limit(format!(
                "the script's calls are nested more than {} deep",
                self.budget.limits.depth
            )));
        }
        self.budget.depth += 1;
        frame.handling.clone_from(&self.frame.handling);
        mem::swap(&mut self.frame, frame);
        let outcome = run(self);
        mem::swap(&mut self.frame, frame);
        self.budget.depth -= 1;
        outcome
    }
}
