//! A world as the page draws it, with the looks that pictures have.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use spellwright_civ4::scenario::RiverEdge;
use spellwright_core::{City, Id, IdSet, Names, PlayerId, Standing, Tile, Unit, World};

use super::play::Play;
use crate::picture::{Look, looks};
use crate::report::json::pos;
use crate::situation::Situation;

pub fn describe(play: &Play) -> Value {
    let situation = &play.situation;
    let (world, map) = (&situation.world, situation.world.map());
    let (mut grounds, mut known) = (Vec::new(), BTreeMap::new());
    let (mut tiles, mut owners) = (Vec::new(), Vec::new());
    for at in map.tiles() {
        let tile = world.tile(at);
        let kind = (
            tile.plot,
            tile.terrain,
            tile.feature,
            tile.improvement,
            tile.bonus,
            tile.route,
        );
        tiles.push(*known.entry(kind).or_insert_with(|| {
            grounds.push(ground(situation.names(), tile));
            grounds.len() - 1
        }));
        owners.push(tile.owner.map(|it| it.0));
    }
    let river = |edge: &RiverEdge| match *edge {
        RiverEdge::South(at) => json!({ "at": pos(at), "side": "south" }),
        RiverEdge::East(at) => json!({ "at": pos(at), "side": "east" }),
    };
    let standings = [
        Standing::Own,
        Standing::Teammate,
        Standing::Enemy,
        Standing::Neutral,
    ];
    json!({
        "scenario": play.scenario(),
        "width": map.width,
        "height": map.height,
        "grounds": grounds,
        "tiles": tiles,
        "owners": owners,
        "rivers": Value::from_iter(situation.scenario.rivers().iter().map(river)),
        "cities": Value::from_iter(world.cities().map(|it| city(situation, it))),
        "units": Value::from_iter(world.units().map(|it| unit(situation, it))),
        "players": Value::from_iter(situation.view().player_ids().into_iter().map(|it| player(situation, it))),
        "standings": Value::from_iter(standings.map(|it| (it.word(), look(it)))),
        "log": play.log,
    })
}

fn ground(names: &Names, tile: Tile) -> Value {
    let marks = looks::marks(names, tile).map(|(layer, mark, name)| {
        json!({ "layer": format!("{layer:?}").to_lowercase(), "symbol": mark.symbol, "colour": mark.colour, "name": name })
    });
    json!({
        "name": names.name(tile.terrain),
        "colour": looks::terrain(names, tile.terrain, tile.is_water()),
        "marks": Value::from_iter(marks),
        "route": tile.route.map(|it| names.name(it)),
    })
}

fn look(standing: Standing) -> Value {
    let [casing, line] = standing.border(1.0);
    json!({ "colour": standing.colour(), "ink": standing.text_colour(), "casing": casing.colour, "dashes": line.dashes })
}

fn names_of<I: Id>(names: &Names, ids: &IdSet<I>) -> Value {
    ids.iter().map(|id| names.name(id)).collect()
}

fn city(situation: &Situation, city: &City) -> Value {
    json!({
        "at": pos(city.at),
        "name": situation.city_name(city.at),
        "owner": city.owner.0,
        "population": city.population,
        "buildings": names_of(situation.names(), &city.buildings),
    })
}

fn unit(situation: &Situation, unit: &Unit) -> Value {
    json!({
        "id": unit.id.0,
        "at": pos(unit.at),
        "name": situation.unit_name(unit.id),
        "owner": unit.owner.0,
        "level": unit.level,
        "damage": unit.damage,
        "has_cast": unit.has_cast,
        "casting": unit.pending_spell.map(|it| situation.names().name(it)),
        "promotions": names_of(situation.names(), &unit.promotions),
    })
}

fn player(situation: &Situation, id: PlayerId) -> Value {
    let world = situation.view();
    let standing = |other: PlayerId| (other.to_string(), Standing::of(other, id, world).word());
    json!({
        "id": id.0,
        "name": situation.player_name(id),
        "gold": world.player(id).map(|it| it.gold),
        "standings": Value::from_iter(world.player_ids().into_iter().map(standing)),
    })
}
