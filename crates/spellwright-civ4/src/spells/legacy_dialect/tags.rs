//! The tags that the shipped game reads from a spell.

use spellwright_core::Family;
use spellwright_core::language::{Scope, ValueType};

/// What the loader of info files has already dealt with.
pub const OF_THE_LOADER: [&str; 2] = ["Type", "bForceOverwrite"];

/// These have the same name, place, default and meaning in both dialects.
#[rustfmt::skip]
pub const UNCHANGED: &[&str] = &[
    "Description", "Civilopedia", "Strategy", "Help", "PyHelp", "Effect", "Sound", "Button",
    "bGraphicalOnly", "bDisplayWhenDisabled", "bNoInterruptUnitCycling",
    "iAIWeight", "bAIExploreLair", "bAllowAuto", "bAllowAutomateTerrain",
    "HotKey", "bAltDown", "bShiftDown", "bCtrlDown", "iHotKeyPriority", "iOrderPriority",
    "HotKeyAlt", "bAltDownAlt", "bShiftDownAlt", "bCtrlDownAlt", "iHotKeyPriorityAlt",
    "PromotionPrereq1", "PromotionPrereq2", "UnitPrereq", "UnitClassPrereq", "UnitCombatPrereq",
    "ReligionPrereq", "iCasterMinLevel", "bCasterMustBeAlive", "bCasterNoDuration",
    "CivilizationPrereq", "StateReligionPrereq", "TechPrereq", "VotePrereq",
    "BuildingPrereq", "CorporationPrereq", "ImprovementPrereq", "FeatureOrPrereq1", "FeatureOrPrereq2",
    "bAdjacentToWaterOnly", "bInBordersOnly", "bInCityOnly",
    "PromotionInStackPrereq", "UnitInStackPrereq",
    "bAbility", "bGlobal", "bIgnoreHasCasted", "iCost", "iDelay", "iResistModify", "iMiscastChance",
    "PyRequirement", "PyAlternateReq", "PyMiscast",
];

/// The others, by what they hold.
#[rustfmt::skip]
const CHANGED: &[(ValueType, &[&str])] = &[
    (ValueType::Flag, &[
        "bAllowAI", "bHasCasted", "bCausesWar", "bResistable", "bBuffCasterOnly",
        "bImmuneTeam", "bImmuneNeutral", "bImmuneEnemy", "bImmuneFlying", "bImmuneNotAlive",
        "bDispel", "bPush", "bRemoveHasCasted", "bSacrificeCaster", "bRemoveInvalidFeature",
        "bPermanentUnitCreate", "bImmobileUnitCreate", "bCopyCastersPromotions",
    ]),
    (ValueType::Number { min: i32::MIN, max: i32::MAX }, &[
        "iRange", "iDamage", "iDamageLimit", "iImmobileTurns", "iCreateUnitNum", "iChangePopulation",
    ]),
    (ValueType::Id(Family::Promotion), &ADDED),
    (ValueType::Id(Family::Promotion), &REMOVED),
    (ValueType::Id(Family::Promotion), &["CreateUnitPromotion"]),
    (ValueType::Id(Family::UnitType), &["ConvertUnitType", "CreateUnitType"]),
    (ValueType::Id(Family::BuildingClass), &["BuildingClassOwnedPrereq"]),
    (ValueType::Id(Family::Building), &["CreateBuildingType"]),
    (ValueType::Id(Family::Feature), &["CreateFeatureType"]),
    (ValueType::Id(Family::Improvement), &["CreateImprovementType"]),
    (ValueType::Id(Family::Religion), &["SpreadReligion"]),
    (ValueType::Id(Family::DamageType), &["DamageType"]),
    (ValueType::Python, &["PyResult"]),
];

pub const ADDED: [&str; 3] = [
    "AddPromotionType1",
    "AddPromotionType2",
    "AddPromotionType3",
];
pub const REMOVED: [&str; 3] = [
    "RemovePromotionType1",
    "RemovePromotionType2",
    "RemovePromotionType3",
];

/// The tags that the effect dialect lacks or reads otherwise, each with what it holds.
pub fn changed() -> impl Iterator<Item = (&'static str, ValueType)> {
    CHANGED
        .iter()
        .flat_map(|&(value_type, names)| names.iter().map(move |&name| (name, value_type)))
}

pub fn value_type(name: &str) -> Option<ValueType> {
    if UNCHANGED.contains(&name) {
        return Scope::Spell.find(name).map(|tag| tag.value_type);
    }
    let found = CHANGED.iter().find(|(_, names)| names.contains(&name));
    found.map(|&(value_type, _)| value_type)
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    let changed = CHANGED.iter().flat_map(|(_, names)| *names);
    OF_THE_LOADER
        .iter()
        .chain(UNCHANGED)
        .chain(changed)
        .copied()
}

/// Any other tag in a legacy spell is the mod's own.
pub fn is_legacy(name: &str) -> bool {
    names().any(|it| it == name)
}

/// The tag that `name` would be, if letter case did not count.
pub fn in_any_case(name: &str) -> Option<&'static str> {
    let changed = CHANGED.iter().flat_map(|(_, names)| *names);
    let mut all = UNCHANGED.iter().chain(changed).copied();
    all.find(|it| it.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unchanged_tag_is_off_by_default_in_the_effect_dialect_too() {
        for name in UNCHANGED {
            let default = Scope::Spell.tag(name).unwrap().default;
            assert_eq!(default.unwrap_or(0), 0, "{name}");
        }
    }
}
