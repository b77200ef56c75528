//! `spellwright migrate`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use spellwright_civ4::Mod;
use spellwright_civ4::lift::{Fate, Lift};
use spellwright_civ4::migrate::SpellResult;
use spellwright_core::SpellId;
use spellwright_source::{Severity, SourceFile};

use super::Answer;
use crate::arguments::{Format, ModArgs};
use crate::console::{self, Console};
use crate::failure::Failure;
use crate::out_folder::OutFolder;
use crate::report::changed_spells::{ChangedSpells, Verdict};
use crate::report::migration::MigrationReport;
use crate::writing::write_within;

#[derive(Args)]
pub struct Migrate {
    #[command(flatten)]
    game_mod: ModArgs,
    /// Write a migrated copy of the whole mod to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Migrate only these spells, each into a file of its own in Spells/
    #[arg(long, value_name = "SPELL", num_args = 1..)]
    only: Vec<String>,
    /// Write those files into the mod itself. The files that the game reads stay as they are
    #[arg(long, requires = "only", conflicts_with = "out")]
    in_place: bool,
    /// Write into a folder that is not empty, replacing files of the same name
    #[arg(long, requires = "out")]
    force: bool,
    /// Leave every Python call as it is
    #[arg(long)]
    no_lift: bool,

    /// Lift these spells even where they then differ from their scripts
    #[arg(long, value_name = "SPELL", num_args = 1.., conflicts_with = "no_lift")]
    accept: Vec<String>,
}

impl Migrate {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let out = self
            .out
            .as_ref()
            .map(|it| OutFolder::claim(it, self.force))
            .transpose()?;
        let game_mod = self.game_mod.load(console)?;
        let names = game_mod.rules().names();
        let chosen: Vec<SpellId> = self
            .only
            .iter()
            .map(|it| names.search(it))
            .collect::<Result<_, _>>()?;
        let lifts = self.lift(&game_mod, &chosen)?;
        let mut migration = if chosen.is_empty() {
            game_mod.migrate(&lifts)?
        } else {
            game_mod.migrate_only(&chosen, &lifts)?
        };

        let root = game_mod.folder().root();
        if let Some(out) = out {
            out.refuse_loaded_place(root)?;
            console.problems(&out.write_copy(
                root,
                &relative_files(&migration.files, root),
                &[],
            )?);
            let config = Vec::from_iter(game_mod.folder().config_for_copy(out.path(), true));
            out.write(&relative_files(&config, root))?;
            migration.files.extend(config);
        } else if self.in_place {
            write_within(root, &relative_files(&migration.files, root))?;
        }
        let written = self.out.as_deref().or(self.in_place.then_some(root));
        if let Some(folder) = written {
            self.verify(&game_mod, &lifts, folder)?;
        }

        let report = MigrationReport {
            game_mod: &game_mod,
            migration: &migration,
            lifts: &lifts,
            written,
        };
        match self.game_mod.format {
            Format::Text => console.print(&report.text(console.width()))?,
            Format::Json => console.print_json(&report.json())?,
        }
        let has_errors = migration
            .findings
            .iter()
            .any(|it| it.severity == Severity::Error);
        let has_failed = migration
            .spells
            .iter()
            .any(|it| it.result == SpellResult::Failed);
        Ok(if has_failed || has_errors {
            Answer::No
        } else {
            Answer::Yes
        })
    }

    fn lift(&self, game_mod: &Mod, chosen: &[SpellId]) -> Result<Vec<Lift>, Failure> {
        let names = game_mod.rules().names();
        let accepted: Vec<SpellId> = self
            .accept
            .iter()
            .map(|it| names.search(it))
            .collect::<Result<_, _>>()?;
        let mut spells = if self.no_lift {
            Vec::new()
        } else {
            game_mod.liftable()
        };
        spells.retain(|it| {
            game_mod.would_migrate(*it, !chosen.is_empty())
                && (chosen.is_empty() || chosen.contains(it))
        });

        let bar = console::progress("Lifting", spells.len());
        let lifts = game_mod.lift(&spells, &accepted, &|| bar.inc(1));
        bar.finish_and_clear();

        let is_taken = |id| {
            let mut fates = lifts
                .iter()
                .filter(|it| it.id == id)
                .flat_map(|it| &it.tags);
            fates.any(|it| matches!(it.1, Fate::Accepted(_)))
        };
        match accepted.into_iter().find(|&it| !is_taken(it)) {
            Some(idle) => Err(Failure::request(
                format!(
                    "`{}` is no near miss, so there is nothing to accept",
                    names.key(idle)
                ),
                "run it without --accept to see the near misses",
            )),
            None => Ok(lifts),
        }
    }

    /// Loads what was written as any command would, and compares its rules with the old ones.
    fn verify(&self, old: &Mod, lifts: &[Lift], folder: &Path) -> Result<(), Failure> {
        let shown = folder.display();
        let new = Mod::open(folder, &self.game_mod.layers()).map_err(|error| {
            Failure::request(
                format!("`{shown}` was written, but cannot be loaded: {error}"),
                "if its spellwright.toml names other folders, correct their paths for the new place",
            )
        })?;
        let changes = ChangedSpells::between(old, &new);
        // A lifted spell is meant to read otherwise, and its entry was read back before it was written.
        let is_lifted = |key: &str| {
            lifts
                .iter()
                .any(|it| it.changes_the_spell() && old.rules().names().key(it.id) == key)
        };
        match changes.spells.iter().find(|it| {
            it.verdict != Verdict::Broken([true; 2])
                && !(matches!(it.verdict, Verdict::Changed(_)) && is_lifted(&it.key))
        }) {
            None => Ok(()),
            Some(spell) => Err(Failure::request(
                format!(
                    "`{shown}` was written, but `{}` is not the same there",
                    spell.key
                ),
                "`spellwright diff` shows how; a file that the folder held before may be the cause",
            )),
        }
    }
}

fn relative_files(files: &[Arc<SourceFile>], root: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let files = files.iter();
    let relative = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
    files
        .map(|it| (relative(it.path()), it.to_bytes()))
        .collect()
}
