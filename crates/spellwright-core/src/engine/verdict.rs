//! May it be cast, and if not, why not?

use std::fmt;
use std::ops::ControlFlow;

use super::{Attempt, dry_run};
use crate::conditions::{Check, Weight};
use crate::spell::{Area, Rule};
use crate::words::and_list;
use crate::{Script, ScriptFailure};

/// Whether a spell can be cast, and how a game would show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Castability {
    /// It can be cast.
    Castable,
    /// It cannot be cast now, but is shown: all its obstacles are passing ones.
    Disabled,
    /// It cannot be cast, and is not shown.
    Hidden,
    /// Nothing known stands in its way, but the answer hangs on a script or on the mod's own tags.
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
    /// The scripts that were asked and gave no answer.
    pub failures: Vec<ScriptFailure>,
}

/// How much a caller wants to know. Less is faster, and never another answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    /// Only whether it is castable: disabled and hidden are not told apart.
    YesOrNo,
    State,
    Reasons,
}

/// Why there is not even an attempt.
#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
    CasterIsGone,
    PlayerIsGone,
    NoRule,
}

impl Refusal {
    pub fn verdict(self, depth: Depth) -> Verdict {
        let (state, reason) = match self {
            Self::CasterIsGone => (Castability::Hidden, "the caster is not on the map"),
            Self::PlayerIsGone => (
                Castability::Hidden,
                "the caster's player is not in the game",
            ),
            Self::NoRule => (Castability::Unknown, "it has no valid rule"),
        };
        Verdict {
            state,
            reasons: Vec::from_iter((depth == Depth::Reasons).then(|| reason.to_owned())),
            failures: Vec::new(),
        }
    }
}

/// What kind of obstacle something is, which decides whether the spell is still shown.
#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    Lasting,
    Passing,
    Gold,
}

/// The obstacles found so far.
struct Findings<'a> {
    depth: Depth,
    rule: &'a Rule,
    /// Disabled or hidden, once something has failed.
    failure: Option<Castability>,
    reasons: Vec<String>,
    /// Whether the caster has a lasting obstacle.
    is_barred: bool,
    unanswered: Vec<ScriptFailure>,
    /// Only the mod's own tags could make it do anything.
    hangs_on_foreign_tags: bool,
}

impl Findings<'_> {
    /// Notes an obstacle, and breaks if nothing more needs to be known.
    fn fail(
        &mut self,
        obstacle: Obstacle,
        reasons: impl FnOnce() -> Vec<String>,
    ) -> ControlFlow<()> {
        self.is_barred |= obstacle == Obstacle::Lasting;
        let shown = self.failure != Some(Castability::Hidden)
            && match obstacle {
                Obstacle::Lasting => false,
                Obstacle::Passing => self.rule.display_when_disabled,
                Obstacle::Gold => {
                    self.rule.display_when_disabled || self.rule.display_when_unaffordable
                }
            };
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

    /// Whether passing obstacles can no longer change the state, and no reasons are wanted.
    fn is_settled(&self) -> bool {
        match (self.depth, self.failure) {
            (Depth::Reasons, _) | (_, None) => false,
            (Depth::State, Some(Castability::Disabled)) => self.rule.display_when_disabled,
            _ => true,
        }
    }

    fn into_verdict(self) -> Verdict {
        let mut doubts: Vec<String> = Vec::new();
        if self.failure.is_none() {
            doubts.extend(self.unanswered.iter().map(ToString::to_string));
        }
        if self.failure.is_none() && self.hangs_on_foreign_tags {
            let tags = and_list(self.rule.foreign_tags.iter().map(|it| format!("`{it}`")));
            doubts.push(format!("all that it does hangs on the mod's own {tags}"));
        }
        let (state, reasons) = match self.failure {
            Some(state) => (state, self.reasons),
            None if doubts.is_empty() => (Castability::Castable, doubts),
            None => (Castability::Unknown, doubts),
        };
        Verdict {
            state,
            reasons,
            failures: self.unanswered,
        }
    }
}

impl<'a> Attempt<'a> {
    pub(super) fn judge(self, depth: Depth) -> Verdict {
        let verdict = self.judge_as_written(depth);
        let alternative = self.rule.alternate_requirement.as_ref();
        let Some(script) = alternative.filter(|_| verdict.state != Castability::Castable) else {
            return verdict;
        };
        let mut findings = self.no_findings(Depth::YesOrNo);
        let checks = self.rule.prerequisites.iter();
        let unwaivable = checks.filter(|it| !it.weight.passing || it.weight.firm);
        if self.check_caster(unwaivable, &mut findings).is_break() {
            return verdict;
        }
        match self.ask(script) {
            Ok(false) => return verdict,
            Ok(true) => {}
            Err(failure) => findings.unanswered.push(failure),
        }
        findings.into_verdict()
    }

    /// Checks the caster, then its script, the area and the effects.
    fn judge_as_written(self, depth: Depth) -> Verdict {
        let checks = self.rule.prerequisites.iter();
        let mut findings = self.no_findings(depth);
        if self.check_caster(checks, &mut findings).is_continue() && !findings.is_settled() {
            // The game asks the script only about casters that pass the rest, and scripts count on it.
            if !findings.is_barred {
                self.check_requirement(&mut findings);
            }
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
            .filter(|check| check.weight.is_cost);
        if self.check_caster(checks, &mut findings).is_continue() {
            self.check_targets(&mut findings);
        }
        findings
            .unanswered
            .pop()
            .map_or(Ok(findings.failure.is_none()), Err)
    }

    fn no_findings(self, depth: Depth) -> Findings<'a> {
        Findings {
            depth,
            rule: self.rule,
            failure: None,
            reasons: Vec::new(),
            is_barred: false,
            unanswered: Vec::new(),
            hangs_on_foreign_tags: false,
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
                let obstacle = match check.weight {
                    Weight { is_cost: true, .. } => Obstacle::Gold,
                    Weight { passing: true, .. } => Obstacle::Passing,
                    _ => Obstacle::Lasting,
                };
                findings.fail(obstacle, || check.condition.why_caster_fails(&caster))
            })
    }

    fn ask(self, script: &Script) -> Result<bool, ScriptFailure> {
        self.consult(script, |scripts, call, casting| {
            scripts.requirement(call, casting)
        })
    }

    fn check_requirement(self, findings: &mut Findings) {
        let Some(script) = &self.rule.requirement else {
            return;
        };
        match self.ask(script) {
            Ok(true) => {}
            Ok(false) => {
                let _ = findings.fail(Obstacle::Passing, || {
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
        let explains = findings.depth == Depth::Reasons;
        let checked = self.with_plan_after(self.mark_caster(), |plan, _| {
            let misses = if plan.reaches_no_tile() && self.rule.area != Area::None {
                Some(Vec::from_iter(
                    explains.then(|| "its area has no tile".to_owned()),
                ))
            } else if let Some(excess) = plan.excess() {
                Some(vec![excess])
            } else {
                dry_run::misses(plan, explains)
            };
            let is_inert = self.rule.effects.iter().all(|it| it.is_side_effect);
            match misses {
                Some(_) if is_inert && !self.rule.foreign_tags.is_empty() => {
                    findings.hangs_on_foreign_tags = true
                }
                Some(misses) => drop(findings.fail(Obstacle::Passing, || misses)),
                None => {}
            }
        });
        findings.unanswered.extend(checked.err());
    }
}
