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
/// So few would miss a rare war. This many find one of 1% in 99 cases of 100.
const SAMPLES_FOR_WAR: u32 = 480;
/// How near a neutral must be for that second look, which is dear.
const NEUTRAL_RANGE: i32 = 3;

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
                .filter(|it| it.value >= self.weights.least_gain)
                .collect()
        })
    }

    /// What one spell is worth on each tile within reach from which it can be cast, gain or loss.
    #[doc(hidden)]
    pub fn places(self, world: &dyn World, unit: UnitId, spell: SpellId) -> Vec<Advice> {
        self.for_owner_of(world, unit, |turn, unit| {
            turn.values(unit, spell, turn.stops(turn.world, unit).into_iter())
        })
    }

    /// What one spell would be worth if the caster stood on each of these tiles, however far off.
    /// Those that it cannot enter, or cast from, are left out.
    #[doc(hidden)]
    pub fn survey(
        self,
        world: &dyn World,
        unit: UnitId,
        spell: SpellId,
        tiles: &[Pos],
    ) -> Vec<Advice> {
        self.for_owner_of(world, unit, |turn, unit| {
            let rules = Mechanics::new(self.engine.rules().catalog(), turn.world);
            let open = tiles
                .iter()
                .filter(|&&at| at == unit.at || rules.can_enter(unit, at));
            turn.values(unit, spell, open.map(|&at| Stop::without_a_walk(at)))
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
                        .into_iter()
                        .next()
                        .map(|it| (it, unit.id, 0)),
                );
            });
            let (mut advice, mut rejected) = (Vec::new(), Vec::new());
            // A cast seldom makes another better, so only the one that leads is looked at again.
            let rank = |a: &Queued, b: &Queued| a.0.value.total_cmp(&b.0.value).then(b.1.cmp(&a.1));
            queue.sort_by(rank);
            while let Some((choice, id, casts_before)) = queue.pop() {
                let Some(unit) = now.unit(id).map(|it| it.into_owned()) else {
                    continue;
                };
                if casts_before == advice.len() {
                    let spell = choice.spell;
                    let explained = turn.explain(&now, &unit, choice);
                    if let Some((given, preview)) =
                        explained.filter(|it| it.0.value >= self.weights.least_gain)
                    {
                        turn.count_on(&mut now, &given, &preview);
                        advice.push(given);
                        continue;
                    }
                    rejected.push((id, spell));
                }
                let mut choices = turn.choices(&now, &unit).into_iter();
                if let Some(choice) = choices.find(|it| !rejected.contains(&(id, it.spell))) {
                    let renewed = (choice, id, advice.len());
                    let place = queue.partition_point(|other| rank(other, &renewed).is_lt());
                    queue.insert(place, renewed);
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

struct Choice {
    spell: SpellId,
    stop: Stop,
    value: f64,
    /// What the value came from, unless it was remembered from another caster or tile.
    preview: Option<Preview>,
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

    fn values(
        &self,
        unit: &Unit,
        spell: SpellId,
        stops: impl Iterator<Item = Stop>,
    ) -> Vec<Advice> {
        let choices = stops.map(|stop| Choice {
            spell,
            stop,
            value: 0.0,
            preview: None,
        });
        choices
            .filter_map(|it| Some(self.explain(self.world, unit, it)?.0))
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
        let mut best: Vec<Option<Choice>> = known.iter().map(|_| None).collect();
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
                        || best.as_ref().is_some_and(|best| best.value >= it)
                });
                if is_hopeless || !engine.can_cast(&there, unit.id, spell) {
                    continue;
                }
                let mut ledger = Ledger::default();
                let mut preview = None;
                if let Some(value) = remembered {
                    ledger.add(value, String::new);
                } else {
                    preview = self.preview(&there, unit, spell);
                    let Some(preview) = &preview else { continue };
                    self.appraiser.appraise(&there, spell, preview, &mut ledger);
                    let value = is_placeless.then_some((spell, ledger.total()));
                    self.placeless.borrow_mut().extend(value);
                }
                self.appraiser
                    .appraise_walk(unit, stop.at, stop.steps, &mut ledger);
                let value = ledger.total();
                if value >= self.advisor.weights.least_gain
                    && best.as_ref().is_none_or(|it| value > it.value)
                {
                    *best = Some(Choice {
                        spell,
                        stop,
                        value,
                        preview,
                    });
                }
            }
        }
        let mut choices: Vec<Choice> = best.into_iter().flatten().collect();
        choices.sort_by(|a, b| b.value.total_cmp(&a.value));
        choices
    }

    /// A spell of which a script gave no answer has no value: half of it may be the harmful half.
    fn preview(&self, there: &dyn World, unit: &Unit, spell: SpellId) -> Option<Preview> {
        let preview = self.advisor.engine.preview(there, unit.id, spell);
        (preview.verdict.state == Castability::Castable && preview.gaps.is_empty())
            .then_some(preview)
    }

    /// A finer preview, if it shows a war that a rough one has missed.
    fn rare_war(
        &self,
        there: &dyn World,
        unit: &Unit,
        at: Pos,
        spell: SpellId,
        rough: &Preview,
    ) -> Option<Preview> {
        let is_neutral = |owner| Standing::of(owner, unit.owner, there) == Standing::Neutral;
        let has_neutral = |near| {
            there.tile(near).owner.is_some_and(is_neutral)
                || there.any_unit_owner(near, &is_neutral)
        };
        if rough.samples.is_none() || !there.map().square(at, NEUTRAL_RANGE).any(has_neutral) {
            return None;
        }
        let engine = self.advisor.engine.with_samples(SAMPLES_FOR_WAR);
        Some(engine.preview(there, unit.id, spell)).filter(|it| it.wars.len() > rough.wars.len())
    }

    fn explain(&self, now: &dyn World, unit: &Unit, choice: Choice) -> Option<(Advice, Preview)> {
        let (spell, stop) = (choice.spell, choice.stop);
        let there = likely::with_unit_at(now, unit.id, stop.at);
        let preview = choice
            .preview
            .or_else(|| self.preview(&there, unit, spell))?;
        let preview = self
            .rare_war(&there, unit, choice.stop.at, spell, &preview)
            .unwrap_or(preview);
        let mut ledger = Ledger::with_reasons();
        self.appraiser
            .appraise(&there, spell, &preview, &mut ledger);
        for tag in &preview.omitted_tags {
            ledger.remark(|| format!("what `{tag}` does is not counted"));
        }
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
