//! `spellwright test`.

use std::fs;

use crate::support::{Run, SCENARIO, Starter, crate_folder, effect, run_in};

/// A caster next to an enemy.
const ARENA: &str = r#"
units = [
  { name = "caster", type = "UNIT_TIDECALLER", at = [4, 4] },
  { name = "foe", type = "UNIT_SPEARMAN", at = [4, 5], owner = 2 },
]"#;

fn run_test(spell: &str, body: &str) -> Run {
    let starter = Starter::new();
    starter.add_spell(spell);
    starter.write(
        "one.toml",
        &format!("[[test]]\nname = 'one'\nspell = 'SPELL_X'\n{body}\n"),
    );
    starter.run("test . one.toml")
}

fn slay(expect: &str) -> Run {
    let spell = format!(
        "<iRange>1</iRange>{}",
        effect("UNIT", "<bImmunePlayer>1</bImmunePlayer><bKill>1</bKill>")
    );
    run_test(&spell, &format!("{ARENA}\n[test.expect]\n{expect}"))
}

#[test]
fn all_conformance_cases_pass() {
    let run = run_in(
        crate_folder(),
        &["test", "tests/data/conformance", "--format", "json"],
    )
    .exits(0);
    assert_eq!(
        (run.json()["passed"].as_u64(), run.json()["failed"].as_u64()),
        (Some(220), Some(0))
    );
    assert_eq!(run.err, "");
}

#[test]
fn a_conformance_case_with_a_wrong_expectation_fails() {
    let cases = fs::read_to_string(crate_folder().join("tests/data/conformance/tests/caster.toml"))
        .unwrap();
    let wrong = tempfile::NamedTempFile::new().unwrap();
    fs::write(
        &wrong,
        cases.replacen(r#"state = "castable""#, r#"state = "hidden""#, 1),
    )
    .unwrap();
    run_in(
        crate_folder(),
        &[
            "test",
            "tests/data/conformance",
            wrong.path().to_str().unwrap(),
        ],
    )
    .exits(1)
    .prints("expected: hidden\n    actual:   castable")
    .prints(", 1 failed");
}

#[test]
fn every_kind_of_expectation_can_fail() {
    slay("units = [{ name = 'foe', dead = true }]\ncreated = []\nmessages = []").exits(0);
    for (expect, shown) in [
        (
            "units = [{ name = 'foe', dead = false }]",
            "unit `foe`: dead",
        ),
        ("units = [{ name = 'foe', level = 1 }]", "actual:   dead"),
        (
            "units = [{ name = 'caster', has_cast = false }]",
            "has_cast",
        ),
        (
            "units = [{ name = 'caster', experience = 3 }]",
            "experience",
        ),
        ("tiles = [{ at = [0, 0], owner = 1 }]", "actual:   NONE"),
        ("players = [{ id = 0, gold = 5 }]", "player 0: gold"),
        ("wars = []", "actual:   [[0, 1]]"),
        (
            "created = [{ type = 'UNIT_SPEARMAN', at = [4, 4] }]",
            "no such unit",
        ),
        ("odds = [{ unit = 'foe', dies = 0.5 }]", "actual:   1"),
        ("odds = [{ war = 2, p = nan }]", "war with team 2"),
        ("help = ['heal it']", "kill it"),
        ("reasons = ['gold']", "text with \"gold\""),
        ("messages = ['hello']", "actual:   []"),
    ] {
        slay(expect).exits(1).prints(shown);
    }
}

#[test]
fn a_mistake_in_a_test_is_a_located_error_and_never_a_pass() {
    for (expect, shown) in [
        ("", "expects nothing"),
        ("units = []", "expects nothing"),
        ("units = [{ name = 'foe' }]", "compares nothing"),
        ("units = [{ name = 'fo', dead = true }]", "no unit `fo`"),
        (
            "units = [{ name = 'foe', daed = true }]",
            "unknown key `daed`",
        ),
        ("tiles = [{ at = [9, 0], river = false }]", "off the map"),
        (
            "tiles = [{ at = [0, 0], terrain = 'TERRAIN_GRAS' }]",
            "`TERRAIN_GRASS`",
        ),
        ("odds = [{ tile = [0, 0], dies = 0 }]", "given as `changes`"),
        ("odds = [{ war = 7, p = 0 }]", "no team 7"),
        ("state = castable", "one.toml"),
    ] {
        slay(expect).exits(1).prints(shown).prints("--> one.toml:");
    }
}

#[test]
fn created_units_match_in_any_order() {
    let summon = "<CreateUnitType>UNIT_SPEARMAN</CreateUnitType><iMaxTargets>2</iMaxTargets>";
    let expect = "created = [{ type = 'UNIT_SPEARMAN' }, { type = 'UNIT_SPEARMAN', at = [3, 3] }]";
    let spell = format!("<iRange>1</iRange>{}", effect("TILE", summon));
    run_test(&spell, &format!("{ARENA}\n[test.expect]\n{expect}")).exits(0);
    run_test(&spell, &format!("{ARENA}\n[test.expect]\ncreated = []"))
        .exits(1)
        .prints("no further unit");
}

#[test]
fn a_test_may_start_from_a_scenario() {
    let body = format!(
        "scenario = '{SCENARIO}'
         units = [{{ address = '11,7' }}, {{ name = 'guard', address = '12,7:1', damage = 10 }}]
         [test.expect]
         units = [{{ name = 'guard', damage = 10, immobile = 2 }}, {{ address = '12,7:2', immobile = 2 }}]
         created = []"
    );
    run_test(
        &format!(
            "<iRange>1</iRange>{}",
            effect("UNIT", "<iImmobileTurns>2</iImmobileTurns>")
        ),
        &body,
    )
    .exits(0);
}

#[test]
fn more_players_and_the_barbarians() {
    let body = "players = [{ id = 4, team = 0 }, { id = 50, barbarian = true }]
        units = [
          { type = 'UNIT_TIDECALLER', at = [4, 4] },
          { name = 'ally', type = 'UNIT_SPEARMAN', at = [4, 4], owner = 4 },
          { name = 'raider', type = 'UNIT_SPEARMAN', at = [4, 4], owner = 50 },
        ]
        [test.expect]
        players = [{ id = 50, human = false }]
        units = [{ name = 'ally', dead = false }, { name = 'raider', dead = true }]";
    let spared = "<bImmuneTeam>1</bImmuneTeam><bImmuneNeutral>1</bImmuneNeutral>";
    run_test(&effect("UNIT", &format!("{spared}<bKill>1</bKill>")), body).exits(0);
}

#[test]
fn a_city_may_change_hands_while_a_spell_is_delayed() {
    let grow = effect(
        "CITY",
        "<bImmuneEnemy>1</bImmuneEnemy><iChangePopulation>1</iChangePopulation>",
    );
    let test = |owner, population| {
        let body = format!(
            "{ARENA}
             cities = [{{ name = 'town', at = [4, 4] }}]
             end_turns = 2
             steps = [{{ after_turns = 1, cities = [{{ name = 'town', owner = {owner} }}] }}]
             [test.expect]
             cities = [{{ name = 'town', owner = {owner}, population = {population} }}]"
        );
        run_test(&format!("<iDelay>2</iDelay>{grow}"), &body)
    };
    test(1, 2).exits(0);
    test(2, 1).exits(0);
    test(2, 2).exits(1);
}
