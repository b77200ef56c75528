//! Exact odds, in time linear in the entities.
//!
//! Each step runs once for every joint case of the factors that it reads and every way that its
//! dice can fall. Its results become one new factor in their place. After an entity's last step its
//! odds are noted and its details dropped, so that a chain of entities that share a limit, or a
//! stack that shares a tile, never has more cases than the thing that they share.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::explorer::Explorer;
use super::factors::{Factor, FactorId, Factors, merge_equal};
use super::view::{Reads, View};
use super::{Forecast, MOST_ENDINGS, anonymous, events, run_noting_gaps};
use crate::engine::overlay::{Counter, Mark};
use crate::engine::{Overlay, Plan, Step};
use crate::language::EntityKind;
use crate::spell::Effect;
use crate::world::State;
use crate::{Casting, Change, Entity, Tile, UnitId, World};

/// The most joint cases that one step may depend on.
const MOST_CASES: usize = 2048;
/// How often one step may be run, over all its cases and rolls, for each cast that sampling would take.
const RUNS_PER_SAMPLE: usize = 10;
/// As many runs are allowed however few the samples.
const LEAST_RUNS: usize = 1000;
/// The most runs with a wide roll, over all steps. Each may leave a case that is kept to the end.
const MOST_WIDE_RUNS: usize = 200_000;

/// The most cases that may be open at once, in all factors.
const MOST_OPEN_CASES: usize = 200_000;

/// The exact forecast, unless a step passes one of the bounds.
pub(super) fn forecast(plan: &Plan) -> Option<Forecast> {
    match solve(plan, true) {
        // Few parts look at their neighbours in full, and those pay for it with more cases.
        Err(Obstacle::ReadsRetired) => solve(plan, false).ok(),
        result => result.ok(),
    }
}

fn solve(plan: &Plan, retires: bool) -> Result<Forecast, Obstacle> {
    let world = plan.attempt.scene.world;
    let mut solver = Solver {
        plan,
        factors: Factors::new(world),
        retired: FxHashSet::default(),
        effaced: FxHashSet::default(),
        next_unit_id: world.next_unit_id(),
        wide_runs: 0,
        endings: 0,
        forecast: Forecast::default(),
    };
    for step in plan.steps() {
        solver.advance(step)?;
        if let Step::Apply(effect, entity) = step
            && retires
        {
            solver.retire_if_done(entity, effect);
        }
        if solver.endings > MOST_ENDINGS || solver.factors.size > MOST_OPEN_CASES {
            return Err(Obstacle::TooEntangled);
        }
    }
    Ok(solver.finish())
}

struct Solver<'a> {
    plan: &'a Plan<'a>,
    factors: Factors<'a>,
    retired: FxHashSet<Entity>,
    effaced: FxHashSet<Entity>,
    /// Above every id of every case, so that units created by different steps never share one.
    next_unit_id: UnitId,
    wide_runs: usize,
    /// How many the forecast holds.
    endings: usize,
    forecast: Forecast,
}

enum Exploration {
    Done(Factor),
    DependsOn(BTreeSet<FactorId>),
}

enum Obstacle {
    ReadsRetired,
    TooEntangled,
}

