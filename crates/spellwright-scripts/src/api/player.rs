//! `CyPlayer`.

use spellwright_core::Detail::*;
use spellwright_core::*;
use spellwright_py2::{Error, Value};

use super::objects::{CityRef, UnitRef};
use super::table::{Answer, Optional};
use super::{Game, crash};

const WORLD_SPELL_FEAT: &str = "FEAT_GLOBAL_SPELL";

fn of(player: &Player) -> Holder {
    Holder::player(player.id)
}

methods! {
    fn method(game, player: Player);

    getID() => player.id;
    getTeam() => player.team;
    isAlive | isEverAlive() => game.world().player(player.id).is_some();
    isHuman() => player.human;
    isBarbarian() => player.id == game.barbarians();
    isMinorCiv | isRebel | isPuppetState | isOption() => false;
    getName | getNameKey() => game.player_name(player.id);
    getCivilizationType() => player.civilization;
    getCivilizationDescription | getCivilizationShortDescription | getCivilizationAdjective() =>
        player.civilization.map(|it| game.catalog().names.name(it).to_owned());
    getLeaderType | getPersonalityType() => game.get((of(&player), Leader));
    getHandicapType() => game.handicap(player.id);
    getCurrentEra() => game.get_entry((of(&player), Era)).max(0);
    getScriptData() => game.script_data(of(&player));
    setScriptData(text: String) => game.set((of(&player), ScriptData), &*text);

    getGold() => player.gold;
    setGold(gold: i32) => game.casting.edit_player(player.id, |it| it.gold = gold);
    changeGold(amount: i32) =>
        game.casting.edit_player(player.id, |it| it.gold = it.gold.saturating_add(amount));
    getStateReligion() => player.state_religion;
    setLastStateReligion | convert(religion: Option<ReligionId>) =>
        game.casting.edit_player(player.id, |it| it.state_religion = religion);
    getAlignment() => game.type_index(&game.rules().alignment(player.id));
    setAlignment(alignment: i32) => {
        let (old, new) = (game.rules().alignment(player.id), game.entry_key("Alignment", alignment)?);
        game.shift((of(&player), Alignment), &*old, new)
    };
    hasTrait(id: Option<TraitId>) => id.is_some_and(|it| player.traits.contains(it));
    setHasTrait(id: TraitId, has: bool) => game.casting.edit_player(player.id, |it| {
        if has { it.traits.insert(id) } else { it.traits.remove(id) }
    });
    getCivics(option: i32) => game.civic(&player, option);
    isCivic(civic: CivicId) => game.civics(&player).contains(&civic);
    canInquisition() => !(game.civics(&player).iter())
        .any(|&it| game.tag_number("Civic", it, "bDisallowInquisitions") != 0);
    isFullMember(council: VoteSourceId) => player.councils.contains(council);
    isHasTech(tech: Option<TechId>) => tech.is_none_or(|it| game.world().knows(player.team, it));
    canResearch | canEverResearch(tech: TechId) => game.can_research(player.team, tech);
    getCurrentResearch() => game.get((of(&player), CurrentResearch));
    isFeatAccomplished(feat: i32) => match game.feat(feat).text() {
        WORLD_SPELL_FEAT => player.world_spell_used,
        feat => game.is((of(&player), Feat, feat)),
    };
    setFeatAccomplished(feat: i32, done: bool) => match game.feat(feat).text() {
        WORLD_SPELL_FEAT => game.casting.edit_player(player.id, |it| it.world_spell_used = done),
        feat => game.set((of(&player), Feat, feat), done),
    };

    getDisableProduction() => player.disable_production;
    getDisableResearch() => player.disable_research;
    getDisableSpellcasting() => player.disable_spellcasting;
    changeDisableProduction(turns: i32) =>
        game.casting.edit_player(player.id, |it| prolong(&mut it.disable_production, turns));
    changeDisableResearch(turns: i32) =>
        game.casting.edit_player(player.id, |it| prolong(&mut it.disable_research, turns));
    changeDisableSpellcasting(turns: i32) =>
        game.casting.edit_player(player.id, |it| prolong(&mut it.disable_spellcasting, turns));
    isGoldenAge() => game.get((of(&player), GoldenAgeTurns)) > 0;
    getGoldenAgeTurns() => game.get((of(&player), GoldenAgeTurns));
    getGoldenAgeLength() => game.scaled_by_speed(game.define("GOLDEN_AGE_LENGTH"), "iGoldenAgePercent");
    changeGoldenAgeTurns(turns: i32) => game.add((of(&player), GoldenAgeTurns), turns);
    isAnarchy() => game.get((of(&player), AnarchyTurns)) > 0;
    getAnarchyTurns() => game.get((of(&player), AnarchyTurns));
    changeAnarchyTurns(turns: i32) => game.add((of(&player), AnarchyTurns), turns);
    getSanctuaryTimer() => game.get((of(&player), SanctuaryTurns));
    changeSanctuaryTimer(turns: i32) => game.add((of(&player), SanctuaryTurns), turns);
    getCivCounter() => game.get((of(&player), CivCounter));
    setCivCounter(value: i32) => game.set((of(&player), CivCounter), value);
    changeCivCounter(amount: i32) => game.add((of(&player), CivCounter), amount);
    getCivCounterMod() => game.get((of(&player), CivCounterModifier));
    setCivCounterMod(value: i32) => game.set((of(&player), CivCounterModifier), value);
    changeCivCounterMod(amount: i32) => game.add((of(&player), CivCounterModifier), amount);
    getGreatPeopleCreated() => game.get((of(&player), GreatPeopleCreated));
    setGreatPeopleCreated(count: i32) => game.set((of(&player), GreatPeopleCreated), count);
    getGreatPeopleThresholdModifier() => game.get((of(&player), GreatPeopleThreshold));
    setGreatPeopleThresholdModifier(percent: i32) =>
        game.set((of(&player), GreatPeopleThreshold), percent);
    getCombatExperience() => game.get((of(&player), CombatExperience));
    changeCombatExperience(amount: i32) => game.add((of(&player), CombatExperience), amount);
    AI_getAttitudeExtra(other: PlayerId) => game.get((of(&player), ExtraAttitude, other));
    AI_setAttitudeExtra(other: PlayerId, value: i32) =>
        game.set((of(&player), ExtraAttitude, other), value);
    AI_changeAttitudeExtra(other: PlayerId, amount: i32) =>
        game.add((of(&player), ExtraAttitude, other), amount);

    getNumUnits() => game.unit_ids(player.id).len();
    getUnit(id: i32) => {
        let unit = u32::try_from(id).ok().and_then(|it| game.unit(UnitId(it)));
        UnitRef(unit.filter(|it| it.owner == player.id).map(|it| it.id))
    };
    firstUnit() => game.unit_from(player.id, 0);
    nextUnit(from: i32) => game.unit_from(player.id, from);
    initUnit(unit_type: UnitTypeId, x: i32, y: i32, role: Optional<i32>) =>
        game.init_unit(&player, unit_type, (x, y), role.0.unwrap_or(-1))?;
    getUnitClassCount | getUnitClassCountPlusMaking(class: Option<UnitClassId>) =>
        class.map_or(0, |class| game.count_units(class, |it| Tally::Units(player.id, it)));
    isUnitClassMaxedOut(class: UnitClassId, extra: i32) => {
        let count = game.count_units(class, |it| Tally::Units(player.id, it)).saturating_add(extra);
        game.catalog().unit_limits[class].player.is_some_and(|most| count >= most)
    };
    AI_getNumAIUnits(role: i32) => game.units(player.id).filter(|it| game.role(it) == role).count();
    getPower() => game.power(player.id);

    getNumCities() => game.cities(player.id).len();
    getCapitalCity() => CityRef(game.world().capital(player.id));
    getCity(id: i32) => {
        let city = game.tile_at_index(id).and_then(|at| game.world().city(at));
        CityRef(city.filter(|it| it.owner == player.id).map(|it| it.at))
    };
    firstCity() => game.city_from(player.id, 0);
    nextCity(from: i32) => game.city_from(player.id, from);
    acquireCity(city: City) => game.acquire_city(player.id, &city);
    getNumSettlements() =>
        game.cities(player.id).iter().filter(|it| game.is((Holder::city(it.at), Settlement))).count();
    getMaxCities() => game.most_cities(&player);
    countNumCoastalCities() => game.cities(player.id).iter().filter(|it| game.is_coastal(it.at)).count();
    getTotalPopulation() => game.population(player.id);
    getTotalLand() => game.count_tiles(|it| it.tile.owner == Some(player.id) && !it.tile.is_water());
    countNumBuildings | getNumBuilding(building: BuildingId) =>
        game.world().count(Tally::Buildings(player.id, building));
    getBuildingClassCount | getBuildingClassCountPlusMaking(class: BuildingClassId) =>
        game.count_buildings(class, |it| Tally::Buildings(player.id, it));
    getBuildingClassMaking | getUnitClassMaking() => 0;
    getHasReligionCount(religion: ReligionId) =>
        game.cities(player.id).iter().filter(|it| it.religions.contains(religion)).count();
    hasHolyCity(religion: ReligionId) =>
        game.holy_city(religion).is_some_and(|at| game.place(at).tile.owner == Some(player.id));
    getImprovementCount(improvement: ImprovementId) => game.count_tiles(|it| {
        it.tile.owner == Some(player.id) && it.tile.improvement == Some(improvement)
    });
    countOwnedBonuses(bonus: BonusId) =>
        game.count_tiles(|it| it.tile.owner == Some(player.id) && it.tile.bonus == Some(bonus));
    getNumAvailableBonuses | getNumTradeableBonuses(bonus: Option<BonusId>) =>
        game.bonuses(player.id, bonus);
    hasBonus(bonus: Option<BonusId>) => game.bonuses(player.id, bonus) > 0;
}

