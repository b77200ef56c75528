//! The tags that set prerequisites for the caster.

use super::ConditionTag;
use super::Test::{AtLeast, HasAll, HasAny, HasNone, IfClear, IfGiven, IfSet, NoneOf, OneOf};
use super::properties::{owner, place, stack, unit};
use crate::Family;
use crate::language::Tag;

pub const UNITS: Tag = Tag::ids(
    "UnitOrPrereqs",
    Family::UnitType,
    "Unit",
    "The caster is of one of these types. An object casts only spells that name it here.",
);
pub const ONE_UNIT: Tag = Tag::id(
    "UnitPrereq",
    Family::UnitType,
    "One more entry of `UnitOrPrereqs`.",
);
pub const ABILITY: Tag = Tag::flag(
    "bAbility",
    "It is no magic: it works while spellcasting is disabled and on magic-immune units, and its summons get no perks.",
);
pub const WORLD_SPELL: Tag = Tag::flag(
    "bGlobal",
    "It is a world spell: a player casts one per game, and none if the game forbids them.",
);
pub const IGNORE_HAS_CAST: Tag = Tag::flag(
    "bIgnoreHasCasted",
    "The caster may have cast already this turn.",
);
pub const COST: Tag = Tag::number(
    "iCost",
    "The gold that the player must have and pays, scaled by game speed. A negative cost is earned.",
);

