//! `spellwright diff`.

use serde_json::{Value, json};
use spellwright_core::language::{Scope, Tag, ValueType};
use spellwright_core::{Catalog, Comparison, Family, Ruleset};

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

/// A value that is not the default.
fn sample(tag: &Tag) -> String {
    match tag.value_type {
        ValueType::Flag => (1 - tag.default.unwrap_or(0)).to_string(),
        ValueType::Number { .. } => "7".to_owned(),
        ValueType::Word(words) => words[2].to_owned(),
        ValueType::Id(family) | ValueType::IdOrNone(family) | ValueType::Ids { family, .. } => {
            match family {
                Family::Plot => "PLOT_HILLS".to_owned(),
                _ => "NEW".to_owned(),
            }
        }
        _ => "new()".to_owned(),
    }
}

#[test]
fn no_tag_can_change_unnoticed() {
    type Tags<'a> = Vec<(&'a str, &'a str)>;
    let mut catalog = Catalog::default();
    for &family in Family::ALL {
        catalog.names.define(family, "OLD", None);
        catalog.names.define(family, "NEW", None);
    }
    let rules = |spell: &Tags, effect: &Tags| {
        let mut catalog = catalog.clone();
        let definition = spellwright_core::language::SpellDefinition::from_tags(
            &mut catalog.names,
            spell,
            &[effect],
        );
        let mut rules = Ruleset::new(catalog);
        rules
            .define_spell("SPELL_X", definition.unwrap())
            .ok()
            .map(|_| rules)
    };
    // Tags that only modify another need it to be there.
    let spell: Tags = vec![
        ("iDelay", "1"),
        ("TargetType", "SPELLTARGET_PYTHON"),
        ("PyTargetTiles", "old()"),
    ];
    let effects: [Tags; 5] = [
        vec![
            ("TargetEntity", "ENTITY_UNIT"),
            ("iDamage", "1"),
            ("AddPromotion", "OLD"),
            ("ConvertUnitType", "OLD"),
        ],
        vec![
            ("TargetEntity", "ENTITY_TILE"),
            ("ConvertImprovement", "OLD"),
        ],
        vec![("TargetEntity", "ENTITY_TILE"), ("CreateUnitType", "OLD")],
        vec![
            ("TargetEntity", "ENTITY_CITY"),
            ("CreateBuildingType", "OLD"),
        ],
        vec![("TargetEntity", "ENTITY_GLOBAL")],
    ];
    let mut unnoticed = Vec::new();
    for scope in [Scope::Spell, Scope::Effect] {
        for tag in scope.sections().flat_map(|it| it.tags()) {
            let value = sample(tag);
            let with_it = |tags: &Tags<'static>, own: Scope| -> Tags {
                let others = tags
                    .iter()
                    .copied()
                    .filter(|it| own != scope || it.0 != tag.name);
                others
                    .chain((own == scope).then_some((tag.name, value.as_str())))
                    .collect()
            };
            let is_noticed = |effect: &Tags<'static>| {
                let old = rules(&spell, effect).unwrap();
                let new = rules(
                    &with_it(&spell, Scope::Spell),
                    &with_it(effect, Scope::Effect),
                );
                new.is_some_and(|new| {
                    Comparison::new(&old, &new).differences("SPELL_X") != Some(Vec::new())
                })
            };
            let with_new_entity = vec![("TargetEntity", "ENTITY_UNIT")];
            if !effects.iter().chain([&with_new_entity]).any(is_noticed) {
                unnoticed.push(tag.name);
            }
        }
    }
    assert_eq!(unnoticed, [""; 0]);
}
