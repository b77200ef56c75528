//! Buffers that go back to their thread when they are dropped, so that asking whether a spell can
//! be cast allocates nothing once warm. They always come back empty: no answer depends on them.

use std::cell::RefCell;
use std::mem;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

use crate::{Entity, Pos};

/// More than one question has in use at a time.
const MOST_SPARES: usize = 16;

type Spares<T> = LocalKey<RefCell<Vec<T>>>;

pub(crate) trait Buffer: Default + 'static {
    fn spares() -> &'static Spares<Self>;

    /// Empties it, and tells whether it is worth keeping.
    fn recycle(&mut self) -> bool;
}

pub(crate) struct Recycled<T: Buffer>(T);

impl<T: Buffer> Recycled<T> {
    pub fn new() -> Self {
        let spare = T::spares().try_with(|it| it.borrow_mut().pop());
        Self(spare.ok().flatten().unwrap_or_default())
    }

    /// One that has no room yet, for what will mostly stay empty.
    pub fn unused() -> Self {
        Self(T::default())
    }

    pub fn into_inner(mut self) -> T {
        mem::take(&mut self.0)
    }
}

impl<T: Buffer> Drop for Recycled<T> {
    fn drop(&mut self) {
        if self.0.recycle() {
            // A thread that is ending has no spares any more.
            _ = T::spares().try_with(|spares| {
                let mut spares = spares.borrow_mut();
                if spares.len() < MOST_SPARES {
                    spares.push(mem::take(&mut self.0));
                }
            });
        }
    }
}

impl<T: Buffer> Deref for Recycled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Buffer> DerefMut for Recycled<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> FromIterator<T> for Recycled<Vec<T>>
where
    Vec<T>: Buffer,
{
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::new();
        items.into_iter().for_each(|item| list.push(item));
        list
    }
}

macro_rules! lists_of {
    ($($item:ty),*) => {$(
        impl Buffer for Vec<$item> {
            fn spares() -> &'static Spares<Self> {
                thread_local!(static SPARES: RefCell<Vec<Vec<$item>>> = const { RefCell::new(Vec::new()) });
                &SPARES
            }

            fn recycle(&mut self) -> bool {
                self.clear();
                self.capacity() > 0
            }
        }
    )*};
}

lists_of!(Pos, Entity);
