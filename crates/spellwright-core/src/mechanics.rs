//! The rules of the game that spells lean on.

pub(crate) mod death;
pub(crate) mod limits;
pub(crate) mod movement;
pub(crate) mod placement;
mod promotions;
pub(crate) mod resistance;
mod unit_view;
pub(crate) mod upgrade;
mod yields;

pub(crate) use unit_view::UnitView;

use crate::conditions::Scene;
use crate::{GameOptionId, GameSpeedInfo};

/// A sum that absurd numbers in a mod cannot overflow.
pub(crate) fn total(numbers: impl IntoIterator<Item = i32>) -> i32 {
    numbers.into_iter().fold(0, i32::saturating_add)
}

/// `number * percent / 100`, rounded toward zero as the game does.
pub(crate) fn scaled(number: i32, percent: i32) -> i32 {
    let exact = i64::from(number) * i64::from(percent) / 100;
    exact.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

impl Scene<'_> {
    /// Whether a game option is on, if the mod has it.
    pub fn option(&self, key: &str) -> Option<bool> {
        let option: GameOptionId = self.catalog.names.get(key)?;
        Some(self.world.game().options.contains(option))
    }

    /// `number`, scaled by one of the game speed's percentages.
    pub fn scaled_by_speed(&self, number: i32, percent: fn(&GameSpeedInfo) -> i32) -> i32 {
        let speed = self.world.game().speed;
        speed.map_or(number, |speed| {
            scaled(number, percent(&self.catalog.game_speeds[speed]))
        })
    }
}
