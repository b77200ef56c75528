//! Mistakes that show only once everything is read. One file per lint.

mod competing;
mod harder_yields_more;
mod undefined;

use std::collections::HashSet;

use spellwright_source::Diagnostic;

use crate::Rules;

const LINTS: [fn(&Rules) -> Vec<Diagnostic>; 6] = [
    undefined::goods,
    undefined::units_and_roles,
    undefined::production_levels,
    competing::duplicates,
    competing::hidden_work,
    harder_yields_more::check,
];

pub fn check(rules: &Rules) -> Vec<Diagnostic> {
    let mut found = [rules.problems.as_slice(), &rules.remarks].concat();
    found.extend(LINTS.iter().flat_map(|lint| lint(rules)));
    // An inherited entry is found once per heir.
    let place = |it: &Diagnostic| {
        (
            it.place.path().to_owned(),
            it.place.location().map(|it| it.span.start),
        )
    };
    let mut seen = HashSet::new();
    found.retain(|it| seen.insert((place(it), it.message.clone())));
    found.sort_by_key(place);
    found
}
