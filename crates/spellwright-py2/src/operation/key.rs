//! Objects as the keys of dictionaries and sets.

use std::hash::{BuildHasher, Hash};

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};
use rustc_hash::FxBuildHasher;

use crate::interpreter::{Fault, Interpreter, Outcome, raise};
use crate::object::{Entry, Footprint, Identity, Key, Mut, Object, Ref, Table};

/// Hashing and comparing keys recurse without taking steps.
const MAX_KEY_DEPTH: usize = 64;

impl Mut<Table> {
    pub fn entry_at(&self, index: usize) -> Option<Entry> {
        self.borrow()
            .0
            .get_index(index)
            .map(|(_, entry)| entry.clone())
    }
}

impl Interpreter<'_> {
    pub(crate) fn lookup(&mut self, table: &Mut<Table>, key: &Object) -> Outcome<Option<Object>> {
        let key = self.key(key, 0)?;
        Ok(table.borrow().get(&key))
    }

    pub(crate) fn insert(
        &mut self,
        table: &Mut<Table>,
        key: &Object,
        value: Object,
    ) -> Outcome<()> {
        let reduced = self.key(key, 0)?;
        self.change(table, |table| {
            table.insert(
                reduced,
                Entry {
                    key: key.clone(),
                    value,
                },
            )
        });
        Ok(())
    }

    pub(crate) fn remove(&mut self, table: &Mut<Table>, key: &Object) -> Outcome<Option<Object>> {
        let key = self.key(key, 0)?;
        let Some((index, _, entry)) = self.change(table, |table| table.0.shift_remove_full(&key))
        else {
            return Ok(None);
        };
        let moved = table.borrow().len() - index;
        self.scan_items(moved)?;
        Ok(Some(entry.value))
    }

    pub(crate) fn remove_named(&mut self, table: &Mut<Table>, name: &str) -> Outcome<bool> {
        Ok(self.remove(table, &name.into())?.is_some())
    }

    pub(crate) fn copy_table(&mut self, table: &Mut<Table>) -> Outcome<Mut<Table>> {
        self.reserve(table.footprint())?;
        Ok(table.borrow().clone().into())
    }

    fn key(&mut self, object: &Object, depth: usize) -> Outcome<Key> {
        self.scan(object.as_str().map_or(0, str::len))?;
        if depth > MAX_KEY_DEPTH {
            return Err(Fault::limit("a key of the script's is nested too deeply"));
        }
        let mut keys = |parts: Vec<Object>| {
            parts
                .iter()
                .map(|part| self.key(part, depth + 1))
                .collect::<Outcome<Vec<_>>>()
        };
        Ok(match object {
            Object::Bool(value) => Key::Int((*value).into()),
            Object::Int(value) => Key::Int((*value).into()),
            Object::Long(value) => value
                .to_i64()
                .map_or_else(|| Key::Long(value.clone()), Key::Int),
            Object::Float(value) => match BigInt::from_f64(*value).filter(|_| value.fract() == 0.0)
            {
                Some(whole) => whole
                    .to_i64()
                    .map_or_else(|| Key::Long(Ref::new(whole)), Key::Int),
                None => Key::Float(value.to_bits()),
            },
            Object::Str(text) => Key::Text(text.clone()),
            Object::Tuple(items) => Key::Tuple(Ref::new(keys(items.to_vec())?)),
            Object::Method(method) => {
                let parts = [&method.receiver, &method.function]
                    .map(|part| part.identity().map_or(Key::Int(0), Key::Identity));
                Key::Tuple(Ref::new(parts.into()))
            }
            Object::FrozenSet(table) => {
                let members = table.borrow().keys();
                let mut keys = keys(members)?;
                keys.sort_unstable();
                Key::Set(Ref::new(keys))
            }
            Object::List(_) | Object::Dict(_) | Object::Set(_) | Object::Slice(_) => {
                return raise!(TypeError, "{} objects are unhashable", object.type_name());
            }
            _ => self
                .representative(object)?
                .identity()
                .map_or(Key::Int(0), Key::Identity),
        })
    }

    /// The first key that was equal to this one by the script's own `__hash__` and `__eq__`.
    fn representative(&mut self, object: &Object) -> Outcome {
        let Object::Instance(instance) = object else {
            return Ok(object.clone());
        };
        if self.special(object, "__eq__")?.is_none() && self.special(object, "__cmp__")?.is_none() {
            return Ok(object.clone());
        }
        let Some(hash) = self.call_special(object, "__hash__", &[])? else {
            return if instance.class.is_new_style {
                Ok(object.clone())
            } else {
                raise!(TypeError, "unhashable instance")
            };
        };
        let (hash, mut index) = (hash.integer()?, 0);
        while let Some(candidate) = self
            .memory
            .representatives
            .get(&hash)
            .and_then(|known| known.get(index))
            .cloned()
        {
            if self.equal(object, &candidate)? {
                return Ok(candidate);
            }
            index += 1;
        }
        self.memory
            .representatives
            .entry(hash)
            .or_default()
            .push(object.clone());
        Ok(object.clone())
    }

    /// What `hash()` gives: the same in every run, though CPython's only for integers.
    pub(crate) fn hash(&mut self, object: &Object) -> Outcome<i32> {
        if let Some(hash) = self.call_special(object, "__hash__", &[])? {
            return Ok(hash.integer()? as i32);
        }
        let key = self.key(object, 0)?;
        Ok(self.hash_key(&key))
    }

    fn hash_key(&self, key: &Key) -> i32 {
        let parts = |keys: &[Key]| {
            keys.iter()
                .map(|key| self.hash_key(key))
                .collect::<Vec<_>>()
        };
        match key {
            Key::Int(value) => *value as i32,
            Key::Tuple(keys) => fixed_hash(parts(keys)),
            Key::Set(keys) => parts(keys)
                .into_iter()
                .map(fixed_hash)
                .fold(0, i32::wrapping_add),
            Key::Identity(identity) => self.number_for(*identity) as i32,
            _ => fixed_hash(key),
        }
    }

    /// What `id()` gives.
    pub(crate) fn id(&self, object: &Object) -> i64 {
        match object.identity() {
            Some(identity) => self.number_for(identity),
            None => fixed_hash((object.type_name(), object.as_float().map(f64::to_bits))).into(),
        }
    }

    fn number_for(&self, identity: Identity) -> i64 {
        match identity {
            Identity::Serial(serial) => serial.wrapping_sub(self.first_serial) as i64,
            Identity::Address(_) => 0,
            named => fixed_hash(named).into(),
        }
    }
}

fn fixed_hash(value: impl Hash) -> i32 {
    FxBuildHasher.hash_one(value) as i32
}
