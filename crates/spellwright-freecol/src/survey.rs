//! Asking players what the original game does, and making a mod of their answers.
//!
//! [`blank_form`] writes the questions, [`Survey::read`] sets the answers beside the rules, and
//! [`Survey::to_mod`] makes the rules give them.

mod answers;
mod columns;
mod form;
mod glossary;
mod grid;
mod mod_files;
mod plan;
mod questions;
mod tile_plan;
mod unit_plan;
mod values;

use std::collections::BTreeMap;
use std::sync::Arc;

use spellwright_source::{Diagnostic, Location, SourceFile};

use crate::{Key, Level, Rules, Value};
use questions::Questions;

pub use form::blank_form;
pub use plan::SurveyMod;

/// The answers of one or more forms, beside what the rules say.
#[derive(Clone, Debug)]
pub struct Survey<'a> {
    rules: &'a Rules,
    questions: Questions<'a>,
    cells: Vec<Cell<'a>>,
    warnings: Vec<Diagnostic>,
}

/// One row at one level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cell<'a> {
    /// The row.
    pub key: Key,
    /// The level.
    pub level: &'a Level,
    /// What the rules give, if they have the row at this level.
    pub in_rules: Option<Value>,
    /// What the forms say, in the order in which they were read.
    pub observations: Vec<Observation>,
}

/// What one form says about a [`Cell`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Observation {
    /// `None` is no unit, or none of some goods for which the rules have no row either.
    pub value: Option<Value>,
    /// Where it is written.
    pub source: Location,
}

/// How a [`Cell`]'s observations stand to each other and to the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There are none.
    Gap,
    /// They contradict each other.
    Conflict,
    /// They all say what the rules say.
    Same,
    /// They all say one thing, and the rules another.
    Different,
}

impl Cell<'_> {
    /// Whether several forms answer it, and all alike.
    pub fn is_agreed(&self) -> bool {
        let mut forms = self.observations.iter().map(|it| it.source.file.path());
        let first = forms.next();
        forms.any(|it| Some(it) != first) && self.verdict() != Verdict::Conflict
    }

    /// Judges the observations. A majority settles nothing.
    pub fn verdict(&self) -> Verdict {
        match self.observations.as_slice() {
            [] => Verdict::Gap,
            [first, rest @ ..] if rest.iter().any(|it| it.value != first.value) => {
                Verdict::Conflict
            }
            [first, ..] if first.value == self.in_rules => Verdict::Same,
            _ => Verdict::Different,
        }
    }
}

impl<'a> Survey<'a> {
    /// Reads filled-in forms.
    ///
    /// # Errors
    /// One for each form without headings and each cell that cannot be understood.
    pub fn read(rules: &'a Rules, forms: &[Arc<SourceFile>]) -> Result<Self, Vec<Diagnostic>> {
        let questions = Questions::of(rules);
        let mut observed: BTreeMap<(Key, usize), Vec<Observation>> = BTreeMap::new();
        for key in &questions.asked {
            observed.extend((0..questions.levels.len()).map(|it| ((key.clone(), it), Vec::new())));
        }
        let (mut errors, mut warnings) = (Vec::new(), Vec::new());
        for form in forms {
            let answers = answers::read(form, &questions);
            errors.extend(answers.errors);
            warnings.extend(answers.warnings);
            for (cell, observation) in answers.observed {
                observed.entry(cell).or_default().push(observation);
            }
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let cell = |((key, level), observations): ((Key, usize), _)| Cell {
            in_rules: questions.in_rules(&key, level).cloned(),
            key,
            level: questions.levels[level],
            observations,
        };
        Ok(Self {
            rules,
            cells: observed.into_iter().map(cell).collect(),
            questions,
            warnings,
        })
    }

    /// Every cell that the blank form asks about or a form answers, by row and then by level.
    pub fn cells(&self) -> &[Cell<'a>] {
        &self.cells
    }

    /// What the blank form calls a row's kind, subject and item.
    pub fn row_label<'s>(&'s self, key: &'s Key) -> [&'s str; 3] {
        self.questions.row_label(key)
    }

    /// What the blank form calls a level, such as "Explorer". For the custom one, its id.
    pub fn level_label<'s>(&'s self, level: &'s Level) -> &'s str {
        self.questions.level_names.label(&level.id)
    }

    /// The columns that were not read, and the forms that answer nothing.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// A mod that gives each [different](Verdict::Different) cell its observed value. Its id is
    /// made from `name`. There is none unless the rules are those of [`crate::Game::Current`].
    pub fn to_mod(&self, name: &str) -> Option<SurveyMod<'a>> {
        (self.rules.game() == crate::Game::Current).then(|| SurveyMod::plan(self, name))
    }
}
