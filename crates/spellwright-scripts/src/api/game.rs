//! `CyGame` and `CyRandom`.

use spellwright_core::Detail::*;
use spellwright_core::Holder::Game as GAME;
use spellwright_core::{
    BuildingClassId, Datum, GameOptionId, Holder, Id, Purpose, ReligionId, Tally, UnitClassId,
    UnitTypeId, VoteId,
};

use spellwright_py2::Value;

use super::Game;
use super::objects::{CityRef, object};

methods! {
    fn method(game, _whole: ());

    getSorenRandNum | getMapRandNum(bound: i32, label: Value) => game.roll_for(purpose(&label), bound);
    getSorenRand | getMapRand() => object("CyRandom", [0, 0]);

    getGameTurn | getElapsedGameTurns() => game.get((GAME, Turn));
    getStartTurn | getAIAutoPlay() => 0;
    getActivePlayer() => game.call.caster.owner;
    getActiveTeam() => game.team_of(game.call.caster.owner);
    getGameSpeedType() => game.speed();
    getHandicapType() => game.handicap(game.call.caster.owner);
    getStartEra | getCurrentEra() => game.get_entry((GAME, Era)).max(0);
    getWBMapScript() => game.is((GAME, IsScenario));
    isOption(option: Option<GameOptionId>) =>
        option.is_some_and(|it| game.world().game().options.contains(it));
    isVotePassed(vote: VoteId) => game.world().game().votes_passed.contains(vote);
    isNetworkMultiPlayer | isGameMultiPlayer | isHotSeat | isPbem | isPitboss() => false;
    isDebugMode | GetWorldBuilderMode() => false;
    isFinalInitialized() => true;
    goldenAgeLength() => game.scaled_by_speed(game.define("GOLDEN_AGE_LENGTH"), "iGoldenAgePercent");
    getSymbolID() => super::text::ICON;

    countCivPlayersAlive | countCivPlayersEverAlive() =>
        game.world().player_ids().into_iter().filter(|&it| it != game.barbarians()).count();
    getNumCities() => game.all_cities().len();
    getNumCivCities() => game.all_cities().iter().filter(|it| it.owner != game.barbarians()).count();
    getTotalPopulation() => game.all_cities().iter().map(|it| it.population).fold(0, i32::saturating_add);
    getHolyCity(religion: ReligionId) => CityRef(game.holy_city(religion));
    isReligionFounded(religion: ReligionId) =>
        game.all_cities().iter().any(|it| it.religions.contains(religion));
    getUnitCreatedCount(unit: UnitTypeId) => game.world().count(Tally::UnitsEver(unit));
    getUnitClassCreatedCount(class: UnitClassId) => game.count_units(class, Tally::UnitsEver);
    getBuildingClassCreatedCount(class: BuildingClassId) =>
        game.count_buildings(class, Tally::BuildingsEver);
    isUnitClassMaxedOut(class: UnitClassId, extra: i32) => {
        let count = game.count_units(class, Tally::UnitsEver).saturating_add(extra);
        game.catalog().unit_limits[class].world.is_some_and(|most| count >= most)
    };
    isBuildingClassMaxedOut(class: BuildingClassId, extra: i32) => {
        let count = game.count_buildings(class, Tally::BuildingsEver).saturating_add(extra);
        game.catalog().building_limits[class].world.is_some_and(|most| count >= most)
    };
    getProjectCreatedCount(project: i32) => {
        let project = game.entry_key("Project", project)?;
        let count = |team| game.get((Holder::Team(team), Projects, project.clone()));
        game.teams().into_iter().map(count).fold(0, i32::saturating_add)
    };

    getGlobalCounter() => game.rules().armageddon_counter();
    getTrueGlobalCounter() => game.get((GAME, ArmageddonPoints));
    getGlobalCounterLimit() => game.rules().armageddon_limit();
    changeGlobalCounter(points: i32) => game.casting.change_armageddon(points);
    getScenarioCounter() => game.get((GAME, ScenarioCounter));
    changeScenarioCounter(amount: i32) => game.add((GAME, ScenarioCounter), amount);
    getCrime() => game.get((GAME, Crime));
    changeCrime(amount: i32) => game.add((GAME, Crime), amount);
    getScriptData() => game.script_data(GAME);
    setScriptData(text: String) => game.set((GAME, ScriptData), &*text);
    isHasTrophy(name: String) => game.world().detail(&GAME.key_for(Trophy, &*name)).is_some();
    getTrophyValue(name: String) => game.get((GAME, Trophy, &*name));
    setTrophyValue(name: String, value: i32) => game.set((GAME, Trophy, &*name), value);
    changeTrophyValue(name: String, amount: i32) => game.add((GAME, Trophy, &*name), amount);
}

methods! {
    fn random_method(game, _random: ());

    get(bound: i32) => game.roll(bound);
}

/// Exported spells say what their rolls are for, so that forced dice treat them like their sources.
fn purpose(label: &Value) -> Purpose {
    match label.as_str().as_deref() {
        Some("Spell chance") => Purpose::Chance,
        Some("Spell resistance") => Purpose::Resistance,
        _ => Purpose::Script,
    }
}

impl Game<'_, '_> {
    pub(super) fn option(&self, key: &str) -> bool {
        self.rules().option(key) == Some(true)
    }

    fn speed(&self) -> i32 {
        let speed = self.world().game().speed;
        speed.map_or_else(
            || self.define("STANDARD_GAMESPEED").max(0),
            |it| it.index() as i32,
        )
    }

    pub(super) fn scaled_by_speed(&self, number: i32, tag: &str) -> i32 {
        let percent = self
            .entry("GameSpeed", self.speed())
            .map_or(100, |it| it.number(tag));
        number.saturating_mul(percent) / 100
    }

    pub(super) fn holy_city(&self, religion: ReligionId) -> Option<spellwright_core::Pos> {
        let is_holy = |&at: &_| self.is((Holder::city(at), HolyCity, Datum::of_id(Some(religion))));
        self.all_cities().iter().map(|city| city.at).find(is_holy)
    }

    pub(super) fn count_units(
        &self,
        class: UnitClassId,
        tally: impl Fn(UnitTypeId) -> Tally,
    ) -> i32 {
        let members = self
            .catalog()
            .units
            .iter()
            .filter(|(_, it)| it.class == Some(class));
        members
            .map(|(id, _)| self.world().count(tally(id)))
            .fold(0, i32::saturating_add)
    }

    pub(super) fn count_buildings(
        &self,
        class: BuildingClassId,
        tally: impl Fn(spellwright_core::BuildingId) -> Tally,
    ) -> i32 {
        let members = self
            .catalog()
            .buildings
            .iter()
            .filter(|(_, it)| it.class == Some(class));
        members
            .map(|(id, _)| self.world().count(tally(id)))
            .fold(0, i32::saturating_add)
    }

    /// Script data is a byte string, which `pickle` insists on.
    pub(super) fn script_data(&self, holder: Holder) -> spellwright_py2::Value {
        self.text((holder, ScriptData)).into()
    }
}
