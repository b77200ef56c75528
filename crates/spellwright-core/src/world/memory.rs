//! A world that holds its own data.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::State;
use crate::{
    Change, City, Datum, Detail, DetailKey, Entity, Game, Holder, MapShape, Player, PlayerId, Pos,
    Relation, Tally, TeamId, TechId, Tile, Unit, UnitChange, UnitId, World,
};

/// A [`World`] in memory, for scenarios, tests and hosts without one of their own.
///
/// It takes what it is given: nothing tests limits or who may stand where. What is placed off the
/// map is out of every spell's reach.
#[derive(Clone, Debug, PartialEq)]
pub struct MemoryWorld {
    map: MapShape,
    game: Game,
    /// Stands for every position off the map.
    blank: Tile,
    tiles: Vec<Tile>,
    units: BTreeMap<UnitId, Unit>,
    next_unit_id: UnitId,
    stacks: FxHashMap<Pos, Vec<UnitId>>,
    cities: BTreeMap<Pos, City>,
    capitals: BTreeSet<(PlayerId, Pos)>,
    players: BTreeMap<PlayerId, Player>,
    relations: BTreeMap<(TeamId, TeamId), Relation>,
    techs: BTreeSet<(TeamId, TechId)>,
    counts: FxHashMap<Tally, i32>,
    details: BTreeMap<DetailKey, Datum>,
}

impl MemoryWorld {
    /// A world without players, covered with one kind of tile.
    pub fn new(map: MapShape, tile: Tile) -> Self {
        let mut counts = FxHashMap::default();
        counts.extend(
            tile.improvement
                .map(|it| (Tally::Improvements(it), map.tile_count() as i32)),
        );
        Self {
            map,
            game: Game::default(),
            blank: tile,
            tiles: vec![tile; map.tile_count()],
            units: BTreeMap::new(),
            next_unit_id: UnitId(0),
            stacks: FxHashMap::default(),
            cities: BTreeMap::new(),
            capitals: BTreeSet::new(),
            players: BTreeMap::new(),
            relations: BTreeMap::new(),
            techs: BTreeSet::new(),
            counts,
            details: BTreeMap::new(),
        }
    }

    /// The speed, options and votes, to change.
    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Replaces a tile, if it is on the map.
    pub fn set_tile(&mut self, at: Pos, tile: Tile) {
        match self.map.index(at).map(|it| &mut self.tiles[it]) {
            // Of a tile, only the improvement is counted.
            Some(old) if old.improvement == tile.improvement => *old = tile,
            Some(_) => self.place(Entity::Tile(at), State::Tile(at, tile)),
            None => {}
        }
    }

    /// Puts a unit on top of its tile's stack and gives it the next id.
    pub fn add_unit(&mut self, mut unit: Unit) -> UnitId {
        let id = self.next_unit_id;
        unit.id = id;
        self.set_unit(unit);
        id
    }

    /// Replaces the unit with the same id.
    pub fn set_unit(&mut self, unit: Unit) {
        self.place(Entity::Unit(unit.id), State::Unit(unit));
    }

    /// Adds a city, or replaces the one on its tile.
    pub fn set_city(&mut self, city: City) {
        self.place(Entity::City(city.at), State::City(city));
    }

    /// Adds a living player, or replaces the one with its number.
    pub fn set_player(&mut self, player: Player) {
        self.players.insert(player.id, player);
    }

