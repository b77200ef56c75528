//! What players and the game as a whole are made of.

use spellwright_core::{
    CivilizationInfo, GameSpeedInfo, LeaderInfo, TraitInfo, VoteInfo, VoteSourceInfo,
};

use super::tags::Tags;

pub(super) fn civilization(tags: &mut Tags, civilization: &mut CivilizationInfo) {
    civilization.units = tags.replacements("Units");
    civilization.buildings = tags.replacements("Buildings");
    civilization.initial_civics = tags.listed("InitialCivics");
    civilization.barred_techs = tags.ticked("DisableTechs", "TechType", "bDisableTech");
    civilization.default_race = tags.id("DefaultRace");
    civilization.maintained_features = tags.ticked("MaintainFeatures", "FeatureType", "bMaintain");
    civilization.terrain_yields = tags.yields_by_id(
        "TerrainYieldChanges",
        "TerrainType",
        ["TerrainYields", "TerrainRiverYields"],
    );
    civilization.traits = tags.listed("CivTraits");
    civilization.traits.extend(tags.id("CivTrait"));
}

pub(super) fn leader(tags: &mut Tags, leader: &mut LeaderInfo) {
    leader.alignment = tags.key("Alignment").unwrap_or_default().into();
    leader.traits = tags.ticked("Traits", "TraitType", "bTrait");
}

pub(super) fn leader_trait(tags: &mut Tags, info: &mut TraitInfo) {
    info.free_promotions = tags.ticked("FreePromotions", "PromotionType", "bFreePromotion");
    info.promoted_combats = tags.ticked(
        "FreePromotionUnitCombats",
        "UnitCombatType",
        "bFreePromotionUnitCombat",
    );
    info.stats = tags.stats();
    info.yield_thresholds = tags.yields("ExtraYieldThresholds");
    info.ignores_food = tags.flag("bIgnoreFood");
    info.promotes_all_units = tags.flag("bAllUnitsFreePromotion");
    info.summon_duration = tags.number("iSummonDuration");
    info.upgrade_cost_modifier = tags.number("iUpgradeCostModifier");
    info.barbarian_ally = tags.flag("bBarbarianAlly");
}

pub(super) fn game_speed(tags: &mut Tags, speed: &mut GameSpeedInfo) {
    speed.cost_percent = tags.number("iTrainPercent");
    speed.counter_percent = tags.number("iVictoryDelayPercent");
}

pub(super) fn vote(tags: &mut Tags, vote: &mut VoteInfo) {
    vote.councils = tags.ticked("DiploVotes", "DiploVoteType", "bValid");
}

pub(super) fn vote_source(tags: &mut Tags, council: &mut VoteSourceInfo) {
    council.civic = tags.id("Civic");
    council.religion = tags.id("ReligionType");
}
