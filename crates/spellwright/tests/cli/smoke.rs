//! `test --smoke`. A line of a script that ends in `#!` must be reported, and no other.

use std::fs;

use serde_json::{Value, json};

use crate::corpus::checkout;
use crate::support::{Run, Starter, crate_folder, find, run_in};

const SCRIPT: &str = "python/entrypoints/CvSpellInterface.py";
const HEADER: &str = "from CvPythonExtensions import *\ngc = CyGlobalContext()\n\
    find = gc.getInfoTypeForString\ndef nothing(caster): pass\n";
const REQUIRES: &str =
    "<PyRequirement>rule(pCaster)</PyRequirement><PyResult>nothing(pCaster)</PyResult>";
const RESULTS: &str = "<PyResult>rule(pCaster)</PyResult>";

/// The demo mod with `SPELL_X`, and a spell script whose function `rule` has this body.
fn with_rule(tags: &str, body: &str) -> Starter {
    let starter = Starter::new();
    starter.add_spell(tags);
    let body = body.replace('\n', "\n  ");
    starter.write(SCRIPT, &format!("{HEADER}def rule(caster):\n  {body}\n"));
    starter
}

fn smoke(starter: &Starter) -> Run {
    starter.run("test . --smoke --only x --format json")
}

/// The spell's report, having checked its result, the exit status and the marked lines.
#[track_caller]
fn expect(result: &str, starter: &Starter) -> Value {
    let run = smoke(starter).exits((result == "raised").into());
    let report = run.json()["spells"][0].take();
    assert_eq!(report["result"], result, "{report:#}");
    let script = fs::read_to_string(starter.path(SCRIPT)).unwrap_or_default();
    let marked = script.lines().zip(1..).filter(|it| it.0.ends_with("#!"));
    let faults = report["faults"].as_array().unwrap().iter();
    let mut lines: Vec<u64> = faults.filter_map(|it| it["line"].as_u64()).collect();
    lines.sort_unstable();
    assert_eq!(lines, Vec::from_iter(marked.map(|it| it.1)), "{report:#}");
    report
}

/// The world in which the only fault shows.
#[track_caller]
fn raises(tags: &str, body: &str) -> Value {
    expect("raised", &with_rule(tags, body))["faults"][0]["world"].take()
}

#[test]
fn every_spell_of_the_demo_mod_is_cast() {
    let report = Starter::new().run("test . --smoke --format json").exits(0);
    let spells = report.json()["spells"].take();
    assert!(spells.as_array().unwrap().len() > 10);
    for spell in spells.as_array().unwrap() {
        assert_eq!(spell["result"], "ok", "{spell:#}");
    }
}

#[test]
fn the_tags_of_the_conformance_mod_can_be_met() {
    let arguments = [
        "test",
        "tests/data/conformance",
        "--smoke",
        "--format",
        "json",
    ];
    let report = run_in(crate_folder(), &arguments).json();
    let spells = report["spells"].as_array().unwrap();
    let missed: Vec<_> = spells
        .iter()
        .filter(|it| it["result"] == "not-reached")
        .collect();
    assert!(missed.len() * 20 < spells.len(), "{missed:#?}");
}

#[test]
fn the_search_meets_a_requirement_of_several_steps() {
    let body = "if not caster.isHasPromotion(find('PROMOTION_TIDECRAFT2')): return False\n\
        if caster.getLevel() < 17: return False\n\
        if not caster.plot().isCity(): return False\n\
        if gc.getPlayer(caster.getOwner()).getGold() < 7000: return False\n\
        return caster.getDamage() > 0";
    expect("ok", &with_rule(REQUIRES, body));
}

#[test]
fn a_requirement_that_never_passes_is_not_reached() {
    let report = expect("not-reached", &with_rule(REQUIRES, "return False"));
    assert_eq!(report["casts"], 0);
    let reason = "PyRequirement `rule(pCaster)` is false";
    assert_eq!(report["reasons"], json!([reason]));
}

#[test]
fn the_owner_of_unowned_land_is_a_crash() {
    let body = "return gc.getPlayer(caster.plot().getOwner()).isAlive() #!";
    let report = expect("raised", &with_rule(REQUIRES, body));
    assert_eq!(report["faults"][0]["file"], SCRIPT);
    assert!(report["casts"].as_u64() > Some(0));
}

#[test]
fn a_prerequisite_guards_the_script() {
    let body = "return gc.getPlayer(caster.plot().getOwner()).isAlive()";
    let tags = format!("<bInBordersOnly>1</bInBordersOnly>{REQUIRES}");
    expect("ok", &with_rule(&tags, body));
}

