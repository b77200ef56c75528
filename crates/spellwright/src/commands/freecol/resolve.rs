//! `spellwright freecol resolve`.

mod explanation;

use std::collections::BTreeMap;

use clap::{Args, ValueEnum};
use serde_json::json;
use spellwright_freecol::{Key, Kind, Level, Loser, Names, Row, Value, spreadsheet_text};

use super::{RulesArgs, answer, chosen_levels};
use crate::commands::Answer;
use crate::console::{BOLD, Console, paint, plain};
use crate::failure::Failure;
use crate::report::freecol::{KINDS, key_json, label, place_json, say, value_json};
use crate::report::json::joined;
use crate::report::table::Table;

#[derive(Args)]
pub struct Resolve {
    #[command(flatten)]
    rules: RulesArgs,
    /// A level such as `easy` [default: all side by side]
    #[arg(long, value_name = "LEVEL")]
    difficulty: Option<String>,
    /// Only the tiles, nation types and goods whose id or name contains this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Say which file and line gave each value, and which entries lost
    #[arg(long)]
    explain: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: RowFormat,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum RowFormat {
    /// Tables with English names
    #[default]
    Text,
    /// Ids, separated by tabs
    Tsv,
    /// For a spreadsheet
    Csv,
    /// For programs
    Json,
}

/// The rows of each chosen level.
struct Resolved<'a>(Vec<(&'a Level, Vec<Row>)>);

impl Resolve {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        if self.explain && matches!(self.format, RowFormat::Tsv | RowFormat::Csv) {
            return Err(Failure::request(
                "--explain does not fit in rows",
                "use it with --format text or json",
            ));
        }
        let rules = self.rules.load(console)?;
        let levels = chosen_levels(&rules, self.difficulty.as_deref())?;
        let mut resolved = Resolved(
            levels
                .into_iter()
                .map(|level| (level, rules.resolve(level)))
                .collect(),
        );
        if let Some(text) = &self.only {
            resolved.keep(text, &rules.names())?;
        }
        match self.format {
            RowFormat::Text if self.explain => {
                console.print(&resolved.explanation(&rules.names()))?
            }
            RowFormat::Text => console.print(&resolved.tables(&rules.names(), console.width()))?,
            RowFormat::Tsv if self.difficulty.is_some() => console.print(&resolved.tsv())?,
            RowFormat::Tsv => {
                let lines = resolved.side_by_side().into_iter().map(tsv_line);
                console.print(&Vec::from_iter(lines))?
            }
            RowFormat::Csv => console.print(&[csv(resolved.side_by_side())?])?,
            RowFormat::Json => console.print_json(&resolved.json(self.explain))?,
        }
        Ok(answer(&rules))
    }
}

