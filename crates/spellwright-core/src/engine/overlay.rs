//! A scratch world: the changes so far, laid over a world that stays as it is.

use std::borrow::Cow;
use std::cell::RefCell;
use std::thread::LocalKey;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::recycled::{Buffer, Recycled};
use crate::world::State;
use crate::{
    Catalog, Change, City, Datum, DetailKey, Entity, Game, MapShape, Player, PlayerId, Pos,
    Relation, Tally, TeamId, TechId, Tile, Unit, UnitId, World,
};

/// What a cast remembers from one step to the next. Effects are known by their index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mark {
    /// The unit rolled its resistance and won.
    Resisted(UnitId),
    /// The unit rolled its resistance and lost.
    Yielded(UnitId),
    /// Later effects skip the entity.
    Finished(Entity),
    /// The entity goes to the effect's callback.
    ForCallback(usize, Entity),
    /// How many entities the effect has tried.
    Tried(usize),
    /// The effect has found something to affect, whatever was rolled then.
    Affected(usize),
    /// How many entities the effect has affected, where a later one asks.
    Hits(usize),
    /// The effect has affected the entity, where a later one asks.
    Touched(usize, Entity),
    /// The caster's team will declare war on this one.
    War(TeamId),
}

/// A number to which steps add.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Counter {
    Tally(Tally),
    Mark(Mark),
}

impl Counter {
    /// Whether all that matters is that it is above 0.
    pub fn is_flag(self) -> bool {
        !matches!(
            self,
            Self::Tally(_) | Self::Mark(Mark::Tried(_) | Mark::Hits(_))
        )
    }
}

/// The marks of the steps that ran before an overlay was made.
pub(crate) trait Marks {
    fn mark(&self, mark: Mark) -> i32;
}

/// A [`World`] that can be written to. Its cost follows what is written, not the map.
pub struct Overlay<'a> {
    under: &'a dyn World,
    earlier_marks: Option<&'a dyn Marks>,
    pub(crate) edits: Recycled<Edits>,
    /// A dry run needs the world as it would be, but no list of changes.
    lists_changes: bool,
}

/// How an [`Overlay`] differs from the world under it.
#[derive(Default)]
pub(crate) struct Edits {
    pub states: FxHashMap<Entity, State>,
    pub counters: FxHashMap<Counter, i32>,
    pub changes: Vec<Change>,
    /// Whether two teams, the lower first, are at war.
    wars: FxHashMap<(TeamId, TeamId), bool>,
    techs: FxHashMap<(TeamId, TechId), bool>,
    details: FxHashMap<DetailKey, Datum>,
    /// For each tile whose stack has changed, the units that came to it, in order.
    arrivals: FxHashMap<Pos, SmallVec<[UnitId; 16]>>,
    next_unit_id: UnitId,
}

impl Buffer for Edits {
    fn spares() -> &'static LocalKey<RefCell<Vec<Self>>> {
        thread_local!(static SPARES: RefCell<Vec<Edits>> = const { RefCell::new(Vec::new()) });
        &SPARES
    }

    fn recycle(&mut self) -> bool {
        /// Emptying a map costs as much as its room, which a world-wide spell makes large.
        const ROOMIEST: usize = 512;
        let Self {
            states,
            counters,
            changes,
            wars,
            techs,
            details,
            arrivals,
            next_unit_id,
        } = self;
        states.clear();
        counters.clear();
        changes.clear();
        wars.clear();
        techs.clear();
        details.clear();
        arrivals.clear();
        *next_unit_id = UnitId::default();
        (1..=ROOMIEST).contains(
            &states
                .capacity()
                .max(counters.capacity())
                .max(details.capacity()),
        )
    }
}

impl<'a> Overlay<'a> {
    /// An overlay that does not differ yet.
    pub fn new(under: &'a dyn World) -> Self {
        Self {
            under,
            earlier_marks: None,
            edits: Recycled::new(),
            lists_changes: true,
        }
    }

