//! Keeps the spell module imported from one call to the next, since importing it costs far more
//! than a usual hook.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use spellwright_py2::{Error, Interpreter, Limits, Snapshot};

use crate::api::{Game, Imported};
use crate::hooks::SPELL_MODULE;

/// Enough for spells nested as deeply as they may be, or for several mods side by side.
const MOST_KEPT: usize = 12;

thread_local! {
    /// Python's values cannot leave their thread. The last was used most recently, and one that is
    /// in use is not here.
    static KEPT: RefCell<Vec<Kept>> = const { RefCell::new(Vec::new()) };
}

/// Lets the calls into one mod share the work of importing its scripts. It changes no result.
///
/// Use a new one whenever the [`Library`](crate::Library) or the answers of the
/// [`ModData`](crate::ModData) change.
#[derive(Debug, Default)]
pub struct ImportCache(Arc<()>);

struct Kept {
    owner: Weak<()>,
    further: Option<String>,
    snapshot: Snapshot,
    imported: Imported,
}

impl ImportCache {
    /// Runs something with the spell module imported, and counts the steps of both. `enter` can
    /// still use the game, and its result is handed to `run`. A `further` module is imported too.
    pub(crate) fn run<E, T>(
        &self,
        game: &mut Game,
        limits: Limits,
        further: Option<&str>,
        enter: impl FnOnce(&mut Game) -> E,
        run: impl FnOnce(&mut Interpreter, E) -> Result<T, Error>,
    ) -> (Result<T, Error>, u64) {
        let (mut snapshot, imported) = match self.import(game, limits, further) {
            Ok(found) => found,
            Err((error, steps)) => return (Err(error), steps),
        };
        let entered = enter(game);
        let outcome = snapshot.run(game, limits, |it| (run(it, entered), it.steps_used()));
        if let Some(imported) = imported.filter(|_| snapshot.suits(limits)) {
            self.keep(snapshot, imported, further);
        }
        outcome
    }

    fn import(
        &self,
        game: &mut Game,
        limits: Limits,
        further: Option<&str>,
    ) -> Result<(Snapshot, Option<Imported>), (Error, u64)> {
        let kept = KEPT.with_borrow_mut(|kept| {
            let place = kept.iter().rposition(|it| {
                it.owner.as_ptr() == Arc::as_ptr(&self.0)
                    && it.further.as_deref() == further
                    && it.snapshot.suits(limits)
                    && game.agrees_with(&it.imported)
            })?;
            Some(kept.remove(place))
        });
        if let Some(kept) = kept {
            game.resume(&kept.imported).map_err(|error| (error, 0))?;
            return Ok((kept.snapshot, Some(kept.imported)));
        }
        let before = game.work();
        let modules = Vec::from_iter([SPELL_MODULE].into_iter().chain(further));
        let snapshot = Snapshot::import(game, limits, &modules)?;
        Ok((snapshot, game.imported(game.work() - before)))
    }

    fn keep(&self, snapshot: Snapshot, imported: Imported, further: Option<&str>) {
        KEPT.with_borrow_mut(|kept| {
            kept.retain(|it| it.owner.strong_count() > 0);
            if kept.len() == MOST_KEPT {
                kept.remove(0);
            }
            kept.push(Kept {
                owner: Arc::downgrade(&self.0),
                further: further.map(str::to_owned),
                snapshot,
                imported,
            });
        });
    }
}
