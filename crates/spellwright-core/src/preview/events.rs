//! The changes that belong to no entity's state: details, treaties, messages and requests.

use rustc_hash::FxHashMap;

use crate::{Change, DetailKey, Entity, Holder, UnitId};

/// Those of one cast, each once, and for each detail its net change. The details of new units are
/// left out, since their ids mean nothing in a preview.
pub(super) fn net(changes: &[Change], first_new_id: UnitId) -> Vec<Change> {
    let mut events: Vec<Change> = Vec::new();
    let mut details: FxHashMap<&DetailKey, usize> = FxHashMap::default();
    for change in changes.iter().filter(|it| it.entity().is_none()) {
        let Change::Detail(key, later) = change else {
            events.push(change.clone());
            continue;
        };
        if matches!(key.holder, Holder::Entity(Entity::Unit(id)) if id >= first_new_id) {
            continue;
        }
        let place = *details.entry(key).or_insert(events.len());
        match events.get_mut(place) {
            Some(Change::Detail(_, shift)) => shift.to = later.to.clone(),
            _ => events.push(change.clone()),
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    events.retain(|it| {
        !matches!(it, Change::Detail(_, shift) if shift.from == shift.to) && seen.insert(it.clone())
    });
    events
}

/// Whether a later step could tell that such a change was made.
pub(super) fn is_readable(change: &Change) -> bool {
    matches!(
        change,
        Change::Detail(..) | Change::War(..) | Change::Peace(..) | Change::Tech(..)
    )
}
