//! What a game asks each turn. Every answer is complete before a visitor hears any of it, so a
//! visitor may change the world.

use std::ffi::{c_char, c_double, c_int, c_void};

use smallvec::SmallVec;
use spellwright_ai::{Advice, Advisor};
use spellwright_core::{
    CastError, Castability, Change, Engine, Family, Id, PlayerId, SpellId, UnitId, World,
};

use crate::changes::{SwChange, SwChangeVisitor, tell};
use crate::errors::*;
use crate::host_world::HostWorld;
use crate::rules::SwRules;
use crate::values::{SwTextVisitor, c_id, c_text};
use crate::world::SwWorld;

/// It cannot be cast, and is not shown.
pub const SW_HIDDEN: c_int = 0;
/// It cannot be cast now, and is shown greyed out.
pub const SW_DISABLED: c_int = 1;
/// It can be cast.
pub const SW_CASTABLE: c_int = 2;
/// The answer hangs on a script that gave none, or on the mod's own tags.
pub const SW_UNKNOWN: c_int = 3;

/// A cast, and what it is worth.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwAdvice {
    /// The caster.
    pub unit: c_int,
    /// The spell.
    pub spell: c_int,
    /// Where to cast it from.
    pub x: c_int,
    /// Likewise.
    pub y: c_int,
    /// The expected gain, in points.
    pub value: c_double,
    /// What makes up the value, a reason on each line.
    pub because: *const c_char,
}

/// Is given a piece of advice.
pub type SwAdviceVisitor =
    Option<unsafe extern "C" fn(context: *mut c_void, advice: *const SwAdvice)>;
/// Is given a spell's id.
pub type SwSpellVisitor = Option<unsafe extern "C" fn(context: *mut c_void, spell: c_int)>;

pub(crate) struct Question<'a> {
    pub rules: &'a SwRules,
    pub world: HostWorld<'a>,
}

/// Gives a spell's state for a unit. Unless `visit_reason` is null, it is told each reason why the
/// spell cannot be cast, which takes longer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_castability(
    rules: Option<&SwRules>,
    world: *const SwWorld,
    unit: c_int,
    spell: c_int,
    state: *mut c_int,
    visit_reason: SwTextVisitor,
    context: *mut c_void,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        answer(rules, world, error, |question| {
            let (engine, world) = (question.engine(), &question.world);
            let (caster, spell, state) = (
                question.unit(unit)?,
                question.spell(spell)?,
                required(Out::at(state), "state")?,
            );
            let Some(visit) = visit_reason else {
                state.set(c_state(
                    world.vouch_for(engine.castability(world, caster, spell))?,
                ));
                return Ok(());
            };
            let verdict = world.vouch_for(engine.verdict(world, caster, spell))?;
            state.set(c_state(verdict.state));
            verdict
                .reasons
                .iter()
                .for_each(|it| visit(context, c_text(it).as_ptr()));
            Ok(())
        })
    }
}

/// Visits the spells that a unit can cast, by rising id. This is far faster than asking about each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_castable_spells(
    rules: Option<&SwRules>,
    world: *const SwWorld,
    unit: c_int,
    visit: SwSpellVisitor,
    context: *mut c_void,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        answer(rules, world, error, |question| {
            let (visit, mut spells) = (required(visit, "visit")?, SmallVec::<[SpellId; 64]>::new());
            question
                .engine()
                .castable(&question.world, question.unit(unit)?, |it| spells.push(it));
            question
                .world
                .vouch_for(spells)?
                .into_iter()
                .for_each(|it| visit(context, c_id(it)));
            Ok(())
        })
    }
}

/// Visits the lines of a spell's help for a caster: the mod's own text, then the rule in words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_help(
    rules: Option<&SwRules>,
    world: *const SwWorld,
    unit: c_int,
    spell: c_int,
    visit: SwTextVisitor,
    context: *mut c_void,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        answer(rules, world, error, |question| {
            let (caster, spell, visit) = (
                question.unit(unit)?,
                question.spell(spell)?,
                required(visit, "visit")?,
            );
            let help = question.rules.game_mod.help(&question.world, caster, spell);
            question
                .world
                .vouch_for(help)?
                .iter()
                .for_each(|it| visit(context, c_text(it).as_ptr()));
            Ok(())
        })
    }
}

/// Casts a spell, or begins it if it has a delay, and visits the changes for you to make. After an
/// error there are none, though dice may have been rolled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_cast(
    rules: Option<&SwRules>,
    world: *const SwWorld,
    unit: c_int,
    spell: c_int,
    visit: SwChangeVisitor,
    context: *mut c_void,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        answer(rules, world, error, |question| {
            let (caster, spell) = (question.unit(unit)?, question.spell(spell)?);
            let visit = required(visit, "visit")?;
            let cast =
                question
                    .engine()
                    .cast(&question.world, caster, spell, &mut question.world.dice()?);
            question.hand_over(cast, visit, context)
        })
    }
}

