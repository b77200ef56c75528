//! The mission to improve a player's land.

mod chains;

use rustc_hash::{FxHashMap, FxHashSet};
use spellwright_core::*;

use crate::advise::{SAMPLES, allows_ai};
use crate::journey::{Journey, Stop};
use crate::seen::Seen;
use crate::value::{Appraiser, is_workable};
use crate::{Weights, likely};
use chains::{Chain, Search};

/// No caster sets out on a longer way.
const LONGEST_JOURNEY: u32 = 30;
/// Once a caster has found work, it looks for better only this many turns further.
const LONGEST_DETOUR: u32 = 6;

/// Sends casters to the tiles where their spells gain most for the time that it takes.
///
/// Keep one for each player from turn to turn: it remembers what it has done, and never takes a
/// tile back to a state that it has left.
#[derive(Clone, Debug)]
pub struct Mission {
    player: PlayerId,
    is_automation: bool,
    /// The states that our casts have taken each tile through, the present one last.
    history: FxHashMap<Pos, Vec<Tile>>,
}

/// What one caster does this turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Order {
    /// The caster.
    pub unit: UnitId,
    /// Where it ends this turn's move.
    pub at: Pos,
    /// What it casts there.
    pub cast: Option<SpellId>,
    /// What it is working towards.
    pub goal: Goal,
}

/// Some casts in a row on one tile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// Where the caster stands for them.
    pub at: Pos,
    /// The spells, in order.
    pub spells: Vec<SpellId>,
    /// The turns until the last has landed, this one and the way there included.
    pub turns: u32,
    /// What they gain together, in points.
    pub value: f64,
    /// What they change, in English.
    pub because: Vec<String>,
}

/// The tiles of a player that one of its cities can work.
pub fn workable_tiles(world: &dyn World, player: PlayerId) -> impl Iterator<Item = Pos> {
    let tiles = world.map().tiles();
    tiles.filter(move |&at| world.tile(at).owner == Some(player) && is_workable(world, at, player))
}

impl Mission {
    /// The AI's mission: it uses each spell that changes only tiles or has `bAllowAutomateTerrain`,
    /// unless `bAllowAI` forbids it.
    pub fn new(player: PlayerId) -> Self {
        Self {
            player,
            is_automation: false,
            history: FxHashMap::default(),
        }
    }

    /// A person's automated casters: they use the spells with `bAllowAutomateTerrain`, and no others.
    pub fn automation(player: PlayerId) -> Self {
        Self {
            is_automation: true,
            ..Self::new(player)
        }
    }

    /// The spells that a unit would use on this mission.
    pub fn spells(&self, engine: Engine, world: &dyn World, unit: UnitId) -> Vec<SpellId> {
        let (rules, level) = (
            engine.rules(),
            world.player(self.player).and_then(|it| it.handicap),
        );
        let is_used = |spell: &Spell| match spell.written(level).is_on("bAllowAutomateTerrain") {
            is_marked if self.is_automation => is_marked,
            is_marked => {
                allows_ai(spell, level)
                    && (is_marked || Analysis::new(rules, spell, level).changes_only_tiles())
            }
        };
        let used = rules
            .spells()
            .filter(|(id, spell)| engine.knows(world, unit, *id) && is_used(spell));
        used.map(|(id, _)| id).collect()
    }

    /// This turn's orders, taken to be carried out. A caster with nothing worth doing gets none.
    pub fn orders(
        &mut self,
        engine: Engine,
        weights: &Weights,
        world: &dyn World,
        casters: &[UnitId],
    ) -> Vec<Order> {
        let engine = engine.with_samples(SAMPLES);
        let Some(seen) = Seen::by(self.player, world, engine.rules().catalog()) else {
            return Vec::new();
        };
        self.history.retain(|&at, states| {
            // What others have changed is no longer our work. A cast that failed left it as it was.
            let kept = states.iter().rposition(|it| *it == world.tile(at));
            states.truncate(
                kept.filter(|it| it + 2 >= states.len())
                    .map_or(0, |it| it + 1),
            );
            !states.is_empty()
        });
        let appraiser = Appraiser::new(engine, weights, &seen);
        let mut board = Board {
            search: Search {
                engine,
                world: &seen,
                appraiser: &appraiser,
                history: &self.history,
            },
            least_gain: weights.least_gain.max(f64::EPSILON),
            land: self.land(&seen),
            chains: FxHashMap::default(),
            claimed: FxHashSet::default(),
        };
        let units = casters
            .iter()
            .filter_map(|&id| seen.unit(id))
            .filter(|it| it.owner == self.player);
        let (busy, free): (Vec<_>, Vec<_>) =
            units.partition(|it| it.pending_spell.is_some() || it.immobile > 0);
        board.claimed.extend(busy.iter().map(|unit| unit.at));
        let mut waiting: Vec<_> = free
            .into_iter()
            .map(|it| (self.spells(engine, &seen, it.id), it))
            .collect();

        let (mut orders, mut done) = (Vec::new(), Vec::new());
        // Whoever stands on unfinished work chooses first, and so keeps it.
        waiting.sort_by_key(|(_, unit)| !self.history.contains_key(&unit.at));
        for (spells, unit) in &waiting {
            if let Some((order, first_edits)) = board.assign(unit, spells) {
                orders.push(order);
                done.extend(first_edits);
            }
        }
        for edit in done {
            let states = self
                .history
                .entry(edit.at)
                .or_insert_with(|| vec![edit.before]);
            states.push(edit.after);
        }
        orders
    }

