//! The lairs and spawns of ExtraModMod's wilderness component.

use spellwright_core::{Detail, Holder, PromotionId, TechId, Unit, UnitTypeId};
use spellwright_py2::Error;
use spellwright_source::xml::Element;

use super::Game;
use super::infos::{Entry, number};
use super::objects::Place;

methods! {
    fn unit_method(game, unit: Unit);

    canDoExploration(place: Option<Place>) =>
        game.may_explore(&unit) && place.is_none_or(|it| game.is_explorable(it, &unit));
    getExplorationLevel() => {
        let of_level = match unit.level {
            ..=2 => 0.0,
            3 => 5.0,
            4 => 15.0,
            level => 100.0 - 1750.0 / f64::from(level).powi(2),
        };
        let bonus = game.promoted(&unit, "iExplorationResultBonus");
        ((of_level + f64::from(bonus)).min(100.0) + 0.5) as i32
    };
}

methods! {
    fn plot_method(game, plot: Place);

    getWilderness() => game.wilderness(plot);
    getLairDanger() => game.lair_danger(plot);
    getSpawnValue(spawn: i32, in_dungeon: bool) => {
        let wilderness = if in_dungeon { game.lair_danger(plot) } else { game.wilderness(plot) };
        game.entry("Spawn", spawn).map_or(0, |it| game.spawn_value(plot, it, wilderness))
    };
    createSpawn(spawn: i32) => if let Some(spawn) = game.entry("Spawn", spawn) {
        game.spawn(plot, spawn)?;
    };
}

impl Game<'_, '_> {
    fn may_explore(&self, unit: &Unit) -> bool {
        let says = |tag, key| {
            self.entry_of("Unit", unit.unit_type)
                .is_some_and(|it| it.text(tag) == key)
        };
        let obstacles = [
            self.rules().is_only_defensive(unit),
            unit.duration > 0,
            says("Combat", "UNITCOMBAT_SIEGE"),
            says("Special", "SPECIALUNIT_SPELL") || says("Special", "SPECIALUNIT_BIRD"),
            !self.at_war(self.team_of(unit.owner), self.team_of(self.barbarians())),
        ];
        !obstacles.contains(&true)
    }

    fn is_explorable(&self, plot: Place, unit: &Unit) -> bool {
        let team = self.team_of(unit.owner);
        let is_open = |owner| self.team_of(owner) == team || self.at_war(team, self.team_of(owner));
        plot.tile
            .improvement
            .is_some_and(|it| self.tag_number("Improvement", it, "bExplorable") != 0)
            && plot.tile.owner.is_none_or(is_open)
    }

    fn wilderness(&self, plot: Place) -> i32 {
        self.get((Holder::tile(plot.at), Detail::Wilderness))
            .clamp(0, 100)
    }

    fn lair_danger(&self, plot: Place) -> i32 {
        let is_unique = plot
            .tile
            .improvement
            .is_some_and(|it| self.catalog().improvements[it].unique);
        let wilderness = self.wilderness(plot);
        wilderness + if is_unique { (100 - wilderness) / 2 } else { 0 }
    }

    /// An estimate: the spawn's liking for the terrain is left out.
    fn spawn_value(&self, plot: Place, spawn: Entry, wilderness: i32) -> i32 {
        let is_settled = plot.tile.owner.is_some_and(|it| it != self.barbarians());
        let obstacles = [
            spawn.flag("bWater") != plot.tile.is_water(),
            spawn.flag("bAnimal") && is_settled,
            self.rules().armageddon_counter() < spawn.number("iPrereqGlobalCounter"),
            !self.is_in_tier(spawn, wilderness),
        ];
        if obstacles.contains(&true) {
            0
        } else {
            spawn.number("iBaseWeight")
        }
    }

    /// Whether a tier of wilderness and a tier of the barbarians' technology add up to the spawn's.
    fn is_in_tier(&self, spawn: Entry, wilderness: i32) -> bool {
        let Some(tiers) = self.entry(
            "SpawnPrereq",
            self.type_index(&spawn.text("SpawnPrereqType")),
        ) else {
            return true;
        };
        let bound = |tier: Element, tag| tier.child(tag).map_or(0, number);
        let is_wild = |tier: Element| {
            (bound(tier, "iMinWilderness")..=bound(tier, "iMaxWilderness")).contains(&wilderness)
        };
        let knows = |tech: Element| {
            let tech = self.catalog().names.get::<TechId>(&tech.text());
            tech.is_some_and(|it| self.world().knows(self.team_of(self.barbarians()), it))
        };
        let is_current = |tier: Element| {
            let techs = |list| tier.child(list).into_iter().flat_map(Element::children);
            techs("PrereqTechs").all(knows) && !techs("ObsoleteTechs").any(knows)
        };
        let matching = |list, test: &dyn Fn(Element) -> bool| -> Vec<i32> {
            match tiers.items(list).next() {
                None => vec![0],
                Some(_) => tiers
                    .items(list)
                    .zip(0..)
                    .filter(|it| test(it.0))
                    .map(|it| it.1)
                    .collect(),
            }
        };
        let wanted = spawn.number("iMinSpawnTier")..=spawn.number("iMaxSpawnTier");
        let by_tech = matching("TechTiers", &is_current);
        (matching("WildernessTiers", &is_wild).iter())
            .any(|wild| by_tech.iter().any(|tech| wanted.contains(&(wild + tech))))
    }

    /// Makes the spawn's own units. Those of the spawns that it includes are left to the game.
    fn spawn(&mut self, plot: Place, spawn: Entry) -> Result<(), Error> {
        const MOST_ALIKE: i32 = 100;
        let (catalog, barbarians) = (self.catalog(), self.player(self.barbarians()));
        let gifts = || {
            spawn
                .items("UnitPromotions")
                .filter_map(|it| catalog.names.get::<PromotionId>(&it.text()))
        };
        for item in spawn.items("SpawnUnits") {
            let unit_type = item
                .child("Unit")
                .and_then(|it| catalog.names.get::<UnitTypeId>(&it.text()));
            let count = item.child("iNumUnits").map_or(1, number).min(MOST_ALIKE);
            for unit_type in (0..count).filter_map(|_| unit_type) {
                if let Some(id) = self
                    .init_unit(&barbarians, unit_type, (plot.at.x, plot.at.y), -1)?
                    .0
                {
                    self.casting
                        .edit_unit(id, |it| catalog.grant_all(it, gifts()));
                }
            }
        }
        if spawn.items("IncludedSpawns").next().is_some() {
            self.request(
                Holder::tile(plot.at),
                "CyPlot.createSpawn",
                [(*spawn.text("Type")).into()],
            );
        }
        Ok(())
    }
}
