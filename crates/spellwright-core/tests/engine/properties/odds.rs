//! Exact previews against whole casts: every possible one, and many seeded ones.

use std::collections::HashMap;

use spellwright_core::*;

use super::events::{Event, Frequencies, Record, foretold, frequencies, happened};
use crate::fixture::Trial;
use crate::generate::{Mischief, Style, trials};

/// A trial whose dice can fall in more ways than this is not enumerated.
const MOST_PATHS: usize = 300;

#[test]
fn exact_odds_equal_an_enumeration_of_whole_casts() {
    let (mut compared, mut sampled, mut random, mut coupled) = (0, 0, 0, 0);
    let mut kinds = HashMap::new();
    for (trial, label) in trials(Style::Castable, 0..10_000) {
        let Some(casts) = every_cast(&trial) else {
            continue;
        };
        let preview = trial.preview(&Mischief);
        if !preview.is_exact() {
            // A detail that hangs on a roll is always sampled.
            let has_detail = preview
                .events
                .iter()
                .any(|it| matches!(it.0, spellwright_core::Change::Detail(..)));
            sampled += usize::from(preview.samples.is_some() && !has_detail);
            continue;
        }
        let casts = happened(&trial, &preview, casts);
        let (expected, actual) = (frequencies(&casts), foretold(&trial, &preview));
        for event in expected.keys().chain(actual.keys()) {
            let (expected, actual) = (expected.get(event), actual.get(event));
            assert!(
                expected
                    .zip(actual)
                    .is_some_and(|(a, b)| (a - b).abs() < 1e-9),
                "{event:?}: enumerated {expected:?}, previewed {actual:?}\n{label}"
            );
        }
        compared += 1;
        random += usize::from(is_random(&expected));
        coupled += usize::from(is_coupled(&casts, &expected));
        for event in expected.keys() {
            *kinds.entry(std::mem::discriminant(event)).or_insert(0) += 1;
        }
    }
    println!("{compared} compared, {random} random, {coupled} coupled, {sampled} sampled");
    assert!(compared > 5000 && random > 4000 && coupled > 500 && sampled < 10);
    assert!(kinds.len() == 8 && kinds.values().all(|&seen| seen > 200));
}

#[test]
fn exact_odds_agree_with_10_000_seeded_casts() {
    const CASTS: u32 = 10_000;
    let previews = trials(Style::Castable, 10_000..10_200)
        .map(|(trial, label)| (trial.preview(&Mischief), trial, label));
    let rich = previews.filter(|(preview, trial, _)| {
        let odds = foretold(trial, preview);
        let castable = preview.verdict.state == Castability::Castable;
        castable && preview.is_exact() && is_random(&odds) && odds.len() >= 10
    });
    let rich: Vec<_> = rich.take(16).collect();
    assert_eq!(rich.len(), 16);

    for (preview, trial, label) in rich {
        let mut dice = GameRandom::new(1);
        let mut casts = HashMap::new();
        for _ in 0..CASTS {
            let record = Record::of_cast(&trial, &mut dice);
            *casts.entry(record).or_insert(0.0) += 1.0 / f64::from(CASTS);
        }
        let seen = frequencies(&happened(&trial, &preview, casts));
        let exact = foretold(&trial, &preview);
        let surprise = seen.keys().find(|event| !exact.contains_key(event));
        assert_eq!(surprise, None, "{label}");
        for (event, &mean) in &exact {
            let most = match event {
                Event::Created(_) => preview.creations.len() as f64,
                _ => 1.0,
            };
            let seen = seen.get(event).copied().unwrap_or(0.0);
            assert!(
                (seen - mean).abs() <= tolerance(mean, most, CASTS),
                "{event:?}: seen {seen}, previewed {mean}\n{label}"
            );
        }
    }
}

/// By Bernstein's inequality, the average of numbers from 0 to `most` strays further than this
/// from its mean less than once in ten million times.
fn tolerance(mean: f64, most: f64, samples: u32) -> f64 {
    let log_odds = (2.0 / 1e-7_f64).ln() / f64::from(samples);
    let variance = (mean * (most - mean)).max(0.0);
    (2.0 * variance * log_odds).sqrt() + 2.0 * most * log_odds / 3.0
}

fn is_random(odds: &Frequencies) -> bool {
    odds.values().any(|chance| (0.001..0.999).contains(chance))
}

/// Whether the changes of some two entities depend on each other.
fn is_coupled(casts: &[(Vec<Event>, f64)], odds: &Frequencies) -> bool {
    let changes = || odds.keys().filter(|it| matches!(it, Event::Changes(_)));
    let together = |a, b| {
        let both = casts
            .iter()
            .filter(|it| it.0.contains(a) && it.0.contains(b));
        both.map(|it| it.1).sum::<f64>()
    };
    changes()
        .any(|a| changes().any(|b| a != b && (together(a, b) - odds[a] * odds[b]).abs() > 1e-6))
}

/// Every cast with its chance, unless the spell is not castable or there are too many.
fn every_cast(trial: &Trial) -> Option<Vec<(Record, f64)>> {
    if trial.verdict(&Mischief).state != Castability::Castable {
        return None;
    }
    let mut casts = Vec::new();
    let mut open = vec![(Vec::new(), 1.0)];
    while let Some((rolls, chance)) = open.pop() {
        let mut dice = Branching {
            rolls,
            used: 0,
            chance,
            untried: &mut open,
        };
        casts.push((Record::of_cast(trial, &mut dice), dice.chance));
        if casts.len() + open.len() > MOST_PATHS {
            return None;
        }
    }
    Some(casts)
}

/// Repeats the given rolls. At each further roll it takes one outcome and notes the others.
struct Branching<'a> {
    rolls: Vec<u32>,
    used: usize,
    chance: f64,
    untried: &'a mut Vec<(Vec<u32>, f64)>,
}

impl Dice for Branching<'_> {
    fn roll(&mut self, roll: Roll) -> u32 {
        if self.used == self.rolls.len() {
            for (outcome, chance) in outcomes(roll.odds) {
                let rolls = [&self.rolls[..], &[outcome]].concat();
                self.untried.push((rolls, self.chance * chance));
            }
            (self.rolls, self.chance) = self.untried.pop().unwrap();
        }
        self.used += 1;
        self.rolls[self.used - 1]
    }
}

/// Counts the faces of the dice, and so shares no shortcut with the engine.
fn outcomes(odds: Odds) -> Vec<(u32, f64)> {
    let faces = |sides: u16| 0..u32::from(sides.max(1));
    let mut results: Vec<u32> = match odds {
        Odds::Percent(chance) => faces(100).map(|face| u32::from(face < chance)).collect(),
        Odds::Below(bound) => faces(bound).collect(),
        Odds::TwoDice { sides, .. } => faces(sides)
            .flat_map(|first| faces(sides).map(move |second| first + second))
            .collect(),
        _ => panic!("{odds:?} is new to this test"),
    };
    results.sort_unstable();
    let share = |equal: &[u32]| (equal[0], equal.len() as f64 / results.len() as f64);
    results.chunk_by(u32::eq).map(share).collect()
}
