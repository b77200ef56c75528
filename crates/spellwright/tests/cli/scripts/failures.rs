//! Scripts that raise, run away, or ask for what is not there.

use super::*;

fn fails_with(lines: &str, message: &str) {
    let starter = with_result(lines);
    let cast = run(&starter, "cast", "--seed 1 --out after.txt");
    assert_ne!(cast.status, 0);
    assert!(
        (cast.out.clone() + &cast.err).contains(message),
        "{cast:#?}"
    );
    assert!(!starter.path("after.txt").exists());
}

#[test]
fn an_exception_has_its_traceback_and_leaves_the_world_alone() {
    fails_with(
        "pCaster.setLevel(5)\ndef inner():\n    return 1 / 0\ninner()",
        "ZeroDivisionError: integer division or modulo by zero (at Extra.py:6 in inner, called from Extra.py:7 in go)",
    );
}

#[test]
fn a_runaway_is_stopped_where_it_is() {
    fails_with(
        "while True:\n    pCaster.setName('x' * pCaster.getLevel())\n    pCaster.changeLevel(1)",
        "Extra.py:",
    );
    fails_with(
        "while True:\n    gc.getPlayer(0).initUnit(0, 1, 1, -1, 0)",
        "may never end",
    );
    fails_with("pCaster.cast(eSpell)", "more than 6 deep");
}

#[test]
fn a_call_that_can_crash_the_game_cannot_be_caught() {
    let guarded = |call| format!("try:\n    {call}\nexcept:\n    pass");
    fails_with(
        &guarded("gc.getPlayer(-1)"),
        "there is no player -1, and getPlayer(-1) can crash the game",
    );
    fails_with(
        &guarded("pCaster.setHasPromotion(-1, True)"),
        "there is no promotion -1",
    );
    fails_with(
        &guarded("pCaster.setXY(3, -1, False, True, True)"),
        "off the map",
    );
}

#[test]
fn what_is_not_supported_fails_by_name() {
    fails_with(
        "pCaster.getFavouriteColour()",
        "is not supported: `CyUnit.getFavouriteColour`",
    );
    fails_with("gc.getUnitInfo(0).isDashing()", "`CvUnitInfo.isDashing`");
    fails_with("gc.getGoodyInfo(0)", "the mod has no such file");
    fails_with("open('spellwright.toml')", "open");
}

#[test]
fn a_wrong_argument_is_an_exception_that_names_the_method() {
    fails_with(
        "pCaster.setLevel('high')",
        "ArgumentError: setLevel needs a whole number, but was given str",
    );
    fails_with("pCaster.setLevel()", "but was given nothing");
}

#[test]
fn a_failing_requirement_makes_the_spell_unknown() {
    let tags = format!(
        "<PyRequirement>odd(pCaster)</PyRequirement>{}",
        effect("UNIT", "<bKill>1</bKill>")
    );
    let starter = scripted(&tags, "def odd(unit):\n    return uint");
    run(&starter, "preview", "")
        .prints("unknown")
        .prints("Extra.py:2 in odd");
}

#[test]
fn a_broken_module_fails_only_the_spells_that_use_it() {
    let starter = with_result("import Broken\nBroken.f()");
    starter.write("python/Broken.py", "def f():\n    pass\n      pass\n");
    run(&starter, "preview", "")
        .prints("Broken.py")
        .prints("Incomplete");
    starter
        .run(&format!("cast . {SCENARIO} ebb_home {CASTER} --seed 1"))
        .exits(0);
}
