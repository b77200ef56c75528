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

fn casts(board: &Board, unit: UnitId) -> bool {
    let advisor = Advisor::new(
        Engine::new(&board.rules).with_scripts(&Scripted),
        &board.weights,
    );
    !advisor.for_unit(&board.world, unit).is_empty()
}

#[test]
fn a_unit_escapes_only_when_it_is_hurt_and_in_danger() {
    let mut board = Board::new();
    board.spell(
        "iAIWeight=200",
        &["ENTITY_UNIT; bCasterOnly; PyUnitEffect=escape()"],
    );
    board.city(OWN, at(0, 0));
    let mage = board.unit("mage", OWN, at(8, 8));
    let [healthy, hurt] = [0, 80].map(|damage| move |it: &mut Unit| it.damage = damage);

    board.edit_unit(mage, hurt);
    assert!(!casts(&board, mage), "there is no danger");
    board.unit("warrior", ENEMY, at(9, 8));
    assert!(casts(&board, mage));
    board.edit_unit(mage, healthy);
    assert!(!casts(&board, mage), "it is unhurt");
}

#[test]
fn only_an_enemys_land_is_scorched() {
    for (owner, is_scorched) in [
        (OWN, false),
        (FRIEND, false),
        (NEUTRAL, false),
        (ENEMY, true),
    ] {
        let mut board = Board::new();
        board.spell(
            "iAIWeight=1000",
            &["ENTITY_TILE; ConvertTerrain=TERRAIN_DESERT"],
        );
        board.city(owner, at(5, 5));
        let mage = board.unit("mage", OWN, at(5, 6));
        assert_eq!(board.best_standing(mage).is_some(), is_scorched, "{owner}");
    }
}

#[test]
fn an_upgraded_node_is_not_dispelled_again() {
    let mut board = Board::new();
    let reset = "ENTITY_TILE; BonusOrPrereqs=BONUS_FIRE; ConvertBonus=BONUS_RAW; ConvertImprovement=IMPROVEMENT_NONE";
    board.spell("iAIWeight=300", &[reset]);
    board.city(OWN, at(5, 5));
    // Not even a spare one.
    [at(5, 6), at(4, 5)]
        .into_iter()
        .for_each(|it| board.farm(it, "fire"));
    let mage = board.unit("mage", OWN, at(5, 6));
    assert!(Engine::new(&board.rules).can_cast(&board.world, mage, board.id("SPELL_0")));
    assert!(!casts(&board, mage));
    assert_eq!(
        Mission::new(OWN).orders(
            Engine::new(&board.rules),
            &board.weights,
            &board.world,
            &[mage]
        ),
        []
    );
}

#[test]
fn a_hero_is_not_fed_to_a_golem_but_a_dying_veteran_may_be() {
    let mut board = Board::new();
    board.spell_for_anyone(
        "iAIWeight=300; PromotionPrereq1=PROMOTION_STRONG",
        &["ENTITY_UNIT; PyUnitEffect=feed(lpUnits)"],
    );
    let golem = board.unit("golem", OWN, at(5, 5));
    board.edit_unit(golem, |it| it.level = 10);
    let hero = board.unit("hero+strong", OWN, at(5, 5));
    board.edit_unit(hero, |it| it.damage = 95);
    assert!(!casts(&board, hero));

    board.edit_unit(hero, |it| it.at = at(0, 0));
    let veteran = board.unit("wolf+strong", OWN, at(5, 5));
    assert!(!casts(&board, veteran));
    board.edit_unit(veteran, |it| (it.damage, it.duration) = (95, 1));
    assert!(casts(&board, veteran));
}
