//! What tiles and cities are made of.

use spellwright_core::{
    BonusInfo, BuildingInfo, CultureLevelInfo, FeatureInfo, GroundYields, ImprovementInfo,
    ImprovementSite, ImprovementYields, Limits, RouteInfo, TerrainInfo,
};

use super::progress::recipe;
use super::tags::Tags;
use super::units::class_limits;

pub(super) fn terrain(tags: &mut Tags, terrain: &mut TerrainInfo) {
    terrain.movement = tags.number("iMovement");
    terrain.water = tags.flag("bWater");
    terrain.impassable = tags.flag("bImpassable");
    ground_yields(tags, "Yields", &mut terrain.yields);
}

pub(super) fn feature(tags: &mut Tags, feature: &mut FeatureInfo) {
    feature.movement = tags.number("iMovement");
    feature.stats = tags.stats();
    feature.flammable = tags.flag("bFlammable");
    feature.impassable = tags.flag("bImpassable");
    feature.adds_fresh_water = tags.flag("bAddsFreshWater");
    feature.bars_improvements = tags.flag("bNoImprovement");
    ground_yields(tags, "YieldChanges", &mut feature.yields);

    let site = &mut feature.site;
    site.terrains = tags.ticked("TerrainBooleans", "TerrainType", "bTerrain");
    site.not_adjacent = tags.flag("bNoAdjacent");
    site.no_coast = tags.flag("bNoCoast");
    site.no_river = tags.flag("bNoRiver");
    site.needs_flat_land = tags.flag("bRequiresFlatlands");
    site.needs_river = tags.flag("bRequiresRiver");
}

fn ground_yields(tags: &mut Tags, base: &str, yields: &mut GroundYields) {
    yields.base = tags.yields(base);
    yields.river = tags.yields("RiverYieldChange");
    yields.hills = tags.yields("HillsYieldChange");
}

pub(super) fn bonus(tags: &mut Tags, bonus: &mut BonusInfo) {
    bonus.mana = tags.flag("bMana");
    bonus.yields = tags.yields("YieldChanges");
    bonus.revealed_by = tags.id("TechReveal");
    bonus.used_with = tags.id("TechCityTrade");
    bonus.stats = tags.stats();
}

pub(super) fn route(tags: &mut Tags, route: &mut RouteInfo) {
    route.movement = tags.number("iMovement");
    route.flat_movement = tags.number("iFlatMovement");
    route.yields = tags.yields("Yields");
}

pub(super) fn improvement(tags: &mut Tags, improvement: &mut ImprovementInfo) {
    improvement.unique = tags.flag("bUnique");
    improvement.wild =
        tags.flag("bGoody") || tags.key("SpawnUnitType").is_some() || tags.has_items("SpawnTypes");
    improvement.acts_as_city = tags.flag("bActsAsCity");
    improvement.connects = tags.ticked("BonusTypeStructs", "BonusType", "bBonusTrade");
    improvement.range = tags.number("iRange");
    improvement.range_defence = tags.number("iRangeDefenseModifier");
    improvement.upgrade = tags.id("ImprovementUpgrade");
    improvement.brings_bonus = tags.id("BonusConvert");
    improvement.carries_irrigation = tags.flag("bCarriesIrrigation");
    improvement.stats = tags.stats();
    improvement_site(tags, &mut improvement.site);
    improvement_yields(tags, &mut improvement.yields);
}

fn improvement_yields(tags: &mut Tags, yields: &mut ImprovementYields) {
    yields.base = tags.yields("YieldChanges");
    yields.riverside = tags.yields("RiverSideYieldChange");
    yields.hills = tags.yields("HillsYieldChange");
    yields.irrigated = tags.yields("IrrigatedYieldChange");
    yields.by_route = tags.yields_of_each("RouteYieldChanges", "RouteYields");
    yields.by_tech = tags.yields_of_each("TechYieldChanges", "TechYields");
    yields.by_bonus = tags.yields_of_each("BonusTypeStructs", "YieldChanges");
}

fn improvement_site(tags: &mut Tags, site: &mut ImprovementSite) {
    site.terrains = tags.ticked("TerrainMakesValids", "TerrainType", "bMakesValid");
    site.features = tags.ticked("FeatureMakesValids", "FeatureType", "bMakesValid");
    site.bonuses = tags.ticked("BonusTypeStructs", "BonusType", "bBonusMakesValid");
    site.least_yields = tags.yields("PrereqNatureYields");
    site.distance = tags.number("iUnique");
    site.suits_hills = tags.flag("bHillsMakesValid");
    site.suits_fresh_water = tags.flag("bFreshWaterMakesValid");
    site.suits_riverside = tags.flag("bRiverSideMakesValid");
    site.no_fresh_water = tags.flag("bNoFreshWater");
    site.needs_feature = tags.flag("bRequiresFeature");
    site.needs_flat_land = tags.flag("bRequiresFlatlands");
    site.needs_irrigation = tags.flag("bRequiresIrrigation");
    site.needs_peak = tags.flag("bRequiresPeak");
    site.needs_riverside = tags.flag("bRequiresRiverSide");
    site.water = tags.flag("bWater");
}

pub(super) fn building(tags: &mut Tags, building: &mut BuildingInfo) {
    building.class = tags.id("BuildingClass");
    building.stats = tags.stats();

    recipe(tags, &mut building.recipe);
    building.capital = tags.flag("bCapital");
    building.hides_units = tags.flag("bHideUnits");
    building.reveals_units = tags.flag("bSeeInvisible");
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
