//! `CyCity`: what follows from a city's economy, which is not simulated. These are estimates from
//! its size, buildings, bonuses and timers.

use spellwright_core::Detail::*;
use spellwright_core::{BonusId, City, Unit};

use super::Game;
use super::city::of;
use super::infos::number;

methods! {
    fn method(game, city: City);

    happyLevel() => game.happiness(&city);
    unhappyLevel(extra: i32) => game.unhappiness(&city).saturating_add(extra);
    angryPopulation() =>
        game.unhappiness(&city).saturating_sub(game.happiness(&city)).min(city.population).max(0);
    getCommerceRate | getBaseCommerceRate(kind: i32) => game.commerce(&city, kind);
    getCultureLevel() => {
        let (culture, speed) = (game.get((of(&city), Culture, city.owner)), game.world().game().speed);
        let is_reached = |&(at_speed, least): &_| speed.is_none_or(|it| it == at_speed) && culture >= least;
        let reached = game.catalog().culture_levels.iter().filter(|it| it.1.thresholds.iter().any(is_reached));
        reached.count().saturating_sub(1)
    };
    applyBuildEffects(unit: Unit) => {
        game.finish_moves(&unit);
        let experience = game.over_buildings(&city, "iExperience").fold(0, i32::saturating_add);
        game.gain_experience(&unit, experience, -1)
    };
}

impl Game<'_, '_> {
    fn over_buildings(&self, city: &City, tag: &str) -> impl Iterator<Item = i32> {
        city.buildings
            .iter()
            .map(move |it| self.tag_number("Building", it, tag))
    }

    fn moods(&self, city: &City) -> impl Iterator<Item = i32> {
        let bonuses = self.catalog().names.all::<BonusId>();
        let owned = bonuses.filter(|&it| self.bonuses(city.owner, Some(it)) > 0);
        let level = self.entry("Handicap", self.handicap(city.owner));
        (owned.map(|it| self.tag_number("Bonus", it, "iHappiness")))
            .chain(self.over_buildings(city, "iHappiness"))
            .chain(level.map(|it| it.number("iHappyBonus")))
            .chain([self.get((of(city), ExtraHappiness))])
    }

    fn happiness(&self, city: &City) -> i32 {
        let for_now =
            self.define("TEMP_HAPPY") * i32::from(self.get((of(city), HappinessTurns)) > 0);
        self.moods(city)
            .filter(|&it| it > 0)
            .fold(for_now, i32::saturating_add)
    }

    fn unhappiness(&self, city: &City) -> i32 {
        if self
            .over_buildings(city, "bNoUnhappiness")
            .any(|it| it != 0)
        {
            return 0;
        }
        let anger = self.get((of(city), AngerTurns)).max(0).unsigned_abs();
        let whipped =
            anger.div_ceil(self.define("HURRY_ANGER_DIVISOR").max(1).unsigned_abs()) as i32;
        let sorrows = self.moods(city).filter(|&it| it < 0);
        sorrows.fold(city.population.saturating_add(whipped), i32::saturating_sub)
    }

    fn commerce(&self, city: &City, kind: i32) -> i32 {
        let buildings = city
            .buildings
            .iter()
            .filter_map(|it| self.entry_of("Building", it));
        let lists = buildings.flat_map(|it| {
            ["CommerceChanges", "ObsoleteSafeCommerceChanges"].map(|list| it.items(list))
        });
        let amounts = lists.filter_map(|mut list| list.nth(kind.try_into().ok()?));
        amounts.map(number).fold(0, i32::saturating_add)
    }
}
