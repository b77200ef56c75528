//! What to cast this turn, and where to stand for it.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use spellwright_core::*;

use crate::journey::{Journey, Stop};
use crate::likely::{self, LIKELY};
use crate::seen::Seen;
use crate::value::{Appraiser, Ledger};
use crate::{Reason, Weights};

/// A sampled preview of this many casts is enough to rank spells, and keeps scripts affordable.
pub(crate) const SAMPLES: u32 = 24;

/// Advises on casts. It holds no state, so a game can make one whenever it asks.
///
/// It sees the world that it is given, less the units that are invisible to the player. To add a
/// fog of war, give it a [`World`] that leaves out more.
#[derive(Clone, Copy)]
pub struct Advisor<'a> {
    engine: Engine<'a>,
    weights: &'a Weights,
    may_move: bool,
}

/// A cast, and what it is worth.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advice {
    /// The caster.
    pub unit: UnitId,
    /// The spell.
    pub spell: SpellId,
    /// Where to cast it from.
    pub at: Pos,
    /// The expected gain, in points.
    pub value: f64,
    /// What makes up the value, the weightiest first.
    pub because: Vec<Reason>,
}

impl<'a> Advisor<'a> {
    /// An advisor that lets casters walk as far as they can this turn.
    pub fn new(engine: Engine<'a>, weights: &'a Weights) -> Self {
        Self {
            engine: engine.with_samples(SAMPLES),
            weights,
            may_move: true,
        }
    }

    /// The same advisor, for casters that stay where they are.
    pub fn standing_still(self) -> Self {
        Self {
            may_move: false,
            ..self
        }
    }

    /// Each spell that is worth casting for one unit, at its best place. The best comes first, and
    /// none at all means "cast nothing".
    pub fn for_unit(self, world: &dyn World, unit: UnitId) -> Vec<Advice> {
        self.for_owner_of(world, unit, |turn, unit| {
            let choices = turn.choices(turn.world, unit);
            choices
                .into_iter()
                .filter_map(|it| Some(turn.explain(turn.world, unit, it)?.0))
                .collect()
        })
    }

    /// What one spell is worth on each tile within reach from which it can be cast, gain or loss.
    pub fn places(self, world: &dyn World, unit: UnitId, spell: SpellId) -> Vec<Advice> {
        self.for_owner_of(world, unit, |turn, unit| {
            let choices = turn.stops(turn.world, unit).into_iter().map(|stop| Choice {
                spell,
                stop,
                value: 0.0,
            });
            choices
                .filter_map(|it| Some(turn.explain(turn.world, unit, it)?.0))
                .collect()
        })
    }

    /// At most one cast for each of a player's units, the best first. Each counts on the likely
    /// result of those before it, so no two are spent on one kill or one charm.
    pub fn for_player(self, world: &dyn World, player: PlayerId) -> Vec<Advice> {
        self.in_turn(world, player, |turn| {
            let mut now = Overlay::new(turn.world);
            let mut queue = Vec::new();
            turn.world.units_of(player, &mut |unit| {
                queue.extend(
                    turn.choices(turn.world, unit)
                        .first()
                        .map(|&it| (it, unit.id, 0)),
                );
            });
            let mut advice = Vec::new();
            // A cast seldom makes another better, so only the one that leads is looked at again.
            let rank = |a: &Queued, b: &Queued| a.0.value.total_cmp(&b.0.value).then(b.1.cmp(&a.1));
            queue.sort_by(rank);
            while let Some((choice, id, casts_before)) = queue.pop() {
                let Some(unit) = now.unit(id).map(|it| it.into_owned()) else {
                    continue;
                };
                if casts_before < advice.len() {
                    let renewed = turn
                        .choices(&now, &unit)
                        .first()
                        .map(|&it| (it, id, advice.len()));
                    renewed.into_iter().for_each(|it| {
                        queue.insert(queue.partition_point(|other| rank(other, &it).is_lt()), it)
                    });
                } else if let Some((given, preview)) = turn.explain(&now, &unit, choice) {
                    turn.count_on(&mut now, &given, &preview);
                    advice.push(given);
                }
            }
            advice.sort_by(|a, b| b.value.total_cmp(&a.value));
            advice
        })
    }

    fn for_owner_of(
        self,
        world: &dyn World,
        unit: UnitId,
        advise: impl FnOnce(&Turn, &Unit) -> Vec<Advice>,
    ) -> Vec<Advice> {
        let unit = world.unit(unit);
        unit.map_or_else(Vec::new, |unit| {
            self.in_turn(world, unit.owner, |turn| advise(turn, &unit))
        })
    }

    fn in_turn(
        self,
        world: &dyn World,
        player: PlayerId,
        advise: impl FnOnce(&Turn) -> Vec<Advice>,
    ) -> Vec<Advice> {
        let rules = self.engine.rules();
        let Some(seen) = Seen::by(player, world, rules.catalog()) else {
            return Vec::new();
        };
        let level = seen.viewer().handicap;
        let allowed = rules.spells().filter(|(_, spell)| allows_ai(spell, level));
        advise(&Turn {
            advisor: self,
            world: &seen,
            appraiser: Appraiser::new(self.engine, self.weights, &seen),
            spells: allowed
                .map(|(id, it)| (id, Analysis::new(rules, it, level).is_placeless()))
                .collect(),
            placeless: RefCell::default(),
        })
    }
}

