//! Iteration.

use std::mem;

use crate::interpreter::{Interpreter, Outcome, exception, raise};
use crate::object::{Cursor, Entry, Items, Mut, Object, Table};

impl Object {
    /// An iterator that asks for the items at 0, 1, 2 and so on.
    pub fn counting(
        mut item: impl FnMut(&mut Interpreter, usize) -> Outcome<Option<Object>> + 'static,
    ) -> Object {
        let mut count = 0;
        Object::iterator(move |vm| {
            count += 1;
            item(vm, count - 1)
        })
    }

    pub fn over_entries(table: &Mut<Table>, view: fn(Entry) -> Object) -> Object {
        let (table, length) = (table.clone(), table.borrow().len());
        Object::counting(move |_, index| {
            if table.borrow().len() != length {
                return raise!(RuntimeError, "dictionary changed size during iteration");
            }
            Ok(table.entry_at(index).map(view))
        })
    }
}

impl Interpreter<'_> {
    pub(crate) fn iterate(&mut self, iterable: &Object) -> Outcome {
        Ok(match iterable.clone() {
            iterator @ (Object::Iterator(_) | Object::Generator(_)) => iterator,
            Object::List(items) | Object::Tuple(items) => {
                Object::counting(move |_, index| Ok(items.at(index)))
            }
            Object::XRange(range) => Object::counting(move |_, index| {
                Ok((index < range.length).then(|| range.at(index).into()))
            }),
            Object::Dict(table) | Object::Set(table) | Object::FrozenSet(table) => {
                Object::over_entries(&table, |entry| entry.key)
            }
            Object::Str(text) => {
                let mut offset = 0;
                Object::iterator(move |_| {
                    let character = text[offset..].chars().next();
                    offset += character.map_or(0, char::len_utf8);
                    Ok(character.map(|character| Object::string(character, text.is_unicode)))
                })
            }
            _ if let Some(iterator) = self.call_special(iterable, "__iter__", &[])? => iterator,
            sequence if self.special(iterable, "__getitem__")?.is_some() => {
                Object::counting(move |vm, index| {
                    let item = vm.item(&sequence, &index.into());
                    vm.catch("IndexError", item)
                })
            }
            _ => {
                return raise!(
                    TypeError,
                    "'{}' object is not iterable",
                    iterable.type_name()
                );
            }
        })
    }

    pub(crate) fn next(&mut self, iterator: &Object) -> Outcome<Option<Object>> {
        self.step()?;
        let (Object::Iterator(cursor) | Object::Generator(cursor)) = iterator else {
            let item = self.call_method(iterator, "next", &[]);
            return self.catch("StopIteration", item);
        };
        let (state, item) =
            match self.change(cursor, |cursor| mem::replace(cursor, Cursor::Running)) {
                Cursor::Running => return raise!(ValueError, "generator already executing"),
                Cursor::Finished => (Cursor::Finished, Ok(None)),
                Cursor::Ready(mut advance) => match advance(self) {
                    item @ Ok(Some(_)) => (Cursor::Ready(advance), item),
                    end => (Cursor::Finished, end),
                },
            };
        self.change(cursor, |cursor| *cursor = state);
        item
    }

    pub(crate) fn for_each(
        &mut self,
        iterable: &Object,
        mut visit: impl FnMut(&mut Self, Object) -> Outcome<()>,
    ) -> Outcome<()> {
        let iterator = self.iterate(iterable)?;
        while let Some(item) = self.next(&iterator)? {
            visit(self, item)?;
        }
        Ok(())
    }

    /// A new list of the items. It is on the heap from the start, so its growth counts as memory.
    pub(crate) fn collect(&mut self, iterable: &Object) -> Outcome<Items> {
        let items = Vec::new().into();
        self.extend(&items, iterable)?;
        Ok(items)
    }

    pub(crate) fn push(&mut self, items: &Items, item: Object) -> Outcome<()> {
        self.change(items, |items| items.push(item));
        self.step()
    }

    pub(crate) fn extend(&mut self, items: &Items, iterable: &Object) -> Outcome<()> {
        let Some(more) = iterable.as_items() else {
            return self.for_each(iterable, |vm, item| vm.push(items, item));
        };
        self.reserve_items(more.len())?;
        let more = more.to_vec();
        self.change(items, |items| items.extend(more));
        Ok(())
    }

    /// The first position from `start` whose item passes. The list may change meanwhile.
    pub(crate) fn find_item(
        &mut self,
        items: &Items,
        start: usize,
        mut test: impl FnMut(&mut Self, &Object) -> Outcome<bool>,
    ) -> Outcome<Option<usize>> {
        let mut index = start;
        while let Some(item) = items.at(index) {
            if test(self, &item)? {
                return Ok(Some(index));
            }
            index += 1;
        }
        Ok(None)
    }

    pub(crate) fn any_item(
        &mut self,
        items: &Items,
        test: impl FnMut(&mut Self, &Object) -> Outcome<bool>,
    ) -> Outcome<bool> {
        Ok(self.find_item(items, 0, test)?.is_some())
    }

    pub(crate) fn unpack(&mut self, iterable: &Object, count: usize) -> Outcome<Vec<Object>> {
        let iterator = self.iterate(iterable)?;
        let mut items = Vec::with_capacity(count);
        while let Some(item) = self.next(&iterator)? {
            if items.len() == count {
                return raise!(ValueError, "too many values to unpack");
            }
            items.push(item);
        }
        match items.len() {
            found if found == count => Ok(items),
            1 => raise!(ValueError, "need more than 1 value to unpack"),
            found => raise!(ValueError, "need more than {found} values to unpack"),
        }
    }

    /// Nothing for an object that has no length.
    pub(crate) fn length(&mut self, object: &Object) -> Outcome<Option<usize>> {
        Ok(Some(match object {
            Object::Str(text) => text.length,
            Object::List(items) | Object::Tuple(items) => items.len(),
            Object::Dict(table) | Object::Set(table) | Object::FrozenSet(table) => {
                table.borrow().len()
            }
            Object::XRange(range) => range.length,
            _ => match self.call_special(object, "__len__", &[])? {
                Some(length) => length
                    .integer()?
                    .try_into()
                    .map_err(|_| exception!(ValueError, "__len__() should return >= 0"))?,
                None => return Ok(None),
            },
        }))
    }
}
