//! Reasons and help text, word for word.

use spellwright_core::*;

use crate::fixture::*;

const PLANT: &str = "ENTITY_TILE; ConvertFeature=FEATURE_FOREST";

fn reasons(trial: &Trial) -> Vec<String> {
    trial.verdict(&NoScripts).reasons
}

fn description(spell: &str, effects: &[&str]) -> Vec<String> {
    let trial = Trial::new(spell, effects);
    let spell = trial.rules.spell(trial.spell).unwrap();
    spell.describe(trial.rules.names(), None)
}

#[test]
fn every_reason_is_given() {
    let mut trial = Trial::new("PromotionPrereq1=PROMOTION_FIRE2", &[PLANT]);
    trial.edit_unit(CASTER, |unit| unit.has_cast = true);
    let refusal = trial.changes(&NoScripts, &mut ForcedDice::default());
    let message = refusal.unwrap_err().to_string();
    assert_eq!(message, "needs Fire II; has cast this turn");
}

#[test]
fn a_caster_is_told_only_what_it_lacks() {
    let cases = [
        (
            "PromotionAndPrereqs=PROMOTION_HASTE PROMOTION_FIRE2",
            "needs Fire II",
        ),
        (
            "PromotionOrPrereqs=PROMOTION_FIRE2 PROMOTION_ELF",
            "needs Fire II or Elf",
        ),
        (
            "PromotionAndBlocks=PROMOTION_HASTE PROMOTION_ELF",
            "has Haste",
        ),
        (
            "UnitOrPrereqs=UNIT_WOLF; UnitPrereq=UNIT_KNIGHT",
            "must be of type Wolf or Knight",
        ),
        (
            "UnitCombatAndBlocks=UNITCOMBAT_ADEPT",
            "is of unit combat Adept",
        ),
        ("iCasterMinLevel=4", "needs level 4 but has level 1"),
        ("iCost=60", "needs 40 gold but has 0 gold"),
        ("TechPrereq=TECH_LORE", "needs the technology Lore"),
        ("bInCityOnly", "is not in a city"),
        ("SPELLTARGET_RING; iRange=0", "its area has no tile"),
    ];
    for (spell, expected) in cases {
        let mut trial = Trial::new(spell, &[PLANT]);
        trial.world.game_mut().speed = Some(trial.id("quick"));
        trial.promote(CASTER, &["haste"]);
        assert_eq!(reasons(&trial), [expected]);
    }
}

#[test]
fn an_effect_that_misses_says_what_stopped_it() {
    let cases = [
        (
            "ENTITY_CITY; iChangePopulation=2",
            "effect 1 (change its population by +2): there is no city in reach",
        ),
        (
            "ENTITY_UNIT; bImmunePlayer; bImmuneFlying; bKill",
            "effect 1 (kill it): every unit in reach belongs to the caster's player or is flying",
        ),
        (
            "ENTITY_UNIT; bCasterOnly; PromotionAndPrereqs=PROMOTION_FIRE2",
            "effect 1: the caster lacks Fire II",
        ),
        (
            "ENTITY_TILE; ConvertTerrain=TERRAIN_GRASS",
            "effect 1 (set its terrain to Grass): the tile in reach would not change",
        ),
    ];
    for (effect, expected) in cases {
        let mut trial = Trial::new("", &[effect]);
        let bird = trial.add_unit("warrior", ENEMY, HERE);
        trial.promote(bird, &["flying"]);
        assert_eq!(reasons(&trial), [expected]);
    }
}

#[test]
fn a_description_gives_the_caster_the_terms_the_area_and_each_effect() {
    let spell = "PromotionPrereq1=PROMOTION_FIRE2; iCasterMinLevel=3; iCost=25; iDelay=1; \
        SPELLTARGET_RING; iRange=2";
    let effects = [
        "ENTITY_UNIT; bImmuneFlying; iDamage=30; iDamageLimit=75; bResistable; bCausesWar",
        "ENTITY_TILE; bAdjacentToWater; ConvertImprovement=NONE; iSuccessChance=25; bNotRequired",
        "ENTITY_TILE; iMaxTargets=1; CreateUnitType=UNIT_WOLF; iUnitDuration=-1",
        "ENTITY_CITY; bCapital",
        "ENTITY_GLOBAL; bImmunePlayer; bImmuneTeam; iChangeDisableResearch=5",
    ];
    let expected = [
        "Needs a caster that has Fire II and has at least level 3.",
        "Costs 25 gold at normal speed.",
        "Takes 1 turn to cast.",
        "Reaches everything within 2 tiles of the caster, except its own tile.",
        "1. Each non-flying unit: deal about 30 damage (leaving it at most 75% wounded). \
            It can be resisted. It is an act of war.",
        "2. Each tile that is next to water: remove its improvement. \
            The chance is 25% for each tile. [optional]",
        "3. The first tile: create a Wolf for good.",
        "4. Needs a capital city.",
        "5. Each enemy or neutral player: stop its research for 5 turns.",
    ];
    assert_eq!(description(spell, &effects), expected);
}

#[test]
fn a_description_names_scripts_and_leaves_out_what_every_spell_asks() {
    let effects = ["ENTITY_UNIT; bCasterOnly; bDispel; PyUnitEffect=flee(pUnit)"];
    let expected = [
        "Needs a caster that passes `omen()`.",
        "Reaches the caster's tile.",
        "1. The caster: remove every dispellable promotion, then run `flee(pUnit)`.",
    ];
    assert_eq!(description("PyRequirement=omen()", &effects), expected);
}
