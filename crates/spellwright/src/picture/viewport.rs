//! Which part of the map is shown, and where each of its tiles lies in the picture.

use std::collections::BTreeSet;

use spellwright_core::{MapShape, Pos};

use super::svg::{Point, Rect};

/// The tiles shown around those of interest.
const MARGIN: i32 = 2;
/// The fewest columns and rows, so that a spell on a single tile has some surroundings.
const LEAST_TILES: i32 = 7;
/// The width and height in pixels that the map keeps within, if its tiles can be small enough.
const ROOM: (i32, i32) = (1440, 1040);
/// The largest side of a tile, in pixels.
const LARGEST_TILE: i32 = 80;

/// How much fits on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Only colours.
    Colours,
    /// One small symbol.
    Symbols,
    /// Everything, with numbers.
    Full,
}

/// A side of a tile.
#[derive(Clone, Copy, Debug)]
pub enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The tile beyond this side.
    pub fn beyond(self, map: MapShape, at: Pos) -> Option<Pos> {
        match self {
            Self::North => map.offset(at, 0, 1),
            Self::East => map.offset(at, 1, 0),
            Self::South => map.offset(at, 0, -1),
            Self::West => map.offset(at, -1, 0),
        }
    }

    /// The sides that it meets, in the order of its [`Side::ends`].
    pub fn flanks(self) -> [Self; 2] {
        match self {
            Self::North | Self::South => [Self::West, Self::East],
            Self::East | Self::West => [Self::North, Self::South],
        }
    }

    /// The ends of this side of a tile, moved inwards by a share of the tile.
    pub fn ends(self, tile: Rect, inset: f32) -> [Point; 2] {
        let (near, far) = (inset, 1.0 - inset);
        match self {
            Self::North => [tile.point(0.0, near), tile.point(1.0, near)],
            Self::East => [tile.point(far, 0.0), tile.point(far, 1.0)],
            Self::South => [tile.point(0.0, far), tile.point(1.0, far)],
            Self::West => [tile.point(near, 0.0), tile.point(near, 1.0)],
        }
    }
}

/// A rectangle of tiles with north up, and its top left corner at the origin.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    columns: Stretch,
    rows: Stretch,
    /// The side of a tile, in whole pixels.
    pub tile: f32,
}

impl Viewport {
    /// The smallest view of these tiles with a margin, across the wrap if that is shorter.
    pub fn around(map: MapShape, tiles: impl IntoIterator<Item = Pos>) -> Self {
        let on_map = tiles.into_iter().filter(|&at| map.contains(at));
        let (xs, ys) = on_map.map(|at| (at.x, at.y)).unzip();
        let columns = Stretch::around(&xs, map.width.into(), map.wrap_x);
        let rows = Stretch::around(&ys, map.height.into(), map.wrap_y);
        let fitting = (ROOM.0 / columns.count).min(ROOM.1 / rows.count);
        Self {
            columns,
            rows,
            tile: fitting.clamp(1, LARGEST_TILE) as f32,
        }
    }

    pub fn detail(&self) -> Detail {
        match self.tile {
            60.0.. => Detail::Full,
            8.0.. => Detail::Symbols,
            _ => Detail::Colours,
        }
    }

    /// What the tiles cover together.
    pub fn bounds(&self) -> Rect {
        let [width, height] = [self.columns, self.rows].map(|it| it.count as f32 * self.tile);
        Rect::new((0.0, 0.0), width, height)
    }

    /// Each column's `x`, with the pixel at which it starts.
    pub fn columns(&self) -> impl Iterator<Item = (i32, f32)> {
        self.columns.coordinates().zip(self.starts())
    }

    /// Each row's `y` from the north, with the pixel at which it starts.
    pub fn rows(&self) -> impl Iterator<Item = (i32, f32)> {
        self.rows.coordinates().rev().zip(self.starts())
    }

