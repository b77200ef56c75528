//! How many units and buildings of a class there are, and whether there may be one more.

use super::total;
use crate::conditions::Scene;
use crate::{BuildingClassId, BuildingId, BuildingInfo, Limits, PlayerId, Tally, UnitTypeId};

/// What a world limit counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorldCount {
    EverBuilt,
    Existing,
}

/// Whether `owner` may have one more unit of this type's class.
pub fn has_room_for_unit(scene: Scene, owner: PlayerId, unit_type: UnitTypeId) -> bool {
    let units = &scene.catalog.units;
    let Some(class) = units[unit_type].class else {
        return true;
    };
    let count = |tally: &dyn Fn(UnitTypeId) -> Tally| {
        let members = units.iter().filter(|(_, info)| info.class == Some(class));
        total(members.map(|(member, _)| scene.world.count(tally(member))))
    };
    let owned = |player| count(&|member| Tally::Units(player, member));
    has_room(
        scene,
        owner,
        scene.catalog.unit_limits[class],
        owned,
        || count(&Tally::UnitsEver),
    )
}

/// Whether `owner` may have one more building of this type's class.
pub fn has_room_for_building(
    scene: Scene,
    owner: PlayerId,
    building: BuildingId,
    world_count: WorldCount,
) -> bool {
    let Some(class) = scene.catalog.buildings[building].class else {
        return true;
    };
    let owned = |player| buildings_owned(scene, player, class);
    let worldwide = || match world_count {
        WorldCount::EverBuilt => count_buildings(scene, class, Tally::BuildingsEver),
        WorldCount::Existing => sum_over_players(scene, owned),
    };
    has_room(
        scene,
        owner,
        scene.catalog.building_limits[class],
        owned,
        worldwide,
    )
}

pub fn buildings_owned(scene: Scene, owner: PlayerId, class: BuildingClassId) -> i32 {
    count_buildings(scene, class, |member| Tally::Buildings(owner, member))
}

/// A number of the building types, added up over all of a player's buildings.
pub fn sum_over_buildings(scene: Scene, owner: PlayerId, number: fn(&BuildingInfo) -> i32) -> i32 {
    let relevant = scene
        .catalog
        .buildings
        .iter()
        .filter(|(_, info)| number(info) != 0);
    total(relevant.map(|(building, info)| {
        number(info).saturating_mul(scene.world.count(Tally::Buildings(owner, building)))
    }))
}

fn count_buildings(
    scene: Scene,
    class: BuildingClassId,
    tally: impl Fn(BuildingId) -> Tally,
) -> i32 {
    let members = scene
        .catalog
        .buildings
        .iter()
        .filter(|(_, info)| info.class == Some(class));
    total(members.map(|(member, _)| scene.world.count(tally(member))))
}

fn has_room(
    scene: Scene,
    owner: PlayerId,
    limits: Limits,
    owned: impl Fn(PlayerId) -> i32,
    worldwide: impl Fn() -> i32,
) -> bool {
    let of_team = || {
        let team = scene.world.team_of(owner);
        sum_over_players(scene, |player| {
            if scene.world.team_of(player) == team {
                owned(player)
            } else {
                0
            }
        })
    };
    limits.player.is_none_or(|limit| owned(owner) < limit)
        && limits.team.is_none_or(|limit| of_team() < limit)
        && limits.world.is_none_or(|limit| worldwide() < limit)
}

fn sum_over_players(scene: Scene, number: impl Fn(PlayerId) -> i32) -> i32 {
    let mut sum: i32 = 0;
    scene
        .world
        .players(&mut |player| sum = sum.saturating_add(number(player)));
    sum
}
