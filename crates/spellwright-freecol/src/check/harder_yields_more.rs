//! A tile that gives more at a harder level than at the next easier one.

use std::collections::BTreeMap;

use spellwright_source::Diagnostic;

use crate::{Key, Kind, Row, Rules, Value};

pub fn check(rules: &Rules) -> Vec<Diagnostic> {
    let ranked = rules.levels.iter().filter(|level| !level.is_custom());
    let resolved: Vec<_> = ranked
        .map(|level| (level.short_id(), rules.resolve(level)))
        .collect();
    let mut found = Vec::new();
    for ((easier, easier_rows), (harder, harder_rows)) in
        resolved.iter().zip(resolved.iter().skip(1))
    {
        let before: BTreeMap<&Key, &Row> = easier_rows.iter().map(|row| (&row.key, row)).collect();
        for row in harder_rows {
            let old = before.get(&row.key);
            let (more, less) = (amount(row), old.map_or(0, |old| amount(old)));
            if more <= less {
                continue;
            }
            let how = if row.key.kind == Kind::Centre {
                "as a colony's centre"
            } else {
                "to a worker"
            };
            let Key { subject, item, .. } = &row.key;
            let message = format!(
                "`{subject}` gives {more} `{item}` {how} on {harder}, but only {less} on {easier}"
            );
            // Point at whichever of the two was read later, which is the mod's where there is one.
            let rank = |row: &Row| {
                rules
                    .folders
                    .iter()
                    .rposition(|it| row.source.file.path().parent() == Some(it))
            };
            let culprit = old
                .copied()
                .filter(|old| rank(old) > rank(row))
                .unwrap_or(row);
            found.push(Diagnostic::warning(
                "harder-yields-more",
                culprit.source.clone(),
                message,
            ));
        }
    }
    found
}

fn amount(row: &Row) -> i32 {
    match row.value {
        Value::Amount(amount) => amount,
        Value::Unit { .. } => 0,
    }
}
