//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use spellwright_civ4::Mod;
use spellwright_civ4::folder::{Layers, ModFolder};
use spellwright_civ4::scenario::UnitAddress;
use spellwright_civ4::text::ENGLISH;
use spellwright_core::{Pos, SpellId};
use spellwright_source::Severity;

use crate::console::Console;
use crate::failure::Failure;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// For programs
    Json,
}

#[derive(Args, Clone)]
pub struct ModArgs {
    #[command(flatten)]
    pub files: ModFiles,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
}

/// Where a mod is, for a command that has other formats or none.
#[derive(Args, Clone)]
pub struct ModFiles {
    /// The mod's folder, with or without Assets
    #[arg(value_name = "MOD")]
    folder: PathBuf,
    #[command(flatten)]
    layers: LayerArgs,
    /// Show every error and warning about the files, not only the first few
    #[arg(long)]
    all_problems: bool,
}

#[derive(Args, Clone)]
pub struct LayerArgs {
    /// The base game, under the mod (repeatable)
    #[arg(long, value_name = "DIR")]
    base: Vec<PathBuf>,
    /// A spell file or folder to lay over the mod (repeatable)
    #[arg(long, value_name = "PATH")]
    with: Vec<PathBuf>,
}

#[derive(Args)]
pub struct ScenarioArgs {
    #[command(flatten)]
    pub game_mod: ModArgs,
    /// A .CivBeyondSwordWBSave file, or the name of one that the mod has
    pub scenario: PathBuf,
    /// Make this player a computer player (repeatable)
    #[arg(long, value_name = "N")]
    pub computer: Vec<u8>,
    /// Set every player's difficulty level
    #[arg(long, value_name = "HANDICAP_X")]
    pub difficulty: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Caster")]
pub struct CasterArgs {
    /// The Nth unit on that tile, from 1; `spellwright info` lists them
    #[arg(long, value_name = "X,Y[:N]", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["caster", "at"])]
    pub unit: Option<UnitAddress>,
    /// Or a unit to place for this run, with any promotions
    #[arg(long, value_name = "UNIT_X[+PROMOTION_Y…]", requires_all = ["at", "player"])]
    pub caster: Option<String>,
    /// Where to place it
    #[arg(long, value_name = "X,Y", value_parser = parse_pos, allow_hyphen_values = true)]
    pub at: Option<Pos>,
    /// The player whose unit it is
    #[arg(long, value_name = "N")]
    pub player: Option<u8>,
}

impl CasterArgs {
    pub fn names_a_unit(&self) -> bool {
        self.unit.is_some() || self.caster.is_some()
    }
}

impl ModArgs {
    pub fn layers(&self) -> Layers {
        self.files.layers.layers()
    }

    pub fn open(&self) -> Result<ModFolder, Failure> {
        self.files.open()
    }

    pub fn without_overlays(&self) -> Self {
        let mut arguments = self.clone();
        arguments.files.layers.with.clear();
        arguments
    }

    pub fn for_folder(&self, folder: &Path) -> Self {
        let mut arguments = self.clone();
        arguments.files.folder = folder.to_owned();
        arguments
    }

    pub fn load(&self, console: &mut Console) -> Result<Mod, Failure> {
        self.files.load(console)
    }
}

impl ModFiles {
    /// Loads the mod and reports what is wrong in it.
    pub fn load(&self, console: &mut Console) -> Result<Mod, Failure> {
        self.load_in(ENGLISH, console)
    }

    /// The same, with its names in a language.
    pub fn load_in(&self, language: &str, console: &mut Console) -> Result<Mod, Failure> {
        self.accept(Mod::load_in(self.open()?, language), console)
    }

    /// The same, for a command that will run its scripts.
    pub fn load_to_play(&self, console: &mut Console) -> Result<Mod, Failure> {
        let folder = self.open()?;
        folder.read_scripts_ahead();
        self.accept(Mod::load(folder), console)
    }

    fn open(&self) -> Result<ModFolder, Failure> {
        Ok(ModFolder::open(&self.folder, &self.layers.layers())?)
    }

    fn accept(&self, game_mod: Mod, console: &mut Console) -> Result<Mod, Failure> {
        console.enter_mod(game_mod.folder().root(), self.all_problems);
        console.problems(game_mod.diagnostics());
        require_spells_in(&self.layers, &game_mod)?;
        Ok(game_mod)
    }
}

impl LayerArgs {
    pub fn is_empty(&self) -> bool {
        self.base.is_empty() && self.with.is_empty()
    }

    pub fn layers(&self) -> Layers {
        Layers {
            base: self.base.clone(),
            with: self.with.clone(),
        }
    }
}

/// Going on without a `--with` file would use the very spell that it was meant to replace.
pub fn require_spells_in(layers: &LayerArgs, game_mod: &Mod) -> Result<(), Failure> {
    let supplies_a_spell = |path: &Path| game_mod.spells().iter().any(|it| it.is_written_in(path));
    match layers
        .with
        .iter()
        .find(|path| path.is_file() && !supplies_a_spell(path))
    {
        Some(path) => Err(Failure::request(
            format!("no spell could be read from `{}`", path.display()),
            "each spell is a `<SpellInfo>` with a `<Type>`",
        )),
        None => Ok(()),
    }
}

/// The spell that a person typed, if it has a rule.
pub fn find_spell(game_mod: &Mod, typed: &str) -> Result<SpellId, Failure> {
    let names = game_mod.rules().names();
    let spell = names.search(typed)?;
    if let Some(entry) = game_mod.spell(spell).filter(|entry| entry.left_out) {
        let message = format!("`{}` has an error and is left out", names.key(spell));
        // Its own errors may be among those that the report above cuts off.
        let first = entry
            .diagnostics
            .iter()
            .find(|it| it.severity == Severity::Error);
        let help = match first.and_then(|it| Some((it.place.position()?.line, &it.message))) {
            Some((line, fault)) => format!("begin at line {line}: {fault}"),
            None => "`spellwright check` shows what is malformed in it".to_owned(),
        };
        return Err(Failure::request(message, help));
    }
    Ok(spell)
}

fn parse_pos(text: &str) -> Result<Pos, &'static str> {
    let parse =
        |(x, y): (&str, &str)| Some(Pos::new(x.trim().parse().ok()?, y.trim().parse().ok()?));
    text.split_once(',')
        .and_then(parse)
        .ok_or("write a tile as X,Y, such as 12,7")
}
