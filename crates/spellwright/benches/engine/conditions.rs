//! `ConditionArray` against the design proposal's ordered map, and against a dense array.

use std::collections::BTreeMap;
use std::time::Duration;

use spellwright_core::{ConditionArray, GameRandom};

use crate::stopwatch::{Times, at_least};

const IDS: u16 = 300;
/// About as many as a mod has spells.
const PREREQUISITES: usize = 256;

pub fn run() -> bool {
    let results = [1, 2, 4, 8].map(with_entries);
    let heap = "and 4 more for each entry of room from the fifth on";
    println!(
        "Bytes: {} {heap}; the dense array has {IDS}",
        size_of::<ConditionArray>()
    );
    results.iter().all(|&it| it)
}

/// Every check passes, so none of the three can stop early.
fn with_entries(entries: usize) -> bool {
    let mut random = GameRandom::new(1);
    let present: Vec<bool> = (0..IDS).map(|_| random.below(2) == 0).collect();
    let mut maps = vec![BTreeMap::new(); PREREQUISITES];
    for map in &mut maps {
        while map.len() < entries {
            let id = random.below(IDS);
            map.insert(id, present[id as usize]);
        }
    }
    let sparse = |map: &BTreeMap<u32, bool>| {
        let mut array = ConditionArray::new(IDS.into());
        for (&id, &is_required) in map {
            if is_required {
                array.require(id)
            } else {
                array.forbid(id)
            }
            .expect("it is new");
        }
        array
    };
    let arrays: Vec<ConditionArray> = maps.iter().map(sparse).collect();
    let dense =
        |map: &BTreeMap<u32, bool>| Vec::from_iter((0..IDS.into()).map(|id| map.get(&id).copied()));
    let dense: Vec<Vec<Option<bool>>> = maps.iter().map(dense).collect();

    let mut ours = || {
        arrays
            .iter()
            .filter(|it| it.check(&present) == Ok(true))
            .count()
    };
    let mut by_map = || {
        maps.iter()
            .filter(|it| it.iter().all(|(&id, &must)| present[id as usize] == must))
            .count()
    };
    let agrees = |(wanted, &has): (&Option<bool>, &bool)| *wanted != Some(!has);
    let mut by_scan = || {
        dense
            .iter()
            .filter(|it| it.iter().zip(&present).all(agrees))
            .count()
    };
    assert_eq!([ours(), by_map(), by_scan()], [PREREQUISITES; 3]);

    let times = Times::of(
        Duration::from_millis(5),
        [&mut ours, &mut by_map, &mut by_scan],
    );
    let [ours, map, dense] = [0, 1, 2].map(|it| times.seconds(it) * 1e9 / PREREQUISITES as f64);
    println!(
        "A check of {entries} of {IDS} ids: {ours:.1} ns; the map {map:.1} ns, the dense array {dense:.1} ns"
    );
    at_least("times faster than the map", times.ratio(1, 0), 4.0)
        & at_least("than the array", times.ratio(2, 0), 1.0)
}
