//! `spellwright info`.

use clap::Args;
use serde_json::{Value, json};
use spellwright_core::words::counted;
use spellwright_core::{City, Player, TeamId, Unit, World};

use super::Answer;
use crate::arguments::{Format, ScenarioArgs};
use crate::console::{BOLD, Console, paint};
use crate::failure::Failure;
use crate::report::json::{key, keys, pos};
use crate::report::table::Table;
use crate::situation::Situation;

#[derive(Args)]
pub struct Info {
    #[command(flatten)]
    scenario: ScenarioArgs,
}

impl Info {
    pub fn run(self, console: &mut Console) -> Result<Answer, Failure> {
        let situation = Situation::load(&self.scenario, console)?;
        match self.scenario.game_mod.format {
            Format::Text => console.print(&text(&situation, console.width()))?,
            Format::Json => console.print_json(&json(&situation))?,
        }
        Ok(Answer::Yes)
    }
}

fn text(situation: &Situation, width: Option<u16>) -> Vec<String> {
    let (world, names) = (&situation.world, situation.names());
    let mut players = Table::new(&[
        "Player>",
        "Name",
        "Civilization",
        "Team>",
        "Gold>",
        "At war with teams",
    ]);
    for player in all_players(situation) {
        let enemies: Vec<String> = enemies(situation, player.team)
            .iter()
            .map(u8::to_string)
            .collect();
        players.row([
            player.id.to_string(),
            situation.player_name(player.id),
            player
                .civilization
                .map_or("", |it| names.name(it))
                .to_owned(),
            player.team.to_string(),
            player.gold.to_string(),
            enemies.join(", "),
        ]);
    }
    let mut cities = Table::new(&["At", "City", "Owner", "Size>", ""]);
    for city in world.cities() {
        cities.row([
            city.at.to_string(),
            situation.city_name(city.at),
            situation.player_name(city.owner),
            city.population.to_string(),
            if city.capital { "capital" } else { "" }.to_owned(),
        ]);
    }
    let mut units = Table::new(&[
        "Address",
        "Unit",
        "Owner",
        "Level>",
        "Damage>",
        "Promotions",
    ]);
    for unit in world.units() {
        units.row([
            situation.address(unit.id),
            situation.unit_name(unit.id),
            situation.player_name(unit.owner),
            unit.level.to_string(),
            if unit.damage == 0 {
                String::new()
            } else {
                unit.damage.to_string()
            },
            unit.promotions
                .iter()
                .map(|it| names.name(it))
                .collect::<Vec<_>>()
                .join(", "),
        ]);
    }

    let map = world.map();
    let wraps = [
        (map.wrap_x, ", east joins west"),
        (map.wrap_y, ", north joins south"),
    ];
    let wraps: String = wraps
        .into_iter()
        .filter_map(|(wraps, words)| wraps.then_some(words))
        .collect();
    let title = situation
        .scenario
        .file()
        .path()
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy();
    let heading = format!(
        "{}: {}x{} tiles{wraps}, {}, {}",
        paint(BOLD, title),
        map.width,
        map.height,
        counted(world.cities().count(), "city"),
        counted(world.units().count(), "unit"),
    );
    [
        vec![heading, String::new()],
        players.paragraph(width),
        cities.paragraph(width),
        units.lines(width),
    ]
    .concat()
}

fn json(situation: &Situation) -> Value {
    let (world, names) = (&situation.world, situation.names());
    let player = |player: &Player| {
        json!({
            "id": player.id.0,
            "name": situation.player_name(player.id),
            "civilization": key(names, player.civilization),
            "team": player.team.0,
            "gold": player.gold,
            "human": player.human,
            "handicap": key(names, player.handicap),
            "at_war_with": enemies(situation, player.team),
        })
    };
    let unit = |unit: &Unit| {
        json!({
            "address": situation.address(unit.id),
            "type": names.key(unit.unit_type),
            "owner": unit.owner.0,
            "name": situation.unit_name(unit.id),
            "level": unit.level,
            "damage": unit.damage,
            "promotions": keys(names, &unit.promotions),
        })
    };
    let city = |city: &City| {
        json!({
            "at": pos(city.at),
            "name": situation.city_name(city.at),
            "owner": city.owner.0,
            "population": city.population,
            "capital": city.capital,
            "buildings": keys(names, &city.buildings),
            "religions": keys(names, &city.religions),
        })
    };
    // The barbarians have no block in the file, so they are not counted among its players.
    let (barbarians, players): (Vec<_>, Vec<_>) = all_players(situation)
        .into_iter()
        .partition(|it| it.id == situation.scenario.barbarians());
    json!({
        "width": world.map().width,
        "height": world.map().height,
        "wrap": [world.map().wrap_x, world.map().wrap_y],
        "players": Value::from_iter(players.iter().map(player)),
        "barbarians": barbarians.first().map(player),
        "units": Value::from_iter(world.units().map(unit)),
        "cities": Value::from_iter(world.cities().map(city)),
    })
}

fn all_players(situation: &Situation) -> Vec<Player> {
    let ids = situation.view().player_ids().into_iter();
    ids.filter_map(|id| Some(situation.world.player(id)?.into_owned()))
        .collect()
}

fn enemies(situation: &Situation, team: TeamId) -> Vec<u8> {
    let wars = situation
        .world
        .wars()
        .filter(|&(a, b)| a == team || b == team);
    wars.map(|(a, b)| if a == team { b.0 } else { a.0 })
        .collect()
}
