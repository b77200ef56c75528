//! Which file defines which family.

use spellwright_core::Family;

use crate::infos::InfoFile;

macro_rules! files {
    ($($family:ident: $folder:literal, $name:literal, $entry:literal;)*) => {
        /// Every family but spells and plot types. The large files come first, to be begun first.
        pub(super) const ALL: &[(Family, InfoFile)] = &[$((
            Family::$family,
            InfoFile { folder: $folder, name: concat!("CIV4", $name, ".xml"), entry: $entry },
        )),*];
    };
}

files! {
    UnitType: "Units", "UnitInfos", "UnitInfo";
    Building: "Buildings", "BuildingInfos", "BuildingInfo";
    Promotion: "Units", "PromotionInfos", "PromotionInfo";
    Leader: "Civilizations", "LeaderHeadInfos", "LeaderHeadInfo";
    Bonus: "Terrain", "BonusInfos", "BonusInfo";
    BuildingClass: "Buildings", "BuildingClassInfos", "BuildingClassInfo";
    Civic: "GameInfo", "CivicInfos", "CivicInfo";
    Civilization: "Civilizations", "CivilizationInfos", "CivilizationInfo";
    Corporation: "GameInfo", "CorporationInfo", "CorporationInfo";
    CultureLevel: "GameInfo", "CultureLevelInfo", "CultureLevelInfo";
    DamageType: "BasicInfos", "DamageInfos", "DamageInfo";
    Feature: "Terrain", "FeatureInfos", "FeatureInfo";
    GameOption: "GameInfo", "GameOptionInfos", "GameOptionInfo";
    GameSpeed: "GameInfo", "GameSpeedInfo", "GameSpeedInfo";
    Handicap: "GameInfo", "HandicapInfo", "HandicapInfo";
    Improvement: "Terrain", "ImprovementInfos", "ImprovementInfo";
    Religion: "GameInfo", "ReligionInfo", "ReligionInfo";
    Route: "Misc", "RouteInfos", "RouteInfo";
    Tech: "Technologies", "TechInfos", "TechInfo";
    Terrain: "Terrain", "TerrainInfos", "TerrainInfo";
    Trait: "Civilizations", "TraitInfos", "TraitInfo";
    UnitClass: "Units", "UnitClassInfos", "UnitClassInfo";
    UnitCombat: "BasicInfos", "UnitCombatInfos", "UnitCombatInfo";
    Vote: "GameInfo", "VoteInfo", "VoteInfo";
    VoteSource: "GameInfo", "VoteSourceInfos", "VoteSourceInfo";
}

/// Food, production and commerce, which the game knows by their order.
pub(super) const YIELDS: InfoFile = InfoFile {
    folder: "Terrain",
    name: "CIV4YieldInfos.xml",
    entry: "YieldInfo",
};

/// The workers' orders, which say what technology an improvement needs.
pub(super) const BUILDS: InfoFile = InfoFile {
    folder: "Units",
    name: "CIV4BuildInfos.xml",
    entry: "BuildInfo",
};
