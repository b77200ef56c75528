//! Where a spell may put a unit. Closed borders and invisibility are not modelled.

use super::yields::is_impassable;
use crate::conditions::Scene;
use crate::{PlayerId, Pos, Standing, Unit};

/// Whether a unit that would fight `player` stands on a tile.
pub fn has_enemy(scene: Scene, at: Pos, player: PlayerId) -> bool {
    scene.world.any_unit_at(at, |unit| {
        match Standing::of(unit.owner, player, scene.world) {
            Standing::Enemy => true,
            Standing::Neutral => scene.catalog.view(unit).is_hostile_to_all(scene.world),
            Standing::Own | Standing::Teammate => false,
        }
    })
}

/// Whether a unit could move to a tile without attacking.
pub fn can_enter(scene: Scene, unit: &Unit, at: Pos) -> bool {
    let (view, tile) = (scene.catalog.view(unit), scene.world.tile(at));
    let city = scene
        .world
        .city(at)
        .map(|city| Standing::of(city.owner, unit.owner, scene.world));
    let suits_domain = if view.info().ship {
        tile.is_water() || city.is_some()
    } else {
        !tile.is_water() || view.any(|promotion| promotion.walks_on_water)
    };
    let is_passable = suits_domain && !is_impassable(scene.catalog, &tile);
    (is_passable || view.any(|promotion| promotion.flying))
        && city != Some(Standing::Enemy)
        && !has_enemy(scene, at, unit.owner)
}

/// The first neighbouring tile that a unit can enter, by rising x and then y, as the game looks.
pub fn refuge(scene: Scene, unit: &Unit) -> Option<Pos> {
    let steps = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
    steps
        .filter_map(|(dx, dy)| scene.world.map().offset(unit.at, dx, dy))
        .find(|&at| at != unit.at && can_enter(scene, unit, at))
}
