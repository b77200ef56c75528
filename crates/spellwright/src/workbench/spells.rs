//! The workbench for a Civilization IV mod: loading it, and the questions that the page may ask.

mod ai;
mod book;
mod casting;
mod map;
mod play;
mod recording;
mod scenarios;

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_core::{HandicapId, Id, Names, PromotionId, UnitTypeId};
use spellwright_source::{Diagnostic, Location};

use super::{Bench, folder_name, fresh_errors, problems_json, understand};
use crate::console::Console;
use crate::demo_mod;
use crate::failure::Failure;
use play::{Play, Setting};
use scenarios::Scenarios;

pub struct SpellBench {
    /// Nothing for the demo, which is built in.
    source: Option<(PathBuf, Layers)>,
    /// The last good rules, and the moves that were last asked about.
    play: Play,
    /// The errors that keep the files as they are now from being used.
    breakage: Vec<Diagnostic>,
    /// Those files, for `check`.
    broken: Option<Mod>,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Question {
    Overview,
    Problems,
    Spellbook,
    Article {
        spell: String,
    },
    Migrated {
        spell: String,
    },
    FitCaster {
        spell: String,
    },
    Map {
        setting: Setting,
    },
    Casters {
        setting: Setting,
    },
    Download {
        setting: Setting,
    },
    Spells {
        setting: Setting,
        unit: u32,
    },
    Advice {
        setting: Setting,
        unit: u32,
    },
    Preview {
        setting: Setting,
        unit: u32,
        spell: String,
    },
    Heat {
        setting: Setting,
        unit: u32,
        spell: String,
    },
    Plan {
        setting: Setting,
        player: u8,
        spell: String,
    },
    Mission {
        setting: Setting,
        player: u8,
    },
    SaveTest {
        setting: Setting,
        unit: u32,
        spell: String,
        name: String,
    },
}

impl SpellBench {
    pub fn open(
        source: Option<(PathBuf, Layers)>,
        scenario: Option<&Path>,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let game_mod = match &source {
            Some((folder, layers)) => Mod::open(folder, layers)?,
            None => demo_mod::load(),
        };
        console.enter_mod(game_mod.folder().root(), false);
        // Scripts are read on first use, by when the good ones may be gone.
        script_errors(&game_mod);
        let scenarios = Scenarios::of(&game_mod, scenario)?;
        Ok(Self {
            source,
            play: Play::begin(game_mod, scenarios, None)?,
            breakage: Vec::new(),
            broken: None,
        })
    }

    fn game_mod(&self) -> &Mod {
        &self.play.situation.game_mod
    }

    fn overview(&self) -> Value {
        let (game_mod, scenarios) = (self.game_mod(), &self.play.scenarios);
        let (names, root) = (game_mod.rules().names(), game_mod.folder().root());
        json!({
            "game": "civ4",
            "name": self.source.as_ref().map_or_else(|| "Demo".to_owned(), |it| folder_name(&it.0)),
            "breakage": problems_json(&self.breakage, root),
            "scenarios": scenarios.names(),
            "scenario": scenarios.first(),
            "difficulties": named::<HandicapId>(names),
            "unit_types": named::<UnitTypeId>(names),
            "promotions": named::<PromotionId>(names),
        })
    }

    /// What is broken now that was not before.
    fn breakage_in(&self, new: &Mod, changed: &[PathBuf]) -> Vec<Diagnostic> {
        let old = self.game_mod();
        let mut errors = fresh_errors(old.diagnostics(), new.diagnostics());
        let is_script = |it: &PathBuf| {
            it.extension()
                .is_some_and(|it| it.eq_ignore_ascii_case("py"))
        };
        // Parsing every script takes longer than all the rest.
        if !self.breakage.is_empty() || changed.iter().any(is_script) {
            errors.extend(fresh_errors(&script_errors(old), &script_errors(new)));
        }
        errors
    }

