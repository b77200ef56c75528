//! The questions that a host asks: may it be cast, what would it do, and do it.

mod casting;
mod deeds;
mod dry_run;
mod excess;
mod for_scripts;
mod links;
mod miscast;
#[cfg(test)]
mod order_tests;
pub(crate) mod overlay;
mod plan;
mod recycled;
mod steps;
mod turn;
mod verdict;

use std::borrow::Cow;
use std::cell::Cell;

pub use casting::Casting;
pub use overlay::Overlay;
pub(crate) use plan::{Attempt, Plan, Step};
pub use verdict::{Castability, Verdict};
use verdict::{Depth, Refusal};

use crate::conditions::{Caster, Scene};
use crate::world::State;
use crate::{
    Change, Dice, GameRandom, NoScripts, Player, Preview, Ruleset, Script, ScriptCall, ScriptError,
    ScriptFailure, Scripts, Spell, SpellId, Unit, UnitId, World,
};

/// Evaluates the spells of a [`Ruleset`] in any [`World`]. It holds no state and changes nothing.
#[derive(Clone, Copy)]
pub struct Engine<'a> {
    rules: &'a Ruleset,
    scripts: &'a dyn Scripts,
    pub(crate) most_samples: u32,
    /// How many scripts are waiting for this engine's answer.
    depth: u8,
    /// Where the outermost of them counts its work.
    outer_work: Option<&'a Cell<u64>>,
    /// A spell that stands in for one of the rules.
    stand_in: Option<(SpellId, &'a Spell)>,
}

/// Why there was no cast.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CastError {
    /// The spell is not castable, or not known to be.
    #[error("{}", .0.reasons.join("; "))]
    NotCastable(Verdict),
    /// A script failed on the way.
    #[error(transparent)]
    Script(#[from] ScriptFailure),
}

impl<'a> Engine<'a> {
    /// An engine that runs no scripts.
    pub fn new(rules: &'a Ruleset) -> Self {
        Self {
            rules,
            scripts: &NoScripts,
            most_samples: 10_000,
            depth: 0,
            outer_work: None,
            stand_in: None,
        }
    }

    /// The same engine, with something to run the Python tags.
    pub fn with_scripts(self, scripts: &'a dyn Scripts) -> Self {
        Self { scripts, ..self }
    }

    /// The same engine, whose sampled previews take at most this many casts: faster, and rougher.
    ///
    /// It also turns to sampling sooner: once one effect on one entity can go more ways than ten
    /// times this number, or than 1,000 if that is more.
    pub fn with_samples(self, most_samples: u32) -> Self {
        let most_samples = most_samples.max(1);
        Self {
            most_samples,
            ..self
        }
    }

