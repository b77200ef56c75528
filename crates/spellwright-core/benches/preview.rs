//! How the cost of a preview grows with the map.
//!
//! The two sides of each comparison take turns, and the result is the median of their ratios, so
//! that it holds on a busy machine too.

use std::hint::black_box;
use std::time::{Duration, Instant};

use spellwright_core::language::SpellDefinition;
use spellwright_core::*;

type Tags = &'static [(&'static str, &'static str)];

const ROUNDS: usize = 31;
/// A quick preview is repeated for this long, to keep the clock's own cost out of the figure.
const TURN: Duration = Duration::from_millis(20);
const OWN: PlayerId = PlayerId(0);
const FOREIGN: PlayerId = PlayerId(1);

const RANGE_2: Tags = &[("iRange", "2")];
const WORLD: Tags = &[("TargetType", "SPELLTARGET_WORLD")];
const BLAST: Tags = &[
    ("TargetEntity", "ENTITY_UNIT"),
    ("bImmunePlayer", "1"),
    ("iDamage", "30"),
    ("bResistable", "1"),
    ("bCausesWar", "1"),
];
const PLANT: Tags = &[
    ("TargetEntity", "ENTITY_TILE"),
    ("ConvertFeature", "FEATURE_FOREST"),
    ("iSuccessChance", "25"),
];
const SLAY: Tags = &[("TargetEntity", "ENTITY_UNIT"), ("bKill", "1")];
const SHRINK: Tags = &[("TargetEntity", "ENTITY_CITY"), ("iChangePopulation", "-1")];

fn main() {
    let (small, vast) = (MapShape::flat(32, 24), MapShape::flat(1000, 1000));
    compare("range 2, rolled", RANGE_2, &[BLAST, PLANT], [small, vast]);
    compare("range 2, certain", RANGE_2, &[SLAY, SHRINK], [small, vast]);
    let tenfold = [MapShape::flat(100, 100), MapShape::flat(316, 316)];
    compare("world-wide, 25%", WORLD, &[PLANT], tenfold);
}

fn compare(title: &str, spell: Tags, effects: &[Tags], maps: [MapShape; 2]) {
    let mut catalog = Catalog::default();
    catalog.add::<FeatureId>("FEATURE_FOREST");
    let grass = catalog.add("TERRAIN_GRASS");
    let soldier = catalog.add("UNIT_SOLDIER");
    let spell = SpellDefinition::from_tags(&mut catalog.names, spell, effects).unwrap();
    let mut rules = Ruleset::new(catalog);
    let spell = rules.define_spell("SPELL_MEASURED", spell).unwrap();
    let engine = Engine::new(&rules);

    let worlds = maps.map(|map| populated(map, grass, soldier));
    for (world, caster) in &worlds {
        let preview = engine.preview(world, *caster, spell);
        assert!(preview.is_exact() && !preview.outcomes.is_empty());
    }
    let time = |(world, caster): &(MemoryWorld, UnitId)| {
        microseconds(|| drop(black_box(engine.preview(world, *caster, spell))))
    };
    let rounds = [(); ROUNDS].map(|()| worlds.each_ref().map(time));

    println!("{title}: ratio {:.2}", median(rounds.map(|[a, b]| b / a)));
    for (side, MapShape { width, height, .. }) in maps.into_iter().enumerate() {
        let typical = median(rounds.map(|round| round[side]));
        println!("  {width:>4} x {height:<4} {typical:>9.1} µs");
    }
}

/// A city with a unit on every 16th tile and another unit beside it, so that the caster in the
/// middle has the same neighbours on any map.
fn populated(map: MapShape, grass: TerrainId, soldier: UnitTypeId) -> (MemoryWorld, UnitId) {
    let mut world = MemoryWorld::new(map, Tile::new(PlotId::LAND, grass));
    world.set_player(Player::new(OWN, TeamId(0)));
    world.set_player(Player::new(FOREIGN, TeamId(1)));
    for at in map.tiles().filter(|at| at.x % 4 == 0 && at.y % 4 == 0) {
        let mut city = City::new(FOREIGN, at);
        city.population = 5;
        world.set_city(city);
        world.add_unit(Unit::new(soldier, FOREIGN, at));
        world.add_unit(Unit::new(soldier, FOREIGN, Pos::new(at.x + 1, at.y)));
    }
    let middle = |size: u16| i32::from(size / 8 * 4 + 2);
    let centre = Pos::new(middle(map.width), middle(map.height));
    let caster = world.add_unit(Unit::new(soldier, OWN, centre));
    (world, caster)
}

fn microseconds(run: impl Fn()) -> f64 {
    let (start, mut runs) = (Instant::now(), 0.0);
    while runs == 0.0 || start.elapsed() < TURN {
        run();
        runs += 1.0;
    }
    start.elapsed().as_secs_f64() * 1e6 / runs
}

fn median(mut figures: [f64; ROUNDS]) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[ROUNDS / 2]
}
