//! The contents of dictionaries, sets and namespaces.

use std::hash::{Hash, Hasher};
use std::mem;

use indexmap::{Equivalent, IndexMap};
use num_bigint::BigInt;

use super::{Footprint, Object, Ref, Text};

/// An object reduced to what decides its equality, so that a lookup runs no Python.
#[derive(Clone)]
pub(crate) enum Key {
    Int(i64),
    Long(Ref<BigInt>),
    /// The bits of a float that is not a whole number.
    Float(u64),
    Text(Ref<Text>),
    Tuple(Ref<Vec<Key>>),
    Set(Ref<Vec<Key>>),
    Identity(Identity),
}

/// What `is` compares.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Identity {
    Named(&'static str),
    HostClass(&'static str),
    Address(usize),
    Serial(u64),
}

/// A key's contents, borrowed.
#[derive(PartialEq, Eq, Hash, PartialOrd, Ord)]
enum View<'a> {
    Int(i64),
    Long(&'a BigInt),
    Float(u64),
    Text(&'a str),
    Tuple(&'a [Key]),
    Set(&'a [Key]),
    Identity(Identity),
}

impl Key {
    fn view(&self) -> View<'_> {
        match self {
            Key::Int(value) => View::Int(*value),
            Key::Long(value) => View::Long(value),
            Key::Float(bits) => View::Float(*bits),
            Key::Text(text) => View::Text(text),
            Key::Tuple(keys) => View::Tuple(keys),
            Key::Set(keys) => View::Set(keys),
            Key::Identity(identity) => View::Identity(*identity),
        }
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Key) -> bool {
        self.view() == other.view()
    }
}

impl Eq for Key {}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Key) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Key) -> std::cmp::Ordering {
        self.view().cmp(&other.view())
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.view().hash(state);
    }
}

impl Equivalent<Key> for View<'_> {
    fn equivalent(&self, key: &Key) -> bool {
        *self == key.view()
    }
}

/// A key as the script gave it, and its value. In a set, the value is `None`.
#[derive(Clone)]
pub(crate) struct Entry {
    pub key: Object,
    pub value: Object,
}

/// Entries in the order of insertion. The hash is seeded at random, against crafted collisions.
#[derive(Clone, Default)]
pub(crate) struct Table(pub IndexMap<Key, Entry, foldhash::fast::RandomState>);

impl Table {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, key: &Key) -> Option<Object> {
        self.0.get(key).map(|entry| entry.value.clone())
    }

    pub fn insert(&mut self, key: Key, entry: Entry) {
        let Entry {
            key: original,
            value,
        } = entry;
        self.0
            .entry(key)
            .or_insert(Entry {
                key: original,
                value: Object::None,
            })
            .value = value;
    }

    pub fn named(&self, name: &str) -> Option<Object> {
        self.0
            .get(&View::Text(name))
            .map(|entry| entry.value.clone())
    }

    pub fn set_named(&mut self, name: &str, value: Object) {
        if let Some(entry) = self.0.get_mut(&View::Text(name)) {
            entry.value = value;
        } else {
            let text = Ref::new(Text::new(name.to_owned(), false));
            self.0.insert(
                Key::Text(text.clone()),
                Entry {
                    key: Object::Str(text),
                    value,
                },
            );
        }
    }

    pub fn entries(&self) -> Vec<Entry> {
        self.0.values().cloned().collect()
    }

    pub fn keys(&self) -> Vec<Object> {
        self.0.values().map(|entry| entry.key.clone()).collect()
    }
}

impl<'a> FromIterator<(&'a str, Object)> for Table {
    fn from_iter<I: IntoIterator<Item = (&'a str, Object)>>(members: I) -> Table {
        let mut table = Table::default();
        members
            .into_iter()
            .for_each(|(name, value)| table.set_named(name, value));
        table
    }
}

impl Footprint for Table {
    fn footprint(&self) -> usize {
        self.0.capacity() * mem::size_of::<(Key, Entry, [usize; 2])>()
    }
}