    /// Its rules.
    pub fn rules(self) -> &'a Ruleset {
        self.rules
    }

    /// Whether the unit is one that casts this spell, leaving aside where it is, and when.
    pub fn knows(self, world: &dyn World, caster: UnitId, spell: SpellId) -> bool {
        let knows = |attempt: Attempt| {
            let mut innate = attempt
                .rule
                .prerequisites
                .iter()
                .filter(|it| it.weight.innate);
            innate.all(|it| it.condition.holds(&attempt.scene.of_caster()))
        };
        self.attempt(world, caster, spell, knows).unwrap_or(false)
    }

    /// Whether the spell is known to be castable. Stops at the first obstacle.
    pub fn can_cast(self, world: &dyn World, caster: UnitId, spell: SpellId) -> bool {
        self.judge(world, caster, spell, Depth::YesOrNo).state == Castability::Castable
    }

    /// Visits the spells that are known to be castable, in their order. It looks only at those
    /// whose most telling prerequisite the unit meets, so the others cost nothing.
    pub fn castable(self, world: &dyn World, caster: UnitId, mut visit: impl FnMut(SpellId)) {
        let Ok((unit, player)) = find_caster(world, caster) else {
            return;
        };
        let attempt =
            |spell| Some(self.attempt_by(world, &unit, &player, spell, self.spell(spell)?));
        // What a unit is and has is the same for every spell, so any will do to read it.
        let any = self
            .rules
            .spells()
            .map(|it| it.0)
            .chain(self.stand_in.map(|it| it.0));
        let Some(any) = any.filter_map(attempt).next() else {
            return;
        };
        let also = self.stand_in.map(|it| it.0);
        let candidates = self.rules.index().candidates(&any.scene.of_caster(), also);
        for attempt in candidates.into_iter().filter_map(attempt) {
            if attempt.judge(Depth::YesOrNo).state == Castability::Castable {
                visit(attempt.spell);
            }
        }
    }

    /// Whether the spell is castable, disabled or hidden, without the cost of wording reasons.
    pub fn castability(self, world: &dyn World, caster: UnitId, spell: SpellId) -> Castability {
        self.judge(world, caster, spell, Depth::State).state
    }

    /// Whether the spell is castable, with every reason why not.
    pub fn verdict(self, world: &dyn World, caster: UnitId, spell: SpellId) -> Verdict {
        self.judge(world, caster, spell, Depth::Reasons)
    }

    /// What the spell would do and at what odds, as if it had no delay.
    pub fn preview(self, world: &dyn World, caster: UnitId, spell: SpellId) -> Preview {
        let preview = |attempt: Attempt| Preview::new(attempt, attempt.judge(Depth::Reasons));
        self.attempt(world, caster, spell, preview)
            .unwrap_or_else(|refusal| Preview::empty(refusal.verdict(Depth::Reasons)))
    }

    /// Casts the spell, or begins it if it has a delay, and returns the changes to apply.
    pub fn cast(
        self,
        world: &dyn World,
        caster: UnitId,
        spell: SpellId,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Change>, CastError> {
        let cast = self.attempt(world, caster, spell, |attempt| {
            if attempt.judge(Depth::YesOrNo).state != Castability::Castable {
                Err(CastError::NotCastable(attempt.judge(Depth::Reasons)))
            } else {
                Ok(attempt.perform(dice)?)
            }
        });
        cast?
    }

    /// The same without asking whether it may be cast, for a caller who knows that already.
    #[doc(hidden)]
    pub fn cast_regardless(
        self,
        world: &dyn World,
        caster: UnitId,
        spell: SpellId,
        dice: &mut dyn Dice,
    ) -> Result<Vec<Change>, CastError> {
        let cast = self.attempt(world, caster, spell, |attempt| attempt.perform(dice));
        Ok(cast??)
    }

    /// The spell's rule in words at the caster's difficulty, followed by its `PyHelp`.
    pub fn help(self, world: &dyn World, caster: UnitId, spell: SpellId) -> Vec<String> {
        let help = self.attempt(world, caster, spell, |attempt| {
            let mut lines = attempt.rule.describe(self.rules.names());
            match attempt.scripted_help() {
                Ok(text) => lines.extend(text.lines().map(str::to_owned)),
                Err(failure) => lines.push(format!("({failure})")),
            }
            lines
        });
        help.unwrap_or_default()
    }

    /// The spell's `PyHelp` alone; empty if it has none.
    pub fn scripted_help(
        self,
        world: &dyn World,
        caster: UnitId,
        spell: SpellId,
    ) -> Result<String, ScriptFailure> {
        self.attempt(world, caster, spell, |attempt| attempt.scripted_help())
            .unwrap_or(Ok(String::new()))
    }

    /// The same engine, with another spell in the place of one of its rules' own.
    #[doc(hidden)]
    pub fn replacing(self, id: SpellId, spell: &'a Spell) -> Self {
        Self {
            stand_in: Some((id, spell)),
            ..self
        }
    }

    /// Lets a tool see the world as a spell's scripts would, unless there is no such caster or spell.
    /// What it changes is thrown away.
    #[doc(hidden)]
    pub fn inspect<T>(
        self,
        world: &dyn World,
        caster: UnitId,
        spell: SpellId,
        look: impl FnOnce(ScriptCall, &mut Casting) -> T,
    ) -> Option<T> {
        let script = Script {
            tag: "",
            expression: String::new(),
        };
        let ask =
            |attempt: Attempt| attempt.consult(&script, |_, call, casting| Ok(look(call, casting)));
        self.attempt(world, caster, spell, ask).ok()?.ok()
    }

    fn spell(self, id: SpellId) -> Option<&'a Spell> {
        let stand_in = self.stand_in.filter(|it| it.0 == id);
        stand_in.map(|it| it.1).or_else(|| self.rules.spell(id))
    }

    fn judge(self, world: &dyn World, caster: UnitId, spell: SpellId, depth: Depth) -> Verdict {
        let verdict = self.attempt(world, caster, spell, |attempt| attempt.judge(depth));
        verdict.unwrap_or_else(|refusal| refusal.verdict(depth))
    }

    /// Looks up the caster and its version of the spell.
    fn attempt<T>(
        self,
        world: &dyn World,
        caster: UnitId,
        spell: SpellId,
        run: impl FnOnce(Attempt) -> T,
    ) -> Result<T, Refusal> {
        let (unit, player) = find_caster(world, caster)?;
        let defined = self.spell(spell).ok_or(Refusal::NoRule)?;
        Ok(run(self.attempt_by(world, &unit, &player, spell, defined)))
    }

    fn attempt_by<'b>(
        self,
        world: &'b dyn World,
        unit: &'b Unit,
        player: &'b Player,
        spell: SpellId,
        defined: &'b Spell,
    ) -> Attempt<'b>
    where
        'a: 'b,
    {
        let rule = defined.rule(player.handicap);
        let scene = Scene {
            catalog: self.rules.catalog(),
            world,
            caster: Caster {
                unit,
                player,
                rule,
                world,
            },
        };
        Attempt {
            engine: self,
            spell,
            rule,
            scene,
        }
    }
}

