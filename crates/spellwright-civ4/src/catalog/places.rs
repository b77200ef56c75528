//! What tiles and cities are made of.

use spellwright_core::{
    BuildingInfo, CultureLevelInfo, FeatureInfo, ImprovementInfo, Limits, TerrainInfo,
};

use super::tags::Tags;
use super::units::class_limits;

pub(super) fn terrain(tags: &mut Tags, terrain: &mut TerrainInfo) {
    terrain.water = tags.flag("bWater");
}

pub(super) fn feature(tags: &mut Tags, feature: &mut FeatureInfo) {
    feature.flammable = tags.flag("bFlammable");
}

pub(super) fn improvement(tags: &mut Tags, improvement: &mut ImprovementInfo) {
    improvement.unique = tags.flag("bUnique");
    improvement.wild =
        tags.flag("bGoody") || tags.key("SpawnUnitType").is_some() || tags.has_items("SpawnTypes");
    improvement.acts_as_city = tags.flag("bActsAsCity");
    improvement.connects = tags.ticked("BonusTypeStructs", "BonusType", "bBonusTrade");
    improvement.range = tags.number("iRange");
    improvement.range_defence = tags.number("iRangeDefenseModifier");
}

pub(super) fn building(tags: &mut Tags, building: &mut BuildingInfo) {
    building.class = tags.id("BuildingClass");
    building.capital = tags.flag("bCapital");
    building.defence = tags.number("iDefense");
    building.all_city_defence = tags.number("iAllCityDefense");
    building.resist_magic = tags.number("iResistMagic");
    building.owner_resist_modifier = tags.number("iGlobalResistModify");
    building.target_resist_modifier = tags.number("iGlobalResistEnemyModify");

    // With -1 the number depends on the map's size, which a catalog does not know.
    let copies = match tags.number("iNumFreeBonuses") {
        -1 => 1,
        copies => copies,
    };
    let bonuses = tags.ids(&["FreeBonus", "FreeBonus2", "FreeBonus3"]);
    building.free_bonuses = bonuses.into_iter().map(|id| (id, copies)).collect();
}

pub(super) fn building_limits(tags: &mut Tags, limits: &mut Limits) {
    class_limits(tags, limits);
    let extra = tags.number("iExtraPlayerInstances");
    limits.player = limits.player.map(|most| most.saturating_add(extra));
}

pub(super) fn culture_level(tags: &mut Tags, level: &mut CultureLevelInfo) {
    level.city_defence = tags.number("iCityDefenseModifier");
    level.thresholds = tags.amounts("SpeedThresholds", "GameSpeedType", "iThreshold");
}
