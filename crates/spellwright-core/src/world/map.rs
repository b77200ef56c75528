//! Positions and the shape of the map.

use std::cmp::Ordering;
use std::fmt;

/// A tile's position. `x` grows eastwards and `y` northwards.
///
/// Positions sort as spells visit them: by rising `y`, then `x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Pos {
    /// The position in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Ord for Pos {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// The size of a map and which of its edges join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapShape {
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
    /// Whether east joins west.
    pub wrap_x: bool,
    /// Whether north joins south.
    pub wrap_y: bool,
}

impl MapShape {
    /// A map whose edges do not join.
    pub const fn flat(width: u16, height: u16) -> Self {
        Self {
            width,
            height,
            wrap_x: false,
            wrap_y: false,
        }
    }

    /// The number of tiles.
    pub fn tile_count(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether the position is on the map.
    pub fn contains(self, at: Pos) -> bool {
        (0..self.width.into()).contains(&at.x) && (0..self.height.into()).contains(&at.y)
    }

    /// The place of a tile in [`MapShape::tiles`].
    pub fn index(self, at: Pos) -> Option<usize> {
        self.contains(at)
            .then(|| at.y as usize * usize::from(self.width) + at.x as usize)
    }

    /// Every tile, in order.
    pub fn tiles(self) -> impl Iterator<Item = Pos> {
        let row = move |y| (0..self.width.into()).map(move |x| Pos::new(x, y));
        (0..self.height.into()).flat_map(row)
    }

    /// The tile `dx` east and `dy` north of `from`, across the wrap.
    pub fn offset(self, from: Pos, dx: i32, dy: i32) -> Option<Pos> {
        Some(Pos::new(
            self.x_axis().step(from.x, dx)?,
            self.y_axis().step(from.y, dy)?,
        ))
    }

    /// The up to eight tiles around `at`.
    pub fn neighbours(self, at: Pos) -> impl Iterator<Item = Pos> {
        self.square(at, 1).filter(move |&near| near != at)
    }

    /// The tiles at most `range` steps from `centre`, in order and each once.
    pub fn square(self, centre: Pos, range: i32) -> impl Iterator<Item = Pos> {
        let row = move |y| {
            self.x_axis()
                .around(centre.x, range)
                .map(move |x| Pos::new(x, y))
        };
        self.y_axis().around(centre.y, range).flat_map(row)
    }

    /// How many columns and rows lie between two tiles, the shorter way round.
    pub fn separation(self, a: Pos, b: Pos) -> (i32, i32) {
        (
            self.x_axis().distance(a.x, b.x),
            self.y_axis().distance(a.y, b.y),
        )
    }

    /// How far east and north `to` lies of `from`, the shorter way round.
    pub(crate) fn shortest_way(self, from: Pos, to: Pos) -> (i32, i32) {
        let signed = |axis: Axis, from, to| {
            let distance = axis.distance(from, to);
            if axis.step(from, distance) == Some(to) {
                distance
            } else {
                -distance
            }
        };
        (
            signed(self.x_axis(), from.x, to.x),
            signed(self.y_axis(), from.y, to.y),
        )
    }

    fn x_axis(self) -> Axis {
        Axis {
            size: self.width.into(),
            wraps: self.wrap_x,
        }
    }

    fn y_axis(self) -> Axis {
        Axis {
            size: self.height.into(),
            wraps: self.wrap_y,
        }
    }
}

#[derive(Clone, Copy)]
struct Axis {
    size: i32,
    wraps: bool,
}

impl Axis {
    fn step(self, from: i32, by: i32) -> Option<i32> {
        let to = from.checked_add(by)?;
        if self.wraps {
            to.checked_rem_euclid(self.size)
        } else {
            (0..self.size).contains(&to).then_some(to)
        }
    }

    fn distance(self, a: i32, b: i32) -> i32 {
        let direct = a.saturating_sub(b).saturating_abs();
        if self.wraps {
            direct.min(self.size - direct)
        } else {
            direct
        }
    }

    /// The coordinates within `range` of `centre`, rising.
    fn around(self, centre: i32, range: i32) -> impl Iterator<Item = i32> {
        // Every negative range is as empty as -1.
        let range = range.clamp(-1, self.size);
        let centre = if self.wraps && !(0..self.size).contains(&centre) {
            self.step(centre, 0).unwrap_or(0)
        } else {
            centre
        };
        let (start, end) = (
            centre.saturating_sub(range),
            centre.saturating_add(range + 1),
        );
        let (first, second) = if !self.wraps {
            (start.max(0)..end.min(self.size), 0..0)
        } else if end - start >= self.size {
            (0..self.size, 0..0)
        } else if start < 0 {
            (0..end, start + self.size..self.size)
        } else if end > self.size {
            (0..end - self.size, start..self.size)
        } else {
            (start..end, 0..0)
        };
        first.chain(second)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_is_exactly_the_tiles_in_range_in_order() {
        for (wrap_x, wrap_y) in [(false, false), (true, false), (true, true)] {
            let map = MapShape {
                width: 6,
                height: 3,
                wrap_x,
                wrap_y,
            };
            for centre in map.tiles() {
                for range in [i32::MIN, -1, 0, 1, 2, 3, i32::MAX] {
                    let in_range = |&at: &Pos| {
                        let (dx, dy) = map.separation(at, centre);
                        dx.max(dy) <= range
                    };
                    let expected: Vec<Pos> = map.tiles().filter(in_range).collect();
                    assert_eq!(map.square(centre, range).collect::<Vec<_>>(), expected);
                }
            }
        }
    }

    #[test]
    fn a_square_far_off_a_wrapping_map_comes_round() {
        let map = MapShape {
            wrap_x: true,
            ..MapShape::flat(6, 3)
        };
        let square = |x| map.square(Pos::new(x, 1), 1).collect::<Vec<_>>();
        for x in [i32::MIN, -1, 6, i32::MAX] {
            assert_eq!(square(x), square(x.rem_euclid(6)));
        }
    }

    #[test]
    fn offsets_cross_only_joined_edges() {
        let map = MapShape {
            wrap_x: true,
            ..MapShape::flat(6, 3)
        };
        assert_eq!(map.offset(Pos::new(0, 0), -1, 0), Some(Pos::new(5, 0)));
        assert_eq!(map.offset(Pos::new(0, 0), 0, -1), None);
    }
}
