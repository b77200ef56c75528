//! Two versions of a spell in one world, with the dice forced every way that matters.

use std::collections::BTreeSet;

use spellwright_core::{
    Castability, Change, Dice, Engine, GameRandom, Odds, Overlay, Purpose, Roll, SpellId, UnitId,
    World,
};

use super::aftermath;

/// A spell's delay is waited for no longer.
const LONGEST_DELAY: i32 = 30;
/// The dice fall by a number below this.
pub(super) const WHOLE: u32 = 1000;

/// What is so only with the first version, and only with the second.
pub type Contrast = [Vec<String>; 2];

/// A spell in two engines whose ids are the same.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub(crate) engines: [Engine<'a>; 2],
    pub(crate) id: SpellId,
    /// One of them holds computer players back with advice, so only humans must get the same answer.
    pub(crate) has_advice: bool,
    /// Either may be hidden where the other is disabled.
    pub(crate) ignores_display: bool,
    /// They make the same rolls in the same order, so the game's own generator can roll for both.
    pub(crate) is_in_step: bool,
}

/// How far a world let two versions be compared.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Agreement {
    NotCast,
    Cast,
    CastWithRolls,
}

impl<'a> Pair<'a> {
    /// The pair.
    pub fn new(engines: [Engine<'a>; 2], id: SpellId) -> Self {
        Self {
            engines,
            id,
            has_advice: false,
            ignores_display: false,
            is_in_step: false,
        }
    }

    /// How the two differ for a caster, in castability or in what they leave behind.
    pub fn contrast(&self, world: &dyn World, caster: UnitId) -> Option<Contrast> {
        self.compare(world, caster, WHOLE / 2, true).err()
    }

    /// The dice fall lowest, highest and `between`; if `finely`, also on either side of each chance.
    pub(super) fn compare(
        &self,
        world: &dyn World,
        caster: UnitId,
        between: u32,
        finely: bool,
    ) -> Result<Agreement, Contrast> {
        let states = self
            .engines
            .map(|it| it.castability(world, caster, self.id));
        let player = world.unit(caster).and_then(|it| world.player(it.owner));
        let is_advised = self.has_advice && player.is_some_and(|it| !it.human);
        let is_refused =
            |it: &Castability| matches!(it, Castability::Disabled | Castability::Hidden);
        let is_only_hidden = self.ignores_display && states.iter().all(is_refused);
        if states[0] != states[1] && !is_advised && !is_only_hidden {
            return Err(self.engines.map(|engine| {
                let verdict = engine.verdict(world, caster, self.id);
                [format!("it is {}", verdict.state)]
                    .into_iter()
                    .chain(verdict.reasons)
                    .collect()
            }));
        } else if states != [Castability::Castable; 2] {
            return Ok(Agreement::NotCast);
        }

        let rolls = self.cast_both(world, caster, Fall::Level(0))?;
        if rolls.is_empty() {
            return Ok(Agreement::Cast);
        }
        if self.is_in_step {
            let seeds = (0..if finely { 4 } else { 1 })
                .map(|it| Fall::Seeded(GameRandom::new(between + it * WHOLE)));
            for fall in seeds.chain([Fall::Level(WHOLE - 1)]) {
                self.cast_both(world, caster, fall)?;
            }
            return Ok(Agreement::CastWithRolls);
        }

        let mut falls = BTreeSet::from([WHOLE - 1, between]);
        // Some chances are rolled only once others have failed.
        let later = if finely {
            self.cast_both(world, caster, Fall::Level(WHOLE - 1))?
        } else {
            Vec::new()
        };
        for roll in rolls.iter().chain(&later).filter(|_| finely) {
            if let Odds::Percent(percent @ 1..100) = roll.odds {
                falls.extend([percent * WHOLE / 100 - 1, percent * WHOLE / 100]);
            }
        }
        // A unit must also yield while the other rolls are low.
        let is_resisted = rolls.iter().any(|it| it.purpose == Purpose::Resistance);
        let mirrored = falls
            .iter()
            .chain([&0])
            .filter(|_| is_resisted)
            .map(|&it| Fall::Mirrored(it));
        for fall in falls.iter().map(|&it| Fall::Level(it)).chain(mirrored) {
            self.cast_both(world, caster, fall)?;
        }
        Ok(Agreement::CastWithRolls)
    }

    /// Gives the rolls that either asked for.
    fn cast_both(
        &self,
        world: &dyn World,
        caster: UnitId,
        fall: Fall,
    ) -> Result<Vec<Roll>, Contrast> {
        let mut asked = Vec::new();
        let results = self.engines.map(|engine| {
            let mut dice = CoupledDice {
                fall: fall.clone(),
                asked: &mut asked,
            };
            self.cast(engine, world, caster, &mut dice)
        });
        // A script that fails for both is named in other words by each.
        let both_fail = self.is_in_step && results.iter().all(Result::is_err);
        if results[0] != results[1] && !both_fail {
            let [first, second] = results.map(|result| match result {
                Ok(changes) => aftermath::facts(self.engines[0].rules().catalog(), world, &changes),
                Err(failure) => vec![failure],
            });
            let contrast = [
                aftermath::without(&first, &second),
                aftermath::without(&second, &first),
            ];
            if contrast.iter().any(|it| !it.is_empty()) {
                return Err(contrast);
            }
        }
        Ok(asked)
    }

    /// Casts, and waits until the spell has landed.
    fn cast(
        &self,
        engine: Engine,
        world: &dyn World,
        caster: UnitId,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Change>, String> {
        let mut changes = engine
            .cast_regardless(world, caster, self.id, dice)
            .map_err(|it| it.to_string())?;
        let level = world
            .unit(caster)
            .and_then(|it| world.player(it.owner)?.handicap);
        let spell = self.engines[0].rules().spell(self.id);
        let delay = spell.and_then(|it| it.written(level).number("iDelay"));
        for _ in 0..delay.unwrap_or(0).min(LONGEST_DELAY) {
            let mut now = Overlay::new(world);
            changes.iter().for_each(|it| now.apply(it.clone()));
            changes.extend(engine.end_turn(&now, dice).map_err(|it| it.to_string())?);
        }
        Ok(changes)
    }
}

/// How the dice fall in one cast.
#[derive(Clone)]
enum Fall {
    /// Every roll equally high, so that their order cannot matter.
    Level(u32),
    /// The same, but resistance falls as far from the other end.
    Mirrored(u32),
    Seeded(GameRandom),
}

struct CoupledDice<'a> {
    fall: Fall,
    asked: &'a mut Vec<Roll>,
}

impl Dice for CoupledDice<'_> {
    fn roll(&mut self, roll: Roll) -> u32 {
        if roll.purpose == Purpose::Miscast {
            return roll.odds.min();
        }
        self.asked.push(roll);
        let level = match &mut self.fall {
            Fall::Seeded(random) => return random.roll(roll),
            Fall::Mirrored(level) if roll.purpose == Purpose::Resistance => WHOLE - 1 - *level,
            Fall::Level(level) | Fall::Mirrored(level) => *level,
        };
        roll.odds.draw(|bound| level * u32::from(bound) / WHOLE)
    }
}
