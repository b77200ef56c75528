//! `spellwright check`.

mod baseline;
mod fix;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use spellwright_civ4::Mod;
use spellwright_civ4::check::{Finding, Level, Levels, Lint};
use spellwright_core::words::counted;
use spellwright_source::{Diagnostic, Severity};

use super::Answer;
use crate::arguments::{LayerArgs, require_spells_in};
use crate::console::{BOLD, Console, paint, plain};
use crate::failure::Failure;
use crate::report::findings::{self, FindingsFormat};
use crate::report::table::Table;
use crate::watch;
use crate::writing::write_file;
use baseline::Baseline;

#[derive(Args)]
pub struct Check {
    /// The mod's folder, with or without Assets
    #[arg(value_name = "MOD", required_unless_present = "explain")]
    folder: Option<PathBuf>,
    #[command(flatten)]
    layers: LayerArgs,
    /// Make the repairs that are sure, leaving every other byte as it is
    #[arg(long)]
    fix: bool,
    /// Check again whenever a file changes, until interrupted
    #[arg(long, conflicts_with = "write_baseline")]
    watch: bool,
    /// Leave out the findings that this file lists
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write today's findings to this file, for --baseline
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// The least finding that gives exit status 1
    #[arg(long, value_name = "LEVEL", value_enum, default_value_t)]
    fail_on: FailOn,
    /// Set a lint to off, note, warning or error (repeatable)
    #[arg(long, value_name = "CODE=LEVEL", value_parser = parse_level)]
    lint: Vec<(&'static Lint, Level)>,
    /// Print what a code means; without a code, list them all
    #[arg(long, value_name = "CODE", value_parser = Lint::find, num_args = 0..=1)]
    explain: Option<Option<&'static Lint>>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: FindingsFormat,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum FailOn {
    Note,
    Warning,
    #[default]
    Error,
    Never,
}

impl Check {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let (Some(folder), None) = (&self.folder, self.explain) else {
            console.print(&manual(self.explain.flatten(), console.width()))?;
            return Ok(Answer::Yes);
        };
        if !self.watch {
            let game_mod = self.open(folder)?;
            let answer = self.once(game_mod, folder, console);
            return answer.map(|(answer, game_mod)| {
                // Freeing a whole mod piece by piece would take a tenth of the run.
                std::mem::forget(game_mod);
                answer
            });
        }
        let paths: Vec<PathBuf> = self
            .open(folder)?
            .folder()
            .layer_paths()
            .map(Path::to_owned)
            .collect();
        watch::watch(&paths, console, |console| {
            self.once(self.open(folder)?, folder, console).map(drop)
        })
    }

    fn open(&self, folder: &Path) -> Result<Mod, Failure> {
        Ok(Mod::open(folder, &self.layers.layers())?)
    }

    fn once(
        &self,
        mut game_mod: Mod,
        folder: &Path,
        console: &mut Console,
    ) -> Result<(Answer, Mod), Failure> {
        console.enter_mod(game_mod.folder().root(), true);
        crate::weights::of_mod(&game_mod)?;
        let baseline = self.baseline.as_deref().map(Baseline::read).transpose()?;
        let mut levels = Levels::default();
        self.lint
            .iter()
            .for_each(|&(lint, level)| levels.set(lint, level));

        let mut found = game_mod.check(&levels);
        // A repair can bring the next mistake to light.
        for _ in 0..if self.fix { fix::MOST_ROUNDS } else { 0 } {
            if !fix::repair(
                &found,
                game_mod.folder(),
                &self.layers.layers().with,
                console,
            )? {
                break;
            }
            game_mod = self.open(folder)?;
            found = game_mod.check(&levels);
        }
        if found.is_empty() {
            require_spells_in(&self.layers, &game_mod)?;
        }

        if let Some(path) = &self.write_baseline {
            write_file(path, baseline::text(&found, console.root()).as_bytes())?;
            console.inform(&format!(
                "Wrote {} to {}.",
                counted(found.len(), "finding"),
                path.display()
            ));
            return Ok((Answer::Yes, game_mod));
        }
        let known = baseline.map_or(0, |it| it.remove_from(&mut found, console.root()));
        self.report(&found, known, console)?;
        let fails = found
            .iter()
            .any(|it| self.fail_on.is_reached_by(it.diagnostic.severity));
        Ok((if fails { Answer::No } else { Answer::Yes }, game_mod))
    }

    fn report(
        &self,
        found: &[Finding],
        known: usize,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let diagnostics: Vec<Diagnostic> = found.iter().map(|it| it.diagnostic.clone()).collect();
        if matches!(self.format, FindingsFormat::Json) {
            let entries = found.iter().map(|it| baseline::entry(it, console.root()));
            return console
                .print_json(&serde_json::json!({ "diagnostics": Vec::from_iter(entries) }));
        }
        findings::report(&diagnostics, self.format, console)?;
        let repairable = diagnostics
            .iter()
            .filter(|it| !it.repair().is_empty())
            .count();
        let remarks = [
            (known > 0).then(|| format!("The baseline hides {}.", counted(known, "more finding"))),
            (repairable > 0 && !self.fix).then(|| format!("--fix repairs {repairable}.")),
            diagnostics
                .first()
                .map(|it| format!("`spellwright check --explain {}` says more.", it.code)),
        ];
        let remarks: Vec<String> = remarks.into_iter().flatten().collect();
        if matches!(self.format, FindingsFormat::Text) && !remarks.is_empty() {
            console.print(&[plain(remarks.join(" "))])?;
        }
        Ok(())
    }
}

impl FailOn {
    fn is_reached_by(self, severity: Severity) -> bool {
        match self {
            Self::Note => true,
            Self::Warning => severity >= Severity::Warning,
            Self::Error => severity == Severity::Error,
            Self::Never => false,
        }
    }
}

fn parse_level(text: &str) -> Result<(&'static Lint, Level), String> {
    let (code, level) = text
        .split_once('=')
        .ok_or("write it as CODE=LEVEL, such as opaque-to-ai=note")?;
    Ok((Lint::find(code)?, level.parse()?))
}

fn manual(lint: Option<&Lint>, width: Option<u16>) -> Vec<String> {
    if let Some(lint) = lint {
        let heading = format!("{} ({} by default)", paint(BOLD, lint.code()), lint.level());
        return vec![heading, String::new(), lint.manual()];
    }
    let mut table = Table::new(&["Code", "Level", "Meaning"]);
    for lint in Lint::all() {
        table.row([
            lint.code(),
            &lint.level().to_string(),
            lint.manual().lines().next().unwrap_or_default(),
        ]);
    }
    table.lines(width)
}
