//! The tags that choose which entities an effect addresses.

use super::ConditionTag;
use super::Test::{AtLeast, HasAll, HasAny, HasNone, IfSet, NoneOf, OneOf, Spare};
use super::properties::{place, unit};
use crate::language::Tag;
use crate::{Family, Standing};

pub const OWNER: &[ConditionTag] = &[
    ConditionTag::new(
        Tag::flag(
            "bImmunePlayer",
            "It spares what the caster's own player owns.",
        ),
        Spare(Some(Standing::Own)),
    ),
    ConditionTag::new(
        Tag::flag(
            "bImmuneTeam",
            "It spares the other players of the caster's team, but not its own.",
        ),
        Spare(Some(Standing::Teammate)),
    ),
    ConditionTag::new(
        Tag::flag("bImmuneEnemy", "It spares teams at war with the caster's."),
        Spare(Some(Standing::Enemy)),
    ),
    ConditionTag::new(
        Tag::flag(
            "bImmuneNeutral",
            "It spares other teams that are at peace with the caster's.",
        ),
        Spare(Some(Standing::Neutral)),
    ),
    ConditionTag::new(
        Tag::flag("bImmuneUnowned", "It spares tiles that nobody owns.").ours(),
        Spare(None),
    ),
];

pub const PLACE: &[ConditionTag] = &[
    ConditionTag::new(
        Tag::ids(
            "PlotTypeOrPrereqs",
            Family::Plot,
            "Plot",
            "The tile has one of these plot types.",
        ),
        OneOf(&place::PLOT),
    ),
    ConditionTag::new(
        Tag::ids(
            "PlotTypeAndBlocks",
            Family::Plot,
            "Plot",
            "The tile has none of these plot types.",
        ),
        NoneOf(&place::PLOT),
    ),
    ConditionTag::new(
        Tag::ids(
            "TerrainOrPrereqs",
            Family::Terrain,
            "Terrain",
            "The tile has one of these terrains.",
        ),
        OneOf(&place::TERRAIN),
    ),
    ConditionTag::new(
        Tag::ids(
            "FeatureOrPrereqs",
            Family::Feature,
            "Feature",
            "The tile has one of these features.",
        ),
        OneOf(&place::FEATURE),
    ),
    ConditionTag::new(
        Tag::ids(
            "FeatureAndBlocks",
            Family::Feature,
            "Feature",
            "The tile has none of these features.",
        ),
        NoneOf(&place::FEATURE),
    ),
    ConditionTag::new(
        Tag::flag("bFlammableFeature", "The tile has a feature that can burn."),
        IfSet(&place::FLAMMABLE, true),
    ),
    ConditionTag::new(
        Tag::ids(
            "ImprovementOrPrereqs",
            Family::Improvement,
            "Improvement",
            "The tile has one of these improvements.",
        ),
        OneOf(&place::IMPROVEMENT),
    ),
    ConditionTag::new(
        Tag::ids(
            "BonusOrPrereqs",
            Family::Bonus,
            "Bonus",
            "The tile has one of these bonuses.",
        ),
        OneOf(&place::BONUS),
    ),
    ConditionTag::new(
        Tag::ids(
            "BuildingOrPrereqs",
            Family::Building,
            "Building",
            "The tile has a city with one of these buildings.",
        ),
        HasAny(&place::BUILDINGS),
    ),
    ConditionTag::new(
        Tag::flag(
            "bRiver",
            "A river runs along the tile or past one of its corners.",
        ),
        IfSet(&place::RIVER, true),
    ),
    ConditionTag::new(
        Tag::flag(
            "bAdjacentToWater",
            "One of the eight tiles around it is water.",
        ),
        IfSet(&place::NEXT_TO_WATER, true),
    ),
    ConditionTag::new(
        Tag::flag(
            "bImmuneCasterTile",
            "It spares the caster's tile, as a ring would.",
        )
        .ours(),
        IfSet(&place::WITH_CASTER, false),
    ),
    ConditionTag::new(
        Tag::flag("bImmuneInCity", "It spares tiles with a city.").ours(),
        IfSet(&place::IN_CITY, false),
    ),
];

pub const DAMAGE_TYPE: Tag = Tag::id(
    "DamageType",
    Family::DamageType,
    "The kind of damage. A unit that resists it fully is spared the whole effect.",
);

pub const UNIT: &[ConditionTag] = &[
    ConditionTag::new(
        Tag::flag("bImmuneFlying", "It spares flying units."),
        IfSet(&unit::FLYING, false),
    ),
    ConditionTag::new(
        Tag::flag("bImmuneNotAlive", "It spares units that are not alive."),
        IfSet(&unit::ALIVE, true),
    ),
    ConditionTag::new(
        Tag::flag("bImmuneAlive", "It spares living units."),
        IfSet(&unit::ALIVE, false),
    ),
    ConditionTag::new(
        Tag::flag("bImmuneUnhurt", "It spares units without damage.").ours(),
        IfSet(&unit::HURT, true),
    ),
    ConditionTag::new(
        Tag::flag(
            "bImmuneImmobile",
            "It spares units that are held or immobile already.",
        )
        .ours(),
        IfSet(&unit::STUCK, false),
    ),
    ConditionTag::new(
        Tag::flag("bImmuneTemporary", "It spares temporary units.").ours(),
        IfSet(&unit::TEMPORARY, false),
    ),
    ConditionTag::new(
        Tag::ids(
            "UnitOrPrereqs",
            Family::UnitType,
            "Unit",
            "The unit is of one of these types.",
        ),
        OneOf(&unit::TYPE),
    ),
    ConditionTag::new(
        Tag::ids(
            "UnitClassOrPrereqs",
            Family::UnitClass,
            "UnitClass",
            "The unit is of one of these classes.",
        ),
        OneOf(&unit::CLASS),
    ),
    ConditionTag::new(
        Tag::ids(
            "UnitCombatOrPrereqs",
            Family::UnitCombat,
            "UnitCombat",
            "The unit is of one of these unit combats.",
        ),
        OneOf(&unit::COMBAT),
    ),
    ConditionTag::new(
        Tag::ids(
            "PromotionAndPrereqs",
            Family::Promotion,
            "Promotion",
            "The unit has all of these.",
        ),
        HasAll(&unit::PROMOTIONS),
    ),
    ConditionTag::new(
        Tag::ids(
            "PromotionOrPrereqs",
            Family::Promotion,
            "Promotion",
            "The unit has one of these.",
        ),
        HasAny(&unit::PROMOTIONS),
    ),
    ConditionTag::new(
        Tag::ids(
            "PromotionAndBlocks",
            Family::Promotion,
            "Promotion",
            "The unit has none of these.",
        ),
        HasNone(&unit::PROMOTIONS),
    ),
    ConditionTag::new(DAMAGE_TYPE, HasNone(&unit::DAMAGE_IMMUNITIES)),
];

pub const CITY: &[ConditionTag] = &[
    ConditionTag::new(
        Tag::flag("bCapital", "The city is a capital."),
        IfSet(&place::CAPITAL, true),
    ),
    ConditionTag::new(
        Tag::flag("bNoCapital", "The city is not a capital."),
        IfSet(&place::CAPITAL, false),
    ),
    ConditionTag::new(
        Tag::number("iMinPopulation", "The city is at least this large.").ours(),
        AtLeast(&place::POPULATION),
    ),
];
