//! Each tag, its locals, and what becomes of its value.

use serde_json::json;

use super::*;
use crate::support::find;

const IMPORT: &str = "from CvPythonExtensions import *\n";

fn state(starter: &Starter) -> Value {
    run(starter, "preview", "--format json").json()["state"].take()
}

#[test]
fn a_requirement_is_read_as_a_number() {
    for (expression, expected) in [
        (
            "pCaster.getX() == 11 and spell.getType() == 'SPELL_X'",
            "castable",
        ),
        ("eSpell - gc.getInfoTypeForString('SPELL_X')", "hidden"),
        ("None", "hidden"),
    ] {
        let tags = format!(
            "<PyRequirement>{expression}</PyRequirement>{}",
            effect("UNIT", "<bKill>1</bKill>")
        );
        assert_eq!(state(&scripted(&tags, "")), expected, "{expression}");
    }
}

#[test]
fn an_alternate_requirement_waives_what_passes() {
    let tags = |answer| {
        let kill = effect("UNIT", "<bKill>1</bKill>");
        format!("<PyRequirement>0</PyRequirement><PyAlternateReq>{answer}</PyAlternateReq>{kill}")
    };
    assert_eq!(state(&scripted(&tags("pCaster.isHuman()"), "")), "castable");
    assert_eq!(state(&scripted(&tags("False"), "")), "hidden");
}

#[test]
fn an_area_may_mix_plots_and_pairs_and_reach_off_the_map() {
    let tags = format!(
        "<TargetType>SPELLTARGET_PYTHON</TargetType><iRange>3</iRange>
         <PyTargetTiles>[pCaster.plot(), (iRange, 1), CyMap().plot(0, -5), (0, 999), None]</PyTargetTiles>{}",
        effect("TILE", "<PyTileEffect>pPlot.setRouteType(0, True)</PyTileEffect>")
    );
    let preview = run(&scripted(&tags, ""), "preview", "--format json").json();
    assert_eq!(preview["area"], json!([[3, 1], [11, 7]]));
    assert_eq!(preview["exact"], true);
    assert_eq!(
        find(&preview["outcomes"], "at", json!([3, 1]))["changes"][0]["change"],
        "route"
    );
}

#[test]
fn an_effect_gets_one_target_at_a_time_or_all_at_once() {
    let count_calls = |call: &str| {
        let tags = format!(
            "<iRange>1</iRange>{}",
            effect("TILE", &format!("<PyTileEffect>{call}</PyTileEffect>"))
        );
        let python = format!("{IMPORT}def note(n): CyGame().changeScenarioCounter(n)");
        let changes = changes(&scripted(&tags, &python));
        let counters = changes
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["change"] == "scenario_counter");
        counters
            .map(|it| it["to"].as_i64().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        count_calls("note(pPlot.getX() > 0)"),
        [1, 2, 3, 4, 5, 6, 7, 8, 9]
    );
    assert_eq!(count_calls("note(len(lpPlots))"), [9]);
}

#[test]
fn help_knows_who_can_cast_and_changes_nothing() {
    let tags = |requirement| {
        format!(
            "<PyRequirement>{requirement}</PyRequirement><PyHelp>words(pPlayer, lpUnits, lpCasters)</PyHelp>{}",
            effect("UNIT", "<bKill>1</bKill>")
        )
    };
    let python = "def words(player, units, casters):
    player.changeGold(1)
    return '%d of %d[NEWLINE][COLOR_RED]able[COLOR_REVERT]' % (len(casters), len(units))";
    run(&scripted(&tags(0), python), "preview", "").prints("0 of 1\n  able");
    let able = scripted(&tags(1), python);
    run(&able, "preview", "").prints("1 of 1");
    assert!(
        changes(&able)
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["change"] != "gold")
    );
}

#[test]
fn a_miscast_runs_in_place_of_the_effects() {
    let tags = format!(
        "<iMiscastChance>100</iMiscastChance><PyMiscast>pCaster.setDamage(30, -1)</PyMiscast>{}",
        effect("UNIT", "<bKill>1</bKill>")
    );
    let changes = changes(&scripted(&tags, ""));
    assert_eq!(find(&changes, "change", "damage")["to"], 30);
    assert!(
        changes
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["change"] != "dies")
    );
}

#[test]
fn a_preview_is_exact_unless_the_script_rolls() {
    let certain = with_result("gc.getPlayer(0).changeGoldenAgeTurns(3)\npCaster.setLevel(9)");
    let preview = run(&certain, "preview", "--format json").json();
    assert_eq!(preview["exact"], true);
    let event = find(&preview["events"], "change", "golden_age_turns");
    assert_eq!((&event["to"], &event["chance"]), (&json!(3), &json!(1.0)));

    let gamble =
        with_result("if CyGame().getSorenRandNum(4, 'x') == 0:\n    pCaster.kill(True, -1)");
    let preview = run(&gamble, "preview", "--format json").json();
    assert_eq!(preview["exact"], false);
    let death = preview["outcomes"][0]["damage"]["death"].as_f64().unwrap();
    assert!((death - 0.25).abs() < 0.02, "{death}");
    run(&gamble, "preview", "").prints("sampled from");
}

#[test]
fn nothing_that_a_script_stores_outlives_the_call() {
    let tags = format!(
        "<iRange>1</iRange>{}",
        effect("TILE", "<PyTileEffect>once(pPlot)</PyTileEffect>")
    );
    let python = "seen = []\ndef once(plot):\n    seen.append(plot)\n    assert len(seen) == 1";
    run(&scripted(&tags, python), "cast", "--seed 1").exits(0);
}

#[test]
fn without_a_python_folder_the_answer_is_unknown() {
    let starter = Starter::new();
    std::fs::remove_dir_all(starter.path("python")).unwrap();
    let spells = starter
        .run(&format!("spells . {SCENARIO} {CASTER} --format json"))
        .json();
    assert_eq!(
        find(&spells["spells"], "id", "SPELL_EBB_HOME")["state"],
        "unknown"
    );
}

#[test]
fn the_base_games_helpers_are_there_unless_the_mod_has_its_own() {
    let lines = "import PyHelpers
player = PyHelpers.PyPlayer(0)
print len(player.getUnitList()) == player.getNumUnits(), player.getCityList()[0].GetCy().getOwner()";
    assert_eq!(printed(lines), "True 0");

    let own = with_result("import PyHelpers\npCaster.setLevel(PyHelpers.LEVEL)");
    own.write("python/pyHelper/PyHelpers.py", "LEVEL = 12");
    assert_eq!(find(&changes(&own), "change", "level")["to"], 12);
}
