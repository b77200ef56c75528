//! Tries a spell's effects without dice, to see whether there is a reason to cast it.

use super::steps::Fate;
use super::{Casting, Plan};
use crate::Entity;
use crate::spell::{Area, Effect};
use crate::words::or_list;
use crate::world::State;

/// Every required effect must affect an entity, and so must one that is no side effect. If that is
/// not so, this says why, in words only if it `explains`.
pub(super) fn misses(plan: &Plan, explains: bool) -> Option<Vec<String>> {
    let effects = plan.effects();
    let mut casting = Casting::dry_run(plan);
    let mut has_reason = !plan.attempt.rule.needs_a_target;
    let (mut required_misses, mut optional_misses) = (Vec::new(), Vec::new());

    for (index, effect) in effects.iter().enumerate() {
        let is_reason = has_reason || !(effect.is_side_effect || effect.is_only_asked_about());
        let is_last_test = !effects[index + 1..]
            .iter()
            .any(|later| later.required || later.is_forbidden);
        let decides = is_reason && is_last_test && !effect.is_forbidden;
        let is_moot = effect.result.is_some() || (has_reason && decides && !effect.required);
        let mut found = if is_moot { effect.min_targets } else { 0 };
        let mut excuses = Vec::new();
        let mut try_on = |entity| {
            let is_enough = decides && found.saturating_add(1) >= effect.min_targets;
            let fate = if is_enough {
                casting.foresee(index, entity)
            } else {
                casting.apply(index, entity)
            };
            match fate {
                Fate::Affected => found = found.saturating_add(1),
                fate if explains && found == 0 => {
                    note_excuse(&casting, effect, entity, fate, &mut excuses)
                }
                _ => {}
            }
            found >= effect.min_targets && decides
        };
        if !is_moot || !decides {
            plan.visit_targets(effect, &mut try_on);
        }
        let affected = found >= effect.min_targets;
        if effect.is_forbidden {
            match affected {
                true if explains => required_misses.push(describe_breach(plan, index)),
                true => return Some(Vec::new()),
                false => {}
            }
            continue;
        }
        if explains && (1..effect.min_targets).contains(&found) {
            excuses = vec![format!(
                "makes only {found} of the {} that it needs",
                effect.min_targets
            )];
        }
        has_reason |= affected && is_reason;
        match (affected, effect.required) {
            (true, _) if decides => break,
            (false, true) if !explains => return Some(Vec::new()),
            (false, true) => required_misses.push(describe_miss(plan, index, &excuses)),
            (false, false) if explains && is_reason => {
                optional_misses.push(describe_miss(plan, index, &excuses))
            }
            _ => {}
        }
    }

    if !required_misses.is_empty() {
        return Some(required_misses);
    }
    if explains && optional_misses.is_empty() {
        let reason = if effects.is_empty() {
            "it has no effects"
        } else {
            "it has only side effects"
        };
        optional_misses.push(reason.to_owned());
    }
    (!has_reason).then_some(optional_misses)
}

fn note_excuse(
    casting: &Casting,
    effect: &Effect,
    entity: Entity,
    fate: Fate,
    excuses: &mut Vec<String>,
) {
    let state = State::of(casting.world(), entity);
    let found = match (fate, casting.scene().of(&state)) {
        (Fate::FilteredOut(filter), Some(subject)) => {
            filter.why_target_fails(&subject, effect.kind)
        }
        (Fate::Unlinked(link), _) => vec![format!("counts only if {}", link.describe())],
        (Fate::Unchanged, _) => vec!["would not change".to_owned()],
        _ => vec!["is taken care of by an earlier effect".to_owned()],
    };
    for excuse in found {
        if !excuses.contains(&excuse) {
            excuses.push(excuse);
        }
    }
}

fn describe_breach(plan: &Plan, index: usize) -> String {
    let is_local = plan.attempt.rule.area == Area::Radius(0);
    let rule = plan.effects()[index].sentences(&plan.attempt.scene.catalog.names, is_local);
    format!(
        "effect {}: {}",
        index + 1,
        rule.trim_end_matches('.')
            .replacen("Forbids", "it forbids", 1)
    )
}

fn describe_miss(plan: &Plan, index: usize, excuses: &[String]) -> String {
    let effect = &plan.effects()[index];
    let noun = effect.kind.noun();
    let label = match effect.deeds(&plan.attempt.scene.catalog.names) {
        Some(deeds) => format!("effect {} ({deeds})", index + 1),
        None => format!("effect {}", index + 1),
    };
    match plan.targets(effect).take(2).count() {
        _ if effect.caster_only => format!("{label}: the caster {}", or_list(excuses)),
        0 => format!("{label}: there is no {noun} in reach"),
        1 => format!("{label}: the {noun} in reach {}", or_list(excuses)),
        _ => format!("{label}: every {noun} in reach {}", or_list(excuses)),
    }
}
