//! Stands between the engine and a mod's scripts, to see each failure and how far a script got.

use std::cell::{Cell, RefCell};

use spellwright_core::{Casting, Entity, Pos, ScriptCall, ScriptError, Scripts};

/// A script that gave no answer.
#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub tag: &'static str,
    pub error: ScriptError,
}

pub(super) struct Watcher<'a> {
    scripts: &'a dyn Scripts,
    /// What a nested script does is a matter for the one that called it.
    is_busy: Cell<bool>,
    work: Cell<u64>,
    failures: RefCell<Vec<Failure>>,
}

impl<'a> Watcher<'a> {
    pub fn new(scripts: &'a dyn Scripts) -> Self {
        Self {
            scripts,
            is_busy: Cell::new(false),
            work: Cell::new(0),
            failures: RefCell::default(),
        }
    }

    /// The steps that all scripts have taken so far.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// The failures since the last call.
    pub fn take_failures(&self) -> Vec<Failure> {
        self.failures.take()
    }

    fn watch<T>(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        run: impl FnOnce(&mut Casting) -> Result<T, ScriptError>,
    ) -> Result<T, ScriptError> {
        if self.is_busy.replace(true) {
            return run(casting);
        }
        let before = casting.work();
        let result = run(casting);
        self.is_busy.set(false);
        let steps = casting.work().saturating_sub(before);
        self.work.set(self.work.get().saturating_add(steps));
        if let Err(error) = &result {
            self.failures.borrow_mut().push(Failure {
                tag: call.tag,
                error: error.clone(),
            });
        }
        result
    }
}

impl Scripts for Watcher<'_> {
    fn requirement(&self, call: ScriptCall, casting: &mut Casting) -> Result<bool, ScriptError> {
        self.watch(call, casting, |it| self.scripts.requirement(call, it))
    }

    fn target_tiles(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        range: i32,
    ) -> Result<Vec<Pos>, ScriptError> {
        self.watch(call, casting, |it| {
            self.scripts.target_tiles(call, it, range)
        })
    }

    fn effect(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        targets: &[Entity],
    ) -> Result<(), ScriptError> {
        self.watch(call, casting, |it| self.scripts.effect(call, it, targets))
    }

    fn help(&self, call: ScriptCall, casting: &mut Casting) -> Result<String, ScriptError> {
        self.watch(call, casting, |it| self.scripts.help(call, it))
    }
}