impl Solver<'_> {
    fn advance(&mut self, step: Step) -> Result<(), Obstacle> {
        let mut joined = BTreeSet::new();
        loop {
            match self.explore(step, &joined)? {
                Exploration::Done(factor) => {
                    joined
                        .into_iter()
                        .for_each(|id| drop(self.factors.take(id)));
                    self.factors.insert(factor);
                    return Ok(());
                }
                Exploration::DependsOn(more) => joined.extend(more),
            }
        }
    }

    fn explore(
        &mut self,
        step: Step,
        joined: &BTreeSet<FactorId>,
    ) -> Result<Exploration, Obstacle> {
        let cases = self
            .factors
            .product(joined, MOST_CASES)
            .ok_or(Obstacle::TooEntangled)?;
        let samples = self.plan.attempt.engine.most_samples as usize;
        let most_runs = samples.saturating_mul(RUNS_PER_SAMPLE).max(LEAST_RUNS);
        let reads = Reads::default();
        let mut next_unit_id = self.next_unit_id;
        let mut results = Factor::new();
        let mut gaps = self.forecast.gaps.clone();
        let mut told = Vec::new();
        let mut lasting: Option<Vec<Change>> = None;
        for (case, chance) in &cases {
            let view = View {
                factors: &self.factors,
                joined,
                case,
                retired: &self.retired,
                effaced: &self.effaced,
                next_unit_id: self.next_unit_id,
                reads: &reads,
            };
            let mut dice = Explorer::default();
            loop {
                let mut casting = Casting::new(self.plan, Overlay::resuming(&view), &mut dice);
                run_noting_gaps(&mut casting, step, &mut gaps);
                next_unit_id = next_unit_id.max(casting.world().next_unit_id());
                let is_interpreted = casting.work() > 0;
                let edits = casting.overlay.into_edits();
                if !reads.undecided.borrow().is_empty() {
                    return Ok(Exploration::DependsOn(reads.undecided.take()));
                }
                if reads.retired.get() {
                    return Err(Obstacle::ReadsRetired);
                }
                self.wide_runs += usize::from(dice.has_wide_roll());
                // Factors hold entities only, so treaties and details must not hang on the dice.
                let (readable, remarks): (Vec<Change>, Vec<Change>) = (edits.changes.iter())
                    .filter(|it| it.entity().is_none())
                    .cloned()
                    .partition(events::is_readable);
                if *lasting.get_or_insert_with(|| readable.clone()) != readable
                    || dice.gave_up()
                    || (is_interpreted && dice.has_forked())
                    || results.len() == most_runs
                    || self.wide_runs > MOST_WIDE_RUNS
                {
                    return Err(Obstacle::TooEntangled);
                }
                let remarks = events::net(&remarks, next_unit_id).into_iter();
                told.extend(remarks.map(|it| (it, chance * dice.chance())));
                results.push((case.followed_by(edits), chance * dice.chance()));
                if !dice.advance() {
                    break;
                }
            }
        }
        self.next_unit_id = next_unit_id;
        self.forecast.gaps = gaps;
        self.forecast.events.extend(merge_equal(told));
        for change in lasting.into_iter().flatten() {
            self.factors.certain.apply(change);
        }
        Ok(Exploration::Done(results))
    }

    /// Retires what no later step should read in full. The view catches any that does.
    fn retire_if_done(&mut self, entity: Entity, effect: usize) {
        let effects = self.plan.effects();
        if effects[effect..].iter().any(Effect::is_scripted) {
            return;
        }
        let later = |test: &dyn Fn(&Effect) -> bool| effects[effect + 1..].iter().any(test);
        let tiles_follow = later(&|it| it.kind == EntityKind::Tile);
        match entity {
            Entity::Unit(id) => {
                let is_caster = id == self.plan.attempt.scene.caster.unit.id;
                if !later(&|it| {
                    it.kind == EntityKind::Unit
                        && !it.created_only
                        && (is_caster || !it.caster_only)
                }) {
                    self.retire(entity, tiles_follow);
                }
            }
            Entity::Tile(at) if !tiles_follow => {
                let start = self.plan.attempt.scene.world;
                // One that is elsewhere in another case may matter to a later tile.
                let is_done =
                    |&id: &UnitId| id >= start.next_unit_id() && self.factors.is_only_at(id, at);
                let created: Vec<UnitId> = self.factors.visitors(at).filter(is_done).collect();
                created
                    .into_iter()
                    .for_each(|id| self.retire(Entity::Unit(id), false));
                if !later(&|it| it.reads_tiles) {
                    self.retire(entity, true);
                }
            }
            Entity::City(_) if !later(&|it| it.kind != EntityKind::Player) => {
                self.retire(entity, false)
            }
            _ => {}
        }
    }

    /// Notes an entity's odds and forgets its details, except perhaps its outline.
    fn retire(&mut self, entity: Entity, keep_outline: bool) {
        self.note_resistance(entity);
        if let Some(home) = self.factors.home(entity) {
            self.note_endings(entity, home);
            self.retired.insert(entity);
            let certain = State::of(&self.factors.certain, entity);
            let mut factor = self.factors.take(home);
            for (case, _) in &mut factor {
                let state = case.states.remove(&entity);
                let outline = state
                    .map(|state| outline(state, &certain))
                    .filter(|it| *it != certain);
                match outline {
                    Some(outline) if keep_outline => _ = case.states.insert(entity, outline),
                    Some(_) => _ = self.effaced.insert(entity),
                    None => {}
                }
            }
            self.factors.insert(factor);
        }
        self.forget(Mark::Finished(entity));
        if let Entity::Unit(id) = entity {
            self.forget(Mark::Resisted(id));
            self.forget(Mark::Yielded(id));
        }
    }

    fn forget(&mut self, mark: Mark) {
        let counter = Counter::Mark(mark);
        for id in self.factors.contributors(counter).collect::<Vec<_>>() {
            let mut factor = self.factors.take(id);
            for (case, _) in &mut factor {
                case.counters.remove(&counter);
            }
            self.factors.insert(factor);
        }
    }

    fn note_resistance(&mut self, entity: Entity) {
        if let Entity::Unit(id) = entity {
            let chance = self.factors.chance_of(Mark::Resisted(id));
            if chance > 0.0 {
                self.forecast.resistance.entry(id).or_insert(chance);
            }
        }
    }

    fn note_endings(&mut self, entity: Entity, home: FactorId) {
        let certain = State::of(&self.factors.certain, entity);
        let endings = self.factors.cases(home).iter().map(|(case, chance)| {
            (
                case.states.get(&entity).unwrap_or(&certain).clone(),
                *chance,
            )
        });
        self.note(entity, merge_equal(endings.collect()));
    }

    fn note(&mut self, entity: Entity, endings: Vec<(State, f64)>) {
        let first_new_id = self.plan.attempt.scene.world.next_unit_id();
        if matches!(entity, Entity::Unit(id) if id >= first_new_id) {
            let created = endings
                .iter()
                .filter_map(|(state, chance)| Some((anonymous(state.as_unit()?), *chance)));
            self.forecast.creations.extend(created);
        } else {
            self.endings += endings.len();
            self.forecast.endings.insert(entity, endings);
        }
    }

    fn finish(mut self) -> Forecast {
        for step in self.plan.steps() {
            if let Step::Apply(_, entity) = step {
                self.note_resistance(entity);
            }
        }
        let certain = self.factors.certain.edits.states.keys().copied();
        let changed = certain.chain(self.factors.uncertain_entities());
        let open: BTreeSet<Entity> = changed.filter(|it| !self.retired.contains(it)).collect();
        for entity in open {
            match self.factors.home(entity) {
                Some(home) => self.note_endings(entity, home),
                None => self.note(
                    entity,
                    vec![(State::of(&self.factors.certain, entity), 1.0)],
                ),
            }
        }

        let world = self.plan.attempt.scene.world;
        let teams: BTreeSet<_> = world
            .player_ids()
            .into_iter()
            .filter_map(|it| world.team_of(it))
            .collect();
        let wars = teams
            .into_iter()
            .map(|team| (team, self.factors.chance_of(Mark::War(team))));
        let own = self.plan.attempt.scene.caster.player.team;
        let is_open = |team| !self.factors.certain.relation(own, team).at_war;
        self.forecast.wars = wars
            .filter(|&(team, chance)| chance > 0.0 && is_open(team))
            .collect();
        let lasting = events::net(&self.factors.certain.edits.changes, world.next_unit_id());
        self.forecast
            .events
            .splice(..0, lasting.into_iter().map(|it| (it, 1.0)));
        self.forecast
    }
}

/// What others may still ask of a retired entity: whether a tile is water, and where a unit is.
/// The rest is taken from `certain`, so that cases which differ only there become one.
fn outline(state: State, certain: &State) -> State {
    match (state, certain) {
        (State::Tile(at, tile), State::Tile(_, base)) if tile.is_water() != base.is_water() => {
            let plot = tile.plot;
            State::Tile(at, Tile { plot, ..*base })
        }
        (State::Tile(..), _) => certain.clone(),
        (State::Unit(unit), State::Unit(base)) if unit.at == base.at => certain.clone(),
        (state, _) => state,
    }
}
