//! The tags that say what scripts used to: which targets, alternatives, states and small changes.

use crate::support::{SCENARIO, Starter};

/// `SPELL_X` with effects like `"first: UNIT bKill=1 iMinLevel=2"`, whose id is optional.
fn with_effects(effects: &[&str]) -> Starter {
    let effect = |text: &&str| {
        let (id, text) = text.split_once(": ").unwrap_or(("", text));
        let id = if id.is_empty() {
            String::new()
        } else {
            format!(" id='{id}'")
        };
        let mut words = text.split(' ');
        let entity = words.next().unwrap();
        let tag = |word: &str| {
            let (name, value) = word.split_once('=').unwrap_or((word, "1"));
            format!("<{name}>{}</{name}>", value.replace(',', " "))
        };
        let tags: String = words.map(tag).collect();
        format!("<SpellEffect{id}><TargetEntity>ENTITY_{entity}</TargetEntity>{tags}</SpellEffect>")
    };
    let starter = Starter::new();
    let effects: String = effects.iter().map(effect).collect();
    starter.add_spell(&format!("<SpellEffects>{effects}</SpellEffects>"));
    starter
}

#[track_caller]
fn expect(effects: &[&str], expectation: &str) {
    let starter = with_effects(effects);
    let test = r#"[[test]]
name = "x"
spell = "SPELL_X"
cities = [{ name = "home", at = [1, 1], capital = true, population = 4 }]
units = [
  { name = "caster", type = "UNIT_APPRENTICE", at = [4, 4] },
  { name = "hurt", type = "UNIT_SPEARMAN", at = [4, 4], damage = 40 },
  { name = "old", type = "UNIT_SPEARMAN", at = [4, 4], level = 5 },
  { name = "foe", type = "UNIT_SLINGER", at = [6, 4], owner = 2 },
]
[test.expect]
"#;
    starter.write("x.toml", &format!("{test}{expectation}"));
    starter.run("test . x.toml").exits(0).prints("1 passed");
}

#[test]
fn an_order_says_which_targets_a_limit_keeps() {
    let only = |name| {
        format!("units = [{{ name = '{name}', dead = true }}, {{ name = 'caster', dead = false }}]")
    };
    expect(
        &["UNIT bKill iMaxTargets=1 TargetOrder=ORDER_LAST"],
        &only("old"),
    );
    expect(
        &["UNIT bKill bNoCaster iMaxTargets=1 TargetOrder=ORDER_STRONGEST"],
        &only("old"),
    );
    expect(
        &["UNIT bKill bNoCaster iMaxTargets=1 TargetOrder=ORDER_WEAKEST"],
        &only("hurt"),
    );
}

#[test]
fn an_effect_may_have_an_area_of_its_own() {
    let foe_dies = "units = [{ name = 'foe', dead = true }]";
    expect(&["UNIT bKill bImmunePlayer iEffectRange=2"], foe_dies);
    expect(&["UNIT bKill bImmunePlayer bWholeWorld"], foe_dies);
    expect(
        &["UNIT bKill bImmunePlayer iEffectRange=1"],
        "state = 'hidden'",
    );
}

#[test]
fn too_few_targets_and_forbidden_ones_stop_a_cast() {
    expect(&["UNIT iChangeLevel=1 iMinTargets=3"], "state = 'castable'");
    expect(
        &["UNIT iChangeLevel=1 iMinTargets=4"],
        "reasons = ['only 3 of the 4']",
    );
    expect(
        &["UNIT bForbidden iMinLevel=6", "UNIT iHeal=5"],
        "state = 'castable'",
    );
    expect(
        &["UNIT bForbidden iMinLevel=5", "UNIT iHeal=5"],
        "reasons = ['forbids']",
    );
}

#[test]
fn links_give_or_and_else() {
    let picks = [
        "a: UNIT bNotRequired iMinDamage=1",
        "b: UNIT bNotRequired iMinLevel=2",
    ];
    let gains = |link: &str, [caster, hurt, old]: [i32; 3]| {
        let effect = format!("UNIT bNotRequired iChangeExperience=1 {link}");
        let expectation = format!(
            "units = [{{ name = 'caster', experience = {caster} }}, {{ name = 'hurt', experience = {hurt} }},
                      {{ name = 'old', experience = {old} }}]"
        );
        expect(
            &[picks[0], picks[1], &effect, "GLOBAL iChangeGold=1"],
            &expectation,
        );
    };
    gains("AffectedByAny=a,b", [0, 1, 1]);
    gains("AffectedByAll=a,b", [0, 0, 0]);
    gains("AffectedByNone=a", [1, 0, 1]);
    gains("OnlyIfAll=a,b", [1, 1, 1]);
    gains("OnlyIfNone=a", [0, 0, 0]);
}

