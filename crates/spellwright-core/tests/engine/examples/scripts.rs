//! Each Python tag, run by closures.

use std::cell::{Cell, RefCell};

use spellwright_core::*;

use crate::fixture::*;

const PLANT: &str = "ENTITY_TILE; ConvertFeature=FEATURE_FOREST";

/// The targets of each call that a cast makes.
fn calls(trial: &Trial, mut dice: ForcedDice) -> Vec<Vec<Entity>> {
    let calls = RefCell::new(Vec::new());
    let hooks = Hooks {
        effect: &|_, targets| {
            calls.borrow_mut().push(targets.to_vec());
            Ok(())
        },
        ..Hooks::default()
    };
    trial.changes(&hooks, &mut dice).unwrap();
    calls.take()
}

/// A spell on the ring, where two enemies stand.
fn duel(effects: &[&str]) -> (Trial, [UnitId; 2]) {
    let mut trial = Trial::new("SPELLTARGET_RING", effects);
    let enemies = [WEST, EAST].map(|at| trial.add_unit("warrior", ENEMY, at));
    (trial, enemies)
}

#[test]
fn the_requirement_sees_the_caster_before_it_pays() {
    let mut trial = Trial::new(
        "PyRequirement=rich(); iCost=5; bDisplayWhenDisabled",
        &[PLANT],
    );
    let hooks = Hooks {
        requirement: &|call, world| {
            assert_eq!((call.expression, call.caster.has_cast), ("rich()", false));
            Ok(world.player(call.caster.owner).unwrap().gold >= 10)
        },
        ..Hooks::default()
    };
    trial.world.player_mut(OWN).unwrap().gold = 10;
    assert_eq!(trial.verdict(&hooks).state, Castability::Castable);

    trial.world.player_mut(OWN).unwrap().gold = 9;
    let verdict = trial.verdict(&hooks);
    assert_eq!(verdict.state, Castability::Disabled);
    assert_eq!(verdict.reasons, ["PyRequirement `rich()` is false"]);
}

#[test]
fn the_requirement_comes_after_the_caster_and_before_the_area() {
    let spell = "PyRequirement=no(); PromotionPrereq1=PROMOTION_FIRE2; \
        SPELLTARGET_PYTHON; PyTargetTiles=anywhere()";
    let mut trial = Trial::new(spell, &[PLANT]);
    let asked = Cell::new(0);
    let hooks = Hooks {
        requirement: &|_, _| {
            asked.update(|times| times + 1);
            Ok(false)
        },
        target_tiles: &|_, _| panic!("the answer is known by now"),
        ..Hooks::default()
    };
    let ask = |trial: &Trial| {
        let engine = trial.engine().with_scripts(&hooks);
        (
            engine.can_cast(&trial.world, CASTER, trial.spell),
            asked.get(),
        )
    };
    assert_eq!(ask(&trial), (false, 0));
    trial.promote(CASTER, &["fire2"]);
    assert_eq!(ask(&trial), (false, 1));
}

#[test]
fn a_requirement_without_an_answer_is_unknown_unless_something_else_fails() {
    let mut trial = Trial::new("PyRequirement=omen()", &[PLANT]);
    let failing = Hooks {
        requirement: &|_, _| Err(ScriptError::Failed("NameError".to_owned())),
        ..Hooks::default()
    };
    let hosts: [(&dyn Scripts, _); 2] = [
        (&NoScripts, "PyRequirement `omen()` cannot be run"),
        (&failing, "PyRequirement `omen()` failed: NameError"),
    ];
    for (scripts, reason) in hosts {
        let verdict = trial.verdict(scripts);
        assert_eq!(verdict.state, Castability::Unknown);
        assert_eq!(verdict.reasons, [reason]);
        let cast = trial.changes(scripts, &mut ForcedDice::default());
        assert_eq!(cast, Err(CastError::NotCastable(verdict)));
    }
    trial.edit_unit(CASTER, |unit| unit.has_cast = true);
    assert_eq!(trial.verdict(&NoScripts).state, Castability::Hidden);
}

#[test]
fn target_tiles_are_put_in_order_on_the_map_and_once_each() {
    let trial = Trial::new("SPELLTARGET_PYTHON; iRange=3; PyTargetTiles=f()", &[PLANT]);
    let hooks = Hooks {
        target_tiles: &|call, range| {
            let ahead = Pos::new(range, call.caster.at.y);
            Ok(vec![ahead, Pos::new(-1, 0), WEST, ahead])
        },
        ..Hooks::default()
    };
    assert_eq!(trial.preview(&hooks).area, [WEST, EAST]);

    let nowhere = Hooks {
        target_tiles: &|_, _| Ok(Vec::new()),
        ..Hooks::default()
    };
    assert_eq!(trial.verdict(&nowhere).reasons, ["its area has no tile"]);
    assert_eq!(trial.verdict(&NoScripts).state, Castability::Unknown);
}

