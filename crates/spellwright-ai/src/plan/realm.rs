//! The steps of the player itself: technologies, bonuses, religions and buildings.

use spellwright_core::*;

use super::draft::{Draft, Outcome, price};
use super::{Planner, Step};
use crate::seen::is_founded;

/// Buildings may need one another in a circle.
const MOST_STEPS: usize = 300;
const DEEPEST: u32 = 8;

impl Planner<'_> {
    pub(super) fn research(&self, draft: &mut Draft, goal: TechId) -> Outcome {
        let Some(route) = self.route_to(goal) else {
            return draft.fail(format!("the player cannot research {}", self.name(goal)));
        };
        for tech in route {
            if !draft.techs.contains(tech) {
                draft.techs.insert(tech);
                let info = &self.catalog.techs[tech];
                info.state_religion
                    .map_or(Ok(()), |it| self.convert(draft, it))?;
                draft.take(
                    Step::Research(tech),
                    price::BEAKER * f64::from(info.cost.unwrap_or(0)),
                );
            }
        }
        Ok(())
    }

    /// The technologies to research for one, in order and itself last.
    fn route_to(&self, tech: TechId) -> Option<Vec<TechId>> {
        if self.world.knows(self.player.team, tech) {
            return Some(Vec::new());
        }
        if let Some(known) = self.tech_routes.borrow().get(&tech) {
            return known.clone();
        }
        // A circle of prerequisites finds this, and ends.
        self.tech_routes.borrow_mut().insert(tech, None);
        let route = self.effort.spend(|| self.find_route(tech)).flatten();
        self.tech_routes.borrow_mut().insert(tech, route.clone());
        route
    }

    fn find_route(&self, tech: TechId) -> Option<Vec<TechId>> {
        let info = &self.catalog.techs[tech];
        info.cost.filter(|_| {
            !self
                .civilization()
                .is_some_and(|it| it.barred_techs.contains(tech))
        })?;
        let mut route = Vec::new();
        for &earlier in &info.all_of {
            route.extend(self.route_to(earlier)?);
        }
        if !info.one_of.is_empty() {
            let further_cost = |option: &Vec<TechId>| -> i64 {
                let further = option.iter().filter(|it| !route.contains(it));
                further
                    .map(|&it| i64::from(self.catalog.techs[it].cost.unwrap_or(0)))
                    .sum()
            };
            let cheapest = info
                .one_of
                .iter()
                .filter_map(|&it| self.route_to(it))
                .min_by_key(further_cost)?;
            route.extend(cheapest);
        }
        route.push(tech);
        let mut listed = rustc_hash::FxHashSet::default();
        route.retain(|&it| listed.insert(it));
        Some(route)
    }

    pub(super) fn civilization(&self) -> Option<&CivilizationInfo> {
        self.player
            .civilization
            .map(|it| &self.catalog.civilizations[it])
    }

    pub(super) fn connect(&self, draft: &mut Draft, bonus: BonusId) -> Outcome {
        if draft.bonuses.contains(bonus)
            || self.world.count(Tally::Bonuses(self.player.id, bonus)) > 0
        {
            return Ok(());
        }
        let info = &self.catalog.bonuses[bonus];
        [info.revealed_by, info.used_with]
            .into_iter()
            .flatten()
            .try_for_each(|it| self.research(draft, it))?;
        let sites: Vec<_> = self
            .sites(bonus)
            .into_iter()
            .map(Some)
            .chain([None])
            .collect();
        draft.cheapest(&sites, |draft, site| {
            let tech =
                site.and_then(|(improvement, _)| self.catalog.improvements[improvement].built_with);
            tech.map_or(Ok(()), |it| self.research(draft, it))?;
            let is_taken = |(step, _): &(Step, f64)| match (step, site) {
                (Step::Connect(_, Some((_, taken))), Some((_, at))) => *taken == at,
                _ => false,
            };
            if draft.steps.iter().any(is_taken) {
                return draft.fail("that tile already gives another bonus".to_owned());
            }
            draft.take(
                Step::Connect(bonus, site),
                if site.is_some() {
                    price::IMPROVEMENT
                } else {
                    price::FOREIGN_BONUS
                },
            );
            Ok(())
        })?;
        draft.bonuses.insert(bonus);
        Ok(())
    }

    /// The player's tiles on which an improvement would connect a bonus, or make it as a mana node does.
    fn sites(&self, bonus: BonusId) -> Vec<(ImprovementId, Pos)> {
        let buildable = self
            .catalog
            .improvements
            .iter()
            .filter(|it| !it.1.unique && !it.1.acts_as_city);
        let fitting: Vec<_> = buildable
            .filter(|it| it.1.connects.contains(bonus) || it.1.brings_bonus == Some(bonus))
            .collect();
        let site = |&(at, there): &(Pos, BonusId)| {
            let gives = |info: &ImprovementInfo| {
                there == bonus
                    || (info.brings_bonus == Some(bonus) && info.site.bonuses.contains(there))
            };
            fitting.iter().find(|it| gives(it.1)).map(|it| (it.0, at))
        };
        self.deposits.iter().filter_map(site).collect()
    }

    fn settle(&self, draft: &mut Draft) {
        if !std::mem::replace(&mut draft.has_city, true) {
            draft.take(Step::Arrange("found a city".to_owned()), price::ARRANGEMENT);
        }
    }

    fn spread(&self, draft: &mut Draft, religion: ReligionId) -> Outcome {
        if draft.religions.contains(religion) {
            return Ok(());
        }
        draft.religions.insert(religion);
        self.settle(draft);
        if let Some(tech) = self.catalog.religions[religion]
            .tech
            .filter(|_| !is_founded(self.world, religion))
        {
            self.pursue(draft, |it| self.research(it, tech))?;
        }
        draft.take(Step::Spread(religion), price::MISSIONARY);
        Ok(())
    }

    pub(super) fn convert(&self, draft: &mut Draft, religion: ReligionId) -> Outcome {
        if draft.state_religion == Some(religion) {
            return Ok(());
        }
        if let Some(refusing) = self
            .player
            .traits
            .iter()
            .find(|&it| self.catalog.traits[it].stats.get("bAgnostic") != 0)
        {
            return draft.fail(format!(
                "a player with the trait {} cannot adopt {}",
                self.name(refusing),
                self.name(religion)
            ));
        }
        self.spread(draft, religion)?;
        draft.state_religion = Some(religion);
        draft.take(Step::Convert(religion), price::REVOLUTION);
        Ok(())
    }

    pub(super) fn own_class(
        &self,
        draft: &mut Draft,
        class: BuildingClassId,
        depth: u32,
    ) -> Outcome {
        if draft
            .buildings
            .iter()
            .any(|it| self.catalog.buildings[it].class == Some(class))
        {
            return Ok(());
        }
        let own = self
            .civilization()
            .and_then(|it| it.buildings.iter().find(|it| it.0 == class));
        match own.map_or(self.catalog.usual_buildings[class], |it| it.1) {
            Some(building) => self.build(draft, building, depth),
            None => draft.fail(format!(
                "the player's civilization has no {}",
                self.name(class)
            )),
        }
    }

    pub(super) fn build(&self, draft: &mut Draft, building: BuildingId, depth: u32) -> Outcome {
        if draft.buildings.contains(building) {
            return Ok(());
        }
        let (info, name) = (&self.catalog.buildings[building], self.name(building));
        if depth > DEEPEST || draft.steps.len() > MOST_STEPS {
            return draft.fail(format!("{name} needs itself"));
        }
        let is_a_wonder = info
            .class
            .is_some_and(|it| self.catalog.building_limits[it].world.is_some());
        match info
            .recipe
            .cost
            .filter(|_| !is_a_wonder || self.world.count(Tally::BuildingsEver(building)) == 0)
        {
            Some(cost) => {
                self.prepare(draft, &info.recipe, name, depth + 1)?;
                draft.take(Step::Build(building), price::HAMMER * f64::from(cost));
            }
            None => draft.take(
                Step::Arrange(format!("get a city with {name}, which cannot be built")),
                price::UNKNOWN,
            ),
        }
        draft.buildings.insert(building);
        Ok(())
    }

    /// All that a city needs before it can make something.
    pub(super) fn prepare(
        &self,
        draft: &mut Draft,
        recipe: &Recipe,
        name: &str,
        depth: u32,
    ) -> Outcome {
        if let Some(only) = recipe
            .civilization
            .filter(|&it| Some(it) != self.player.civilization)
        {
            return draft.fail(format!("{name} is only for {}", self.name(only)));
        }
        self.settle(draft);
        recipe
            .techs
            .iter()
            .try_for_each(|&it| self.research(draft, it))?;
        recipe.bonus.map_or(Ok(()), |it| self.connect(draft, it))?;
        draft.cheapest(&recipe.one_bonus_of, |draft, it| self.connect(draft, it))?;
        [recipe.religion, recipe.holy_city]
            .into_iter()
            .flatten()
            .try_for_each(|it| self.spread(draft, it))?;
        recipe
            .building
            .map_or(Ok(()), |it| self.build(draft, it, depth))?;
        recipe
            .building_classes
            .iter()
            .try_for_each(|&it| self.own_class(draft, it, depth))?;
        if let Some(civic) = recipe
            .civic
            .filter(|&it| !Mechanics::new(self.catalog, self.world).runs_civic(self.player, it))
        {
            self.catalog.civics[civic]
                .tech
                .map_or(Ok(()), |it| self.research(draft, it))?;
            draft.take_once(Step::Adopt(civic), price::REVOLUTION);
        }
        if let Some(religion) = recipe.holy_city {
            draft.take_once(
                Step::Arrange(format!("hold the holy city of {}", self.name(religion))),
                price::ARRANGEMENT,
            );
        }
        if let Some(alignment) = recipe
            .alignment
            .as_ref()
            .filter(|it| **it != Mechanics::new(self.catalog, self.world).alignment(self.player.id))
        {
            draft.take_once(
                Step::Arrange(format!("come to have {alignment}")),
                price::ARRANGEMENT,
            );
        }
        recipe
            .state_religion
            .map_or(Ok(()), |it| self.convert(draft, it))
    }
}
