//! The fewest `<unit>` elements and option changes that give each level its wanted units.
//!
//! A nation type has only an ordinary and an expert table, and each level picks one of them for all
//! nations. That leaves so few choices that all are tried.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::Target;
use super::questions::{UNPLAYED, Values, unmarked_level, values_at};
use crate::{Key, Kind, Level, Rules, Value};

/// The tries double with each level that may change its table. FreeCol has six levels.
const MOST_LEVELS_SWITCHED: usize = 8;

#[derive(Default)]
pub struct UnitPlan {
    /// The levels whose `expertStartingUnits` changes, by id.
    pub switched: BTreeMap<String, bool>,
    /// Each unit to write, by its row and whether it is for the expert table. An heir holds a copy
    /// of its parent's units, so each nation type is edited by itself.
    pub units: BTreeMap<(Key, bool), Value>,
    /// The units that result, for each of the targets.
    pub results: Vec<Values>,
    cost: Cost,
}

/// What to avoid, the worst first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    missed: usize,
    /// Rows that no form asks about must not block an answer, so they follow where they have to:
    /// those of the custom level, and those of the nation type that nobody plays.
    side_effects: usize,
    elements: usize,
}

/// What a slot holds in the two tables.
#[derive(Clone, Copy)]
struct Slot<'a> {
    ordinary: Option<&'a Value>,
    expert: Option<&'a Value>,
}

impl<'a> Slot<'a> {
    fn unit(self, is_expert: bool) -> Option<&'a Value> {
        self.expert.filter(|_| is_expert).or(self.ordinary)
    }

    fn overlaid(self, written: Self) -> Self {
        Self {
            ordinary: written.ordinary.or(self.ordinary),
            expert: written.expert.or(self.expert),
        }
    }
}

impl UnitPlan {
    pub fn new(rules: &Rules, targets: &[Target]) -> Self {
        let ordinary = values_at(rules, &unmarked_level());
        let expert_level = Level {
            expert_units: true,
            ..unmarked_level()
        };
        let mut expert = values_at(rules, &expert_level);
        expert.retain(|key, _| has_expert(rules, key));

        let keys = targets
            .iter()
            .flat_map(|it| it.before.keys().chain(it.wanted.keys()));
        let keys = keys.chain(ordinary.keys()).chain(expert.keys());
        let keys: BTreeSet<&Key> = keys.filter(|key| key.kind == Kind::Unit).collect();
        let slot = |key| Slot {
            ordinary: ordinary.get(key),
            expert: expert.get(key),
        };
        let slots: Vec<_> = keys.into_iter().map(|key| (key, slot(key))).collect();

        let with_switches = |switches: usize| {
            let is_switched = |index| index < MOST_LEVELS_SWITCHED && (switches >> index) & 1 == 1;
            let levels = targets.iter().enumerate();
            let levels =
                levels.map(|(index, it)| (it, it.level.expert_units != is_switched(index)));
            Self::with_tables(&slots, &levels.collect::<Vec<_>>())
        };
        let plans = (0..1 << targets.len().min(MOST_LEVELS_SWITCHED)).filter_map(with_switches);
        // To switch nothing and write nothing is always among them.
        plans.min_by_key(|plan| plan.cost).unwrap_or_default()
    }

    /// The best plan when each level is, or is not, an expert one.
    fn with_tables(slots: &[(&Key, Slot)], levels: &[(&Target, bool)]) -> Option<Self> {
        let mut plan = Self {
            results: vec![Values::new(); levels.len()],
            ..Self::default()
        };
        for &(target, is_expert) in levels {
            if is_expert != target.level.expert_units {
                plan.switched.insert(target.level.id.clone(), is_expert);
            }
        }
        for &(key, present) in slots {
            let (cost, written) = best_edit(key, present, levels)?;
            plan.cost.missed += cost.missed;
            plan.cost.side_effects += cost.side_effects;
            for (is_expert, unit) in [(false, written.ordinary), (true, written.expert)] {
                plan.units
                    .extend(unit.map(|unit| ((key.clone(), is_expert), unit.clone())));
            }
            for (result, &(_, is_expert)) in plan.results.iter_mut().zip(levels) {
                let unit = present.overlaid(written).unit(is_expert);
                result.extend(unit.map(|unit| (key.clone(), unit.clone())));
            }
        }
        plan.cost.elements = plan.switched.len() + plan.units.len();
        Some(plan)
    }
}

fn has_expert(rules: &Rules, key: &Key) -> bool {
    let nation = rules.tables.nations.get(&key.subject);
    let mut units = nation.into_iter().flat_map(|it| &it.content.units);
    units.any(|unit| unit.slot == key.item && unit.level.is_some())
}

/// What to write for one slot, such that each level has either the wanted unit or its old one.
fn best_edit<'a>(
    key: &Key,
    present: Slot<'a>,
    levels: &[(&'a Target, bool)],
) -> Option<(Cost, Slot<'a>)> {
    let mut choices = vec![None];
    for (target, _) in levels {
        for unit in [target.wanted.get(key), target.before.get(key)] {
            choices.extend((!choices.contains(&unit)).then_some(unit));
        }
    }
    let judged = |written: Slot<'a>| {
        let mut cost = Cost {
            elements: written.ordinary.iter().chain(&written.expert).count(),
            ..Cost::default()
        };
        for &(target, is_expert) in levels {
            match present.overlaid(written).unit(is_expert) {
                unit if unit == target.wanted.get(key) => {}
                unit if unit == target.before.get(key) => cost.missed += 1,
                _ if target.level.is_custom() || key.subject == UNPLAYED => cost.side_effects += 1,
                _ => return None,
            }
        }
        Some((cost, written))
    };
    let edits = choices.iter().flat_map(|&ordinary| {
        let experts = choices.iter();
        experts.map(move |&expert| Slot { ordinary, expert })
    });
    edits.filter_map(judged).min_by_key(|(cost, _)| *cost)
}
