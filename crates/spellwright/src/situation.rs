//! A mod, a scenario and a caster, as the arguments describe them.

use std::path::Path;
use std::sync::Arc;

use spellwright_ai::Mission;
use spellwright_civ4::Mod;
use spellwright_civ4::scenario::{Scenario, UnitAddress, Written};
use spellwright_core::suggest::{did_you_mean, nearest};
use spellwright_core::words::{and_list, counted};
use spellwright_core::{
    Catalog, Entity, HandicapId, Id, MemoryWorld, Names, Player, PlayerId, Pos, PromotionId,
    SpellId, UnitId, World,
};
use spellwright_source::SourceFile;

use crate::arguments::{CasterArgs, ScenarioArgs, find_spell};
use crate::console::Console;
use crate::failure::Failure;
use crate::writing::replace_file;

pub struct Situation {
    pub game_mod: Mod,
    pub scenario: Scenario,
    /// The scenario's world with the placed caster and the settings for this run.
    pub world: MemoryWorld,
}

impl Situation {
    pub fn load(arguments: &ScenarioArgs, console: &mut Console) -> Result<Self, Failure> {
        let game_mod = arguments.game_mod.files.load_to_play(console)?;
        let file = find_scenario(&game_mod, &arguments.scenario)?;
        let mut situation = Self::new(game_mod, &file, console)?;
        situation.set_difficulty(arguments.difficulty.as_deref())?;
        for &number in &arguments.computer {
            let mut player = situation.player(number)?;
            player.human = false;
            situation.world.set_player(player);
        }
        Ok(situation)
    }

    pub fn new(
        mut game_mod: Mod,
        file: &Arc<SourceFile>,
        console: &Console,
    ) -> Result<Self, Failure> {
        let (scenario, warnings) = game_mod.read_scenario(file)?;
        console.problems(&warnings);
        Ok(Self {
            game_mod,
            world: scenario.world().clone(),
            scenario,
        })
    }

    /// Gives every player the level that was typed, if any.
    pub fn set_difficulty(&mut self, typed: Option<&str>) -> Result<(), Failure> {
        let level: Option<HandicapId> = typed.map(|it| self.search(it)).transpose()?;
        for id in self.view().player_ids() {
            if let Some(player) = self.world.player_mut(id) {
                player.handicap = level.or(player.handicap);
            }
        }
        Ok(())
    }

    pub fn view(&self) -> &dyn World {
        &self.world
    }

    pub fn catalog(&self) -> &Catalog {
        self.game_mod.rules().catalog()
    }

    pub fn names(&self) -> &Names {
        self.game_mod.rules().names()
    }

    pub fn spell(&self, typed: &str) -> Result<SpellId, Failure> {
        find_spell(&self.game_mod, typed)
    }

    /// The scenario of a world that descends from this one, without this run's settings.
    pub fn written(&self, mut after: MemoryWorld) -> Result<Written, Failure> {
        for id in self.view().player_ids() {
            if let Some((player, as_loaded)) =
                after.player_mut(id).zip(self.scenario.world().player(id))
            {
                (player.human, player.handicap) = (as_loaded.human, as_loaded.handicap);
            }
        }
        Ok(self.scenario.write(&after, self.catalog())?)
    }

    pub fn save(&self, after: MemoryWorld, path: &Path, console: &Console) -> Result<(), Failure> {
        let written = self.written(after)?;
        replace_file(path, &written.bytes).map_err(|error| Failure::cannot_write(path, &error))?;
        written
            .warnings
            .iter()
            .for_each(|warning| console.warn(warning));
        Ok(())
    }

    /// Finds the caster, or places it.
    pub fn caster(&mut self, arguments: &CasterArgs, console: &Console) -> Result<UnitId, Failure> {
        match *arguments {
            CasterArgs {
                unit: Some(address),
                player,
                ..
            } => {
                let unit = self.unit_at(address)?;
                match self
                    .owner(Entity::Unit(unit))
                    .zip(player)
                    .filter(|(owner, asked)| owner.0 != *asked)
                {
                    Some((owner, asked)) => Err(Failure::request(
                        format!("the unit at {address} belongs to player {owner}, not {asked}"),
                        "`spellwright info` lists the units with their owners",
                    )),
                    None => Ok(unit),
                }
            }
            CasterArgs {
                caster: Some(ref kind),
                at: Some(at),
                player: Some(player),
                ..
            } => {
                let (unit_type, promotions) = kind.split_once('+').unwrap_or((kind, ""));
                let promotions = Vec::from_iter(promotions.split_terminator('+'));
                let (unit, warnings) = self.place(unit_type, &promotions, at, player)?;
                warnings.iter().for_each(|it| console.warn(it));
                Ok(unit)
            }
            _ => Err(Failure::request(
                "no caster is given",
                "add --unit X,Y, or --caster UNIT_X --at X,Y --player N",
            )),
        }
    }

