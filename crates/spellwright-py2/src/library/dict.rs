//! The methods of `dict`.

use super::{Native, native};
use crate::interpreter::{Fault, Interpreter, Outcome, raise};
use crate::object::{Entry, Mut, Object, Table};

pub(super) static METHODS: &[Native] = &[
    native("clear", 1, 1, |vm, a| {
        vm.change(this(a)?, std::mem::take);
        Ok(Object::None)
    }),
    native("copy", 1, 1, |vm, a| {
        vm.copy_table(this(a)?).map(Object::Dict)
    }),
    native("fromkeys", 1, 2, |vm, a| {
        let table = Table::default().into();
        vm.for_each(&a[0], |vm, key| vm.insert(&table, &key, or_none(a, 1)))?;
        Ok(Object::Dict(table))
    }),
    native("get", 2, 3, |vm, a| {
        Ok(vm.lookup(this(a)?, &a[1])?.unwrap_or_else(|| or_none(a, 2)))
    }),
    native("has_key", 2, 2, |vm, a| {
        Ok(vm.lookup(this(a)?, &a[1])?.is_some().into())
    }),
    native("items", 1, 1, |vm, a| list(vm, a, Object::from)),
    native("keys", 1, 1, |vm, a| list(vm, a, |entry| entry.key)),
    native("values", 1, 1, |vm, a| list(vm, a, |entry| entry.value)),
    native("iteritems", 1, 1, |_, a| {
        Ok(Object::over_entries(this(a)?, Object::from))
    }),
    native("iterkeys", 1, 1, |_, a| {
        Ok(Object::over_entries(this(a)?, |entry| entry.key))
    }),
    native("itervalues", 1, 1, |_, a| {
        Ok(Object::over_entries(this(a)?, |entry| entry.value))
    }),
    native("pop", 2, 3, |vm, a| {
        vm.remove(this(a)?, &a[1])?
            .or_else(|| a.get(2).cloned())
            .ok_or_else(|| Fault::missing_key(&a[1]))
    }),
    native("popitem", 1, 1, |vm, a| {
        match vm.change(this(a)?, |table| table.0.pop()) {
            Some((_, entry)) => Ok(entry.into()),
            None => raise!(KeyError, "popitem(): dictionary is empty"),
        }
    }),
    native("setdefault", 2, 3, |vm, a| {
        match vm.lookup(this(a)?, &a[1])? {
            Some(value) => Ok(value),
            None => vm
                .insert(this(a)?, &a[1], or_none(a, 2))
                .map(|()| or_none(a, 2)),
        }
    }),
    native("update", 1, 2, |vm, a| {
        update(vm, this(a)?, &a[1..]).map(Object::from)
    })
    .keywords_as_dict(),
];

fn this(a: &[Object]) -> Outcome<&Mut<Table>> {
    match &a[0] {
        Object::Dict(table) => Ok(table),
        other => other.expected("a dict"),
    }
}

fn or_none(a: &[Object], index: usize) -> Object {
    a.get(index).cloned().unwrap_or_default()
}

fn list(vm: &mut Interpreter, a: &[Object], view: fn(Entry) -> Object) -> Outcome {
    vm.collect(&Object::over_entries(this(a)?, view))
        .map(Object::List)
}

/// Each source is a mapping or a sequence of pairs.
pub(super) fn update(vm: &mut Interpreter, table: &Mut<Table>, sources: &[Object]) -> Outcome<()> {
    for source in sources {
        if let Some(keys) = vm.optional_attribute(source, "keys")? {
            let keys = vm.call(&keys, &[])?;
            vm.for_each(&keys, |vm, key| {
                let value = vm.item(source, &key)?;
                vm.insert(table, &key, value)
            })?;
        } else {
            vm.for_each(source, |vm, pair| {
                let pair = vm.unpack(&pair, 2)?;
                vm.insert(table, &pair[0], pair[1].clone())
            })?;
        }
    }
    Ok(())
}
