//! Cost follows the area. It is measured in calls to the world, which no machine changes.

use spellwright_core::*;

use crate::fixture::*;
use crate::hosts::Counting;

/// The preview of a trial, and the calls that it made.
fn counted_preview(trial: &Trial) -> (Preview, usize) {
    let world = Counting::new(&trial.world);
    let preview = trial.engine().preview(&world, CASTER, trial.spell);
    (preview, world.calls())
}

/// Previews a world-wide 25% effect on 60 by 60 tiles, which must be exact and take four times
/// the calls of 30 by 30.
fn world_wide(deed: &str) -> Preview {
    world_wide_and_then(deed, &[])
}

fn world_wide_and_then(deed: &str, later_effects: &[&str]) -> Preview {
    let first = format!("ENTITY_TILE; iSuccessChance=25; {deed}");
    let effects = [&[first.as_str()], later_effects].concat();
    let [(_, small), (preview, large)] = [30, 60].map(|side| {
        let map = MapShape::flat(side, side);
        let (preview, calls) = counted_preview(&Trial::on(map, "SPELLTARGET_WORLD", &effects));
        assert!(preview.is_exact());
        (preview, calls)
    });
    assert!(large * 10 <= small * 41, "{small} calls grew to {large}");
    preview
}

#[test]
fn a_world_wide_chance_is_exact_and_linear() {
    let preview = world_wide("ConvertFeature=FEATURE_FOREST");
    assert_eq!(preview.outcomes.len(), 3600);
    for outcome in &preview.outcomes {
        assert_close(outcome.chance(), 0.25);
    }
}

#[test]
fn a_unique_improvement_goes_to_the_first_lucky_tile() {
    let preview = world_wide("ConvertImprovement=IMPROVEMENT_MONOLITH");
    for (place, outcome) in (0..).zip(&preview.outcomes) {
        assert_close(outcome.chance(), 0.25 * 0.75_f64.powi(place));
    }
    assert_close(preview.outcomes.iter().map(Outcome::chance).sum(), 1.0);
}

#[test]
fn raising_hills_on_the_way_keeps_it_exact() {
    let preview = world_wide("ConvertPlot=PLOT_HILLS; ConvertImprovement=IMPROVEMENT_MONOLITH");
    assert_close(preview.outcomes[3599].chance(), 0.25);
}

#[test]
fn a_later_effect_that_ignores_tiles_keeps_it_exact() {
    let sacrifice = "ENTITY_UNIT; bCasterOnly; bKill";
    let preview = world_wide_and_then("ConvertImprovement=IMPROVEMENT_MONOLITH", &[sacrifice]);
    assert_close(preview.outcomes.iter().map(Outcome::chance).sum(), 2.0);
}

#[test]
fn a_limited_summon_fills_its_limit() {
    let preview = world_wide("CreateUnitType=UNIT_WOLF");
    let chances: Vec<f64> = preview.creations.iter().map(|it| it.1).collect();
    // The third tile gets a wolf unless both before it did.
    assert_close(chances[2], 0.25 * (1.0 - 0.25 * 0.25));
    assert_close(chances.iter().sum(), 2.0);
}

#[test]
fn a_callback_for_each_tile_needs_no_sampling() {
    let effect =
        "ENTITY_TILE; iSuccessChance=25; ConvertFeature=FEATURE_FOREST; PyTileEffect=bless(pPlot)";
    let trial = Trial::on(
        MapShape::flat(60, 60),
        "TargetType=SPELLTARGET_WORLD",
        &[effect],
    );
    let preview = trial.preview(&NoScripts);
    assert_eq!(preview.samples, None);
    assert_close(preview.outcomes[3599].chance(), 0.25);
    assert_eq!(preview.gaps.len(), 1);
}

#[test]
fn a_range_2_preview_asks_the_same_of_any_map() {
    let effects = [
        "ENTITY_UNIT; bImmunePlayer; iDamage=60; bResistable; bCausesWar",
        "ENTITY_CITY; CreateBuildingType=BUILDING_WONDER; iSuccessChance=50",
        "ENTITY_TILE; CreateUnitType=UNIT_WOLF; iSuccessChance=25",
    ];
    let [small, large] = [6, 200].map(|side| {
        let mut trial = Trial::on(MapShape::flat(side, side), "iRange=2", &effects);
        trial.add_capital(NEUTRAL, WEST);
        trial.add_unit("phoenix", NEUTRAL, EAST);
        for at in trial.world.map().tiles().filter(|at| at.x == 5) {
            trial.add_unit("warrior", ENEMY, at);
            trial.world.set_city(City::new(ENEMY, at));
        }
        counted_preview(&trial)
    });
    assert!(small.0.is_exact() && small.0.outcomes.len() == 2);
    assert_eq!(small, large);
}

#[test]
fn a_spell_past_the_coupling_bound_is_sampled_and_says_so() {
    // The second effect counts the forests among all 25 tiles, and the third still needs each.
    let effects = [
        "ENTITY_TILE; ConvertFeature=FEATURE_FOREST; iSuccessChance=4",
        "ENTITY_TILE; FeatureOrPrereqs=FEATURE_FOREST; iMaxTargets=20",
        "ENTITY_TILE; FeatureOrPrereqs=FEATURE_FOREST; CreateUnitType=UNIT_WARRIOR; iMaxTargets=1",
    ];
    let trial = Trial::new("iRange=2", &effects);
    let preview = trial.preview(&NoScripts);
    assert_eq!((preview.is_exact(), preview.samples), (false, Some(10_000)));

    let chance = |entity| preview.outcome(entity).unwrap().chance();
    let any_forest: f64 = preview.creations.iter().map(|it| it.1).sum();
    assert!((any_forest - (1.0 - 0.96_f64.powi(25))).abs() < 0.025);
    assert!((chance(Entity::Tile(EAST)) - 0.04).abs() < 0.01);
    assert_eq!(trial.preview(&NoScripts), preview);
}

#[test]
fn a_sampled_preview_has_resistance_wars_and_creations_too() {
    let effects = [
        "ENTITY_UNIT; bImmunePlayer; bKill; bResistable; bCausesWar; iSuccessChance=10",
        "ENTITY_TILE; CreateUnitType=UNIT_WARRIOR; iCreateUnitNum=2",
    ];
    let mut trial = Trial::new("iRange=1", &effects);
    let crowd = [(); 12].map(|()| trial.add_unit("warrior", NEUTRAL, HERE));
    // Whether the summons may come east depends on the fate of every enemy there.
    for _ in 0..12 {
        trial.add_unit("warrior", ENEMY, EAST);
    }
    let preview = trial.preview(&NoScripts);
    assert!(!preview.is_exact());

    let is_near = |seen: f64, chance: f64| (seen - chance).abs() < 5.0 * (chance / 1e4).sqrt();
    let resists = preview.outcome(Entity::Unit(crowd[0])).unwrap().resists;
    assert!(is_near(resists, 0.1 * 0.25));
    let war = 1.0 - 0.9_f64.powi(12);
    assert!(matches!(preview.wars[..], [(TeamId(2), seen)] if is_near(seen, war)));
    assert_eq!(preview.creations.len(), 2 * 8);
    assert!(
        preview
            .creations
            .iter()
            .all(|(unit, chance)| unit.at != EAST && *chance == 1.0)
    );
}
