//! A scenario with moves made in it. Undo, links and new rules all come down to playing them again.

use serde::Deserialize;
use serde_json::{Value, json};
use spellwright_ai::Mission;
use spellwright_civ4::Mod;
use spellwright_civ4::scenario::Scenario;
use spellwright_core::{Change, GameRandom, PlayerId, Pos, Shift, Unit, UnitChange, UnitId, World};

use super::scenarios::{PRACTICE_FIELD, Scenarios};
use crate::failure::Failure;
use crate::report::json::{joined, pos};
use crate::report::terraform::TerraformReport;
use crate::situation::Situation;
use crate::weights;

const MOST_MOVES: usize = 500;
/// A world-wide spell can change thousands of things, which nobody reads.
const MOST_CHANGES_TOLD: usize = 200;

/// All that it takes to make a situation again.
#[derive(Clone, Default, Deserialize, PartialEq)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    scenario: Option<String>,
    pub difficulty: Option<String>,
    pub moves: Vec<Move>,
}

#[derive(Clone, Deserialize, PartialEq)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Move {
    Place {
        unit_type: String,
        promotions: Vec<String>,
        at: [i32; 2],
        player: u8,
    },
    /// Puts a unit anywhere, whether or not it could walk there.
    Shift {
        unit: u32,
        to: [i32; 2],
    },
    Cast {
        unit: u32,
        spell: String,
        seed: u32,
    },
    EndTurn,
    /// A turn of a player's mission to improve its land.
    Terraform {
        player: u8,
    },
}

pub struct Play {
    pub situation: Situation,
    pub scenarios: Scenarios,
    /// What the situation has been made from.
    pub setting: Setting,
    /// What came of each move.
    pub log: Vec<Value>,
    mission: Option<(PlayerId, Mission)>,
}

/// A unit that the page names by its number.
pub fn find_unit(situation: &Situation, number: u32) -> Result<Unit, Failure> {
    let unit = situation
        .world
        .unit(UnitId(number))
        .map(|it| it.into_owned());
    unit.ok_or_else(|| Failure::Request {
        message: "that unit is not there".to_owned(),
        help: None,
    })
}

impl Play {
    /// Fails only if the scenario that is in use, or was asked for, cannot be read.
    pub fn begin(
        mut game_mod: Mod,
        scenarios: Scenarios,
        in_use: Option<&str>,
    ) -> Result<Self, Failure> {
        let in_use = in_use.filter(|it| scenarios.names().contains(it));
        let mut name = in_use.unwrap_or(scenarios.first());
        let mut scenario = read(&mut game_mod, &scenarios, name);
        if scenario.is_err() && in_use.is_none() && !scenarios.is_given(name) {
            name = PRACTICE_FIELD;
            scenario = read(&mut game_mod, &scenarios, name);
        }
        let scenario = scenario?;
        Ok(Self {
            situation: Situation {
                game_mod,
                world: scenario.world().clone(),
                scenario,
            },
            setting: Setting {
                scenario: Some(name.to_owned()),
                ..Setting::default()
            },
            scenarios,
            log: Vec::new(),
            mission: None,
        })
    }

    pub fn scenario(&self) -> &str {
        self.setting.scenario.as_deref().unwrap_or_default()
    }

    /// Brings the situation to a setting, going on from the last one where it can.
    pub fn at(&mut self, setting: &Setting) -> Result<&Self, Failure> {
        if setting.moves.len() > MOST_MOVES {
            let help = "download the scenario, and go on from that";
            return Err(Failure::request(
                format!("there are more than {MOST_MOVES} moves"),
                help,
            ));
        }
        let name = setting
            .scenario
            .as_deref()
            .unwrap_or(self.scenarios.first())
            .to_owned();
        if name != self.scenario() {
            self.situation.scenario = read(&mut self.situation.game_mod, &self.scenarios, &name)?;
            self.setting.scenario = Some(name);
            self.restart(None)?;
        }
        if setting.difficulty != self.setting.difficulty
            || !setting.moves.starts_with(&self.setting.moves)
        {
            self.restart(setting.difficulty.as_deref())?;
        }
        for next in &setting.moves[self.setting.moves.len()..] {
            // New rules can forbid an old move. The later ones may still be of use.
            let entry = self
                .make(next)
                .unwrap_or_else(|why| json!({ "title": next.title(), "failed": why.to_string() }));
            self.log.push(entry);
            self.setting.moves.push(next.clone());
        }
        Ok(self)
    }

    fn restart(&mut self, difficulty: Option<&str>) -> Result<(), Failure> {
        self.situation.world = self.situation.scenario.world().clone();
        (self.setting.difficulty, self.mission) = (None, None);
        self.setting.moves.clear();
        self.log.clear();
        self.situation.set_difficulty(difficulty)?;
        self.setting.difficulty = difficulty.map(str::to_owned);
        Ok(())
    }

    /// A player's mission, which remembers its casters' goals from turn to turn.
    pub fn mission_of(&self, player: PlayerId) -> Mission {
        let under_way = self.mission.as_ref().filter(|it| it.0 == player);
        under_way.map_or_else(|| Mission::new(player), |it| it.1.clone())
    }

