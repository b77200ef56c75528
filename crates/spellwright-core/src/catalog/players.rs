//! What players and the game as a whole are made of.

use crate::{
    CivicId, FeatureId, IdSet, PromotionId, ReligionId, TerrainId, TraitId, UnitCombatId,
    VoteSourceId, Yields,
};

/// A civilization.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CivilizationInfo {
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
    /// `Traits`.
    pub traits: IdSet<TraitId>,
}

/// A trait.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TraitInfo {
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
