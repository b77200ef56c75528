//! Every tag must show in what is said about a spell.

use spellwright_core::language::{Scope, SpellDefinition, Tag, ValueType};
use spellwright_core::{Catalog, Comparison, Family, Ruleset, Topic};

#[test]
fn no_tag_can_change_unnoticed() {
    let differ = |old: &Ruleset, new: &Ruleset| {
        Comparison::new(old, new).differences("SPELL_X") != Some(Vec::new())
    };
    assert_eq!(unnoticed_tags(differ), [""; 0]);
}

#[test]
fn no_tag_goes_unexplained() {
    let explanation = |rules: &Ruleset| {
        let (_, spell) = rules.spells().next().unwrap();
        // That only names the tags with Python, and words none of them.
        let topics = Topic::ALL.iter().filter(|it| **it != Topic::NotUnderstood);
        Vec::from_iter(topics.map(|&it| spell.explain(it, rules.names(), None)))
    };
    let differ = |old: &Ruleset, new: &Ruleset| explanation(old) != explanation(new);
    assert_eq!(unnoticed_tags(differ), [""; 0]);
}

/// A value that is not the default.
fn sample(tag: &Tag) -> String {
    match tag.value_type {
        ValueType::Flag => (1 - tag.default.unwrap_or(0)).to_string(),
        ValueType::Number { .. } => "7".to_owned(),
        ValueType::Word(words) => words[2].to_owned(),
        _ if tag.name.starts_with("AffectedBy") || tag.name.starts_with("OnlyIf") => {
            "first".to_owned()
        }
        ValueType::Id(family) | ValueType::IdOrNone(family) | ValueType::Ids { family, .. } => {
            match family {
                Family::Plot => "PLOT_HILLS".to_owned(),
                _ => "NEW".to_owned(),
            }
        }
        _ => "new()".to_owned(),
    }
}

/// The tags that can be set on any of a few spells without making the old and the new `differ`.
fn unnoticed_tags(differ: impl Fn(&Ruleset, &Ruleset) -> bool) -> Vec<&'static str> {
    type Tags<'a> = Vec<(&'a str, &'a str)>;
    let mut catalog = Catalog::default();
    for &family in Family::ALL {
        catalog.names.define(family, "OLD", None);
        catalog.names.define(family, "NEW", None);
    }
    // Links and `bCreatedUnitsOnly` need an effect before theirs, which other tags cannot have.
    let rules = |spell: &Tags, effect: &Tags, is_alone: bool| {
        let mut catalog = catalog.clone();
        let first = [("TargetEntity", "ENTITY_TILE"), ("CreateUnitType", "OLD")];
        let mut definition =
            SpellDefinition::from_tags(&mut catalog.names, spell, &[&first, effect]).unwrap();
        definition.effects[0].id = Some("first".to_owned());
        if is_alone {
            definition.effects.remove(0);
        }
        let mut rules = Ruleset::new(catalog);
        rules
            .define_spell("SPELL_X", definition)
            .ok()
            .map(|_| rules)
    };
    // Tags that only modify another need it to be there.
    let spell: Tags = vec![
        ("iDelay", "1"),
        ("HotKey", "KB_A"),
        ("HotKeyAlt", "KB_B"),
        ("TargetType", "SPELLTARGET_PYTHON"),
        ("PyTargetTiles", "old()"),
    ];
    let effects: [Tags; 7] = [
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
        vec![
            ("TargetEntity", "ENTITY_TILE"),
            ("ConvertTerrain", "OLD"),
            ("Message", "old"),
        ],
        vec![
            ("TargetEntity", "ENTITY_CITY"),
            ("AddSpecialist", "old"),
            ("iChangeFood", "1"),
            ("CountedUnitClass", "OLD"),
            ("iMinClassUnits", "1"),
            ("CountedBonus", "OLD"),
            ("iMinBonusCopies", "1"),
        ],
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
            let is_noticed = |effect: &Tags<'static>, is_alone| {
                let old = rules(&spell, effect, is_alone).unwrap();
                let new = rules(
                    &with_it(&spell, Scope::Spell),
                    &with_it(effect, Scope::Effect),
                    is_alone,
                );
                new.is_some_and(|new| differ(&old, &new))
            };
            let with_new_entity = vec![("TargetEntity", "ENTITY_UNIT")];
            let mut all = effects.iter().chain([&with_new_entity]);
            if !all.any(|it| is_noticed(it, false) || is_noticed(it, true)) {
                unnoticed.push(tag.name);
            }
        }
    }
    unnoticed
}