    pub(crate) fn without_a_list(under: &'a dyn World) -> Self {
        Self {
            lists_changes: false,
            ..Self::new(under)
        }
    }

    pub(crate) fn into_edits(self) -> Edits {
        self.edits.into_inner()
    }

    /// An overlay for a step in the middle of a cast.
    pub(crate) fn resuming(under: &'a (impl World + Marks)) -> Self {
        Self {
            earlier_marks: Some(under),
            ..Self::new(under)
        }
    }

    /// Makes a change. One that would change nothing is dropped.
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::War(a, b) | Change::Peace(a, b) => {
                let at_war = matches!(change, Change::War(..));
                if a == b || self.relation(a, b).at_war == at_war {
                    return;
                }
                self.edits.wars.insert((a.min(b), a.max(b)), at_war);
            }
            Change::Tech(team, tech, known) if self.knows(team, tech) == known => return,
            Change::Tech(team, tech, known) => drop(self.edits.techs.insert((team, tech), known)),
            Change::Detail(_, ref value) if value.from == value.to => return,
            Change::Detail(ref key, ref value) => {
                self.edits.details.insert(key.clone(), value.to.clone());
            }
            _ => {}
        }
        if let Some(entity) = change.entity() {
            let before = State::of(self, entity);
            let after = before.after(&change);
            if after == before {
                return;
            }
            Tally::moved_by(&change, &before, &after, |tally, by| {
                self.add(Counter::Tally(tally), by)
            });
            self.store(entity, after);
        }
        if self.lists_changes {
            self.edits.changes.push(change);
        }
    }

    /// Applies the changes that lead from one state of an entity to another.
    pub(crate) fn replace(&mut self, old: &State, new: &State, catalog: &Catalog) {
        old.for_each_change(new, catalog, |change| self.apply(change));
    }

    /// Adds a unit as it is given, under the next id.
    pub fn create(&mut self, mut unit: Unit) -> UnitId {
        let id = self.next_unit_id();
        unit.id = id;
        if self.lists_changes {
            self.apply(Change::UnitCreated(Box::new(unit)));
        } else {
            self.add(Counter::Tally(Tally::UnitsEver(unit.unit_type)), 1);
            let state = State::Unit(unit);
            Tally::of_state(&state, |tally| self.add(Counter::Tally(tally), 1));
            self.store(Entity::Unit(id), state);
        }
        id
    }

    pub(crate) fn add(&mut self, counter: Counter, amount: i32) {
        *self.edits.counters.entry(counter).or_default() += amount;
    }

    /// Sets a state without recording a change or moving a count.
    pub(crate) fn store(&mut self, entity: Entity, state: State) {
        if let Entity::Unit(id) = entity {
            let from = self.unit(id).map(|unit| unit.at);
            let to = state.as_unit().map(|unit| unit.at);
            if let Some(from) = from.filter(|&from| Some(from) != to) {
                self.edits
                    .arrivals
                    .entry(from)
                    .or_default()
                    .retain(|other| *other != id);
            }
            if let Some(to) = to.filter(|&to| Some(to) != from) {
                self.edits.arrivals.entry(to).or_default().push(id);
            }
            self.edits.next_unit_id = self.edits.next_unit_id.max(UnitId(id.0.saturating_add(1)));
        }
        self.edits.states.insert(entity, state);
    }

    fn added(&self, counter: Counter) -> i32 {
        self.edits.counters.get(&counter).copied().unwrap_or(0)
    }
}

impl Marks for Overlay<'_> {
    fn mark(&self, mark: Mark) -> i32 {
        self.added(Counter::Mark(mark)) + self.earlier_marks.map_or(0, |marks| marks.mark(mark))
    }
}

