//! What a cast would do, and at what odds.

mod events;
mod exact;
mod explorer;
mod factors;
mod outcome;
mod sampled;
mod view;

use std::collections::BTreeMap;

pub use outcome::{DamageOdds, Outcome, Possibility};

use crate::engine::{Attempt, Plan, Step};
use crate::world::State;
use crate::{
    Castability, Casting, Change, Entity, Pos, ScriptFailure, TeamId, Unit, UnitId, Verdict,
};

/// What a spell would do if it were cast now and had no delay.
///
/// A spell that is disabled or hidden does nothing, so only its area is given.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// Whether it can be cast.
    pub verdict: Verdict,
    /// The tiles that it reaches, in order.
    pub area: Vec<Pos>,
    /// What the casting itself changes: the caster's mark, gold, the world spell.
    pub payment: Vec<Change>,
    /// The turns that pass before it lands.
    pub delay: i32,
    /// Each unit, tile, city and player that may change after the payment, or that rolls resistance.
    pub outcomes: Vec<Outcome>,
    /// Each unit that may be created, with its chance. Their ids mean nothing.
    pub creations: Vec<(Unit, f64)>,
    /// Each team on which the caster's may declare war, with its chance.
    pub wars: Vec<(TeamId, f64)>,
    /// What else may happen, with its chance: details, other wars and peace, messages, requests.
    pub events: Vec<(Change, f64)>,
    /// How many casts were sampled, where a script rolls or entities are too entangled.
    pub samples: Option<u32>,
    /// The scripts that gave no answer. What they would do is missing from the outcomes.
    pub gaps: Vec<ScriptFailure>,
    /// The spell's tags whose part is missing from the outcomes: the mod's own, and a `PyMiscast`.
    pub omitted_tags: Vec<String>,
    /// The chance that the caster fumbles, and pays no gold. The other chances allow for it.
    pub miscast: f64,
}

/// In how many ways all entities together may end. Each is kept until the preview is done.
const MOST_ENDINGS: usize = 400_000;

/// The raw result of either method.
#[derive(Default)]
struct Forecast {
    /// The states in which entities may end. An entity that never changes need not be listed.
    endings: BTreeMap<Entity, Vec<(State, f64)>>,
    resistance: BTreeMap<UnitId, f64>,
    creations: Vec<(Unit, f64)>,
    wars: Vec<(TeamId, f64)>,
    events: Vec<(Change, f64)>,
    samples: Option<u32>,
    gaps: Vec<ScriptFailure>,
}

impl Forecast {
    /// Allows for the chance that the effects run at all. Otherwise nothing changes.
    fn scale(&mut self, factor: f64) {
        let endings = self
            .endings
            .values_mut()
            .flatten()
            .map(|(_, chance)| chance);
        let creations = self.creations.iter_mut().map(|(_, chance)| chance);
        let wars = self.wars.iter_mut().map(|(_, chance)| chance);
        let chances = endings
            .chain(creations)
            .chain(wars)
            .chain(self.events.iter_mut().map(|(_, chance)| chance))
            .chain(self.resistance.values_mut());
        chances.for_each(|chance| *chance *= factor);
    }
}

impl Preview {
    /// Whether the odds are the whole truth: computed rather than sampled, and without gaps.
    pub fn is_exact(&self) -> bool {
        self.samples.is_none() && self.gaps.is_empty() && self.omitted_tags.is_empty()
    }

    /// What may happen to one entity, unless nothing can.
    pub fn outcome(&self, entity: Entity) -> Option<&Outcome> {
        let found = self
            .outcomes
            .binary_search_by_key(&entity, |outcome| outcome.entity);
        found.ok().map(|index| &self.outcomes[index])
    }

    pub(crate) fn empty(verdict: Verdict) -> Self {
        Self {
            verdict,
            area: Vec::new(),
            payment: Vec::new(),
            delay: 0,
            outcomes: Vec::new(),
            creations: Vec::new(),
            wars: Vec::new(),
            events: Vec::new(),
            samples: None,
            gaps: Vec::new(),
            omitted_tags: Vec::new(),
            miscast: 0.0,
        }
    }

    pub(crate) fn new(attempt: Attempt, verdict: Verdict) -> Self {
        let may_be_cast = matches!(verdict.state, Castability::Castable | Castability::Unknown);
        let mut preview = Self {
            delay: attempt.rule.delay,
            ..Self::empty(verdict)
        };
        preview.omitted_tags.clone_from(&attempt.rule.foreign_tags);
        if may_be_cast {
            preview.miscast = f64::from(attempt.miscast_chance()) / 100.0;
            let on_miscast = attempt
                .rule
                .on_miscast
                .as_ref()
                .filter(|_| preview.miscast > 0.0);
            preview
                .omitted_tags
                .extend(on_miscast.map(|it| it.tag.to_owned()));
        }
        let planned = attempt.with_plan(|plan, payment| {
            preview.area = plan.tiles().to_vec();
            if may_be_cast {
                preview.payment = payment.to_vec();
            }
            if may_be_cast && preview.miscast < 1.0 {
                preview.record(
                    plan,
                    exact::forecast(plan).unwrap_or_else(|| sampled::forecast(plan)),
                );
            }
        });
        preview.gaps.extend(planned.err());
        preview
    }

    fn record(&mut self, plan: &Plan, mut forecast: Forecast) {
        forecast.scale(1.0 - self.miscast);
        for &unit in forecast.resistance.keys() {
            forecast.endings.entry(Entity::Unit(unit)).or_default();
        }
        for (entity, endings) in forecast.endings {
            let resists = match entity {
                Entity::Unit(unit) => forecast.resistance.get(&unit).copied().unwrap_or(0.0),
                _ => 0.0,
            };
            self.outcomes
                .extend(Outcome::new(plan.attempt.scene, entity, &endings, resists));
        }
        forecast.creations.sort_by_key(|(unit, _)| unit.at);
        self.creations = forecast.creations;
        self.wars = forecast.wars;
        let own = plan.attempt.scene.caster.player.team;
        for (event, chance) in forecast.events {
            match event {
                Change::War(declarer, team) if declarer == own => self.wars.push((team, chance)),
                _ => self.events.push((event, chance)),
            }
        }
        self.wars.sort_by_key(|&(team, _)| team);
        self.samples = forecast.samples;
        self.gaps = forecast.gaps;
    }
}

/// Runs a step. A script that fails is noted once, and the preview goes on without the rest of it.
fn run_noting_gaps(casting: &mut Casting, step: Step, gaps: &mut Vec<ScriptFailure>) {
    if let Err(failure) = casting.run(step)
        && !gaps.contains(&failure)
    {
        gaps.push(failure);
    }
}

/// A created unit without its id, which depends on the rolls before it.
fn anonymous(unit: &Unit) -> Unit {
    Unit {
        id: UnitId::default(),
        ..unit.clone()
    }
}
