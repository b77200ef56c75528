//! What a host may hand the engine, and what it gets back.

use spellwright_core::*;

use crate::fixture::*;

const RAISE: &str = "ENTITY_TILE; ConvertImprovement=IMPROVEMENT_MONOLITH";

#[test]
fn a_missing_caster_or_rule_is_a_verdict() {
    let mut trial = Trial::new("", &[RAISE]);
    let stray = trial.add_unit("mage", OWN, Pos::new(-1, 9));
    let orphan = Unit::new(trial.id("mage"), PlayerId(9), HERE);
    let orphan = trial.world.add_unit(orphan);
    let legacy = trial.rules.catalog_mut().add("SPELL_LEGACY");

    let ask = |caster, spell| {
        let verdict = trial.engine().verdict(&trial.world, caster, spell);
        format!("{}: {}", verdict.state, verdict.reasons.join("; "))
    };
    for lost in [UnitId(99), stray] {
        let expected = "hidden: the caster is not on the map";
        assert_eq!(ask(lost, trial.spell), expected);
    }
    let expected = "hidden: the caster's player is not in the game";
    assert_eq!(ask(orphan, trial.spell), expected);
    assert_eq!(ask(CASTER, legacy), "unknown: it has no valid rule");
}

#[test]
fn a_tile_set_off_the_map_counts_for_nothing() {
    let mut trial = Trial::new("", &[RAISE]);
    let mut tile = trial.world.tile(HERE);
    tile.improvement = Some(trial.id("monolith"));
    trial.world.set_tile(Pos::new(5, 5), tile);
    assert_eq!(trial.verdict(&NoScripts).state, Castability::Castable);
}

#[test]
fn worlds_are_equal_whatever_their_history() {
    let mut trial = Trial::new("", &[RAISE]);
    let before = trial.world.clone();
    trial.edit_unit(CASTER, |unit| unit.at = EAST);
    trial.edit_unit(CASTER, |unit| unit.at = HERE);
    assert!(trial.world == before);
}

#[test]
fn a_capital_is_lost_with_its_city() {
    let mut trial = Trial::new("", &[RAISE]);
    trial.add_capital(OWN, EAST);
    trial.add_capital(ENEMY, EAST);
    let capitals = [OWN, ENEMY].map(|owner| trial.world.capital(owner));
    assert_eq!(capitals, [None, Some(EAST)]);
}
