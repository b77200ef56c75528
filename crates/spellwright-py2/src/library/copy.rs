//! The `copy` module.

use super::{Native, native, optional};
use crate::interpreter::{Interpreter, Outcome, unsupported};
use crate::object::{Instance, Mut, Object, Ref, Table};

pub(super) static FUNCTIONS: &[Native] = &[
    native("copy", 1, 1, |vm, a| copy(vm, &a[0])),
    native("deepcopy", 1, 2, |vm, a| match optional(a, 1) {
        Some(Object::Dict(memo)) => deep_copy(vm, &a[0], memo),
        Some(other) => other.expected("a dict"),
        None => deep_copy(vm, &a[0], &Table::default().into()),
    }),
];

fn copy(vm: &mut Interpreter, object: &Object) -> Outcome {
    match object {
        Object::List(_) => vm.collect(object).map(Object::List),
        Object::Dict(table) => vm.copy_table(table).map(Object::Dict),
        Object::Set(table) => vm.copy_table(table).map(Object::Set),
        Object::Instance(instance) => match vm.call_special(object, "__copy__", &[])? {
            Some(copy) => Ok(copy),
            None => with_attributes(instance, vm.copy_table(&instance.attributes)?),
        },
        Object::Host(_) | Object::Iterator(_) | Object::Generator(_) | Object::Module(_) => {
            unsupported!("copying a {}", object.type_name())
        }
        _ => Ok(object.clone()),
    }
}

fn with_attributes(original: &Instance, attributes: Mut<Table>) -> Outcome {
    let hooks = [
        "__getstate__",
        "__setstate__",
        "__getinitargs__",
        "__reduce__",
    ];
    match hooks
        .iter()
        .find(|hook| original.class.lookup(hook).is_some())
    {
        Some(hook) => unsupported!("copying an object with {hook}"),
        None => Ok(Object::Instance(Ref::new(Instance {
            class: original.class.clone(),
            attributes,
        }))),
    }
}

/// `memo` maps the `id()` of each original to its copy, so that shared parts stay shared.
fn deep_copy(vm: &mut Interpreter, object: &Object, memo: &Mut<Table>) -> Outcome {
    let has_parts = object.as_items().is_some()
        || object.as_set().is_some()
        || matches!(object, Object::Dict(_) | Object::Instance(_));
    if !has_parts {
        return copy(vm, object);
    }
    let id = vm.id(object).into();
    if let Some(copy) = vm.lookup(memo, &id)? {
        return Ok(copy);
    }
    if let Some(copy) = vm.call_special(object, "__deepcopy__", &[Object::Dict(memo.clone())])? {
        return vm.insert(memo, &id, copy.clone()).map(|()| copy);
    }
    let (items, table) = (Mut::from(Vec::new()), Mut::from(Table::default()));
    let (copy, source) = match object {
        Object::List(_) => (Object::List(items.clone()), None),
        Object::Dict(source) => (Object::Dict(table.clone()), Some(source)),
        Object::Set(source) => (Object::Set(table.clone()), Some(source)),
        Object::FrozenSet(source) => (Object::FrozenSet(table.clone()), Some(source)),
        Object::Instance(instance) => (
            with_attributes(instance, table.clone())?,
            Some(&instance.attributes),
        ),
        _ => (Object::Tuple(items.clone()), None),
    };
    vm.insert(memo, &id, copy.clone())?;
    match source {
        Some(source) => {
            for entry in (0..).map_while(|index| source.entry_at(index)) {
                let (key, value) = (
                    deep_copy(vm, &entry.key, memo)?,
                    deep_copy(vm, &entry.value, memo)?,
                );
                vm.insert(&table, &key, value)?;
            }
        }
        None => vm.for_each(object, |vm, item| {
            let item = deep_copy(vm, &item, memo)?;
            vm.push(&items, item)
        })?,
    }
    Ok(copy)
}
