//! Reference counting that knows how much is alive, never recurses deeply, and can break cycles.
//!
//! The tallies are per thread because values are made and dropped where no interpreter is at hand.
//! Values are not `Send`, and an interpreter only ever reads how the tallies have changed.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::{Rc, Weak};

/// How many destructors may nest before the rest wait their turn.
const MAX_DROP_DEPTH: usize = 32;

thread_local! {
    static LIVE_BYTES: Cell<usize> = const { Cell::new(0) };
    static NEXT_SERIAL: Cell<u64> = const { Cell::new(0) };
    static DROP_DEPTH: Cell<usize> = const { Cell::new(0) };
    static ANY_POSTPONED: Cell<bool> = const { Cell::new(false) };
    static POSTPONED: RefCell<Vec<Rc<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn live_bytes() -> usize {
    LIVE_BYTES.get()
}

pub(crate) fn next_serial() -> u64 {
    NEXT_SERIAL.get()
}

/// Something that can live on the heap.
pub(crate) trait Footprint: 'static {
    /// The bytes it owns beyond its own size, not counting other [`Ref`]s.
    fn footprint(&self) -> usize {
        0
    }
}

impl<T: 'static> Footprint for Vec<T> {
    fn footprint(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<T: Footprint> Footprint for RefCell<T> {
    fn footprint(&self) -> usize {
        self.borrow().footprint()
    }
}

struct Node<T> {
    value: T,
    serial: u64,
    bytes: Cell<usize>,
    is_tracked: Cell<bool>,
}

impl<T: Footprint> Node<T> {
    fn measure(&self) {
        let bytes = size_of::<Self>() + 2 * size_of::<usize>() + self.value.footprint();
        LIVE_BYTES.set(LIVE_BYTES.get() + bytes - self.bytes.replace(bytes));
    }
}

impl<T> Drop for Node<T> {
    fn drop(&mut self) {
        LIVE_BYTES.set(LIVE_BYTES.get() - self.bytes.get());
    }
}

/// A shared value. The option is empty only while it is being dropped.
pub(crate) struct Ref<T: 'static>(Option<Rc<Node<T>>>);

/// A shared value that changes, always through [`Changed::change`].
pub(crate) type Mut<T> = Ref<RefCell<T>>;

impl<T: Footprint> Ref<T> {
    pub fn new(value: T) -> Self {
        let serial = NEXT_SERIAL.replace(NEXT_SERIAL.get() + 1);
        let node = Node {
            value,
            serial,
            bytes: Cell::new(0),
            is_tracked: Cell::new(false),
        };
        node.measure();
        Ref(Some(Rc::new(node)))
    }
}

impl<T: Footprint> From<T> for Mut<T> {
    fn from(value: T) -> Self {
        Ref::new(RefCell::new(value))
    }
}

impl<T> Ref<T> {
    fn node(&self) -> &Rc<Node<T>> {
        self.0
            .as_ref()
            .expect("a Ref is empty only in its destructor")
    }

    /// Its identity. Unlike addresses, serial numbers are ordered alike in every run.
    pub fn serial(&self) -> u64 {
        self.node().serial
    }

    pub fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(self.node(), other.node())
    }
}

impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        Ref(self.0.clone())
    }
}

impl<T> Deref for Ref<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.node().value
    }
}

impl<T> Drop for Ref<T> {
    fn drop(&mut self) {
        if let Some(node) = self.0.take()
            && Rc::strong_count(&node) == 1
        {
            free(node);
        }
    }
}

fn free(node: Rc<dyn Any>) {
    let depth = DROP_DEPTH.get();
    if depth == MAX_DROP_DEPTH {
        // This fails only while the thread is ending, and then drops the node at once.
        let postponed = POSTPONED.try_with(|queue| queue.borrow_mut().push(node));
        ANY_POSTPONED.set(postponed.is_ok());
        return;
    }
    DROP_DEPTH.set(depth + 1);
    drop(node);
    if depth == 0 && ANY_POSTPONED.get() {
        while let Some(node) = POSTPONED.with_borrow_mut(Vec::pop) {
            drop(node);
        }
        ANY_POSTPONED.set(false);
    }
    DROP_DEPTH.set(depth);
}

trait Clear {
    fn clear(&self);
}

impl<T: Footprint + Default> Clear for Node<RefCell<T>> {
    fn clear(&self) {
        drop(self.value.take());
        self.is_tracked.set(false);
        self.measure();
    }
}

/// The values that an interpreter has changed. A cycle can only be closed by a change, so emptying
/// them all, as dropping this does, frees every cycle.
#[derive(Default)]
pub(crate) struct Changed(Vec<Weak<dyn Clear>>);

impl Changed {
    pub fn change<T: Footprint + Default, R>(
        &mut self,
        target: &Mut<T>,
        change: impl FnOnce(&mut T) -> R,
    ) -> R {
        let node = target.node();
        if !node.is_tracked.replace(true) {
            if self.0.len() == self.0.capacity() {
                self.0.retain(|node| node.strong_count() > 0);
                self.0.reserve(self.0.len().max(32));
            }
            self.0.push(Rc::<Node<RefCell<T>>>::downgrade(node));
        }
        let result = change(&mut node.value.borrow_mut());
        node.measure();
        result
    }
}

impl Drop for Changed {
    fn drop(&mut self) {
        self.0
            .iter()
            .filter_map(Weak::upgrade)
            .for_each(|node| node.clear());
    }
}
