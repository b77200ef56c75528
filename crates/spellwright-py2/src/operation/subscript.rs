//! Indexing and slicing.

use crate::interpreter::{Fault, Interpreter, Outcome, raise};
use crate::object::{Items, Object, Progression, Text};

/// Where an index, which may count from the end, points.
pub(crate) fn position(index: &Object, length: usize, what: &str) -> Outcome<usize> {
    let Some(index) = index.as_index() else {
        return raise!(TypeError, "{what} indices must be integers");
    };
    match usize::try_from(if index < 0 {
        index + length as i64
    } else {
        index
    }) {
        Ok(position) if position < length => Ok(position),
        _ => raise!(IndexError, "{what} index out of range"),
    }
}

/// A slice's start, stop and step within a sequence of this length.
pub(crate) fn slice_bounds([start, stop, step]: &[Object; 3], length: usize) -> Outcome<[i64; 3]> {
    let number = |part: &Object| match part.as_index() {
        None if !part.is_none() => raise!(TypeError, "slice indices must be integers or None"),
        index => Ok(index),
    };
    let (step, length) = (number(step)?.unwrap_or(1), length as i64);
    if step == 0 {
        return raise!(ValueError, "slice step cannot be zero");
    }
    let (low, high) = if step > 0 {
        (0, length)
    } else {
        (-1, length - 1)
    };
    let clamp = |index: i64| (if index < 0 { index + length } else { index }).clamp(low, high);
    let (first, last) = if step > 0 { (low, high) } else { (high, low) };
    Ok([
        number(start)?.map_or(first, clamp),
        number(stop)?.map_or(last, clamp),
        step,
    ])
}

fn picked(slice: &[Object; 3], length: usize) -> Outcome<Progression> {
    slice_bounds(slice, length).map(|[start, stop, step]| Progression::new(start, stop, step))
}

impl Interpreter<'_> {
    pub(crate) fn item(&mut self, object: &Object, index: &Object) -> Outcome {
        match (object, index) {
            (Object::List(items) | Object::Tuple(items), Object::Slice(slice)) => {
                let picked = picked(slice, items.len())?;
                self.reserve_items(picked.length)?;
                let items = items.borrow();
                Ok(object.with_items(
                    picked
                        .values()
                        .map(|index| items[index as usize].clone())
                        .collect(),
                ))
            }
            (Object::List(items) | Object::Tuple(items), _) => {
                Ok(items.borrow()[position(index, items.len(), object.type_name())?].clone())
            }
            (Object::Str(text), _) => self.substring(text, index),
            (Object::XRange(range), _) => Ok(range
                .at(position(index, range.length, "xrange object")?)
                .into()),
            (Object::Dict(table), _) => self
                .lookup(table, index)?
                .ok_or_else(|| Fault::missing_key(index)),
            _ => match self.call_special(object, "__getitem__", std::slice::from_ref(index))? {
                Some(item) => Ok(item),
                None => raise!(
                    TypeError,
                    "'{}' object is unsubscriptable",
                    object.type_name()
                ),
            },
        }
    }

    fn substring(&mut self, text: &Text, index: &Object) -> Outcome {
        let picked = match index {
            Object::Slice(slice) => picked(slice, text.length)?,
            _ => Progression {
                start: position(index, text.length, "string")? as i64,
                step: 1,
                length: 1,
            },
        };
        self.reserve(if text.is_ascii() && picked.step == 1 {
            picked.length
        } else {
            4 * text.len()
        })?;
        let part: String = if picked.step == 1 {
            text.characters(picked.start as usize..picked.start as usize + picked.length)
                .to_owned()
        } else {
            let characters: Vec<char> = text.chars().collect();
            picked
                .values()
                .map(|index| characters[index as usize])
                .collect()
        };
        Ok(Object::string(part, text.is_unicode))
    }

    /// Assigns an item or, without a value, deletes it.
    pub(crate) fn set_item(
        &mut self,
        object: &Object,
        index: &Object,
        value: Option<Object>,
    ) -> Outcome<()> {
        match (object, index, value) {
            (Object::List(items), Object::Slice(slice), value) => {
                self.set_slice(items, slice, value)
            }
            (Object::List(items), _, value) => {
                let position = position(index, items.len(), "list assignment")?;
                match value {
                    Some(value) => self.change(items, |items| items[position] = value),
                    None => drop(self.remove_at(items, position)?),
                }
                Ok(())
            }
            (Object::Dict(table), _, Some(value)) => self.insert(table, index, value),
            (Object::Dict(table), _, None) => self
                .remove(table, index)?
                .map(drop)
                .ok_or_else(|| Fault::missing_key(index)),
            (_, _, value) => {
                let (method, what) = if value.is_some() {
                    ("__setitem__", "assignment")
                } else {
                    ("__delitem__", "deletion")
                };
                let arguments: Vec<Object> = [index.clone()].into_iter().chain(value).collect();
                match self.call_special(object, method, &arguments)? {
                    Some(_) => Ok(()),
                    None => raise!(
                        TypeError,
                        "'{}' object does not support item {what}",
                        object.type_name()
                    ),
                }
            }
        }
    }

    /// `position` is in range.
    pub(crate) fn remove_at(&mut self, items: &Items, position: usize) -> Outcome {
        self.scan_items(items.len() - position)?;
        Ok(self.change(items, |items| items.remove(position)))
    }

    fn set_slice(
        &mut self,
        items: &Items,
        slice: &[Object; 3],
        value: Option<Object>,
    ) -> Outcome<()> {
        // Collecting may run Python that changes the list, so the bounds come afterwards.
        let new = value
            .map(|value| self.collect(&value))
            .transpose()?
            .map(|new| new.to_vec());
        let picked = picked(slice, items.len())?;
        self.scan_items(items.len())?;
        self.change(items, |items| {
            match new {
                _ if picked.step == 1 => {
                    let start = picked.start as usize;
                    items.splice(start..start + picked.length, new.unwrap_or_default());
                }
                Some(new) if new.len() != picked.length => {
                    return raise!(
                        ValueError,
                        "attempt to assign sequence of size {} to extended slice of size {}",
                        new.len(),
                        picked.length
                    );
                }
                Some(new) => picked
                    .values()
                    .zip(new)
                    .for_each(|(index, item)| items[index as usize] = item),
                None => {
                    let mut kept = vec![true; items.len()];
                    picked
                        .values()
                        .for_each(|index| kept[index as usize] = false);
                    let mut kept = kept.into_iter();
                    items.retain(|_| kept.next() == Some(true));
                }
            }
            Ok(())
        })
    }
}

impl Fault {
    pub fn missing_key(key: &Object) -> Fault {
        Fault::builtin("KeyError", Some(key.clone()))
    }
}
