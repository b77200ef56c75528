//! What players and the game as a whole are made of.

use crate::{
    BuildingClassId, BuildingId, CivicId, FeatureId, IdSet, PromotionId, ReligionId, Stats, TechId,
    TerrainId, TraitId, UnitClassId, UnitCombatId, UnitTypeId, VoteSourceId, Yields,
};

/// A civilization.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CivilizationInfo {
    /// `Units`: its own unit of a class, or none at all.
    pub units: Vec<(UnitClassId, Option<UnitTypeId>)>,
    /// `Buildings`, likewise.
    pub buildings: Vec<(BuildingClassId, Option<BuildingId>)>,
    /// `InitialCivics`.
    pub initial_civics: IdSet<CivicId>,
    /// `DisableTechs`.
    pub barred_techs: IdSet<TechId>,
    /// `DefaultRace`.
    pub default_race: Option<PromotionId>,
    /// `MaintainFeatures`: those that may grow on its improvements.
    pub maintained_features: IdSet<FeatureId>,
    /// `TerrainYieldChanges`: what a terrain adds in its land, and what it adds further by a river.
    pub terrain_yields: Vec<(TerrainId, Yields, Yields)>,
    /// `CivTrait` or `CivTraits`.
    pub traits: IdSet<TraitId>,
}

/// A leader.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LeaderInfo {
    /// `Alignment`, as its id.
    pub alignment: String,
    /// `Traits`.
    pub traits: IdSet<TraitId>,
}

/// A trait.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TraitInfo {
    /// `ExtraYieldThresholds`: a tile that yields this much yields one more.
    pub yield_thresholds: Yields,
    /// `bIgnoreFood`.
    pub ignores_food: bool,
    /// Its other numbers.
    pub stats: Stats,
    /// `FreePromotions`.
    pub free_promotions: IdSet<PromotionId>,
    /// `FreePromotionUnitCombats`: who gets the free promotions.
    pub promoted_combats: IdSet<UnitCombatId>,
    /// `bAllUnitsFreePromotion`.
    pub promotes_all_units: bool,
    /// `iSummonDuration`.
    pub summon_duration: i32,
    /// `iUpgradeCostModifier`, in percent.
    pub upgrade_cost_modifier: i32,
    /// `bBarbarianAlly`: starts at peace with the barbarians.
    pub barbarian_ally: bool,
}

/// A game speed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameSpeedInfo {
    /// `iTrainPercent`, which scales the cost of spells.
    pub cost_percent: i32,
    /// `iVictoryDelayPercent`, which scales the players' counters.
    pub counter_percent: i32,
}

impl Default for GameSpeedInfo {
    fn default() -> Self {
        Self {
            cost_percent: 100,
            counter_percent: 100,
        }
    }
}

/// A vote.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VoteInfo {
    /// `DiploVotes`: the councils that hold it.
    pub councils: IdSet<VoteSourceId>,
}

/// A council.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VoteSourceInfo {
    /// `Civic`: what its full members run.
    pub civic: Option<CivicId>,
    /// `ReligionType`: its full members' state religion.
    pub religion: Option<ReligionId>,
}
