//! What a player must have before it can research, build or adopt something.

use crate::{
    BonusId, BuildingClassId, BuildingId, CivicId, CivilizationId, ImprovementId, ReligionId,
    Stats, TechId, Yields,
};

/// What it takes to make a unit or a building.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Recipe {
    /// `iCost`, unless no city can make it.
    pub cost: Option<i32>,
    /// `PrereqTech` and `TechTypes`.
    pub techs: Vec<TechId>,
    /// `BonusType` or `Bonus`.
    pub bonus: Option<BonusId>,
    /// `PrereqBonuses`, of which one will do.
    pub one_bonus_of: Vec<BonusId>,
    /// `PrereqBuilding`.
    pub building: Option<BuildingId>,
    /// `PrereqBuildingClass` or `BuildingClassNeededs`.
    pub building_classes: Vec<BuildingClassId>,
    /// `PrereqReligion`, which its city must have.
    pub religion: Option<ReligionId>,
    /// `HolyCity`.
    pub holy_city: Option<ReligionId>,
    /// `StateReligion`.
    pub state_religion: Option<ReligionId>,
    /// `PrereqCiv`.
    pub civilization: Option<CivilizationId>,
    /// `PrereqCivic`.
    pub civic: Option<CivicId>,
    /// `PrereqAlignment`, as its id.
    pub alignment: Option<String>,
}

/// A technology.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TechInfo {
    /// `iCost`, unless it cannot be researched.
    pub cost: Option<i32>,
    /// `AndPreReqs`.
    pub all_of: Vec<TechId>,
    /// `OrPreReqs`.
    pub one_of: Vec<TechId>,
    /// `PrereqReligion`: the state religion that it needs.
    pub state_religion: Option<ReligionId>,
    /// Its other numbers.
    pub stats: Stats,
}

/// A civic.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CivicInfo {
    /// `CivicOptionType`, as its id. A player runs one civic of each.
    pub option: String,
    /// `TechPrereq`.
    pub tech: Option<TechId>,
    /// `ImprovementYieldChanges`.
    pub improvement_yields: Vec<(ImprovementId, Yields)>,
}

/// A religion.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReligionInfo {
    /// `TechPrereq`, which founds it.
    pub tech: Option<TechId>,
}
