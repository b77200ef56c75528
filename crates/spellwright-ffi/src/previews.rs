//! What a spell would do, and at what odds.

use std::ffi::{c_double, c_int, c_uint, c_void};

use spellwright_core::{Change, Holder, Outcome, Preview, Unit, UnitId, World};

use crate::changes::{SwChange, tell};
use crate::errors::SwError;
use crate::questions::{answer, c_state};
use crate::rules::SwRules;
use crate::values::SwSubject;
use crate::world::{SwWorld, Table, read_table};

/// A preview as a whole.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwSummary {
    /// `SW_CASTABLE` or another state. A spell that cannot be cast has no odds.
    pub state: c_int,
    /// Whether the odds are neither sampled nor lack the part of a script or an unknown tag.
    pub is_exact: c_int,
    /// Turns until it lands. The odds are as if it landed now.
    pub delay: c_int,
    /// The chance of a fumble, which the other odds allow for.
    pub miscast: c_double,
}

/// The odds for one unit, tile, city or player.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwOutcome {
    /// Whose they are.
    pub subject: SwSubject,
    /// That it changes at all.
    pub chance: c_double,
    /// That it resists.
    pub resists: c_double,
    /// That it dies.
    pub death: c_double,
    /// A kill counts as the hit points that were left, and healing as less than 0.
    pub mean_damage: c_double,
    /// The least that it can take.
    pub least_damage: c_int,
    /// The most.
    pub most_damage: c_int,
}

/// Is told a preview. Zero it, set `size`, and fill in what you want to know.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwPreviewVisitor {
    /// `sizeof(SwPreviewVisitor)`.
    pub size: c_uint,
    /// Is passed to each visitor.
    pub context: *mut c_void,
    /// Comes first.
    pub summary: Option<unsafe extern "C" fn(context: *mut c_void, summary: *const SwSummary)>,
    /// Each tile of the area.
    pub area: Option<unsafe extern "C" fn(context: *mut c_void, x: c_int, y: c_int)>,
    /// Each entity that may change.
    pub outcome: Option<unsafe extern "C" fn(context: *mut c_void, outcome: *const SwOutcome)>,
    /// Each change that may happen, apart from damage and death: the payment, promotions and the like,
    /// new units, wars and messages.
    pub change: Option<
        unsafe extern "C" fn(context: *mut c_void, change: *const SwChange, chance: c_double),
    >,
}

impl Table for SwPreviewVisitor {}

/// Tells what a spell would do. It rolls none of your dice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sw_preview(
    rules: Option<&SwRules>,
    world: *const SwWorld,
    unit: c_int,
    spell: c_int,
    visitor: *const SwPreviewVisitor,
    error: *mut *mut SwError,
) -> c_int {
    // SAFETY: the crate's condition on pointers.
    unsafe {
        answer(rules, world, error, |question| {
            let visitor = read_table(visitor, "visitor")?;
            let (caster, spell) = (question.unit(unit)?, question.spell(spell)?);
            let preview = question.engine().preview(&question.world, caster, spell);
            let changes =
                question
                    .world
                    .vouch_for(possible_changes(&preview, &question.world, caster))?;

            if let Some(visit) = visitor.summary {
                visit(visitor.context, &summary(&preview));
            }
            if let Some(visit) = visitor.area {
                preview
                    .area
                    .iter()
                    .for_each(|at| visit(visitor.context, at.x, at.y));
            }
            if let Some(visit) = visitor.outcome {
                preview
                    .outcomes
                    .iter()
                    .for_each(|it| visit(visitor.context, &outcome(it)));
            }
            if let Some(visit) = visitor.change {
                for (change, chance) in changes {
                    tell(question.rules, &change, |it| {
                        visit(visitor.context, it, chance)
                    });
                }
            }
            Ok(())
        })
    }
}

fn summary(preview: &Preview) -> SwSummary {
    SwSummary {
        state: c_state(preview.verdict.state),
        is_exact: preview.is_exact().into(),
        delay: preview.delay,
        miscast: preview.miscast,
    }
}

fn outcome(outcome: &Outcome) -> SwOutcome {
    let damage = outcome.damage();
    let (death, mean_damage, least_damage, most_damage) = damage
        .map(|it| (it.death, it.mean, it.min, it.max))
        .unwrap_or_default();
    SwOutcome {
        subject: Holder::Entity(outcome.entity).into(),
        chance: outcome.chance(),
        resists: outcome.resists,
        death,
        mean_damage,
        least_damage,
        most_damage,
    }
}

fn possible_changes(preview: &Preview, world: &dyn World, caster: UnitId) -> Vec<(Change, f64)> {
    let own_team = world
        .unit(caster)
        .and_then(|it| world.team_of(it.owner))
        .unwrap_or_default();
    let created = |((unit, chance), id): (&(Unit, f64), u32)| {
        let mut unit = unit.clone();
        unit.id = UnitId(id);
        (Change::UnitCreated(Box::new(unit)), *chance)
    };
    let of_outcomes = preview.outcomes.iter().flat_map(Outcome::changes);
    (preview.payment.iter().map(|it| (it.clone(), 1.0)))
        .chain(of_outcomes.map(|(change, chance)| (change.clone(), chance)))
        .chain(
            preview
                .creations
                .iter()
                .zip(world.next_unit_id().0..)
                .map(created),
        )
        .chain(
            preview
                .wars
                .iter()
                .map(|&(team, chance)| (Change::War(own_team, team), chance)),
        )
        .chain(preview.events.iter().cloned())
        .collect()
}
