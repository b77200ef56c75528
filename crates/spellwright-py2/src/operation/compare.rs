//! Equality, ordering and membership.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use crate::ast::CompareOp::{self, *};
use crate::interpreter::{Interpreter, Outcome, raise};
use crate::object::{Entry, Items, Mut, Object, Table};

impl Interpreter<'_> {
    pub(crate) fn compare(&mut self, op: CompareOp, left: &Object, right: &Object) -> Outcome {
        let holds = match (op, left, right) {
            (Is | IsNot, ..) => left.is(right) == (op == Is),
            (In | NotIn, ..) => self.contains(right, left)? == (op == In),
            _ if left.is_number() && right.is_number() => {
                order_numbers(left, right).map_or(op == NotEqual, |order| satisfies(op, order))
            }
            (_, Object::List(a), Object::List(b)) | (_, Object::Tuple(a), Object::Tuple(b)) => {
                return self.compare_items(op, a, b);
            }
            (Equal | NotEqual, Object::Dict(a), Object::Dict(b)) => {
                self.equal_dicts(a, b)? == (op == Equal)
            }
            _ if let (Some(a), Some(b)) = (left.as_set(), right.as_set()) => {
                self.compare_sets(op, a, b)?
            }
            (Equal | NotEqual, Object::Method(a), Object::Method(b)) => {
                (a.function.is(&b.function) && a.receiver.is(&b.receiver)) == (op == Equal)
            }
            (Equal | NotEqual, Object::HostFunction(a), Object::HostFunction(b)) => {
                (a.object == b.object && a.name == b.name) == (op == Equal)
            }
            _ => match self.rich_comparison(op, left, right)? {
                Some(result) => return Ok(result),
                None => satisfies(op, self.order_or_default(left, right)?),
            },
        };
        Ok(holds.into())
    }

    pub(crate) fn holds(&mut self, op: CompareOp, left: &Object, right: &Object) -> Outcome<bool> {
        self.step()?;
        let result = self.compare(op, left, right)?;
        self.truth(&result)
    }

    /// Equality as containers test it: an object always equals itself.
    pub(crate) fn equal(&mut self, left: &Object, right: &Object) -> Outcome<bool> {
        self.step()?;
        match (left, right) {
            (Object::Str(a), Object::Str(b)) if a.len() != b.len() => Ok(false),
            _ => Ok(left.is(right) || self.holds(Equal, left, right)?),
        }
    }

    /// What `cmp()` gives.
    pub(crate) fn order(&mut self, left: &Object, right: &Object) -> Outcome<Ordering> {
        if let Some(order) = self.order_by_method(left, right)? {
            return Ok(order);
        }
        Ok(if self.equal(left, right)? {
            Ordering::Equal
        } else if self.holds(Less, left, right)? {
            Ordering::Less
        } else {
            Ordering::Greater
        })
    }

    fn rich_comparison(
        &mut self,
        op: CompareOp,
        left: &Object,
        right: &Object,
    ) -> Outcome<Option<Object>> {
        let (method, reflected) = match op {
            Less => ("__lt__", "__gt__"),
            LessEqual => ("__le__", "__ge__"),
            Greater => ("__gt__", "__lt__"),
            GreaterEqual => ("__ge__", "__le__"),
            NotEqual => ("__ne__", "__ne__"),
            _ => ("__eq__", "__eq__"),
        };
        match self.try_operator(left, method, right)? {
            None => self.try_operator(right, reflected, left),
            result => Ok(result),
        }
    }

    fn order_by_method(&mut self, left: &Object, right: &Object) -> Outcome<Option<Ordering>> {
        if let Some(result) = self.try_operator(left, "__cmp__", right)? {
            return Ok(Some(result.integer()?.cmp(&0)));
        }
        self.try_operator(right, "__cmp__", left)?
            .map(|result| Ok(0.cmp(&result.integer()?)))
            .transpose()
    }

    /// Python 2 orders anything: `None`, then numbers, then other types by name. Where CPython
    /// goes on to compare addresses, the older object comes first.
    fn order_or_default(&mut self, left: &Object, right: &Object) -> Outcome<Ordering> {
        fn rank(object: &Object) -> (bool, &str) {
            (
                !object.is_none(),
                match object {
                    Object::Instance(instance) if !instance.class.is_new_style => "",
                    _ if object.is_number() => " ",
                    _ => object.type_name(),
                },
            )
        }
        match (left, right) {
            (Object::Str(a), Object::Str(b)) => self
                .scan(a.len().min(b.len()))
                .map(|()| a.as_str().cmp(b.as_str())),
            (Object::Native(a), Object::Native(b)) if a.name != b.name => Ok(a.name.cmp(b.name)),
            (Object::Slice(a), Object::Slice(b)) => {
                self.order(&Object::tuple(a.to_vec()), &Object::tuple(b.to_vec()))
            }
            (Object::Dict(a), Object::Dict(b)) => self.order_dicts(a, b),
            _ => Ok(self.order_by_method(left, right)?.unwrap_or_else(|| {
                (rank(left), left.identity()).cmp(&(rank(right), right.identity()))
            })),
        }
    }

    fn compare_items(&mut self, op: CompareOp, left: &Items, right: &Items) -> Outcome {
        if matches!(op, Equal | NotEqual) && left.len() != right.len() {
            return Ok((op == NotEqual).into());
        }
        let mut index = 0;
        while let (Some(a), Some(b)) = (left.at(index), right.at(index)) {
            if !self.equal(&a, &b)? {
                return if matches!(op, Equal | NotEqual) {
                    Ok((op == NotEqual).into())
                } else {
                    self.compare(op, &a, &b)
                };
            }
            index += 1;
        }
        Ok(satisfies(op, left.len().cmp(&right.len())).into())
    }

    fn equal_dicts(&mut self, left: &Mut<Table>, right: &Mut<Table>) -> Outcome<bool> {
        if left.borrow().len() != right.borrow().len() {
            return Ok(false);
        }
        let mut index = 0;
        while let Some(entry) = left.entry_at(index) {
            match self.lookup(right, &entry.key)? {
                Some(value) if self.equal(&entry.value, &value)? => index += 1,
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    fn order_dicts(&mut self, left: &Mut<Table>, right: &Mut<Table>) -> Outcome<Ordering> {
        let by_length = left.borrow().len().cmp(&right.borrow().len());
        if by_length.is_ne() || self.equal_dicts(left, right)? {
            return Ok(by_length);
        }
        let (a, b) = (
            self.least_difference(left, right)?,
            self.least_difference(right, left)?,
        );
        self.order(&a, &b)
    }

    /// The least key of `table` whose value `other` does not share, paired with that value.
    fn least_difference(&mut self, table: &Mut<Table>, other: &Mut<Table>) -> Outcome {
        let mut least: Option<Entry> = None;
        for entry in (0..).map_while(|index| table.entry_at(index)) {
            let is_shared = match self.lookup(other, &entry.key)? {
                Some(value) => self.equal(&entry.value, &value)?,
                None => false,
            };
            if !is_shared
                && least
                    .as_ref()
                    .map_or(Ok(true), |least| self.holds(Less, &entry.key, &least.key))?
            {
                least = Some(entry);
            }
        }
        Ok(least.map_or(Object::None, Object::from))
    }

    pub(crate) fn compare_sets(
        &mut self,
        op: CompareOp,
        left: &Mut<Table>,
        right: &Mut<Table>,
    ) -> Outcome<bool> {
        let by_length = left.borrow().len().cmp(&right.borrow().len());
        let (small, large) = if by_length.is_gt() {
            (right, left)
        } else {
            (left, right)
        };
        for entry in (0..).map_while(|index| small.entry_at(index)) {
            if self.lookup(large, &entry.key)?.is_none() {
                return Ok(op == NotEqual);
            }
        }
        Ok(satisfies(op, by_length))
    }

    pub(crate) fn contains(&mut self, container: &Object, item: &Object) -> Outcome<bool> {
        match (container, item) {
            (Object::Str(text), Object::Str(part)) => {
                self.scan(text.len()).map(|()| text.contains(part.as_str()))
            }
            (Object::Str(_), _) => {
                raise!(TypeError, "'in <string>' requires string as left operand")
            }
            (Object::List(items) | Object::Tuple(items), _) => {
                self.any_item(items, |vm, candidate| vm.equal(item, candidate))
            }
            (Object::Set(table) | Object::FrozenSet(table), Object::Set(inner)) => Ok(self
                .lookup(table, &Object::FrozenSet(inner.clone()))?
                .is_some()),
            (Object::Dict(table) | Object::Set(table) | Object::FrozenSet(table), _) => {
                Ok(self.lookup(table, item)?.is_some())
            }
            _ if let Some(answer) =
                self.call_special(container, "__contains__", std::slice::from_ref(item))? =>
            {
                self.truth(&answer)
            }
            _ => {
                let iterator = self.iterate(container)?;
                while let Some(candidate) = self.next(&iterator)? {
                    if self.equal(item, &candidate)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }
}

fn satisfies(op: CompareOp, order: Ordering) -> bool {
    match op {
        Less => order.is_lt(),
        LessEqual => order.is_le(),
        Greater => order.is_gt(),
        GreaterEqual => order.is_ge(),
        NotEqual => order.is_ne(),
        _ => order.is_eq(),
    }
}

/// Exact, even between a float and a long that no float can hold.
fn order_numbers(left: &Object, right: &Object) -> Option<Ordering> {
    match (left, right) {
        (Object::Long(long), Object::Float(float)) => match BigInt::from_f64(float.trunc()) {
            Some(whole) => Some((**long).cmp(&whole).then(0f64.partial_cmp(&float.fract())?)),
            None => 0f64.partial_cmp(float),
        },
        (Object::Float(_), Object::Long(_)) => order_numbers(right, left).map(Ordering::reverse),
        (Object::Long(_), _) | (_, Object::Long(_)) => Some(left.as_big()?.cmp(&right.as_big()?)),
        _ => left.as_float()?.partial_cmp(&right.as_float()?),
    }
}
