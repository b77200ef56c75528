//! Finding a form's headings, and what each column holds.

use std::sync::Arc;

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_source::{Diagnostic, Location, SourceFile};

use super::glossary::fold;
use super::grid::{self, Field, SEPARATORS};
use super::questions::{ORIGINAL_LEVELS, Questions};

pub const KIND: &str = "Kind";
pub const SUBJECT: &str = "Terrain or nation";
pub const ITEM: &str = "Goods or slot";
pub const NOTES: &str = "Notes";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Kind,
    Subject,
    Item,
    /// The answers for the level with this index.
    AnswersAt(usize),
    /// In a form with one answer a row, its level.
    Level,
    /// In such a form, the answer.
    Answer,
    Notes,
    Unknown,
}

const HEADINGS: [(Column, &[&str]); 6] = [
    (Column::Kind, &[KIND]),
    (
        Column::Subject,
        &[SUBJECT, "Subject", "Terrain", "Tile", "Nation"],
    ),
    (Column::Item, &[ITEM, "Item", "Goods", "Slot"]),
    (Column::Level, &["Level", "Difficulty"]),
    (Column::Answer, &["Value", "Amount"]),
    (
        Column::Notes,
        &[NOTES, "Note", "Comment", "Comments", "Source"],
    ),
];

/// The row of headings.
pub struct Header {
    pub separator: u8,
    /// Its index among the rows.
    pub row: usize,
    pub columns: Vec<(Column, Field)>,
}

impl Header {
    /// Finds the first row that holds headings with any separator. A `sep=` line needs no reading
    /// then, and does no harm when a spreadsheet keeps it while saving with another separator.
    pub fn find(file: &Arc<SourceFile>, questions: &Questions) -> Result<Self, Diagnostic> {
        let with_separator = |separator| {
            grid::rows(file, separator)
                .enumerate()
                .map(|(row, fields)| Self {
                    separator,
                    row,
                    columns: Vec::from_iter(
                        fields.into_iter().map(|it| (column(&it, questions), it)),
                    ),
                })
                .find(|it| it.known_columns() >= 3)
        };
        let found = SEPARATORS.into_iter().filter_map(with_separator);
        let header = found.min_by_key(|it| it.row).ok_or_else(|| no_form(file))?;
        header.check(questions)?;
        Ok(header)
    }

    pub fn position(&self, wanted: Column) -> Option<usize> {
        self.columns.iter().position(|(it, _)| *it == wanted)
    }

    /// Whether a row is these headings again, as where two forms were pasted together.
    pub fn is_repeated_by(&self, row: &[Field]) -> bool {
        let headings = self.columns.iter().map(|(_, it)| fold(&it.text));
        headings.eq(row.iter().map(|it| fold(&it.text)))
    }

    fn known_columns(&self) -> usize {
        let columns = self.columns.iter();
        columns.filter(|(it, _)| *it != Column::Unknown).count()
    }

    fn check(&self, questions: &Questions) -> Result<(), Diagnostic> {
        let missing = |heading: &str| {
            let message = format!("these headings lack a column `{heading}`");
            let error = Diagnostic::error("missing-column", self.place(), message);
            Err(error.with_help(HOW_A_FORM_LOOKS))
        };
        for (index, (column, heading)) in self.columns.iter().enumerate() {
            match column {
                Column::Unknown => reject_a_near_level(heading, questions)?,
                Column::Notes | Column::AnswersAt(_) => {}
                _ if self.position(*column) == Some(index) => {}
                _ => {
                    let message = format!("`{}` repeats an earlier column", heading.text);
                    let error =
                        Diagnostic::error("repeated-column", heading.place.clone(), message);
                    return Err(error.with_help("remove or rename one of the two"));
                }
            }
        }
        let has = |column| self.position(column).is_some();
        let is_wide = (0..questions.levels.len()).any(|level| has(Column::AnswersAt(level)));
        let is_long = has(Column::Level) || has(Column::Answer) || !is_wide;
        for (column, headings) in HEADINGS {
            let is_needed = match column {
                Column::Level | Column::Answer => is_long,
                column => column != Column::Notes,
            };
            if is_needed && !has(column) {
                return missing(headings[0]);
            }
        }
        Ok(())
    }

    fn place(&self) -> Location {
        let first = &self.columns[0].1.place;
        Location::new(&first.file, first.file.line_span(first.span.start))
    }
}

const HOW_A_FORM_LOOKS: &str = "a form has the columns `Kind`, `Terrain or nation` and \
    `Goods or slot`, and then one for each level or the two columns `Level` and `Value`";

fn column(heading: &Field, questions: &Questions) -> Column {
    let level = questions.level_names.get(&heading.text);
    if let Some(level) = level.and_then(|id| questions.level(id)) {
        return Column::AnswersAt(level);
    }
    let typed = fold(&heading.text);
    let is_meant = |(_, names): &(Column, &[&str])| names.iter().any(|it| fold(it) == typed);
    let found = HEADINGS.into_iter().find(is_meant);
    found.map_or(Column::Unknown, |(column, _)| column)
}

/// A misspelt level must not pass for an extra column.
fn reject_a_near_level(heading: &Field, questions: &Questions) -> Result<(), Diagnostic> {
    let levels = questions.levels.iter().map(|level| level.short_id());
    let names = levels.chain(ORIGINAL_LEVELS.map(|(_, name)| name));
    let Some(guess) = did_you_mean(&nearest(&heading.text, names, "")) else {
        return Ok(());
    };
    let message = format!("these rules have no level `{}`", heading.text);
    let error = Diagnostic::error("unknown-name", heading.place.clone(), message);
    Err(error.with_help(format!("{guess} Head a column of remarks `{NOTES}`")))
}

fn no_form(file: &Arc<SourceFile>) -> Diagnostic {
    // Workbooks of every make are binary.
    let (message, help) = if file.text().contains('\0') {
        (
            "this is no text file",
            "if it is a workbook, save it from the spreadsheet as CSV",
        )
    } else {
        ("this file has no row of headings", HOW_A_FORM_LOOKS)
    };
    Diagnostic::error("not-a-form", file.path(), message).with_help(help)
}
