//! Spell tests: TOML files that build a small world, cast one spell and state what must hold.

mod expect;
mod fields;
mod format;
mod odds;
mod play;
mod source;
mod stage;

use std::sync::Arc;

use serde::Deserialize;
use spellwright_source::{Diagnostic, Location, SourceFile};
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use crate::Mod;
use crate::folder::TOML_MEBIBYTES;
use source::Source;

/// The result of one test.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestResult {
    /// Its name.
    pub name: String,
    /// Where it begins.
    pub location: Location,
    /// Why it could not be run.
    pub error: Option<Diagnostic>,
    /// Each expectation that did not hold.
    pub mismatches: Vec<Mismatch>,
    /// What may explain the mismatches, such as why nothing was cast.
    pub notes: Vec<String>,
}

/// An expectation that did not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// What was compared, such as "unit `shore`: damage".
    pub subject: String,
    /// What the test states.
    pub expected: String,
    /// What happened.
    pub actual: String,
}

impl TestResult {
    /// Whether it ran and everything held.
    pub fn passed(&self) -> bool {
        self.error.is_none() && self.mismatches.is_empty()
    }

    fn new(name: &str, location: Location) -> Self {
        Self {
            name: name.to_owned(),
            location,
            error: None,
            mismatches: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// Runs every test in a file. A test with a mistake fails and leaves the others alone, and a file
/// that holds no readable test gives one failed result.
pub fn run_file(game_mod: &mut Mod, file: &Arc<SourceFile>) -> Vec<TestResult> {
    let source = Source(file);
    match tables(source) {
        Ok(tables) => tables
            .into_iter()
            .map(|table| run_table(game_mod, source, table))
            .collect(),
        Err(error) => vec![TestResult {
            error: Some(error),
            ..TestResult::new("(the file)", source.locate(0..0))
        }],
    }
}

fn tables(source: Source<'_>) -> Result<Vec<Spanned<DeValue<'_>>>, Diagnostic> {
    source.0.require_at_most(TOML_MEBIBYTES)?;
    let document =
        DeTable::parse(source.0.text()).map_err(|error| source.toml_error(&error, 0..0))?;
    let mut tests = Vec::new();
    for (key, value) in document.into_inner() {
        match value.into_inner() {
            DeValue::Array(array) if key.get_ref() == "test" => tests.extend(array),
            _ => return Err(source.error(key.span(), "a test file holds only `[[test]]` tables")),
        }
    }
    if tests.is_empty() {
        return Err(source.error(0..0, "this file has no `[[test]]`"));
    }
    Ok(tests)
}

fn run_table(game_mod: &mut Mod, source: Source, table: Spanned<DeValue>) -> TestResult {
    let span = table.span();
    let name = table
        .get_ref()
        .get("name")
        .and_then(|name| name.get_ref().as_str());
    let mut result = TestResult::new(name.unwrap_or("(unnamed)"), source.locate(span.clone()));
    let test = format::Test::deserialize(ValueDeserializer::from(table));
    let test = test.map_err(|error| source.toml_error(&error, span));
    result.error = test
        .and_then(|test| play::play(game_mod, source, &test, &mut result))
        .err();
    result
}
