//! Rules that lean on the game's mechanics, and `bFirstEffectOnly`.

use spellwright_core::*;

use crate::fixture::*;

const SLOW: &str = "ENTITY_UNIT; AddPromotion=PROMOTION_SLOW";
const KILL: &str = "ENTITY_UNIT; bKill";
const SUMMON: &str = "ENTITY_TILE; CreateUnitType=UNIT_WARRIOR";
const CAPITAL: Pos = Pos::new(0, 0);

/// A spell on the ring around the caster, where one warrior stands.
fn against(owner: PlayerId, spell: &str, effects: &[&str]) -> (Trial, UnitId) {
    let mut trial = Trial::new(&format!("SPELLTARGET_RING; {spell}"), effects);
    let target = trial.add_unit("warrior", owner, EAST);
    (trial, target)
}

fn first_of(effect: &str) -> (Trial, UnitId) {
    let fallback = "ENTITY_UNIT; AddPromotion=PROMOTION_FLYING";
    against(ENEMY, "bFirstEffectOnly", &[effect, fallback])
}

#[test]
fn the_first_effect_that_affects_something_is_the_last_but_runs_to_its_end() {
    let (mut trial, target) = first_of(SLOW);
    let (other, slow) = (
        trial.add_unit("warrior", ENEMY, WEST),
        trial.add_unit("warrior", ENEMY, WEST),
    );
    trial.promote(slow, &["slow"]);
    trial.cast();
    for unit in [target, other, slow] {
        assert_eq!(trial.promotions(unit), ["Slow"]);
    }
}

#[test]
fn a_first_effect_without_a_target_gives_way() {
    let (mut trial, target) = first_of("ENTITY_CITY; iChangePopulation=1");
    trial.cast();
    assert_eq!(trial.promotions(target), ["Flying"]);
}

#[test]
fn a_first_effect_is_the_last_even_if_it_fails_or_is_resisted() {
    let unlucky = ForcedDice {
        chances_succeed: false,
        units_resist: true,
        ..ForcedDice::default()
    };
    for (hurdle, works) in [("iSuccessChance=30", 0.3), ("bResistable", 0.75)] {
        let (mut trial, target) = first_of(&format!("{SLOW}; {hurdle}"));
        let flies = Change::Unit(target, UnitChange::Gains(trial.id("flying")));
        let preview = trial.preview(&NoScripts);
        let outcome = preview.outcome(Entity::Unit(target)).unwrap();
        assert_close(outcome.chance(), works);
        assert_close(outcome.chance_that(|it| *it == flies), 0.0);

        trial.cast_with(&NoScripts, unlucky);
        assert!(trial.promotions(target).is_empty());
    }
}

#[test]
fn one_of_the_first_only_effects_must_affect_something() {
    let (mut trial, target) = first_of(SLOW);
    trial.promote(target, &["slow", "flying"]);
    assert_eq!(trial.verdict(&NoScripts).state, Castability::Hidden);
}

#[test]
fn summons_get_perks_unless_they_copy_or_come_from_an_ability() {
    let cases: [(_, _, &[&str]); 3] = [
        ("", "", &["Empower"]),
        ("bAbility", "", &[]),
        ("", "bCopyCastersPromotions", &["Combat"]),
    ];
    for (spell, effect, expected) in cases {
        let mut trial = Trial::new(spell, &[&format!("{SUMMON}; {effect}")]);
        trial.promote(CASTER, &["combat", "sword", "elf"]);
        trial.cast();
        assert_eq!(trial.promotions(trial.stack(HERE)[1]), expected);
    }
}

#[test]
fn twincast_doubles_summons_within_their_limit() {
    for (unit, count, expected) in [("WARRIOR", 1000, 2000), ("WOLF", 2, 2)] {
        let effect = format!("ENTITY_TILE; CreateUnitType=UNIT_{unit}; iCreateUnitNum={count}");
        let mut trial = Trial::new("", &[&effect]);
        trial.promote(CASTER, &["twincast"]);
        trial.cast();
        assert_eq!(trial.stack(HERE).len() - 1, expected);
    }
}

