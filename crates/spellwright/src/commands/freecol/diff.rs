//! `spellwright freecol diff`.

use std::collections::BTreeMap;

use clap::Args;
use serde_json::json;
use spellwright_core::words::counted;
use spellwright_freecol::{Difference, Key, Level, Names, Rules, differences};

use super::{RulesArgs, answer, chosen_levels, find_level};
use crate::arguments::Format;
use crate::commands::Answer;
use crate::console::{BOLD, Console, paint, plain};
use crate::failure::Failure;
use crate::report::freecol::{KINDS, key_json, label, say, value_json};
use crate::report::json::joined;
use crate::report::table::Table;

#[derive(Args)]
pub struct Diff {
    #[command(flatten)]
    rules: RulesArgs,
    /// Twice: the two levels to compare. Once or not at all: where to see what the mods change
    #[arg(long, value_name = "LEVEL")]
    difficulty: Vec<String>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// A difference, with the levels at which it shows.
type Finding<'a> = (Difference, Vec<&'a Level>);

impl Diff {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let rules = self.rules.load(console)?;
        let names = rules.names();
        let (sides, findings) = match self.difficulty.as_slice() {
            [first, second] => {
                let [first, second] = [find_level(&rules, first)?, find_level(&rules, second)?];
                let found = differences(&rules.resolve(first), &rules.resolve(second));
                (
                    [names.of(&first.id), names.of(&second.id)],
                    found.into_iter().map(|it| (it, Vec::new())).collect(),
                )
            }
            [] | [_] if !self.rules.mods.is_empty() => (
                ["Without mods".to_owned(), "With mods".to_owned()],
                self.changed_by_mods(&rules)?,
            ),
            _ => {
                return Err(Failure::request(
                    "there is nothing to compare",
                    "give --difficulty twice, or a --mod",
                ));
            }
        };
        match self.format {
            Format::Text => {
                let level_count = chosen_levels(&rules, None)?.len();
                console.print(&text(
                    &findings,
                    &sides,
                    level_count,
                    &names,
                    console.width(),
                ))?
            }
            Format::Json => console.print_json(&json(&findings))?,
        }
        Ok(answer(&rules))
    }

    fn changed_by_mods<'a>(&self, modded: &'a Rules) -> Result<Vec<Finding<'a>>, Failure> {
        let unmodded = Rules::load(&self.rules.rule_set, &[])?;
        let mut by_row: BTreeMap<Key, Vec<Finding>> = BTreeMap::new();
        for level in chosen_levels(modded, self.difficulty.first().map(String::as_str))? {
            let before = unmodded.resolve(find_level(&unmodded, &level.id)?);
            for difference in differences(&before, &modded.resolve(level)) {
                let findings = by_row.entry(difference.key.clone()).or_default();
                match findings.iter_mut().find(|(known, _)| *known == difference) {
                    Some((_, levels)) => levels.push(level),
                    None => findings.push((difference, vec![level])),
                }
            }
        }
        Ok(by_row.into_values().flatten().collect())
    }
}

fn text(
    findings: &[Finding],
    [before, after]: &[String; 2],
    level_count: usize,
    names: &Names,
    width: Option<u16>,
) -> Vec<String> {
    let mut lines = Vec::new();
    for (kind, title, [subject, item]) in KINDS {
        let mut table = Table::new(&[subject, item, before, after, "At"]);
        for (difference, levels) in findings.iter().filter(|(it, _)| it.key.kind == kind) {
            let values =
                [&difference.before, &difference.after].map(|value| say(value.as_ref(), names));
            let levels: Vec<String> = levels.iter().map(|level| names.of(&level.id)).collect();
            let at = if levels.len() > 1 && levels.len() == level_count {
                "every level".to_owned()
            } else {
                levels.join(", ")
            };
            table.row(
                label(&difference.key, names)
                    .into_iter()
                    .chain(values)
                    .chain([at]),
            );
        }
        let paragraph = table.paragraph(width);
        lines.extend((!paragraph.is_empty()).then(|| paint(BOLD, title)));
        lines.extend(paragraph);
    }
    lines.push(plain(format!("{}.", counted(findings.len(), "difference"))));
    lines
}

fn json(findings: &[Finding]) -> serde_json::Value {
    let finding = |(difference, levels): &Finding| {
        let fields = json!({
            "before": difference.before.as_ref().map(value_json),
            "after": difference.after.as_ref().map(value_json),
            "levels": levels.iter().map(|level| &level.id).collect::<Vec<_>>(),
        });
        joined(key_json(&difference.key), fields)
    };
    json!({ "differences": serde_json::Value::from_iter(findings.iter().map(finding)) })
}