fn prolong(turns: &mut i32, by: i32) {
    *turns = turns.saturating_add(by);
}

impl Game<'_, '_> {
    pub(super) fn player_name(&self, id: PlayerId) -> String {
        let leader = self
            .world()
            .value(&Holder::player(id).key(Leader))
            .id::<LeaderId>();
        let usual = leader.map_or_else(
            || format!("Player {id}"),
            |it| self.catalog().names.name(it).to_owned(),
        );
        self.name(Holder::player(id), &usual)
    }

    pub(super) fn handicap(&self, id: PlayerId) -> i32 {
        let own = self.player(id).handicap;
        own.map_or_else(
            || self.define("STANDARD_HANDICAP").max(0),
            |it| it.index() as i32,
        )
    }

    pub(super) fn bonuses(&self, id: PlayerId, bonus: Option<BonusId>) -> i32 {
        bonus.map_or(0, |it| self.world().count(Tally::Bonuses(id, it)))
    }

    pub(super) fn population(&self, id: PlayerId) -> i32 {
        self.cities(id)
            .iter()
            .map(|it| it.population)
            .fold(0, i32::saturating_add)
    }

    /// An estimate, from units, buildings and population. The game counts technologies too.
    pub(super) fn power(&self, id: PlayerId) -> i32 {
        let of_units = self
            .units(id)
            .map(|it| self.tag_number("Unit", it.unit_type, "iPower"));
        let cities = self.cities(id);
        let buildings = cities.iter().flat_map(|city| city.buildings.iter());
        let of_buildings = buildings.map(|it| self.tag_number("Building", it, "iPower"));
        of_units
            .chain(of_buildings)
            .fold(self.population(id) / 2, i32::saturating_add)
    }

