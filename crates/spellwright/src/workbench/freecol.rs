//! The workbench for a FreeCol rule set and its mods.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use spellwright_freecol::{Key, Level, Loser, Names, Row, Rules, differences};
use spellwright_source::{Diagnostic, Location};

use super::{Bench, folder_name, fresh_errors, problems_json, understand};
use crate::failure::Failure;
use crate::report::freecol::{KINDS, label, place_json, say, say_loser};
use crate::report::json::joined;

/// Every cell quotes a line, and a file may be all one line. In characters.
const LONGEST_QUOTE: usize = 500;

pub struct FreeColBench {
    rule_set: PathBuf,
    mods: Vec<PathBuf>,
    /// The last good rules: without mods, with the first, with the first two, and so on.
    stages: Vec<Rules>,
    /// The errors that keep the files as they are now from being used.
    breakage: Vec<Diagnostic>,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    Overview,
    Problems,
    Tables,
}

/// One row at one level.
#[derive(Clone, Default)]
struct Cell {
    row: Option<Row>,
    /// What each mod did to it.
    changes: Vec<Value>,
}

impl FreeColBench {
    pub fn open(rule_set: &Path, mods: &[PathBuf]) -> Result<Self, Failure> {
        Ok(Self {
            rule_set: rule_set.to_owned(),
            mods: mods.to_vec(),
            stages: load(rule_set, mods)?,
            breakage: Vec::new(),
        })
    }

    fn rules(&self) -> &Rules {
        &self.stages[self.mods.len()]
    }

    fn tables(&self) -> Value {
        let (rules, names) = (self.rules(), self.rules().names());
        let levels: Vec<&Level> = rules.levels().iter().filter(|it| !it.is_custom()).collect();
        let cells = self.cells(&levels, &names);
        let table = |(kind, title, headings)| {
            let row = |(key, cells): (&Key, &Vec<Cell>)| {
                let cells = Value::from_iter(cells.iter().map(|it| cell_json(it, key, &names)));
                json!({ "id": format!("{}/{}/{}", key.kind, key.subject, key.item), "label": label(key, &names), "cells": cells })
            };
            let rows = cells.iter().filter(|it| it.0.kind == kind).map(row);
            json!({ "title": title, "headings": headings, "rows": Value::from_iter(rows) })
        };
        json!({
            "levels": Value::from_iter(levels.iter().map(|it| names.of(&it.id))),
            "mods": Value::from_iter(self.mods.iter().map(|it| folder_name(it))),
            "tables": Value::from_iter(KINDS.map(table)),
        })
    }

    /// A row that a mod has removed is there too, without a value.
    fn cells(&self, levels: &[&Level], names: &Names) -> BTreeMap<Key, Vec<Cell>> {
        let mut cells: BTreeMap<Key, Vec<Cell>> = BTreeMap::new();
        let blank = || vec![Cell::default(); levels.len()];
        for (column, level) in levels.iter().enumerate() {
            let resolve = |rules: &Rules| {
                rules
                    .level(&level.id)
                    .map_or_else(Vec::new, |it| rules.resolve(it))
            };
            let mut stages: Vec<Vec<Row>> = self.stages.iter().map(resolve).collect();
            for (index, pair) in stages.windows(2).enumerate() {
                for difference in differences(&pair[0], &pair[1]) {
                    let [before, after] =
                        [difference.before, difference.after].map(|it| say(it.as_ref(), names));
                    let cell = &mut cells.entry(difference.key).or_insert_with(blank)[column];
                    cell.changes
                        .push(json!({ "mod": index, "before": before, "after": after }));
                }
            }
            for row in stages.pop().unwrap_or_default() {
                let cell = &mut cells.entry(row.key.clone()).or_insert_with(blank)[column];
                cell.row = Some(row);
            }
        }
        cells
    }
}

impl Bench for FreeColBench {
    fn sources(&self) -> Vec<PathBuf> {
        [&self.rule_set]
            .into_iter()
            .chain(&self.mods)
            .cloned()
            .collect()
    }

    fn reload(&mut self, _: &[PathBuf]) {
        match load(&self.rule_set, &self.mods) {
            Ok(stages) => {
                self.breakage =
                    fresh_errors(self.rules().problems(), stages[self.mods.len()].problems());
                if self.breakage.is_empty() {
                    self.stages = stages;
                }
            }
            Err(errors) => self.breakage = errors,
        }
    }

    fn answer(&mut self, question: &[u8]) -> Result<Value, Failure> {
        let here = Path::new("");
        Ok(match understand(question)? {
            Question::Overview => json!({
                "game": "freecol",
                "name": folder_name(&self.rule_set),
                "breakage": problems_json(&self.breakage, here),
            }),
            Question::Problems => problems_json(
                &[self.breakage.clone(), self.rules().check()].concat(),
                here,
            ),
            Question::Tables => self.tables(),
        })
    }
}

fn load(rule_set: &Path, mods: &[PathBuf]) -> Result<Vec<Rules>, Vec<Diagnostic>> {
    (0..=mods.len())
        .map(|count| Rules::load(rule_set, &mods[..count]))
        .collect()
}

fn cell_json(cell: &Cell, key: &Key, names: &Names) -> Value {
    let loser = |it: &Loser| {
        let value = say_loser(it, key, names);
        json!({ "value": value, "source": source_json(&it.source), "why": it.why })
    };
    let row = cell.row.as_ref();
    json!({
        "value": say(row.map(|it| &it.value), names),
        "source": row.map(|it| source_json(&it.source)),
        "lost": Value::from_iter(row.iter().flat_map(|it| &it.losers).map(loser)),
        "changes": cell.changes,
    })
}

fn source_json(place: &Location) -> Value {
    joined(place_json(place), json!({ "xml": quote(place) }))
}

/// An entry's line or, if that is too long, the start of the entry itself.
fn quote(place: &Location) -> String {
    let line = place.file.slice(place.file.line_span(place.span.start));
    match line.trim().chars().nth(LONGEST_QUOTE) {
        None => line.trim().to_owned(),
        Some(_) => place.text().chars().take(LONGEST_QUOTE).collect(),
    }
}
