//! The ordinary things that a catalog offers, chosen by their properties.

use super::twist::Side;
use crate::{
    BuildingId, Catalog, CivilizationId, HandicapId, Id, PromotionId, PromotionInfo, TerrainId,
    UnitInfo, UnitTypeId,
};

pub(super) struct Stock<'a> {
    pub catalog: &'a Catalog,
    /// Every unit type, the most ordinary first.
    pub unit_types: Vec<UnitTypeId>,
    pub soldier: UnitTypeId,
    pub land: TerrainId,
    pub water: Option<TerrainId>,
    pub palace: Option<BuildingId>,
    pub barbarians: Option<CivilizationId>,
    /// The level of a player for whom a sketch names none.
    pub level: Option<HandicapId>,
}

impl<'a> Stock<'a> {
    pub fn new(catalog: &'a Catalog, barbarians: Option<CivilizationId>) -> Self {
        let mut unit_types: Vec<UnitTypeId> = catalog.names.all().collect();
        unit_types.sort_by_cached_key(|&it| oddness(catalog, &catalog.units[it]));
        let terrain = |water| {
            let mut all = catalog.names.all::<TerrainId>();
            all.find(|&it| catalog.terrains[it].water == water && !catalog.terrains[it].impassable)
        };
        let mut buildings = catalog.buildings.iter();
        Self {
            catalog,
            soldier: unit_types.first().copied().unwrap_or_default(),
            unit_types,
            land: terrain(false).unwrap_or_default(),
            water: terrain(true),
            palace: buildings.find(|(_, it)| it.capital).map(|(id, _)| id),
            barbarians,
            level: None,
        }
    }

    /// The most ordinary unit type that passes a test.
    pub fn unit_type(&self, test: impl Fn(&UnitInfo) -> bool) -> Option<UnitTypeId> {
        let mut types = self.unit_types.iter().copied();
        types.find(|&it| test(&self.catalog.units[it]))
    }

    pub fn promotion(&self, test: impl Fn(&PromotionInfo) -> bool) -> Option<PromotionId> {
        let mut promotions = self.catalog.promotions.iter();
        promotions.find(|(_, it)| test(it)).map(|(id, _)| id)
    }

    /// At most `most` ids, spread evenly over their family.
    pub fn some<I: Id>(&self, most: u32) -> impl Iterator<Item = I> + use<I> {
        let stride = self.catalog.names.count(I::FAMILY).div_ceil(most).max(1);
        self.catalog.names.all().step_by(stride as usize)
    }

    /// The least points at which the Armageddon counter shows a number.
    pub fn armageddon_points(&self, counter: i32) -> i32 {
        let defines = &self.catalog.defines;
        let limit = i64::from(defines.armageddon_per_player) * Side::ALL.len() as i64
            + i64::from(defines.armageddon_base);
        let hundredths = limit.saturating_mul(counter.into());
        i32::try_from(hundredths.saturating_add(99) / 100).unwrap_or(i32::MAX)
    }
}

/// What sets a type apart from a plain soldier, the gravest first.
fn oddness(catalog: &Catalog, info: &UnitInfo) -> [bool; 10] {
    [
        info.object,
        info.spell_unit,
        info.off_land && !info.ship,
        info.ship,
        info.mechanized || info.animal,
        catalog.is_world_unit(info),
        info.combat.is_none() || info.strength == 0 || info.only_defensive,
        info.hidden_nationality || info.invisibility.is_some() || info.immortal,
        !info.free_promotions.is_empty() || info.religion.is_some(),
        info.upgrades.is_empty(),
    ]
}