#[test]
fn a_callback_runs_once_unless_it_names_one_entity() {
    let lucky = ForcedDice::default();
    for batch in ["f(lpUnits)", "f('pUnit')", r#"f("it's pUnit")"#] {
        let (trial, units) = duel(&[&format!("ENTITY_UNIT; PyUnitEffect={batch}")]);
        assert_eq!(calls(&trial, lucky), [units.map(Entity::Unit)], "{batch}");
    }
    for each in ["f(pUnit)", r#"f("it's", pUnit)"#, r"f('it\'s', pUnit)"] {
        let (trial, units) = duel(&[&format!("ENTITY_UNIT; PyUnitEffect={each}")]);
        let one_each = units.map(|it| [Entity::Unit(it)]);
        assert_eq!(calls(&trial, lucky), one_each, "{each}");
    }
}

#[test]
fn tiles_and_cities_have_callbacks_too() {
    let effects = [
        "ENTITY_CITY; PyCityEffect=f(pCity)",
        "ENTITY_TILE; PyTileEffect=f(pPlot)",
    ];
    let mut trial = Trial::new("", &effects);
    trial.add_capital(OWN, HERE);
    let expected = [[Entity::City(HERE)], [Entity::Tile(HERE)]];
    assert_eq!(calls(&trial, ForcedDice::default()), expected);
}

#[test]
fn a_callback_gets_no_one_who_was_spared_resisted_or_died() {
    let effect = "ENTITY_UNIT; bImmuneFlying; bResistable; iDamage=5; PyUnitEffect=f()";
    let (mut trial, [flying, hit]) = duel(&[effect]);
    trial.promote(flying, &["flying"]);
    let dying = trial.add_unit("warrior", ENEMY, EAST);
    trial.edit_unit(dying, |unit| unit.damage = 99);
    assert_eq!(calls(&trial, ForcedDice::default()), [[Entity::Unit(hit)]]);

    let resisting = ForcedDice {
        units_resist: true,
        ..ForcedDice::default()
    };
    assert!(calls(&trial, resisting).is_empty());
}

#[test]
fn a_callback_sees_all_the_parts_done_and_later_effects_see_it() {
    let (mut trial, [west, east]) = duel(&[
        "ENTITY_UNIT; iImmobileTurns=2; PyUnitEffect=slay(pUnit)",
        "ENTITY_TILE; CreateUnitType=UNIT_WARRIOR",
    ]);
    let hooks = Hooks {
        effect: &|casting, targets| {
            assert_eq!(targets, [Entity::Unit(west)], "the other is dead by now");
            assert_eq!(casting.world().unit(east).unwrap().immobile, 2);
            casting.kill(east);
            Ok(())
        },
        ..Hooks::default()
    };
    trial.cast_with(&hooks, ForcedDice::default());
    assert_eq!(trial.stack(WEST), [west]);
    assert_eq!(trial.unit(trial.stack(EAST)[0]).owner, OWN);
}

#[test]
fn a_failing_callback_yields_no_changes() {
    let (trial, [west, _]) = duel(&[PLANT, "ENTITY_UNIT; PyUnitEffect=f()"]);
    let hooks = Hooks {
        effect: &|casting, _| {
            casting.kill(west);
            Err(ScriptError::Failed("KeyError".to_owned()))
        },
        ..Hooks::default()
    };
    let cast = trial.changes(&hooks, &mut ForcedDice::default());
    let message = cast.unwrap_err().to_string();
    assert_eq!(message, "PyUnitEffect `f()` failed: KeyError");
}

#[test]
fn the_dry_run_calls_no_callback_and_takes_it_to_affect() {
    let (trial, _) = duel(&["ENTITY_UNIT; bDispel; PyUnitEffect=f()", PLANT]);
    let hooks = Hooks {
        effect: &|_, _| panic!("called in the dry run"),
        ..Hooks::default()
    };
    assert_eq!(trial.verdict(&hooks).state, Castability::Castable);
}

#[test]
fn a_war_that_a_script_declares_does_not_change_who_is_immune() {
    let (mut trial, _) = duel(&[
        "ENTITY_UNIT; bCasterOnly; PyUnitEffect=provoke()",
        "ENTITY_UNIT; bImmuneNeutral; bKill",
    ]);
    let neutral = trial.add_unit("warrior", NEUTRAL, EAST);
    let hooks = Hooks {
        effect: &|casting, _| {
            casting.change(Change::War(TeamId(0), TeamId(2)));
            Ok(())
        },
        ..Hooks::default()
    };
    trial.cast_with(&hooks, ForcedDice::default());
    assert_eq!(trial.stack(EAST), [neutral]);
}

#[test]
fn help_ends_with_the_scripts_text_or_why_there_is_none() {
    let trial = Trial::new("PyHelp=lore()", &[PLANT]);
    let hooks = Hooks {
        help: &|call, _| Ok(format!("Cast at {}.", call.caster.at)),
        ..Hooks::default()
    };
    let last_line = |engine: Engine| engine.help(&trial.world, CASTER, trial.spell).pop();
    let engine = trial.engine();
    assert_eq!(
        last_line(engine.with_scripts(&hooks)).unwrap(),
        "Cast at 2,2."
    );
    assert_eq!(
        last_line(engine).unwrap(),
        "(PyHelp `lore()` cannot be run)"
    );
}
