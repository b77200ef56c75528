//! The filters that we add to the proposal's. They come in pairs: `bX` and `bNoX` for a state,
//! `iMinX` and `iMaxX` for a number, and `XPrereqs` and `XBlocks` for ids.

use super::ConditionTag;
use super::Test::{HasAll, HasNone, IfSet, Labelled, NoneOf, NotAbove, NotBelow, OneOf};
use super::properties::{measures, owner, place, states, unit};
use crate::Family;
use crate::language::Tag;

/// A table of filters, from one line for each tag or pair.
macro_rules! filters {
    (
        states { $($state:literal, $fact:expr, $holds:literal;)* }
        numbers { $($number:literal, $measure:expr, $what:literal;)* }
        lists { $($list:literal, $family:ident, $item:literal, $test:expr, $help:literal;)* }
        $($other:expr;)*
    ) => {
        &[
            $(
                flag(concat!("b", $state), concat!($holds, "."), IfSet(&$fact, true)),
                flag(concat!("bNo", $state), concat!("The opposite of `b", $state, "`."), IfSet(&$fact, false)),
            )*
            $(
                bound(concat!("iMin", $number), concat!("The least ", $what, "."), NotBelow(&$measure)),
                bound(concat!("iMax", $number), concat!("The greatest ", $what, "."), NotAbove(&$measure)),
            )*
            $(ConditionTag::new(Tag::ids($list, Family::$family, $item, $help).ours(), $test),)*
            $($other,)*
        ]
    };
}

const fn flag(name: &'static str, help: &'static str, test: super::Test) -> ConditionTag {
    ConditionTag::new(Tag::flag(name, help).ours(), test)
}

const fn bound(name: &'static str, help: &'static str, test: super::Test) -> ConditionTag {
    ConditionTag::new(Tag::number(name, help).by_default(None).ours(), test)
}

const fn label(name: &'static str, help: &'static str, test: super::Test) -> ConditionTag {
    ConditionTag::new(Tag::text(name, help).ours(), test)
}

pub const UNIT: &[ConditionTag] = filters! {
    states {
        "Caster", states::CASTER, "The unit is the caster";
        "Cast", unit::HAS_CAST, "It has cast this turn";
        "Attacked", states::MADE_ATTACK, "It has attacked this turn";
        "Immortal", states::IMMORTAL, "It has a life to spare";
        "MagicImmune", unit::MAGIC_IMMUNE, "It is immune to magic";
        "FearImmune", states::FEARLESS, "It is immune to fear";
        "HiddenNationality", states::MASKED, "It hides its nationality";
        "IgnoreHide", states::IGNORES_HIDING, "It refuses to be hidden by its surroundings";
        "OnlyDefensive", states::ONLY_DEFENSIVE, "It may not attack";
        "Aboard", states::ABOARD, "A ship carries it";
        "WorldUnit", states::WORLD_UNIT, "The world can have only so many of its class";
        "SpellUnit", unit::SPELL_UNIT, "It is a spell unit, such as a fireball";
        "UnitCombat", states::FIGHTER, "It has a unit combat";
        "UnitReligion", states::BELIEVER, "It has a religion";
    }
    numbers {
        "Damage", measures::DAMAGE, "damage that it has";
        "Level", measures::LEVEL, "level";
        "Experience", measures::EXPERIENCE, "experience";
        "Duration", measures::DURATION, "turns left to live; a permanent unit has 0";
        "ImmobileTimer", measures::IMMOBILE_TIMER, "turns until it can move";
        "Strength", measures::STRENGTH, "strength, with promotions and affinities";
        "Defence", measures::DEFENCE, "defence strength, likewise";
        "Moves", measures::MOVES, "moves in a turn";
        "FortifyTurns", measures::FORTIFY_TURNS, "turns fortified";
        "Cargo", measures::CARGO, "number of units that it carries";
        "FreeCargoSpace", measures::FREE_CARGO_SPACE, "number that it could take on";
    }
    lists {
        "UnitAndBlocks", UnitType, "Unit", NoneOf(&unit::TYPE), "It is of none of these types.";
        "UnitClassAndBlocks", UnitClass, "UnitClass", NoneOf(&unit::CLASS), "It is of none of these classes.";
        "UnitCombatAndBlocks", UnitCombat, "UnitCombat", NoneOf(&unit::COMBAT), "It is of none of these unit combats.";
        "UnitReligionOrPrereqs", Religion, "Religion", OneOf(&unit::RELIGION), "It follows one of these.";
        "UnitReligionAndBlocks", Religion, "Religion", NoneOf(&unit::RELIGION), "It follows none of these.";
    }
};

