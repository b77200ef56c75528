//! Imported modules, kept so that many runs can start from them.

use super::budget::Used;
use super::{Interpreter, Limits, Memory};
use crate::object::Changed;
use crate::object::heap::{self, Numbering, Parked};
use crate::{Error, Host};

/// Far above the numbers of the values that are made outside any snapshot.
const FIRST_SERIAL: u64 = 1 << 62;

/// An interpreter's state just after importing a module.
///
/// Every run starts from that state, with the import's steps and memory already counted, and what
/// it changes is put back afterwards. So no script can tell the first run from a later one. It is
/// for the host to know whether it would still give the answers that it gave during the import.
///
/// A [`Value`](crate::Value) belongs to the run in which it was made: make locals within the run,
/// and keep nothing of its results but plain data.
pub struct Snapshot {
    // Fields are dropped in order, and the bytes must count again before they are freed.
    parked: Parked,
    memory: Memory,
    _changed: Changed,
    limits: Limits,
    used: Used,
    next_serial: u64,
    is_spoiled: bool,
}

impl Snapshot {
    /// Imports some modules, in order.
    ///
    /// # Errors
    /// Why that failed, and the steps that it took.
    pub fn import(
        host: &mut dyn Host,
        limits: Limits,
        modules: &[&str],
    ) -> Result<Self, (Error, u64)> {
        let _numbering = Numbering::from(FIRST_SERIAL);
        let mut vm = Interpreter::new(host, limits);
        let imported = vm.enter(|vm| modules.iter().try_for_each(|it| vm.import(it).map(drop)));
        imported.map_err(|error| (error, vm.steps_used()))?;
        let Interpreter {
            memory,
            changed,
            budget,
            frame,
            ..
        } = vm;
        drop(frame);
        changed.hand_over();
        let used = budget.used();
        Ok(Snapshot {
            parked: Parked::new(used.live_bytes),
            memory,
            _changed: changed,
            limits,
            used,
            next_serial: heap::next_serial(),
            is_spoiled: false,
        })
    }

    /// Whether a run with these limits would be the same as one after a new import. It never is
    /// once a run has advanced an iterator that the import made, since that cannot be put back.
    pub fn suits(&self, limits: Limits) -> bool {
        !self.is_spoiled
            && self.used.steps <= limits.steps
            && (self.limits.depth, self.limits.memory) == (limits.depth, limits.memory)
    }

    /// Lends an interpreter in which the module is imported.
    ///
    /// # Panics
    /// Unless the snapshot [suits](Self::suits) the limits.
    pub fn run<T>(
        &mut self,
        host: &mut dyn Host,
        limits: Limits,
        run: impl FnOnce(&mut Interpreter) -> T,
    ) -> T {
        assert!(self.suits(limits), "the module must be imported again");
        let _numbering = Numbering::from(self.next_serial);
        let _counted = self.parked.count();
        let mut vm = Interpreter::new(host, limits);
        vm.budget.resume(self.used);
        vm.first_serial = FIRST_SERIAL;
        vm.memory = self.memory.clone();
        vm.changed = Changed::protecting(FIRST_SERIAL..self.next_serial);
        // It stays so if the host panics.
        self.is_spoiled = true;
        let result = run(&mut vm);
        self.is_spoiled = vm.changed.is_irreversible();
        result
    }
}
