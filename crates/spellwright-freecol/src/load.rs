//! Reads rule sets and mods in the game's order, into one set of tables.

pub(crate) mod attributes;
pub(crate) mod files;
pub(crate) mod nations;
mod options;
pub(crate) mod sections;
pub(crate) mod tiles;

use std::path::{Path, PathBuf};

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_source::{Diagnostic, Location};

use crate::model::Tables;
use crate::{Game, Rules};
use attributes::Attributes;
use files::Specification;
use options::{OptionElement, Options};

struct Loader {
    game: Game,
    /// Where the rule sets that files extend are looked for.
    rule_sets: PathBuf,
    in_mod: bool,
    tables: Tables,
    /// The groups under `options` that are yet to be applied. What a mod's groups do depends on
    /// the level, so they are applied once for each.
    option_groups: Vec<OptionElement>,
    /// Each `difficulty` attribute that counts, to be checked once the levels are known.
    level_uses: Vec<(String, Location)>,
    folders: Vec<PathBuf>,
    fatal: Vec<Diagnostic>,
    problems: Vec<Diagnostic>,
    remarks: Vec<Diagnostic>,
}

/// The game reads no further in this file.
struct Stop;

type Read<T = ()> = Result<T, Stop>;

pub fn load(rule_set: &Path, mods: &[PathBuf]) -> Result<Rules, Vec<Diagnostic>> {
    let top = Specification::open(rule_set)?;
    let (place, rule_sets) = (top.root().name_location(), top.folder().join(".."));
    let lineage = top.with_ancestors(&rule_sets)?;
    let mut loader = Loader {
        game: lineage
            .first()
            .map_or(Game::Current, |base| Game::of(base.root())),
        rule_sets,
        in_mod: false,
        tables: Tables::default(),
        option_groups: Vec::new(),
        level_uses: Vec::new(),
        folders: Vec::new(),
        fatal: Vec::new(),
        problems: Vec::new(),
        remarks: Vec::new(),
    };
    loader.read_lineage(&lineage);
    loader.forget_abstract_types();
    let options = Options::of_rules(&std::mem::take(&mut loader.option_groups));

    loader.in_mod = true;
    for path in mods {
        loader.read_mod(path)?;
    }
    let levels = options.levels(&loader.option_groups);
    loader.check_level_uses(
        &levels
            .iter()
            .map(|level| level.id.as_str())
            .collect::<Vec<_>>(),
    );
    if levels.is_empty() && loader.fatal.is_empty() {
        let error = Diagnostic::error("no-levels", place, "these rules define no difficulty level");
        loader
            .fatal
            .push(error.with_help("if this is a mod, name a rule set first and add it with --mod"));
    }

    let production_levels = options
        .levels(&[])
        .into_iter()
        .filter_map(|it| it.tile_production)
        .collect();
    let Loader {
        game,
        tables,
        folders,
        fatal,
        problems,
        remarks,
        ..
    } = loader;
    if fatal.is_empty() {
        Ok(Rules {
            game,
            tables,
            levels,
            production_levels,
            folders,
            problems,
            remarks,
        })
    } else {
        Err(fatal)
    }
}

impl Loader {
    fn read_mod(&mut self, path: &Path) -> Result<(), Vec<Diagnostic>> {
        if files::is_mod_without_rules(path) {
            self.folders.push(path.to_owned());
            return Ok(());
        }
        let specification = Specification::open(path)?;
        if let Some((parent, place)) = specification.root().located("extends") {
            let message = format!(
                "the game reads `{parent}` again here, which undoes the mods before this one"
            );
            let warning = Diagnostic::warning("mod-extends-rules", place, message);
            self.problems.push(
                warning.with_help("remove `extends`: a mod applies to whichever rules are chosen"),
            );
        }
        let lineage = specification.with_ancestors(&self.rule_sets)?;
        self.read_lineage(&lineage);
        Ok(())
    }

    fn read_lineage(&mut self, lineage: &[Specification]) {
        for specification in lineage {
            self.folders.push(specification.folder().to_owned());
            // A stop ends one file, and has been reported.
            let _ = self.read_sections(specification.root());
        }
    }

    /// An abstract type can be a parent only among the rules, or only among the mods.
    fn forget_abstract_types(&mut self) {
        self.tables.tiles.retain(|_, it| it.is_listed);
        self.tables.nations.retain(|_, it| it.is_listed);
    }

    fn check_level_uses(&mut self, defined: &[&str]) {
        for (level, place) in self
            .level_uses
            .drain(..)
            .filter(|(level, _)| !defined.contains(&level.as_str()))
        {
            let mut error = Diagnostic::error(
                "undefined-level",
                place,
                format!("there is no difficulty level `{level}`"),
            );
            error.help = did_you_mean(&nearest(
                &level,
                defined.iter().copied(),
                "MODEL.DIFFICULTY.",
            ));
            self.fatal.push(error);
        }
    }

    /// Reports what makes the game throw the rest of a file away. In a rule set that is the end.
    fn abort(
        &mut self,
        code: &'static str,
        place: Location,
        cause: String,
        help: Option<String>,
    ) -> Stop {
        let consequence = if self.in_mod {
            "ignores the rest of this mod"
        } else {
            "cannot load these rules"
        };
        let mut error =
            Diagnostic::error(code, place, format!("{cause}, so the game {consequence}"));
        error.help = help;
        if self.in_mod {
            &mut self.problems
        } else {
            &mut self.fatal
        }
        .push(error);
        Stop
    }

    /// Notes a mistake that leaves nothing to compute, and reads on to find any others.
    fn require<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.fatal.push(error)).ok()
    }
}
