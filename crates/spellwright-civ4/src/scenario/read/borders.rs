//! Who owns each tile. A scenario does not say: the game works it out from cities and culture.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use spellwright_core::{
    Catalog, CultureLevelId, GameSpeedId, Id, MapShape, MemoryWorld, PlayerId, Pos, World,
};

use super::players::Vassals;

/// Each player's culture in a city or on a tile.
pub(super) type Culture = BTreeMap<PlayerId, i32>;

/// The farthest that a city can work a tile.
const WORKING_RANGE: i32 = 3;
/// The culture that a tile gets for each ring between it and the rim of a city's reach.
const CULTURE_PER_RING: i32 = 20;

/// The highest level whose threshold `culture` reaches, and at least the first.
pub(super) fn culture_level(
    catalog: &Catalog,
    speed: Option<GameSpeedId>,
    culture: i32,
) -> CultureLevelId {
    let speed = speed.or_else(|| catalog.names.get("GAMESPEED_NORMAL"));
    let reached = catalog.culture_levels.iter().filter(|(_, level)| {
        let mut thresholds = level.thresholds.iter();
        let threshold = thresholds.find(|(it, _)| speed.is_none_or(|speed| speed == *it));
        threshold.is_some_and(|&(_, needed)| needed <= culture)
    });
    let first = CultureLevelId::from_index(1);
    reached.map(|(id, _)| id).fold(first, Ord::max)
}

/// The claims on one tile.
#[derive(Default)]
struct Claims {
    culture: Culture,
    /// The players with a city whose level reaches the tile. No other can own it.
    in_reach: BTreeSet<PlayerId>,
    leader: Option<PlayerId>,
}

impl Claims {
    fn strength(&self, player: PlayerId) -> i32 {
        let culture = self.culture.get(&player).copied().unwrap_or(0);
        culture * i32::from(self.in_reach.contains(&player))
    }

    /// A tie keeps the present leader, and else goes to the lowest number.
    fn elect(&mut self) {
        for &player in &self.in_reach {
            if self.strength(player) > self.leader.map_or(0, |leader| self.strength(leader)) {
                self.leader = Some(player);
            }
        }
    }
}

/// Borders in the making. Cities come in the order in which the game places them.
pub(super) struct Borders<'a> {
    world: &'a MemoryWorld,
    catalog: &'a Catalog,
    claims: BTreeMap<Pos, Claims>,
    /// Few scenarios have a city that reaches far enough to need them.
    land_masses: OnceCell<Vec<Option<Pos>>>,
}

impl<'a> Borders<'a> {
    pub fn new(world: &'a MemoryWorld, catalog: &'a Catalog) -> Self {
        Self {
            world,
            catalog,
            claims: BTreeMap::new(),
            land_masses: OnceCell::new(),
        }
    }

    pub fn add_city(&mut self, centre: Pos, culture: &Culture) {
        let Some(city) = self.world.city(centre) else {
            return;
        };
        let map = self.world.map();
        for at in map.square(centre, 1) {
            let claims = self.claims.entry(at).or_default();
            let held = claims.culture.entry(city.owner).or_default();
            *held = (*held).max(if at == centre { 2 } else { 1 });
        }
        for (&player, &amount) in culture {
            self.spread(centre, player, self.radius(amount));
        }
        if !city.occupied {
            let radius = self.radius(culture.get(&city.owner).copied().unwrap_or(0));
            for (at, _) in within(map, centre, radius) {
                let claims = self.claims.entry(at).or_default();
                claims.in_reach.insert(city.owner);
                claims.elect();
            }
        }
    }

    /// Culture that the file gives a tile replaces what the cities gave it.
    pub fn set_culture(&mut self, at: Pos, culture: Culture) {
        if let Some(claims) = self.claims.get_mut(&at) {
            claims.culture.extend(culture);
        }
    }

    fn radius(&self, culture: i32) -> i32 {
        let level = culture_level(self.catalog, self.world.game().speed, culture);
        i32::try_from(level.index()).unwrap_or(i32::MAX)
    }

