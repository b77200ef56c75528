//! Each lifted requirement against its script in the interpreter.

use std::time::Duration;

use spellwright_civ4::Mod;
use spellwright_civ4::lift::Lift;
use spellwright_core::generate::{Generator, Hints, Sample};
use spellwright_core::{Engine, GameRandom, Ruleset};

use crate::stopwatch::{Times, at_least, median};

const WORLDS: usize = 20;

pub fn run(game_mod: &Mod, lifts: &[Lift], migrated: &Ruleset) -> bool {
    let is_lifted = |lift: &&Lift| {
        lift.tags
            .iter()
            .any(|it| it.0 == "PyRequirement" && it.1.is_lifted())
    };
    let time = |lift: &Lift| {
        let generator =
            Generator::for_comparing(migrated, migrated.spell(lift.id)?, &Hints::default());
        let (start, mut random) = (generator.starts().into_iter().next()?, GameRandom::new(1));
        let worlds = Vec::from_iter(
            (0..WORLDS).map(|_| generator.build(&generator.vary(&start, &mut random))),
        );
        let castable = |engine: Engine| {
            let can_cast = |it: &&Sample| engine.can_cast(&it.world, it.caster, lift.id);
            worlds.iter().filter(can_cast).count()
        };
        let [lifted, scripted] = [Engine::new(migrated), game_mod.engine()];
        assert_eq!(castable(lifted), castable(scripted));
        Some(Times::of(
            Duration::from_millis(1),
            [&mut || castable(lifted), &mut || castable(scripted)],
        ))
    };
    let all: Vec<Times<2>> = lifts.iter().filter(is_lifted).filter_map(time).collect();
    let [lifted, scripted] =
        [0, 1].map(|side| median(all.iter().map(|it| it.seconds(side) * 1e6 / WORLDS as f64)));
    let ratios = || all.iter().map(|it| it.ratio(1, 0));
    let (count, tenfold) = (all.len(), ratios().filter(|&it| it >= 10.0).count());
    println!(
        "{count} lifted requirements: {lifted:.2} µs against {scripted:.2} µs in the median; {tenfold} are ten times faster"
    );
    at_least("times faster, in the median", median(ratios()), 10.0)
}
