//! Compiles effect spells to what the shipped game loads: legacy tags, and Python for the rest.
//!
//! A spell has a list of plans, from all tags to all Python. The first that a comparison in generated
//! worlds cannot tell from the spell is taken. Nothing here touches the disk.

mod entries;
mod files;
mod head;
mod help;
mod legacy;
mod plan;
mod python;
mod schema;
mod stamp;
mod tags;
mod trial;

use std::path::PathBuf;

use spellwright_core::SpellId;
use spellwright_source::{Diagnostic, Severity};

use crate::Mod;
use crate::folder::Origin;
use crate::infos::{InfoFile, Infos};
use crate::spells::{Dialect, SpellEntry};
use crate::verify::Difference;
pub(crate) use files::has_only_our_dispatcher;
use plan::{Plan, Planner};
pub(crate) use python::is_generated_call;

/// Where an export goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// A copy of the mod, without `Spells/` and without anything that the game cannot read.
    Copy,
    /// The mod itself. Only the spells that lie over the game's files are compiled into them.
    InPlace,
    /// The same, even where what was generated has been edited by hand.
    InPlaceOverEdits,
}

/// What an export would write.
#[derive(Debug)]
#[non_exhaustive]
pub struct Export {
    /// The new and the changed files, by their paths within the mod, in a safe order to write them.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// The files and folders that must go, likewise.
    pub removed: Vec<PathBuf>,
    /// What becomes of each spell that the game could not read, in the mod's order.
    pub spells: Vec<ExportedSpell>,
    /// Warnings about the mod as a whole.
    pub findings: Vec<Diagnostic>,
}

/// What an export does with one spell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExportedSpell {
    /// The spell.
    pub id: SpellId,
    /// What it becomes.
    pub result: Result<Compiled, Refusal>,
}

/// A spell as the game gets it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// What does the work.
    pub form: Form,
    /// How it is known to be the same.
    pub evidence: Evidence,
    /// What the game will show or do otherwise, outside the rule.
    pub notes: Vec<String>,
    /// Whether the game's AI may cast it, but sees nothing in it and so never will.
    pub is_lost_on_ai: bool,
}

/// What does an exported spell's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Legacy tags, with no generated Python.
    Tags,
    /// Legacy tags for some effects, and generated Python for the rest or for the requirement.
    Both,
    /// Generated Python for every effect.
    Python,
}

/// How an exported spell is known to do what its source does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// Loading it gives the very same definition.
    SameRule,
    /// The two never differed in this many generated worlds.
    Worlds(u32),
    /// They never differed, but no generated world let either be cast.
    NeverCast,
}

/// Why a spell is not exported.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// The game has no way to do this.
    Impossible(String),
    /// What was generated differs from the spell.
    Differs(Difference),
}

#[doc(hidden)]
impl Mod {
    /// The spells that an export compiles.
    pub fn exportable(&self, destination: Destination) -> Vec<&SpellEntry> {
        let is_due = |it: &&SpellEntry| {
            it.entry.origin() >= Origin::Spells
                || (it.dialect == Dialect::Effects && destination == Destination::Copy)
        };
        self.spells().iter().filter(is_due).collect()
    }

    /// Compiles and compares, on all cores. `progress` is told of each spell that is done.
    ///
    /// # Errors
    /// If a spell has an error, or something that was generated has been edited by hand.
    pub fn export(
        &self,
        destination: Destination,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Export, Vec<Diagnostic>> {
        self.refuse_broken_spells(destination)?;
        let schema = schema::Schema::of(self);
        let mut planner = Planner::new(self, &schema);
        let spells = self.exportable(destination);
        let plans = spells.iter().map(|it| (it.id, planner.plans(it))).collect();
        let settled = trial::settle(self, &schema, plans, progress);

        let chosen: Vec<&Plan> = settled.iter().flat_map(|it| &it.plan).collect();
        let mut export = files::assemble(self, &schema, &chosen, destination)?;
        export.spells = settled.into_iter().map(|it| it.spell).collect();
        Ok(export)
    }

    /// A slip while editing must not take a spell out of the game, and so out of its place.
    fn refuse_broken_spells(&self, destination: Destination) -> Result<(), Vec<Diagnostic>> {
        let infos = Infos::load(self.folder(), InfoFile::SPELLS);
        let broken = self
            .exportable(destination)
            .into_iter()
            .filter(|it| it.left_out);
        let mut all = infos
            .diagnostics
            .iter()
            .chain(broken.flat_map(|it| &it.diagnostics));
        match all.find(|it| it.severity == Severity::Error) {
            Some(first) => {
                let message = "nothing is exported while a spell file has an error";
                let error = Diagnostic::error("not-exported", first.place.clone(), message);
                Err(vec![error.with_help(first.message.clone())])
            }
            None => Ok(()),
        }
    }
}
