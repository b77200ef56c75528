//! `spellwright export`.

mod weight;

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use spellwright_civ4::Mod;
use spellwright_civ4::export::{self, Destination};

use super::Answer;
use crate::arguments::{Format, ModArgs};
use crate::console::{self, Console};
use crate::failure::Failure;
use crate::out_folder::OutFolder;
use crate::report::export::{Done, ExportReport};
use crate::writing::{place_within, write_within};
use crate::{watch, weights};

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    game_mod: ModArgs,
    /// Write a copy of the whole mod that the game can load to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Compile Spells/ into the mod itself
    #[arg(long, conflicts_with = "out")]
    in_place: bool,
    /// Do that again whenever a file changes
    #[arg(long, requires = "in_place", conflicts_with_all = ["check", "force"])]
    watch: bool,
    /// Write nothing, and fail if the mod, or the folder of --out, is not up to date
    #[arg(long)]
    check: bool,
    /// Overwrite a folder that is not empty, or with --in-place what was edited by hand
    #[arg(long, conflicts_with = "check")]
    force: bool,
}

impl Export {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        if !self.watch {
            return self.export(console);
        }
        let game_mod = self.game_mod.open()?;
        let paths: Vec<PathBuf> = game_mod.layer_paths().map(Path::to_owned).collect();
        watch::watch(&paths, console, |console| self.export(console).map(drop))
    }

    fn destination(&self) -> Destination {
        match (
            self.out.is_none() && (self.in_place || self.check),
            self.force,
        ) {
            (false, _) => Destination::Copy,
            (true, false) => Destination::InPlace,
            (true, true) => Destination::InPlaceOverEdits,
        }
    }

    fn export(&self, console: &mut Console) -> Result<Answer, Failure> {
        let claim = |path: &PathBuf| OutFolder::claim(path, self.force || self.check);
        let out = self.out.as_ref().map(claim).transpose()?;
        let game_mod = self.game_mod.load(console)?;
        let weights = weights::of_mod(&game_mod)?;

        let bar = console::progress("Exporting", game_mod.exportable(self.destination()).len());
        let export = game_mod.export(self.destination(), &|| bar.inc(1));
        bar.finish_and_clear();
        let export = export?;
        console.problems(&export.findings);

        let done = match out {
            Some(out) => self.copy(&game_mod, &export, &out, console)?,
            None if self.check => Done::Checked(paths_of(&export)),
            None if self.in_place => write_in_place(game_mod.folder().root(), &export)?,
            None => Done::Nothing,
        };
        let is_stale = matches!(&done, Done::Checked(stale) if !stale.is_empty());
        let report = ExportReport {
            game_mod: &game_mod,
            export: &export,
            suggestions: weight::suggestions(&game_mod, &export, &weights),
            done,
        };
        match self.game_mod.format {
            Format::Text => console.print(&report.text(console.width()))?,
            Format::Json => console.print_json(&report.json())?,
        }
        let has_refusals = export.spells.iter().any(|it| it.result.is_err());
        Ok(if is_stale || has_refusals {
            Answer::No
        } else {
            Answer::Yes
        })
    }

    fn copy(
        &self,
        game_mod: &Mod,
        export: &export::Export,
        out: &OutFolder,
        console: &mut Console,
    ) -> Result<Done, Failure> {
        let root = game_mod.folder().root();
        let config = || {
            let file = game_mod.folder().config_for_copy(out.path(), false)?;
            Some((
                file.path().strip_prefix(root).ok()?.to_owned(),
                file.to_bytes(),
            ))
        };
        if self.check {
            let files = [export.files.clone(), Vec::from_iter(config())].concat();
            return out
                .stale_files(root, &files, &export.removed)
                .map(Done::Checked);
        }
        out.refuse_loaded_place(root)?;
        console.problems(&out.write_copy(root, &export.files, &export.removed)?);
        out.write(&Vec::from_iter(config()))?;
        Ok(Done::Written(
            out.path().to_owned(),
            export.files.iter().map(|it| it.0.clone()).collect(),
        ))
    }
}

fn paths_of(export: &export::Export) -> Vec<PathBuf> {
    export
        .files
        .iter()
        .map(|it| &it.0)
        .chain(&export.removed)
        .cloned()
        .collect()
}

fn write_in_place(root: &Path, export: &export::Export) -> Result<Done, Failure> {
    let removed = export.removed.iter().map(|it| place_within(root, it));
    let removed: Vec<PathBuf> = removed.collect::<Result<_, _>>()?;
    write_within(root, &export.files)?;
    for path in removed {
        fs::remove_file(&path).map_err(|error| Failure::cannot_write(&path, &error))?;
    }
    Ok(Done::Written(root.to_owned(), paths_of(export)))
}
