//! The keys that the game reads. Those that begin a line stand in the order in which it writes them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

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

/// Those that follow another on its line, and those of the map, between commas.
const OTHERS: &str = "y,UnitOwner,Experience,FeatureVariety,Civic,StartingY,world size,wrap X,wrap Y,EndUnit,EndCity";

/// Every key in lower case, with its right spelling.
static SPELLINGS: LazyLock<FxHashMap<String, &str>> = LazyLock::new(|| {
    let first_in_line = [GAME, TEAM, PLAYER, PLOT, UNIT, CITY]
        .into_iter()
        .flat_map(|it| it.split(' '));
    let all = first_in_line.chain(OTHERS.split(','));
    all.map(|it| (it.to_ascii_lowercase(), it)).collect()
});

/// The key that was meant, if this one differs from it only in letter case or padding.
pub(super) fn meant_by(key: &str) -> Option<&'static str> {
    // Most of a file is made of these, and of the bare numbers after `TeamReveal`.
    let is_common = matches!(key, "x" | "y" | "TerrainType" | "PlotType" | "TeamReveal")
        || key.starts_with(|it: char| it.is_ascii_digit());
    if is_common {
        return None;
    }
    let mut buffer = [0; 32];
    let lower = buffer.get_mut(..key.trim_ascii().len())?;
    lower.copy_from_slice(key.trim_ascii().as_bytes());
    lower.make_ascii_lowercase();
    let meant = SPELLINGS.get(str::from_utf8(lower).ok()?);
    meant.copied().filter(|&it| it != key)
}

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
