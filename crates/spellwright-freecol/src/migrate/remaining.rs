//! What still keeps today's game from playing a migrated mod.

use std::path::Path;

use spellwright_source::{Diagnostic, Severity};

use crate::load::files::Specification;
use crate::load::load;

/// The findings of `check` that describe the author's own choice of values.
const MATTERS_OF_TASTE: [&str; 2] = ["duplicate-entry", "harder-yields-more"];

/// What `check` finds in the new text. All are warnings, since that text is still worth writing.
pub fn obstacles(rule_set: &Path, migrated: Specification) -> Vec<Diagnostic> {
    let path = migrated.root().document().file().path().to_owned();
    let mut found = load(rule_set, &[], Some(migrated)).map_or_else(|fatal| fatal, |it| it.check());
    found.retain(|it| {
        it.place.path() == path
            && it.severity != Severity::Note
            && !MATTERS_OF_TASTE.contains(&it.code)
    });
    for finding in &mut found {
        finding.severity = Severity::Warning;
        finding.message.insert_str(0, "in the migrated file, ");
    }
    found
}
