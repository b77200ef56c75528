//! `spellwright freecol`: its commands, and the arguments that they share.

mod check;
mod diff;
mod migrate;
mod resolve;
mod survey;

use std::path::PathBuf;

use clap::{Args, Subcommand};
use spellwright_core::words::or_list;
use spellwright_freecol::{Level, Rules};
use spellwright_source::Severity;

use super::Answer;
use crate::console::Console;
use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Freecol {
    /// The starting units and tile production at one level or at all
    Resolve(resolve::Resolve),
    /// What differs between two levels, or what a mod changes
    Diff(diff::Diff),
    /// Find mistakes, and what the game will really do with them
    Check(check::Check),
    /// Rewrite a file or mod of 2010 in today's dialect
    Migrate(migrate::Migrate),
    /// Ask players for the original game's values, and make a mod of their answers
    #[command(subcommand)]
    Survey(survey::Survey),
}

impl Freecol {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        match self {
            Self::Resolve(command) => command.run(console),
            Self::Diff(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Migrate(command) => command.run(console),
            Self::Survey(command) => command.run(console),
        }
    }
}

#[derive(Args)]
struct RulesArgs {
    /// A rule set's folder or its specification.xml
    #[arg(value_name = "RULES")]
    rule_set: PathBuf,
    /// A mod's folder (repeatable, in the order of loading)
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// Show every error and warning about the files, not only the first few
    #[arg(long)]
    all_problems: bool,
}

impl RulesArgs {
    /// Loads the rules, and reports where the game does not read them as they are written.
    fn load(&self, console: &mut Console) -> Result<Rules, Failure> {
        console.enter_mod(&PathBuf::new(), self.all_problems);
        let rules = Rules::load(&self.rule_set, &self.mods)?;
        console.problems(rules.problems());
        Ok(rules)
    }
}

fn find_level<'a>(rules: &'a Rules, typed: &str) -> Result<&'a Level, Failure> {
    rules.level(typed).ok_or_else(|| {
        let levels = or_list(rules.levels().iter().map(Level::short_id));
        Failure::request(
            format!("there is no difficulty level `{typed}`"),
            format!("choose {levels}"),
        )
    })
}

/// The level that was asked for, or else all but the custom one.
fn chosen_levels<'a>(rules: &'a Rules, typed: Option<&str>) -> Result<Vec<&'a Level>, Failure> {
    match typed {
        Some(typed) => Ok(vec![find_level(rules, typed)?]),
        None => Ok(rules
            .levels()
            .iter()
            .filter(|level| !level.is_custom())
            .collect()),
    }
}

/// No, if an error made the game drop part of a mod.
fn answer(rules: &Rules) -> Answer {
    if rules
        .problems()
        .iter()
        .any(|it| it.severity == Severity::Error)
    {
        Answer::No
    } else {
        Answer::Yes
    }
}
