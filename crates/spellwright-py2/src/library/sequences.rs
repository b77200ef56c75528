//! The built-in functions on sequences and iterators.

use super::{MANY, Native, itertools, list, native, optional};
use crate::ast::{BinaryOp, CompareOp};
use crate::interpreter::{Interpreter, Outcome, raise};
use crate::object::{Items, Object, Progression};

pub(super) static FUNCTIONS: &[Native] = &[
    native("len", 1, 1, len),
    native("range", 1, 3, |vm, a| {
        let range = progression(a)?;
        vm.reserve_items(range.length)?;
        Ok(Object::list(range.values().map(Object::from).collect()))
    }),
    native("enumerate", 1, 1, |vm, a| {
        let items = vm.iterate(&a[0])?;
        Ok(Object::counting(move |vm, index| {
            Ok(vm
                .next(&items)?
                .map(|item| Object::tuple(vec![index.into(), item])))
        }))
    }),
    native("filter", 2, 2, filter),
    native("iter", 1, 2, iter),
    native("map", 2, MANY, map),
    native("max", 1, MANY, |vm, a| {
        extreme(vm, a, CompareOp::Greater, "max")
    }),
    native("min", 1, MANY, |vm, a| {
        extreme(vm, a, CompareOp::Less, "min")
    }),
    native("reduce", 2, 3, |vm, a| {
        let result = fold(vm, &a[1], a.get(2).cloned(), |vm, total, item| {
            vm.call(&a[0], &[total, item])
        })?;
        result.map_or_else(
            || {
                raise!(
                    TypeError,
                    "reduce() of empty sequence with no initial value"
                )
            },
            Ok,
        )
    }),
    native("reversed", 1, 1, reversed),
    native("sorted", 1, 4, |vm, a| {
        let items = vm.collect(&a[0])?;
        list::sort(vm, &items, &a[1..])?;
        Ok(Object::List(items))
    })
    .keywords(&["iterable", "cmp", "key", "reverse"]),
    native("sum", 1, 2, |vm, a| {
        let start = a.get(1).cloned().unwrap_or(0.into());
        if start.as_str().is_some() {
            return raise!(
                TypeError,
                "sum() can't sum strings [use ''.join(seq) instead]"
            );
        }
        Ok(fold(vm, &a[0], Some(start), |vm, total, item| {
            vm.apply(BinaryOp::Add, &total, &item)
        })?
        .unwrap_or_default())
    }),
    native("zip", 0, MANY, |vm, a| {
        let rows = itertools::izip(vm, a)?;
        vm.collect(&rows).map(Object::List)
    }),
];

pub(super) fn len(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    match vm.length(&a[0])? {
        Some(length) => Ok(length.into()),
        None => raise!(
            TypeError,
            "object of type '{}' has no len()",
            a[0].type_name()
        ),
    }
}

/// The arguments of `range`.
pub(super) fn progression(a: &[Object]) -> Outcome<Progression> {
    let (start, stop) = match a.get(1) {
        Some(stop) => (a[0].integer()?, stop.integer()?),
        None => (0, a[0].integer()?),
    };
    match a.get(2).map_or(Ok(1), Object::integer)? {
        0 => raise!(ValueError, "range() step argument must not be zero"),
        step => Ok(Progression::new(start, stop, step)),
    }
}

fn fold(
    vm: &mut Interpreter,
    items: &Object,
    mut total: Option<Object>,
    combine: impl Fn(&mut Interpreter, Object, Object) -> Outcome,
) -> Outcome<Option<Object>> {
    let items = vm.iterate(items)?;
    while let Some(item) = vm.next(&items)? {
        total = Some(match total {
            Some(total) => combine(vm, total, item)?,
            None => item,
        });
    }
    Ok(total)
}

fn extreme(vm: &mut Interpreter, a: &[Object], beats: CompareOp, name: &str) -> Outcome {
    let items = match a {
        [only] => only.clone(),
        _ => Object::tuple(a.to_vec()),
    };
    let best = fold(vm, &items, None, |vm, best, item| {
        Ok(if vm.holds(beats, &item, &best)? {
            item
        } else {
            best
        })
    })?;
    best.map_or_else(
        || raise!(ValueError, "{name}() arg is an empty sequence"),
        Ok,
    )
}

fn filter(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let kept = itertools::filter(vm, a, true)?;
    match &a[1] {
        Object::Str(text) => vm.call_method(&Object::string("", text.is_unicode), "join", &[kept]),
        Object::Tuple(_) => vm.collect(&kept).map(Object::Tuple),
        _ => vm.collect(&kept).map(Object::List),
    }
}

/// Unlike `imap`, this goes on to the end of the longest sequence.
fn map(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let iterators = a[1..]
        .iter()
        .map(|items| vm.iterate(items))
        .collect::<Outcome<Vec<_>>>()?;
    let results: Items = Vec::new().into();
    loop {
        let row = iterators
            .iter()
            .map(|iterator| vm.next(iterator))
            .collect::<Outcome<Vec<_>>>()?;
        if row.iter().all(Option::is_none) {
            return Ok(Object::List(results));
        }
        let row: Vec<Object> = row.into_iter().map(Option::unwrap_or_default).collect();
        let result = match (optional(a, 0), row.as_slice()) {
            (Some(function), _) => vm.call(function, &row)?,
            (None, [only]) => only.clone(),
            (None, _) => Object::tuple(row),
        };
        vm.push(&results, result)?;
    }
}

fn iter(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let Some(sentinel) = a.get(1).cloned() else {
        return vm.iterate(&a[0]);
    };
    let function = a[0].clone();
    Ok(Object::iterator(move |vm| {
        let item = vm.call(&function, &[])?;
        Ok((!vm.equal(&item, &sentinel)?).then_some(item))
    }))
}

fn reversed(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    if let Some(iterator) = vm.call_special(&a[0], "__reversed__", &[])? {
        return Ok(iterator);
    }
    let sequence = a[0].clone();
    let is_unordered = matches!(
        sequence,
        Object::Dict(_) | Object::Set(_) | Object::FrozenSet(_)
    );
    let Some(length) = vm.length(&sequence)?.filter(|_| !is_unordered) else {
        return sequence.expected("a sequence");
    };
    Ok(Object::counting(move |vm, index| {
        let Some(index) = length.checked_sub(index + 1) else {
            return Ok(None);
        };
        let item = vm.item(&sequence, &index.into());
        vm.catch("IndexError", item)
    }))
}