    fn spread(&mut self, centre: Pos, player: PlayerId, radius: i32) {
        for (at, distance) in within(self.world.map(), centre, radius) {
            if distance <= WORKING_RANGE || self.is_near_land_mass_of(centre, at) {
                let gain = (radius - distance.max(1)).saturating_mul(CULTURE_PER_RING);
                let claims = self.claims.entry(at).or_default();
                let held = claims.culture.entry(player).or_default();
                *held = held.saturating_add(gain).saturating_add(1);
            }
        }
    }

    fn is_near_land_mass_of(&self, city: Pos, at: Pos) -> bool {
        let map = self.world.map();
        let masses = self.land_masses.get_or_init(|| land_masses(self.world));
        let mass = |at| masses[map.index(at)?];
        let home = mass(city);
        home.is_some() && within(map, at, WORKING_RANGE).any(|(near, _)| mass(near) == home)
    }

    /// Every owned tile with its owner.
    pub fn owners(mut self, vassals: &Vassals) -> BTreeMap<Pos, PlayerId> {
        self.claims.values_mut().for_each(Claims::elect);
        let mut owners: BTreeMap<Pos, PlayerId> = (self.claims.iter())
            .filter_map(|(&at, claims)| Some((at, self.nearest_ally(at, claims, vassals)?)))
            .collect();
        owners.extend(self.world.cities().map(|city| (city.at, city.owner)));
        let enclaves = enclaves(self.world.map(), &owners);
        owners.extend(enclaves);
        owners
    }

    /// Within a team, and between a vassal and its master, the nearer city gets a tile.
    fn nearest_ally(&self, at: Pos, claims: &Claims, vassals: &Vassals) -> Option<PlayerId> {
        let world: &dyn World = self.world;
        let leader = claims.leader?;
        let leading_team = world.team_of(leader)?;
        let candidates = within(world.map(), at, WORKING_RANGE).filter_map(|(near, _)| {
            let owner = world.city(near)?.owner;
            let team = world.team_of(owner)?;
            let penalty = if team == leading_team {
                MASTERS_ADVANTAGE
            } else {
                vassals.contains(&(leading_team, team)).then_some(0)?
            };
            let rank = remoteness(world.map().separation(at, near)) + penalty;
            (claims.strength(owner) > 0).then_some((rank, owner != leader, owner))
        });
        Some(candidates.min().map_or(leader, |(_, _, owner)| owner))
    }
}

/// How many steps of [`remoteness`] a master's city is ahead of its vassal's.
const MASTERS_ADVANTAGE: i32 = 5;

/// The game's ranking of the tiles in a city's working range.
fn remoteness((dx, dy): (i32, i32)) -> i32 {
    match (dx.max(dy), dx.min(dy)) {
        (0, _) => 0,
        (2, 2) => 7,
        (long, short) => 2 * long - 1 + short,
    }
}

/// The tiles in the game's rounded square around `centre`, each with its distance.
fn within(map: MapShape, centre: Pos, radius: i32) -> impl Iterator<Item = (Pos, i32)> {
    map.square(centre, radius).filter_map(move |at| {
        let (dx, dy) = map.separation(centre, at);
        let distance = dx.max(dy) + dx.min(dy) / 2;
        (distance <= radius).then_some((at, distance))
    })
}

/// The unowned tiles that have one and the same owner on every side.
fn enclaves(map: MapShape, owners: &BTreeMap<Pos, PlayerId>) -> Vec<(Pos, PlayerId)> {
    let sides = |at| {
        let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
        steps.filter_map(move |(dx, dy)| map.offset(at, dx, dy))
    };
    let is_enclosed = |&(at, owner): &(Pos, PlayerId)| {
        !owners.contains_key(&at) && sides(at).all(|side| owners.get(&side) == Some(&owner))
    };
    owners
        .iter()
        .flat_map(|(&at, &owner)| sides(at).map(move |side| (side, owner)))
        .filter(is_enclosed)
        .collect()
}

/// For each tile, the first tile of its land mass. Land also connects by corners.
fn land_masses(world: &MemoryWorld) -> Vec<Option<Pos>> {
    let map = world.map();
    let mut masses = vec![None; map.tile_count()];
    let mut pending = Vec::new();
    for first in map.tiles() {
        pending.push(first);
        while let Some(at) = pending.pop() {
            if let Some(index) = map.index(at)
                && masses[index].is_none()
                && !world.is_water(at)
            {
                masses[index] = Some(first);
                pending.extend(map.neighbours(at));
            }
        }
    }
    masses
}
