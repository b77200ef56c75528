//! The functions of `CvPythonExtensions`.

use spellwright_core::{BuildingClassId, Limits, Pos, TeamId, UnitClassId};

use super::Game;
use super::objects::Plot;

/// The steps of `DirectionTypes`, from north and clockwise.
const DIRECTIONS: [(i32, i32); 8] = [
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
    (-1, 0),
    (-1, 1),
];

/// The tiles that a city works, in the game's order.
pub(super) const CITY_PLOTS: [(i32, i32); 21] = [
    (0, 0),
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, 2),
    (1, 2),
    (2, 1),
    (2, 0),
    (2, -1),
    (1, -2),
    (0, -2),
    (-1, -2),
    (-2, -1),
    (-2, 0),
    (-2, 1),
    (-1, 2),
];

methods! {
    fn function(game, _module: ());

    plotXY | splotXY(x: i32, y: i32, dx: i32, dy: i32) =>
        Plot(game.world().map().offset(Pos::new(x, y), dx, dy));
    plotDirection(x: i32, y: i32, direction: i32) => game.step(Pos::new(x, y), &DIRECTIONS, direction);
    plotCardinalDirection(x: i32, y: i32, direction: i32) =>
        game.step(Pos::new(x, y), &DIRECTIONS, direction.saturating_mul(2));
    plotCity(x: i32, y: i32, index: i32) => game.step(Pos::new(x, y), &CITY_PLOTS, index);
    plotDistance(x: i32, y: i32, to_x: i32, to_y: i32) =>
        game.distance(Pos::new(x, y), Pos::new(to_x, to_y));
    stepDistance(x: i32, y: i32, to_x: i32, to_y: i32) => {
        let (dx, dy) = game.world().map().separation(Pos::new(x, y), Pos::new(to_x, to_y));
        dx.max(dy)
    };
    cyIntRange(number: i32, least: i32, most: i32) => number.min(most).max(least);
    atWar(a: Option<TeamId>, b: Option<TeamId>) => a.zip(b).is_some_and(|(a, b)| game.at_war(a, b));

    isWorldUnitClass(class: UnitClassId) => game.catalog().unit_limits[class].world.is_some();
    isTeamUnitClass(class: UnitClassId) => game.catalog().unit_limits[class].team.is_some();
    isNationalUnitClass(class: UnitClassId) => game.catalog().unit_limits[class].player.is_some();
    isLimitedUnitClass(class: UnitClassId) => game.catalog().unit_limits[class] != Limits::default();
    isWorldWonderClass(class: BuildingClassId) => game.catalog().building_limits[class].world.is_some();
    isTeamWonderClass(class: BuildingClassId) => game.catalog().building_limits[class].team.is_some();
    isNationalWonderClass(class: BuildingClassId) =>
        game.catalog().building_limits[class].player.is_some();
    isLimitedWonderClass(class: BuildingClassId) =>
        game.catalog().building_limits[class] != Limits::default();
}

impl Game<'_, '_> {
    /// The plot at one of a list of offsets. -1 is the plot itself.
    pub(super) fn step(&self, from: Pos, offsets: &[(i32, i32)], index: i32) -> Plot {
        let offset = usize::try_from(index).map_or(Some(&(0, 0)), |it| offsets.get(it));
        Plot(offset.and_then(|&(dx, dy)| self.world().map().offset(from, dx, dy)))
    }

    /// The game's distance, in which a diagonal step counts one and a half.
    pub(super) fn distance(&self, a: Pos, b: Pos) -> i32 {
        let (dx, dy) = self.world().map().separation(a, b);
        dx.max(dy).saturating_add(dx.min(dy) / 2)
    }
}
