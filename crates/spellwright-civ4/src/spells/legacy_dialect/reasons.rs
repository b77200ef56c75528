//! When a legacy spell may be cast: all its gates must be open, and it needs any one reason.

use super::source::Source;
use super::steps::Step;

/// What a step has to do with whether the spell may be cast.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It must be possible, and is then reason enough.
    Gate,
    /// It must be possible, but is no reason.
    Price,
    /// It is a reason if it would change something.
    Reason,
    /// It plays no part.
    Aside,
    /// It plays no part, and can change something only where the step before it is a reason.
    Sequel,
}

/// Whether the game asks for no reason at all.
fn needs_none(source: &Source) -> bool {
    source.has("PyRequirement")
        || source.has("iDamage")
        || source.number("iCost") < 0
        || source.has("CreateUnitType")
}

/// Whether the steps that are only reasons can never decide.
pub fn has_one_anyway(source: &Source) -> bool {
    let gates = ["ConvertUnitType", "CreateBuildingType", "bRemoveHasCasted"];
    needs_none(source)
        || gates.iter().any(|it| source.has(it))
        || source.number("iChangePopulation") > 0
        || (source.has("PyResult") && !source.has("PyAlternateReq"))
}

/// The step on which it all hangs, if there is just one.
pub fn only_one<'a, 's>(steps: &'a [Step<'s>]) -> Option<&'a Step<'s>> {
    steps
        .iter()
        .find(|it| it.role == Role::Reason && !it.has("bNotRequired"))
}

/// Marks the steps as optional and as side effects, and tells whether `bNoTargetNeeded` is due.
pub fn settle(source: &Source, steps: &mut [Step]) -> bool {
    let count = |role| steps.iter().filter(|it| it.role == role).count();
    let is_settled = has_one_anyway(source);
    let has_one_reason = !is_settled && count(Role::Reason) == 1;
    let needs_no_target = is_settled && count(Role::Gate) + count(Role::Price) == 0;

    for Step { draft, role, .. } in steps {
        let is_required =
            matches!(role, Role::Gate | Role::Price) || (*role == Role::Reason && has_one_reason);
        let is_no_reason = matches!(role, Role::Price | Role::Aside);
        draft.flag_if(!is_required, "bNotRequired");
        draft.flag_if(
            is_no_reason && !is_settled && !has_one_reason,
            "bSideEffect",
        );
    }
    needs_no_target
}