    fn feat(&self, feat: i32) -> Datum {
        self.symbol_name(feat)
            .map_or_else(|| (*format!("FEAT_{feat}")).into(), Datum::from)
    }

    /// What a player runs for a civic option: its own choice, or else its civilization's first.
    fn civic(&self, player: &Player, option: i32) -> i32 {
        let chosen = |option: super::infos::Entry| {
            self.world()
                .detail(&of(player).key_for(Civic, &*option.text("Type")))
        };
        let initial = || {
            let civilization = self.entry_of("Civilization", player.civilization?)?;
            Some(
                self.type_index(
                    &civilization
                        .items("InitialCivics")
                        .nth(option.try_into().ok()?)?
                        .text(),
                ),
            )
        };
        let chosen = self.entry("CivicOption", option).and_then(chosen);
        chosen.map(|it| it.number()).or_else(initial).unwrap_or(-1)
    }

    fn civics(&self, player: &Player) -> Vec<CivicId> {
        let options = self
            .data
            .table("CivicOption")
            .map_or(0, |it| it.count() as i32);
        (0..options)
            .filter_map(|option| self.id(self.civic(player, option)))
            .collect()
    }

    pub(super) fn can_research(&self, team: TeamId, tech: TechId) -> bool {
        let Some(entry) = self.entry_of("Tech", tech) else {
            return false;
        };
        let knows = |list| {
            let techs = entry
                .items(list)
                .filter_map(|it| self.catalog().names.get(&it.text()));
            techs
                .map(|it| self.world().knows(team, it))
                .collect::<Vec<_>>()
        };
        let (all_of, one_of) = (knows("AndPreReqs"), knows("OrPreReqs"));
        !self.world().knows(team, tech)
            && !entry.flag("bDisable")
            && !all_of.contains(&false)
            && (one_of.is_empty() || one_of.contains(&true))
    }

