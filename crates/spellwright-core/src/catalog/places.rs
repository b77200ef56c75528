//! What tiles and cities are made of.

use crate::{
    BonusId, BuildingClassId, FeatureId, GameSpeedId, IdSet, ImprovementId, Recipe, RouteId, Stats,
    TechId, TerrainId,
};

/// Food, production and commerce.
pub type Yields = [i32; 3];

/// What a terrain or feature yields.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GroundYields {
    /// `Yields` or `YieldChanges`.
    pub base: Yields,
    /// `RiverYieldChange`. A feature's replaces the terrain's.
    pub river: Yields,
    /// `HillsYieldChange`. A feature's replaces the terrain's.
    pub hills: Yields,
}

/// A terrain.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TerrainInfo {
    /// `iMovement`.
    pub movement: i32,
    /// What it yields.
    pub yields: GroundYields,
    /// `bImpassable`.
    pub impassable: bool,
    /// `bWater`.
    pub water: bool,
}

/// A feature.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FeatureInfo {
    /// `iMovement`.
    pub movement: i32,
    /// Its other numbers.
    pub stats: Stats,
    /// Where it can grow.
    pub site: FeatureSite,
    /// What it yields.
    pub yields: GroundYields,
    /// `bAddsFreshWater`.
    pub adds_fresh_water: bool,
    /// `bNoImprovement`.
    pub bars_improvements: bool,
    /// `bFlammable`.
    pub flammable: bool,
    /// `bImpassable`.
    pub impassable: bool,
}

/// What a feature asks of its tile.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FeatureSite {
    /// `TerrainBooleans`.
    pub terrains: IdSet<TerrainId>,
    /// `bNoAdjacent`: no neighbour has the same feature.
    pub not_adjacent: bool,
    /// `bNoCoast`.
    pub no_coast: bool,
    /// `bNoRiver`.
    pub no_river: bool,
    /// `bRequiresFlatlands`.
    pub needs_flat_land: bool,
    /// `bRequiresRiver`.
    pub needs_river: bool,
}

/// A bonus.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BonusInfo {
    /// `YieldChanges`.
    pub yields: Yields,
    /// `TechReveal`.
    pub revealed_by: Option<TechId>,
    /// `TechCityTrade`.
    pub used_with: Option<TechId>,
    /// Its other numbers.
    pub stats: Stats,
    /// `bMana`.
    pub mana: bool,
}

/// What an improvement asks of its tile.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImprovementSite {
    /// `TerrainMakesValids`.
    pub terrains: IdSet<TerrainId>,
    /// `FeatureMakesValids`.
    pub features: IdSet<FeatureId>,
    /// The bonuses for which it has `bBonusMakesValid`.
    pub bonuses: IdSet<BonusId>,
    /// `PrereqNatureYields`.
    pub least_yields: Yields,
    /// `iUnique`: how far it must be from others of its line of upgrades.
    pub distance: i32,
    /// `bHillsMakesValid`.
    pub suits_hills: bool,
    /// `bFreshWaterMakesValid`.
    pub suits_fresh_water: bool,
    /// `bRiverSideMakesValid`.
    pub suits_riverside: bool,
    /// `bNoFreshWater`.
    pub no_fresh_water: bool,
    /// `bRequiresFeature`.
    pub needs_feature: bool,
    /// `bRequiresFlatlands`.
    pub needs_flat_land: bool,
    /// `bRequiresIrrigation`.
    pub needs_irrigation: bool,
    /// `bRequiresPeak`.
    pub needs_peak: bool,
    /// `bRequiresRiverSide`.
    pub needs_riverside: bool,
    /// `bWater`.
    pub water: bool,
}

/// What an improvement adds to its tile.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImprovementYields {
    /// `YieldChanges`.
    pub base: Yields,
    /// `RiverSideYieldChange`.
    pub riverside: Yields,
    /// `HillsYieldChange`.
    pub hills: Yields,
    /// `IrrigatedYieldChange`.
    pub irrigated: Yields,
    /// `RouteYieldChanges`.
    pub by_route: Vec<(RouteId, Yields)>,
    /// `TechYieldChanges`.
    pub by_tech: Vec<(TechId, Yields)>,
    /// The `YieldChanges` of its `BonusTypeStructs`.
    pub by_bonus: Vec<(BonusId, Yields)>,
}

/// A route.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RouteInfo {
    /// `iMovement`, in movement points.
    pub movement: i32,
    /// `iFlatMovement`: the most that a step costs for each move that a unit has.
    pub flat_movement: i32,
    /// `Yields`.
    pub yields: Yields,
}

/// An improvement.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImprovementInfo {
    /// What it yields.
    pub yields: ImprovementYields,
    /// The `PrereqTech` of its `BuildInfo`.
    pub built_with: Option<TechId>,
    /// Its other numbers.
    pub stats: Stats,
    /// Where it can be built.
    pub site: ImprovementSite,
    /// `ImprovementUpgrade`.
    pub upgrade: Option<ImprovementId>,
    /// `BonusConvert`: the bonus that its tile gets.
    pub brings_bonus: Option<BonusId>,
    /// `bCarriesIrrigation`.
    pub carries_irrigation: bool,
    /// `bUnique`: the map has one at most.
    pub unique: bool,
    /// `bGoody`, or it has a `SpawnUnitType`: a hut or lair, which a city nearby clears away.
    pub wild: bool,
    /// `bActsAsCity`: a fort, which connects any bonus.
    pub acts_as_city: bool,
    /// The bonuses for which it has `bBonusTrade`.
    pub connects: IdSet<BonusId>,
    /// `iRange`: how far its defence reaches.
    pub range: i32,
    /// `iRangeDefenseModifier`.
    pub range_defence: i32,
}

/// A building type.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BuildingInfo {
    /// What it takes to build.
    pub recipe: Recipe,

    /// Its other numbers.
    pub stats: Stats,
    /// `BuildingClass`.
    pub class: Option<BuildingClassId>,
    /// `bCapital`.
    pub capital: bool,
    /// `bHideUnits`: its owner's units are invisible in their own land.
    pub hides_units: bool,
    /// `bSeeInvisible`: no stranger is invisible in its owner's land.
    pub reveals_units: bool,
    /// `iDefense`.
    pub defence: i32,
    /// `iAllCityDefense`.
    pub all_city_defence: i32,
    /// `iResistMagic`, for units in its city.
    pub resist_magic: i32,
    /// `iGlobalResistModify`, for its owner's units.
    pub owner_resist_modifier: i32,
    /// `iGlobalResistEnemyModify`, for the targets of its owner's spells.
    pub target_resist_modifier: i32,
    /// `FreeBonus` and its kin, each with `iNumFreeBonuses`.
    pub free_bonuses: Vec<(BonusId, i32)>,
}

/// A culture level.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CultureLevelInfo {
    /// `iCityDefenseModifier`.
    pub city_defence: i32,
    /// `SpeedThresholds`: the culture that a city needs for it.
    pub thresholds: Vec<(GameSpeedId, i32)>,
}
