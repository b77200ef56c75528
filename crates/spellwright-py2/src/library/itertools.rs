//! The `itertools` module.

use super::{MANY, Native, native, optional};
use crate::interpreter::{Interpreter, Outcome, raise};
use crate::object::{Items, Object};

pub(super) static FUNCTIONS: &[Native] = &[
    native("chain", 0, MANY, chain),
    native("count", 0, 1, |_, a| {
        let start = a.first().map_or(Ok(0), Object::integer)?;
        Ok(Object::counting(move |_, index| {
            Ok(Some((start + index as i64).into()))
        }))
    }),
    native("cycle", 1, 1, cycle),
    native("dropwhile", 2, 2, drop_while),
    native("groupby", 1, 2, group_by).keywords(&["iterable", "key"]),
    native("ifilter", 2, 2, |vm, a| filter(vm, a, true)),
    native("ifilterfalse", 2, 2, |vm, a| filter(vm, a, false)),
    native("imap", 2, MANY, |vm, a| {
        let rows = izip(vm, &a[1..])?;
        if a[0].is_none() {
            Ok(rows)
        } else {
            star_map(vm, &[a[0].clone(), rows])
        }
    }),
    native("islice", 2, 4, islice),
    native("izip", 0, MANY, izip),
    native("repeat", 1, 2, |_, a| {
        let (item, times) = (
            a[0].clone(),
            a.get(1).map_or(Ok(i64::MAX), Object::integer)?,
        );
        Ok(Object::counting(move |_, index| {
            Ok(((index as i64) < times).then(|| item.clone()))
        }))
    }),
    native("starmap", 2, 2, star_map),
    native("takewhile", 2, 2, |vm, a| {
        let (test, items) = (a[0].clone(), vm.iterate(&a[1])?);
        Ok(Object::iterator(move |vm| match vm.next(&items)? {
            Some(item) if passes(vm, &test, &item)? => Ok(Some(item)),
            _ => Ok(None),
        }))
    }),
    native("tee", 1, 2, tee),
];

/// A function of `None` stands for the item itself.
fn through(vm: &mut Interpreter, function: &Object, item: &Object) -> Outcome {
    if function.is_none() {
        Ok(item.clone())
    } else {
        vm.call(function, std::slice::from_ref(item))
    }
}

fn passes(vm: &mut Interpreter, test: &Object, item: &Object) -> Outcome<bool> {
    let answer = through(vm, test, item)?;
    vm.truth(&answer)
}

fn next_where(
    vm: &mut Interpreter,
    items: &Object,
    test: &Object,
    wanted: bool,
) -> Outcome<Option<Object>> {
    while let Some(item) = vm.next(items)? {
        if passes(vm, test, &item)? == wanted {
            return Ok(Some(item));
        }
    }
    Ok(None)
}

pub(super) fn filter(vm: &mut Interpreter, a: &[Object], wanted: bool) -> Outcome {
    let (test, items) = (a[0].clone(), vm.iterate(&a[1])?);
    Ok(Object::iterator(move |vm| {
        next_where(vm, &items, &test, wanted)
    }))
}

fn drop_while(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let (test, items) = (a[0].clone(), vm.iterate(&a[1])?);
    Ok(Object::counting(move |vm, index| {
        if index == 0 {
            next_where(vm, &items, &test, false)
        } else {
            vm.next(&items)
        }
    }))
}

fn iterators(vm: &mut Interpreter, iterables: &[Object]) -> Outcome<Items> {
    let iterators = Vec::new().into();
    for iterable in iterables {
        let iterator = vm.iterate(iterable)?;
        vm.push(&iterators, iterator)?;
    }
    Ok(iterators)
}

fn chain(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let (iterators, mut index) = (iterators(vm, a)?, 0);
    Ok(Object::iterator(move |vm| {
        while let Some(iterator) = iterators.at(index) {
            match vm.next(&iterator)? {
                None => index += 1,
                item => return Ok(item),
            }
        }
        Ok(None)
    }))
}

pub(super) fn izip(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let iterators = iterators(vm, a)?;
    Ok(Object::iterator(move |vm| {
        let row = iterators
            .borrow()
            .iter()
            .map(|iterator| vm.next(iterator))
            .collect::<Outcome<Option<Vec<_>>>>()?;
        Ok(row.filter(|row| !row.is_empty()).map(Object::tuple))
    }))
}

fn star_map(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let (function, rows) = (a[0].clone(), vm.iterate(&a[1])?);
    Ok(Object::iterator(move |vm| {
        let Some(row) = vm.next(&rows)? else {
            return Ok(None);
        };
        let arguments = vm.collect(&row)?;
        vm.call(&function, &arguments.to_vec()).map(Some)
    }))
}

/// The item at `index`, where `seen` keeps all that `items` has given.
fn remembered(
    vm: &mut Interpreter,
    items: &Object,
    seen: &Items,
    index: usize,
) -> Outcome<Option<Object>> {
    if index == seen.len()
        && let Some(item) = vm.next(items)?
    {
        vm.push(seen, item)?;
    }
    Ok(seen.at(index))
}

fn cycle(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let (items, seen): (_, Items) = (vm.iterate(&a[0])?, Vec::new().into());
    Ok(Object::counting(move |vm, index| {
        Ok(remembered(vm, &items, &seen, index)?
            .or_else(|| seen.at(index.checked_rem(seen.len())?)))
    }))
}

fn tee(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let (items, seen): (_, Items) = (vm.iterate(&a[0])?, Vec::new().into());
    let copies = Vec::new().into();
    for _ in 0..a.get(1).map_or(Ok(2), Object::integer)? {
        let (items, seen) = (items.clone(), seen.clone());
        vm.push(
            &copies,
            Object::counting(move |vm, index| remembered(vm, &items, &seen, index)),
        )?;
    }
    Ok(Object::Tuple(copies))
}

fn islice(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let number = |index, default| optional(a, index).map_or(Ok(default), Object::integer);
    let (mut wanted, stop) = if a.len() == 2 {
        (0, number(1, i64::MAX)?)
    } else {
        (number(1, 0)?, number(2, i64::MAX)?)
    };
    let step = number(3, 1)?;
    if wanted < 0 || stop < 0 || step < 1 {
        return raise!(
            ValueError,
            "islice() needs indices that are not negative and a positive step"
        );
    }
    let (items, mut taken) = (vm.iterate(&a[0])?, 0);
    Ok(Object::iterator(move |vm| {
        while taken < stop
            && let Some(item) = vm.next(&items)?
        {
            taken += 1;
            if taken > wanted {
                wanted = wanted.saturating_add(step);
                return Ok(Some(item));
            }
        }
        Ok(None)
    }))
}

/// Each group is read in full before it is handed out.
fn group_by(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let (items, function) = (vm.iterate(&a[0])?, a.get(1).cloned().unwrap_or_default());
    let mut open: Option<(Object, Items)> = None;
    Ok(Object::iterator(move |vm| {
        let finished = loop {
            let Some(item) = vm.next(&items)? else {
                break open.take();
            };
            let key = through(vm, &function, &item)?;
            match &open {
                Some((open_key, group)) if vm.equal(open_key, &key)? => vm.push(group, item)?,
                Some(_) => break open.replace((key, vec![item].into())),
                None => open = Some((key, vec![item].into())),
            }
        };
        finished
            .map(|(key, group)| Ok(Object::tuple(vec![key, vm.iterate(&Object::List(group))?])))
            .transpose()
    }))
}
