//! Entries of one tile that get in each other's way.

use std::collections::{BTreeMap, BTreeSet};

use spellwright_core::difficulty;
use spellwright_core::words::and_list;
use spellwright_source::Diagnostic;

use crate::Rules;
use crate::model::{Output, Place, Production, listed};

pub fn duplicates(rules: &Rules) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (tile, productions) in listed(&rules.tables.tiles) {
        for (earlier, repeat) in difficulty::duplicates(productions) {
            let message = match repeat.place {
                Place::Worked => continue,
                // The old syntax has a finding of its own.
                Place::Centre if [earlier, repeat].iter().any(|it| is_old_centre(it)) => continue,
                Place::Centre if raises(earlier, repeat) => continue,
                Place::Centre => format!(
                    "`{tile}` has a second centre entry for this level: the one with the largest output decides the goods, and each amount is the larger one"
                ),
                _ => {
                    format!("`{tile}` has this entry twice for one level, and only the last counts")
                }
            };
            let warning = Diagnostic::warning("duplicate-entry", repeat.location.clone(), message);
            found.push(warning.with_related(earlier.location.clone(), "the first is here"));
        }
        found.extend(repeated_work(tile, productions));
    }
    found
}

/// Whether a centre entry from a later file counts just as it is written, which is how mods raise one.
fn raises(earlier: &Production, later: &Production) -> bool {
    let amounts = |it: &Production| -> BTreeMap<String, i32> {
        let outputs = it.outputs.iter();
        outputs.map(|it| (it.goods.clone(), it.amount)).collect()
    };
    let (old, new) = (amounts(earlier), amounts(later));
    let decides_goods = old.keys().eq(new.keys()) || new.values().max() > old.values().max();
    let lowers = new.iter().any(|(goods, it)| old.get(goods) > Some(it));
    earlier.location.file.path() != later.location.file.path() && decides_goods && !lowers
}

/// A worker gets the larger amount, so a later entry can raise an earlier one but not lower it.
fn repeated_work(tile: &str, productions: &[Production]) -> Vec<Diagnostic> {
    let worked = productions.iter().filter(|it| it.place == Place::Worked);
    let outputs: Vec<(&Option<String>, &Output)> = worked
        .flat_map(|it| it.outputs.iter().map(move |output| (&it.level, output)))
        .collect();
    let check = |(index, &(level, output)): (usize, &(&Option<String>, &Output))| {
        let same_file = |other: &Output| other.location.file.path() == output.location.file.path();
        let (_, earlier) = outputs[..index].iter().find(|&&(other_level, other)| {
            other_level == level
                && other.goods == output.goods
                && (other.amount > output.amount || same_file(other))
        })?;
        let message = format!(
            "`{tile}` already has `{}` for this level, and a worker gets the larger amount",
            output.goods
        );
        let warning = Diagnostic::warning("duplicate-entry", output.location.clone(), message);
        let warning = warning.with_related(earlier.location.clone(), "it is given here");
        Some(warning.with_help("to lower an amount, start with <production delete=\"true\"/> and list everything again"))
    };
    outputs.iter().enumerate().filter_map(check).collect()
}

fn is_old_centre(production: &Production) -> bool {
    production
        .outputs
        .iter()
        .any(|output| output.location == production.location)
}

/// One worked entry with a level hides all the general ones at that level, whatever their goods.
pub fn hidden_work(rules: &Rules) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (tile, productions) in listed(&rules.tables.tiles) {
        let worked = || productions.iter().filter(|it| it.place == Place::Worked);
        let goods_at = |level: Option<&str>| -> BTreeSet<&str> {
            let outputs = worked()
                .filter(|it| it.level.as_deref() == level)
                .flat_map(|it| &it.outputs);
            outputs.map(|output| output.goods.as_str()).collect()
        };
        let mut seen = BTreeSet::new();
        for production in worked() {
            let Some(level) = production
                .level
                .as_deref()
                .filter(|&level| seen.insert(level))
            else {
                continue;
            };
            let hidden: Vec<String> = goods_at(None)
                .difference(&goods_at(Some(level)))
                .map(|it| format!("`{it}`"))
                .collect();
            if !hidden.is_empty() {
                let message = format!(
                    "at `{level}` this hides all general worked entries, so `{tile}` gives no {}",
                    and_list(hidden)
                );
                let warning =
                    Diagnostic::warning("hidden-production", production.location.clone(), message);
                found.push(warning.with_help("repeat the other goods for this level"));
            }
        }
    }
    found
}
