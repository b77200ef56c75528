//! The order in which the game writes the keys that begin a line.

use crate::scenario::document::Kind;

const GAME: &str = "Era Speed Calendar Option MPOption ForceControl Victory GameTurn MaxTurns \
    MaxCityElimination NumAdvancedStartPoints TargetScore FfHCompatibilityMode iGlobalCounter \
    iGlobalLimitCounter iGameScenarioCounter StartYear Description ModPath";

const TEAM: &str = "TeamID Tech EspionageTeam EspionageEverAmount ContactWithTeam AtWar \
    PermanentWarPeace OpenBordersWithTeam DefensivePactWithTeam VassalOfTeam ProjectType RevealMap";

const PLAYER: &str = "Team LeaderType LeaderName CivDesc CivShortDesc CivAdjective FlagDecal \
    WhiteFlag CivType Color ArtStyle PlayableCiv MinorNationStatus StartingGold StartingX \
    StateReligion StartingEra RandomStartLocation CivicOption AttitudePlayer CityList Handicap \
    GoldenAge Anarchy CombatXP CoastalTradeRoute StateReligionUnit StateReligionBuilding \
    ScriptData Alignment TraitType DisableProduction DisableResearch DisableSpellcasting \
    FEAT_GLOBAL_SPELL FEAT_";

const PLOT: &str = "x ScriptData RiverNSDirection isNOfRiver RiverWEDirection isWOfRiver \
    StartingPlot BonusType ImprovementType FeatureType RouteType TerrainType PlotType \
    PlotMoveDisabledAI PlotMoveDisabledHuman PlotBuildDisabled PlotFoundDisabled PlotPythonActive \
    PlotMinLevel PlotCounter PortalExitX PortalExitY RealTerrainType TempTerrainTimer \
    RealBonusType TempBonusTimer RealImprovementType TempImprovementTimer RealFeatureType \
    TempFeatureTimer RealRouteType TempRouteTimer BeginUnit BeginCity TeamReveal PlayerNCulture";

const UNIT: &str = "UnitType UnitName LeaderUnitType Damage Level PromotionType FacingDirection \
    Sleep Intercept Patrol Plunder UnitAIType ScriptData Immobile CombatStr ExtraCargo Duration \
    CombatDefenseStr UnitReligion Summoner AlternateUnitType PermanentSummon HasCasted UnitAvatar \
    Immortal PromotionReady MadeAttack MadeInterception";

const CITY: &str = "CityOwner CityName CityPopulation ProductionUnit ProductionBuilding \
    ProductionProject ProductionProcess BuildingType ReligionType HolyCityReligionType \
    CorporationType HeadquarterCorporationType FreeSpecialistType ScriptData PlayerNCulture \
    Damage Occupation ExtraHappiness ExtraHealth ExtraTrade ModifiedBuilding FreeBonus NoBonus \
    RevolutionIndex CityCivType";

/// The place of a key among those of its block.
pub(super) fn rank(kind: Kind, key: &str) -> Option<usize> {
    let order = match kind {
        Kind::Game => GAME,
        Kind::Team => TEAM,
        Kind::Player => PLAYER,
        Kind::Plot => PLOT,
        Kind::Unit => UNIT,
        Kind::City => CITY,
        Kind::Map | Kind::Sign => return None,
    };
    let place = |key| order.split(' ').position(|listed| listed == key);
    place(key).or_else(|| place(family(key)?))
}

/// What stands for a whole family of keys in the lists above.
fn family(key: &str) -> Option<&'static str> {
    if key.starts_with("FEAT_") {
        Some("FEAT_")
    } else {
        (key.starts_with("Player") && key.ends_with("Culture")).then_some("PlayerNCulture")
    }
}