fn find_caster(world: &dyn World, id: UnitId) -> Result<(Cow<'_, Unit>, Cow<'_, Player>), Refusal> {
    let unit = world.unit(id).filter(|unit| world.map().contains(unit.at));
    let unit = unit.ok_or(Refusal::CasterIsGone)?;
    let player = world.player(unit.owner).ok_or(Refusal::PlayerIsGone)?;
    Ok((unit, player))
}

impl From<Refusal> for CastError {
    fn from(refusal: Refusal) -> Self {
        Self::NotCastable(refusal.verdict(Depth::Reasons))
    }
}

impl Attempt<'_> {
    fn perform(self, dice: &mut dyn Dice) -> Result<Vec<Change>, ScriptFailure> {
        match self.miscast(dice)? {
            Some(fumble) => Ok(fumble),
            None if self.rule.delay > 0 => Ok(self.begin_delay()),
            None => self.cast_now(dice),
        }
    }

    /// Runs a script that only asks, on a scratch world.
    fn consult<T>(
        self,
        script: &Script,
        hook: impl FnOnce(&dyn Scripts, ScriptCall, &mut Casting) -> Result<T, ScriptError>,
    ) -> Result<T, ScriptFailure> {
        let (plan, mut dice) = (Plan::empty(self), GameRandom::new(1));
        let mut casting = Casting::new(&plan, Overlay::new(self.scene.world), &mut dice);
        script.run(self.spell, self.scene.caster.unit, |call| {
            hook(self.engine.scripts, call, &mut casting)
        })
    }

    fn scripted_help(self) -> Result<String, ScriptFailure> {
        let help =
            |script| self.consult(script, |scripts, call, casting| scripts.help(call, casting));
        self.rule.help.as_ref().map_or(Ok(String::new()), help)
    }

    fn begin_delay(self) -> Vec<Change> {
        let mut overlay = self.commit();
        let before = self.scene.caster.unit;
        let mut waiting = before.clone();
        waiting.immobile = self.rule.delay;
        waiting.pending_spell = Some(self.spell);
        overlay.replace(
            &State::Unit(before.clone()),
            &State::Unit(waiting),
            self.scene.catalog,
        );
        overlay.into_edits().changes
    }

    fn cast_now(self, dice: &mut dyn Dice) -> Result<Vec<Change>, ScriptFailure> {
        self.with_plan(|plan, payment| {
            let mut casting = Casting::new(plan, Overlay::new(plan.attempt.scene.world), dice);
            plan.steps().try_for_each(|step| casting.run(step))?;
            casting.declare_wars();
            Ok([payment, &casting.overlay.edits.changes].concat())
        })?
    }
}
