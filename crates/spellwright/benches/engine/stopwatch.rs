//! Times pieces of work in turns, so that all meet the same load on the machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 15;

/// The seconds that each piece took in each round.
pub struct Times<const N: usize>(Vec<[f64; N]>);

impl<const N: usize> Times<N> {
    /// In each round, each piece is repeated for at least `least`.
    pub fn of(least: Duration, mut pieces: [&mut dyn FnMut() -> usize; N]) -> Self {
        let time = |piece: &mut &mut dyn FnMut() -> usize| {
            let (start, mut runs) = (Instant::now(), 0);
            while runs == 0 || start.elapsed() < least {
                black_box(piece());
                runs += 1;
            }
            start.elapsed().as_secs_f64() / f64::from(runs)
        };
        // The first round only fills the caches.
        let rounds = (0..=ROUNDS).map(|_| pieces.each_mut().map(time));
        Self(rounds.collect::<Vec<_>>().split_off(1))
    }

    pub fn seconds(&self, piece: usize) -> f64 {
        median(self.0.iter().map(|it| it[piece]))
    }

    /// How many times as long one piece takes as another.
    pub fn ratio(&self, piece: usize, other: usize) -> f64 {
        median(self.0.iter().map(|it| it[piece] / it[other]))
    }
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints a figure beside its target, and tells whether that is met.
pub fn at_least(what: &str, figure: f64, target: f64) -> bool {
    report(
        what,
        figure,
        &format!("at least {target}"),
        figure >= target,
    )
}

pub fn at_most(what: &str, figure: f64, target: f64) -> bool {
    report(what, figure, &format!("at most {target}"), figure <= target)
}

fn report(what: &str, figure: f64, target: &str, is_met: bool) -> bool {
    println!(
        "  {what}: {figure:.2} ({target}: {})",
        if is_met { "met" } else { "MISSED" }
    );
    is_met
}
