use spellwright_scripts::analysis::Mistake;
use spellwright_source::Diagnostic;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A rule draws a random number that differs from one computer to the next.
    ///
    /// Every computer in a multiplayer game runs the rules, and all must get the same result. Python's
    /// `random` and the game's `getASyncRand` give each its own numbers, so the game goes out of sync. They
    /// are fine in help and on screens.
    ///
    /// Wrong:
    ///
    /// ```python
    /// import random
    ///
    /// def reqAlms(pCaster):
    ///     return random.randint(0, 99) < 50
    /// ```
    ///
    /// Right:
    ///
    /// ```python
    /// def reqAlms(pCaster):
    ///     return CyGame().getSorenRandNum(100, 'Alms') < 50
    /// ```
    "unsynchronised-random", Warning, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    context.python.report(&LINT, |mistake| match mistake {
        Mistake::UnsynchronisedRoll { source } => Some((
            format!("`{source}` gives each player of a multiplayer game different numbers"),
            Some("use `CyGame().getSorenRandNum(limit, 'reason')`".to_owned()),
        )),
        _ => None,
    })
}