#[test]
fn a_link_to_no_earlier_effect_is_an_error() {
    let run = with_effects(&["UNIT bKill OnlyIfAll=late", "late: UNIT"]).run("check .");
    run.exits(1).prints("no earlier effect has that `id`");
}

#[test]
fn the_odds_of_an_else_are_exact() {
    let effects = [
        "lucky: UNIT bCasterOnly iSuccessChance=30 iChangeLevel=1",
        "UNIT bCasterOnly bNotRequired bKill OnlyIfNone=lucky",
    ];
    expect(
        &effects,
        "odds = [{ unit = 'caster', dies = 0.7, changes = 1 }]",
    );
    let random = ["UNIT iMinDamage=1 iChangeDamage=58 iRandomAmount=4"];
    expect(&random, "odds = [{ unit = 'hurt', dies = 0.5 }]");
}

#[test]
fn units_are_healed_moved_replaced_and_captured() {
    expect(
        &["UNIT iHeal=50"],
        "units = [{ name = 'hurt', damage = 0 }]",
    );
    expect(
        &["UNIT MoveTo=MOVE_CAPITAL"],
        "units = [{ name = 'old', at = [1, 1] }]",
    );
    expect(
        &["UNIT bWholeWorld MoveTo=MOVE_CASTER"],
        "units = [{ name = 'foe', at = [4, 4] }]",
    );
    expect(
        &["UNIT iMinLevel=5 ReplaceUnitType=UNIT_SLINGER"],
        "created = [{ type = 'UNIT_SLINGER', level = 5 }]",
    );
    expect(
        &["UNIT bImmunePlayer iEffectRange=2 bCapture"],
        "created = [{ type = 'UNIT_SLINGER', owner = 0, at = [4, 4] }]",
    );
}

#[test]
fn an_effect_can_finish_the_units_that_were_just_created() {
    expect(
        &[
            "TILE CreateUnitType=UNIT_SLINGER",
            "UNIT bCreatedUnitsOnly iSetLevel=3",
        ],
        "created = [{ type = 'UNIT_SLINGER', level = 3 }]\nunits = [{ name = 'hurt', level = 1 }]",
    );
}

#[test]
fn a_message_goes_with_a_change_and_is_no_reason_to_cast() {
    expect(
        &["UNIT iHeal=5 Message=TXT_KEY_SPELL_EBB_HOME"],
        "messages = ['Ebb Home']",
    );
    expect(
        &["UNIT bCasterOnly iHeal=5 Message=TXT_KEY_SPELL_EBB_HOME"],
        "state = 'hidden'",
    );
}

#[test]
fn filters_ask_about_the_owner_and_the_city() {
    let grown = "cities = [{ name = 'home', population = 9 }]";
    expect(
        &["CITY bWholeWorld iMaxPopulation=4 iMaxCities=1 bHuman iSetPopulation=9"],
        grown,
    );
    expect(
        &["CITY bWholeWorld iMinGold=1 iSetPopulation=9"],
        "state = 'hidden'",
    );
    let count = |least| format!("UNIT CountedUnitClass=UNITCLASS_SPEARMAN iMinClassUnits={least}");
    expect(&[&count(2)], "state = 'castable'");
    expect(&[&count(3)], "state = 'hidden'");
}

#[test]
fn the_ai_wants_for_itself_what_helps_and_not_what_harms() {
    let is_advised = |effect: &str| {
        let own = format!("{effect} bImmuneTeam bImmuneEnemy bImmuneNeutral");
        let line = format!(
            "advise . {SCENARIO} --caster spearman --at 11,7 --player 0 --no-move --format json"
        );
        with_effects(&[&own])
            .run(&line)
            .exits(0)
            .out
            .contains("SPELL_X")
    };
    for (entity, tag, helpful) in [
        ("UNIT", "iChangeLevel", 2),
        ("UNIT", "iChangeExperience", 20),
        ("UNIT", "iChangeStrength", 2),
        ("UNIT", "iChangeDefence", 2),
        ("UNIT", "iChangeFreePromotionPicks", 1),
        ("CITY bWholeWorld", "iChangeHappinessTurns", 10),
        ("CITY bWholeWorld", "iChangeAngerTurns", -10),
        ("CITY bWholeWorld", "iChangeFood", 20),
        ("CITY bWholeWorld", "iChangeProduction", 20),
        ("CITY bWholeWorld", "iChangeCulture", 100),
        ("GLOBAL", "iChangeGold", 100),
        ("GLOBAL", "iChangeGoldenAgeTurns", 3),
        ("GLOBAL", "iChangeSanctuary", 10),
    ] {
        assert!(is_advised(&format!("{entity} {tag}={helpful}")), "{tag}");
        assert!(
            !is_advised(&format!("{entity} {tag}={}", -helpful)),
            "{tag}"
        );
    }
}