#[test]
fn the_dead_drop_their_equipment_out_of_the_spells_reach() {
    let (mut trial, target) = against(ENEMY, "", &[KILL, &format!("{KILL}; bNotRequired")]);
    trial.promote(target, &["sword"]);
    trial.cast();
    let left: Vec<_> = trial.stack(EAST).iter().map(|&it| trial.unit(it)).collect();
    let left: Vec<_> = left.iter().map(|it| (it.unit_type, it.owner)).collect();
    assert_eq!(left, [(trial.id("sword"), ENEMY)]);
}

#[test]
fn an_illusion_drops_nothing_and_is_not_reborn() {
    let (mut trial, target) = against(ENEMY, "", &[KILL]);
    trial.add_capital(ENEMY, CAPITAL);
    trial.promote(target, &["illusion", "sword", "immortal"]);
    trial.cast();
    assert_eq!(trial.world.units().count(), 1);
}

#[test]
fn an_immortal_wakes_in_its_capital_beyond_the_rest_of_the_spell() {
    let deadly = "ENTITY_UNIT; iDamage=100; iImmobileTurns=3";
    let (mut trial, target) = against(ENEMY, "", &[deadly, SLOW]);
    trial.add_capital(ENEMY, CAPITAL);
    trial.promote(target, &["sword", "immortal"]);
    trial.cast();
    let reborn = trial.unit(target);
    assert_eq!(
        (reborn.at, reborn.damage, reborn.immobile),
        (CAPITAL, 75, 0)
    );
    assert_eq!(trial.promotions(target), ["Sword"]);
    assert_eq!(trial.stack(EAST), []);
}

#[test]
fn each_source_of_immortality_is_one_life() {
    let mut trial = Trial::new(
        "SPELLTARGET_WORLD; bHasCasted=0",
        &["ENTITY_UNIT; bImmunePlayer; bKill"],
    );
    trial.add_capital(ENEMY, CAPITAL);
    let phoenix = trial.add_unit("phoenix", ENEMY, EAST);
    trial.promote(phoenix, &["immortal"]);
    let survives = [(); 3].map(|()| {
        trial.cast();
        trial.world.unit(phoenix).is_some()
    });
    assert_eq!(survives, [true, true, false]);
}

#[test]
fn an_immortal_without_a_capital_dies() {
    let (mut trial, target) = against(ENEMY, "", &[KILL]);
    trial.add_capital(NEUTRAL, CAPITAL);
    trial.promote(target, &["immortal"]);
    trial.cast();
    assert_eq!(trial.world.unit(target), None);
}

#[test]
fn a_new_race_replaces_the_old() {
    for deed in [
        "AddPromotion=PROMOTION_UNDEAD",
        "ConvertUnitType=UNIT_SKELETON",
    ] {
        let (mut trial, target) = against(OWN, "", &[&format!("ENTITY_UNIT; {deed}")]);
        trial.promote(target, &["haste", "elf"]);
        trial.cast();
        assert_eq!(trial.promotions(target), ["Haste", "Undead"]);
    }
}

#[test]
fn a_summon_is_of_its_civilizations_race_unless_it_has_one() {
    for (unit, race) in [("WARRIOR", "Elf"), ("SKELETON", "Undead")] {
        let mut trial = Trial::new("", &[&format!("ENTITY_TILE; CreateUnitType=UNIT_{unit}")]);
        trial.world.player_mut(OWN).unwrap().civilization = Some(trial.id("elves"));
        trial.cast();
        assert_eq!(trial.promotions(trial.stack(HERE)[1]), [race]);
    }
}

#[test]
fn what_casting_removes_is_gone_before_the_first_effect() {
    let (mut trial, _) = against(NEUTRAL, "", &[&format!("{SLOW}; bCausesWar")]);
    trial.promote(CASTER, &["hidden"]);
    let revealed = Change::Unit(CASTER, UnitChange::Loses(trial.id("hidden")));
    assert!(trial.preview(&NoScripts).payment.contains(&revealed));
    trial.cast();
    assert!(trial.promotions(CASTER).is_empty());
    assert!(trial.world.relation(TeamId(0), TeamId(2)).at_war);
}

#[test]
fn a_delayed_spell_removes_it_at_once() {
    let mut trial = Trial::new("iDelay=2", &[SUMMON]);
    trial.promote(CASTER, &["hidden"]);
    trial.cast();
    assert!(trial.promotions(CASTER).is_empty());
    assert_eq!(trial.stack(HERE), [CASTER]);
}
