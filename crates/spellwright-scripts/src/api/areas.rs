//! `CyArea`: a land mass, or a body of water.

use std::rc::Rc;

use spellwright_core::{BonusId, ImprovementId, PlayerId, Pos, World};

use super::Game;
use super::objects::Place;

/// The areas of a map.
pub(super) struct Areas {
    /// For each tile, the number of its area.
    numbers: Vec<Option<usize>>,
    /// The tiles of each area, in the order of the map.
    tiles: Vec<Rc<[Pos]>>,
}

impl Areas {
    /// Land joins by its corners too, and water only by its edges.
    fn of(world: &dyn World) -> Self {
        let map = world.map();
        let is_water: Vec<bool> = map.tiles().map(|at| world.is_water(at)).collect();
        let (mut numbers, mut tiles) = (vec![None; is_water.len()], Vec::new());
        for (start, first) in map.tiles().enumerate() {
            if numbers[start].is_some() {
                continue;
            }
            numbers[start] = Some(tiles.len());
            let (mut area, mut explored) = (vec![first], 0);
            while let Some(&at) = area.get(explored) {
                explored += 1;
                for near in map.neighbours(at) {
                    if let Some(index) = map.index(near)
                        && numbers[index].is_none()
                        && is_water[index] == is_water[start]
                        && (!is_water[start] || near.x == at.x || near.y == at.y)
                    {
                        numbers[index] = numbers[start];
                        area.push(near);
                    }
                }
            }
            area.sort_unstable();
            tiles.push(area.into());
        }
        Self { numbers, tiles }
    }
}

methods! {
    fn method(game, first: Place);

    getID() => game.index_of(first.at);
    isWater() => first.tile.is_water();
    isLake() => game.rules().is_lake(first.at);
    getNumTiles() => game.area_tiles(first.at).len();
    getNumOwnedTiles() => game.count_in_area(first, |_, it| it.tile.owner.is_some());
    getNumUnownedTiles() => game.count_in_area(first, |_, it| it.tile.owner.is_none());
    getNumBonuses(bonus: BonusId) => game.count_in_area(first, |_, it| it.tile.bonus == Some(bonus));
    getNumImprovements(improvement: ImprovementId) =>
        game.count_in_area(first, |_, it| it.tile.improvement == Some(improvement));
    getNumCities() => game.count_in_area(first, |world, it| world.city(it.at).is_some());
    getCitiesPerPlayer(player: PlayerId) =>
        game.count_in_area(first, |world, it| world.city(it.at).is_some_and(|it| it.owner == player));
    getUnitsPerPlayer(player: PlayerId) => {
        let places: Vec<Pos> = game.units(player).map(|unit| unit.at).collect();
        places.into_iter().filter(|&at| game.area(at) == Some(first.at)).count()
    };
}

impl Game<'_, '_> {
    /// The first tile of a tile's area.
    pub(super) fn area(&mut self, at: Pos) -> Option<Pos> {
        self.area_tiles(at).first().copied()
    }

    /// The tiles of a tile's area.
    pub(super) fn area_tiles(&mut self, at: Pos) -> Rc<[Pos]> {
        let map = self.world().map();
        if self.areas.is_none() {
            self.charge(map.tile_count() * 8);
            self.areas = Some(Areas::of(self.world()));
        }
        let find = |areas: &Areas| Some(Rc::clone(&areas.tiles[areas.numbers[map.index(at)?]?]));
        self.areas.as_ref().and_then(find).unwrap_or_default()
    }

    fn count_in_area(&mut self, area: Place, test: impl Fn(&dyn World, Place) -> bool) -> usize {
        let tiles = self.area_tiles(area.at);
        self.charge(tiles.len());
        tiles
            .iter()
            .filter(|&&at| test(self.world(), self.place(at)))
            .count()
    }
}