pub const PLACE: &[ConditionTag] = filters! {
    states {
        "AdjacentToLand", states::NEXT_TO_LAND, "One of the eight tiles around it is land";
        "FreshWater", states::FRESH_WATER, "The tile has fresh water";
        "PermanentImprovement", states::PERMANENT_IMPROVEMENT, "The tile has a `bPermanent` improvement";
        "UniqueImprovement", states::UNIQUE_IMPROVEMENT, "The tile has a `bUnique` improvement";
        "VisibleEnemy", states::VISIBLE_ENEMY, "The caster's player sees an enemy unit on the tile";
        "PythonActive", states::SCRIPTS_ACTIVE, "No script has switched the tile's scripts off";
    }
    numbers {
        "UnitsOnTile", measures::UNITS_ON_TILE, "number of units on the tile";
        "TerrainTurns", measures::TERRAIN_TURNS, "turns left of its temporary terrain; lasting terrain has 0";
        "PlotCounter", measures::PLOT_COUNTER, "plot counter, which turns land to hell";
    }
    lists {
        "TerrainAndBlocks", Terrain, "Terrain", NoneOf(&place::TERRAIN), "The tile has none of these terrains.";
        "ImprovementAndBlocks", Improvement, "Improvement", NoneOf(&place::IMPROVEMENT), "The tile has none of these improvements.";
        "BonusAndBlocks", Bonus, "Bonus", NoneOf(&place::BONUS), "The tile has none of these bonuses.";
        "BuildingAndPrereqs", Building, "Building", HasAll(&place::BUILDINGS), "The tile has a city with all of these.";
        "BuildingAndBlocks", Building, "Building", HasNone(&place::BUILDINGS), "The tile has no city with any of these.";
    }
    flag("bInCity", "The tile has a city.", IfSet(&place::IN_CITY, true));
    flag("bNoRiver", "The opposite of `bRiver`.", IfSet(&place::RIVER, false));
    flag("bNoAdjacentToWater", "The opposite of `bAdjacentToWater`.", IfSet(&place::NEXT_TO_WATER, false));
};

pub const CITY: &[ConditionTag] = filters! {
    states {
        "Settlement", states::SETTLEMENT, "The city is a settlement";
    }
    numbers {
        "AngerTurns", measures::ANGER_TURNS, "turns of anger";
        "HappinessTurns", measures::HAPPINESS_TURNS, "turns of happiness";
        "DisorderTurns", measures::DISORDER_TURNS, "turns of disorder";
    }
    lists {
        "ReligionAndPrereqs", Religion, "Religion", HasAll(&states::CITY_RELIGIONS), "The city has all of these.";
        "ReligionAndBlocks", Religion, "Religion", HasNone(&states::CITY_RELIGIONS), "The city has none of these.";
    }
    bound("iMaxPopulation", "The city is at most this large.", NotAbove(&measures::POPULATION));
};

pub const OWNER: &[ConditionTag] = filters! {
    states {
        "Human", owner::HUMAN, "Its owner is a human player";
        "Barbarian", states::BARBARIAN, "It belongs to the barbarians";
        "BarbarianWar", states::FIGHTS_BARBARIANS, "Its owner is at war with the barbarians";
        "OwnerCapital", states::HAS_CAPITAL, "Its owner has a capital";
        "StateReligion", states::HAS_STATE_RELIGION, "Its owner has a state religion";
    }
    numbers {
        "Gold", measures::GOLD, "gold of its owner";
        "Cities", measures::CITIES, "number of its owner's cities";
        "Units", measures::UNITS, "number of its owner's units";
        "Wars", measures::WARS, "number of its owner's wars, the barbarians aside";
        "GoldenAgeTurns", measures::GOLDEN_AGE_TURNS, "turns left of its owner's golden age";
        "GreatPeople", measures::GREAT_PEOPLE, "number of great people that its owner has had";
        "CivCounter", measures::CIV_COUNTER, "civilization counter of its owner";
        "ClassUnits", measures::CLASS_UNITS, "number of its owner's units of the `CountedUnitClass`";
        "BonusCopies", measures::BONUS_COPIES, "number of its owner's copies of the `CountedBonus`";
        "Armageddon", measures::ARMAGEDDON, "Armageddon counter, from 0 to 100";
        "Turn", measures::TURN, "turn of the game";
    }
    lists {
        "CivilizationOrPrereqs", Civilization, "Civilization", OneOf(&owner::CIVILIZATION), "Its owner is of one of these.";
        "CivilizationAndBlocks", Civilization, "Civilization", NoneOf(&owner::CIVILIZATION), "Its owner is of none of these.";
        "StateReligionOrPrereqs", Religion, "Religion", OneOf(&owner::STATE_RELIGION), "Its owner has one of these as its state religion.";
        "StateReligionAndBlocks", Religion, "Religion", NoneOf(&owner::STATE_RELIGION), "Its owner has none of these as its state religion.";
        "TechAndPrereqs", Tech, "Tech", HasAll(&owner::TECHS), "Its owner knows all of these.";
        "TechAndBlocks", Tech, "Tech", HasNone(&owner::TECHS), "Its owner knows none of these.";
        "TraitAndPrereqs", Trait, "Trait", HasAll(&states::TRAITS), "Its owner has all of these.";
        "TraitAndBlocks", Trait, "Trait", HasNone(&states::TRAITS), "Its owner has none of these.";
        "CivicAndPrereqs", Civic, "Civic", HasAll(&states::CIVICS), "Its owner runs all of these.";
        "CivicAndBlocks", Civic, "Civic", HasNone(&states::CIVICS), "Its owner runs none of these.";
        "GameOptionAndPrereqs", GameOption, "GameOption", HasAll(&states::OPTIONS), "All of these options are on.";
        "GameOptionAndBlocks", GameOption, "GameOption", HasNone(&states::OPTIONS), "None of these options is on.";
    }
    label("FeatPrereq", "Its owner has this feat, such as `FEAT_TRUST`.", Labelled(&states::FEATS, true));
    label("FeatBlock", "Its owner lacks this feat.", Labelled(&states::FEATS, false));
    label("AlignmentPrereq", "Its owner has this alignment.", Labelled(&states::ALIGNMENT, true));
    label("AlignmentBlock", "Its owner has another alignment.", Labelled(&states::ALIGNMENT, false));
};
