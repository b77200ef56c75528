//! Reference counting that knows how much is alive and never recurses deeply.
//!
//! The tallies are per thread because values are made and dropped where no interpreter is at hand.
//! Values are not `Send`, and an interpreter only ever reads how the tallies have changed.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::rc::Rc;

/// How many destructors may nest before the rest wait their turn.
const MAX_DROP_DEPTH: usize = 32;

thread_local! {
    static LIVE_BYTES: Cell<usize> = const { Cell::new(0) };
    static NEXT_SERIAL: Cell<u64> = const { Cell::new(0) };
    static DROP_DEPTH: Cell<usize> = const { Cell::new(0) };
    static ANY_POSTPONED: Cell<bool> = const { Cell::new(false) };
    /// It has no destructor, so that it still serves those of other thread-local values.
    static POSTPONED: ManuallyDrop<RefCell<Vec<Rc<dyn Any>>>> =
        const { ManuallyDrop::new(RefCell::new(Vec::new())) };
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

pub(super) struct Node<T> {
    pub value: T,
    serial: u64,
    bytes: Cell<usize>,
    pub is_tracked: Cell<bool>,
}

impl<T: Footprint> Node<T> {
    pub fn measure(&self) {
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

/// A shared value that changes, always through [`Changed::change`](super::Changed::change).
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
    pub(super) fn node(&self) -> &Rc<Node<T>> {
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
        POSTPONED.with(|queue| queue.borrow_mut().push(node));
        ANY_POSTPONED.set(true);
        return;
    }
    DROP_DEPTH.set(depth + 1);
    drop(node);
    if depth == 0 && ANY_POSTPONED.get() {
        while let Some(node) = POSTPONED.with(|queue| queue.borrow_mut().pop()) {
            drop(node);
        }
        POSTPONED.with(|queue| queue.take());
        ANY_POSTPONED.set(false);
    }
    DROP_DEPTH.set(depth);
}

/// Numbers new values from a given serial until it is dropped, and then goes on where it left off.
pub(crate) struct Numbering {
    outer: u64,
}

impl Numbering {
    pub fn from(serial: u64) -> Self {
        let outer = NEXT_SERIAL.replace(serial);
        Numbering { outer }
    }
}

impl Drop for Numbering {
    fn drop(&mut self) {
        NEXT_SERIAL.set(self.outer);
    }
}

/// Bytes that are alive, but left out of the tally so that no other interpreter pays for them.
pub(crate) struct Parked(usize);

/// Parked bytes that count again for a while.
pub(crate) struct Counted<'a> {
    parked: &'a mut Parked,
    others: usize,
}

impl Parked {
    pub fn new(bytes: usize) -> Self {
        LIVE_BYTES.set(LIVE_BYTES.get() - bytes);
        Parked(bytes)
    }

    pub fn count(&mut self) -> Counted<'_> {
        let others = LIVE_BYTES.replace(LIVE_BYTES.get() + self.0);
        Counted {
            parked: self,
            others,
        }
    }
}

impl Drop for Parked {
    fn drop(&mut self) {
        LIVE_BYTES.set(LIVE_BYTES.get() + self.0);
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        // Some of them may have been freed meanwhile.
        let bytes = &mut self.parked.0;
        *bytes = live_bytes().saturating_sub(self.others).min(*bytes);
        LIVE_BYTES.set(LIVE_BYTES.get() - *bytes);
    }
}
