//! Reads rule sets and mods in the game's order, into one set of tables.

pub(crate) mod attributes;
pub(crate) mod files;
mod grammar;
pub(crate) mod nations;
mod old_syntax;
mod option_groups;
mod options;
mod others;
mod parents;
pub(crate) mod sections;
pub(crate) mod tiles;
mod unreadable;

use std::path::{Path, PathBuf};

use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_source::{Diagnostic, Location};

use crate::model::Tables;
use crate::{Game, Rules};
use attributes::Attributes;
use files::Specification;
use old_syntax::Tally;
use options::{OptionElement, Options};
use unreadable::Obstacle;

struct Loader {
    game: Game,
    /// Where the rule sets that files extend are looked for.
    rule_sets: PathBuf,
    in_mod: bool,
    tables: Tables,
    /// The ids of the types that were defined as abstract.
    abstract_ids: Vec<String>,
    /// The ids that the game has filed among the king's nation types, which nothing undoes.
    royal_ids: Vec<String>,
    /// The options as the rule set left them.
    options: Options,
    /// The groups under `options` that are yet to be applied. What a mod's groups do depends on
    /// the level, so they are applied once for each.
    option_groups: Vec<OptionElement>,
    /// Each `difficulty` attribute that counts, to be checked once the levels are known.
    level_uses: Vec<(String, Location)>,
    folders: Vec<PathBuf>,
    /// What the file being read has so far in another dialect.
    old_syntax: Vec<Tally>,
    /// Where the game's parser fails in the file being read.
    obstacle: Option<Obstacle>,
    crashes: Vec<Crash>,
    fatal: Vec<Diagnostic>,
    problems: Vec<Diagnostic>,
    remarks: Vec<Diagnostic>,
}

/// The game reads no further in this file.
#[derive(PartialEq, Eq)]
enum Stop {
    /// It has lost its place without noticing.
    Skipped,
    /// It has given up, and counts the mod as not loaded.
    Aborted,
}

/// What makes the game crash when it tidies up its tables.
struct Crash {
    error: Diagnostic,
    /// The id under which it has stored nothing, unless the harm is beyond repair.
    gap: Option<String>,
}

type Read<T = ()> = Result<T, Stop>;

/// `unsaved` is a last mod that need not be on disk.
pub fn load(
    rule_set: &Path,
    mods: &[PathBuf],
    unsaved: Option<Specification>,
) -> Result<Rules, Vec<Diagnostic>> {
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
        abstract_ids: Vec::new(),
        royal_ids: Vec::new(),
        options: Options::default(),
        old_syntax: Vec::new(),
        obstacle: None,
        crashes: Vec::new(),
        option_groups: Vec::new(),
        level_uses: Vec::new(),
        folders: Vec::new(),
        fatal: Vec::new(),
        problems: Vec::new(),
        remarks: Vec::new(),
    };
    loader.read_lineage(&lineage);
    loader.forget_abstract_types();
    loader.tidy_up();
    loader.options = Options::of_rules(&std::mem::take(&mut loader.option_groups));

    loader.in_mod = true;
    let mut has_loaded_a_mod = false;
    for path in mods {
        has_loaded_a_mod |= loader.read_mod(path)?;
    }
    if let Some(specification) = unsaved {
        has_loaded_a_mod |= loader.read_opened_mod(specification)?;
    }
    if has_loaded_a_mod || loader.game < Game::Current {
        loader.tidy_up();
    }
    loader.report_lack_of_work();
    let levels = loader.options.levels(&loader.option_groups);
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

    let production_levels = loader
        .options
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
    /// Says whether the game counts the mod as loaded.
    fn read_mod(&mut self, path: &Path) -> Result<bool, Vec<Diagnostic>> {
        if files::is_mod_without_rules(path) {
            self.folders.push(path.to_owned());
            return Ok(true);
        }
        self.read_opened_mod(Specification::open(path)?)
    }

    fn read_opened_mod(&mut self, specification: Specification) -> Result<bool, Vec<Diagnostic>> {
        let root = specification.root();
        // The game may not even get as far as `extends`.
        self.look_for_obstacle(root);
        if self.reach(root.content_span().start).is_err() {
            return Ok(false);
        }
        if let Some((parent, place)) = root.located("extends") {
            let message = format!(
                "the game reads `{parent}` again here, which undoes the mods before this one"
            );
            let warning = Diagnostic::warning("mod-extends-rules", place, message);
            self.problems.push(
                warning.with_help("remove `extends`: a mod applies to whichever rules are chosen"),
            );
        }
        let lineage = specification.with_ancestors(&self.rule_sets)?;
        Ok(self.read_lineage(&lineage))
    }

    /// Says whether the game got through without giving up. Any stop has been reported.
    fn read_lineage(&mut self, lineage: &[Specification]) -> bool {
        lineage.iter().all(|specification| {
            self.folders.push(specification.folder().to_owned());
            let root = specification.root();
            self.look_for_obstacle(root);
            let read = self.each_child(root, Self::read_section);
            self.report_old_syntax();
            read != Err(Stop::Aborted)
        })
    }

    /// An abstract type can be a parent only among the rules, or only among the mods.
    fn forget_abstract_types(&mut self) {
        let Tables {
            tiles,
            nations,
            others,
        } = &mut self.tables;
        tiles.retain(|_, it| it.is_listed);
        let forgotten = nations.extract_if(.., |_, it| it.is_abstract && !it.is_listed);
        self.abstract_ids.extend(forgotten.map(|(id, _)| id));
        for ids in others.values_mut() {
            ids.retain(|id| !self.abstract_ids.contains(id));
        }
    }

    /// What the game does after the rules, and after the mods unless it gave up on every one.
    fn tidy_up(&mut self) {
        for (id, nation) in &mut self.tables.nations {
            if nation.is_listed && nation.content.is_ref {
                self.royal_ids.push(id.clone());
            }
            nation.is_listed &= !self.royal_ids.contains(id);
        }
        self.fatal
            .extend(self.crashes.drain(..).map(|crash| crash.error));
    }

    /// Whatever the game stores or removes under an id takes the place of a gap there.
    fn close_gap(&mut self, id: &str) {
        self.crashes
            .retain(|crash| crash.gap.as_deref() != Some(id));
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
        Stop::Aborted
    }

    /// Notes a mistake that leaves nothing to compute, and reads on to find any others.
    fn require<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.fatal.push(error)).ok()
    }
}