    fn take(&mut self, game_mod: Mod) -> Result<(), Failure> {
        let scenarios = self.play.scenarios.again(&game_mod);
        let play = Play::begin(game_mod, scenarios, Some(self.play.scenario()))?;
        let old = std::mem::replace(&mut self.play, play);
        // The page need not wait while a whole mod is freed.
        rayon::spawn(move || drop(old));
        Ok(())
    }
}

impl Bench for SpellBench {
    fn sources(&self) -> Vec<PathBuf> {
        let layers = self.game_mod().folder().layer_paths();
        let all = layers.chain(self.play.scenarios.outside());
        all.filter(|_| self.source.is_some())
            .map(Path::to_owned)
            .collect()
    }

    fn reload(&mut self, changed: &[PathBuf]) {
        let Some((folder, layers)) = &self.source else {
            return;
        };
        self.broken = None;
        let game_mod = match Mod::open(folder, layers) {
            Ok(game_mod) => game_mod,
            Err(error) => return self.breakage = vec![error],
        };
        game_mod.folder().read_scripts_ahead();
        self.breakage = self.breakage_in(&game_mod, changed);
        if !self.breakage.is_empty() {
            self.broken = Some(game_mod);
        } else if let Err(Failure::InFiles(errors)) = self.take(game_mod) {
            self.breakage = errors;
        }
    }

    fn answer(&mut self, question: &[u8]) -> Result<Value, Failure> {
        let play = &mut self.play;
        match understand(question)? {
            Question::Overview => Ok(self.overview()),
            Question::Problems => Ok(book::problems(
                self.broken.as_ref().unwrap_or(self.game_mod()),
            )),
            Question::Spellbook => Ok(book::contents(self.game_mod())),
            Question::Article { spell } => book::article(self.game_mod(), &spell),
            Question::Migrated { spell } => book::migrated(self.game_mod(), &spell),
            Question::FitCaster { spell } => casting::fit_caster(self.game_mod(), &spell),
            Question::Map { setting } => Ok(map::describe(play.at(&setting)?)),
            Question::Casters { setting } => casting::casters(&play.at(&setting)?.situation),
            Question::Download { setting } => play.at(&setting)?.download(),
            Question::Spells { setting, unit } => {
                casting::spells(&play.at(&setting)?.situation, unit)
            }
            Question::Advice { setting, unit } => ai::advice(&play.at(&setting)?.situation, unit),
            Question::Preview {
                setting,
                unit,
                spell,
            } => casting::preview(&play.at(&setting)?.situation, unit, &spell),
            Question::Heat {
                setting,
                unit,
                spell,
            } => ai::heat(&play.at(&setting)?.situation, unit, &spell),
            Question::Plan {
                setting,
                player,
                spell,
            } => ai::plan(&play.at(&setting)?.situation, player, &spell),
            Question::Mission { setting, player } => ai::mission(play.at(&setting)?, player),
            Question::SaveTest {
                setting,
                unit,
                spell,
                name,
            } => {
                let test = recording::record(play.at(&setting)?, unit, &spell, &name)?;
                match self.source {
                    Some(_) => test.save(&mut play.situation.game_mod),
                    None => Ok(test.unsaved()),
                }
            }
        }
    }
}

fn named<I: Id>(names: &Names) -> Value {
    names
        .all::<I>()
        .map(|it| json!({ "id": names.key(it), "name": names.name(it) }))
        .collect()
}

/// Why each script cannot be read or parsed. `check` says so too, but takes far longer, and a mod
/// can turn its lints off.
fn script_errors(game_mod: &Mod) -> Vec<Diagnostic> {
    let scripts = game_mod
        .script_library()
        .into_iter()
        .flat_map(|it| it.all());
    let errors = scripts.filter_map(|script| {
        if let Some(unreadable) = &script.read_error {
            return Some(unreadable.clone());
        }
        let error = script.source.as_ref().err()?;
        let place = Location::new(&script.file, error.span.range());
        Some(Diagnostic::error(
            "python-syntax",
            place,
            error.message.clone(),
        ))
    });
    errors.collect()
}
