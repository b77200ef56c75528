//! The steps of the caster: where it comes from, what it is upgraded to, and what it learns.

use rustc_hash::FxHashSet;
use spellwright_core::words::{or_list, with_article};
use spellwright_core::*;

use super::draft::{Draft, Outcome, price};
use super::{Planner, Step, Way};

const MOST_UPGRADES: usize = 4;
/// Upgrades that branch multiply the lines. No unit of a real mod begins more than 48.
const MOST_LINES: usize = 256;
/// Promotions may need one another in a circle.
const DEEPEST: u32 = 12;
/// No unit gets this far, and the experience for it would overflow.
const HIGHEST_LEVEL: i32 = 100;

/// A unit that has been come by, and the types that it is then upgraded to.
type Career = (Draft, Vec<UnitTypeId>);

impl Planner<'_> {
    /// Every way to a unit of one of these types.
    pub(super) fn careers(&self, casters: &IdSet<UnitTypeId>) -> Vec<Outcome<Career>> {
        let mut careers = Vec::new();
        let mut start = |first: UnitTypeId, draft: &dyn Fn() -> Outcome<Draft>| {
            let lines = self.lines(first, casters);
            if lines.is_empty() {
                return;
            }
            match draft() {
                Ok(draft) => careers.extend(
                    lines
                        .iter()
                        .map(|line| Ok((draft.clone(), line[1..].to_vec()))),
                ),
                Err(obstacle) if casters.contains(first) => careers.push(Err(obstacle)),
                Err(_) => {}
            }
        };
        for unit in self.distinct_units() {
            start(unit.unit_type, &|| {
                let mut draft = self.start.clone();
                draft.take(Step::Use(unit.id), 0.0);
                draft.unit = unit.clone();
                Ok(draft)
            });
        }
        for (unit_type, _) in self.catalog.units.iter() {
            start(unit_type, &|| self.recruit(unit_type));
        }
        careers
    }

    /// The chains of upgrades from one type to any of the casters, the shortest first.
    fn lines(&self, first: UnitTypeId, casters: &IdSet<UnitTypeId>) -> Vec<Vec<UnitTypeId>> {
        let mut lines = vec![vec![first]];
        for index in 0.. {
            let Some(line) = lines.get(index).cloned() else {
                break;
            };
            let onward = self
                .upgrades(line[line.len() - 1])
                .filter(|it| line.len() <= MOST_UPGRADES && !line.contains(it))
                .take(MOST_LINES - lines.len());
            lines.extend(onward.map(|next| [&line[..], &[next]].concat()));
        }
        lines.retain(|line| line.last().is_some_and(|&it| casters.contains(it)));
        lines
    }

    fn distinct_units(&self) -> Vec<Unit> {
        let mut units = Vec::new();
        self.world
            .units_of(self.player.id, &mut |unit| units.push(unit.clone()));
        units.sort_by_key(|unit| unit.id);
        let mut kinds = FxHashSet::default();
        units.retain(|it| {
            kinds.insert((
                it.unit_type,
                it.level,
                it.experience,
                it.duration,
                it.religion,
                it.promotions.clone(),
            ))
        });
        units
    }

    /// The player's own unit of a class.
    fn unit_of(&self, class: UnitClassId) -> Option<UnitTypeId> {
        let own = self
            .civilization()
            .and_then(|it| it.units.iter().find(|it| it.0 == class));
        own.map_or(self.catalog.usual_units[class], |it| it.1)
    }

    fn upgrades(&self, from: UnitTypeId) -> impl Iterator<Item = UnitTypeId> {
        let types = self.catalog.units[from]
            .upgrades
            .iter()
            .filter_map(|class| self.unit_of(class));
        types.filter(|&it| {
            let info = &self.catalog.units[it];
            info.stats.get("bDisableUpgradeTo") == 0
                && info
                    .upgrade_of
                    .is_none_or(|it| Some(it) == self.player.civilization)
        })
    }

    /// Trains a unit, or else summons it, or else hopes for it.
    fn recruit(&self, unit_type: UnitTypeId) -> Outcome<Draft> {
        let (info, name) = (&self.catalog.units[unit_type], self.name(unit_type));
        let mut draft = self.start.clone();
        draft.unit = self
            .catalog
            .new_unit(unit_type, self.player, Pos::default());
        draft.unit.id = self.world.next_unit_id();
        draft.picks = info.stats.get("iFreePromotionPick");
        let is_ours = info
            .class
            .is_none_or(|it| self.unit_of(it) == Some(unit_type));
        if let Some(cost) = info
            .recipe
            .cost
            .filter(|_| is_ours && info.stats.get("iMinLevel") <= 1)
        {
            self.check_limit(&draft, unit_type)?;
            self.prepare(&mut draft, &info.recipe, name, 0)?;
            draft.take(Step::Train(unit_type), price::HAMMER * f64::from(cost));
        } else if let Some((spell, cost)) = self.helper(self.unit_givers.get(&unit_type)) {
            draft.unit.duration = self.duration_from(spell, unit_type);
            draft.take(Step::Summon(unit_type, spell), cost + price::CAST);
        } else if !is_ours
            || info
                .recipe
                .civilization
                .is_some_and(|it| Some(it) != self.player.civilization)
        {
            return draft.fail(format!("{name} is not a unit of the player's civilization"));
        } else if info.recipe.cost.is_some() || info.stats.get("iMinLevel") > 1 {
            return draft.fail(format!("{name} cannot be trained, only upgraded to"));
        } else {
            draft.take(Step::FindUnit(unit_type), price::UNKNOWN);
        }
        Ok(draft)
    }

    fn duration_from(&self, spell: SpellId, unit_type: UnitTypeId) -> i32 {
        let effects = self
            .rules
            .spell(spell)
            .map(|it| it.written_effects(self.player.handicap))
            .unwrap_or_default();
        let creating = effects
            .iter()
            .find(|it| it.ids("CreateUnitType").contains(&unit_type));
        creating.map_or(0, |it| {
            it.number("iUnitDuration")
                .filter(|&turns| turns != 0)
                .unwrap_or(2)
                .max(0)
        })
    }

    fn check_limit(&self, draft: &Draft, unit_type: UnitTypeId) -> Outcome {
        let limit = self.catalog.units[unit_type]
            .class
            .and_then(|it| self.catalog.unit_limits[it].world);
        match limit.is_some_and(|most| self.world.count(Tally::UnitsEver(unit_type)) >= most) {
            true => draft.fail(format!("the world has had its {}", self.name(unit_type))),
            false => Ok(()),
        }
    }

    /// Takes a unit through its upgrades to all that a spell needs.
    pub(super) fn follow(
        &self,
        start: Draft,
        upgrades: &[UnitTypeId],
        needs: &[Need],
    ) -> Outcome<Way> {
        // Learning everything last shows what there is to learn; the levels that an upgrade asks
        // for anyway are then spent on that. What only an earlier type can learn needs them too.
        let wanted = needs.iter().flat_map(|need| {
            if let Need::Promotion(any) = need {
                &any[..]
            } else {
                &[]
            }
        });
        let late = self.live(start.clone(), upgrades, needs, &[]);
        let syllabus: Vec<PromotionId> = match &late {
            Ok(late) => late
                .steps
                .iter()
                .filter_map(|it| {
                    if let Step::Promote(it) = it.0 {
                        Some(it)
                    } else {
                        None
                    }
                })
                .collect(),
            Err(_) => wanted.copied().collect(),
        };
        if upgrades.is_empty() || syllabus.is_empty() {
            return late;
        }
        match (self.live(start, upgrades, needs, &syllabus), late) {
            (Ok(early), Ok(late)) => Ok(if early.cost() < late.cost() {
                early
            } else {
                late
            }),
            (early, late) => late.or_else(|obstacle| early.map_err(|_| obstacle)),
        }
    }

    fn live(
        &self,
        mut draft: Draft,
        upgrades: &[UnitTypeId],
        needs: &[Need],
        syllabus: &[PromotionId],
    ) -> Outcome<Way> {
        for &next in upgrades {
            for &promotion in syllabus {
                let mut attempt = draft.clone();
                if self.earn(&mut attempt, promotion, 0).is_ok() && attempt.is_certain_since(&draft)
                {
                    draft = attempt;
                }
            }
            self.upgrade(&mut draft, next)?;
        }
        // The state religion comes last, since other steps may pass through another.
        let (last, first): (Vec<_>, Vec<_>) = needs.iter().partition(|it| {
            matches!(
                it,
                Need::StateReligion(_) | Need::NoPromotion(_) | Need::Level(_)
            )
        });
        first
            .into_iter()
            .chain(last)
            .try_for_each(|need| self.meet(&mut draft, need))?;
        Ok(Way {
            caster: draft.unit.unit_type,
            steps: draft.steps,
        })
    }

    fn meet(&self, draft: &mut Draft, need: &Need) -> Outcome {
        let (unit, rules) = (&draft.unit, Mechanics::new(self.catalog, self.world));
        let who = || with_article(self.name(unit.unit_type));
        match *need {
            Need::Promotion(ref any) => draft.cheapest(any, |draft, it| self.learn(draft, it, 0)),
            Need::NoPromotion(it) if unit.promotions.contains(it) => {
                draft.fail(format!("{} has {}", who(), self.name(it)))
            }
            Need::Level(level) => self.reach_level(draft, level),
            Need::UnitReligion(ref any) if !unit.religion.is_some_and(|it| any.contains(&it)) => {
                draft.fail(format!(
                    "{} does not follow {}",
                    who(),
                    or_list(any.iter().map(|&it| self.name(it)))
                ))
            }
            Need::Alive if !rules.is_alive(unit) => draft.fail(format!("{} is not alive", who())),
            Need::Permanent if unit.duration != 0 => {
                draft.fail(format!("{} is only temporary", who()))
            }
            Need::StateReligion(ref any) => {
                draft.cheapest(any, |draft, it| self.convert(draft, it))
            }
            Need::Tech(tech) => self.research(draft, tech),
            Need::BuildingClass(class) => self.own_class(draft, class, 0),
            Need::Building(building) => self.build(draft, building, 0),
            _ => Ok(()),
        }
    }

    fn upgrade(&self, draft: &mut Draft, next: UnitTypeId) -> Outcome {
        let (info, name) = (&self.catalog.units[next], self.name(next));
        let is_special = info.recipe.religion.is_some() || info.recipe.alignment.is_some();
        let is_other_race = |it: PromotionId| {
            let promotion = &self.catalog.promotions[it];
            promotion.race && !promotion.not_alive && !draft.unit.promotions.contains(it)
        };
        let is_other_faith = draft
            .unit
            .religion
            .zip(info.religion)
            .is_some_and(|(own, asked)| own != asked);
        if is_other_faith
            || draft.unit.duration != 0
            || (!is_special && info.free_promotions.iter().any(is_other_race))
        {
            return draft.fail(format!(
                "{} cannot be upgraded to {name}",
                with_article(self.name(draft.unit.unit_type))
            ));
        }
        self.check_limit(draft, next)?;
        self.reach_level(draft, info.stats.get("iMinLevel"))?;
        self.prepare(draft, &info.recipe, name, 0)?;
        let old_cost = self.catalog.units[draft.unit.unit_type]
            .recipe
            .cost
            .unwrap_or(0);
        let hammers = info
            .recipe
            .cost
            .unwrap_or(0)
            .saturating_sub(old_cost)
            .max(0);
        draft.take(
            Step::Upgrade(next),
            price::CAST + price::HAMMER * f64::from(hammers),
        );
        draft.unit = Mechanics::new(self.catalog, self.world).upgraded(&draft.unit, next);
        draft.picks = draft
            .picks
            .saturating_add(info.stats.get("iFreePromotionPick"));
        Ok(())
    }

    fn reach_level(&self, draft: &mut Draft, level: i32) -> Outcome {
        if level <= draft.unit.level {
            return Ok(());
        }
        if level > HIGHEST_LEVEL
            || draft.unit.duration != 0
            || self.catalog.units[draft.unit.unit_type].combat.is_none()
        {
            return draft.fail(format!(
                "{} cannot reach level {level}",
                with_article(self.name(draft.unit.unit_type))
            ));
        }
        let experience = ((level.max(1) - 1).pow(2) + 1).max(draft.unit.experience);
        draft.take(
            Step::Level(level),
            price::EXPERIENCE * f64::from(experience - draft.unit.experience.max(0)),
        );
        (draft.unit.level, draft.unit.experience) = (level, experience);
        Ok(())
    }

    /// Earns a promotion, or else receives it from a spell, or else hopes for it.
    fn learn(&self, draft: &mut Draft, promotion: PromotionId, depth: u32) -> Outcome {
        let mut attempt = draft.clone();
        let earned = self.pursue(&mut attempt, |it| self.earn(it, promotion, depth));
        let Err(obstacle) = earned else {
            *draft = attempt;
            return Ok(());
        };
        let needs = &self.catalog.promotions[promotion].prereqs;
        let is_ever_earned =
            needs.min_level >= 0 && !needs.combats.is_empty() && !self.is_never_picked(promotion);
        let is_born_with = || {
            self.catalog
                .units
                .iter()
                .any(|it| it.1.free_promotions.contains(promotion))
        };
        match self.helper(self.promotion_givers.get(&promotion)) {
            Some((spell, cost)) => draft.take(Step::Receive(promotion, spell), cost + price::CAST),
            None if is_ever_earned
                || (is_born_with() && !self.catalog.promotions[promotion].equipment) =>
            {
                return Err(obstacle);
            }
            None => draft.take(Step::FindPromotion(promotion), price::UNKNOWN),
        }
        self.grant(draft, promotion)
    }

    fn is_never_picked(&self, promotion: PromotionId) -> bool {
        self.catalog.promotions[promotion].race || self.catalog.promotions[promotion].equipment
    }

    fn earn(&self, draft: &mut Draft, promotion: PromotionId, depth: u32) -> Outcome {
        if draft.unit.promotions.contains(promotion) {
            return Ok(());
        }
        let needs = &self.catalog.promotions[promotion].prereqs;
        let rules = Mechanics::new(self.catalog, self.world);
        if depth > DEEPEST || needs.min_level < 0 || !rules.suits_promotion(&draft.unit, promotion)
        {
            return self.cannot_learn(draft, promotion);
        }
        needs
            .all_of
            .iter()
            .try_for_each(|&it| self.learn(draft, it, depth + 1))?;
        draft.cheapest(&needs.one_of, |draft, it| self.learn(draft, it, depth + 1))?;
        needs.tech.map_or(Ok(()), |it| self.research(draft, it))?;
        needs.bonus.map_or(Ok(()), |it| self.connect(draft, it))?;
        needs
            .state_religion
            .map_or(Ok(()), |it| self.convert(draft, it))?;
        // A level is gained by the pick itself, so the least level must be there before.
        self.reach_level(draft, needs.min_level)?;
        match draft.picks {
            ..=0 => self.reach_level(draft, draft.unit.level.saturating_add(1))?,
            _ => draft.picks -= 1,
        }
        if !rules.suits_promotion(&draft.unit, promotion) {
            return self.cannot_learn(draft, promotion);
        }
        draft.take(Step::Promote(promotion), 0.0);
        self.grant(draft, promotion)
    }

    fn grant(&self, draft: &mut Draft, promotion: PromotionId) -> Outcome {
        self.catalog.grant_all(&mut draft.unit, [promotion]);
        if draft.unit.promotions.contains(promotion) {
            Ok(())
        } else {
            self.cannot_learn(draft, promotion)
        }
    }

    fn cannot_learn(&self, draft: &Draft, promotion: PromotionId) -> Outcome {
        draft.fail(format!(
            "{} cannot get {}",
            with_article(self.name(draft.unit.unit_type)),
            self.name(promotion)
        ))
    }
}

impl Draft {
    fn is_certain_since(&self, earlier: &Self) -> bool {
        let added = &self.steps[earlier.steps.len()..];
        !added
            .iter()
            .any(|it| matches!(it.0, Step::FindPromotion(_) | Step::Receive(..)))
    }
}