pub const ALL: &[ConditionTag] = &[
    ConditionTag::new(
        Tag::ids(
            "PromotionAndPrereqs",
            Family::Promotion,
            "Promotion",
            "The caster has all of these.",
        ),
        HasAll(&unit::PROMOTIONS),
    ).innate(),
    ConditionTag::new(
        Tag::id(
            "PromotionPrereq1",
            Family::Promotion,
            "One more entry of `PromotionAndPrereqs`.",
        ),
        HasAll(&unit::PROMOTIONS),
    ).innate(),
    ConditionTag::new(
        Tag::id(
            "PromotionPrereq2",
            Family::Promotion,
            "One more entry of `PromotionAndPrereqs`.",
        ),
        HasAll(&unit::PROMOTIONS),
    ).innate(),
    ConditionTag::new(
        Tag::ids(
            "PromotionOrPrereqs",
            Family::Promotion,
            "Promotion",
            "The caster has one of these.",
        ),
        HasAny(&unit::PROMOTIONS),
    ).innate(),
    ConditionTag::new(
        Tag::ids(
            "PromotionAndBlocks",
            Family::Promotion,
            "Promotion",
            "The caster has none of these.",
        ),
        HasNone(&unit::PROMOTIONS),
    ).innate(),
    ConditionTag::new(UNITS, OneOf(&unit::TYPE)).innate(),
    ConditionTag::new(ONE_UNIT, OneOf(&unit::TYPE)).innate(),
    ConditionTag::new(
        Tag::ids("UnitAndBlocks", Family::UnitType, "Unit", "The caster is of none of these types.").ours(),
        NoneOf(&unit::TYPE),
    ).innate(),
    ConditionTag::new(
        Tag::ids(
            "UnitClassOrPrereqs",
            Family::UnitClass,
            "UnitClass",
            "The caster is of one of these classes.",
        ),
        OneOf(&unit::CLASS),
    ).innate(),
    ConditionTag::new(
        Tag::id(
            "UnitClassPrereq",
            Family::UnitClass,
            "One more entry of `UnitClassOrPrereqs`.",
        ),
        OneOf(&unit::CLASS),
    ).innate(),
    ConditionTag::new(
        Tag::ids(
            "UnitCombatOrPrereqs",
            Family::UnitCombat,
            "UnitCombat",
            "The caster is of one of these unit combats.",
        ),
        OneOf(&unit::COMBAT),
    ).innate(),
    ConditionTag::new(
        Tag::id(
            "UnitCombatPrereq",
            Family::UnitCombat,
            "One more entry of `UnitCombatOrPrereqs`.",
        ),
        OneOf(&unit::COMBAT),
    ).innate(),
    ConditionTag::new(
        Tag::ids(
            "UnitCombatsAndBlocks",
            Family::UnitCombat,
            "UnitCombat",
            "The caster is of none of these unit combats.",
        )
        .also(&["UnitCombatAndBlocks"]),
        NoneOf(&unit::COMBAT),
    ).innate(),
    ConditionTag::new(
        Tag::id(
            "ReligionPrereq",
            Family::Religion,
            "The caster itself follows this religion.",
        ),
        OneOf(&unit::RELIGION),
    ).innate(),
    ConditionTag::new(
        Tag::number("iCasterMinLevel", "The caster has at least this level."),
        AtLeast(&unit::LEVEL),
    ).innate(),
    ConditionTag::new(
        Tag::flag("bCasterMustBeAlive", "The caster is a living unit."),
        IfSet(&unit::ALIVE, true),
    ).innate(),
    ConditionTag::new(
        Tag::flag(
            "bCasterNoDuration",
            "The caster is not temporary, as most summons are.",
        ),
        IfSet(&unit::TEMPORARY, false),
    ),
    ConditionTag::new(
        Tag::flag(
            "bNoSpellUnit",
            "The caster is not a spell unit, such as a fireball.",
        ),
        IfSet(&unit::SPELL_UNIT, false),
    ).innate(),
    ConditionTag::new(
        Tag::flag("bNoIllusionary", "The caster is not an illusion.").also(&["bNoIllusion"]),
        IfSet(&unit::ILLUSION, false),
    ),
    ConditionTag::new(
        IGNORE_HAS_CAST,
        IfClear(&unit::HAS_CAST, false),
    )
    .passing().firm().implied(),
    ConditionTag::new(
        Tag::flag(
            "bInBordersOnly",
            "The caster's own player owns the tile that it stands on.",
        ),
        IfSet(&place::IN_OWN_BORDERS, true),
    )
    .passing(),
    ConditionTag::new(
        Tag::flag(
            "bInCityOnly",
            "The caster stands in a city, whoever owns it.",
        ),
        IfSet(&place::IN_CITY, true),
    )
    .passing(),
    ConditionTag::new(
        Tag::flag("bAdjacentToWaterOnly", "One of the eight tiles around the caster is water.").ours(),
        IfSet(&place::NEXT_TO_WATER, true),
    ).passing(),
    ConditionTag::new(
        Tag::id("FeatureOrPrereq1", Family::Feature, "The caster's tile has this feature, or that of `FeatureOrPrereq2`.").ours(),
        OneOf(&place::FEATURE),
    ).passing(),
    ConditionTag::new(
        Tag::id("FeatureOrPrereq2", Family::Feature, "Another feature that will do.").ours(),
        OneOf(&place::FEATURE),
    ).passing(),
    ConditionTag::new(
        Tag::id("ImprovementPrereq", Family::Improvement, "The caster's tile has this improvement.").ours(),
        OneOf(&place::IMPROVEMENT),
    ),
    ConditionTag::new(
        Tag::id("BuildingPrereq", Family::Building, "The caster stands in a city with this building.").ours(),
        HasAll(&place::BUILDINGS),
    ),
    ConditionTag::new(
        Tag::id("CorporationPrereq", Family::Corporation, "The caster stands in a city with this corporation.").ours(),
        HasAll(&place::CORPORATIONS),
    ),
    ConditionTag::new(
        Tag::id(
            "PromotionInStackPrereq",
            Family::Promotion,
            "A unit of its player on its tile has this promotion; the caster lacks it and is no illusion.",
        ).ours(),
        HasAll(&stack::PROMOTIONS),
    ).and(HasNone(&unit::PROMOTIONS)).and(IfGiven(&unit::ILLUSION, false)),
    ConditionTag::new(
        Tag::id(
            "UnitInStackPrereq",
            Family::UnitType,
            "A unit or object of its player on its tile is of this type; the caster is not, and is no illusion.",
        ).ours(),
        HasAll(&stack::TYPES),
    ).and(NoneOf(&unit::TYPE)).and(IfGiven(&unit::ILLUSION, false)),
    ConditionTag::new(
        Tag::flag("bNoEnemyOnTile", "No enemy unit shares the caster's tile.").ours(),
        IfSet(&stack::HAS_ENEMY, false),
    ).passing(),
    ConditionTag::new(
        Tag::id(
            "CivilizationPrereq",
            Family::Civilization,
            "The player is of this civilization.",
        ),
        OneOf(&owner::CIVILIZATION),
    ).innate(),
    ConditionTag::new(
        Tag::id(
            "StateReligionPrereq",
            Family::Religion,
            "The player has this state religion.",
        ),
        OneOf(&owner::STATE_RELIGION),
    ),
    ConditionTag::new(
        Tag::id(
            "TechPrereq",
            Family::Tech,
            "The player's team knows this technology.",
        ),
        HasAll(&owner::TECHS),
    ),
    ConditionTag::new(
        Tag::id(
            "BuildingClassOwnedPrereq",
            Family::BuildingClass,
            "The player itself owns a building of this class.",
        ),
        HasAll(&owner::BUILDING_CLASSES),
    ),
    ConditionTag::new(
        Tag::id("TeamBuildingClassPrereq", Family::BuildingClass, "The player or a teammate owns a building of this class.").ours(),
        HasAll(&owner::TEAM_BUILDING_CLASSES),
    ),
    ConditionTag::new(
        Tag::id(
            "OnePerCasterPrereq",
            Family::UnitClass,
            "The player has fewer units of this class than units that know this spell.",
        ).ours(),
        HasAll(&owner::ROOM_FOR_SUMMONS),
    ).passing(),
    ConditionTag::new(
        Tag::id(
            "VotePrereq",
            Family::Vote,
            "The player is a full member of a council that passed this vote.",
        ),
        HasAll(&owner::VOTES),
    ),
    ConditionTag::new(
        Tag::flag("bAllowAI", "Computer players may cast it.").by_default(Some(1)),
        IfClear(&owner::HUMAN, true),
    ),
    ConditionTag::new(ABILITY, IfClear(&owner::SPELLCASTING_DISABLED, false)).implied(),
    // Help text has lines of its own for a world spell and for a cost.
    ConditionTag::new(WORLD_SPELL, IfSet(&owner::WORLD_SPELL_USED, false))
        .and(IfSet(&owner::WORLD_SPELLS_OFF, false))
        .implied(),
    ConditionTag::new(COST, AtLeast(&owner::GOLD))
        .passing()
        .cost()
        .implied(),
];