    /// Every tile in view, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Pos, Rect)> {
        self.rows().flat_map(move |(y, top)| {
            self.columns()
                .map(move |(x, left)| (Pos::new(x, y), self.square((left, top))))
        })
    }

    /// Where a tile lies, if it is in view.
    pub fn rect(&self, at: Pos) -> Option<Rect> {
        let column = self.columns.place_of(at.x)?;
        let row = self.rows.count - 1 - self.rows.place_of(at.y)?;
        Some(self.square((column as f32 * self.tile, row as f32 * self.tile)))
    }

    fn square(&self, corner: Point) -> Rect {
        Rect::new(corner, self.tile, self.tile)
    }

    fn starts(&self) -> impl Iterator<Item = f32> {
        (0..).map(|place| place as f32 * self.tile)
    }
}

/// Consecutive coordinates on an axis of `size` tiles. They may run past its end and start again.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    first: i32,
    count: i32,
    size: i32,
}

impl Stretch {
    fn around(wanted: &BTreeSet<i32>, size: i32, wraps: bool) -> Self {
        let size = size.max(1);
        let mut first = wanted.first().copied().unwrap_or(0);
        let mut count = wanted.last().map_or(size, |last| last - first + 1);
        if wraps {
            // The shortest way round leaves out the widest gap.
            for (before, &after) in wanted.iter().zip(wanted.iter().skip(1)) {
                let round = size - (after - before - 1);
                if round < count {
                    (first, count) = (after, round);
                }
            }
        }
        let margin = MARGIN.max((LEAST_TILES - count + 1) / 2);
        let (first, count) = (first - margin, (count + 2 * margin).min(size));
        let first = if wraps && wanted.len() < size as usize {
            first.rem_euclid(size)
        } else {
            first.clamp(0, size - count)
        };
        Self { first, count, size }
    }

    fn coordinates(self) -> impl DoubleEndedIterator<Item = i32> {
        (0..self.count).map(move |place| (self.first + place) % self.size)
    }

    fn place_of(self, coordinate: i32) -> Option<i32> {
        Some((coordinate - self.first).rem_euclid(self.size)).filter(|&place| place < self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FLAT: MapShape = MapShape::flat(40, 20);
    const ROUND: MapShape = MapShape {
        wrap_x: true,
        ..FLAT
    };

    fn columns(map: MapShape, tiles: impl IntoIterator<Item = Pos>) -> Vec<i32> {
        let view = Viewport::around(map, tiles);
        view.columns().map(|(x, _)| x).collect()
    }

    #[test]
    fn the_view_crosses_a_joined_edge_and_stops_at_another() {
        let around_edge = |map: MapShape| columns(map, map.square(Pos::new(0, 9), 1));
        assert_eq!(around_edge(ROUND), [37, 38, 39, 0, 1, 2, 3]);
        assert_eq!(around_edge(FLAT), [0, 1, 2, 3, 4, 5, 6, 7]);
    }

    #[test]
    fn the_whole_world_starts_at_column_zero() {
        assert_eq!(columns(ROUND, ROUND.tiles()), Vec::from_iter(0..40));
    }

    #[test]
    fn north_is_up() {
        let view = Viewport::around(FLAT, FLAT.tiles());
        assert_eq!(view.rect(Pos::new(0, 19)).map(|it| it.y), Some(0.0));
    }

    #[test]
    fn every_wanted_tile_is_shown_once() {
        for (wrap_x, wrap_y) in [(false, false), (true, false), (true, true)] {
            let map = MapShape {
                width: 12,
                height: 5,
                wrap_x,
                wrap_y,
            };
            for (centre, range) in map.tiles().flat_map(|at| (0..7).map(move |n| (at, n))) {
                let view = Viewport::around(map, map.square(centre, range));
                assert!(map.square(centre, range).all(|at| view.rect(at).is_some()));
                assert!(view.tiles().all(|(at, rect)| view.rect(at) == Some(rect)));
            }
        }
    }
}
