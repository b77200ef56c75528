//! `CyCity`.

use spellwright_core::Detail::*;
use spellwright_core::*;

use super::Game;
use super::functions::CITY_PLOTS;
use super::objects::{AreaRef, Place, Plot};
use super::table::Optional;

pub(super) fn of(city: &City) -> Holder {
    Holder::city(city.at)
}

methods! {
    fn method(game, city: City);

    getID() => game.index_of(city.at);
    getOwner | getOriginalOwner() => city.owner;
    getTeam() => game.team_of(city.owner);
    getCivilizationType() => game.player(city.owner).civilization;
    isHuman() => game.player(city.owner).human;
    isBarbarian() => city.owner == game.barbarians();
    getX() => city.at.x;
    getY() => city.at.y;
    plot() => Plot(Some(city.at));
    area() => AreaRef(game.area(city.at));
    at(x: i32, y: i32) => city.at == Pos::new(x, y);
    atPlot(place: Option<Place>) => place.is_some_and(|it| it.at == city.at);
    getName | getNameKey | getNameForm() => game.name(of(&city), "the city");
    setName(name: String) => game.set((of(&city), Name), &*name);
    getScriptData() => game.script_data(of(&city));
    setScriptData(text: String) => game.set((of(&city), ScriptData), &*text);

    isCapital | isGovernmentCenter() => city.capital;
    isCoastal() => game.is_coastal(city.at);
    isConnectedToCapital() => game.world().capital(city.owner).is_some();
    isSettlement() => game.is((of(&city), Settlement));
    setSettlement(is_settlement: bool) => game.set((of(&city), Settlement), is_settlement);
    getPlotRadius() => game.get((of(&city), Radius));
    setPlotRadius(radius: i32) => game.set((of(&city), Radius), radius);
    getNumCityPlots() => CITY_PLOTS.len();
    getCityIndexPlot(index: i32) => game.step(city.at, &CITY_PLOTS, index);
    countNumImprovedPlots(improvement: Optional<Option<ImprovementId>>) => {
        let is_meant = |it| improvement.0.flatten().is_none_or(|wanted| wanted == it);
        game.worked_tiles(&city).iter().filter(|it| it.tile.improvement.is_some_and(is_meant)).count()
    };
    hasBonus(bonus: Option<BonusId>) => game.bonuses(city.owner, bonus) > 0;
    getNumBonuses(bonus: Option<BonusId>) => game.bonuses(city.owner, bonus);

    getPopulation() => city.population;
    setPopulation(size: i32) => game.casting.edit_city(city.at, |it| it.population = size);
    changePopulation(by: i32) =>
        game.casting.edit_city(city.at, |it| it.population = it.population.saturating_add(by));
    getNumBuilding | getNumRealBuilding | getNumActiveBuilding(building: Option<BuildingId>) =>
        i32::from(building.is_some_and(|it| city.buildings.contains(it)));
    isHasBuilding(building: Option<BuildingId>) => building.is_some_and(|it| city.buildings.contains(it));
    setNumRealBuilding(building: BuildingId, count: i32) => game.casting.edit_city(city.at, |it| {
        if count > 0 { it.buildings.insert(building) } else { it.buildings.remove(building) }
    });
    getNumBuildings() => city.buildings.iter().count();
    getNumWorldWonders() => game.count_limited(&city, |it| it.world);
    getNumTeamWonders() => game.count_limited(&city, |it| it.team);
    getNumNationalWonders() => game.count_limited(&city, |it| it.player);

    isHasReligion(religion: Option<ReligionId>) => religion.is_some_and(|it| city.religions.contains(it));
    setHasReligion(religion: ReligionId, has: bool) => game.casting.edit_city(city.at, |it| {
        if has { it.religions.insert(religion) } else { it.religions.remove(religion) }
    });
    isHolyCityByType(religion: Option<ReligionId>) => game.is((of(&city), HolyCity, Datum::of_id(religion)));
    isHolyCity() => city.religions.iter().any(|it| game.is((of(&city), HolyCity, Datum::of_id(Some(it)))));
    isHasCorporation(corporation: CorporationId) => city.corporations.contains(corporation);

    getCulture(player: PlayerId) => game.get((of(&city), Culture, player));
    setCulture(player: PlayerId, amount: i32) => game.set((of(&city), Culture, player), amount);
    changeCulture(player: PlayerId, amount: i32) => game.add((of(&city), Culture, player), amount);
    getFreeSpecialistCount | getSpecialistCount(specialist: i32) => {
        let specialist = game.entry_key("Specialist", specialist)?;
        game.get((of(&city), FreeSpecialists, specialist))
    };
    setFreeSpecialistCount(specialist: i32, count: i32) => {
        let specialist = game.entry_key("Specialist", specialist)?;
        game.set((of(&city), FreeSpecialists, specialist), count)
    };
    changeFreeSpecialistCount(specialist: i32, by: i32) => {
        let specialist = game.entry_key("Specialist", specialist)?;
        game.add((of(&city), FreeSpecialists, specialist), by)
    };

    getDefenseModifier | getTotalDefense() => game.rules().city_defence(&city);
    getDefenseDamage() => city.defence_damage;
    changeDefenseDamage(by: i32) => game.casting.edit_city(city.at, |it| {
        it.defence_damage = it.defence_damage.saturating_add(by).clamp(0, 100);
    });
    isOccupation | isDisorder() => city.occupied;
    getOccupationTimer() => game.get((of(&city), OccupationTurns));
    setOccupationTimer(turns: i32) => game.casting.set_disorder(city.at, turns);
    changeOccupationTimer(by: i32) =>
        {
        let turns = game.get((of(&city), OccupationTurns)).saturating_add(by);
        game.casting.set_disorder(city.at, turns)
    };
    getHappinessTimer() => game.get((of(&city), HappinessTurns));
    changeHappinessTimer(turns: i32) => game.add((of(&city), HappinessTurns), turns);
    getHurryAngerTimer() => game.get((of(&city), AngerTurns));
    changeHurryAngerTimer(turns: i32) => game.add((of(&city), AngerTurns), turns);
    getExtraHappiness() => game.get((of(&city), ExtraHappiness));
    changeExtraHappiness(amount: i32) => game.add((of(&city), ExtraHappiness), amount);
    getExtraHealth() => game.get((of(&city), ExtraHealth));
    changeExtraHealth(amount: i32) => game.add((of(&city), ExtraHealth), amount);
    getFood() => game.get((of(&city), StoredFood));
    setFood(amount: i32) => game.set((of(&city), StoredFood), amount);
    changeFood(amount: i32) => game.add((of(&city), StoredFood), amount);
    getProduction() => game.get((of(&city), StoredProduction));
    setProduction(amount: i32) => game.set((of(&city), StoredProduction), amount);
    changeProduction(amount: i32) => game.add((of(&city), StoredProduction), amount);
    getGreatPeopleProgress() => game.get((of(&city), GreatPeopleProgress));
    changeGreatPeopleProgress(amount: i32) => game.add((of(&city), GreatPeopleProgress), amount);
    getCrime() => game.get((of(&city), Crime));
    changeCrime(amount: i32) => game.add((of(&city), Crime), amount);
    getRevolutionIndex() => game.get((of(&city), RevolutionIndex));
    setRevolutionIndex(index: i32) => game.set((of(&city), RevolutionIndex), index);
    changeRevolutionIndex(amount: i32) => game.add((of(&city), RevolutionIndex), amount);

    // No city builds anything here.
    isProduction | isProductionUnit | isProductionBuilding | isProductionProcess() => false;
    getProductionUnit | getProductionBuilding | getProductionProject() => -1;
}

impl Game<'_, '_> {
    pub(super) fn worked_tiles(&self, city: &City) -> Vec<Place> {
        let radius = self.get((of(city), Radius)).clamp(0, 3);
        let around = self
            .world()
            .map()
            .square(city.at, radius)
            .map(|at| self.place(at));
        self.charge(1000);
        around
            .filter(|&it| self.working_city(it) == Some(city.at))
            .collect()
    }

    fn count_limited(&self, city: &City, limit: fn(Limits) -> Option<i32>) -> usize {
        let classes = city
            .buildings
            .iter()
            .filter_map(|it| self.catalog().buildings[it].class);
        classes
            .filter_map(|it| limit(self.catalog().building_limits[it]))
            .count()
    }
}
