//! How well a unit stands up to a spell and to its damage.

use super::{Mechanics, scaled, total};
use crate::conditions::Scene;
use crate::{BuildingInfo, City, DamageTypeId, Unit};

const RESIST_PER_LEVEL: i32 = 5;
const RESIST_IN_CITY: i32 = 10;

impl Mechanics<'_> {
    /// The percent by which damage to `target` is reduced. Below 0, damage grows.
    pub(crate) fn damage_reduction(self, target: &Unit, damage_type: Option<DamageTypeId>) -> i32 {
        let view = self.catalog.view(target);
        total([
            view.defence(self.world).saturating_mul(2),
            target.level.saturating_mul(2),
            self.world
                .city(target.at)
                .map_or(0, |city| self.city_defence(&city) / 4),
            damage_type.map_or(0, |damage_type| view.resistance_to(damage_type)),
        ])
    }

    /// The percent by which a city strengthens its defenders.
    pub fn city_defence(self, city: &City) -> i32 {
        if city.occupied {
            return 0;
        }
        let whole = total([
            self.sum_in_city(city, |building| building.defence),
            self.sum_over_buildings(city.owner, |building| building.all_city_defence),
            city.surrounding_defence,
        ]);
        scaled(whole, 100 - city.defence_damage.clamp(0, 100))
    }

    fn sum_in_city(self, city: &City, number: fn(&BuildingInfo) -> i32) -> i32 {
        total(
            city.buildings
                .iter()
                .map(|building| number(&self.catalog.buildings[building])),
        )
    }
}

/// The percent chance that `target` resists a spell with this `iResistModify`.
pub fn chance_to_resist(scene: Scene, target: &Unit, spell_modifier: i32) -> i32 {
    let defines = &scene.catalog.defines;
    let shelter = |city: &City| {
        scene
            .mechanics()
            .sum_in_city(city, |it| it.resist_magic)
            .saturating_add(RESIST_IN_CITY)
    };
    let chance = total([
        defines.resist_base,
        spell_modifier,
        target.level.saturating_mul(RESIST_PER_LEVEL),
        scene
            .catalog
            .view(target)
            .sum(|promotion| promotion.resist_magic),
        scene
            .caster_view()
            .sum(|promotion| promotion.caster_resist_modifier),
        scene
            .mechanics()
            .sum_over_buildings(target.owner, |it| it.owner_resist_modifier),
        scene
            .mechanics()
            .sum_over_buildings(scene.caster.player.id, |it| it.target_resist_modifier),
        scene.world.city(target.at).map_or(0, |city| shelter(&city)),
    ]);
    chance.min(defines.resist_max).max(defines.resist_min)
}