impl Resolved<'_> {
    fn keep(&mut self, text: &str, names: &Names) -> Result<(), Failure> {
        let wanted = text.to_lowercase();
        let is_wanted = |id: &str| {
            [id, &names.of(id)]
                .iter()
                .any(|it| it.to_lowercase().contains(&wanted))
        };
        for (_, rows) in &mut self.0 {
            rows.retain(|row| is_wanted(&row.key.subject) || is_wanted(&row.key.item));
        }
        if self.by_key().is_empty() {
            return Err(Failure::request(
                format!("no row is about `{text}`"),
                "leave --only out to see all",
            ));
        }
        Ok(())
    }

    /// Each key's row at each level.
    fn by_key(&self) -> BTreeMap<&Key, Vec<Option<&Row>>> {
        let mut table = BTreeMap::new();
        for (column, (_, rows)) in self.0.iter().enumerate() {
            for row in rows {
                table
                    .entry(&row.key)
                    .or_insert_with(|| vec![None; self.0.len()])[column] = Some(row);
            }
        }
        table
    }

    fn tsv(&self) -> Vec<String> {
        let mut lines: Vec<String> = self
            .0
            .iter()
            .flat_map(|(_, rows)| rows)
            .map(|row| tsv_line(row.fields()))
            .collect();
        lines.sort_unstable();
        lines
    }

    /// A header, and then a record per key with a column per level.
    fn side_by_side(&self) -> Vec<Vec<String>> {
        let header = ["kind", "subject", "item"]
            .into_iter()
            .chain(self.0.iter().map(|(level, _)| level.short_id()));
        let record = |(key, rows): (&Key, Vec<Option<&Row>>)| {
            let cell = |row: Option<&Row>| {
                row.map(|row| row.fields()[3..].join(" "))
                    .unwrap_or_default()
            };
            [key.kind.to_string(), key.subject.clone(), key.item.clone()]
                .into_iter()
                .chain(rows.into_iter().map(cell))
                .collect()
        };
        [header.map(str::to_owned).collect()]
            .into_iter()
            .chain(self.by_key().into_iter().map(record))
            .collect()
    }

    fn tables(&self, names: &Names, width: Option<u16>) -> Vec<String> {
        let by_key = self.by_key();
        let mut lines = Vec::new();
        for (kind, title, first_headings) in KINDS {
            let rows: Vec<_> = by_key.iter().filter(|(key, _)| key.kind == kind).collect();
            // Names of units are long, so levels that agree on all of them share a column.
            let agree = |&a: &usize, &b: &usize| {
                kind == Kind::Unit && rows.iter().all(|(_, it)| value(it[a]) == value(it[b]))
            };
            let indices: Vec<usize> = (0..self.0.len()).collect();
            let columns: Vec<&[usize]> = indices.chunk_by(agree).collect();
            let heading = |column: &&[usize]| {
                let levels: Vec<String> = column
                    .iter()
                    .map(|&it| names.of(&self.0[it].0.id))
                    .collect();
                levels.join(", ") + if kind == Kind::Unit { "" } else { ">" }
            };
            let headings: Vec<String> = first_headings
                .map(str::to_owned)
                .into_iter()
                .chain(columns.iter().map(heading))
                .collect();
            let mut table = Table::new(&headings);
            let mut last_subject = None;
            for (key, row) in &rows {
                let [subject, item] = label(key, names);
                let is_first = last_subject.replace(&key.subject) != Some(&key.subject);
                let cells = columns
                    .iter()
                    .map(|column| say(value(row[column[0]]), names));
                table.row(
                    [if is_first { subject } else { String::new() }, item]
                        .into_iter()
                        .chain(cells),
                );
            }
            lines.extend((!rows.is_empty()).then(|| paint(BOLD, title)));
            lines.extend(table.paragraph(width));
        }
        lines.pop();
        lines
    }

    fn json(&self, explain: bool) -> serde_json::Value {
        let loser = |it: &Loser| {
            joined(
                value_json(&it.value),
                json!({ "item": it.item, "source": place_json(&it.source), "why": it.why }),
            )
        };
        let row = |row: &Row| {
            let mut object = joined(key_json(&row.key), value_json(&row.value));
            if explain {
                object["source"] = place_json(&row.source);
                object["lost"] = row.losers.iter().map(loser).collect();
            }
            object
        };
        let level = |(level, rows): &(&Level, Vec<Row>)| {
            json!({
                "id": level.id,
                "tile_production": level.tile_production,
                "expert_starting_units": level.expert_units,
                "rows": serde_json::Value::from_iter(rows.iter().map(row)),
            })
        };
        json!({ "levels": serde_json::Value::from_iter(self.0.iter().map(level)) })
    }
}

fn value(row: Option<&Row>) -> Option<&Value> {
    row.map(|row| &row.value)
}

/// TSV has no quotes, so a tab or a line end in an id is shown by its symbol.
fn tsv_line(fields: Vec<String>) -> String {
    let fields = fields
        .iter()
        .map(|it| plain(spreadsheet_text(it)).replace('\t', "␉"));
    Vec::from_iter(fields).join("\t")
}

fn csv(records: Vec<Vec<String>>) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    let cell = |text: &String| plain(spreadsheet_text(text));
    let written = records
        .iter()
        .try_for_each(|record| writer.write_record(record.iter().map(cell)));
    written.map_err(|error| Failure::Output(error.into()))?;
    drop(writer);
    Ok(String::from_utf8_lossy(&bytes).trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_can_neither_add_a_field_nor_steer_the_terminal() {
        let fields = vec!["a\tb".to_owned(), "c\n\x1b".to_owned()];
        assert_eq!(tsv_line(fields.clone()), "a␉b\tc␊␛");
        assert_eq!(csv(vec![fields]).unwrap(), "a\tb,c␊␛");
    }
}
