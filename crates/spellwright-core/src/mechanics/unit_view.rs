//! What follows from a unit's type and promotions.

use super::movement::has_shelter;
use super::total;
use crate::{
    Catalog, DamageTypeId, Detail, Holder, Pos, PromotionInfo, Tally, Unit, UnitInfo, World,
};

/// A unit together with the catalog that gives it meaning.
#[derive(Clone, Copy)]
pub(crate) struct UnitView<'a> {
    pub catalog: &'a Catalog,
    pub unit: &'a Unit,
}

impl Catalog {
    pub(crate) fn view<'a>(&'a self, unit: &'a Unit) -> UnitView<'a> {
        UnitView {
            catalog: self,
            unit,
        }
    }

    /// Whether the world can have only so many units of a type's class.
    pub(crate) fn is_world_unit(&self, info: &UnitInfo) -> bool {
        let limits = info.class.map(|it| self.unit_limits[it]);
        limits.is_some_and(|it| it.world.is_some())
    }
}

impl<'a> UnitView<'a> {
    pub fn info(self) -> &'a UnitInfo {
        &self.catalog.units[self.unit.unit_type]
    }

    pub fn promotions(self) -> impl Iterator<Item = &'a PromotionInfo> {
        self.unit
            .promotions
            .iter()
            .map(move |id| &self.catalog.promotions[id])
    }

    /// A unit has a promotion's property if any of its promotions does.
    pub fn any(self, property: impl Fn(&PromotionInfo) -> bool) -> bool {
        self.promotions().any(property)
    }

    /// The numbers of its promotions add up.
    pub fn sum(self, number: impl Fn(&PromotionInfo) -> i32) -> i32 {
        total(self.promotions().map(number))
    }

    pub fn is_alive(self) -> bool {
        !self.info().mechanized && !self.any(|promotion| promotion.not_alive)
    }

    pub fn hides_nationality(self) -> bool {
        self.info().hidden_nationality || self.any(|promotion| promotion.hidden_nationality)
    }

    /// Whether it fights other teams without a war: pirates, and some types outside shelter.
    pub fn is_hostile_to_all(self, world: &dyn World) -> bool {
        self.is_hostile_to_all_at(world, self.unit.at)
    }

    /// The same, if it stood on another tile.
    pub fn is_hostile_to_all_at(self, world: &dyn World, at: Pos) -> bool {
        let is_sheltered = || has_shelter(self.catalog, world, at, self.unit.owner);
        self.hides_nationality() || (self.info().always_hostile && !is_sheltered())
    }

    /// The percent chance that it fumbles any spell.
    pub fn miscast_chance(self) -> i32 {
        let own = self.sum(|promotion| promotion.miscast_chance);
        own.saturating_add(self.info().miscast_chance).max(0)
    }

    /// Percent resistance to a damage type, from -100 to 100.
    pub fn resistance_to(self, damage_type: DamageTypeId) -> i32 {
        let listed = self
            .promotions()
            .flat_map(|promotion| &promotion.damage_resistances);
        total(
            listed
                .filter(|&&(kind, _)| kind == damage_type)
                .map(|&(_, percent)| percent),
        )
        .clamp(-100, 100)
    }

    /// Defence strength before percent bonuses and wounds.
    pub fn defence(self, world: &dyn World) -> i32 {
        let base = self.unit.base_defence.unwrap_or(self.info().defence);
        total([base, self.sum(|it| it.defence), self.typed_strength(world)]).max(0)
    }

    /// Attack strength, likewise.
    pub fn strength(self, world: &dyn World) -> i32 {
        let own = world.detail(&Holder::unit(self.unit.id).key(Detail::BaseStrength));
        let base = own.map_or(self.info().strength, |it| it.number());
        total([base, self.sum(|it| it.strength), self.typed_strength(world)]).max(0)
    }

    /// What damage types and affinities add to both.
    fn typed_strength(self, world: &dyn World) -> i32 {
        let info = self.info();
        let affinities = self
            .promotions()
            .flat_map(|it| &it.affinities)
            .chain(&info.affinities);
        let from_bonuses = affinities.map(|&(bonus, strength)| {
            strength.saturating_mul(world.count(Tally::Bonuses(self.unit.owner, bonus)))
        });
        total([
            info.typed_strength,
            self.sum(|it| it.typed_strength),
            total(from_bonuses),
        ])
    }
}
