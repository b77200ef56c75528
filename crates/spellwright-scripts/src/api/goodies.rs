//! `CyPlayer.canReceiveGoody` and `receiveGoody`, which lairs and chests use.

use spellwright_core::{Detail, Holder, Player, TechId, Unit, UnitTypeId};
use spellwright_py2::Error;

use super::infos::Entry;
use super::objects::Place;
use super::{Game, crash};

/// The turns before which goodies give no experience, and no fighting unit.
const FIRST_TURN_OF_EXPERIENCE: i32 = 10;
const FIRST_TURN_OF_FIGHTERS: i32 = 20;
/// A player's only city is spared barbarians within this distance.
const SPARED_DISTANCE: i32 = 7;

methods! {
    fn method(game, player: Player);

    canReceiveGoody(place: Place, goody: i32, unit: Option<Unit>) =>
        game.can_receive(&player, place, game.goody(goody)?, unit.as_ref());
    receiveGoody(place: Place, goody: i32, unit: Option<Unit>) =>
        game.receive(&player, place, game.goody(goody)?, unit.as_ref())?;
}

impl<'g> Game<'g, '_> {
    fn goody(&self, index: i32) -> Result<Entry<'g>, Error> {
        self.entry("Goody", index)
            .ok_or_else(|| crash(format_args!("using Goody number {index}")))
    }

    fn unit_for(&self, player: &Player, goody: Entry, tag: &str) -> Option<UnitTypeId> {
        self.id(self.civilization_type(
            player.civilization,
            "Unit",
            self.type_index(&goody.text(tag)),
        ))
    }

    fn goody_techs(&self, player: &Player) -> Vec<TechId> {
        let is_gift = |&tech: &TechId| {
            self.tag_number("Tech", tech, "bGoodyTech") != 0 && self.can_research(player.team, tech)
        };
        self.catalog().names.all().filter(is_gift).collect()
    }

    fn can_receive(
        &self,
        player: &Player,
        place: Place,
        goody: Entry,
        unit: Option<&Unit>,
    ) -> bool {
        let turn = self.get((Holder::Game, Detail::Turn));
        let names = |tag| self.type_index(&goody.text(tag)) != -1;
        let is_too_early = |gift: UnitTypeId| {
            let info = &self.catalog().units[gift];
            info.strength > 0 && !info.only_defensive && turn < FIRST_TURN_OF_FIGHTERS
        };
        let is_spared = || match &self.cities(player.id)[..] {
            [] => true,
            [only] => self.distance(only.at, place.at) <= SPARED_DISTANCE,
            _ => false,
        };
        let obstacles = [
            goody.number("iExperience") > 0
                && (turn < FIRST_TURN_OF_EXPERIENCE
                    || unit.is_none_or(|it| self.unit_info(it).combat.is_none())),
            goody.number("iDamagePrereq") > unit.map_or(0, |it| it.damage),
            goody.flag("bTech") && self.goody_techs(player).is_empty(),
            goody.flag("bBad") && unit.is_none_or(|it| self.type_number(it, "bNoBadGoodies") != 0),
            names("UnitClass")
                && self
                    .unit_for(player, goody, "UnitClass")
                    .is_none_or(is_too_early),
            names("BarbarianClass") && (self.option("GAMEOPTION_NO_BARBARIANS") || is_spared()),
        ];
        !obstacles.contains(&true)
    }

    fn receive(
        &mut self,
        player: &Player,
        place: Place,
        goody: Entry,
        unit: Option<&Unit>,
    ) -> Result<(), Error> {
        let rolled = self.roll(goody.number("iGoldRand1")) + self.roll(goody.number("iGoldRand2"));
        let gold = self.scaled_by_speed(
            goody.number("iGold").saturating_add(rolled),
            "iGrowthPercent",
        );
        self.casting
            .edit_player(player.id, |it| it.gold = it.gold.saturating_add(gold));
        self.message(player.id, &self.translate(&goody.text("Description")));
        if goody.number("iMapRange") > 0 {
            self.request(
                Holder::tile(place.at),
                "CyPlayer.receiveGoody",
                [(*goody.text("Type")).into()],
            );
        }
        let techs = if goody.flag("bTech") {
            self.goody_techs(player)
        } else {
            Vec::new()
        };
        if !techs.is_empty() {
            let tech = techs[self.roll(techs.len() as i32) as usize];
            self.casting
                .change(spellwright_core::Change::Tech(player.team, tech, true));
        }

        let mut learners = self.raise_barbarians(place, goody)?;
        if let Some(gift) = self.unit_for(player, goody, "UnitClass") {
            learners.extend(
                self.init_unit(player, gift, (place.at.x, place.at.y), -1)?
                    .0,
            );
        }
        if let Some(unit) = unit {
            self.wound(unit, unit.damage.saturating_sub(goody.number("iHealing")));
            if learners.is_empty() {
                learners.push(unit.id);
            }
        }
        for learner in learners
            .into_iter()
            .filter_map(|id| self.unit(id))
            .collect::<Vec<_>>()
        {
            self.gain_experience(&learner, goody.number("iExperience"), -1);
        }
        Ok(())
    }

    /// Each free neighbour rolls for a barbarian, and then they fill up to the least number.
    fn raise_barbarians(
        &mut self,
        place: Place,
        goody: Entry,
    ) -> Result<Vec<spellwright_core::UnitId>, Error> {
        let barbarians = self.player(self.barbarians());
        let mut raised = Vec::new();
        let Some(unit_type) = self.unit_for(&barbarians, goody, "BarbarianClass") else {
            return Ok(raised);
        };
        let least = usize::try_from(goody.number("iMinBarbarians")).unwrap_or(0);
        for is_filling in [false, true] {
            for at in self.world().map().neighbours(place.at) {
                let is_free = self.world().is_water(at) == place.tile.is_water()
                    && !self.rules().is_impassable(at)
                    && self.stack(at).is_empty();
                let is_wanted = |game: &mut Self| match is_filling {
                    true => raised.len() < least,
                    false => least > 0 && game.roll(100) < goody.number("iBarbarianUnitProb"),
                };
                if is_free && is_wanted(self) {
                    raised.extend(self.init_unit(&barbarians, unit_type, (at.x, at.y), -1)?.0);
                }
            }
        }
        Ok(raised)
    }
}