    /// Carries out orders and ends the turn, for a world that has no game to do it.
    ///
    /// # Errors
    /// If a script fails. What was done until then stays.
    #[doc(hidden)]
    pub fn play(
        engine: Engine,
        world: &mut MemoryWorld,
        orders: &[Order],
        dice: &mut dyn Dice,
    ) -> Result<(), ScriptFailure> {
        for order in orders {
            world.apply(likely::walk(world, order.unit, order.at).as_slice());
            match order
                .cast
                .map(|spell| cast_as_human(engine, world, order.unit, spell, dice))
            {
                Some(Ok(changes)) => world.apply(&changes),
                Some(Err(CastError::Script(failure))) => return Err(failure),
                _ => {}
            }
            let moves = Holder::unit(order.unit).key(Detail::MovesSpent);
            if world.detail(&moves).is_some() {
                world.set_detail(moves, 0);
            }
        }
        let changes = engine.end_turn(world, dice)?;
        world.apply(&changes);
        Ok(())
    }

    /// The tiles to stand on: the player's own and, for a spell with a range, those beside them.
    fn land(&self, world: &dyn World) -> FxHashSet<Pos> {
        let own = world
            .map()
            .tiles()
            .filter(|&at| world.tile(at).owner == Some(self.player));
        own.flat_map(|at| world.map().square(at, 1)).collect()
    }
}

/// The orders were made without the advice that scripts hold for computer players.
fn cast_as_human(
    engine: Engine,
    world: &dyn World,
    unit: UnitId,
    spell: SpellId,
    dice: &mut dyn Dice,
) -> Result<Vec<Change>, CastError> {
    let owner = world.unit(unit).map(|it| it.owner).unwrap_or_default();
    match Seen::by(owner, world, engine.rules().catalog()) {
        Some(seen) => engine.cast(&seen.with_all_units(), unit, spell, dice),
        None => Ok(Vec::new()),
    }
}

/// One turn's work, as it is shared out.
struct Board<'a> {
    search: Search<'a>,
    least_gain: f64,
    land: FxHashSet<Pos>,
    /// What some spells can make of each tile.
    chains: FxHashMap<(Vec<SpellId>, Pos), Vec<Chain>>,
    claimed: FxHashSet<Pos>,
}

/// A chain with its value.
type Offer = (Chain, f64);

impl Board<'_> {
    /// Gives a caster the work with the most gain for each turn, and tells what it casts now.
    fn assign(&mut self, unit: &Unit, spells: &[SpellId]) -> Option<(Order, Vec<chains::Edit>)> {
        let (search, mut unvisited) = (self.search, self.land.len());
        let mut best: Option<(Stop, Offer, f64)> = None;
        for stop in Journey::new(
            search.engine.rules().catalog(),
            search.world,
            unit,
            LONGEST_JOURNEY,
        ) {
            let is_too_far = best
                .as_ref()
                .is_some_and(|(found, ..)| stop.turn > found.turn + LONGEST_DETOUR);
            if spells.is_empty() || unvisited == 0 || is_too_far {
                break;
            }
            unvisited -= usize::from(self.land.contains(&stop.at));
            for offer in self.offers(unit, spells, stop.at) {
                let rate = offer.1 / f64::from(stop.turn.saturating_add(offer.0.turns));
                if best.as_ref().is_none_or(|it| rate > it.2) {
                    best = Some((stop, offer, rate));
                }
            }
        }
        let (stop, (chain, value), _) = best?;
        let goal = Goal {
            at: stop.at,
            spells: chain.spells.clone(),
            turns: stop.turn.saturating_add(chain.turns),
            value,
            because: chain
                .edits
                .iter()
                .map(|it| search.appraiser.tell_tile(it.at, &it.before, &it.after))
                .collect(),
        };
        self.claim(stop.at, &chain);
        let today = if stop.turn == 0 {
            Some(chain)
        } else {
            self.in_passing(unit, spells, stop.tonight)
        };
        let today = today.filter(|_| !unit.has_cast);
        let order = Order {
            unit: unit.id,
            at: stop.tonight,
            cast: today.as_ref().map(|it| it.spells[0]),
            goal,
        };
        Some((order, today.map(|it| it.first_edits).unwrap_or_default()))
    }

    /// A single cast that gains at once, on a tile where the caster only spends the night.
    fn in_passing(&mut self, unit: &Unit, spells: &[SpellId], at: Pos) -> Option<Chain> {
        let (chain, _) = self
            .offers(unit, spells, at)
            .into_iter()
            .find(|it| it.0.turns == 1)?;
        self.claim(at, &chain);
        Some(chain)
    }

    fn claim(&mut self, at: Pos, chain: &Chain) {
        self.claimed.insert(at);
        for edit in &chain.edits {
            self.claimed.insert(edit.at);
            self.search
                .appraiser
                .expect_tile(edit.at, &edit.before, &edit.after);
        }
    }

    /// The chain to the best that can be made of a tile, and those of its beginnings that gain.
    /// Never offering another is what keeps a caster from turning back halfway.
    fn offers(&mut self, unit: &Unit, spells: &[SpellId], at: Pos) -> Vec<Offer> {
        let search = self.search;
        if !self.land.contains(&at) || self.claimed.contains(&at) {
            return Vec::new();
        }
        let chains = self
            .chains
            .entry((spells.to_vec(), at))
            .or_insert_with(|| search.chains(unit.id, spells, at));
        let free = chains
            .iter()
            .filter(|it| !it.edits.iter().any(|edit| self.claimed.contains(&edit.at)));
        let mut offers: Vec<Offer> = free
            .map(|it| (it.clone(), it.value(search.appraiser)))
            .collect();
        offers.retain(|it| it.1 >= self.least_gain);
        let Some(best) = offers
            .iter()
            .rev()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|it| it.0.spells.clone())
        else {
            return offers;
        };
        offers.retain(|it| best.starts_with(&it.0.spells) && !search.appraiser.is_dangerous(at));
        offers
    }
}
