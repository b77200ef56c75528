//! Two versions of a spell in one world, with the dice forced every way that matters.

use std::collections::BTreeSet;

use spellwright_core::{
    Castability, Change, Dice, Engine, Odds, Overlay, Purpose, Roll, SpellId, UnitId, World,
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
    /// The second may be hidden where the first is disabled.
    pub(crate) may_hide: bool,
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
            may_hide: false,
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
        let is_only_hidden =
            self.may_hide && states == [Castability::Disabled, Castability::Hidden];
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

        let rolls = self.cast_both(world, caster, 0, false)?;
        if rolls.is_empty() {
            return Ok(Agreement::Cast);
        }
        let mut falls = BTreeSet::from([WHOLE - 1, between]);
        // Some chances are rolled only once others have failed.
        let later = if finely {
            self.cast_both(world, caster, WHOLE - 1, false)?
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
        for is_mirrored in [false, true].into_iter().filter(|&it| !it || is_resisted) {
            for &fall in falls.iter().chain(is_mirrored.then_some(&0)) {
                self.cast_both(world, caster, fall, is_mirrored)?;
            }
        }
        Ok(Agreement::CastWithRolls)
    }

    /// Gives the rolls that either asked for.
    fn cast_both(
        &self,
        world: &dyn World,
        caster: UnitId,
        fall: u32,
        is_mirrored: bool,
    ) -> Result<Vec<Roll>, Contrast> {
        let mut dice = CoupledDice {
            fall,
            is_mirrored,
            asked: Vec::new(),
        };
        let results = self
            .engines
            .map(|engine| self.cast(engine, world, caster, &mut dice));
        if results[0] != results[1] {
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
        Ok(dice.asked)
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
            .cast(world, caster, self.id, dice)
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

/// Dice on which every roll falls equally high, so that the order of the rolls cannot matter.
struct CoupledDice {
    fall: u32,
    /// Resistance falls as far from the other end.
    is_mirrored: bool,
    asked: Vec<Roll>,
}

impl Dice for CoupledDice {
    fn roll(&mut self, roll: Roll) -> u32 {
        let fall = match roll.purpose {
            Purpose::Miscast => return roll.odds.min(),
            Purpose::Resistance if self.is_mirrored => WHOLE - 1 - self.fall,
            _ => self.fall,
        };
        self.asked.push(roll);
        roll.odds.draw(|bound| fall * u32::from(bound) / WHOLE)
    }
}
