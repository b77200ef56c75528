//! The order of checks changes speed, never the answer.

use super::{Attempt, Depth, Verdict};
use crate::Castability;
use crate::shared_with_tests::fixture::{CASTER, Trial};
use crate::shared_with_tests::generate::{Choices, Mischief, Style, trials};
use crate::spell::Rule;

/// The trial's rule, in a copy whose checks can be reordered.
fn rule_of(trial: &Trial) -> Rule {
    let definition = trial.rules.spell(trial.spell).unwrap().definition();
    Rule::compile(definition, None, trial.rules.catalog(), &mut Vec::new())
}

/// The verdict under that rule, with its reasons sorted.
fn judge(trial: &Trial, rule: &Rule, depth: Depth) -> Verdict {
    let engine = trial.engine().with_scripts(&Mischief);
    let judge = |attempt: Attempt| Attempt { rule, ..attempt }.judge(depth);
    let verdict = engine.attempt(&trial.world, CASTER, trial.spell, judge);
    let mut verdict = verdict.unwrap();
    verdict.reasons.sort();
    verdict
}

fn shuffle<T>(items: &mut [T], choose: &mut Choices) {
    for last in 1..items.len() {
        items.swap(last, choose.below(last + 1));
    }
}

#[test]
fn the_verdict_is_the_same_in_any_order_of_checks() {
    let mut choose = Choices::new(1);
    let mut with_many_reasons = 0;
    for (trial, label) in trials(Style::Demanding, 0..1500) {
        let mut rule = rule_of(&trial);
        let expected = judge(&trial, &rule, Depth::Reasons);
        with_many_reasons += usize::from(expected.reasons.len() > 1);
        for _ in 0..4 {
            shuffle(&mut rule.prerequisites, &mut choose);
            assert_eq!(judge(&trial, &rule, Depth::Reasons), expected, "{label}");
        }

        // A target is excused by the first filter that it fails, so only the state stays.
        for _ in 0..4 {
            shuffle(&mut rule.prerequisites, &mut choose);
            for effect in &mut rule.effects {
                shuffle(&mut effect.filters, &mut choose);
            }
            let state = |depth| judge(&trial, &rule, depth).state;
            assert_eq!(state(Depth::Reasons), expected.state, "{label}");
            assert_eq!(state(Depth::State), expected.state, "{label}");
            let castable =
                [state(Depth::YesOrNo), expected.state].map(|it| it == Castability::Castable);
            assert_eq!(castable[0], castable[1], "{label}");
        }
    }
    assert!(with_many_reasons > 400, "{with_many_reasons}");
}
