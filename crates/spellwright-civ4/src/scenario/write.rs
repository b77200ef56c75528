//! Writing a changed world back, by editing the file that it was read from.

mod details;
mod draft;

mod losses;
mod players;
mod plots;
mod units;

use spellwright_core::{Catalog, Holder, Id, IdSet, MemoryWorld, World};
use spellwright_source::{Diagnostic, Edit, Span};

use super::document::Kind;
use super::{Scenario, Written, read};
use draft::Draft;

struct Writer<'a> {
    scenario: &'a Scenario,
    before: &'a MemoryWorld,
    after: &'a MemoryWorld,
    catalog: &'a Catalog,
}

pub(super) fn write(
    scenario: &Scenario,
    after: &MemoryWorld,
    catalog: &Catalog,
) -> Result<Written, Diagnostic> {
    let unwritable = |cause: &dyn std::fmt::Display| {
        let message = format!("the scenario cannot be written: {cause}");
        Diagnostic::error("unwritable-scenario", scenario.file.path(), message)
    };
    if after.map() != scenario.world.map() {
        return Err(unwritable(&"the world has another map"));
    }
    let writer = Writer {
        scenario,
        before: &scenario.world,
        after,
        catalog,
    };
    let edits = [
        writer.game(),
        writer.teams(),
        writer.players(),
        writer.plots(),
    ]
    .concat();
    let file = scenario.file.edited(&edits).map_err(|it| unwritable(&it))?;

    // Reading it back finds every loss, where a list of known ones would fall behind.
    let (reloaded, _) = read::read(&file, &mut catalog.clone(), scenario.defaults)
        .map_err(|error| unwritable(&error.message))?;
    Ok(Written {
        bytes: file.to_bytes(),
        warnings: losses::between(after, &reloaded, catalog),
    })
}

impl Writer<'_> {
    fn draft(&self, kind: Kind, span: Span) -> Draft {
        Draft::of(&self.scenario.file, kind, span)
    }

    fn game(&self) -> Vec<Edit> {
        let span = self.scenario.layout.game;
        let mut draft = self.draft(Kind::Game, span);
        self.change_details(&mut draft, Kind::Game, Holder::Game);
        let has_changed = !self.changed_details(Holder::Game).is_empty();
        Vec::from_iter(has_changed.then(|| draft.replacing(span)))
    }

    /// Rewrites a key that holds an id, if that changed.
    fn change_id<I: Id>(&self, draft: &mut Draft, key: &str, old: Option<I>, new: Option<I>) {
        if old != new {
            draft.put(key, new.map(|id| self.catalog.names.key(id)));
        }
    }

    /// Adds and removes the lines of a key that lists ids.
    fn change_ids<I: Id>(&self, draft: &mut Draft, key: &str, old: &IdSet<I>, new: &IdSet<I>) {
        self.remove_all_but(draft, key, new);
        for id in new.difference(old) {
            draft.add(key, self.catalog.names.key(id));
        }
    }

    /// Lines with an id that the mod does not define are none of our business, and stay.
    fn remove_all_but<I: Id>(&self, draft: &mut Draft, key: &str, kept: &IdSet<I>) {
        let names = &self.catalog.names;
        draft.remove_if(key, |it| names.get(it).is_some_and(|id| !kept.contains(id)));
    }
}

/// Rewrites a number if it changed. The game leaves such a key out when it is 0.
fn change_count(draft: &mut Draft, key: &str, old: impl Into<i32>, new: impl Into<i32>) {
    let new = new.into();
    if old.into() != new {
        draft.put(key, (new != 0).then_some(new));
    }
}
