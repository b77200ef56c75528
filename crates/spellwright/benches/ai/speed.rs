//! Advice for a whole player in Wages of Sin, against loading the mod and against ten such maps.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use spellwright_ai::{Advisor, Weights};
use spellwright_core::*;

const COPIES: u16 = 10;
const TARGET_GROWTH: f64 = 12.0;
const ROUNDS: usize = 9;

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn run(folder: &Path) -> bool {
    let mut game_mod = crate::open(folder, &[]);
    let mut files = game_mod.scenario_files().into_iter();
    let file = files
        .find(|it| it.has_suffix("Wages of Sin Calabim.CivBeyondSwordWBSave"))
        .expect("the mod has it");
    let (scenario, _) = game_mod
        .read_scenario(&file.source().expect("it can be read"))
        .expect("it is whole");
    let (small, weights) = (scenario.world(), Weights::default());
    let large = repeated(small, game_mod.rules().names());
    let advise = |world: &MemoryWorld, player| {
        Advisor::new(game_mod.engine(), &weights).for_player(world, player)
    };

    let players = (small as &dyn World).player_ids().into_iter();
    let times = players.map(|it| {
        (
            median((0..3).map(|_| seconds(|| advise(small, it))).collect()),
            it,
        )
    });
    let (_, slowest) = times
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .expect("there are players");
    let round = |_| {
        [
            seconds(|| crate::open(folder, &[])),
            seconds(|| advise(small, slowest)),
            seconds(|| advise(&large, slowest)),
        ]
    };
    let rounds: Vec<[f64; 3]> = (0..ROUNDS).map(round).collect();

    let [load, once, tenfold] =
        [0, 1, 2].map(|column| median(rounds.iter().map(|it| it[column] * 1e3).collect()));
    let [share, growth] = [0, 1].map(|column| {
        median(
            rounds
                .iter()
                .map(|it| it[column + 1] / it[column])
                .collect(),
        )
    });
    let units = small.units().filter(|it| it.owner == slowest).count();
    println!(
        "advice for the slowest player, {slowest}, with {units} units: {once:.1} ms against {load:.1} ms to load, a ratio of {share:.2}"
    );
    println!("at ten times the map and units: {tenfold:.1} ms, a ratio of {growth:.1}");
    share < 1.0 && growth <= TARGET_GROWTH
}

/// The same players on copies of the map, side by side.
fn repeated(world: &MemoryWorld, names: &Names) -> MemoryWorld {
    let map = world.map();
    let mut large = MemoryWorld::new(
        MapShape {
            width: map.width * COPIES,
            ..map
        },
        world.tile(Pos::default()),
    );
    *large.game_mut() = world.game().into_owned();
    for player in (world as &dyn World)
        .player_ids()
        .into_iter()
        .filter_map(|it| world.player(it))
    {
        for tech in names.all().filter(|&it| world.knows(player.team, it)) {
            large.teach(player.team, tech);
        }
        large.set_player(player.into_owned());
    }
    world
        .wars()
        .for_each(|(a, b)| large.relation_mut(a, b).at_war = true);
    for copy in 0..COPIES {
        let moved = |at: Pos| Pos::new(at.x + i32::from(copy * map.width), at.y);
        map.tiles()
            .for_each(|at| large.set_tile(moved(at), world.tile(at)));
        for mut city in world.cities().cloned() {
            city.at = moved(city.at);
            large.set_city(city);
        }
        for mut unit in world.units().cloned() {
            unit.at = moved(unit.at);
            large.add_unit(unit);
        }
    }
    large
}
