//! From the river edges of a file to the tiles that count as having a river.

use rustc_hash::FxHashSet;
use spellwright_core::{MapShape, MemoryWorld, Pos, World};

/// A stretch of river along one side of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RiverEdge {
    /// Along the south side of this tile (`isNOfRiver`).
    South(Pos),
    /// Along the east side of this tile (`isWOfRiver`).
    East(Pos),
}

impl RiverEdge {
    /// The tiles on both sides, unless it runs along the rim of the map.
    pub fn banks(self, map: MapShape) -> Option<[Pos; 2]> {
        match self {
            Self::South(at) => Some([at, map.offset(at, 0, -1)?]),
            Self::East(at) => Some([at, map.offset(at, 1, 0)?]),
        }
    }

    /// The corners at both ends, each named by the tile to its north-west.
    fn corners(self, map: MapShape) -> [Option<Pos>; 2] {
        match self {
            Self::South(at) => [Some(at), map.offset(at, -1, 0)],
            Self::East(at) => [Some(at), map.offset(at, 0, 1)],
        }
    }
}

/// Marks each land tile from which a step to other land crosses a river.
pub(super) fn mark_tiles(world: &mut MemoryWorld, edges: &[RiverEdge]) {
    let map = world.map();
    let all: FxHashSet<RiverEdge> = edges.iter().copied().collect();
    let mut crossings = Vec::new();
    for edge in edges {
        crossings.extend(edge.banks(map));
        for corner in edge.corners(map).into_iter().flatten() {
            crossings.extend(
                diagonal_crossings(world, &all, corner)
                    .into_iter()
                    .flatten(),
            );
        }
    }
    crossings.retain(|ends| !ends.iter().any(|&at| world.is_water(at)));
    for at in crossings.into_iter().flatten() {
        let mut tile = world.tile(at);
        tile.river = true;
        world.set_tile(at, tile);
    }
    let mut banks: Vec<[Pos; 2]> = edges.iter().filter_map(|edge| edge.banks(map)).collect();
    banks.retain(|ends| !ends.iter().any(|&at| world.is_water(at)));
    for at in banks.into_iter().flatten() {
        let mut tile = world.tile(at);
        tile.riverside = true;
        world.set_tile(at, tile);
    }
}

/// The diagonals through a corner for which both detours are blocked, by water or by a river.
fn diagonal_crossings(
    world: &MemoryWorld,
    edges: &FxHashSet<RiverEdge>,
    north_west: Pos,
) -> Option<Vec<[Pos; 2]>> {
    let step = |dx, dy| world.map().offset(north_west, dx, dy);
    let (north_east, south_east, south_west) = (step(1, 0)?, step(1, -1)?, step(0, -1)?);
    let [north, east, south, west] = [
        RiverEdge::East(north_west),
        RiverEdge::South(north_east),
        RiverEdge::East(south_west),
        RiverEdge::South(north_west),
    ]
    .map(|edge| edges.contains(&edge));

    let mut crossings = Vec::new();
    let blocked = |via, river: bool| river || world.is_water(via);
    if blocked(north_east, north || east) && blocked(south_west, south || west) {
        crossings.push([north_west, south_east]);
    }
    if blocked(north_west, north || west) && blocked(south_east, south || east) {
        crossings.push([north_east, south_west]);
    }
    Some(crossings)
}
