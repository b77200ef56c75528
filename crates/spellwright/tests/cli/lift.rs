//! `migrate` turns Python into effects.

mod idioms;
mod mutations;
mod real_mods;

use serde_json::{Value, json};

use crate::support::{Starter, find};

const SCRIPT: &str = "python/entrypoints/CvSpellInterface.py";
const SPELL_FILE: &str = "Spells/x.xml";

/// The demo mod with a legacy `SPELL_X` that calls whichever of `req` and `go` the Python defines.
fn legacy(python: &str) -> Starter {
    let starter = Starter::new();
    let mut tags = "<bHasCasted>1</bHasCasted>".to_owned();
    for (function, tag) in [("req", "PyRequirement"), ("go", "PyResult")] {
        if python.contains(&format!("def {function}(")) {
            tags += &format!("\n<{tag}>{function}(pCaster)</{tag}>");
        }
    }
    starter.add_spell(&tags);
    let header = "from CvPythonExtensions import *\ngc = CyGlobalContext()\ntypeOf = gc.getInfoTypeForString\n";
    starter.write(SCRIPT, &format!("{header}{python}"));
    starter
}

/// Migrates `SPELL_X` where it stands, and gives the report on its lift.
fn migrate(starter: &Starter, more: &str) -> Value {
    let run = starter.run(&format!(
        "migrate . --only x --in-place --format json {more}"
    ));
    find(&run.exits(0).json()["spells"], "id", "SPELL_X")["lift"].clone()
}

/// The spell's tags, without the space between them.
fn written(starter: &Starter) -> String {
    starter.read(SPELL_FILE).lines().map(str::trim).collect()
}

const HEAL_THE_STACK: &str = "
def req(caster):
    plot = caster.plot()
    for i in range(plot.getNumUnits()):
        if plot.getUnit(i).isAlive() and plot.getUnit(i).getDamage() > 0:
            return True
    return False

def go(caster):
    plot = caster.plot()
    for i in range(plot.getNumUnits()):
        unit = plot.getUnit(i)
        if unit.isAlive():
            unit.changeDamage(-15, -1)
";

/// The game lets this drown a tile with all that stands on it, which no effect does.
const FLOOD: &str = "
def go(caster):
    caster.plot().setTerrainType(typeOf('TERRAIN_DESERT'), True, True)
";

#[test]
fn a_lift_is_reported_as_verified_and_leaves_the_scripts_alone() {
    let starter = legacy(HEAL_THE_STACK);
    let script = starter.read(SCRIPT);
    let run = starter.run("migrate . --only x --in-place").exits(0);
    let run = run
        .prints("lifted PyRequirement and PyResult, verified on")
        .prints("req, go");
    assert!(!run.out.contains("proved"));
    assert_eq!(starter.read(SCRIPT), script);
    let list = starter.run("list . --format json").json();
    assert_eq!(find(&list["spells"], "id", "SPELL_X")["python"], json!([]));
}

#[test]
fn no_lift_keeps_the_calls() {
    let starter = legacy(HEAL_THE_STACK);
    assert_eq!(migrate(&starter, "--no-lift"), Value::Null);
    assert!(written(&starter).contains("<PyResult>go(pCaster)</PyResult>"));
}

#[test]
fn names_and_helpers_play_no_part() {
    let reworded = "
AMOUNT = 3 * 5
def _company(leader):
    spot = leader.plot()
    return [spot.getUnit(k) for k in range(spot.getNumUnits()) if spot.getUnit(k).isAlive()]
def req(leader):
    return len([fellow for fellow in _company(leader) if fellow.isHurt()]) > 0
def mend(fellow, amount):
    fellow.changeDamage(-amount, -1)
def go(leader):
    for fellow in _company(leader):
        mend(fellow, AMOUNT)
";
    let [first, second] = [HEAL_THE_STACK, reworded].map(|python| {
        let starter = legacy(python);
        migrate(&starter, "");
        let text = written(&starter);
        text[text.find("<SpellEffects>").unwrap()..].to_owned()
    });
    assert!(first.contains("<iHeal>15</iHeal>"), "{first}");
    assert_eq!(first, second);
}

#[test]
fn what_stops_a_lift_is_named_with_its_line_and_the_other_half_is_lifted() {
    let starter = legacy(
        "def req(caster):
    return caster.getLevel() > 2
def go(caster):
    gc.getPlayer(caster.getOwner()).changeGold(caster.getLevel() * caster.getExperience())
",
    );
    let lift = migrate(&starter, "");
    assert_eq!(
        find(&lift["tags"], "tag", "PyRequirement")["result"],
        "lifted"
    );
    let stopped = json!({
        "tag": "PyResult",
        "result": "stopped",
        "file": SCRIPT,
        "line": 7,
        "construct": "an amount that is computed from the world",
    });
    assert_eq!(*find(&lift["tags"], "tag", "PyResult"), stopped);
    let text = written(&starter);
    assert!(
        text.contains("<PyResult>") && !text.contains("<PyRequirement>"),
        "{text}"
    );
}

#[test]
fn a_near_miss_shows_the_smallest_world_and_is_applied_only_if_accepted() {
    let starter = legacy(FLOOD);
    let miss = migrate(&starter, "")["tags"][0].take();
    assert_eq!(miss["result"], "near_miss");
    assert_eq!(miss["world"].as_array().unwrap().len(), 1, "{miss}");
    assert_ne!(miss["with_script"], miss["with_effects"]);
    assert!(written(&starter).contains("<PyResult>"));

    let starter = legacy(FLOOD);
    assert_eq!(
        migrate(&starter, "--accept x")["tags"][0]["result"],
        "accepted"
    );
    assert!(written(&starter).contains("<ConvertTerrain>TERRAIN_DESERT"));
}

#[test]
fn only_a_near_miss_can_be_accepted() {
    let run = legacy(HEAL_THE_STACK).run("migrate . --accept x");
    run.exits(2).complains("is no near miss");
}

#[test]
fn advice_for_computer_players_is_kept() {
    let starter = legacy(
        "def req(caster):
    if not caster.isHuman() and caster.getDamage() < 50:
        return False
    return caster.isHurt()
def go(caster):
    caster.setDamage(0, -1)
",
    );
    assert_eq!(migrate(&starter, "")["ai_advice"], true);
    assert!(written(&starter).contains("<PyAIAdvice>req(pCaster)</PyAIAdvice>"));
}

#[test]
fn check_warns_when_a_lifted_function_changes_but_not_when_it_is_reformatted() {
    let starter = legacy(HEAL_THE_STACK);
    migrate(&starter, "");
    let warns = || starter.run("check .").out.contains("lifted-script-changed");
    starter.replace(SCRIPT, "(-15, -1)", "( -15, -1 )  # as ever");
    assert!(!warns());
    starter.replace(SCRIPT, "-15", "-20");
    assert!(warns());
}

#[test]
fn runaway_scripts_stop_the_lift_and_nothing_else() {
    for body in [
        "go(caster)",
        "while True: pass",
        "for i in range(4000):\n        for j in range(4000): caster.changeLevel(1)",
        "x = [1]\n    for i in range(99): x = x + x",
    ] {
        let starter = legacy(&format!("def go(caster):\n    {body}\n"));
        assert_eq!(
            migrate(&starter, "")["tags"][0]["result"],
            "stopped",
            "{body}"
        );
    }
}
