//! Frees a lift's values one by one. A script can nest them more deeply than a destructor can
//! recurse, and can tie them into cycles.

use super::value::Val;

/// Holds on to each value that has parts, so that dropping one never goes on to drop its parts.
#[derive(Default)]
pub(super) struct Keeper<'a>(Vec<Val<'a>>);

impl<'a> Keeper<'a> {
    pub fn keep(&mut self, value: &Val<'a>) {
        if matches!(
            value,
            Val::List(_)
                | Val::Dict(_)
                | Val::Class(_)
                | Val::Instance(_)
                | Val::Function(_)
                | Val::Method(..)
                | Val::Either(_)
        ) {
            self.0.push(value.clone());
        }
    }
}

impl Drop for Keeper<'_> {
    fn drop(&mut self) {
        for value in &self.0 {
            match value {
                Val::List(list) => drop(list.items.take()),
                Val::Dict(entries) => drop(entries.take()),
                Val::Instance(instance) => drop(instance.fields.take()),
                _ => {}
            }
        }
        // What is left cannot change, and so holds only older values.
        while let Some(newest) = self.0.pop() {
            drop(newest);
        }
    }
}
