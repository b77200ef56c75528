//! What an interpreter has changed, so that it can free cycles and put older values back.

use std::cell::RefCell;
use std::mem;
use std::ops::Range;
use std::rc::{Rc, Weak};

use super::heap::{Footprint, Mut, Node};
use super::{Cursor, Table};

/// What a [`Mut`] can hold.
pub(crate) trait Changeable: Footprint + Default {
    /// An equal value that shares its items, if one can be made.
    fn copy(&self) -> Option<Self>;
}

impl<T: Clone + 'static> Changeable for Vec<T> {
    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}

impl Changeable for Table {
    fn copy(&self) -> Option<Self> {
        Some(self.clone())
    }
}

impl Changeable for Cursor {
    fn copy(&self) -> Option<Self> {
        matches!(self, Cursor::Finished).then(Cursor::default)
    }
}

trait Tracked {
    fn clear(&self);
    fn untrack(&self);
}

impl<T: Changeable> Tracked for Node<RefCell<T>> {
    fn clear(&self) {
        drop(self.value.take());
        self.untrack();
        self.measure();
    }

    fn untrack(&self) {
        self.is_tracked.set(false);
    }
}

/// The values that an interpreter has changed. A cycle can only be closed by a change, so emptying
/// them all, as dropping this does, frees every cycle. Those that it protects are put back instead.
#[derive(Default)]
pub(crate) struct Changed {
    nodes: Vec<Weak<dyn Tracked>>,
    /// The serial numbers of the values to put back.
    protected: Range<u64>,
    undo: Vec<Box<dyn FnOnce()>>,
    is_irreversible: bool,
}

impl Changed {
    pub fn protecting(serials: Range<u64>) -> Self {
        let mut changed = Self::default();
        changed.protected = serials;
        changed
    }

    /// Whether a protected value was changed that cannot be put back.
    pub fn is_irreversible(&self) -> bool {
        self.is_irreversible
    }

    /// Lets another `Changed` notice changes to the same values.
    pub fn hand_over(&self) {
        let alive = self.nodes.iter().filter_map(Weak::upgrade);
        alive.for_each(|node| node.untrack());
    }

    pub fn change<T: Changeable, R>(
        &mut self,
        target: &Mut<T>,
        change: impl FnOnce(&mut T) -> R,
    ) -> R {
        let node = target.node();
        if !node.is_tracked.replace(true) {
            self.track(target);
        }
        let result = change(&mut node.value.borrow_mut());
        node.measure();
        result
    }

    fn track<T: Changeable>(&mut self, target: &Mut<T>) {
        if self.protected.contains(&target.serial()) {
            let copy = target.borrow().copy();
            if let Some(copy) = copy {
                // The original goes back, since a copy's capacity, and so its size, may differ.
                let (original, target) = (target.replace(copy), target.clone());
                return self.undo.push(Box::new(move || {
                    drop(target.replace(original));
                    target.node().untrack();
                    target.node().measure();
                }));
            }
            self.is_irreversible = true;
        }
        if self.nodes.len() == self.nodes.capacity() {
            self.nodes.retain(|node| node.strong_count() > 0);
            self.nodes.reserve(self.nodes.len().max(32));
        }
        self.nodes
            .push(Rc::<Node<RefCell<T>>>::downgrade(target.node()));
    }
}

impl Drop for Changed {
    fn drop(&mut self) {
        mem::take(&mut self.undo)
            .into_iter()
            .for_each(|undo| undo());
        let alive = self.nodes.iter().filter_map(Weak::upgrade);
        alive.for_each(|node| node.clear());
    }
}
