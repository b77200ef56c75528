//! The methods and operators of `set` and `frozenset`.

use super::{Native, native};
use crate::ast::BinaryOp::{self, BitAnd, BitOr, BitXor, Subtract};
use crate::ast::CompareOp;
use crate::interpreter::{Fault, Interpreter, Outcome, raise};
use crate::object::{Mut, Object, Table};

pub(super) static METHODS: &[Native] = &[
    native("copy", 1, 1, |vm, a| {
        vm.combine_sets(BitOr, &a[0], &Object::tuple(Vec::new()))
    }),
    native("difference", 2, 2, |vm, a| {
        vm.combine_sets(Subtract, &a[0], &a[1])
    }),
    native("intersection", 2, 2, |vm, a| {
        vm.combine_sets(BitAnd, &a[0], &a[1])
    }),
    native("issubset", 2, 2, |vm, a| {
        compare(vm, a, CompareOp::LessEqual)
    }),
    native("issuperset", 2, 2, |vm, a| {
        compare(vm, a, CompareOp::GreaterEqual)
    }),
    native("symmetric_difference", 2, 2, |vm, a| {
        vm.combine_sets(BitXor, &a[0], &a[1])
    }),
    native("union", 2, 2, |vm, a| vm.combine_sets(BitOr, &a[0], &a[1])),
];

pub(super) static CHANGING_METHODS: &[Native] = &[
    native("add", 2, 2, |vm, a| {
        vm.insert(this(a)?, &a[1], Object::None).map(Object::from)
    }),
    native("clear", 1, 1, |vm, a| {
        vm.change(this(a)?, std::mem::take);
        Ok(Object::None)
    }),
    native("discard", 2, 2, |vm, a| {
        vm.remove(this(a)?, &a[1]).map(|_| Object::None)
    }),
    native("pop", 1, 1, |vm, a| {
        match vm.change(this(a)?, |table| table.0.pop()) {
            Some((_, entry)) => Ok(entry.key),
            None => raise!(KeyError, "pop from an empty set"),
        }
    }),
    native("remove", 2, 2, |vm, a| {
        vm.remove(this(a)?, &a[1])?
            .ok_or_else(|| Fault::missing_key(&a[1]))
    }),
    native("update", 2, 2, |vm, a| update(vm, a, BitOr)),
    native("difference_update", 2, 2, |vm, a| update(vm, a, Subtract)),
    native("intersection_update", 2, 2, |vm, a| update(vm, a, BitAnd)),
    native("symmetric_difference_update", 2, 2, |vm, a| {
        update(vm, a, BitXor)
    }),
];

fn this(a: &[Object]) -> Outcome<&Mut<Table>> {
    match &a[0] {
        Object::Set(table) => Ok(table),
        other => other.expected("a set"),
    }
}

fn update(vm: &mut Interpreter, a: &[Object], op: BinaryOp) -> Outcome {
    vm.update_set(op, this(a)?, &a[1]).map(Object::from)
}

fn compare(vm: &mut Interpreter, a: &[Object], op: CompareOp) -> Outcome {
    let Some(table) = a[0].as_set() else {
        return a[0].expected("a set");
    };
    let other = vm.set_of(&a[1])?;
    Ok(vm.compare_sets(op, table, &other)?.into())
}

impl Interpreter<'_> {
    pub(super) fn set_of(&mut self, items: &Object) -> Outcome<Mut<Table>> {
        let table = Table::default().into();
        self.for_each(items, |vm, item| vm.insert(&table, &item, Object::None))?;
        Ok(table)
    }

    pub(crate) fn combine_sets(&mut self, op: BinaryOp, set: &Object, items: &Object) -> Outcome {
        let Some(table) = set.as_set() else {
            return set.expected("a set");
        };
        let result = self.copy_table(table)?;
        self.update_set(op, &result, items)?;
        Ok(if matches!(set, Object::Set(_)) {
            Object::Set(result)
        } else {
            Object::FrozenSet(result)
        })
    }

    /// `op` is `|`, `&`, `^` or `-`.
    pub(crate) fn update_set(
        &mut self,
        op: BinaryOp,
        table: &Mut<Table>,
        items: &Object,
    ) -> Outcome<()> {
        let other = self.set_of(items)?;
        if op == BitOr {
            self.change(table, |table| table.0.extend(other.borrow().0.clone()));
            return Ok(());
        }
        let result = Table::default().into();
        self.add_where(&result, table, &other, op == BitAnd)?;
        if op == BitXor {
            self.add_where(&result, &other, table, false)?;
        }
        let result = self.change(&result, std::mem::take);
        self.change(table, |table| *table = result);
        Ok(())
    }

    /// Adds the members of `from` that are, or are not, in `other`.
    fn add_where(
        &mut self,
        result: &Mut<Table>,
        from: &Mut<Table>,
        other: &Mut<Table>,
        is_shared: bool,
    ) -> Outcome<()> {
        for entry in (0..).map_while(|index| from.entry_at(index)) {
            if self.lookup(other, &entry.key)?.is_some() == is_shared {
                self.insert(result, &entry.key, Object::None)?;
            }
        }
        Ok(())
    }
}
