//! Every filter and part of the language, exported over More Naval AI.

use std::sync::LazyLock;

use spellwright_core::Family;
use spellwright_core::language::{EntityKind, Scope, Tag, ValueType};
use tempfile::TempDir;

use super::round_trips::Exported;
use crate::corpus::checkout;

const FILTERS_PER_SPELL: usize = 8;
const PARTS_PER_SPELL: usize = 4;

fn id(family: Family) -> &'static str {
    match family {
        Family::Bonus => "BONUS_IRON",
        Family::Building => "BUILDING_CROWN_OF_AKHARIEN",
        Family::Civic => "CIVIC_CRUSADE",
        Family::Civilization => "CIVILIZATION_BANNOR",
        Family::DamageType => "DAMAGE_FIRE",
        Family::Feature => "FEATURE_FOREST",
        Family::GameOption => "GAMEOPTION_NO_BARBARIANS",
        Family::Improvement => "IMPROVEMENT_FARM",
        Family::Plot => "PLOT_HILLS",
        Family::Promotion => "PROMOTION_COMBAT1",
        Family::Religion => "RELIGION_THE_ORDER",
        Family::Route => "ROUTE_ROAD",
        Family::Tech => "TECH_MINING",
        Family::Terrain => "TERRAIN_PLAINS",
        Family::Trait => "TRAIT_SUMMONER",
        Family::UnitClass => "UNITCLASS_AXEMAN",
        Family::UnitCombat => "UNITCOMBAT_MELEE",
        _ => "UNIT_AXEMAN",
    }
}

/// A tag with a value that does something.
fn element(tag: &Tag) -> String {
    let name = tag.name;
    let value = match tag.value_type {
        ValueType::Flag => "1",
        ValueType::Number { .. } => "2",
        ValueType::Word(words) => words[0],
        ValueType::Id(family) | ValueType::IdOrNone(family) | ValueType::Ids { family, .. } => {
            id(family)
        }
        ValueType::Python => "pCaster.changeLevel(1)",
        _ if name.contains("Feat") => "FEAT_TRUST",
        _ if name.starts_with("Alignment") => "ALIGNMENT_EVIL",
        _ if name == "SetUnitAI" => "UNITAI_COUNTER",
        _ if name == "AddSpecialist" => "SPECIALIST_ENGINEER",
        _ if name == "PlayEffect" => "EFFECT_SPELL1",
        _ => "TXT_KEY_SPELL_HASTE",
    };
    format!("<{name}>{value}</{name}>")
}

/// That, and the tags that it needs beside it.
fn sample(tag: &Tag) -> String {
    let counted = [
        ("ClassUnits", "CountedUnitClass"),
        ("BonusCopies", "CountedBonus"),
    ];
    let counted = counted
        .iter()
        .filter(|it| tag.name.ends_with(it.0))
        .map(|it| it.1);
    let needed = counted
        .chain(tag.modifies.first().copied())
        .map(|it| element(Scope::Effect.tag(it).unwrap()));
    element(tag) + &String::from_iter(needed)
}

/// The XML of spells that have every such tag in an effect of its own.
fn spells() -> String {
    let (mut filters, mut parts) = (Vec::new(), Vec::new());
    for section in Scope::Effect.sections() {
        for tag in section
            .tags()
            .filter(|it| !it.name.ends_with("CivCounter") && !it.name.starts_with("Counted"))
        {
            let modified = tag
                .modifies
                .first()
                .map(|it| Scope::Effect.tag(it).unwrap());
            let home = Scope::Effect
                .sections()
                .find(|it| it.tags().any(|own| Some(own) == modified));
            let kind: EntityKind = home.unwrap_or(section).entities[0];
            let effect = |more: &str| {
                let head = format!(
                    "<TargetEntity>{}</TargetEntity><bNotRequired>1</bNotRequired>",
                    kind.word()
                );
                format!("<SpellEffect>{head}{}{more}</SpellEffect>", sample(tag))
            };
            if tag.is_a_filter() {
                // The message tells whom each one lets through.
                filters.push(effect(&format!("<Message>{}</Message>", tag.name)));
            } else if tag.is_a_deed() || modified.is_some_and(Tag::is_a_deed) {
                let is_ground =
                    ["ConvertPlot", "ConvertTerrain", "iTerrainTurns"].contains(&tag.name);
                parts.push(effect(if is_ground {
                    "<PlotTypeAndBlocks>PLOT_OCEAN</PlotTypeAndBlocks>"
                } else {
                    ""
                }));
            }
        }
    }
    let groups = filters
        .chunks(FILTERS_PER_SPELL)
        .chain(parts.chunks(PARTS_PER_SPELL));
    let spell = |(effects, number): (&[String], u32)| {
        let effects = effects.concat();
        format!(
            "<SpellInfo><Type>SPELL_X{number}</Type><iRange>1</iRange><SpellEffects>{effects}</SpellEffects></SpellInfo>\n"
        )
    };
    format!(
        "<SpellInfos>{}</SpellInfos>",
        String::from_iter(groups.zip(1..).map(spell))
    )
}

/// It takes minutes, so the tests share it.
pub(super) static EXPORTED: LazyLock<Exported> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("all.xml");
    std::fs::write(&file, spells()).unwrap();
    let exported = Exported::of(&checkout("mnai"), &["--with", file.to_str().unwrap()]);
    let failed = exported
        .spells
        .iter()
        .filter(|it| it["compared"] != "in_worlds");
    assert_eq!(Vec::from_iter(failed.map(ToString::to_string)), [""; 0]);
    exported
});

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_get_every_filter_and_part_exported_and_verified() {
    assert!(EXPORTED.spells.len() > 30);
}
