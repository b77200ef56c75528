//! The reference's own world: plain lists, searched from the start for every question.

use std::collections::BTreeMap;

use spellwright_core::*;

#[derive(Clone)]
pub struct Board<'a> {
    pub catalog: &'a Catalog,
    pub map: MapShape,
    pub game: Game,
    /// Row by row.
    pub tiles: Vec<Tile>,
    pub cities: Vec<City>,
    /// In order of arrival on their tiles.
    pub units: Vec<Unit>,
    pub next_unit_id: u32,
    /// By number.
    pub players: Vec<Player>,
    /// The lower team comes first.
    pub relations: BTreeMap<(TeamId, TeamId), Relation>,
    pub techs: Vec<(TeamId, TechId)>,
    /// One entry for each connected copy.
    pub bonuses: Vec<(PlayerId, BonusId)>,
}

impl Board<'_> {
    pub fn tile(&self, at: Pos) -> Tile {
        self.tiles[self.tile_index(at)]
    }

    pub fn tile_mut(&mut self, at: Pos) -> &mut Tile {
        let index = self.tile_index(at);
        &mut self.tiles[index]
    }

    fn tile_index(&self, at: Pos) -> usize {
        (at.y * i32::from(self.map.width) + at.x) as usize
    }

    pub fn offset(&self, from: Pos, dx: i32, dy: i32) -> Option<Pos> {
        let on_axis = |to: i32, size: u16, wraps: bool| {
            let size = i32::from(size);
            (wraps || (0..size).contains(&to)).then(|| to.rem_euclid(size))
        };
        Some(Pos::new(
            on_axis(from.x + dx, self.map.width, self.map.wrap_x)?,
            on_axis(from.y + dy, self.map.height, self.map.wrap_y)?,
        ))
    }

    pub fn square(&self, centre: Pos, range: i32) -> Vec<Pos> {
        let tiles = offsets(range).filter_map(|(dx, dy)| self.offset(centre, dx, dy));
        tiles.collect()
    }

    pub fn ring(&self, centre: Pos, range: i32) -> Vec<Pos> {
        let mut tiles = self.square(centre, range);
        tiles.retain(|&at| at != centre);
        tiles
    }

    pub fn city(&self, at: Pos) -> Option<&City> {
        self.cities.iter().find(|city| city.at == at)
    }

    pub fn city_mut(&mut self, at: Pos) -> Option<&mut City> {
        self.cities.iter_mut().find(|city| city.at == at)
    }

    pub fn buildings_of(&self, owner: PlayerId) -> impl Iterator<Item = &BuildingInfo> {
        let cities = self.cities.iter().filter(move |city| city.owner == owner);
        cities.flat_map(|city| self.buildings_in(city))
    }

    pub fn buildings_in(&self, city: &City) -> impl Iterator<Item = &BuildingInfo> {
        city.buildings.iter().map(|id| &self.catalog.buildings[id])
    }

    pub fn unit(&self, id: UnitId) -> &Unit {
        let found = self.units.iter().find(|unit| unit.id == id);
        found.expect("the unit is alive")
    }

    pub fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        let found = self.units.iter_mut().find(|unit| unit.id == id);
        found.expect("the unit is alive")
    }

    pub fn stack(&self, at: Pos) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(move |unit| unit.at == at)
    }

    pub fn add_unit(&mut self, mut unit: Unit) -> UnitId {
        let id = UnitId(self.next_unit_id);
        self.next_unit_id += 1;
        unit.id = id;
        self.units.push(unit);
        id
    }

    pub fn take_unit(&mut self, id: UnitId) -> Unit {
        let unit = self.unit(id).clone();
        self.units.retain(|unit| unit.id != id);
        unit
    }

    pub fn move_unit(&mut self, id: UnitId, to: Pos) {
        let mut unit = self.take_unit(id);
        unit.at = to;
        self.units.push(unit);
    }

    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[usize::from(id.0)]
    }

    pub fn player_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[usize::from(id.0)]
    }

    pub fn traits_of(&self, id: PlayerId) -> impl Iterator<Item = &TraitInfo> {
        let traits = self.player(id).traits.iter();
        traits.map(|id| &self.catalog.traits[id])
    }

    pub fn team(&self, player: PlayerId) -> TeamId {
        self.player(player).team
    }

    pub fn relation(&self, a: TeamId, b: TeamId) -> Relation {
        let found = self.relations.get(&(a.min(b), a.max(b)));
        found.copied().unwrap_or_default()
    }

    pub fn relation_mut(&mut self, a: TeamId, b: TeamId) -> &mut Relation {
        self.relations.entry((a.min(b), a.max(b))).or_default()
    }

    pub fn has_option(&self, key: &str) -> bool {
        let option = self.catalog.names.get(key);
        option.is_some_and(|option| self.game.options.contains(option))
    }
}

/// The order in which the game walks an area: column by column.
pub fn offsets(range: i32) -> impl Iterator<Item = (i32, i32)> {
    (-range..=range).flat_map(move |dx| (-range..=range).map(move |dy| (dx, dy)))
}
