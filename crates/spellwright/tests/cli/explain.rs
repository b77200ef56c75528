//! `spellwright explain` on one spell.

use serde_json::{Value, json};

use crate::corpus::corpus;
use crate::support::{Starter, effect, run_in};

fn explanation(tags: &str, options: &str) -> Value {
    let starter = Starter::new();
    starter.add_spell(tags);
    let run = starter.run(&format!("explain . x --format json {options}"));
    run.exits(0).json()["spells"][0].clone()
}

fn flags(names: &str) -> String {
    let flag = |name| format!("<{name}>1</{name}>");
    names.split_whitespace().map(flag).collect()
}

#[test]
fn the_rule_stands_beside_the_mods_help() {
    let starter = Starter::new();
    let hurt =
        flags("bImmunePlayer bImmuneTeam bImmuneNotAlive bResistable") + "<iDamage>20</iDamage>";
    starter.add_spell(&format!(
        "<Help>Deals [COLOR_X]10[COLOR_REVERT] damage.</Help><PromotionPrereq1>PROMOTION_FLEET</PromotionPrereq1>\
        <TechPrereq>TECH_DYKES</TechPrereq><TargetType>SPELLTARGET_RING</TargetType><iCost>5</iCost><HotKey>KB_X</HotKey>{}{}",
        flags("bInCityOnly bCtrlDown bHiddenFromAI"),
        effect("UNIT", &hurt),
    ));
    let expected = "\
X (SPELL_X)
The mod says    Deals 10 damage.
Who             Any unit that has Fleet, if its player has the technology Dykes.
Where           The caster is in a city.
When            The caster has not cast yet this turn.
                There is a unit to affect.
Casting         Costs 5 gold at normal speed.
Area            Reaches everything within 1 tile of the caster, except its own tile.
Effects         Each living enemy or neutral unit: deal about 20 damage. It can be resisted.
Keyboard        Press Ctrl+X.
Interface       The AI never chooses it.
                Texts: help Deals [COLOR_X]10[COLOR_REVERT] damage..
";
    assert_eq!(starter.run("explain . x").exits(0).out, expected);
}

#[test]
fn owners_are_told_briefly() {
    for (entity, spared, expected) in [
        ("UNIT", "Player Team Neutral", "Needs an enemy unit."),
        ("UNIT", "Enemy", "Needs a non-enemy unit."),
        ("UNIT", "Enemy Neutral", "Needs a friendly unit."),
        ("CITY", "Player", "Needs a city owned by another player."),
        (
            "TILE",
            "Player Team Neutral",
            "Needs an enemy or unowned tile.",
        ),
        ("TILE", "Unowned", "Needs an owned tile."),
        (
            "GLOBAL",
            "Player",
            "Needs a player other than the caster's.",
        ),
        (
            "UNIT",
            "Team Neutral",
            "Needs a unit that belongs to the caster's player or an enemy.",
        ),
    ] {
        let spared = flags(&format!(" {spared}").replace(' ', " bImmune"));
        let tags = format!("<iRange>1</iRange>{}", effect(entity, &spared));
        assert_eq!(explanation(&tags, "")["effects"], json!([expected]));
    }
}

#[test]
fn it_tells_which_effects_must_affect_something() {
    for (effects, expected) in [
        (
            ["", "bNotRequired", ""],
            "Effects 1 and 3 each have something to affect.",
        ),
        (
            ["bNotRequired", "bNotRequired", "bNotRequired bSideEffect"],
            "Effect 1 or 2 has something to affect.",
        ),
        (
            ["bNotRequired bSideEffect"; 3],
            "Never: it has no effect that is a reason to cast it.",
        ),
    ] {
        let effects = effects.map(|it| effect("UNIT", &flags(&format!("bKill {it}"))));
        let tags = effects
            .concat()
            .replace("</SpellEffects><SpellEffects>", "");
        assert_eq!(explanation(&tags, "")["when"][1], expected);
    }
}

#[test]
fn a_level_is_told_as_a_difference_unless_it_is_asked_for() {
    let damage = r#"<iDamage>10</iDamage><iDamage difficulty="HANDICAP_DEITY">5</iDamage>"#;
    let tags = format!("<iRange>1</iRange>{}", effect("UNIT", damage));
    let expected = json!([{
        "difficulty": "HANDICAP_DEITY",
        "subject": "effects",
        "before": "1. Each unit: deal about 10 damage.",
        "after": "1. Each unit: deal about 5 damage.",
    }]);
    assert_eq!(explanation(&tags, "")["by_difficulty"], expected);

    let at_deity = explanation(&tags, "--difficulty deity");
    assert_eq!(at_deity["effects"][0], "Each unit: deal about 5 damage.");
    assert_eq!(at_deity["by_difficulty"], json!([]));
}

#[test]
fn python_and_the_mods_own_tags_are_named_as_not_understood() {
    let legacy = "<PyRequirement>omen()</PyRequirement><PyResult>doom()</PyResult><iGlow>3</iGlow>";
    let expected = [
        "What the Python does (PyRequirement, PyResult).",
        "The mod's own tag iGlow (3).",
    ];
    assert_eq!(explanation(legacy, "")["not_understood"], json!(expected));
}

#[test]
fn a_language_picks_the_names_and_english_fills_its_gaps() {
    let starter = Starter::new();
    starter.write(
        "XML/Text/x.xml",
        "<Civ4GameText><TEXT><Tag>TXT_KEY_X</Tag><English>Ebb</English><German>Ebbe</German></TEXT></Civ4GameText>",
    );
    starter.add_spell("<Description>TXT_KEY_X</Description><TechPrereq>TECH_DYKES</TechPrereq>");
    starter
        .run("explain . ebbe --language german")
        .exits(0)
        .prints("Ebbe (SPELL_X)")
        .prints("Dykes");
    starter
        .run("explain . x --language Elvish")
        .exits(2)
        .complains("it has English")
        .complains("German");
}

#[test]
fn what_cannot_be_explained_is_refused() {
    let starter = Starter::new();
    starter.run("explain .").exits(2);
    starter.run("explain . king_tide --all").exits(2);
    starter
        .run("explain . king_tid")
        .exits(2)
        .complains("SPELL_KING_TIDE");
    starter
        .run("explain . king_tide --difficulty deiti")
        .exits(2)
        .complains("HANDICAP_DEITY");
    starter
        .run("explain . king_tide --out no/such/folder")
        .exits(2)
        .complains("cannot be written");
    starter.add_spell(&effect("UNIT", "<bKil>1</bKil>"));
    starter.run("explain . x").exits(2).complains("left out");
    starter.run("explain . --all").exits(1).prints("King Tide");
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn every_real_spell_is_explained() {
    for (folder, count) in [("more-naval-ai", 270), ("extramodmod", 355)] {
        let run = run_in(&corpus(), &["explain", folder, "--all", "--format", "json"]).exits(0);
        let report = run.json();
        let spells = report["spells"].as_array().unwrap();
        assert_eq!(spells.len(), count);
        for spell in spells {
            let says_what_it_does = spell["effects"] != json!([])
                || spell["not_understood"] != json!([])
                || spell["casting"].to_string().contains("Earns")
                || spell["when"].to_string().contains("Never");
            assert!(says_what_it_does, "{spell:#}");
        }
    }
}

#[test]
fn a_broken_spell_is_refused_with_its_own_first_error() {
    let starter = Starter::new();
    starter.add_spell(&effect("UNIT", "<iDamage>five</iDamage>"));
    starter
        .run("explain . x")
        .exits(2)
        .complains("begin at line 2: `iDamage` must be");
}
