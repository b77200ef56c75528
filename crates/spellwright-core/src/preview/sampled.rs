//! Odds from many casts, for spells whose entities are too entangled to enumerate.

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Forecast, MOST_ENDINGS, anonymous, events, run_noting_gaps};
use crate::engine::overlay::{Counter, Edits, Mark};
use crate::engine::{Overlay, Plan};
use crate::world::State;
use crate::{Casting, Change, Entity, GameRandom, Unit, UnitId};

const LEAST_SAMPLES: u32 = 100;
/// A large area or a long script gets fewer samples, so that they add up to about this many steps.
const STEP_BUDGET: u64 = 5_000_000;
/// How many of an interpreter's steps cost as much as one of a cast.
const WORK_PER_STEP: u64 = 2;

/// Fixed, so that the same question always gets the same answer.
const SEED: u32 = 20_100_116;

pub(super) fn forecast(plan: &Plan) -> Forecast {
    let start = plan.attempt.scene;
    let steps = plan.steps().count() as u64;
    let first_new_id = start.world.next_unit_id();
    let (mut samples, mut spent) = (0, 0_u64);
    let mut dice = GameRandom::new(SEED);
    let mut seen = Sightings::default();
    let mut gaps = Vec::new();
    let most = plan.attempt.engine.most_samples;
    while samples < most {
        let is_used_up = spent.saturating_add(steps) > STEP_BUDGET && samples >= LEAST_SAMPLES;
        if is_used_up || seen.endings.0.len() >= MOST_ENDINGS {
            break;
        }
        let mut casting = Casting::new(plan, Overlay::new(start.world), &mut dice);
        plan.steps()
            .for_each(|step| run_noting_gaps(&mut casting, step, &mut gaps));
        casting.declare_wars();
        samples += 1;
        // One step can create a thousand units, each of which costs as much as a step.
        let created = casting
            .world()
            .next_unit_id()
            .0
            .saturating_sub(first_new_id.0);
        let cost = (steps + casting.work() / WORK_PER_STEP).max(u64::from(created));
        spent = spent.saturating_add(cost);
        seen.record(casting.overlay.into_edits(), first_new_id);
        // A script that runs away would use up its whole allowance in every sample.
        if !gaps.is_empty() && spent > STEP_BUDGET {
            break;
        }
    }

    let mut forecast = Forecast {
        samples: Some(samples),
        gaps,
        ..Forecast::default()
    };
    for ((entity, state), chance) in seen.endings.chances(samples) {
        forecast
            .endings
            .entry(entity)
            .or_default()
            .push((state, chance));
    }
    forecast.resistance = seen.resisted.chances(samples).collect();
    forecast.creations = seen
        .creations
        .chances(samples)
        .map(|((unit, _), chance)| (unit, chance))
        .collect();
    forecast.events = seen.events.chances(samples).collect();
    forecast
}

#[derive(Default)]
struct Sightings {
    endings: Frequencies<(Entity, State)>,
    resisted: Frequencies<UnitId>,
    /// With the number of its like that the same cast has created, itself included.
    creations: Frequencies<(Unit, u32)>,
    events: Frequencies<Change>,
}

impl Sightings {
    fn record(&mut self, edits: Edits, first_new_id: UnitId) {
        let mut copies: FxHashMap<Unit, u32> = FxHashMap::default();
        for (entity, state) in edits.states.into_iter().collect::<BTreeMap<_, _>>() {
            if !matches!(entity, Entity::Unit(id) if id >= first_new_id) {
                self.endings.add((entity, state));
            } else if let Some(unit) = state.as_unit().map(anonymous) {
                let copy = copies.entry(unit.clone()).or_default();
                *copy += 1;
                self.creations.add((unit, *copy));
            }
        }
        for counter in edits.counters.into_keys() {
            if let Counter::Mark(Mark::Resisted(unit)) = counter {
                self.resisted.add(unit);
            }
        }
        let events = events::net(&edits.changes, first_new_id);
        events.into_iter().for_each(|event| self.events.add(event));
    }
}

/// How often each value was seen, and in which order they first appeared.
struct Frequencies<T>(FxHashMap<T, (usize, u32)>);

impl<T> Default for Frequencies<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Eq + Hash> Frequencies<T> {
    fn add(&mut self, value: T) {
        let place = self.0.len();
        self.0.entry(value).or_insert((place, 0)).1 += 1;
    }

    fn chances(self, samples: u32) -> impl Iterator<Item = (T, f64)> {
        let mut seen: Vec<_> = self.0.into_iter().collect();
        seen.sort_unstable_by_key(|&(_, (place, _))| place);
        seen.into_iter()
            .map(move |(value, (_, count))| (value, f64::from(count) / f64::from(samples)))
    }
}
