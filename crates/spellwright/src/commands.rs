//! The commands, one per file.

mod advise;
mod cast;
mod check;
mod completions;
mod demo;
mod diff;
mod explain;
mod export;
mod freecol;
mod info;
mod list;
mod migrate;
mod new;
mod plan;
mod preview;
mod schema;
mod serve;
mod spells;
mod terraform;
mod test;

use clap::Subcommand;

use crate::console::Console;
use crate::failure::Failure;

#[derive(Subcommand)]
pub enum Command {
    /// A tour on the built-in mod; needs no files
    Demo(demo::Demo),
    /// Write a starter mod with spells, a scenario and tests
    New(new::New),
    /// Find the mistakes in a mod's spells
    Check(check::Check),
    /// Every spell, its dialect and the Python that it needs
    List(list::List),
    /// A spell's rule in plain words, or a spellbook of them all
    Explain(explain::Explain),
    /// What changed in each spell's rule between two versions of a mod
    Diff(diff::Diff),
    /// A scenario's map, players, cities, and units with their addresses
    Info(info::Info),
    /// What a unit can cast, and why not the rest
    Spells(spells::Spells),
    /// What a spell would do, and at what odds
    Preview(preview::PreviewCommand),
    /// Cast a spell, and optionally save the scenario afterwards
    Cast(cast::Cast),
    /// What a unit or a whole player should cast, and where
    Advise(advise::Advise),
    /// Send casters to improve a player's land
    Terraform(terraform::Terraform),
    /// How a player can come to cast a spell
    Plan(plan::PlanCommand),
    /// Open the workbench: see a spell on the map while you edit it
    Serve(serve::Serve),
    /// Run a mod's spell tests
    Test(test::Test),
    /// Rewrite legacy spells in the effect dialect
    Migrate(migrate::Migrate),
    /// Compile effect spells to what the game loads: legacy XML and Python
    Export(export::Export),
    /// An XSD of the spell file, with which XML editors complete and validate spells
    Schema(schema::Schema),
    /// FreeCol: starting units and tile production by difficulty
    #[command(subcommand)]
    Freecol(freecol::Freecol),
    /// Print tab completions for a shell
    Completions(completions::Completions),
}

/// How a command that ran has turned out: exit status 0 or 1.
pub enum Answer {
    Yes,
    No,
}

impl Command {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        match self {
            Self::Demo(command) => command.run(console),
            Self::New(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::List(command) => command.run(console),
            Self::Explain(command) => command.run(console),
            Self::Schema(command) => command.run(console),
            Self::Diff(command) => command.run(console),
            Self::Migrate(command) => command.run(console),
            Self::Export(command) => command.run(console),
            Self::Info(command) => command.run(console),
            Self::Spells(command) => command.run(console),
            Self::Preview(command) => command.run(console),
            Self::Cast(command) => command.run(console),
            Self::Advise(command) => command.run(console),
            Self::Terraform(command) => command.run(console),
            Self::Plan(command) => command.run(console),
            Self::Serve(command) => command.run(console),
            Self::Test(command) => command.run(console),
            Self::Freecol(command) => command.run(console),
            Self::Completions(command) => command.run(console),
        }
    }
}