    /// The scenario as it is now. JSON has no bytes, so each is the character of that number.
    pub fn download(&self) -> Result<Value, Failure> {
        let written = self.situation.written(self.situation.world.clone())?;
        let stem = self
            .situation
            .scenario
            .file()
            .path()
            .file_stem()
            .unwrap_or_default();
        Ok(json!({
            "name": format!("{}{}", stem.display(), Scenario::SUFFIX),
            "bytes": String::from_iter(written.bytes.iter().map(|&it| char::from(it))),
            "warnings": written.warnings,
        }))
    }

    fn make(&mut self, next: &Move) -> Result<Value, Failure> {
        let situation = &mut self.situation;
        let mut dice = GameRandom::new(self.log.len() as u32 + 1);
        let (title, changes) = match *next {
            Move::Place {
                ref unit_type,
                ref promotions,
                at: [x, y],
                player,
            } => {
                let (unit, notes) =
                    situation.place(unit_type, promotions, Pos::new(x, y), player)?;
                let title = format!("Placed {}", situation.introduce(unit));
                return Ok(json!({ "title": title, "unit": unit.0, "notes": notes }));
            }
            Move::Terraform { player } => return self.terraform(player, &mut dice),
            Move::Shift { unit, to: [x, y] } => {
                let (unit, to) = (find_unit(situation, unit)?, Pos::new(x, y));
                situation.check_on_map(to)?;
                let step = Change::Unit(unit.id, UnitChange::Moves(Shift { from: unit.at, to }));
                (
                    format!("Moved {}", situation.unit_name(unit.id)),
                    vec![step],
                )
            }
            Move::Cast {
                unit,
                ref spell,
                seed,
            } => {
                let (unit, spell) = (find_unit(situation, unit)?.id, situation.spell(spell)?);
                let cast = situation.game_mod.engine().cast(
                    &situation.world,
                    unit,
                    spell,
                    &mut GameRandom::new(seed),
                );
                let (who, what) = (situation.unit_name(unit), situation.names().name(spell));
                (
                    format!("{who} cast {what}, with seed {seed}"),
                    cast.map_err(refusal)?,
                )
            }
            Move::EndTurn => {
                let changes = situation
                    .game_mod
                    .engine()
                    .end_turn(&situation.world, &mut dice);
                (next.title().to_owned(), changes.map_err(refusal)?)
            }
        };
        let told = changes.iter().take(MOST_CHANGES_TOLD).map(|change| {
            let at = match change {
                Change::UnitCreated(unit) => Some(unit.at),
                _ => change.entity().and_then(|it| situation.position(it)),
            };
            json!({ "at": at.map(pos), "who": situation.subject_of(change).1, "text": situation.tell(change).text })
        });
        let untold = changes.len().saturating_sub(MOST_CHANGES_TOLD);
        let entry = json!({ "title": title, "changes": Value::from_iter(told), "untold": untold });
        situation.world.apply(&changes);
        Ok(entry)
    }

    fn terraform(&mut self, player: u8, dice: &mut GameRandom) -> Result<Value, Failure> {
        let situation = &self.situation;
        let player = situation.player(player)?.id;
        let (engine, weights) = (
            situation.game_mod.engine(),
            weights::of_mod(&situation.game_mod)?,
        );
        let (mut mission, mut after) = (self.mission_of(player), situation.world.clone());
        let casters = situation.casters_for(&mission, player);
        let orders = [mission.orders(engine, &weights, &after, &casters)];
        Mission::play(engine, &mut after, &orders[0], dice).map_err(refusal)?;

        let report = TerraformReport {
            situation,
            player,
            casters: &casters,
            orders: &orders,
            after: Some(&after),
        }
        .json();
        let tiles = report["tiles"].as_array().into_iter().flatten();
        let changes =
            Value::from_iter(tiles.map(|it| joined(it.clone(), json!({ "who": "Tile" }))));
        let title = format!("{} terraformed for a turn", situation.player_name(player));
        (self.situation.world, self.mission) = (after, Some((player, mission)));
        Ok(
            json!({ "title": title, "changes": changes, "mission": { "player": player.0, "yields": report["yields"] } }),
        )
    }
}

impl Move {
    fn title(&self) -> &str {
        match self {
            Self::Place { unit_type: id, .. } | Self::Cast { spell: id, .. } => id,
            Self::Shift { .. } => "A move",
            Self::EndTurn => "The turn ended",
            Self::Terraform { .. } => "A turn of terraforming",
        }
    }
}

fn read(game_mod: &mut Mod, scenarios: &Scenarios, name: &str) -> Result<Scenario, Failure> {
    let file = scenarios.read(name, game_mod.rules().names())?;
    Ok(game_mod.read_scenario(&file)?.0)
}

pub fn refusal(error: impl std::error::Error) -> Failure {
    Failure::Request {
        message: error.to_string(),
        help: None,
    }
}
