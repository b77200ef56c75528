use rustc_hash::FxHashMap;
use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Severity};

use crate::spells::legacy_dialect::tags;

use crate::check::Context;
use crate::check::lint::lint;

lint! {
    /// A tag is given twice for the same difficulty.
    ///
    /// In a legacy spell the game reads the first, so this is a warning there. `--fix` removes a repeat
    /// that says the same.
    ///
    /// Wrong:
    ///
    /// ```xml
    /// <iCost>10</iCost>
    /// <iCost>20</iCost>
    /// ```
    ///
    /// Right:
    ///
    /// ```xml
    /// <iCost>20</iCost>
    /// ```
    "duplicate-tag", Error, find
}

fn find(context: &Context) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (_, all) in context.legacy_tags() {
        // The schema allows several buttons, and the mod's own tags may repeat for all we know.
        let is_single = |it: &Element| tags::is_legacy(it.name()) && it.name() != "Button";
        let mut firsts = FxHashMap::default();
        for tag in all.into_iter().filter(is_single) {
            let first = *firsts.entry(tag.name()).or_insert(tag);
            if first != tag {
                found.push(report(first, tag));
            }
        }
    }
    found
}

fn report(first: Element, repeat: Element) -> Diagnostic {
    let message = format!(
        "`{}` is given twice, and the game ignores this one",
        repeat.name()
    );
    let found = LINT
        .at(repeat.name_location(), message)
        .with_severity(Severity::Warning);
    let found = found
        .with_related(first.name_location(), "this one counts")
        .with_help("remove one");
    if first.location().text() == repeat.location().text() {
        found.with_repair(repeat.removal())
    } else {
        found
    }
}
