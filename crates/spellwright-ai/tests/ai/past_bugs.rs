//! What the shipped AI has done wrong in the history of More Naval AI. Each of these spells has an
//! `iAIWeight`, as the real ones do.

use spellwright_ai::{Advisor, Mission};
use spellwright_core::*;

use crate::fixture::*;

/// The real Escape and Add to Flesh Golem are scripts.
struct Scripted;

impl Scripts for Scripted {
    fn effect(
        &self,
        call: ScriptCall,
        casting: &mut Casting,
        targets: &[Entity],
    ) -> Result<(), ScriptError> {
        let caster = call.caster;
        if call.expression == "escape()" {
            let home = casting.world().capital(caster.owner);
            casting.edit_unit(caster.id, |it| it.at = home.unwrap_or(it.at));
        } else if let Some(&Entity::Unit(golem)) =
            targets.iter().find(|&&it| it != Entity::Unit(caster.id))
        {
            casting.edit_unit(golem, |it| it.promotions.extend(caster.promotions.iter()));
            casting.kill(caster.id);
        }
        Ok(())
    }
}

fn casts(table: &Table, unit: UnitId) -> bool {
    let advisor = Advisor::new(
        Engine::new(&table.rules).with_scripts(&Scripted),
        &table.weights,
    );
    !advisor.for_unit(&table.world, unit).is_empty()
}

#[test]
fn a_unit_escapes_only_when_it_is_hurt_and_in_danger() {
    let mut table = Table::new();
    table.spell(
        "iAIWeight=200",
        &["ENTITY_UNIT; bCasterOnly; PyUnitEffect=escape()"],
    );
    table.city(OWN, at(0, 0));
    let mage = table.unit("mage", OWN, at(8, 8));
    let [healthy, hurt] = [0, 80].map(|damage| move |it: &mut Unit| it.damage = damage);

    table.edit_unit(mage, hurt);
    assert!(!casts(&table, mage), "there is no danger");
    table.unit("warrior", ENEMY, at(9, 8));
    assert!(casts(&table, mage));
    table.edit_unit(mage, healthy);
    assert!(!casts(&table, mage), "it is unhurt");
}

#[test]
fn only_an_enemys_land_is_scorched() {
    for (owner, is_scorched) in [
        (OWN, false),
        (FRIEND, false),
        (NEUTRAL, false),
        (ENEMY, true),
    ] {
        let mut table = Table::new();
        table.spell(
            "iAIWeight=1000",
            &["ENTITY_TILE; ConvertTerrain=TERRAIN_DESERT"],
        );
        table.city(owner, at(5, 5));
        let mage = table.unit("mage", OWN, at(5, 6));
        assert_eq!(table.best_standing(mage).is_some(), is_scorched, "{owner}");
    }
}

#[test]
fn an_upgraded_node_is_not_dispelled_again() {
    let mut table = Table::new();
    let reset = "ENTITY_TILE; BonusOrPrereqs=BONUS_FIRE; ConvertBonus=BONUS_RAW; ConvertImprovement=IMPROVEMENT_NONE";
    table.spell("iAIWeight=300", &[reset]);
    table.city(OWN, at(5, 5));
    // Not even a spare one.
    [at(5, 6), at(4, 5)]
        .into_iter()
        .for_each(|it| table.farm(it, "fire"));
    let mage = table.unit("mage", OWN, at(5, 6));
    assert!(Engine::new(&table.rules).can_cast(&table.world, mage, table.id("SPELL_0")));
    assert!(!casts(&table, mage));
    assert_eq!(
        Mission::new(OWN).orders(
            Engine::new(&table.rules),
            &table.weights,
            &table.world,
            &[mage]
        ),
        []
    );
}

#[test]
fn a_hero_is_not_fed_to_a_golem_but_a_dying_veteran_may_be() {
    let mut table = Table::new();
    table.spell_for_anyone(
        "iAIWeight=300; PromotionPrereq1=PROMOTION_STRONG",
        &["ENTITY_UNIT; PyUnitEffect=feed(lpUnits)"],
    );
    let golem = table.unit("golem", OWN, at(5, 5));
    table.edit_unit(golem, |it| it.level = 10);
    let hero = table.unit("hero+strong", OWN, at(5, 5));
    table.edit_unit(hero, |it| it.damage = 95);
    assert!(!casts(&table, hero));

    table.edit_unit(hero, |it| it.at = at(0, 0));
    let veteran = table.unit("wolf+strong", OWN, at(5, 5));
    assert!(!casts(&table, veteran));
    table.edit_unit(veteran, |it| (it.damage, it.duration) = (95, 1));
    assert!(casts(&table, veteran));
}
