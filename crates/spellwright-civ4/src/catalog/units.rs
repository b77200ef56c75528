//! Unit types and promotions.

use spellwright_core::{
    DamageTypeId, Limits, PromotionId, PromotionInfo, PromotionPrereqs, UnitInfo, fixed_ids,
};

use super::progress::recipe;
use super::tags::Tags;

pub(super) fn unit(tags: &mut Tags, unit: &mut UnitInfo) {
    unit.class = tags.id("Class");
    unit.combat = tags.id("Combat");
    unit.religion = tags.id("ReligionType");
    unit.free_promotions = tags.ticked("FreePromotions", "PromotionType", "bFreePromotion");
    unit.upgrades = tags.ticked(
        "UnitClassUpgrades",
        "UnitClassUpgradeType",
        "bUnitClassUpgrade",
    );
    unit.stats = tags.stats();
    unit.upgrade_of = tags.id("UpgradeCiv");
    recipe(tags, &mut unit.recipe);
    unit.strength = tags.number("iCombat");
    unit.moves = tags.number("iMoves");
    unit.invisibility = tags.key("Invisible").map(String::from);
    let seen = tags.key("SeeInvisible").unwrap_or_default();
    unit.sees = seen
        .split_terminator(',')
        .map(|it| it.trim().to_owned())
        .collect();
    unit.always_invisible = tags.flag("bInvisible");
    unit.defence = tags.number("iCombatDefense");
    unit.typed_strength = typed_strength(tags);
    unit.affinities = tags.amounts("BonusAffinities", "BonusType", "iAffinity");
    unit.equipment = tags.id("EquipmentPromotion");
    unit.tactics.withdrawal = tags.number("iWithdrawalProb");
    unit.tactics.interception = tags.number("iInterceptionProbability");
    unit.tactics.evasion = tags.number("iEvasionProbability");
    unit.weapon_tier = tags.number("iWeaponTier");
    unit.miscast_chance = tags.number("iMiscastChance");
    unit.always_hostile = tags.flag("bAlwaysHostile");
    unit.animal = tags.flag("bAnimal");
    unit.hidden_nationality = tags.flag("bHiddenNationality");
    unit.immortal = tags.flag("bImmortal");
    unit.mechanized = tags.flag("bMechanized");
    unit.object = tags.flag("bObject");
    unit.spell_unit = tags
        .key("Special")
        .is_some_and(|it| it == fixed_ids::SPELL_UNIT);
    unit.off_land = tags.key("Domain").is_some_and(|it| it != "DOMAIN_LAND");
    unit.ship = tags.key("Domain").is_some_and(|it| it == "DOMAIN_SEA");
    unit.only_defensive = tags.flag("bOnlyDefensive");
    unit.ignores_terrain_cost = tags.flag("bIgnoreTerrainCost");
    unit.deals_collateral =
        tags.number("iCollateralDamageLimit") != 0 && tags.number("iCollateralDamageMaxUnits") != 0;
}

