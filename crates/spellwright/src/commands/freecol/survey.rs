//! `spellwright freecol survey`.

mod json;
mod text;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, Subcommand};
use spellwright_freecol::survey::{self, SurveyMod, Verdict};
use spellwright_freecol::{Game, Rules};
use spellwright_source::SourceFile;

use super::{RulesArgs, answer};
use crate::arguments::Format;
use crate::commands::Answer;
use crate::console::{Console, plain};
use crate::failure::Failure;
use crate::out_folder::OutFolder;
use crate::report::freecol::{label, say};
use crate::writing::write_file;

#[derive(Subcommand)]
pub enum Survey {
    /// Write a blank form for a spreadsheet
    Form(Form),
    /// Compare filled-in forms with each other and with the rules, and make a mod of them
    Read(Read),
}

#[derive(Args)]
pub struct Form {
    #[command(flatten)]
    rules: RulesArgs,
    /// The CSV file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "out")]
    force: bool,
}

#[derive(Args)]
pub struct Read {
    #[command(flatten)]
    rules: RulesArgs,
    /// The filled-in forms, saved as CSV or as text with tabs
    #[arg(value_name = "FORM", required = true)]
    forms: Vec<PathBuf>,
    /// Write a mod that gives the observed values into this folder
    #[arg(long, value_name = "MOD")]
    out: Option<PathBuf>,
    /// Write into a folder that is not empty, replacing files of the same name
    #[arg(long, requires = "out")]
    force: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// A mod that was tried and written, and its folder.
type Written<'a> = (SurveyMod<'a>, &'a Path);

impl Survey {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        match self {
            Self::Form(command) => command.run(console),
            Self::Read(command) => command.run(console),
        }
    }
}

impl Form {
    fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let rules = self.rules.load(console)?;
        let form = survey::blank_form(&rules);
        let Some(path) = &self.out else {
            console.print(&form.lines().map(plain).collect::<Vec<_>>())?;
            return Ok(answer(&rules));
        };
        // It may hold somebody's answers by now.
        if !self.force && fs::metadata(path).is_ok_and(|it| it.is_file() && it.len() > 0) {
            return Err(Failure::request(
                format!("`{}` exists", path.display()),
                "choose a new name, or add --force to replace it with a blank form",
            ));
        }
        write_file(path, form.as_bytes())?;
        console.print(&[plain(format!(
            "Wrote {}. Fill it in, save it as CSV, and give it to `spellwright freecol survey read`.",
            path.display()
        ))])?;
        Ok(answer(&rules))
    }
}

impl Read {
    fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let rules = self.rules.load(console)?;
        let survey = survey::Survey::read(&rules, &self.open_forms()?)?;
        console.problems(survey.warnings());
        let written = match &self.out {
            Some(folder) => Some((self.write_mod(&survey, folder)?, folder.as_path())),
            None => None,
        };
        if let Some((planned, _)) = &written {
            console.problems(planned.warnings());
        }
        match self.format {
            Format::Text => {
                let lines = text::report(&survey, written.as_ref(), &rules, console.width());
                console.print(&lines)?;
            }
            Format::Json => console.print_json(&json::report(&survey, written.as_ref()))?,
        }
        let has_conflict = survey
            .cells()
            .iter()
            .any(|it| it.verdict() == Verdict::Conflict);
        let falls_short = written.is_some_and(|(it, _)| !it.inexpressible().is_empty());
        Ok(if has_conflict || falls_short {
            Answer::No
        } else {
            answer(&rules)
        })
    }

    /// A form that is named twice must not confirm itself.
    fn open_forms(&self) -> Result<Vec<Arc<SourceFile>>, Failure> {
        let mut seen = HashSet::new();
        let paths = self.forms.iter().filter(|path| seen.insert(real(path)));
        Ok(paths
            .map(|path| SourceFile::read(path))
            .collect::<Result<_, _>>()?)
    }

    fn write_mod<'a>(
        &self,
        survey: &survey::Survey<'a>,
        folder: &Path,
    ) -> Result<SurveyMod<'a>, Failure> {
        let own = real(folder);
        let mut read = self
            .rules
            .mods
            .iter()
            .chain([&self.rules.rule_set])
            .map(|it| real(it));
        if read.any(|it| it == own || it == own.join("specification.xml")) {
            return Err(Failure::request(
                format!("`{}` is a folder that is read", folder.display()),
                "the new mod is loaded after it, so choose another folder for --out",
            ));
        }
        let out = OutFolder::claim(folder, self.force)?;
        let name = own.file_name().unwrap_or_default().to_string_lossy();
        let planned = survey.to_mod(&name).ok_or_else(|| {
            Failure::request(
                format!(
                    "a mod can be written only for the rules of {}",
                    Game::Current
                ),
                "leave --out out, or run `spellwright freecol migrate` on the rules first",
            )
        })?;
        self.try_out(&planned)?;
        out.write(planned.files())?;
        Ok(planned)
    }

    /// Loads the mod from a scratch folder, so that one which does not work is never left behind.
    fn try_out(&self, planned: &SurveyMod) -> Result<(), Failure> {
        let scratch = tempfile::tempdir()
            .map_err(|error| Failure::cannot_write(&std::env::temp_dir(), &error))?;
        OutFolder::claim(scratch.path(), false)?.write(planned.files())?;
        let mods = [self.rules.mods.as_slice(), &[scratch.path().to_owned()]].concat();
        let modded = Rules::load(&self.rules.rule_set, &mods)?;
        let Some((level, wrong)) = planned.deviations(&modded).into_iter().next() else {
            return Ok(());
        };
        let names = modded.names();
        let message = format!(
            "no mod was written: on {} it would give {} instead of {} for {}",
            names.of(&level.id),
            say(wrong.after.as_ref(), &names),
            say(wrong.before.as_ref(), &names),
            label(&wrong.key, &names).join(", "),
        );
        let help = "these rules keep a mod from setting the options of one level; \
            `spellwright freecol check` may say why";
        Err(Failure::request(message, help))
    }
}

/// One spelling for all paths to a file that exists.
fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
