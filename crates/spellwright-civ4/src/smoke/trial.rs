//! The things that are tried with a spell in one world.

use spellwright_core::generate::{Fit, Sample};
use spellwright_core::{
    Castability, Change, Dice, Engine, ForcedDice, GameRandom, MemoryWorld, Roll, SpellId,
    UnitChange, UnitId, World,
};

/// After so many rolls forced dice turn random, since a script may roll until it is content.
const MOST_FORCED_ROLLS: u32 = 100;

/// One thing to try.
#[derive(Clone, Copy, Debug)]
pub(super) enum Trial {
    Requirement,
    Help,
    Cast(Luck),
    /// A delayed spell lands, though it was begun in another world.
    Landing,
}

/// How the dice fall.
#[derive(Clone, Copy, Debug)]
pub(super) enum Luck {
    High,
    Low,
    Seeded(u32),
}

/// How a trial went.
#[derive(Clone, Copy, Default)]
pub(super) struct Passage {
    pub succeeded: bool,
    /// Whether other dice might have made a difference.
    pub rolled: bool,
    /// Only whoever watches the scripts can tell this.
    pub script_failed: bool,
}

impl Trial {
    pub fn run(self, engine: Engine, sample: &Sample, spell: SpellId) -> Passage {
        let (world, caster) = (&sample.world, sample.caster);
        let mut dice = CountedDice::new(match self {
            Self::Cast(luck) => luck,
            _ => Luck::High,
        });
        let succeeded = match self {
            Self::Requirement => engine.can_cast(world, caster, spell),
            // A hidden spell has no button, and so no tooltip.
            Self::Help => {
                engine.castability(world, caster, spell) != Castability::Hidden
                    && engine.scripted_help(world, caster, spell).is_ok()
            }
            // `cast` gives every reason for a refusal, and so asks scripts that the game would not.
            Self::Cast(_) if sample.fit != Fit::Ready && !engine.can_cast(world, caster, spell) => {
                false
            }
            Self::Cast(_) => cast(engine, sample, spell, &mut dice),
            Self::Landing => land(engine, world.clone(), caster, spell, &mut dice),
        };
        Passage {
            succeeded,
            rolled: dice.rolls > 0,
            script_failed: false,
        }
    }

    /// What a modder must know besides the world, if the dice were rolled or the world changed.
    pub fn circumstance(self, passage: Passage) -> Option<&'static str> {
        match self {
            Self::Landing => Some("the caster's city is razed while the spell is delayed"),
            Self::Cast(Luck::High) if passage.rolled => Some("the dice fall high"),
            Self::Cast(Luck::Low) if passage.rolled => Some("the dice fall low"),
            Self::Cast(Luck::Seeded(_)) if passage.rolled => Some("the dice fall a certain way"),
            _ => None,
        }
    }
}

fn cast(engine: Engine, sample: &Sample, spell: SpellId, dice: &mut dyn Dice) -> bool {
    let Ok(changes) = engine.cast(&sample.world, sample.caster, spell, dice) else {
        return false;
    };
    let begins = Change::Unit(sample.caster, UnitChange::PendingSpell(Some(spell)));
    if !changes.contains(&begins) {
        return !changes.contains(&Change::Miscast(sample.caster));
    }
    let mut world = sample.world.clone();
    world.apply(&changes);
    land(engine, world, sample.caster, spell, dice)
}

/// Skips to the last turn of the delay, and ends it.
fn land(
    engine: Engine,
    mut world: MemoryWorld,
    caster: UnitId,
    spell: SpellId,
    dice: &mut dyn Dice,
) -> bool {
    let Some(mut unit) = world.unit(caster).map(|it| it.into_owned()) else {
        return false;
    };
    (unit.pending_spell, unit.immobile) = (Some(spell), 1);
    world.set_unit(unit);
    let is_due = Change::Unit(caster, UnitChange::PendingSpell(None));
    let changes = engine.end_turn(&world, dice);
    changes.is_ok_and(|it| it.contains(&is_due) && !it.contains(&Change::Miscast(caster)))
}

struct CountedDice {
    forced: Option<ForcedDice>,
    random: GameRandom,
    rolls: u32,
}

impl CountedDice {
    fn new(luck: Luck) -> Self {
        let low = ForcedDice {
            chances_succeed: false,
            units_resist: true,
            high_numbers: false,
        };
        let (forced, seed) = match luck {
            Luck::High => (Some(ForcedDice::default()), 1),
            Luck::Low => (Some(low), 1),
            Luck::Seeded(seed) => (None, seed),
        };
        Self {
            forced,
            random: GameRandom::new(seed),
            rolls: 0,
        }
    }
}

impl Dice for CountedDice {
    fn roll(&mut self, roll: Roll) -> u32 {
        self.rolls = self.rolls.saturating_add(1);
        match self.forced.as_mut() {
            Some(forced) if self.rolls <= MOST_FORCED_ROLLS => forced.roll(roll),
            _ => self.random.roll(roll),
        }
    }
}
