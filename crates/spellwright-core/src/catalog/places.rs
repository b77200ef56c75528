//! What tiles and cities are made of.

use crate::{BonusId, BuildingClassId, GameSpeedId, IdSet};

/// A terrain.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TerrainInfo {
    /// `bWater`.
    pub water: bool,
}

/// A feature.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FeatureInfo {
    /// `bFlammable`.
    pub flammable: bool,
}

/// An improvement.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImprovementInfo {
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
    /// `BuildingClass`.
    pub class: Option<BuildingClassId>,
    /// `bCapital`.
    pub capital: bool,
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
