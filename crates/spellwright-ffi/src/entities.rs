//! The things in a world, as the host describes them. Each struct comes filled with defaults, so a
//! host sets only what it has, and fields that a later version adds at the end do no harm.

use std::ffi::c_int;

use spellwright_core::{PlotId, Unit};

use crate::values::{SW_NONE, SwList, c_id, c_option};

/// What holds for the whole game.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwGame {
    /// Without one, nothing is scaled.
    pub speed: c_int,
    /// The game options that are on.
    pub options: SwList,
    /// The votes whose outcome is "yes".
    pub votes_passed: SwList,
}

/// A tile. By default it is flat, bare and unowned.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwTile {
    /// 0 is a peak, 1 hills, 2 flat land and 3 water.
    pub plot: c_int,
    /// Its terrain.
    pub terrain: c_int,
    /// Its feature.
    pub feature: c_int,
    /// Its improvement.
    pub improvement: c_int,
    /// Its bonus.
    pub bonus: c_int,
    /// Its route.
    pub route: c_int,
    /// Whether a river runs along it or past one of its corners.
    pub river: c_int,
    /// Whether a river runs along it.
    pub riverside: c_int,
    /// The player within whose borders it lies.
    pub owner: c_int,
}

/// A unit. By default it is healthy, of level 1, and has nothing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwUnit {
    /// Its type.
    pub unit_type: c_int,
    /// Its player.
    pub owner: c_int,
    /// Its column.
    pub x: c_int,
    /// Its row, from the south.
    pub y: c_int,
    /// All of them, free ones included.
    pub promotions: SwList,
    /// From 1.
    pub level: c_int,
    /// Its experience.
    pub experience: c_int,
    /// Hit points lost, of 100.
    pub damage: c_int,
    /// Its own defence strength, or `SW_NONE` for its type's.
    pub base_defence: c_int,
    /// Whether it has cast this turn.
    pub has_cast: c_int,
    /// Turns until it can move and cast again.
    pub immobile: c_int,
    /// Turns left to live; 0 for a permanent unit.
    pub duration: c_int,
    /// Its religion.
    pub religion: c_int,
    /// Whether it still has the extra life that its type grants.
    pub extra_life: c_int,
    /// The delayed spell that lands when `immobile` reaches 0.
    pub pending_spell: c_int,
    /// The unit that summoned it.
    pub summoner: c_int,
}

/// A city. By default it is empty, and of size 1.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwCity {
    /// Its player.
    pub owner: c_int,
    /// Its size.
    pub population: c_int,
    /// Whether it is its owner's capital.
    pub capital: c_int,
    /// Its buildings.
    pub buildings: SwList,
    /// Its religions.
    pub religions: SwList,
    /// Its corporations.
    pub corporations: SwList,
    /// The percent of defence from its culture and from forts nearby.
    pub surrounding_defence: c_int,
    /// The percent of its defence that has been bombarded away.
    pub defence_damage: c_int,
    /// Whether it is in disorder.
    pub occupied: c_int,
}

/// A living player. By default it is human, has nothing, and is in the team of its own number.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SwPlayer {
    /// Its team.
    pub team: c_int,
    /// Its civilization.
    pub civilization: c_int,
    /// Its state religion.
    pub state_religion: c_int,
    /// Its treasury.
    pub gold: c_int,
    /// Whether a person plays it.
    pub human: c_int,
    /// Its difficulty level.
    pub handicap: c_int,
    /// Its traits.
    pub traits: SwList,
    /// The councils of which it is a full member.
    pub councils: SwList,
    /// Whether it has cast its world spell, or gets none.
    pub world_spell_used: c_int,
    /// Turns without production.
    pub disable_production: c_int,
    /// Turns without research.
    pub disable_research: c_int,
    /// Turns without spells other than abilities.
    pub disable_spellcasting: c_int,
}

impl SwGame {
    pub(crate) const USUAL: Self = Self {
        speed: SW_NONE,
        options: SwList::EMPTY,
        votes_passed: SwList::EMPTY,
    };
}

impl SwTile {
    pub(crate) fn usual() -> Self {
        Self {
            plot: c_id(PlotId::LAND),
            terrain: 0,
            feature: SW_NONE,
            improvement: SW_NONE,
            bonus: SW_NONE,
            route: SW_NONE,
            river: 0,
            riverside: 0,
            owner: SW_NONE,
        }
    }
}

impl SwUnit {
    pub(crate) fn usual() -> Self {
        Self::of(
            &Unit::new(Default::default(), Default::default(), Default::default()),
            &[],
        )
    }

    /// It points into `promotions`.
    pub(crate) fn of(unit: &Unit, promotions: &[c_int]) -> Self {
        Self {
            unit_type: c_id(unit.unit_type),
            owner: unit.owner.0.into(),
            x: unit.at.x,
            y: unit.at.y,
            promotions: SwList::of(promotions),
            level: unit.level,
            experience: unit.experience,
            damage: unit.damage,
            base_defence: unit.base_defence.unwrap_or(SW_NONE),
            has_cast: unit.has_cast.into(),
            immobile: unit.immobile,
            duration: unit.duration,
            religion: c_option(unit.religion),
            extra_life: unit.extra_life.into(),
            pending_spell: c_option(unit.pending_spell),
            summoner: unit.summoner.map_or(SW_NONE, |it| it.0 as c_int),
        }
    }
}

impl SwCity {
    pub(crate) const USUAL: Self = Self {
        owner: 0,
        population: 1,
        capital: 0,
        buildings: SwList::EMPTY,
        religions: SwList::EMPTY,
        corporations: SwList::EMPTY,
        surrounding_defence: 0,
        defence_damage: 0,
        occupied: 0,
    };
}

impl SwPlayer {
    pub(crate) fn usual(team: c_int) -> Self {
        Self {
            team,
            civilization: SW_NONE,
            state_religion: SW_NONE,
            gold: 0,
            human: 1,
            handicap: SW_NONE,
            traits: SwList::EMPTY,
            councils: SwList::EMPTY,
            world_spell_used: 0,
            disable_production: 0,
            disable_research: 0,
            disable_spellcasting: 0,
        }
    }
}