pub(super) fn promotion(tags: &mut Tags, promotion: &mut PromotionInfo) {
    promotion.immunities = immunities(tags);
    promotion.summon_perk = tags.id("PromotionSummonPerk");
    promotion.stats = tags.stats();
    promotion.swift_in_terrains =
        tags.ticked("TerrainDoubleMoves", "TerrainType", "bTerrainDoubleMove");
    promotion.swift_in_features =
        tags.ticked("FeatureDoubleMoves", "FeatureType", "bFeatureDoubleMove");
    promotion.strength = tags.number("iExtraCombatStr");
    promotion.moves = tags.number("iMovesChange");
    promotion.sight = tags.number("iVisibilityChange");
    promotion.invisible = tags.flag("bInvisible");
    promotion.sees_invisible = tags.flag("bSeeInvisible");
    promotion.defence = tags.number("iExtraCombatDefense");
    promotion.typed_strength = typed_strength(tags);
    promotion.affinities = tags.amounts("BonusAffinities", "BonusType", "iAffinity");
    promotion.damage_resistances = tags.amounts("DamageTypeResists", "DamageType", "iResist");
    promotion.resist_magic = tags.number("iResistMagic");
    promotion.caster_resist_modifier = tags.number("iCasterResistModify");
    promotion.spell_damage_modifier = tags.number("iSpellDamageModify");
    promotion.tactics.withdrawal = tags.number("iWithdrawalChange");
    promotion.tactics.interception = tags.number("iInterceptChange");
    promotion.tactics.evasion = tags.number("iEvasionChange");
    promotion.blocks_casting = tags.flag("bCastingBlocked");
    promotion.dispellable = tags.flag("bDispellable");
    promotion.equipment = tags.flag("bEquipment");
    promotion.flying = tags.flag("bFlying");
    promotion.held = tags.flag("bHeld");
    promotion.hidden_nationality = tags.flag("bHiddenNationality");
    promotion.immortal = tags.flag("bImmortal");
    promotion.magic_immune = tags.flag("bImmuneToMagic");
    promotion.not_alive = tags.flag("bNotAlive");
    promotion.race = tags.flag("bRace");
    promotion.illusion = promotion.race && tags.number("iCombatHealPercent") == 100;
    promotion.removed_by_casting = tags.flag("bRemovedByCasting");
    promotion.removed_when_healed = tags.flag("bRemovedWhenHealed");
    promotion.miscast_chance = tags.number("iMiscastChance");
    promotion.ai_weight = tags.number("iAIWeight");
    promotion.mutation = tags.flag("bMutation");
    promotion.validated = tags.flag("bValidate");
    promotion.walks_on_water = tags.flag("bWaterWalking");
    promotion.twincast = tags.flag("bTwincast");
    prereqs(tags, &mut promotion.prereqs);
    promotion.prereqs.attacker |= promotion.tactics.withdrawal != 0;
}

fn prereqs(tags: &mut Tags, needs: &mut PromotionPrereqs) {
    needs.combats = tags.ticked("UnitCombats", "UnitCombatType", "bUnitCombat");
    needs.all_of = tags.ids(&["PromotionPrereq", "PromotionPrereqAnd"]);
    // The game looks at the alternatives only if the first is set.
    if tags.key("PromotionPrereqOr1").is_some() {
        needs.one_of = tags.ids(&[
            "PromotionPrereqOr1",
            "PromotionPrereqOr2",
            "PromotionPrereqOr3",
            "PromotionPrereqOr4",
        ]);
    }
    needs.min_level = tags.number("iMinLevel");
    needs.tech = tags.id("TechPrereq");
    needs.bonus = tags.id("BonusPrereq");
    needs.state_religion = tags.id("StateReligionPrereq");
    needs.unit_religion = tags.id("UnitReligionPrereq");
    needs.alive = tags.flag("bPrereqAlive");
    needs.terrain_cost = tags.number("iMoveDiscountChange") != 0;
    needs.collateral = tags.number("iCollateralDamageChange") != 0;
    needs.attacker = needs.collateral
        || ["iCityAttack", "iHillsAttack"]
            .iter()
            .any(|it| tags.number(it) != 0)
        || ["bBlitz", "bAmphib", "bRiver"]
            .iter()
            .any(|it| tags.flag(it));
}

fn immunities(tags: &mut Tags) -> Vec<PromotionId> {
    let mut all = tags.ids(&["PromotionImmune1", "PromotionImmune2", "PromotionImmune3"]);
    all.extend(tags.listed::<PromotionId>("PromotionImmunes").iter());
    all
}

fn typed_strength(tags: &mut Tags) -> i32 {
    let typed = tags.amounts::<DamageTypeId>("DamageTypeCombats", "DamageType", "iCombat");
    typed
        .iter()
        .fold(0, |sum, &(_, strength)| sum.saturating_add(strength))
}

pub(super) fn class_limits(tags: &mut Tags, limits: &mut Limits) {
    let mut limit = |tag| Some(tags.number(tag)).filter(|&most| most != -1);
    limits.world = limit("iMaxGlobalInstances");
    limits.team = limit("iMaxTeamInstances");
    limits.player = limit("iMaxPlayerInstances");
}