    fn most_cities(&self, player: &Player) -> i32 {
        let limits = player
            .traits
            .iter()
            .map(|it| self.tag_number("Trait", it, "iMaxCities"));
        let for_map = self
            .entry("World", self.world_size())
            .map_or(0, |it| it.number("iMaxCitiesMod"));
        limits
            .filter(|&it| it > 0)
            .last()
            .map_or(-1, |it| it.saturating_add(for_map))
    }

    /// The first unit from an id onwards, with where to go on from.
    fn unit_from(&mut self, owner: PlayerId, from: i32) -> Value {
        let listed = self.listed_unit(owner, from).filter(|_| from > 0);
        // Units may have been born since the list was made.
        let next = listed.or_else(|| {
            self.roster = Some((owner, self.unit_ids(owner)));
            self.listed_unit(owner, from)
        });
        match next {
            Some(id) => Value::tuple([UnitRef(next).answer(), (i64::from(id.0) + 1).into()]),
            None => Value::tuple([Value::NONE, from.into()]),
        }
    }

    fn listed_unit(&self, owner: PlayerId, from: i32) -> Option<UnitId> {
        let (_, ids) = self.roster.as_ref().filter(|it| it.0 == owner)?;
        let onwards = &ids[ids.partition_point(|it| i64::from(it.0) < from.into())..];
        onwards.iter().copied().find(|&id| {
            self.charge(1);
            self.world().unit(id).is_some_and(|it| it.owner == owner)
        })
    }

    fn city_from(&self, owner: PlayerId, from: i32) -> Value {
        let (world, mut next) = (self.world(), None);
        world.city_tiles(&mut |at| {
            self.charge(1);
            let is_own = || world.city(at).is_some_and(|it| it.owner == owner);
            if next.is_none() && self.index_of(at) >= from && is_own() {
                next = Some(at);
            }
        });
        match next {
            Some(at) => Value::tuple([CityRef(Some(at)).answer(), (self.index_of(at) + 1).into()]),
            None => Value::tuple([Value::NONE, from.into()]),
        }
    }

    pub(super) fn init_unit(
        &mut self,
        owner: &Player,
        unit_type: UnitTypeId,
        (x, y): (i32, i32),
        role: i32,
    ) -> Result<UnitRef, Error> {
        let at = self
            .position(x, y)
            .ok_or_else(|| crash(format_args!("a new unit off the map, at {x},{y},")))?;
        self.charge_for_record(0);
        let id = self
            .casting
            .create(self.catalog().new_unit(unit_type, owner, at));
        if role != -1 {
            self.set_entry(Holder::unit(id), Role, role)?;
        }
        Ok(UnitRef(Some(id)))
    }

    /// The city and its own tile change hands. What else follows is left to the game.
    fn acquire_city(&mut self, owner: PlayerId, city: &City) {
        self.casting.edit_city(city.at, |it| it.owner = owner);
        self.casting.edit_tile(city.at, |it| it.owner = Some(owner));
        self.request(
            Holder::city(city.at),
            "CyPlayer.acquireCity",
            [owner.into()],
        );
    }
}
