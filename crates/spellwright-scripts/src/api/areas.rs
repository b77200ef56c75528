//! `CyArea`: a land mass, or a body of water.

use spellwright_core::{BonusId, ImprovementId, PlayerId, Pos, World};

use super::Game;
use super::objects::Place;

/// For each tile, the first tile of its area.
pub(super) struct Areas(Vec<Pos>);

impl Areas {
    /// Land joins by its corners too, and water only by its edges.
    fn of(world: &dyn World) -> Self {
        let map = world.map();
        let mut firsts: Vec<Option<Pos>> = vec![None; map.tile_count()];
        for first in map.tiles() {
            let is_water = world.is_water(first);
            let mut open = vec![first];
            while let Some(at) = open.pop() {
                let Some(label @ None) = map.index(at).map(|it| &mut firsts[it]) else {
                    continue;
                };
                *label = Some(first);
                let joins = |near: &Pos| {
                    world.is_water(*near) == is_water
                        && (!is_water || near.x == at.x || near.y == at.y)
                };
                open.extend(map.neighbours(at).filter(joins));
            }
        }
        Self(firsts.into_iter().flatten().collect())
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
        let index = self.world().map().index(at)?;
        if self.areas.is_none() {
            self.charge(self.world().map().tile_count() * 8);
            self.areas = Some(Areas::of(self.world()));
        }
        self.areas.as_ref()?.0.get(index).copied()
    }

    pub(super) fn area_tiles(&mut self, at: Pos) -> Vec<Pos> {
        let (first, map) = (self.area(at), self.world().map());
        self.charge(map.tile_count() / 8);
        let labels = self.areas.iter().flat_map(|it| &it.0);
        map.tiles()
            .zip(labels)
            .filter(|&(_, &label)| Some(label) == first)
            .map(|(at, _)| at)
            .collect()
    }

    fn count_in_area(&mut self, area: Place, test: impl Fn(&dyn World, Place) -> bool) -> usize {
        let tiles = self.area_tiles(area.at);
        self.charge(tiles.len());
        tiles
            .into_iter()
            .filter(|&at| test(self.world(), self.place(at)))
            .count()
    }
}
