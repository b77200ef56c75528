//! The AI on More Naval AI.

use spellwright_ai::{Step, plan};
use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_core::*;

use crate::corpus::corpus;

fn more_naval_ai() -> Mod {
    Mod::open(&corpus().join("more-naval-ai"), &Layers::default()).unwrap()
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn tiles_yield_what_the_games_formula_gives() {
    let game_mod = more_naval_ai();
    let (catalog, centre) = (game_mod.rules().catalog(), Pos::new(1, 1));
    let examples: [(&str, Yields); 10] = [
        ("TERRAIN_GRASS river", [2, 0, 1]),
        ("TERRAIN_GRASS river FEATURE_FOREST", [2, 1, 0]),
        (
            "TERRAIN_PLAINS PLOT_HILLS BONUS_GOLD IMPROVEMENT_MINE",
            [0, 3, 8],
        ),
        (
            "TERRAIN_DESERT river FEATURE_FLOOD_PLAINS CIVILIZATION_MALAKIM",
            [3, 0, 2],
        ),
        (
            "TERRAIN_PLAINS river BONUS_WHEAT IMPROVEMENT_FARM TECH_SANITATION",
            [6, 1, 1],
        ),
        (
            "TERRAIN_SNOW PLOT_HILLS river CIVILIZATION_ILLIANS",
            [1, 1, 1],
        ),
        ("TERRAIN_COAST PLOT_OCEAN BONUS_FISH", [3, 0, 2]),
        ("TERRAIN_PLAINS PLOT_HILLS city", [2, 2, 1]),
        (
            "TERRAIN_TUNDRA PLOT_HILLS FEATURE_FOREST_ANCIENT",
            [1, 2, 0],
        ),
        ("TERRAIN_DESERT PLOT_HILLS", [0, 1, 0]),
    ];
    for (words, expected) in examples {
        fn named<I: Id>(catalog: &Catalog, words: &str) -> Option<I> {
            words.split(' ').find_map(|it| catalog.names.get(it))
        }
        let mut tile = Tile::new(PlotId::LAND, named(catalog, words).unwrap());
        let mut world = MemoryWorld::new(MapShape::flat(3, 3), tile);
        let mut player = Player::new(PlayerId(0), TeamId(0));
        player.civilization = named(catalog, words);
        tile.plot = named(catalog, words).unwrap_or(PlotId::LAND);
        (tile.feature, tile.bonus, tile.improvement) = (
            named(catalog, words),
            named(catalog, words),
            named(catalog, words),
        );
        (tile.river, tile.riverside) = (words.contains("river"), words.contains("river"));
        world.set_tile(centre, tile);
        let reveals = tile.bonus.and_then(|it| catalog.bonuses[it].revealed_by);
        reveals
            .into_iter()
            .chain(named(catalog, words))
            .for_each(|it| world.teach(player.team, it));
        if words.contains("city") {
            world.set_city(City::new(player.id, centre));
        }
        assert_eq!(
            Mechanics::new(catalog, &world).yields(centre, &tile, &player),
            expected,
            "{words}"
        );
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn renaming_every_id_of_a_real_mod_changes_no_advice() {
    let arts = [
        "FIRE2",
        "ICE2",
        "AIR2",
        "BODY1",
        "ENCHANTMENT1",
        "ENTROPY1",
        "EARTH2",
    ];
    let arts = arts.map(|it| format!("+PROMOTION_{it}")).concat();
    let mage = format!("--caster UNIT_ARCHMAGE{arts} --at 67,30 --player 0");
    let questions = ["--player 0", "--player 1", &mage];
    assert!(
        super::compare_with_renamed(
            &corpus().join("more-naval-ai"),
            "Wages of Sin Calabim",
            &questions
        ) > 3
    );
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn every_spell_has_a_way_or_a_reason_and_a_fireball_takes_a_mage() {
    let mut game_mod = more_naval_ai();
    let files = game_mod.scenario_files();
    let file = files
        .iter()
        .find(|it| it.has_suffix("Wages of Sin Calabim.CivBeyondSwordWBSave"))
        .unwrap();
    let (scenario, _) = game_mod.read_scenario(&file.source().unwrap()).unwrap();
    let rules = game_mod.rules();
    for (spell, _) in rules.spells() {
        let found = plan(rules, scenario.world(), PlayerId(0), spell);
        assert_ne!(
            found.ways.is_empty(),
            found.obstacles.is_empty(),
            "{}",
            rules.names().key(spell)
        );
    }
    let fireball = plan(
        rules,
        scenario.world(),
        PlayerId(0),
        rules.names().get("SPELL_FIREBALL").unwrap(),
    );
    let has = |step: Step| fireball.ways[0].steps.iter().any(|it| it.0 == step);
    assert!(
        has(Step::Promote(rules.names().get("PROMOTION_FIRE2").unwrap())),
        "{fireball:#?}"
    );
}
