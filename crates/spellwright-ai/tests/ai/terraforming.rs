//! Missions, played out.

use spellwright_ai::{Mission, Order};
use spellwright_core::*;

use crate::fixture::*;

fn step(filter: &str, from: &str, part: &str, to: &str) -> String {
    format!("ENTITY_TILE; {filter}OrPrereqs={from}; Convert{part}={to}; bFinal; bNotRequired")
}

fn chain(board: &mut Board, tags: &str, family: &str, names: &[&str]) -> SpellId {
    let key = |name: &str| format!("{}_{name}", family.to_uppercase());
    let effects: Vec<String> = names
        .windows(2)
        .map(|it| step(family, &key(it[0]), family, &key(it[1])))
        .collect();
    board.spell(
        tags,
        &effects.iter().map(String::as_str).collect::<Vec<_>>(),
    )
}

fn realm() -> (Board, UnitId) {
    let mut board = Board::new();
    board.city(OWN, at(5, 5));
    let mage = board.unit("mage", OWN, at(5, 5));
    (board, mage)
}

fn play(board: &mut Board, mut mission: Mission, casters: &[UnitId], turns: usize) -> Vec<Order> {
    let (engine, mut all) = (Engine::new(&board.rules), Vec::new());
    for _ in 0..turns {
        let orders = mission.orders(engine, &board.weights, &board.world, casters);
        Mission::play(engine, &mut board.world, &orders, &mut GameRandom::new(1)).unwrap();
        all.extend(orders.into_iter().filter(|it| it.cast.is_some()));
    }
    all
}

#[test]
fn a_chain_is_found_though_its_first_step_gains_nothing() {
    let (mut board, mage) = realm();
    chain(
        &mut board,
        "",
        "Terrain",
        &["SNOW", "TUNDRA", "PLAINS", "GRASS"],
    );
    board.terrain(at(6, 6), "snow");
    assert_eq!(board.best(mage), None);
    assert_eq!(play(&mut board, Mission::new(OWN), &[mage], 10).len(), 3);
    assert_eq!(board.world.tile(at(6, 6)).terrain, board.id("grass"));
}

#[test]
fn a_cycle_is_followed_through_a_loss_to_its_best_and_no_further() {
    let (mut board, mage) = realm();
    chain(&mut board, "", "Bonus", &["CORN", "WHEAT", "RICE", "CORN"]);
    chain(&mut board, "", "Bonus", &["WHEAT", "CORN"]);
    board.farm(at(6, 6), "corn");
    assert_eq!(play(&mut board, Mission::new(OWN), &[mage], 20).len(), 2);
    assert_eq!(board.world.tile(at(6, 6)).bonus, Some(board.id("rice")));
}

#[test]
fn near_work_comes_first_and_unworkable_land_last() {
    let (mut board, mage) = realm();
    chain(&mut board, "", "Terrain", &["DESERT", "GRASS"]);
    let deserts = [at(5, 6), at(3, 4), at(2, 2)];
    deserts
        .into_iter()
        .chain([at(10, 10)])
        .for_each(|it| board.terrain(it, "desert"));
    let casts = play(&mut board, Mission::new(OWN), &[mage], 20);
    assert_eq!(casts.iter().map(|it| it.at).collect::<Vec<_>>(), deserts);
}

#[test]
fn casters_share_the_tiles_and_one_first_copy_is_sought_once() {
    let (mut board, first) = realm();
    let second = board.unit("mage", OWN, at(5, 5));
    chain(&mut board, "", "Terrain", &["DESERT", "GRASS"]);
    [at(5, 6), at(5, 4)]
        .into_iter()
        .for_each(|it| board.terrain(it, "desert"));
    let casts = play(&mut board, Mission::new(OWN), &[first, second], 1);
    assert!(casts.len() == 2 && casts[0].at != casts[1].at);

    chain(&mut board, "", "Bonus", &["CORN", "WHEAT"]);
    [at(4, 6), at(4, 4), at(6, 5)]
        .into_iter()
        .for_each(|it| board.farm(it, "corn"));
    assert_eq!(
        play(&mut board, Mission::new(OWN), &[first, second], 10).len(),
        1
    );
}

#[test]
fn automation_uses_the_marked_spells_and_the_ai_the_allowed_ones() {
    let (mut board, mage) = realm();
    let plain = chain(&mut board, "", "Terrain", &["DESERT", "GRASS"]);
    let marked = chain(
        &mut board,
        "bAllowAutomateTerrain; bAllowAI=0",
        "Terrain",
        &["SNOW", "GRASS"],
    );
    board.spell("", &["ENTITY_UNIT; bKill"]);
    let spells = |mission: Mission| mission.spells(Engine::new(&board.rules), &board.world, mage);
    assert_eq!(spells(Mission::new(OWN)), [plain]);
    assert_eq!(spells(Mission::automation(OWN)), [marked]);
}

#[test]
fn a_delayed_spell_is_waited_for() {
    let (mut board, mage) = realm();
    chain(&mut board, "iDelay=2", "Terrain", &["DESERT", "GRASS"]);
    [at(5, 6), at(5, 4)]
        .into_iter()
        .for_each(|it| board.terrain(it, "desert"));
    assert_eq!(play(&mut board, Mission::new(OWN), &[mage], 12).len(), 2);
    assert!(
        board
            .world
            .map()
            .tiles()
            .all(|it| board.world.tile(it).terrain == board.id("grass"))
    );
}

#[test]
fn no_mission_takes_a_tile_back_or_goes_on_for_ever() {
    const TERRAINS: [&str; 5] = ["GRASS", "PLAINS", "TUNDRA", "SNOW", "DESERT"];
    const BONUSES: [&str; 4] = ["CORN", "WHEAT", "RICE", "FIRE"];
    let mut casts = 0;
    for seed in 0..40 {
        let (mut dice, (mut board, first)) = (GameRandom::new(seed * 104_729), realm());
        let casters = [first, board.unit("mage", OWN, at(5, 5))];
        for (family, names) in [("Terrain", &TERRAINS[..]), ("Bonus", &BONUSES[..])].repeat(2) {
            let mut shuffled = names.to_vec();
            shuffled.sort_by_cached_key(|_| dice.below(100));
            shuffled.push(shuffled[0]);
            chain(&mut board, "", family, &shuffled);
        }
        for place in board.world.map().square(at(5, 5), 1) {
            board.terrain(place, TERRAINS[dice.below(5) as usize]);
            board.farm(place, BONUSES[dice.below(4) as usize]);
        }

        let (engine, mut mission) = (Engine::new(&board.rules), Mission::new(OWN));
        let mut states: Vec<(Pos, Tile)> = board
            .world
            .map()
            .tiles()
            .map(|it| (it, board.world.tile(it)))
            .collect();
        let has_ended = (0..150).any(|_| {
            let orders = mission.orders(engine, &board.weights, &board.world, &casters);
            Mission::play(engine, &mut board.world, &orders, &mut dice).unwrap();
            for order in orders.iter().filter(|it| it.cast.is_some()) {
                let state = (order.at, board.world.tile(order.at));
                assert!(!states.contains(&state), "seed {seed}: {state:?}");
                states.push(state);
                casts += 1;
            }
            orders.is_empty()
        });
        assert!(has_ended, "seed {seed}");
    }
    assert!(casts > 400, "{casts}");
}
