//! How many units and buildings of a class there are, and whether there may be one more.

use super::{Mechanics, total};
use crate::conditions::Scene;
use crate::language::Settings;
use crate::language::general_tags::IGNORE_LIMITS;
use crate::{
    BuildingClassId, BuildingId, BuildingInfo, Limits, PlayerId, Tally, Unit, UnitClassId,
    UnitTypeId,
};

impl Mechanics<'_> {
    /// A number of the building types, added up over all of a player's buildings.
    pub(crate) fn sum_over_buildings(
        self,
        owner: PlayerId,
        number: fn(&BuildingInfo) -> i32,
    ) -> i32 {
        let relevant = self
            .catalog
            .buildings
            .iter()
            .filter(|(_, info)| number(info) != 0);
        total(relevant.map(|(building, info)| {
            number(info).saturating_mul(self.world.count(Tally::Buildings(owner, building)))
        }))
    }
}

/// Which limits hold, and what the world limit counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Enforced {
    /// The world limit counts all that ever existed.
    All,
    /// The world limit counts what exists now.
    OnExisting,
    ButNotWorldwide,
    None,
}

impl Enforced {
    /// These, unless the effect has `bIgnoreLimits`.
    pub fn unless_ignored(self, settings: &Settings) -> Self {
        if settings.flag(&IGNORE_LIMITS) {
            Self::None
        } else {
            self
        }
    }

    /// To be added to what a part does, in words.
    pub fn remark(self) -> &'static str {
        match self {
            Self::All | Self::ButNotWorldwide => "",
            Self::OnExisting => ", even if it once stood elsewhere",
            Self::None => ", whatever its limits",
        }
    }

    fn of(self, limits: Limits) -> Limits {
        match self {
            Self::All | Self::OnExisting => limits,
            Self::ButNotWorldwide => Limits {
                world: None,
                ..limits
            },
            Self::None => Limits::default(),
        }
    }
}

/// Whether the caster's player has more casters of the spell than units of this class. Where the
/// mod counts per caster, whether this caster has no such summon alive.
pub fn has_room_for_summon(scene: Scene, class: UnitClassId) -> bool {
    let caster = scene.caster;
    let knows_spell = |unit: &Unit| {
        let mut innate = caster
            .rule
            .prerequisites
            .iter()
            .filter(|it| it.weight.innate);
        innate.all(|check| check.condition.holds(&scene.of_unit(unit)))
    };
    let (mut casters, mut summons, mut own_summons) = (0, 0, 0);
    scene.world.units_of(caster.player.id, &mut |unit| {
        let is_summon = scene.catalog.units[unit.unit_type].class == Some(class);
        casters += usize::from(knows_spell(unit));
        summons += usize::from(is_summon);
        own_summons += usize::from(is_summon && unit.summoner == Some(caster.unit.id));
    });
    if scene.catalog.defines.counts_summons_per_caster {
        own_summons == 0
    } else {
        summons < casters
    }
}

/// Whether `owner` may have one more unit of this type's class.
pub fn has_room_for_unit(
    scene: Scene,
    owner: PlayerId,
    unit_type: UnitTypeId,
    enforced: Enforced,
) -> bool {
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
        enforced.of(scene.catalog.unit_limits[class]),
        owned,
        || count(&Tally::UnitsEver),
    )
}

/// Whether `owner` may have one more building of this type's class.
pub fn has_room_for_building(
    scene: Scene,
    owner: PlayerId,
    building: BuildingId,
    enforced: Enforced,
) -> bool {
    let Some(class) = scene.catalog.buildings[building].class else {
        return true;
    };
    let owned = |player| buildings_owned(scene, player, class);
    let worldwide = || match enforced {
        Enforced::OnExisting => sum_over_players(scene, owned),
        _ => count_buildings(scene, class, Tally::BuildingsEver),
    };
    has_room(
        scene,
        owner,
        enforced.of(scene.catalog.building_limits[class]),
        owned,
        worldwide,
    )
}

pub fn buildings_owned(scene: Scene, owner: PlayerId, class: BuildingClassId) -> i32 {
    count_buildings(scene, class, |member| Tally::Buildings(owner, member))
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
    limits.player.is_none_or(|limit| owned(owner) < limit)
        && limits
            .team
            .is_none_or(|limit| sum_over_team(scene, owner, &owned) < limit)
        && limits.world.is_none_or(|limit| worldwide() < limit)
}

pub fn sum_over_team(scene: Scene, member: PlayerId, number: impl Fn(PlayerId) -> i32) -> i32 {
    let is_in_team = |player| scene.world.team_of(player) == scene.world.team_of(member);
    sum_over_players(scene, |it| if is_in_team(it) { number(it) } else { 0 })
}

fn sum_over_players(scene: Scene, number: impl Fn(PlayerId) -> i32) -> i32 {
    let mut sum: i32 = 0;
    scene
        .world
        .players(&mut |player| sum = sum.saturating_add(number(player)));
    sum
}
