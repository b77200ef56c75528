//! Reading one filled-in form, row by row.

use std::collections::BTreeSet;
use std::sync::Arc;

use spellwright_source::{Diagnostic, Location, SourceFile};

use super::Observation;
use super::columns::{Column, Header, NOTES};
use super::glossary::fold;
use super::grid::{self, Field};
use super::questions::Questions;
use super::values::{self, is_unanswered};
use crate::{Key, Kind};

/// The size of the largest form. A blank one for the classic rules has 4 kB.
const FORM_MEBIBYTES: usize = 1;

const FOOD: &str = "model.goods.food";
/// What tiles give in place of food since FreeCol 0.10. The original game calls both food.
const KINDS_OF_FOOD: [&str; 2] = ["model.goods.grain", "model.goods.fish"];

#[derive(Default)]
pub struct Answers {
    /// Each with its row and the index of its level.
    pub observed: Vec<((Key, usize), Observation)>,
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

pub fn read(file: &Arc<SourceFile>, questions: &Questions) -> Answers {
    let mut answers = Answers::default();
    let header = file
        .require_at_most(FORM_MEBIBYTES)
        .and_then(|()| Header::find(file, questions));
    match header {
        Ok(header) => Form { header, questions }.read(file, &mut answers),
        Err(error) => answers.errors.push(error),
    }
    answers
}

struct Form<'a> {
    header: Header,
    questions: &'a Questions<'a>,
}