#[test]
fn awkward_worlds_are_tried_and_named() {
    let body = "caster.setXY(caster.getX() - 1, caster.getY(), False, True, True) #!";
    let edge = "the caster is on the map's edge, at 0,0";
    assert_eq!(raises(RESULTS, body), json!([edge]));

    let body = "if gc.getPlayer(caster.getOwner()).getCapitalCity().isNone(): 1 / 0 #!";
    let no_capital = "the caster's player has no capital";
    assert_eq!(raises(RESULTS, body), json!([no_capital]));

    let body = "if not gc.getPlayer(caster.getOwner()).isHuman(): 1 / 0 #!";
    let computer = "the caster's player is a computer player";
    assert_eq!(raises(RESULTS, body), json!([computer]));
}

#[test]
fn a_branch_on_a_mentioned_id_is_entered() {
    let body = "if caster.isHasPromotion(find('PROMOTION_TIDECRAFT2')): slip #!";
    let starter = with_rule(RESULTS, body);
    (starter.run("test . --smoke --only x").exits(1))
        .prints("raised SPELL_X")
        .prints("PyResult failed: NameError")
        .prints(&format!("--> {SCRIPT}:6\n"))
        .prints("when the caster has PROMOTION_TIDECRAFT2\n")
        .prints("1 spell: 0 ok, 1 raised, 0 unsupported, 0 not-reached");
}

#[test]
fn the_dice_fall_both_ways_but_not_for_ever() {
    let body = "roll = CyGame().getSorenRandNum(10000, '')\n\
        if roll == 0: low #!\n\
        if roll == 9999: high #!\n\
        while CyGame().getSorenRandNum(10, '') != 5: pass";
    assert_eq!(raises(RESULTS, body), json!(["the dice fall high"]));
}

#[test]
fn help_is_asked_for_where_the_spell_cannot_be_cast() {
    let tags = "<bInBordersOnly>1</bInBordersOnly><bDisplayWhenDisabled>1</bDisplayWhenDisabled>\
        <PyHelp>rule(lpCasters)</PyHelp><PyResult>nothing(pCaster)</PyResult>";
    let report = expect("raised", &with_rule(tags, "return caster[0].getName() #!"));
    assert_eq!(report["faults"][0]["tag"], "PyHelp");

    let hidden = tags.replace("Disabled>1", "Disabled>0");
    expect("ok", &with_rule(&hidden, "return caster[0].getName()"));
}

#[test]
fn a_delayed_spell_lands_even_if_its_city_is_gone() {
    let tags = format!("<iDelay>3</iDelay><bInCityOnly>1</bInCityOnly>{RESULTS}");
    let world = raises(&tags, "if not caster.plot().isCity(): slip #!");
    let razed = "the caster's city is razed while the spell is delayed";
    assert_eq!(world, json!([razed]));
    raises(&tags, "if caster.plot().isCity(): slip #!");
}

#[test]
fn an_endless_loop_is_reported() {
    raises(RESULTS, "while True: pass #!");
}

#[test]
fn what_cannot_be_run_is_neither_ok_nor_raised() {
    expect("unsupported", &with_rule(RESULTS, "caster.ownMethod() #!"));

    let starter = with_rule(RESULTS, "pass");
    fs::remove_dir_all(starter.path("python")).unwrap();
    assert_eq!(expect("unsupported", &starter)["casts"], 0);
}

#[test]
fn unsupported_advice_for_computer_players_is_only_noted() {
    let body = "return gc.getPlayer(caster.getOwner()).isHuman() or caster.ownMethod() #!";
    let report = expect("ok", &with_rule(REQUIRES, body));
    assert_eq!(report["faults"][0]["computer_only"], true);
}

#[test]
fn a_seed_fixes_the_report_whatever_else_is_tried() {
    let starter = with_rule(REQUIRES, "return caster.getDamage() > 0");
    let all = starter.run("test . --smoke --format json").json();
    let among_all = find(&all["spells"], "id", "SPELL_X");
    assert_eq!(*among_all, smoke(&starter).json()["spells"][0]);
}

#[test]
fn bad_requests_are_refused() {
    let starter = Starter::new();
    let unknown = starter.run("test . --smoke --only nonesuch");
    unknown.exits(2).complains("nonesuch");
    starter.run("test . tests --smoke").exits(2);
    starter.run("test . --seed 2").exits(2);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_are_cast_almost_whole() {
    for folder in [checkout("mnai"), checkout("emm")] {
        let report = run_in(&folder, &["test", ".", "--smoke", "--format", "json"]).json();
        let spells = report["spells"].as_array().unwrap();
        let (ok, rest): (Vec<_>, Vec<_>) = spells.iter().partition(|it| it["result"] == "ok");
        assert!(ok.iter().all(|it| it["casts"].as_u64() > Some(0)));
        assert!(ok.len() * 100 >= spells.len() * 95, "{rest:#?}");
        // The mods' one real mistake. Any other exception is a fault of the worlds or of the API.
        let raised = rest.iter().filter(|it| it["result"] == "raised");
        assert_eq!(
            Vec::from_iter(raised.map(|it| &it["id"])),
            ["SPELL_SACRIFICE_ALTAR"]
        );
    }
}