pub(crate) fn allows_ai(spell: &Spell, level: Option<HandicapId>) -> bool {
    spell.written(level).number("bAllowAI") != Some(0)
}

#[derive(Clone, Copy)]
struct Choice {
    spell: SpellId,
    stop: Stop,
    value: f64,
}

/// A unit's best choice, and how many casts had been settled when it was found.
type Queued = (Choice, UnitId, usize);

struct Turn<'a> {
    advisor: Advisor<'a>,
    world: &'a Seen<'a>,
    appraiser: Appraiser<'a>,
    /// Those that the AI may cast, and whether each is placeless.
    spells: Vec<(SpellId, bool)>,
    /// What the placeless spells are worth. They reach the whole map, and any number of units may know one.
    placeless: RefCell<FxHashMap<SpellId, f64>>,
}

impl Turn<'_> {
    fn stops(&self, now: &dyn World, unit: &Unit) -> Vec<Stop> {
        let journey = Journey::new(self.advisor.engine.rules().catalog(), now, unit, 0);
        journey
            .take(if self.advisor.may_move { usize::MAX } else { 1 })
            .collect()
    }

    /// Each spell that gains enough, at its best place. The best is first; a tie goes to the
    /// earlier spell and the nearer tile.
    fn choices(&self, now: &dyn World, unit: &Unit) -> Vec<Choice> {
        let engine = self.advisor.engine;
        let known: Vec<_> = self
            .spells
            .iter()
            .filter(|it| engine.knows(now, unit.id, it.0))
            .collect();
        let mut best: Vec<Option<Choice>> = vec![None; known.len()];
        for stop in if known.is_empty() {
            Vec::new()
        } else {
            self.stops(now, unit)
        } {
            let there = likely::with_unit_at(now, unit.id, stop.at);
            for (&&(spell, is_placeless), best) in known.iter().zip(&mut best) {
                let remembered = self.placeless.borrow().get(&spell).copied();
                let is_hopeless = remembered.is_some_and(|it| {
                    it < self.advisor.weights.least_gain
                        || best.is_some_and(|best| best.value >= it)
                });
                if is_hopeless || !engine.can_cast(&there, unit.id, spell) {
                    continue;
                }
                let mut ledger = Ledger::default();
                match remembered {
                    Some(value) => ledger.add(value, String::new),
                    None if self.appraise(&there, unit, spell, &mut ledger).is_none() => continue,
                    None => self
                        .placeless
                        .borrow_mut()
                        .extend(is_placeless.then_some((spell, ledger.total()))),
                }
                self.appraiser
                    .appraise_walk(unit, stop.at, stop.steps, &mut ledger);
                let value = ledger.total();
                if value >= self.advisor.weights.least_gain
                    && best.is_none_or(|it| value > it.value)
                {
                    *best = Some(Choice { spell, stop, value });
                }
            }
        }
        let mut choices: Vec<Choice> = best.into_iter().flatten().collect();
        choices.sort_by(|a, b| b.value.total_cmp(&a.value));
        choices
    }

    /// A spell of which a script gave no answer has no value: half of it may be the harmful half.
    fn appraise(
        &self,
        there: &dyn World,
        unit: &Unit,
        spell: SpellId,
        ledger: &mut Ledger,
    ) -> Option<Preview> {
        let preview = self.advisor.engine.preview(there, unit.id, spell);
        if preview.verdict.state != Castability::Castable || !preview.gaps.is_empty() {
            return None;
        }
        self.appraiser.appraise(there, spell, &preview, ledger);
        for tag in &preview.omitted_tags {
            ledger.remark(|| format!("what `{tag}` does is not counted"));
        }
        Some(preview)
    }

    fn explain(
        &self,
        now: &dyn World,
        unit: &Unit,
        Choice { spell, stop, .. }: Choice,
    ) -> Option<(Advice, Preview)> {
        let mut ledger = Ledger::with_reasons();
        let preview = self.appraise(
            &likely::with_unit_at(now, unit.id, stop.at),
            unit,
            spell,
            &mut ledger,
        )?;
        self.appraiser
            .appraise_walk(unit, stop.at, stop.steps, &mut ledger);
        let advice = Advice {
            unit: unit.id,
            spell,
            at: stop.at,
            value: ledger.total(),
            because: ledger.into_reasons(),
        };
        Some((advice, preview))
    }

    fn count_on(&self, now: &mut Overlay, advice: &Advice, preview: &Preview) {
        for outcome in &preview.outcomes {
            if let Entity::Tile(at) = outcome.entity
                && let Some(likely) = outcome.possibilities.iter().find(|it| it.chance >= LIKELY)
            {
                self.appraiser.expect_tile(
                    at,
                    &now.tile(at),
                    &Appraiser::tile_after(now.tile(at), likely),
                );
            }
        }
        if let Some(step) = likely::walk(now, advice.unit, advice.at) {
            now.apply(step);
        }
        likely::assume(now, preview);
        self.placeless.borrow_mut().remove(&advice.spell);
    }
}
