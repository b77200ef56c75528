//! `spellwright diff`.

use serde_json::{Value, json};

use crate::support::{Starter, effect, run_in};

/// The report on `SPELL_X` with two sets of tags.
fn diff(old: &str, new: &str) -> Value {
    let versions = [old, new].map(|tags| {
        let starter = Starter::new();
        starter.add_spell(tags);
        starter
    });
    let new = versions[1].path("");
    let arguments = ["diff", ".", new.to_str().unwrap(), "--format", "json"];
    run_in(&versions[0].path(""), &arguments).json()["spells"][0].clone()
}

#[test]
fn how_a_rule_is_written_makes_no_difference() {
    let legacy = "<PromotionPrereq1>PROMOTION_FLEET</PromotionPrereq1><bAllowAI>1</bAllowAI>\
        <bHasCasted>1</bHasCasted><SpreadReligion>RELIGION_SUNKEN_BELL</SpreadReligion>";
    let spread = effect(
        "CITY",
        "<SpreadReligion>RELIGION_SUNKEN_BELL</SpreadReligion>",
    );
    assert!(
        diff(
            legacy,
            &format!("<PromotionAndPrereqs>PROMOTION_FLEET</PromotionAndPrereqs>{spread}")
        )
        .is_null()
    );

    let casters = |list| format!("<UnitOrPrereqs>{list}</UnitOrPrereqs>{spread}");
    assert!(
        diff(
            &casters("UNIT_COG UNIT_SLINGER"),
            &casters("UNIT_SLINGER UNIT_COG")
        )
        .is_null()
    );
}

#[test]
fn each_change_is_told_in_words() {
    let old =
        "<iRange>1</iRange><iDamage>10</iDamage><iDamageLimit>100</iDamageLimit><iCost>5</iCost>";
    let new = format!(
        "{}<TechPrereq>TECH_DYKES</TechPrereq><iGlow>1</iGlow>",
        old.replace('5', "7").replace(">10<", ">12<")
    );
    let report = diff(old, &new);
    let differences = report["differences"].as_array().unwrap();
    let told: Vec<String> = differences
        .iter()
        .map(|it| format!("{}: {}", it["subject"], it["after"]))
        .collect();
    assert_eq!(told.len(), 4, "{told:#?}");
    assert_eq!(told[0], r#""caster": "has the technology Dykes""#);
    assert_eq!(told[1], r#""casting": "Costs 7 gold at normal speed.""#);
    assert!(told[2].starts_with(r#""effect 1": "Each unit: deal about 12 damage"#));
    assert_eq!(told[3], r#""iGlow": "1""#);
}

#[test]
fn a_change_at_one_level_names_it() {
    let hurt = |more: &str| effect("UNIT", &format!("<iDamage>10</iDamage>{more}"));
    let report = diff(
        &hurt(""),
        &hurt(r#"<iDamage difficulty="HANDICAP_DEITY">5</iDamage>"#),
    );
    assert_eq!(report["differences"].as_array().unwrap().len(), 1);
    assert_eq!(report["differences"][0]["difficulty"], "HANDICAP_DEITY");
}

#[test]
fn spells_come_go_and_break() {
    let (plain, more) = (Starter::new(), Starter::new());
    more.add_spell(&effect("UNIT", "<bKill>1</bKill>"));
    let path = more.path("");
    let path = path.to_str().unwrap();
    run_in(&plain.path(""), &["diff", ".", path])
        .exits(0)
        .prints("added")
        .prints("kill it");
    run_in(&plain.path(""), &["diff", path, ".", "--exit-code"])
        .exits(1)
        .prints("removed");
    assert_eq!(
        diff("", &effect("UNIT", "<bKil>1</bKil>"))["change"],
        json!("broken")
    );
}
