//! One case of an uncertain world, as a step sees it.
//!
//! A step is first run as if it depended on nothing uncertain. The view notes every factor that the
//! step turns out to read, so dependence is observed and no part has to declare it.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::factors::{Case, FactorId, Factors};
use crate::engine::overlay::{Counter, Mark, Marks};
use crate::world::State;
use crate::{
    City, Datum, DetailKey, Entity, Game, MapShape, Player, PlayerId, Pos, Relation, Tally, TeamId,
    TechId, Tile, Unit, UnitId, World,
};

pub(super) struct View<'a> {
    pub factors: &'a Factors<'a>,
    /// The factors that `case` decides.
    pub joined: &'a BTreeSet<FactorId>,
    pub case: &'a Case,
    /// The entities of which only their outline is still known.
    pub retired: &'a FxHashSet<Entity>,
    /// Those of them whose outline was uncertain, and is gone too.
    pub effaced: &'a FxHashSet<Entity>,
    pub next_unit_id: UnitId,
    pub reads: &'a Reads,
}

/// What a step read and the view could not answer. The step's result is void if there is any.
#[derive(Default)]
pub(super) struct Reads {
    pub undecided: RefCell<BTreeSet<FactorId>>,
    pub retired: Cell<bool>,
}

impl View<'_> {
    /// The entity's state in this case, if that differs from what is certain.
    fn whole(&self, entity: Entity) -> Option<&State> {
        if self.retired.contains(&entity) {
            self.reads.retired.set(true);
        }
        self.factors
            .home(entity)
            .into_iter()
            .for_each(|id| self.depend_on(id));
        self.case.states.get(&entity)
    }

    /// One yes-or-no question about an entity. There is no dependence if all cases agree on it.
    fn outline(&self, entity: Entity, question: impl Fn(&State) -> bool) -> bool {
        if self.effaced.contains(&entity) {
            self.reads.retired.set(true);
        }
        let certain = || question(&State::of(&self.factors.certain, entity));
        let answer_in = |case: &Case| case.states.get(&entity).map_or_else(certain, &question);
        let Some(home) = self
            .factors
            .home(entity)
            .filter(|id| !self.joined.contains(id))
        else {
            return answer_in(self.case);
        };
        let mut answers = self
            .factors
            .cases(home)
            .iter()
            .map(|(case, _)| answer_in(case));
        let first = answers.next().unwrap_or_else(certain);
        if answers.any(|answer| answer != first) {
            self.depend_on(home);
        }
        first
    }

    fn uncertain_part(&self, counter: Counter) -> i32 {
        self.factors
            .contributors(counter)
            .for_each(|id| self.depend_on(id));
        self.case.counters.get(&counter).copied().unwrap_or(0)
    }

    fn depend_on(&self, id: FactorId) {
        if !self.joined.contains(&id) {
            self.reads.undecided.borrow_mut().insert(id);
        }
    }

    /// Every unit that may be on a tile.
    fn candidates(&self, at: Pos) -> Vec<UnitId> {
        let mut ids = (&self.factors.certain as &dyn World).stack(at);
        for visitor in self.factors.visitors(at) {
            if !ids.contains(&visitor) {
                ids.push(visitor);
            }
        }
        ids
    }
}

impl Marks for View<'_> {
    fn mark(&self, mark: Mark) -> i32 {
        let (counter, certain) = (Counter::Mark(mark), self.factors.certain.mark(mark));
        if certain > 0 && counter.is_flag() {
            certain
        } else {
            certain + self.uncertain_part(counter)
        }
    }
}