    pub fn unit_at(&self, address: UnitAddress) -> Result<UnitId, Failure> {
        self.check_on_map(address.at)?;
        address.find(&self.world).ok_or_else(|| {
            let message = match self.view().stack(address.at).len() {
                0 => format!("there is no unit at {}", address.at),
                count => format!(
                    "there is no unit {address}: that tile has {}",
                    counted(count, "unit")
                ),
            };
            Failure::request(
                message,
                "`spellwright info` lists the units with their addresses",
            )
        })
    }

    /// Adds a unit, with a warning for each promotion that it cannot have.
    pub fn place(
        &mut self,
        unit_type: &str,
        promotions: &[impl AsRef<str>],
        at: Pos,
        player: u8,
    ) -> Result<(UnitId, Vec<String>), Failure> {
        self.check_on_map(at)?;
        let unit_type = self.search(unit_type)?;
        let promotions = promotions.iter().map(|typed| self.search(typed.as_ref()));
        let promotions: Vec<PromotionId> = promotions.collect::<Result<_, _>>()?;
        let mut unit = self
            .catalog()
            .new_unit(unit_type, &self.player(player)?, at);
        self.catalog()
            .grant_all(&mut unit, promotions.iter().copied());
        let refused = promotions
            .into_iter()
            .filter(|&it| !unit.promotions.contains(it));
        let warning = |it| {
            let name = self.names().key(it);
            format!("the caster does not get `{name}`: another of its promotions rules that out")
        };
        let warnings = refused.map(warning).collect();
        Ok((self.world.add_unit(unit), warnings))
    }

    /// A player's units that have a spell for its mission.
    pub fn casters_for(&self, mission: &Mission, player: PlayerId) -> Vec<UnitId> {
        let own = self.world.units().filter(|it| it.owner == player);
        let is_able = |&unit: &UnitId| {
            !mission
                .spells(self.game_mod.engine(), &self.world, unit)
                .is_empty()
        };
        own.map(|it| it.id).filter(is_able).collect()
    }

    /// An id as typed. A family whose file the mod lacks takes any.
    fn search<I: Id>(&mut self, typed: &str) -> Result<I, Failure> {
        let names = &mut self.game_mod.rules_mut().catalog_mut().names;
        let (prefix, upper) = (I::FAMILY.prefix(), typed.trim().to_uppercase());
        let key = format!("{prefix}{}", upper.strip_prefix(prefix).unwrap_or(&upper));
        Ok(names
            .search(typed)
            .or_else(|unknown| names.resolve(&key).map_err(|_| unknown))?)
    }

    pub fn player(&self, number: u8) -> Result<Player, Failure> {
        self.world
            .player(PlayerId(number))
            .map(|player| player.into_owned())
            .ok_or_else(|| {
                let numbers = and_list(self.view().player_ids().iter().map(PlayerId::to_string));
                Failure::request(
                    format!("the scenario has no player {number}"),
                    format!("its players are {numbers}"),
                )
            })
    }

    pub fn check_on_map(&self, at: Pos) -> Result<(), Failure> {
        let map = self.world.map();
        if map.contains(at) {
            return Ok(());
        }
        let scenario = self.scenario.file().path().display();
        let help = format!(
            "its tiles go from 0,0 in the south-west to {},{}",
            map.width - 1,
            map.height - 1
        );
        Err(Failure::request(
            format!("the tile {at} is off the map of {scenario}"),
            help,
        ))
    }
}

/// The file at `path`, or else the mod's scenario of that name.
pub fn find_scenario(game_mod: &Mod, path: &Path) -> Result<Arc<SourceFile>, Failure> {
    let typed = path.to_string_lossy();
    if path.exists() || typed.contains(['/', '\\']) {
        return Ok(SourceFile::read(path)?);
    }
    let files = game_mod.scenario_files();
    let stems: Vec<_> = files
        .iter()
        .map(|file| {
            file.path()
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
        })
        .collect();
    let is_meant = |stem: &str| {
        [stem.to_owned(), stem.to_owned() + Scenario::SUFFIX]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(&typed))
    };
    match stems.iter().position(|stem| is_meant(stem)) {
        Some(found) => Ok(files[found].source()?),
        None => Err(Failure::Request {
            message: format!(
                "there is no file `{typed}`, and the mod has no scenario of that name"
            ),
            help: did_you_mean(&nearest(&typed, stems.iter().map(AsRef::as_ref), ""))
                .or_else(|| (!stems.is_empty()).then(|| format!("it has {}", and_list(&stems)))),
        }),
    }
}
