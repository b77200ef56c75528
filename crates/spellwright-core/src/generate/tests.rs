use super::*;
use crate::language::SpellDefinition;
use crate::*;

/// A spell for level 3 casters within their borders, which burns enemies beside them.
fn rules() -> (Ruleset, SpellId) {
    let mut catalog = Catalog::default();
    let _: TerrainId = catalog.add("TERRAIN_GRASS");
    let sea: TerrainId = catalog.add("TERRAIN_SEA");
    catalog.terrains[sea].water = true;
    let ship: UnitTypeId = catalog.add("UNIT_SHIP");
    (catalog.units[ship].ship, catalog.units[ship].off_land) = (true, true);
    let soldier: UnitTypeId = catalog.add("UNIT_SOLDIER");
    catalog.units[soldier].strength = 3;
    let _: PromotionId = catalog.add("PROMOTION_BRAVE");
    let burn = SpellDefinition::from_tags(
        &mut catalog.names,
        &[
            ("iCasterMinLevel", "3"),
            ("bInBordersOnly", "1"),
            ("TargetType", "SPELLTARGET_RING"),
        ],
        &[&[("TargetEntity", "ENTITY_UNIT"), ("iDamage", "20")]],
    );
    let mut rules = Ruleset::new(catalog);
    let burn = rules.define_spell("SPELL_BURN", burn.unwrap()).unwrap();
    (rules, burn)
}

fn much_varied(generator: &Generator, seed: u32) -> Sketch {
    let mut random = GameRandom::new(seed);
    let start = generator.starts().remove(0);
    (0..6).fold(start, |it, _| generator.vary(&it, &mut random))
}

#[test]
fn the_start_is_castable() {
    let (rules, burn) = rules();
    let generator = Generator::new(&rules, burn, &Hints::default()).unwrap();
    let start = generator.build(&generator.starts()[0]);
    assert!(Engine::new(&rules).can_cast(&start.world, start.caster, burn));
}

#[test]
fn variations_follow_from_the_seed_and_keep_the_prerequisites() {
    let (rules, burn) = rules();
    let generator = Generator::new(&rules, burn, &Hints::default()).unwrap();
    let sample = |seed| generator.build(&much_varied(&generator, seed));
    for seed in 0..20 {
        assert_eq!(sample(seed).fit, Fit::Ready);
        assert_eq!(sample(seed), sample(seed));
        assert_ne!(sample(seed), sample(seed + 1));
    }
}

#[test]
fn even_awkward_worlds_are_possible_in_the_game() {
    let (rules, burn) = rules();
    let generator = Generator::new(&rules, burn, &Hints::default()).unwrap();
    let sketches = (0..40).flat_map(|seed| generator.awkward(&much_varied(&generator, seed)));
    for sketch in sketches {
        let (world, words) = (generator.build(&sketch).world, generator.describe(&sketch));
        for city in world.cities() {
            let tile = world.tile(city.at);
            assert!(
                tile.owner == Some(city.owner) && !tile.is_water(),
                "{words:?}"
            );
        }
        for owner in world.map().tiles().filter_map(|at| world.tile(at).owner) {
            assert!(world.cities().any(|it| it.owner == owner), "{words:?}");
        }
        for unit in world.units() {
            let is_foe = |owner| Standing::of(owner, unit.owner, &world) == Standing::Enemy;
            assert!(!world.any_unit_owner(unit.at, &is_foe), "{words:?}");
            let is_dry = !world.is_water(unit.at) && world.city(unit.at).is_none();
            assert!(
                !(rules.catalog().units[unit.unit_type].ship && is_dry),
                "{words:?}"
            );
        }
    }
}

#[test]
fn a_hint_reaches_the_caster_and_shrinking_leaves_only_that() {
    let (rules, burn) = rules();
    let (mut hints, brave) = (Hints::default(), PromotionId::from_index(0));
    hints.add_id(Family::Promotion, brave.index());
    let generator = Generator::new(&rules, burn, &hints).unwrap();
    let is_brave = |it: &Sample| it.world.unit(it.caster).unwrap().promotions.contains(brave);
    let hinted = generator.hinted(&much_varied(&generator, 1), 4);
    let found = hinted.iter().find(|it| is_brave(&generator.build(it)));
    let smallest = generator.shrink(found.unwrap(), is_brave);
    assert_eq!(
        generator.describe(&smallest),
        ["the caster has PROMOTION_BRAVE"]
    );
}
