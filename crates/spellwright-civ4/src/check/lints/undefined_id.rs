use spellwright_source::Diagnostic;

use crate::infos::Entry;
use crate::spells::{effect_dialect, legacy_dialect};

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// An id is not defined, or is of another family than its tag takes.
    ///
    /// The game shows a message box and switches the tag off; given an id of another family, it
    /// silently takes whatever has the same number. Outside spells, in scenarios for instance, this is
    /// a warning. Nothing is said of a family whose file belongs to an absent base game. `--fix`
    /// corrects letter case and a missing prefix in spells.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <UnitPrereq>UNITCLASS_SLINGER</UnitPrereq>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <UnitPrereq>UNIT_SLINGER</UnitPrereq>
    /// ```
    "undefined-id", Error, find
}

/// Loading reports the spells in force. The game may still read one that a later file replaces.
fn find(context: &Context) -> Vec<Diagnostic> {
    let replaced = context
        .game_mod
        .spells()
        .iter()
        .filter(|it| !it.entry.is_merged())
        .flat_map(|it| it.entry.replaced());
    let mut catalog = None;
    let warnings = |entry: &Entry| {
        let catalog = catalog.get_or_insert_with(|| context.catalog().clone());
        legacy_dialect::translate(&Vec::from_iter(entry.tags()), catalog).warnings
    };
    replaced
        .filter(|it| !it.is_damaged() && !effect_dialect::is_meant(it))
        .flat_map(warnings)
        .collect()
}
