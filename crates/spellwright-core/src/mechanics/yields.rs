//! What bare land gives, and the water that it has.

use std::collections::{BTreeSet, VecDeque};

use super::{Mechanics, total};
use crate::{BonusId, Catalog, CivilizationId, PlotId, Pos, Tile, World, Yields};

/// The most tiles that a body of water may have and be a lake.
const LARGEST_LAKE: usize = 9;

impl Mechanics<'_> {
    /// What a tile yields without its bonus and improvement.
    pub fn natural_yields(self, at: Pos) -> Yields {
        let tile = self.world.tile(at);
        let owner = tile.owner.and_then(|it| self.world.player(it));
        self.nature(at, &tile, owner.and_then(|it| it.civilization), None)
    }

    pub(super) fn nature(
        self,
        at: Pos,
        tile: &Tile,
        civilization: Option<CivilizationId>,
        bonus: Option<BonusId>,
    ) -> Yields {
        let catalog = self.catalog;
        if is_impassable(catalog, tile) {
            return Yields::default();
        }
        let terrain = catalog.terrains[tile.terrain].yields;
        let feature = tile.feature.map(|it| catalog.features[it].yields);
        let surface = feature.unwrap_or(terrain);
        let civilization = civilization.map(|it| &catalog.civilizations[it]);
        let native =
            civilization.and_then(|it| it.terrain_yields.iter().find(|it| it.0 == tile.terrain));

        let is_hills = tile.plot == PlotId::HILLS;
        let shares = [
            Some(terrain.base),
            feature.map(|it| it.base),
            bonus.map(|it| catalog.bonuses[it].yields),
            is_hills.then_some(catalog.defines.hills_yields),
            is_hills.then_some(surface.hills),
            (tile.is_water() && is_lake(self.world, at)).then_some(catalog.defines.lake_yields),
            tile.river.then_some(surface.river),
            native.map(|&(_, anywhere, _)| anywhere),
            native
                .map(|&(_, _, by_river)| by_river)
                .filter(|_| tile.river),
        ];
        std::array::from_fn(|kind| total(shares.iter().flatten().map(|it| it[kind])).max(0))
    }

    /// Whether a tile has a river, or a lake or an oasis beside it.
    pub fn has_fresh_water(self, at: Pos) -> bool {
        let (world, tile) = (self.world, self.world.tile(at));
        let is_source = |near: Pos| {
            let feature = world.tile(near).feature;
            feature.is_some_and(|it| self.catalog.features[it].adds_fresh_water)
                || is_lake(world, near)
        };
        !tile.is_water()
            && !is_impassable(self.catalog, &tile)
            && (tile.river || world.map().square(at, 1).any(is_source))
    }
}

pub fn is_impassable(catalog: &Catalog, tile: &Tile) -> bool {
    tile.plot == PlotId::PEAK
        || match tile.feature {
            Some(feature) => catalog.features[feature].impassable,
            None => catalog.terrains[tile.terrain].impassable,
        }
}

pub(super) fn is_lake(world: &dyn World, at: Pos) -> bool {
    let size = body_of_water(world, at).take(LARGEST_LAKE + 1).count();
    (1..=LARGEST_LAKE).contains(&size)
}

/// The water that a tile is part of, nearest first. It joins by its edges, never by its corners.
pub fn body_of_water(world: &dyn World, at: Pos) -> impl Iterator<Item = Pos> {
    let mut seen = BTreeSet::from([at]);
    let mut open = VecDeque::from_iter(world.is_water(at).then_some(at));
    std::iter::from_fn(move || {
        let from = open.pop_front()?;
        let edges = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
        let neighbours = edges.filter_map(|(dx, dy)| world.map().offset(from, dx, dy));
        open.extend(neighbours.filter(|&near| world.is_water(near) && seen.insert(near)));
        Some(from)
    })
}