impl Form<'_> {
    fn read(&self, file: &Arc<SourceFile>, answers: &mut Answers) {
        let mut unread = BTreeSet::new();
        for (index, row) in grid::rows(file, self.header.separator).enumerate() {
            if let Err(error) = row.iter().try_for_each(Field::check_quotes) {
                answers.errors.push(error);
            } else if self.is_for_reading(index, &row) {
                let columns = self.header.columns.iter().zip(&row).enumerate();
                let is_unread =
                    |column, field: &Field| column == Column::Unknown && !field.text.is_empty();
                unread.extend(columns.filter_map(|(at, ((column, _), field))| {
                    is_unread(*column, field).then_some(at)
                }));
                if let Err(error) = self.read_row(&row, answers) {
                    answers.errors.push(error);
                }
            }
        }
        for (_, heading) in unread.into_iter().map(|at| &self.header.columns[at]) {
            let message = "this column is not read, as its heading names no level";
            let warning = Diagnostic::warning("unread-column", heading.place.clone(), message);
            let help = format!("if it holds only remarks, head it `{NOTES}`");
            answers.warnings.push(warning.with_help(help));
        }
        if answers.observed.is_empty() {
            let warning =
                Diagnostic::warning("blank-form", file.path(), "this form has no answers");
            answers.warnings.push(warning);
        }
    }

    /// Leaves out titles, comments, headings, and rows with nothing but remarks.
    fn is_for_reading(&self, index: usize, row: &[Field]) -> bool {
        // Sorting a sheet can move answers above the headings.
        if kind(&self.field(row, Column::Kind)).is_ok() {
            return true;
        }
        let has_content = row.iter().enumerate().any(|(at, field)| {
            let column = self.header.columns.get(at).map(|(column, _)| *column);
            !field.text.is_empty() && !matches!(column, Some(Column::Notes | Column::Unknown))
        });
        let is_comment = row[0].text.starts_with('#');
        index > self.header.row && has_content && !is_comment && !self.header.is_repeated_by(row)
    }

    fn read_row(&self, row: &[Field], answers: &mut Answers) -> Result<(), Diagnostic> {
        self.check_length(row)?;
        let keys = self.keys(row)?;
        for ((column, _), field) in self.header.columns.iter().zip(row) {
            let level = match column {
                _ if is_unanswered(field) => None,
                Column::AnswersAt(level) => Some(*level),
                Column::Answer => {
                    let Field { text, place } = self.field(row, Column::Level);
                    let id = self.questions.level_names.find(&text, &place)?;
                    self.questions.level(id)
                }
                _ => None,
            };
            let Some(level) = level else { continue };
            let read = keys.iter().try_for_each(|key| {
                let observation = Observation {
                    value: values::read(field, key, level, self.questions)?,
                    source: field.place.clone(),
                };
                answers.observed.push(((key.clone(), level), observation));
                Ok(())
            });
            answers.errors.extend(read.err());
        }
        Ok(())
    }

    /// An unquoted `2,0` between commas moves each later answer to the next level.
    fn check_length(&self, row: &[Field]) -> Result<(), Diagnostic> {
        let Some(surplus @ [_, ..]) = row.get(self.header.columns.len()..) else {
            return Ok(());
        };
        let is_split_number = |pair: &&[Field]| {
            self.header.separator == b','
                && pair[0].text.parse::<u32>().is_ok()
                && pair[1].text.parse() == Ok(0)
        };
        let split = row.windows(2).find(is_split_number).map(|pair| &pair[0]);
        let Some(culprit) = split.or_else(|| surplus.iter().find(|it| !it.text.is_empty())) else {
            return Ok(());
        };
        let message = "this row has more cells than there are headings";
        let error = Diagnostic::error("surplus-cell", culprit.place.clone(), message);
        Err(error.with_help("a cell that holds the separator needs quotes, as in \"2,0\""))
    }

    /// The rows of the rules that a row of the form is about.
    fn keys(&self, row: &[Field]) -> Result<Vec<Key>, Diagnostic> {
        let kind = kind(&self.field(row, Column::Kind))?;
        let [subjects, items] = self.questions.glossaries(kind);
        let [subject, item] = [Column::Subject, Column::Item].map(|it| self.field(row, it));
        let key = |subject: &str| {
            let item = items.find(&item.text, &item.place)?;
            Ok(self.with_its_food(Key {
                kind,
                subject: subject.to_owned(),
                item: item.to_owned(),
            }))
        };
        let every = ["all", "every", "everyterrain", "everynation"];
        if !every.contains(&fold(&subject.text).as_str()) {
            return Ok(vec![key(subjects.find(&subject.text, &subject.place)?)?]);
        }
        let mut keys = Vec::new();
        for asked in &self.questions.asked {
            keys.extend(Some(key(&asked.subject)?).filter(|key| key == asked));
        }
        if keys.is_empty() {
            let message = format!("the rules have no such row for `{}` anywhere", item.text);
            let error = Diagnostic::error("unknown-name", subject.place, message);
            return Err(error.with_help("name each terrain in a row of its own"));
        }
        Ok(keys)
    }

    /// Takes "Food" for the food that this tile gives, or else for the one that others give.
    fn with_its_food(&self, key: Key) -> Key {
        if key.item != FOOD {
            return key;
        }
        let asked = || self.questions.asked.iter();
        let foods = || [FOOD].into_iter().chain(KINDS_OF_FOOD);
        let is_its_own =
            |food: &&str| asked().any(|it| it.subject == key.subject && it.item == *food);
        let is_given = |food: &&str| asked().any(|it| it.item == *food);
        let food = foods().find(is_its_own).or_else(|| foods().find(is_given));
        Key {
            item: food.unwrap_or(FOOD).to_owned(),
            ..key
        }
    }

    /// Spreadsheets leave out the empty cells at a row's end.
    fn field(&self, row: &[Field], column: Column) -> Field {
        let found = self.header.position(column).and_then(|at| row.get(at));
        found.cloned().unwrap_or_else(|| {
            let Location { file, span } = &row[row.len() - 1].place;
            Field {
                text: String::new(),
                place: Location::new(file, span.end..span.end),
            }
        })
    }
}

fn kind(field: &Field) -> Result<Kind, Diagnostic> {
    match fold(&field.text).as_str() {
        "centre" | "center" | "colonycentre" | "colonycenter" => Ok(Kind::Centre),
        "worked" => Ok(Kind::Worked),
        "unit" | "startingunit" | "startingunits" => Ok(Kind::Unit),
        _ => {
            let message = "this is no kind of row";
            let error = Diagnostic::error("unknown-kind", field.place.clone(), message);
            Err(error.with_help("write Centre, Worked or Unit, or start a remark with #"))
        }
    }
}
