//! Times two programs in turns, so that both meet the same load on the machine.

use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 15;

/// Prints and returns how many times as long the first takes as the second. `accepts` must hold of
/// what the two print, in every round.
pub fn ratio(mut programs: [(&str, Command); 2], accepts: impl Fn([&[u8]; 2]) -> bool) -> f64 {
    let mut round = || {
        let [first, second] = programs.each_mut().map(|(_, command)| time(command));
        assert!(accepts([&first.1, &second.1]), "the output is wrong");
        [first.0, second.0]
    };
    // The first round only fills the caches.
    round();
    let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(|_| round()).collect();

    for (side, (name, _)) in programs.iter().enumerate() {
        let [_, median, _] = spread(rounds.iter().map(|it| it[side]));
        println!("{name:8} {:8.1} ms", median * 1e3);
    }
    let [least, ratio, greatest] = spread(rounds.iter().map(|[first, second]| first / second));
    println!("ratio    {ratio:8.2}    (from {least:.2} to {greatest:.2})");
    ratio
}

/// The seconds from the start of a process to its end, and what it printed.
fn time(command: &mut Command) -> (f64, Vec<u8>) {
    let start = Instant::now();
    let output = command.output().expect("the program starts");
    let seconds = start.elapsed().as_secs_f64();
    assert!(output.status.success(), "{command:?} failed: {output:?}");
    (seconds, output.stdout)
}

/// The least, the median and the greatest.
fn spread(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    [0, values.len() / 2, values.len() - 1].map(|index| values[index])
}
