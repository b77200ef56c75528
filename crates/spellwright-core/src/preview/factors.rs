//! A world that is partly uncertain, stored as independent pieces.
//!
//! What is the same whatever the dice do is kept once. The rest is split into factors, each a list
//! of cases with their chances. Factors are independent, so the distribution over whole worlds is
//! their product and is never written out.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::engine::Overlay;
use crate::engine::overlay::{Counter, Edits, Mark, Marks};
use crate::world::State;
use crate::{Entity, Pos, UnitId, World};

pub(super) type FactorId = usize;

/// One way in which the dice may have fallen, as its difference from what is certain.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Case {
    pub states: BTreeMap<Entity, State>,
    pub counters: BTreeMap<Counter, i32>,
}

/// Cases that exclude one another. Their chances add up to 1.
pub(super) type Factor = Vec<(Case, f64)>;

pub(super) struct Factors<'a> {
    pub certain: Overlay<'a>,
    factors: FxHashMap<FactorId, Factor>,
    next_id: FactorId,
    /// The cases of all factors together.
    pub size: usize,
    /// The one factor on which each uncertain entity depends.
    homes: FxHashMap<Entity, FactorId>,
    /// Counters only add up, so any number of factors may contribute to one.
    contributors: FxHashMap<Counter, BTreeSet<FactorId>>,
    /// The uncertain units that have stood on each tile in some case.
    visitors: FxHashMap<Pos, BTreeSet<UnitId>>,
}

impl Case {
    /// This case, and then a step's edits.
    pub fn followed_by(&self, edits: Edits) -> Self {
        let mut case = self.clone();
        case.states.extend(edits.states);
        edits
            .counters
            .into_iter()
            .for_each(|(counter, amount)| case.add(counter, amount));
        case
    }

    /// Both cases at once. They come from different factors, so share no entity.
    fn joined_with(&self, other: &Self) -> Self {
        let mut case = self.clone();
        case.states.extend(
            other
                .states
                .iter()
                .map(|(&entity, state)| (entity, state.clone())),
        );
        other
            .counters
            .iter()
            .for_each(|(&counter, &amount)| case.add(counter, amount));
        case
    }

    fn add(&mut self, counter: Counter, amount: i32) {
        let sum = self.counters.remove(&counter).unwrap_or(0) + amount;
        if sum != 0 {
            self.counters
                .insert(counter, if counter.is_flag() { 1 } else { sum });
        }
    }
}

impl<'a> Factors<'a> {
    pub fn new(world: &'a dyn World) -> Self {
        Self {
            certain: Overlay::new(world),
            factors: FxHashMap::default(),
            next_id: 0,
            size: 0,
            homes: FxHashMap::default(),
            contributors: FxHashMap::default(),
            visitors: FxHashMap::default(),
        }
    }

    pub fn cases(&self, id: FactorId) -> &[(Case, f64)] {
        self.factors.get(&id).map_or(&[], Vec::as_slice)
    }

    pub fn home(&self, entity: Entity) -> Option<FactorId> {
        self.homes.get(&entity).copied()
    }

    pub fn uncertain_entities(&self) -> impl Iterator<Item = Entity> {
        self.homes.keys().copied()
    }

    pub fn contributors(&self, counter: Counter) -> impl Iterator<Item = FactorId> {
        self.contributors
            .get(&counter)
            .into_iter()
            .flatten()
            .copied()
    }

    pub fn visitors(&self, at: Pos) -> impl Iterator<Item = UnitId> {
        self.visitors.get(&at).into_iter().flatten().copied()
    }

    /// Whether a unit is on no other tile in any case.
    pub fn is_only_at(&self, id: UnitId, at: Pos) -> bool {
        let entity = Entity::Unit(id);
        let cases = self.home(entity).map_or(&[][..], |home| self.cases(home));
        let units = cases
            .iter()
            .filter_map(|(case, _)| case.states.get(&entity)?.as_unit());
        units
            .chain(self.certain.unit(id).as_deref())
            .all(|unit| unit.at == at)
    }