impl World for Overlay<'_> {
    fn map(&self) -> MapShape {
        self.under.map()
    }

    fn game(&self) -> Cow<'_, Game> {
        self.under.game()
    }

    fn tile(&self, at: Pos) -> Tile {
        match self.edits.states.get(&Entity::Tile(at)) {
            Some(&State::Tile(_, tile)) => tile,
            _ => self.under.tile(at),
        }
    }

    fn city(&self, at: Pos) -> Option<Cow<'_, City>> {
        match self.edits.states.get(&Entity::City(at)) {
            Some(State::City(city)) => Some(Cow::Borrowed(city)),
            _ => self.under.city(at),
        }
    }

    fn unit(&self, id: UnitId) -> Option<Cow<'_, Unit>> {
        match self.edits.states.get(&Entity::Unit(id)) {
            Some(state) => state.as_unit().map(Cow::Borrowed),
            None => self.under.unit(id),
        }
    }

    fn units_at(&self, at: Pos, visit: &mut dyn FnMut(UnitId)) {
        let Some(arrivals) = self.edits.arrivals.get(&at) else {
            return self.under.units_at(at, visit);
        };
        self.under.units_at(at, &mut |id| {
            if self.unit(id).is_some_and(|unit| unit.at == at) && !arrivals.contains(&id) {
                visit(id);
            }
        });
        arrivals.iter().copied().for_each(visit);
    }

    fn next_unit_id(&self) -> UnitId {
        self.edits.next_unit_id.max(self.under.next_unit_id())
    }

    fn player(&self, id: PlayerId) -> Option<Cow<'_, Player>> {
        match self.edits.states.get(&Entity::Player(id)) {
            Some(State::Player(player)) => Some(Cow::Borrowed(player)),
            _ => self.under.player(id),
        }
    }

    fn players(&self, visit: &mut dyn FnMut(PlayerId)) {
        self.under.players(visit);
    }

    fn relation(&self, a: TeamId, b: TeamId) -> Relation {
        let mut relation = self.under.relation(a, b);
        let changed = self.edits.wars.get(&(a.min(b), a.max(b)));
        relation.at_war = changed.copied().unwrap_or(relation.at_war);
        relation
    }

    fn knows(&self, team: TeamId, tech: TechId) -> bool {
        let changed = self.edits.techs.get(&(team, tech)).copied();
        changed.unwrap_or_else(|| self.under.knows(team, tech))
    }

    fn count(&self, tally: Tally) -> i32 {
        self.under
            .count(tally)
            .saturating_add(self.added(Counter::Tally(tally)))
    }

    fn capital(&self, owner: PlayerId) -> Option<Pos> {
        let is_lost = |at| {
            let state = self.edits.states.get(&Entity::City(at));
            matches!(state, Some(State::City(city)) if !city.capital)
        };
        self.under.capital(owner).filter(|&at| !is_lost(at))
    }

    fn units_of(&self, owner: PlayerId, visit: &mut dyn FnMut(&Unit)) {
        self.under.units_of(owner, &mut |unit| {
            if !self.edits.states.contains_key(&Entity::Unit(unit.id)) {
                visit(unit);
            }
        });
        let changed = self.edits.states.values().filter_map(State::as_unit);
        changed.filter(|unit| unit.owner == owner).for_each(visit);
    }

    fn city_tiles(&self, visit: &mut dyn FnMut(Pos)) {
        self.under.city_tiles(visit);
    }

    fn detail(&self, key: &DetailKey) -> Option<Datum> {
        let changed = self.edits.details.get(key).cloned();
        changed.or_else(|| self.under.detail(key))
    }

    fn team_of(&self, player: PlayerId) -> Option<TeamId> {
        self.under.team_of(player)
    }

    fn is_water(&self, at: Pos) -> bool {
        match self.edits.states.get(&Entity::Tile(at)) {
            Some(State::Tile(_, tile)) => tile.is_water(),
            _ => self.under.is_water(at),
        }
    }

    fn any_unit_owner(&self, at: Pos, test: &dyn Fn(PlayerId) -> bool) -> bool {
        if !self.edits.arrivals.contains_key(&at) {
            return self.under.any_unit_owner(at, test);
        }
        (self as &dyn World).any_unit_at(at, |unit| test(unit.owner))
    }
}
