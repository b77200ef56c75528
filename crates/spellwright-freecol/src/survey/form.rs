//! The blank form.

use super::columns::{ITEM, KIND, NOTES, SUBJECT};
use super::questions::Questions;
use crate::{Kind, Rules, spreadsheet_text};

/// Each kind of row in the form's order, with a hint for its first row.
const PARTS: [(Kind, &str); 3] = [
    (
        Kind::Centre,
        "What a colony's own tile gives, without any bonus. Leave empty what you have not seen.",
    ),
    (
        Kind::Worked,
        "What a free colonist makes on the tile, without any bonus. Write 0 for nothing.",
    ),
    (
        Kind::Unit,
        "A unit that the nation starts with, such as Veteran Soldier or Free Colonist (Dragoon).",
    ),
];

/// A CSV file with a row for each row of the rules, and an empty column for each level.
pub fn blank_form(rules: &Rules) -> String {
    let questions = Questions::of(rules);
    let levels = questions.levels.iter();
    let levels = levels.map(|level| questions.level_names.label(&level.id));
    let headings = [KIND, SUBJECT, ITEM].into_iter().chain(levels);
    let mut rows: Vec<Vec<&str>> = vec![headings.chain([NOTES]).collect()];
    for (kind, mut hint) in PARTS {
        for key in questions.asked.iter().filter(|key| key.kind == kind) {
            let mut row = Vec::from(questions.row_label(key));
            row.extend(questions.levels.iter().map(|_| ""));
            row.push(std::mem::take(&mut hint));
            rows.push(row);
        }
    }
    let table = csv_text(&rows).expect("rows of one length can be written to memory");
    // Excel splits at its country's separator unless a `sep=` line names one, but with that line
    // it overlooks the byte order mark that it needs to read UTF-8.
    let start = if table.is_ascii() {
        "sep=,\r\n"
    } else {
        "\u{feff}"
    };
    format!("{start}{table}")
}

fn csv_text(rows: &[Vec<&str>]) -> Option<String> {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for row in rows {
        let cells = row.iter().map(|cell| spreadsheet_text(cell));
        writer.write_record(cells).ok()?;
    }
    String::from_utf8(writer.into_inner().ok()?).ok()
}
