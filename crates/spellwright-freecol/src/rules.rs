//! A rule set with its mods.

use std::path::{Path, PathBuf};

use spellwright_source::Diagnostic;

use crate::model::Tables;
use crate::{Game, Level, Names, Row, check, load, resolve};

/// A rule set with its mods applied, at every difficulty level.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) game: Game,
    pub(crate) tables: Tables,
    pub(crate) levels: Vec<Level>,
    /// The `tileProduction` of each level before any mod changed it.
    pub(crate) production_levels: Vec<String>,
    /// The folders of the rule sets and mods, in the order in which they were read.
    pub(crate) folders: Vec<PathBuf>,
    pub(crate) problems: Vec<Diagnostic>,
    /// What reading turned up that only [`Rules::check`] reports.
    pub(crate) remarks: Vec<Diagnostic>,
}

impl Rules {
    /// Reads a rule set and then its mods, in order. Each path is a folder or a `specification.xml`.
    /// A rule set that another extends is found beside it.
    ///
    /// # Errors
    /// If no game could be started: malformed XML, a missing or circular parent, a number that is
    /// none, an undefined level.
    pub fn load(rule_set: &Path, mods: &[PathBuf]) -> Result<Self, Vec<Diagnostic>> {
        load::load(rule_set, mods, None)
    }

    /// The FreeCol whose reading this is.
    pub fn game(&self) -> Game {
        self.game
    }

    /// The levels from the easiest to the hardest, and then the custom one.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The level with this id, in any letter case and with or without its prefix.
    pub fn level(&self, typed: &str) -> Option<&Level> {
        let typed = typed.replace([' ', '-', '_'], "");
        let is_meant = |id: &str| id.replace(['-', '_'], "").eq_ignore_ascii_case(&typed);
        self.levels
            .iter()
            .find(|level| is_meant(&level.id) || is_meant(level.short_id()))
    }

    /// The starting units and tile production of a new game at a level, in order.
    pub fn resolve(&self, level: &Level) -> Vec<Row> {
        resolve::rows(&self.tables, self.game, level)
    }

    /// Where the game does not read a file as it is written. The rows follow the game.
    pub fn problems(&self) -> &[Diagnostic] {
        &self.problems
    }

    /// The [problems](Rules::problems), and everything else that looks like a mistake.
    pub fn check(&self) -> Vec<Diagnostic> {
        check::check(self)
    }

    /// Reads the English names.
    pub fn names(&self) -> Names {
        Names::load(&self.folders)
    }
}
