//! `CyTeam`.

use spellwright_core::Detail::*;
use spellwright_core::Holder::Team;
use spellwright_core::{BuildingClassId, Change, Datum, Tally, TeamId, TechId, UnitClassId};

use super::Game;

methods! {
    fn method(game, team: TeamId);

    getID() => team;
    isAlive | isEverAlive() => !game.members(team).is_empty();
    isBarbarian() => team == game.team_of(game.barbarians());
    isMinorCiv() => false;
    isHuman() => game.members(team).into_iter().any(|it| game.player(it).human);
    getNumMembers() => game.members(team).len();
    getLeaderID | getSecretaryID() => game.members(team).first().copied();
    getName() => {
        let names: Vec<_> = game.members(team).into_iter().map(|it| game.player_name(it)).collect();
        names.join("/")
    };
    getNumCities() => game.sum_over(team, |it| game.cities(it).len() as i32);
    getTotalPopulation() => game.sum_over(team, |it| game.population(it));
    getPower() => game.sum_over(team, |it| game.power(it));
    getUnitClassCount(class: UnitClassId) =>
        game.sum_over(team, |player| game.count_units(class, |it| Tally::Units(player, it)));
    getBuildingClassCount | getBuildingClassCountPlusMaking(class: BuildingClassId) =>
        game.sum_over(team, |player| game.count_buildings(class, |it| Tally::Buildings(player, it)));

    isAtWar(other: Option<TeamId>) => other.is_some_and(|it| game.at_war(team, it));
    getAtWarCount() => game.rules().wars(team);
    isPermanentWarPeace(other: TeamId) => team != other && game.world().relation(team, other).permanent;
    canChangeWarPeace(other: TeamId) => game.can_change_treaty(team, other);
    canDeclareWar(other: TeamId) =>
        game.can_change_treaty(team, other) && !game.at_war(team, other) && game.has_met(team, other);
    declareWar(other: TeamId) => game.casting.change(Change::War(team, other));
    makePeace(other: TeamId) => game.casting.change(Change::Peace(team, other));
    isHasMet(other: TeamId) => game.has_met(team, other);
    meet(other: TeamId) => if !game.has_met(team, other) {
        game.set((Team(team), Contact, other), true);
        game.set((Team(other), Contact, team), true);
    };
    isVassal(master: Option<TeamId>) => master.is_some_and(|it| game.is((Team(team), VassalOf, it)));
    isAVassal() => game.teams().into_iter().any(|it| game.is((Team(team), VassalOf, it)));
    isOpenBorders(other: TeamId) =>
        game.is((Team(team), OpenBorders, other)) || game.is((Team(other), OpenBorders, team));

    isHasTech(tech: Option<TechId>) => tech.is_none_or(|it| game.world().knows(team, it));
    setHasTech(tech: Option<TechId>, known: bool) => if let Some(tech) = tech {
        game.casting.change(Change::Tech(team, tech, known));
    };
    getResearchCost(tech: TechId) => game.research_cost(tech);
    getResearchProgress(tech: TechId) => game.research_progress(team, tech);
    getResearchLeft(tech: TechId) =>
        game.research_cost(tech).saturating_sub(game.research_progress(team, tech)).max(0);
    changeResearchProgress(tech: TechId, amount: i32) =>
        game.set_research(team, tech, game.research_progress(team, tech).saturating_add(amount));
    setResearchProgress(tech: TechId, amount: i32) => game.set_research(team, tech, amount);
    getProjectCount(project: i32) => {
        let project = game.entry_key("Project", project)?;
        game.get((Team(team), Projects, project))
    };
    changeProjectCount(project: i32, amount: i32) => {
        let project = game.entry_key("Project", project)?;
        game.add((Team(team), Projects, project), amount)
    };
}

impl Game<'_, '_> {
    pub(super) fn teams(&self) -> Vec<TeamId> {
        let mut teams: Vec<_> = self
            .world()
            .player_ids()
            .into_iter()
            .map(|it| self.team_of(it))
            .collect();
        teams.sort_unstable();
        teams.dedup();
        teams
    }

    pub(super) fn at_war(&self, a: TeamId, b: TeamId) -> bool {
        a != b && self.world().relation(a, b).at_war
    }

    fn sum_over(&self, team: TeamId, number: impl Fn(spellwright_core::PlayerId) -> i32) -> i32 {
        self.members(team)
            .into_iter()
            .map(number)
            .fold(0, i32::saturating_add)
    }

    fn has_met(&self, a: TeamId, b: TeamId) -> bool {
        a == b
            || [a, b].contains(&self.team_of(self.barbarians()))
            || self.at_war(a, b)
            || self.is((Team(a), Contact, b))
            || self.is((Team(b), Contact, a))
    }

    fn can_change_treaty(&self, a: TeamId, b: TeamId) -> bool {
        let is_free = || {
            let relation = self.world().relation(a, b);
            !relation.permanent && !relation.vassalage
        };
        a != b && is_free() && !self.option("GAMEOPTION_NO_CHANGING_WAR_PEACE")
    }

    /// An estimate: the game also scales it by the map, the difficulty and the team's size.
    fn research_cost(&self, tech: TechId) -> i32 {
        self.scaled_by_speed(self.tag_number("Tech", tech, "iCost"), "iResearchPercent")
            .max(1)
    }

    fn research_progress(&self, team: TeamId, tech: TechId) -> i32 {
        self.get((Team(team), ResearchProgress, Datum::of_id(Some(tech))))
    }

    fn set_research(&mut self, team: TeamId, tech: TechId, progress: i32) {
        self.set(
            (Team(team), ResearchProgress, Datum::of_id(Some(tech))),
            progress,
        );
        if progress >= self.research_cost(tech) {
            self.casting.change(Change::Tech(team, tech, true));
        }
    }
}
