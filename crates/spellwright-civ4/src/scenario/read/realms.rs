//! What follows once everything is on the map: borders, capitals, defences and bonuses.

use std::collections::BTreeMap;

use spellwright_core::{
    Catalog, City, Id, MemoryWorld, PlayerId, Pos, Tally, TeamId, UnitId, World,
};

use super::borders::{Borders, Culture, culture_level};
use super::players::Vassals;

/// How far the game looks for forts around a city, whatever their own range.
const FORT_SEARCH_RANGE: i32 = 3;

/// The culture that a file lists, in file order. Every city is there, with or without any.
#[derive(Default)]
pub(super) struct ListedCulture {
    pub cities: Vec<(Pos, Culture)>,
    pub tiles: Vec<(Pos, Culture)>,
}

pub(super) fn establish(
    world: &mut MemoryWorld,
    catalog: &Catalog,
    listed: ListedCulture,
    vassals: &Vassals,
) {
    let mut borders = Borders::new(world, catalog);
    for (at, culture) in &listed.cities {
        borders.add_city(*at, culture);
    }
    for (at, culture) in listed.tiles {
        borders.set_culture(at, culture);
    }
    let owners = borders.owners(vassals);
    for (&at, &owner) in &owners {
        let mut tile = world.tile(at);
        tile.owner = Some(owner);
        world.set_tile(at, tile);
    }

    let mut capitals = BTreeMap::new();
    // Each palace that the game places takes the title from the one before.
    for (at, culture) in listed.cities.iter().rev() {
        let Some(mut city) = world.city(*at).map(|city| city.into_owned()) else {
            continue;
        };
        let has_palace = city
            .buildings
            .iter()
            .any(|id| catalog.buildings[id].capital);
        city.capital = has_palace && *capitals.entry(city.owner).or_insert(*at) == *at;
        city.surrounding_defence = culture_defence(world, catalog, &city, culture)
            .saturating_add(fort_defence(world, catalog, &city));
        world.set_city(city);
    }
    connect_bonuses(world, catalog, &owners, &capitals);
}

fn culture_defence(world: &dyn World, catalog: &Catalog, city: &City, culture: &Culture) -> i32 {
    let own = culture.get(&city.owner).copied().unwrap_or(0);
    let level = if city.occupied {
        Id::from_index(0)
    } else {
        culture_level(catalog, world.game().speed, own)
    };
    catalog.culture_levels[level].city_defence
}

fn fort_defence(world: &dyn World, catalog: &Catalog, city: &City) -> i32 {
    let map = world.map();
    let defence_from = |at| {
        let tile = world.tile(at);
        let fort = &catalog.improvements[tile.improvement?];
        let team = world.team_of(tile.owner?)?;
        let (dx, dy) = map.separation(city.at, at);
        let is_taken = || (world.stack(at).iter()).any(|&id| is_enemy(world, catalog, id, team));
        (dx.max(dy) <= fort.range && world.team_of(city.owner) == Some(team) && !is_taken())
            .then_some(fort.range_defence)
    };
    let around = map.square(city.at, FORT_SEARCH_RANGE);
    around.filter_map(defence_from).fold(0, i32::max)
}

fn is_enemy(world: &dyn World, catalog: &Catalog, id: UnitId, of: TeamId) -> bool {
    world.unit(id).is_some_and(|unit| {
        let hidden = catalog.units[unit.unit_type].hidden_nationality
            || (unit.promotions.iter()).any(|it| catalog.promotions[it].hidden_nationality);
        let foreign = world.team_of(unit.owner).filter(|&team| team != of);
        foreign.is_some_and(|team| hidden || world.relation(team, of).at_war)
    })
}

/// Takes every source within a player's borders to be connected to its capital, if it has one.
fn connect_bonuses(
    world: &mut MemoryWorld,
    catalog: &Catalog,
    owners: &BTreeMap<Pos, PlayerId>,
    capitals: &BTreeMap<PlayerId, Pos>,
) {
    let from_tiles = owners.iter().filter_map(|(&at, &owner)| {
        let tile = world.tile(at);
        let (bonus, improvement) = (tile.bonus?, &catalog.improvements[tile.improvement?]);
        let connects = improvement.acts_as_city || improvement.connects.contains(bonus);
        connects.then_some((owner, bonus, 1))
    });
    let from_buildings = world.cities().flat_map(|city| {
        (city.buildings.iter())
            .flat_map(|id| &catalog.buildings[id].free_bonuses)
            .map(|&(bonus, copies)| (city.owner, bonus, copies))
    });
    let sources: Vec<_> = from_tiles.chain(from_buildings).collect();
    for (owner, bonus, copies) in sources {
        if capitals.contains_key(&owner) {
            world.add_to_count(Tally::Bonuses(owner, bonus), copies);
        }
    }
}
