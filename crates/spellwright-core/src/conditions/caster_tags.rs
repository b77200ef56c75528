//! The tags that set prerequisites for the caster.

use super::ConditionTag;
use super::Test::{AtLeast, HasAll, HasAny, HasNone, IfClear, IfSet, NoneOf, OneOf};
use super::properties::{owner, place, unit};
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
    ),
    ConditionTag::new(
        Tag::id(
            "PromotionPrereq1",
            Family::Promotion,
            "One more entry of `PromotionAndPrereqs`.",
        ),
        HasAll(&unit::PROMOTIONS),
    ),
    ConditionTag::new(
        Tag::id(
            "PromotionPrereq2",
            Family::Promotion,
            "One more entry of `PromotionAndPrereqs`.",
        ),
        HasAll(&unit::PROMOTIONS),
    ),
    ConditionTag::new(
        Tag::ids(
            "PromotionOrPrereqs",
            Family::Promotion,
            "Promotion",
            "The caster has one of these.",
        ),
        HasAny(&unit::PROMOTIONS),
    ),
    ConditionTag::new(
        Tag::ids(
            "PromotionAndBlocks",
            Family::Promotion,
            "Promotion",
            "The caster has none of these.",
        ),
        HasNone(&unit::PROMOTIONS),
    ),
    ConditionTag::new(UNITS, OneOf(&unit::TYPE)),
    ConditionTag::new(ONE_UNIT, OneOf(&unit::TYPE)),
    ConditionTag::new(
        Tag::ids(
            "UnitClassOrPrereqs",
            Family::UnitClass,
            "UnitClass",
            "The caster is of one of these classes.",
        ),
        OneOf(&unit::CLASS),
    ),
    ConditionTag::new(
        Tag::id(
            "UnitClassPrereq",
            Family::UnitClass,
            "One more entry of `UnitClassOrPrereqs`.",
        ),
        OneOf(&unit::CLASS),
    ),
    ConditionTag::new(
        Tag::ids(
            "UnitCombatOrPrereqs",
            Family::UnitCombat,
            "UnitCombat",
            "The caster is of one of these unit combats.",
        ),
        OneOf(&unit::COMBAT),
    ),
    ConditionTag::new(
        Tag::id(
            "UnitCombatPrereq",
            Family::UnitCombat,
            "One more entry of `UnitCombatOrPrereqs`.",
        ),
        OneOf(&unit::COMBAT),
    ),
    ConditionTag::new(
        Tag::ids(
            "UnitCombatsAndBlocks",
            Family::UnitCombat,
            "UnitCombat",
            "The caster is of none of these unit combats.",
        )
        .also(&["UnitCombatAndBlocks"]),
        NoneOf(&unit::COMBAT),
    ),
    ConditionTag::new(
        Tag::id(
            "ReligionPrereq",
            Family::Religion,
            "The caster itself follows this religion.",
        ),
        OneOf(&unit::RELIGION),
    ),
    ConditionTag::new(
        Tag::number("iCasterMinLevel", "The caster has at least this level."),
        AtLeast(&unit::LEVEL),
    ),
    ConditionTag::new(
        Tag::flag("bCasterMustBeAlive", "The caster is a living unit."),
        IfSet(&unit::ALIVE, true),
    ),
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
    ),
    ConditionTag::new(
        Tag::flag("bNoIllusionary", "The caster is not an illusion.").also(&["bNoIllusion"]),
        IfSet(&unit::ILLUSION, false),
    ),
    ConditionTag::new(
        Tag::flag(
            "bIgnoreHasCasted",
            "The caster may have cast already this turn.",
        ),
        IfClear(&unit::HAS_CAST, false),
    )
    .passing()
    .implied(),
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
        Tag::id(
            "CivilizationPrereq",
            Family::Civilization,
            "The player is of this civilization.",
        ),
        OneOf(&owner::CIVILIZATION),
    ),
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
        .rechecked()
        .implied(),
];