impl World for View<'_> {
    fn map(&self) -> MapShape {
        self.factors.certain.map()
    }

    fn game(&self) -> Cow<'_, Game> {
        self.factors.certain.game()
    }

    fn tile(&self, at: Pos) -> Tile {
        match self.whole(Entity::Tile(at)) {
            Some(&State::Tile(_, tile)) => tile,
            _ => self.factors.certain.tile(at),
        }
    }

    fn city(&self, at: Pos) -> Option<Cow<'_, City>> {
        match self.whole(Entity::City(at)) {
            Some(State::City(city)) => Some(Cow::Borrowed(city)),
            _ => self.factors.certain.city(at),
        }
    }

    fn unit(&self, id: UnitId) -> Option<Cow<'_, Unit>> {
        match self.whole(Entity::Unit(id)) {
            Some(state) => state.as_unit().map(Cow::Borrowed),
            None => self.factors.certain.unit(id),
        }
    }

    fn units_at(&self, at: Pos, visit: &mut dyn FnMut(UnitId)) {
        let is_here = |state: &State| state.as_unit().is_some_and(|unit| unit.at == at);
        let candidates = self.candidates(at).into_iter();
        candidates
            .filter(|&id| self.outline(Entity::Unit(id), is_here))
            .for_each(visit);
    }

    fn next_unit_id(&self) -> UnitId {
        self.next_unit_id
    }

    fn player(&self, id: PlayerId) -> Option<Cow<'_, Player>> {
        match self.whole(Entity::Player(id)) {
            Some(State::Player(player)) => Some(Cow::Borrowed(player)),
            _ => self.factors.certain.player(id),
        }
    }

    fn players(&self, visit: &mut dyn FnMut(PlayerId)) {
        self.factors.certain.players(visit);
    }

    fn relation(&self, a: TeamId, b: TeamId) -> Relation {
        self.factors.certain.relation(a, b)
    }

    fn knows(&self, team: TeamId, tech: TechId) -> bool {
        self.factors.certain.knows(team, tech)
    }

    fn count(&self, tally: Tally) -> i32 {
        self.factors
            .certain
            .count(tally)
            .saturating_add(self.uncertain_part(Counter::Tally(tally)))
    }

    fn capital(&self, owner: PlayerId) -> Option<Pos> {
        let is_kept = |state: &State| !matches!(state, State::City(city) if !city.capital);
        let capital = self.factors.certain.capital(owner);
        capital.filter(|&at| self.outline(Entity::City(at), is_kept))
    }

    fn units_of(&self, owner: PlayerId, visit: &mut dyn FnMut(&Unit)) {
        let mut ids = BTreeSet::new();
        self.factors
            .certain
            .units_of(owner, &mut |unit| ids.extend([Entity::Unit(unit.id)]));
        ids.extend(self.factors.uncertain_entities());
        let is_owned = |state: &State| state.as_unit().is_some_and(|it| it.owner == owner);
        for entity in ids.into_iter().filter(|&it| self.outline(it, is_owned)) {
            State::of(self, entity)
                .as_unit()
                .into_iter()
                .for_each(&mut *visit);
        }
    }

    fn city_tiles(&self, visit: &mut dyn FnMut(Pos)) {
        self.factors.certain.city_tiles(visit);
    }

    fn detail(&self, key: &DetailKey) -> Option<Datum> {
        self.factors.certain.detail(key)
    }

    fn team_of(&self, player: PlayerId) -> Option<TeamId> {
        self.factors.certain.team_of(player)
    }

    fn is_water(&self, at: Pos) -> bool {
        self.outline(
            Entity::Tile(at),
            |state| matches!(state, State::Tile(_, tile) if tile.is_water()),
        )
    }

    fn any_unit_owner(&self, at: Pos, test: &dyn Fn(PlayerId) -> bool) -> bool {
        let passes = |state: &State| {
            state
                .as_unit()
                .is_some_and(|it| it.at == at && test(it.owner))
        };
        let mut candidates = self.candidates(at);
        // One unit that is surely there makes the doubtful ones irrelevant.
        candidates.sort_by_key(|&id| self.factors.home(Entity::Unit(id)).is_some());
        candidates
            .into_iter()
            .any(|id| self.outline(Entity::Unit(id), passes))
    }
}
