//! May it be cast, and if not, why not?

use std::fmt;
use std::ops::ControlFlow;

use super::steps::Fate;
use super::{Attempt, Casting, Plan};
use crate::conditions::Check;
use crate::spell::{Area, Effect};
use crate::words::or_list;
use crate::world::State;
use crate::{Entity, ScriptFailure};

/// Whether a spell can be cast, and how a game would show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Castability {
    /// It can be cast.
    Castable,
    /// It cannot be cast now, but is shown: all its obstacles are passing ones.
    Disabled,
    /// It cannot be cast, and is not shown.
    Hidden,
    /// Nothing known stands in its way, but a script gave no answer.
    Unknown,
}

impl fmt::Display for Castability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Castable => "castable",
            Self::Disabled => "disabled",
            Self::Hidden => "hidden",
            Self::Unknown => "unknown",
        })
    }
}

/// A [`Castability`] with every reason for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// The answer.
    pub state: Castability,
    /// What is in the way, in a modder's words: "needs Fire II", "has cast this turn".
    pub reasons: Vec<String>,
}

/// How much a caller wants to know. Less is faster, and never another answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// Only whether it is castable: disabled and hidden are not told apart.
    YesOrNo,
    State,
    Reasons,
}

/// The obstacles found so far.
struct Findings {
    depth: Depth,
    display_when_disabled: bool,
    /// Disabled or hidden, once something has failed.
    failure: Option<Castability>,
    reasons: Vec<String>,
    unanswered: Vec<ScriptFailure>,
}

impl Findings {
    /// Notes an obstacle, and breaks if nothing more needs to be known.
    fn fail(&mut self, passing: bool, reasons: impl FnOnce() -> Vec<String>) -> ControlFlow<()> {
        let shown =
            passing && self.display_when_disabled && self.failure != Some(Castability::Hidden);
        self.failure = Some(if shown {
            Castability::Disabled
        } else {
            Castability::Hidden
        });
        match self.depth {
            Depth::Reasons => self.reasons.extend(reasons()),
            Depth::State if shown => {}
            Depth::State | Depth::YesOrNo => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    /// Once a spell has failed, passing obstacles can add reasons but not change its state.
    fn is_settled(&self) -> bool {
        self.failure.is_some() && self.depth != Depth::Reasons
    }

    fn into_verdict(self) -> Verdict {
        match self.failure {
            Some(state) => Verdict {
                state,
                reasons: self.reasons,
            },
            None if self.unanswered.is_empty() => Verdict {
                state: Castability::Castable,
                reasons: Vec::new(),
            },
            None => Verdict {
                state: Castability::Unknown,
                reasons: self.unanswered.iter().map(ToString::to_string).collect(),
            },
        }
    }
}

impl Attempt<'_> {
    /// Checks the caster, then its script, the area and the effects.
    pub(super) fn judge(self, depth: Depth) -> Verdict {
        let checks = self.rule.prerequisites.iter();
        let mut findings = self.no_findings(depth);
        if self.check_caster(checks, &mut findings).is_continue() && !findings.is_settled() {
            self.check_requirement(&mut findings);
            self.check_targets(&mut findings);
        }
        findings.into_verdict()
    }

    /// Whether a delayed spell that is due still works: only gold, area and effects count.
    pub(super) fn judge_landing(self) -> Result<bool, ScriptFailure> {
        let mut findings = self.no_findings(Depth::YesOrNo);
        let checks = self
            .rule
            .prerequisites
            .iter()
            .filter(|check| check.weight.rechecked);
        if self.check_caster(checks, &mut findings).is_continue() {
            self.check_targets(&mut findings);
        }
        findings
            .unanswered
            .pop()
            .map_or(Ok(findings.failure.is_none()), Err)
    }

    fn no_findings(self, depth: Depth) -> Findings {
        Findings {
            depth,
            display_when_disabled: self.rule.display_when_disabled,
            failure: None,
            reasons: Vec::new(),
            unanswered: Vec::new(),
        }
    }

    fn check_caster<'c>(
        self,
        checks: impl Iterator<Item = &'c Check>,
        findings: &mut Findings,
    ) -> ControlFlow<()> {
        let caster = self.scene.of_caster();
        checks
            .filter(|check| !check.condition.holds(&caster))
            .try_for_each(|check| {
                findings.fail(check.weight.passing, || {
                    check.condition.why_caster_fails(&caster)
                })
            })
    }

    fn check_requirement(self, findings: &mut Findings) {
        let Some(script) = &self.rule.requirement else {
            return;
        };
        let (scripts, scene) = (self.engine.scripts, self.scene);
        match script.run(self.spell, scene.caster.unit, |call| {
            scripts.requirement(call, scene.world)
        }) {
            Ok(true) => {}
            Ok(false) => {
                let _ = findings.fail(true, || {
                    vec![format!("{} `{}` is false", script.tag, script.expression)]
                });
            }
            Err(failure) => findings.unanswered.push(failure),
        }
    }

    fn check_targets(self, findings: &mut Findings) {
        if findings.is_settled() {
            return;
        }
        let checked = self.with_plan(|plan, _| {
            if plan.tiles.is_empty() && self.rule.area != Area::None {
                findings.fail(true, || vec!["its area has no tile".to_owned()])
            } else {
                dry_run(plan, findings)
            }
        });
        findings.unanswered.extend(checked.err());
    }
}

/// Every required effect must affect an entity, and at least one effect must.
fn dry_run(plan: &Plan, findings: &mut Findings) -> ControlFlow<()> {
    let effects = plan.effects();
    let explains = findings.depth == Depth::Reasons;
    let mut casting = Casting::dry_run(plan);
    let mut any_affected = false;
    let mut optional_misses = Vec::new();

    for (index, effect) in effects.iter().enumerate() {
        let decides_the_rest = !effects[index + 1..].iter().any(|later| later.required);
        let mut affected = false;
        let mut excuses = Vec::new();
        for entity in plan.targets(effect) {
            match casting.apply(index, entity) {
                Fate::Affected if decides_the_rest => return ControlFlow::Continue(()),
                Fate::Affected => affected = true,
                fate if explains && !affected => {
                    note_excuse(&casting, effect, entity, fate, &mut excuses)
                }
                _ => {}
            }
        }
        any_affected |= affected;
        let miss = || describe_miss(plan, index, &excuses);
        if !affected && effect.required {
            findings.fail(true, || vec![miss()])?;
        } else if !affected && explains {
            optional_misses.push(miss());
        }
        if findings.is_settled() {
            return ControlFlow::Break(());
        }
    }

    if any_affected || effects.iter().any(|effect| effect.required) {
        return ControlFlow::Continue(());
    }
    findings.fail(true, || {
        if effects.is_empty() {
            vec!["it has no effects".to_owned()]
        } else {
            optional_misses
        }
    })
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
        (Fate::Unchanged, _) => vec!["would not change".to_owned()],
        _ => vec!["is taken care of by an earlier effect".to_owned()],
    };
    for excuse in found {
        if !excuses.contains(&excuse) {
            excuses.push(excuse);
        }
    }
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
