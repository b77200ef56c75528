//! The map, the players and the cities, mostly without regard to the spell.

use spellwright_core::*;

use super::{Builder, PLAYERS, Random};
use crate::reference::Board;

/// Small, so that edges are near, but wide enough that no area or short push wraps onto itself.
pub fn empty_board<'a>(catalog: &'a Catalog, range: i32, random: &mut Random) -> Board<'a> {
    let least = (2 * range + 1).max(5);
    let map = MapShape {
        width: random.between(least, least + 3) as u16,
        height: random.between(least, least + 2) as u16,
        wrap_x: random.percent(40),
        wrap_y: random.percent(20),
    };
    let mut game = Game::default();
    game.speed = random.maybe_id(90, &catalog.names);
    for option in [fixed_ids::NO_WORLD_SPELLS, fixed_ids::ADVANCED_TACTICS] {
        game.options
            .extend(catalog.names.get(option).filter(|_| random.percent(25)));
    }
    Board {
        catalog,
        map,
        game,
        tiles: Vec::new(),
        cities: Vec::new(),
        units: Vec::new(),
        next_unit_id: 0,
        players: Vec::new(),
        relations: Default::default(),
        techs: Vec::new(),
        bonuses: Vec::new(),
    }
}

impl Builder<'_, '_> {
    pub(super) fn add_players(&mut self) {
        let catalog = self.board.catalog;
        let names = &catalog.names;
        let affinities = catalog.units.iter().flat_map(|(_, it)| &it.affinities);
        let bonuses: Vec<BonusId> = affinities.map(|&(bonus, _)| bonus).collect();
        for number in 0..PLAYERS {
            let mut player = Player::new(PlayerId(number), TeamId(number.saturating_sub(1)));
            player.civilization = self.random.maybe_id(100, names);
            player.state_religion = self.random.maybe_id(50, names);
            player.human = self.random.percent(50);
            for _ in 0..self.random.below(4) {
                player.traits.insert(self.draw(&self.props.traits));
            }
            for _ in 0..6 {
                self.board
                    .bonuses
                    .extend(self.random.maybe(60, &bonuses).map(|it| (player.id, it)));
            }
            self.board.players.push(player);
        }
        for b in 1..PLAYERS - 1 {
            for a in 0..b {
                let relation = self.board.relation_mut(TeamId(a), TeamId(b));
                relation.at_war = self.random.percent(30);
                relation.permanent = self.random.percent(15);
                relation.vassalage = !relation.at_war && self.random.percent(20);
            }
        }
    }

    pub(super) fn add_land(&mut self) {
        let water_chance = self.random.pick(&[0, 15, 15, 60]);
        for _ in 0..self.board.map.tile_count() {
            let tile = self.any_tile(water_chance);
            self.board.tiles.push(tile);
        }
        for _ in 0..self.random.below(7) {
            let reach = self.random.between(1, 3);
            let (at, owner) = (self.near(reach), self.any_player());
            self.found_city(at, owner);
        }
    }

    fn any_tile(&mut self, water_chance: usize) -> Tile {
        let catalog = self.board.catalog;
        let water = self.random.percent(water_chance);
        let terrains = catalog.terrains.iter().filter(|(_, it)| it.water == water);
        let terrains: Vec<TerrainId> = terrains.map(|(id, _)| id).collect();
        let plot = match self.random.below(10) {
            _ if water => PlotId::OCEAN,
            0 => PlotId::PEAK,
            1 | 2 => PlotId::HILLS,
            _ => PlotId::LAND,
        };
        let mut tile = Tile::new(plot, self.random.pick(&terrains));
        tile.feature = self.random.maybe_id(25, &catalog.names);
        tile.bonus = self.random.maybe_id(20, &catalog.names);
        tile.improvement = self
            .random
            .percent(25)
            .then(|| self.draw(&self.props.improvements));
        tile.river = !water && self.random.percent(30);
        tile.riverside = tile.river && self.random.percent(70);
        tile.owner = self.random.percent(70).then(|| self.any_player());
        tile
    }

    /// Does nothing if there is a city already.
    pub(super) fn found_city(&mut self, at: Pos, owner: PlayerId) {
        if self.board.city(at).is_some() {
            return;
        }
        let names = &self.board.catalog.names;
        let mut city = City::new(owner, at);
        city.capital = self.board.cities.iter().all(|it| it.owner != owner);
        city.population = self.random.between(1, 5);
        city.surrounding_defence = self.random.pick(&[0, 10, 45]);
        city.defence_damage = self.random.pick(&[0, 0, 33]);
        city.occupied = self.random.percent(10);
        city.religions
            .extend(self.random.maybe(25, &self.spell.mentions()));
        city.corporations.extend(self.random.maybe_id(20, names));
        city.buildings
            .extend(self.random.maybe(20, &self.spell.mentions()));
        for _ in 0..self.random.below(4) {
            city.buildings.insert(self.draw(&self.props.buildings));
        }
        self.board.cities.push(city);
        self.board.tile_mut(at).owner = Some(owner);
    }
}
