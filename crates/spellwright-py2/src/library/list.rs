//! The methods of `list`.

use std::mem;

use super::{Native, native, optional};
use crate::ast::CompareOp;
use crate::interpreter::{Interpreter, Outcome, raise};
use crate::object::{Items, Object};
use crate::operation::{position, slice_bounds};

pub(super) static METHODS: &[Native] = &[
    native("append", 2, 2, |vm, a| {
        vm.push(this(a)?, a[1].clone()).map(Object::from)
    }),
    native("count", 2, 2, |vm, a| {
        let mut count = 0;
        vm.for_each(&a[0], |vm, item| {
            vm.equal(&item, &a[1])
                .map(|equal| count += i32::from(equal))
        })?;
        Ok(count.into())
    }),
    native("extend", 2, 2, |vm, a| {
        vm.extend(this(a)?, &a[1]).map(Object::from)
    }),
    native("index", 2, 4, |vm, a| {
        index(vm, a, "index").map(Object::from)
    }),
    native("insert", 3, 3, |vm, a| {
        let items = this(a)?;
        let [at, ..] = slice_bounds(
            &[a[1].integer()?.into(), Object::None, Object::None],
            items.len(),
        )?;
        vm.scan_items(items.len() - at as usize)?;
        vm.change(items, |items| items.insert(at as usize, a[2].clone()));
        Ok(Object::None)
    }),
    native("pop", 1, 2, |vm, a| match this(a)? {
        items if items.len() == 0 => raise!(IndexError, "pop from empty list"),
        items => vm.remove_at(
            items,
            position(a.get(1).unwrap_or(&Object::Int(-1)), items.len(), "pop")?,
        ),
    }),
    native("remove", 2, 2, |vm, a| {
        let index = index(vm, a, "remove")?;
        vm.set_item(&a[0], &index.into(), None).map(Object::from)
    }),
    native("reverse", 1, 1, |vm, a| {
        vm.scan_items(this(a)?.len())?;
        vm.change(this(a)?, |items| items.reverse());
        Ok(Object::None)
    }),
    native("sort", 1, 4, |vm, a| {
        sort(vm, this(a)?, &a[1..]).map(Object::from)
    })
    .keywords(&["self", "cmp", "key", "reverse"]),
];

fn this(a: &[Object]) -> Outcome<&Items> {
    match &a[0] {
        Object::List(items) => Ok(items),
        other => other.expected("a list"),
    }
}

fn index(vm: &mut Interpreter, a: &[Object], method: &str) -> Outcome<usize> {
    let bound = |index| a.get(index).cloned().unwrap_or_default();
    let [start, stop, _] = slice_bounds(&[bound(2), bound(3), Object::None], this(a)?.len())?;
    match vm.find_item(this(a)?, start as usize, |vm, item| vm.equal(item, &a[1]))? {
        Some(index) if index < stop as usize => Ok(index),
        _ => raise!(ValueError, "list.{method}(x): x not in list"),
    }
}

/// `options` are `cmp`, `key` and `reverse`.
pub(super) fn sort(vm: &mut Interpreter, items: &Items, options: &[Object]) -> Outcome<()> {
    let is_reversed = optional(options, 2).map_or(Ok(false), |reverse| vm.truth(reverse))?;
    // As in CPython, the list looks empty to the functions that sort it.
    let values = vm.change(items, mem::take);
    let working_bytes = values.len() * 2 * (size_of::<Object>() + size_of::<usize>());
    let order = vm.holding(working_bytes, |vm| {
        let key = |value: &Object| match optional(options, 1) {
            Some(key) => vm.call(key, std::slice::from_ref(value)),
            None => Ok(value.clone()),
        };
        let keys = values.iter().map(key).collect::<Outcome<Vec<_>>>()?;
        merge_sort(keys.len(), |later, earlier| {
            let (a, b) = if is_reversed {
                (&keys[earlier], &keys[later])
            } else {
                (&keys[later], &keys[earlier])
            };
            match optional(options, 0) {
                None => vm.holds(CompareOp::Less, a, b),
                Some(compare) => match vm.call(compare, &[a.clone(), b.clone()])?.as_index() {
                    Some(order) => Ok(order < 0),
                    None => raise!(TypeError, "comparison function must return int"),
                },
            }
        })
    });
    let sorted = match &order {
        Ok(order) => order.iter().map(|&index| values[index].clone()).collect(),
        Err(_) => values,
    };
    let intruders = vm.change(items, |items| mem::replace(items, sorted));
    order?;
    if intruders.is_empty() {
        Ok(())
    } else {
        raise!(ValueError, "list modified during sort")
    }
}

/// A stable order of `0..length`. The standard sort cannot stop at an error, and may panic when the
/// comparison is inconsistent, as a script's can be.
fn merge_sort(
    length: usize,
    mut overtakes: impl FnMut(usize, usize) -> Outcome<bool>,
) -> Outcome<Vec<usize>> {
    let mut order: Vec<usize> = (0..length).collect();
    let mut width = 1;
    while width < length {
        let mut merged = Vec::with_capacity(length);
        for pair in order.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let ([earlier, left_rest @ ..], [later, right_rest @ ..]) = (left, right) {
                if overtakes(*later, *earlier)? {
                    merged.push(*later);
                    right = right_rest;
                } else {
                    merged.push(*earlier);
                    left = left_rest;
                }
            }
            merged.extend(left.iter().chain(right));
        }
        order = merged;
        width *= 2;
    }
    Ok(order)
}