/// Ends a turn for all players at once: marks clear, timers drop, expired summons die, and delayed
/// spells land. A game that does this itself has no need of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_end_turn(
    rules: Option<&SwRules>,
    world: *const SwWorld,
    visit: SwChangeVisitor,
    context: *mut c_void,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        answer(rules, world, error, |question| {
            let visit = required(visit, "visit")?;
            let changes = question
                .engine()
                .end_turn(&question.world, &mut question.world.dice()?);
            question.hand_over(changes.map_err(CastError::from), visit, context)
        })
    }
}

/// Visits each spell that is worth casting for a unit, the best first; none means "cast nothing".
/// With `may_move`, each is at its best place within this turn's reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_advise_unit(
    rules: Option<&SwRules>,
    world: *const SwWorld,
    unit: c_int,
    may_move: c_int,
    visit: SwAdviceVisitor,
    context: *mut c_void,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        answer(rules, world, error, |question| {
            let advice = question
                .advisor(may_move)
                .for_unit(&question.world, question.unit(unit)?);
            question.advise(&advice, visit, context)
        })
    }
}

/// Visits at most one cast for each of a player's units, the best first. No two are spent on one kill.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_advise_player(
    rules: Option<&SwRules>,
    world: *const SwWorld,
    player: c_int,
    may_move: c_int,
    visit: SwAdviceVisitor,
    context: *mut c_void,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        answer(rules, world, error, |question| {
            let advice = question
                .advisor(may_move)
                .for_player(&question.world, question.player(player)?);
            question.advise(&advice, visit, context)
        })
    }
}

/// Runs the body of an exported function that asks about a world. `world` is as for
/// `HostWorld::new`, and `error` as for `guard`.
pub(crate) unsafe fn answer(
    rules: Option<&SwRules>,
    world: *const SwWorld,
    error: *mut *mut SwError,
    body: impl FnOnce(&Question) -> Fallible,
) -> c_int {
    // SAFETY: this function's own condition.
    unsafe {
        guard(error, || {
            let rules = required(rules, "rules")?;
            let world = HostWorld::new(rules, world)?;
            body(&Question { rules, world })
        })
    }
}

impl<'a> Question<'a> {
    pub fn engine(&self) -> Engine<'a> {
        self.rules.game_mod.engine()
    }

    pub fn unit(&self, id: c_int) -> Fallible<UnitId> {
        let found = id
            .try_into()
            .ok()
            .map(UnitId)
            .filter(|&it| self.world.unit(it).is_some());
        self.world
            .vouch_for(found)?
            .ok_or_else(|| missing("unit", id))
    }

    pub fn spell(&self, id: c_int) -> Fallible<SpellId> {
        let index = id
            .try_into()
            .ok()
            .filter(|&it| it < self.rules.names().count(Family::Spell));
        index
            .map(SpellId::from_index)
            .ok_or_else(|| missing("spell", id))
    }

    fn player(&self, id: c_int) -> Fallible<PlayerId> {
        let found = id
            .try_into()
            .ok()
            .map(PlayerId)
            .filter(|&it| self.world.player(it).is_some());
        found.ok_or_else(|| missing("player", id))
    }

    fn advisor(&self, may_move: c_int) -> Advisor<'a> {
        let advisor = Advisor::new(self.engine(), &self.rules.weights);
        if may_move == 0 {
            advisor.standing_still()
        } else {
            advisor
        }
    }

    /// The visitor can be called with the context.
    unsafe fn hand_over(
        &self,
        cast: Result<Vec<Change>, CastError>,
        visit: unsafe extern "C" fn(*mut c_void, *const SwChange),
        context: *mut c_void,
    ) -> Fallible {
        let changes = self.world.vouch_for(cast)?.map_err(|error| match error {
            CastError::NotCastable(_) => SwError::new(SW_NOT_CASTABLE, error),
            _ => SwError::new(SW_SCRIPT_FAILED, error),
        })?;
        // SAFETY: this function's own condition.
        changes
            .iter()
            .for_each(|change| tell(self.rules, change, |it| unsafe { visit(context, it) }));
        Ok(())
    }

    /// Likewise.
    unsafe fn advise(
        &self,
        all: &[Advice],
        visit: SwAdviceVisitor,
        context: *mut c_void,
    ) -> Fallible {
        let visit = required(visit, "visit")?;
        for advice in self.world.vouch_for(all)? {
            let because =
                c_text(&Vec::from_iter(advice.because.iter().map(ToString::to_string)).join("\n"));
            let told = SwAdvice {
                unit: advice.unit.0 as c_int,
                spell: c_id(advice.spell),
                x: advice.at.x,
                y: advice.at.y,
                value: advice.value,
                because: because.as_ptr(),
            };
            // SAFETY: this function's own condition.
            unsafe { visit(context, &raw const told) };
        }
        Ok(())
    }
}

fn missing(noun: &str, id: c_int) -> SwError {
    SwError::new(SW_BAD_ARGUMENT, format!("there is no {noun} {id}"))
}

pub(crate) fn c_state(state: Castability) -> c_int {
    match state {
        Castability::Hidden => SW_HIDDEN,
        Castability::Disabled => SW_DISABLED,
        Castability::Castable => SW_CASTABLE,
        Castability::Unknown => SW_UNKNOWN,
    }
}
