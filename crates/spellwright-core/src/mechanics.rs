//! The rules of the game that spells lean on.

pub(crate) mod damage;
pub(crate) mod death;
pub(crate) mod limits;
pub(crate) mod movement;
mod placement;
mod promotions;
mod realm;
pub(crate) mod resistance;
mod sight;
mod travel;
mod unit_state;
mod unit_view;
pub(crate) mod upgrade;
mod worked_yields;
mod yields;

pub(crate) use unit_view::UnitView;

use crate::conditions::Scene;
use crate::{
    Catalog, DamageTypeId, GameOptionId, GameSpeedInfo, Pos, PromotionId, Unit, UnitTypeId, World,
};

/// Answers questions about a world by the game's rules, as the engine itself does.
#[derive(Clone, Copy)]
pub struct Mechanics<'a> {
    pub(crate) catalog: &'a Catalog,
    pub(crate) world: &'a dyn World,
}

/// A sum that absurd numbers in a mod cannot overflow.
pub(crate) fn total(numbers: impl IntoIterator<Item = i32>) -> i32 {
    numbers.into_iter().fold(0, i32::saturating_add)
}

/// `number * percent / 100`, rounded toward zero as the game does.
pub(crate) fn scaled(number: i32, percent: i32) -> i32 {
    let exact = i64::from(number) * i64::from(percent) / 100;
    exact.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl<'a> Mechanics<'a> {
    /// The rules of a catalog, applied to a world.
    pub fn new(catalog: &'a Catalog, world: &'a dyn World) -> Self {
        Self { catalog, world }
    }

    /// Whether a unit is a living being.
    pub fn is_alive(self, unit: &Unit) -> bool {
        self.catalog.view(unit).is_alive()
    }

    /// Whether a unit hides whose it is.
    pub fn hides_nationality(self, unit: &Unit) -> bool {
        self.catalog.view(unit).hides_nationality()
    }

    /// A unit's defence strength before percent bonuses and wounds.
    pub fn defence(self, unit: &Unit) -> i32 {
        self.catalog.view(unit).defence(self.world)
    }

    /// A unit's attack strength before percent bonuses and wounds.
    pub fn strength(self, unit: &Unit) -> i32 {
        self.catalog.view(unit).strength(self.world)
    }

    /// A unit's percent resistance to a damage type, from -100 to 100.
    pub fn resistance_to(self, unit: &Unit, damage_type: DamageTypeId) -> i32 {
        self.catalog.view(unit).resistance_to(damage_type)
    }

    /// Whether a unit meets everything that the game asks of one that earns a promotion.
    pub fn can_earn(self, unit: &Unit, promotion: PromotionId) -> bool {
        self.catalog.view(unit).can_earn(promotion, self.world)
    }

    /// Whether it is the kind of unit that could earn a promotion, given time and the means.
    pub fn suits_promotion(self, unit: &Unit, promotion: PromotionId) -> bool {
        self.catalog.view(unit).suits(promotion)
    }

    /// A unit after the game's upgrade to another type.
    pub fn upgraded(self, unit: &Unit, new_type: UnitTypeId) -> Unit {
        upgrade::upgraded(self, unit, new_type)
    }

    /// Whether only flying units can enter a tile.
    pub fn is_impassable(self, at: Pos) -> bool {
        yields::is_impassable(self.catalog, &self.world.tile(at))
    }

    /// Whether a tile is part of a small body of water.
    pub fn is_lake(self, at: Pos) -> bool {
        yields::is_lake(self.world, at)
    }

    /// Whether a game option is on, if the mod has it.
    pub fn option(self, key: &str) -> Option<bool> {
        let option: GameOptionId = self.catalog.names.get(key)?;
        Some(self.world.game().options.contains(option))
    }
}

impl<'a> Scene<'a> {
    pub fn mechanics(self) -> Mechanics<'a> {
        Mechanics::new(self.catalog, self.world)
    }

    /// `number`, scaled by one of the game speed's percentages.
    pub fn scaled_by_speed(&self, number: i32, percent: fn(&GameSpeedInfo) -> i32) -> i32 {
        let speed = self.world.game().speed;
        speed.map_or(number, |speed| {
            scaled(number, percent(&self.catalog.game_speeds[speed]))
        })
    }
}