    /// The chance that a mark has been set.
    pub fn chance_of(&self, mark: Mark) -> f64 {
        if self.certain.mark(mark) > 0 {
            return 1.0;
        }
        let counter = Counter::Mark(mark);
        let chance_unset = |id| {
            let unset = self
                .cases(id)
                .iter()
                .filter(|(case, _)| !case.counters.contains_key(&counter));
            unset.map(|(_, chance)| chance).sum::<f64>()
        };
        1.0 - self
            .contributors(counter)
            .map(chance_unset)
            .product::<f64>()
    }

    /// The joint cases of several factors, unless there are more than `most`.
    pub fn product(&self, ids: &BTreeSet<FactorId>, most: usize) -> Option<Factor> {
        let mut joint = vec![(Case::default(), 1.0)];
        for cases in ids.iter().map(|&id| self.cases(id)) {
            if joint.len() * cases.len() > most {
                return None;
            }
            let extend = |(case, chance): &(Case, f64)| {
                let join = |(other, odds): &(Case, f64)| (case.joined_with(other), chance * odds);
                cases.iter().map(join).collect::<Vec<_>>()
            };
            joint = joint.iter().flat_map(extend).collect();
        }
        Some(joint)
    }

    pub fn take(&mut self, id: FactorId) -> Factor {
        let factor = self.factors.remove(&id).unwrap_or_default();
        self.size -= factor.len();
        for (case, _) in &factor {
            for entity in case.states.keys() {
                self.homes.remove(entity);
            }
            for counter in case.counters.keys() {
                self.contributors.entry(*counter).or_default().remove(&id);
            }
        }
        factor
    }

    /// Adds a factor. Equal cases become one, and what all cases share becomes certain.
    pub fn insert(&mut self, mut factor: Factor) {
        self.hoist_shared(&mut factor);
        let factor = merge_equal(factor);
        if factor.len() < 2 {
            return;
        }
        let id = self.next_id;
        self.next_id += 1;
        self.size += factor.len();
        for (case, _) in &factor {
            for (&entity, state) in &case.states {
                self.homes.insert(entity, id);
                if let State::Unit(unit) = state {
                    self.visitors.entry(unit.at).or_default().insert(unit.id);
                }
            }
            for &counter in case.counters.keys() {
                self.contributors.entry(counter).or_default().insert(id);
            }
        }
        self.factors.insert(id, factor);
    }

    fn hoist_shared(&mut self, factor: &mut Factor) {
        let Some(((first, _), others)) = factor.split_first() else {
            return;
        };
        let mut shared = first.clone();
        for (case, _) in others {
            shared
                .states
                .retain(|entity, state| case.states.get(entity) == Some(state));
            shared
                .counters
                .retain(|counter, amount| case.counters.get(counter) == Some(amount));
        }
        for (case, _) in factor {
            case.states
                .retain(|entity, _| !shared.states.contains_key(entity));
            case.counters
                .retain(|counter, _| !shared.counters.contains_key(counter));
        }
        shared
            .states
            .into_iter()
            .for_each(|(entity, state)| self.certain.store(entity, state));
        shared
            .counters
            .into_iter()
            .for_each(|(counter, amount)| self.certain.add(counter, amount));
    }
}

/// Adds up the chances of equal values, keeping the order in which they first occur.
pub(super) fn merge_equal<T: Eq + std::hash::Hash>(weighted: Vec<(T, f64)>) -> Vec<(T, f64)> {
    if weighted.len() < 2 {
        return weighted;
    }
    let mut merged: FxHashMap<T, (usize, f64)> = FxHashMap::default();
    for (place, (value, chance)) in weighted.into_iter().enumerate() {
        merged.entry(value).or_insert((place, 0.0)).1 += chance;
    }
    let mut merged: Vec<_> = merged.into_iter().collect();
    merged.sort_unstable_by_key(|&(_, (place, _))| place);
    merged
        .into_iter()
        .map(|(value, (_, chance))| (value, chance))
        .collect()
}
