//! Unit types and promotions.

use crate::{
    BonusId, CivilizationId, DamageTypeId, FeatureId, IdSet, PromotionId, Recipe, ReligionId,
    Stats, TechId, TerrainId, UnitClassId, UnitCombatId,
};

/// A unit type. Each field names the `UnitInfo` tag that it comes from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct UnitInfo {
    /// What it takes to train, or to upgrade to.
    pub recipe: Recipe,
    /// `UpgradeCiv`: the civilization whose units alone upgrade to it.
    pub upgrade_of: Option<CivilizationId>,
    /// Its other numbers.
    pub stats: Stats,
    /// `Class`.
    pub class: Option<UnitClassId>,
    /// `Combat`.
    pub combat: Option<UnitCombatId>,
    /// `ReligionType`.
    pub religion: Option<ReligionId>,
    /// `FreePromotions`.
    pub free_promotions: IdSet<PromotionId>,
    /// `UnitClassUpgrades`.
    pub upgrades: IdSet<UnitClassId>,
    /// `iCombat`.
    pub strength: i32,
    /// `iMoves`.
    pub moves: i32,
    /// `Invisible`: the kind of invisibility that it has.
    pub invisibility: Option<String>,
    /// `SeeInvisible`: the kinds that it sees through.
    pub sees: Vec<String>,
    /// `bInvisible`: nobody ever sees it.
    pub always_invisible: bool,
    /// `iCombatDefense`.
    pub defence: i32,
    /// The sum of `DamageTypeCombats`.
    pub typed_strength: i32,
    /// `BonusAffinities`: strength per copy of a bonus.
    pub affinities: Vec<(BonusId, i32)>,
    /// `EquipmentPromotion`: the promotion that this type stands for when it lies on the ground.
    pub equipment: Option<PromotionId>,
    /// `iWithdrawalProb`, `iInterceptionProbability` and `iEvasionProbability`.
    pub tactics: Tactics,
    /// `iWeaponTier`: the best weapons that it can hold.
    pub weapon_tier: i32,
    /// `iMiscastChance`.
    pub miscast_chance: i32,
    /// `bAlwaysHostile`.
    pub always_hostile: bool,
    /// `bAnimal`.
    pub animal: bool,
    /// `bHiddenNationality`.
    pub hidden_nationality: bool,
    /// `bImmortal`.
    pub immortal: bool,
    /// `bMechanized`: not alive.
    pub mechanized: bool,
    /// `bObject`: equipment on the ground.
    pub object: bool,
    /// `Special` is `SPECIALUNIT_SPELL`.
    pub spell_unit: bool,
    /// `Domain` is other than land.
    pub off_land: bool,
    /// `Domain` is the sea.
    pub ship: bool,
    /// `bOnlyDefensive`.
    pub only_defensive: bool,
    /// `bIgnoreTerrainCost`.
    pub ignores_terrain_cost: bool,
    /// `iCollateralDamageLimit` and `iCollateralDamageMaxUnits` are both set.
    pub deals_collateral: bool,
}

/// The percentages that the game caps when a unit takes a promotion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tactics {
    /// The chance to withdraw from combat.
    pub withdrawal: i32,
    /// The chance to intercept.
    pub interception: i32,
    /// The chance to evade interception.
    pub evasion: i32,
}

/// A promotion. Each field names the `PromotionInfo` tag that it comes from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PromotionInfo {
    /// `TerrainDoubleMoves`.
    pub swift_in_terrains: IdSet<TerrainId>,
    /// `FeatureDoubleMoves`.
    pub swift_in_features: IdSet<FeatureId>,
    /// Its other numbers.
    pub stats: Stats,
    /// What a unit needs to earn it.
    pub prereqs: PromotionPrereqs,
    /// `PromotionImmune1` and its kin: promotions that its holder cannot gain.
    pub immunities: Vec<PromotionId>,
    /// `PromotionSummonPerk`: what its holder's summons gain.
    pub summon_perk: Option<PromotionId>,
    /// `iExtraCombatStr`.
    pub strength: i32,
    /// `iMovesChange`.
    pub moves: i32,
    /// `iVisibilityChange`.
    pub sight: i32,
    /// `bInvisible`.
    pub invisible: bool,
    /// `bSeeInvisible`.
    pub sees_invisible: bool,
    /// `iExtraCombatDefense`.
    pub defence: i32,
    /// The sum of `DamageTypeCombats`.
    pub typed_strength: i32,
    /// `BonusAffinities`: strength per copy of a bonus.
    pub affinities: Vec<(BonusId, i32)>,
    /// `DamageTypeResists`.
    pub damage_resistances: Vec<(DamageTypeId, i32)>,
    /// `iResistMagic`.
    pub resist_magic: i32,
    /// `iCasterResistModify`.
    pub caster_resist_modifier: i32,
    /// `iSpellDamageModify`.
    pub spell_damage_modifier: i32,
    /// `iMiscastChance`.
    pub miscast_chance: i32,
    /// `iAIWeight`, whose sign tells a helpful promotion from a harmful one.
    pub ai_weight: i32,
    /// `iWithdrawalChange`, `iInterceptChange` and `iEvasionChange`.
    pub tactics: Tactics,
    /// `bCastingBlocked`.
    pub blocks_casting: bool,
    /// `bDispellable`.
    pub dispellable: bool,
    /// `bEquipment`.
    pub equipment: bool,
    /// `bFlying`.
    pub flying: bool,
    /// `bHeld`.
    pub held: bool,
    /// `bHiddenNationality`.
    pub hidden_nationality: bool,
    /// `bRace` with an `iCombatHealPercent` of 100, which is how the game knows an illusion.
    pub illusion: bool,
    /// `bImmortal`.
    pub immortal: bool,
    /// `bImmuneToMagic`.
    pub magic_immune: bool,
    /// `bMutation`.
    pub mutation: bool,
    /// `bNotAlive`.
    pub not_alive: bool,
    /// `bRace`. A unit has one race at most.
    pub race: bool,
    /// `bRemovedByCasting`.
    pub removed_by_casting: bool,
    /// `bRemovedWhenHealed`.
    pub removed_when_healed: bool,
    /// `bValidate`: an upgrade to a unit combat that it does not list removes it.
    pub validated: bool,
    /// `bWaterWalking`.
    pub walks_on_water: bool,
    /// `bTwincast`: its holder summons twice as many.
    pub twincast: bool,
}

/// What a unit needs to earn a promotion.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PromotionPrereqs {
    /// `UnitCombats`.
    pub combats: IdSet<UnitCombatId>,
    /// `PromotionPrereq` and `PromotionPrereqAnd`.
    pub all_of: Vec<PromotionId>,
    /// `PromotionPrereqOr1` and its kin.
    pub one_of: Vec<PromotionId>,
    /// `iMinLevel`.
    pub min_level: i32,
    /// `TechPrereq`.
    pub tech: Option<TechId>,
    /// `BonusPrereq`.
    pub bonus: Option<BonusId>,
    /// `StateReligionPrereq`.
    pub state_religion: Option<ReligionId>,
    /// `UnitReligionPrereq`.
    pub unit_religion: Option<ReligionId>,
    /// `bPrereqAlive`.
    pub alive: bool,
    /// It improves attacks, so a unit that only defends cannot take it.
    pub attacker: bool,
    /// It lowers terrain costs, so a unit that ignores them cannot take it.
    pub terrain_cost: bool,
    /// It adds collateral damage, so the unit must deal some.
    pub collateral: bool,
}
