//! Rewriting the keys that hold details.

use std::collections::BTreeSet;

use spellwright_core::{Datum, Detail, DetailKey, Holder, Meaning, MemoryWorld, World};

use super::draft::is_separator;
use super::{Draft, Writer};
use crate::scenario::details;
use crate::scenario::document::Kind;

/// More equal lines than this are a slip in a script, and would only swell the file.
const MOST_LINES: i32 = 1000;

/// The keys of one holder whose values differ between two worlds.
pub(super) fn differing(
    (first, ours): (&MemoryWorld, Holder),
    (second, theirs): (&MemoryWorld, Holder),
) -> BTreeSet<(Detail, Datum)> {
    let value = |world: &dyn World, holder: Holder, key: &DetailKey| {
        world.value(&holder.key_for(key.detail, key.item.clone()))
    };
    let keys = first.details_of(ours).chain(second.details_of(theirs));
    keys.filter(|(key, _)| value(first, ours, key) != value(second, theirs, key))
        .map(|(key, _)| (key.detail, key.item.clone()))
        .collect()
}

impl Writer<'_> {
    pub(super) fn changed_details(&self, holder: Holder) -> BTreeSet<(Detail, Datum)> {
        differing((self.before, holder), (self.after, holder))
    }

    /// What a scenario has no key for is left out here, and reported as a loss.
    pub(super) fn change_details(&self, draft: &mut Draft, kind: Kind, holder: Holder) {
        for (detail, item) in self.changed_details(holder) {
            let value = (self.after as &dyn World).value(&holder.key_for(detail, item.clone()));
            let listed = details::of(kind).iter().find(|it| it.1 == detail);
            match (detail, listed, detail.item()) {
                (Detail::Culture, ..) => draft.put(&format!("Player{item}Culture"), Some(value)),
                (Detail::Feat, ..) if is_key_of_a_feat(item.text()) => {
                    draft.put(item.text(), (value.number() != 0).then_some(true));
                }
                (_, Some(&(key, _)), None) => {
                    let is_set = value != detail.default_value();
                    draft.put(key, self.spelt(detail.meaning(), &value).filter(|_| is_set));
                }
                (_, Some(&(key, _)), Some(meaning)) => {
                    if let Some(item) = self.spelt(meaning, &item) {
                        draft.remove_if(key, |it| it == item);
                        (0..value.number().min(MOST_LINES)).for_each(|_| draft.add(key, &item));
                    }
                }
                _ => {}
            }
        }
    }

    /// A value as the file has it, unless the format cannot hold it.
    fn spelt(&self, meaning: Meaning, value: &Datum) -> Option<String> {
        let text = match meaning {
            Meaning::Id(family) => {
                let index = u32::try_from(value.number()).ok()?;
                self.catalog.names.key_at(family, index).to_owned()
            }
            _ => value.to_string(),
        };
        Some(text).filter(|it| !it.contains(is_separator))
    }
}

/// A spell may call a feat anything, such as `EndPlayer`.
fn is_key_of_a_feat(name: &str) -> bool {
    name.starts_with("FEAT_") && !name.contains(is_separator)
}
