//! The `random` module, whose numbers all come from the host.

use super::{Native, native, sequences};
use crate::interpreter::{Interpreter, Outcome, raise};
use crate::object::{Items, Object, Progression};

pub(super) static FUNCTIONS: &[Native] = &[
    native("choice", 1, 1, |vm, a| {
        let length = sequences::len(vm, a)?.integer()?;
        let index = below(vm, length as usize)?;
        vm.item(&a[0], &index.into())
    }),
    native("randint", 2, 2, |vm, a| {
        pick(
            vm,
            Progression::new(a[0].integer()?, a[1].integer()? + 1, 1),
        )
    }),
    native("random", 0, 0, |vm, _| Ok(vm.host.random()?.into())),
    native("randrange", 1, 3, |vm, a| {
        pick(vm, sequences::progression(a)?)
    }),
    native("sample", 2, 2, |vm, a| {
        let (pool, sample): (_, Items) = (vm.collect(&a[0])?, Vec::new().into());
        let count = a[1].integer()?;
        if !(0..=pool.len() as i64).contains(&count) {
            return raise!(ValueError, "sample larger than population");
        }
        for _ in 0..count {
            let index = below(vm, pool.len())?;
            let item = vm.change(&pool, |pool| pool.swap_remove(index));
            vm.push(&sample, item)?;
        }
        Ok(Object::List(sample))
    }),
    native("shuffle", 1, 1, |vm, a| {
        let Object::List(items) = &a[0] else {
            return a[0].expected("a list");
        };
        for last in (1..items.len()).rev() {
            let other = below(vm, last + 1)?;
            vm.change(items, |items| items.swap(last, other));
        }
        Ok(Object::None)
    }),
    native("uniform", 2, 2, |vm, a| {
        let (low, high) = (a[0].float()?, a[1].float()?);
        Ok((low + (high - low) * vm.host.random()?).into())
    }),
];

fn below(vm: &mut Interpreter, count: usize) -> Outcome<usize> {
    vm.step()?;
    Ok(((vm.host.random()? * count as f64) as usize).min(count.saturating_sub(1)))
}

fn pick(vm: &mut Interpreter, range: Progression) -> Outcome {
    if range.length == 0 {
        return raise!(ValueError, "empty range for randrange()");
    }
    Ok(range.at(below(vm, range.length)?).into())
}
