//! Which tag an info getter reads. Most follow from the name, so a mod's own tags work too; a
//! getter is known only if the mod really has its tag.

use crate::ModData;

/// The getters whose tags no rule gives, without their `get` or `is`.
const IRREGULAR: &[(&str, &[&str])] = &[
    ("BarbarianUnitClass", &["BarbarianClass"]),
    ("BonusAffinity", &["BonusAffinities"]),
    ("CargoSpace", &["iCargo"]),
    ("CivilizationDisableTechs", &["DisableTechs"]),
    ("CivilizationFreeBuildingClass", &["FreeBuildingClasses"]),
    ("CivilizationFreeTechs", &["FreeTechs"]),
    ("CivilizationFreeUnitsClass", &["FreeUnitClasses"]),
    ("CivilizationInitialCivics", &["InitialCivics"]),
    ("ConquestProbability", &["iConquestProb"]),
    ("Feature", &["FeatureBooleans"]),
    ("FeatureTerrain", &["FeatureTerrainBooleans"]),
    ("FoodProduction", &["bFood"]),
    ("FreeBuildingClass", &["FreeBuilding"]),
    ("FreeExperience", &["iExperience"]),
    ("ImprovementBonusMakesValid", &["BonusTypeStructs"]),
    ("MechUnit", &["bMechanized"]),
    ("MovementCost", &["iMovement"]),
    ("PrereqAndBonus", &["BonusType", "Bonus"]),
    ("PrereqAndTech", &["PrereqTech"]),
    ("PrereqAndTechs", &["TechTypes", "AndPreReqs"]),
    ("PrereqOrBonuses", &["PrereqBonuses"]),
    ("PrereqOrPromotion1", &["PromotionPrereqOr1"]),
    ("PrereqOrPromotion2", &["PromotionPrereqOr2"]),
    ("PrereqOrTechs", &["OrPreReqs"]),
    ("ProductionCost", &["iCost"]),
    ("ResearchCost", &["iCost"]),
    ("SpecialUnitType", &["Special"]),
    ("Terrain", &["TerrainBooleans"]),
    ("UnitCaptureClassType", &["Capture"]),
    ("UnitClassType", &["Class"]),
    ("UnitCombatModifier", &["UnitCombatMods"]),
    ("UnitCombatType", &["Combat"]),
    ("UpgradeUnitClass", &["UnitClassUpgrades"]),
    ("Weight", &["iBaseWeight"]),
    ("WithdrawalProbability", &["iWithdrawalProb"]),
];

/// What a getter's name may have after its tag's.
const ENDINGS: [&str; 7] = [
    "Types",
    "Type",
    "Index",
    "Value",
    "Modifier",
    "Percent",
    "Probability",
];

/// The tag that a getter reads in a kind of info file. An `indexed` getter reads a list.
pub(super) fn find(data: &dyn ModData, kind: &str, getter: &str, indexed: bool) -> Option<String> {
    let (verb, name) = getter.split_at(getter.find(char::is_uppercase)?);
    let shapes: &[(&str, &str)] = match (verb, indexed) {
        ("get" | "is" | "has", true) => &[("", "s"), ("", "es"), ("", "")],
        ("get", false) => &[("i", ""), ("", ""), ("", "Type"), ("b", ""), ("f", "")],
        ("is" | "can", false) => &[("b", ""), ("bCan", "")],
        _ => return None,
    };
    let shortened = ENDINGS.iter().find_map(|it| name.strip_suffix(it));
    let reordered = (name.strip_prefix("Prereq").map(|it| format!("{it}Prereq")))
        .or_else(|| name.strip_suffix("Prereq").map(|it| format!("Prereq{it}")))
        .or_else(|| name.strip_prefix("Py").map(|it| format!("Python{it}")));
    let stems = [Some(name), shortened, reordered.as_deref()]
        .into_iter()
        .flatten();
    let regular = stems.flat_map(|stem| {
        shapes
            .iter()
            .map(move |(before, after)| [before, stem, after].concat())
    });
    let irregular = IRREGULAR
        .iter()
        .filter(|it| it.0 == name)
        .flat_map(|it| it.1);
    (irregular.map(|it| it.to_string()).chain(regular)).find(|tag| data.allows(kind, tag))
}

/// Whether a tag without a type prefix holds text rather than an id.
pub(super) fn holds_text(tag: &str) -> bool {
    const TEXTS: [&str; 5] = ["Sound", "Button", "DefineTag", "Image", "HotKey"];
    tag.starts_with("Py") || TEXTS.iter().any(|it| tag.ends_with(it))
}

/// Whether a list holds bare ids, so that an empty one answers -1 and not 0.
pub(super) fn lists_ids(tag: &str) -> bool {
    matches!(
        tag,
        "TechTypes" | "AndPreReqs" | "OrPreReqs" | "PrereqBonuses" | "InitialCivics"
    )
}
