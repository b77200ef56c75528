//! Which units can come to have which promotions.

use super::conflicts::{required_promotions, types_that_fit};
use crate::conditions::Condition;
use crate::language::Value;
use crate::words::and_list;
use crate::{Catalog, Family, Id, IdSet, PromotionId, Ruleset, UnitTypeId};

/// The `iMinLevel` of a promotion that cannot be bought with experience.
const NEVER_BOUGHT: i32 = -1;

/// Why no type that fits the demands can have all the promotions that they ask for.
pub fn unreachable_promotion(
    demands: &[&Condition],
    rules: &Ruleset,
    is_granted: &dyn Fn(PromotionId) -> bool,
) -> Option<String> {
    let catalog = rules.catalog();
    let required: Vec<PromotionId> = demands
        .iter()
        .flat_map(|it| required_promotions(it))
        .collect();
    if required.is_empty()
        || [Family::UnitType, Family::Promotion]
            .iter()
            .any(|&it| catalog.names.is_open(it))
    {
        return None;
    }
    let types: Vec<UnitTypeId> = types_that_fit(demands, catalog).collect();
    let has_all_alone = |&unit_type: &UnitTypeId| {
        let career = Career {
            catalog,
            types: vec![unit_type],
            is_granted: &|_| false,
        };
        required.iter().all(|&it| career.may_have(it))
    };
    if types.iter().any(has_all_alone) {
        return None;
    }

    let given: IdSet<PromotionId> =
        named_by_spells(rules, &["AddPromotion", "CreateUnitPromotion"]);
    let converted: IdSet<UnitTypeId> = named_by_spells(rules, &["ConvertUnitType"]);
    let is_granted = |promotion| given.contains(promotion) || is_granted(promotion);
    let lacking = |&unit_type: &UnitTypeId| {
        let mut career = Career::of(unit_type, catalog, &is_granted);
        // Any unit may have been converted, and kept what it had.
        if career.types.iter().any(|&it| converted.contains(it)) {
            career.types = catalog.names.all().collect();
        }
        let lacks = |&it: &PromotionId| !career.may_have(it);
        required.iter().copied().filter(lacks).collect::<Vec<_>>()
    };
    if types.iter().any(|it| lacking(it).is_empty()) {
        return None;
    }
    let fewest = types.iter().map(lacking).min_by_key(Vec::len)?;
    let promotions = and_list(fewest.iter().map(|&it| catalog.names.name(it)));
    Some(format!(
        "no unit that meets its other prerequisites has a way to get {promotions}"
    ))
}

fn named_by_spells<I: Id>(rules: &Ruleset, tags: &[&str]) -> IdSet<I> {
    let settings = rules
        .spells()
        .flat_map(|(_, spell)| spell.definition().all_settings());
    let lists = settings.filter_map(|it| match &it.value {
        Value::Ids(ids) if tags.contains(&it.tag.name) => Some(ids),
        _ => None,
    });
    lists
        .flatten()
        .flatten()
        .copied()
        .map(I::from_index)
        .collect()
}

/// A unit type, and all that can be upgraded to it.
struct Career<'a> {
    catalog: &'a Catalog,
    types: Vec<UnitTypeId>,
    is_granted: &'a dyn Fn(PromotionId) -> bool,
}

impl<'a> Career<'a> {
    fn of(
        last: UnitTypeId,
        catalog: &'a Catalog,
        is_granted: &'a dyn Fn(PromotionId) -> bool,
    ) -> Self {
        let mut types = vec![last];
        let mut explored = 0;
        while let Some(&later) = types.get(explored) {
            let class = catalog.units[later].class;
            let earlier = catalog
                .units
                .iter()
                .filter(|(_, it)| class.is_some_and(|class| it.upgrades.contains(class)));
            let new: Vec<UnitTypeId> = earlier
                .map(|(id, _)| id)
                .filter(|it| !types.contains(it))
                .collect();
            types.extend(new);
            explored += 1;
        }
        Self {
            catalog,
            types,
            is_granted,
        }
    }

    /// Gains what it can until nothing is left to gain. Following prerequisites back instead
    /// would take exponential time where they branch and join.
    fn may_have(&self, goal: PromotionId) -> bool {
        let line = self.leading_to(goal);
        let mut held = IdSet::new();
        while self.gain(&line, &mut held, &|_| false) {}
        // Asking about grants can be slow, so it waits until they matter.
        if !held.contains(goal) && self.gain(&line, &mut held, self.is_granted) {
            while self.gain(&line, &mut held, &|_| false) {}
        }
        held.contains(goal)
    }

    /// A promotion and all that could be needed to buy it, the most basic first.
    fn leading_to(&self, goal: PromotionId) -> Vec<PromotionId> {
        let mut line = vec![goal];
        let mut seen = IdSet::from_iter([goal]);
        let mut explored = 0;
        while let Some(&later) = line.get(explored) {
            explored += 1;
            if self.is_free(later) || !self.is_on_offer(later) {
                continue;
            }
            let needs = &self.catalog.promotions[later].prereqs;
            for &earlier in needs.all_of.iter().chain(&needs.one_of) {
                if !seen.contains(earlier) {
                    seen.insert(earlier);
                    line.push(earlier);
                }
            }
        }
        line.reverse();
        line
    }

    /// Goes through a line once, and tells whether anything was gained.
    fn gain(
        &self,
        line: &[PromotionId],
        held: &mut IdSet<PromotionId>,
        is_granted: &dyn Fn(PromotionId) -> bool,
    ) -> bool {
        let mut has_gained = false;
        for &it in line {
            if !held.contains(it) && (self.is_free(it) || self.can_buy(it, held) || is_granted(it))
            {
                held.insert(it);
                has_gained = true;
            }
        }
        has_gained
    }

    fn can_buy(&self, promotion: PromotionId, held: &IdSet<PromotionId>) -> bool {
        let needs = &self.catalog.promotions[promotion].prereqs;
        let has = |&it: &PromotionId| held.contains(it);
        self.is_on_offer(promotion)
            && needs.all_of.iter().all(has)
            && (needs.one_of.is_empty() || needs.one_of.iter().any(has))
    }

    fn is_free(&self, promotion: PromotionId) -> bool {
        let mut infos = self.types.iter().map(|&it| &self.catalog.units[it]);
        infos.any(|it| it.free_promotions.contains(promotion))
    }

    fn is_on_offer(&self, promotion: PromotionId) -> bool {
        let (units, needs) = (
            &self.catalog.units,
            &self.catalog.promotions[promotion].prereqs,
        );
        let mut combats = self.types.iter().filter_map(|&it| units[it].combat);
        needs.min_level != NEVER_BOUGHT && combats.any(|it| needs.combats.contains(it))
    }
}