    /// A player, to change.
    pub fn player_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.players.get_mut(&id)
    }

    /// How two teams stand, to change. The order does not matter.
    pub fn relation_mut(&mut self, a: TeamId, b: TeamId) -> &mut Relation {
        self.relations.entry((a.min(b), a.max(b))).or_default()
    }

    /// Gives a team a technology.
    pub fn teach(&mut self, team: TeamId, tech: TechId) {
        self.techs.insert((team, tech));
    }

    /// Sets a detail.
    pub fn set_detail(&mut self, key: DetailKey, value: impl Into<Datum>) {
        self.details.insert(key, value.into());
    }

    /// The details that are set for one holder.
    pub fn details_of(&self, holder: Holder) -> impl Iterator<Item = (&DetailKey, &Datum)> {
        let first = holder.key_for(Detail::ALL[0], i32::MIN);
        let onwards = self.details.range(first..);
        onwards.take_while(move |(key, _)| key.holder == holder)
    }

    /// Adds to a count that the map does not show: what was built and is gone, or a player's
    /// connected bonuses.
    pub fn add_to_count(&mut self, tally: Tally, amount: i32) {
        let count = self.counts.entry(tally).or_default();
        *count = count.saturating_add(amount);
        if *count == 0 {
            self.counts.remove(&tally);
        }
    }

    /// Every living unit, by rising id.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.units.values()
    }

    /// Every city, in the order of their tiles.
    pub fn cities(&self) -> impl Iterator<Item = &City> {
        self.cities.values()
    }

    /// Every pair of teams at war, the lower number first.
    pub fn wars(&self) -> impl Iterator<Item = (TeamId, TeamId)> {
        self.relations
            .iter()
            .filter(|(_, relation)| relation.at_war)
            .map(|(&teams, _)| teams)
    }

    /// Carries out changes, in order. A message or a request changes nothing.
    pub fn apply(&mut self, changes: &[Change]) {
        for change in changes {
            match *change {
                Change::War(a, b) => self.relation_mut(a, b).at_war = true,
                Change::Peace(a, b) => self.relation_mut(a, b).at_war = false,
                Change::Tech(team, tech, true) => self.teach(team, tech),
                Change::Tech(team, tech, false) => drop(self.techs.remove(&(team, tech))),
                Change::Detail(ref key, ref value) => {
                    self.set_detail(key.clone(), value.to.clone())
                }
                Change::Unit(id, UnitChange::Dies) => {
                    self.details.retain(|key, _| key.holder != Holder::unit(id));
                }
                _ => {}
            }
            let Some(entity) = change.entity() else {
                continue;
            };
            let before = State::of(self, entity);
            let after = before.after(change);
            Tally::moved_by(change, &before, &after, |tally, by| {
                self.add_to_count(tally, by)
            });
            self.store(entity, after);
        }
    }

    /// Stores a state that is given outright. What it newly has counts as built.
    fn place(&mut self, entity: Entity, state: State) {
        let mut had = Vec::new();
        Tally::of_state(&State::of(self, entity), |tally| had.push(tally));
        had.iter().for_each(|&tally| self.add_to_count(tally, -1));
        Tally::of_state(&state, |tally| {
            self.add_to_count(tally, 1);
            if let Some(ever) = tally.ever()
                && !had.iter().any(|old| old.ever() == Some(ever))
            {
                self.add_to_count(ever, 1);
            }
        });
        self.store(entity, state);
    }

    fn store(&mut self, entity: Entity, state: State) {
        if let Entity::Unit(id) = entity {
            self.restack(id, state.as_unit().map(|unit| unit.at));
            self.units.remove(&id);
        }
        match state {
            State::Absent => {}
            State::Unit(unit) => {
                self.next_unit_id = self.next_unit_id.max(UnitId(unit.id.0.saturating_add(1)));
                self.units.insert(unit.id, unit);
            }
            State::Tile(at, tile) => {
                if let Some(index) = self.map.index(at) {
                    self.tiles[index] = tile;
                }
            }
            State::City(city) => self.store_city(city),
            State::Player(player) => self.set_player(player),
        }
    }

    fn store_city(&mut self, city: City) {
        if let Some(old) = self.cities.get(&city.at) {
            self.capitals.remove(&(old.owner, old.at));
        }
        if city.capital {
            self.capitals.insert((city.owner, city.at));
        }
        self.cities.insert(city.at, city);
    }

    fn restack(&mut self, id: UnitId, to: Option<Pos>) {
        let from = self.units.get(&id).map(|unit| unit.at);
        if from == to {
            return;
        }
        if let Some(Entry::Occupied(mut stack)) = from.map(|from| self.stacks.entry(from)) {
            stack.get_mut().retain(|&other| other != id);
            // An empty stack left behind would make equal worlds compare unequal.
            if stack.get().is_empty() {
                stack.remove();
            }
        }
        if let Some(to) = to {
            self.stacks.entry(to).or_default().push(id);
        }
    }
}

impl World for MemoryWorld {
    fn map(&self) -> MapShape {
        self.map
    }

    fn game(&self) -> Cow<'_, Game> {
        Cow::Borrowed(&self.game)
    }

    fn tile(&self, at: Pos) -> Tile {
        self.map
            .index(at)
            .map_or(self.blank, |index| self.tiles[index])
    }

    fn city(&self, at: Pos) -> Option<Cow<'_, City>> {
        self.cities.get(&at).map(Cow::Borrowed)
    }

    fn unit(&self, id: UnitId) -> Option<Cow<'_, Unit>> {
        self.units.get(&id).map(Cow::Borrowed)
    }

    fn units_at(&self, at: Pos, visit: &mut dyn FnMut(UnitId)) {
        self.stacks
            .get(&at)
            .into_iter()
            .flatten()
            .copied()
            .for_each(visit);
    }

    fn next_unit_id(&self) -> UnitId {
        self.next_unit_id
    }

    fn player(&self, id: PlayerId) -> Option<Cow<'_, Player>> {
        self.players.get(&id).map(Cow::Borrowed)
    }

    fn players(&self, visit: &mut dyn FnMut(PlayerId)) {
        self.players.keys().copied().for_each(visit);
    }

    fn relation(&self, a: TeamId, b: TeamId) -> Relation {
        self.relations
            .get(&(a.min(b), a.max(b)))
            .copied()
            .unwrap_or_default()
    }

    fn knows(&self, team: TeamId, tech: TechId) -> bool {
        self.techs.contains(&(team, tech))
    }

    fn count(&self, tally: Tally) -> i32 {
        self.counts.get(&tally).copied().unwrap_or(0)
    }

    fn units_of(&self, owner: PlayerId, visit: &mut dyn FnMut(&Unit)) {
        self.units()
            .filter(|unit| unit.owner == owner)
            .for_each(visit);
    }

    fn city_tiles(&self, visit: &mut dyn FnMut(Pos)) {
        self.cities.keys().copied().for_each(visit);
    }

    fn detail(&self, key: &DetailKey) -> Option<Datum> {
        self.details.get(key).cloned()
    }

    fn capital(&self, owner: PlayerId) -> Option<Pos> {
        let found = self.capitals.iter().find(|(player, _)| *player == owner);
        found.map(|&(_, at)| at)
    }
}
