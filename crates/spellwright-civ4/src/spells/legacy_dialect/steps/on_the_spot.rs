//! The steps that concern the caster, its tile or its city, whatever the spell's range.

use spellwright_core::language::{EntityKind, Value};
use spellwright_core::{BuildingId, Catalog, Family, ImprovementId, Limits, UnitTypeId};

use super::{Reach, Role, Source, Step};

/// The game counts a summon's first turn at once.
const SUMMON_DURATION: i32 = 1;
const PERMANENT: i32 = -1;

/// A step that sets `name` to the value of the legacy tag `from`, if that is set.
fn carrying<'s>(
    source: &'s Source<'s>,
    [from, name]: [&str; 2],
    kind: EntityKind,
    role: Role,
) -> Option<Step<'s>> {
    let reach = if kind == EntityKind::Unit {
        Reach::Caster
    } else {
        Reach::Spot
    };
    source.has(from).then(|| {
        let mut step = Step::new(source, kind, reach, role);
        step.draft.carry(from, name);
        step
    })
}

pub fn summon<'s>(source: &'s Source<'s>, catalog: &Catalog) -> Option<Step<'s>> {
    let unit_type: UnitTypeId = source
        .id("CreateUnitType")
        .filter(|_| source.number("iCreateUnitNum") > 0)?;
    let mut step = carrying(source, ["CreateUnitType"; 2], EntityKind::Tile, Role::Gate)?;
    for name in [
        "iCreateUnitNum",
        "bCopyCastersPromotions",
        "CreateUnitPromotion",
        "bImmobileUnitCreate",
    ] {
        step.draft.carry(name, name);
    }
    let duration = if source.has("bPermanentUnitCreate") {
        PERMANENT
    } else {
        SUMMON_DURATION
    };
    let limits = catalog.units[unit_type]
        .class
        .map(|it| catalog.unit_limits[it]);
    step.draft
        .put(
            "bPermanentUnitCreate",
            "iUnitDuration",
            Value::Number(duration),
        )
        .flag("bSummon")
        .flag_if(
            may_be_limited(limits, Family::UnitClass, catalog),
            "bIgnoreLimits",
        );
    Some(step)
}

pub fn convert<'s>(source: &'s Source<'s>) -> Option<Step<'s>> {
    let mut step = carrying(source, ["ConvertUnitType"; 2], EntityKind::Unit, Role::Gate)?;
    step.draft.flag("bUpgrade");
    Some(step)
}

pub fn building<'s>(source: &'s Source<'s>, catalog: &Catalog) -> Option<Step<'s>> {
    let building: BuildingId = source.id("CreateBuildingType")?;
    let mut step = carrying(
        source,
        ["CreateBuildingType"; 2],
        EntityKind::City,
        Role::Gate,
    )?;
    let limits = catalog.buildings[building]
        .class
        .map(|it| catalog.building_limits[it]);
    step.draft.flag_if(
        may_be_limited(limits, Family::BuildingClass, catalog),
        "bIgnoreLimits",
    );
    Some(step)
}

fn may_be_limited(limits: Option<Limits>, classes: Family, catalog: &Catalog) -> bool {
    catalog.names.is_open(classes) || limits.is_some_and(|it| it != Limits::default())
}

pub fn feature<'s>(source: &'s Source<'s>) -> Option<Step<'s>> {
    let mut step = carrying(
        source,
        ["CreateFeatureType", "ConvertFeature"],
        EntityKind::Tile,
        Role::Reason,
    )?;
    step.draft.flag("bEnforcePlacement");
    Some(step)
}

pub fn improvement<'s>(source: &'s Source<'s>, catalog: &Catalog) -> Option<Step<'s>> {
    let improvement: ImprovementId = source.id("CreateImprovementType")?;
    let mut step = carrying(
        source,
        ["CreateImprovementType", "ConvertImprovement"],
        EntityKind::Tile,
        Role::Reason,
    )?;
    step.draft.flag("bEnforcePlacement").flag_if(
        catalog.improvements[improvement].unique,
        "bImprovementUnique",
    );
    Some(step)
}

pub fn religion<'s>(source: &'s Source<'s>) -> Option<Step<'s>> {
    carrying(
        source,
        ["SpreadReligion"; 2],
        EntityKind::City,
        Role::Reason,
    )
}

pub fn free_the_caster<'s>(source: &'s Source<'s>) -> Option<Step<'s>> {
    source.has("bRemoveHasCasted").then(|| {
        let mut step = Step::new(source, EntityKind::Unit, Reach::Caster, Role::Gate);
        step.draft
            .put("bRemoveHasCasted", "bSetHasCasted", Value::Number(0))
            .flag_if(!source.has("bCasterNoDuration"), "bImmuneTemporary");
        step
    })
}

pub fn population<'s>(source: &'s Source<'s>) -> Option<Step<'s>> {
    let change = source.number("iChangePopulation");
    let role = if change > 0 { Role::Gate } else { Role::Price };
    let mut step = carrying(source, ["iChangePopulation"; 2], EntityKind::City, role)?;
    // A city of size 1 cannot shrink in any case.
    if change < -1 {
        step.draft.put(
            "",
            "iMinPopulation",
            Value::Number(1_i32.saturating_sub(change)),
        );
    }
    Some(step)
}

pub fn sacrifice<'s>(source: &'s Source<'s>) -> Option<Step<'s>> {
    // After a conversion the game kills the old unit, which is dying anyway.
    if source.has("ConvertUnitType") {
        return None;
    }
    carrying(
        source,
        ["bSacrificeCaster", "bKill"],
        EntityKind::Unit,
        Role::Price,
    )
}
