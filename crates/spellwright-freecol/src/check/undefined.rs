//! Ids that nothing defines. The game accepts them without a word.

use std::collections::BTreeSet;

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_core::words::and_list;
use spellwright_source::{Diagnostic, Location};

use crate::model::{Production, ROLE_PREFIX, listed};
use crate::{Game, Rules};

pub fn goods(rules: &Rules) -> Vec<Diagnostic> {
    let outputs = productions(rules).flat_map(|production| &production.outputs);
    let family = Family {
        section: "goods-types",
        noun: "goods type",
        prefix: "MODEL.GOODS.",
    };
    outputs
        .filter_map(|output| family.check(rules, &output.goods, &output.location))
        .collect()
}

pub fn units_and_roles(rules: &Rules) -> Vec<Diagnostic> {
    let unit_types = Family {
        section: "unit-types",
        noun: "unit type",
        prefix: "MODEL.UNIT.",
    };
    let roles = Family {
        section: "roles",
        noun: "role",
        prefix: "MODEL.ROLE.",
    };
    let mut found = Vec::new();
    for unit in listed(&rules.tables.nations).flat_map(|(_, nation)| &nation.units) {
        found.extend(unit_types.check(rules, &unit.unit_type, &unit.location));
        // Earlier games had their roles built in.
        if rules.game == Game::Current
            && let Some(mut error) = roles.check(rules, &unit.role, &unit.location)
        {
            if !unit.role.contains('.') {
                error.help = Some(format!(
                    "short roles are no longer expanded: write `{ROLE_PREFIX}{}`",
                    unit.role
                ));
            }
            found.push(error);
        }
    }
    found
}

/// A `production-level` that no level's `tileProduction` selects.
pub fn production_levels(rules: &Rules) -> Vec<Diagnostic> {
    let selected: BTreeSet<&str> = rules
        .levels
        .iter()
        .filter_map(|it| it.tile_production.as_deref())
        .collect();
    let selectable: BTreeSet<&str> = rules
        .production_levels
        .iter()
        .map(String::as_str)
        .chain(selected)
        .collect();
    let check = |production: &Production| {
        let level = production
            .level
            .as_deref()
            .filter(|level| !selectable.contains(level))?;
        let message = format!(
            "no difficulty level has the tile production `{level}`, so this entry never counts"
        );
        let help = did_you_mean(&nearest(level, selectable.iter().copied(), ""))
            .unwrap_or_else(|| format!("the levels have {}", and_list(&selectable)));
        Some(
            Diagnostic::warning("undefined-level", production.location.clone(), message)
                .with_help(help),
        )
    };
    productions(rules)
        .filter(|_| rules.game > Game::January2010)
        .filter_map(check)
        .collect()
}

fn productions(rules: &Rules) -> impl Iterator<Item = &Production> {
    listed(&rules.tables.tiles).flat_map(|(_, productions)| productions)
}

struct Family {
    section: &'static str,
    noun: &'static str,
    prefix: &'static str,
}

impl Family {
    /// Rules without the section at all are an excerpt, in which any id may be meant.
    fn check(&self, rules: &Rules, id: &str, place: &Location) -> Option<Diagnostic> {
        let defined = rules
            .tables
            .others
            .get(self.section)
            .filter(|ids| !ids.contains(id))?;
        let message = format!(
            "there is no {} `{id}`, though the game takes it without complaint",
            self.noun
        );
        let mut error = Diagnostic::error("undefined-id", place.clone(), message);
        error.help = did_you_mean(&nearest(
            id,
            defined.iter().map(String::as_str),
            self.prefix,
        ));
        Some(error)
    }
}
