//! Which names belong to a function, class or generator expression.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Name;

/// The names that a block binds. Python settles this before the block runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scope {
    locals: Vec<Name>,
    slots: FxHashMap<Name, usize>,
    globals: FxHashSet<Name>,
    pub(crate) is_generator: bool,
}

impl Scope {
    /// The parameters and then every other name bound here, except those declared `global`.
    pub fn locals(&self) -> impl Iterator<Item = &Name> {
        self.locals.iter().filter(|name| self.is_local(name))
    }

    /// Whether a name is among [`Scope::locals`].
    pub fn is_local(&self, name: &str) -> bool {
        self.slots.contains_key(name)
    }

    /// Whether a `global` statement names it.
    pub fn is_global(&self, name: &str) -> bool {
        self.globals.contains(name)
    }

    /// Whether the block has a `yield`.
    pub fn is_generator(&self) -> bool {
        self.is_generator
    }

    /// Where a call keeps a local variable.
    pub(crate) fn slot(&self, name: &str) -> Option<usize> {
        self.slots.get(name).copied()
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.locals.len()
    }

    pub(crate) fn bind(&mut self, name: &Name) {
        if !self.is_local(name) && !self.is_global(name) {
            self.slots.insert(name.clone(), self.locals.len());
            self.locals.push(name.clone());
        }
    }

    pub(crate) fn declare_global(&mut self, name: &Name) {
        self.slots.remove(name);
        self.globals.insert(name.clone());
    }
}
