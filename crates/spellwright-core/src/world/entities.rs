//! The things in a world, as plain values.

use std::fmt;

use crate::language::EntityKind;
use crate::{
    BonusId, BuildingId, CivilizationId, CorporationId, FeatureId, GameOptionId, GameSpeedId,
    HandicapId, IdSet, ImprovementId, PlotId, Pos, PromotionId, ReligionId, RouteId, SpellId,
    TerrainId, TraitId, UnitTypeId, VoteId, VoteSourceId,
};

/// The damage at which a unit dies.
pub const MAX_HIT_POINTS: i32 = 100;

/// Identifies a unit in its world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitId(pub u32);

/// A player's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub u8);

/// A team's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TeamId(pub u8);

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for TeamId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Something that an effect can address. A tile, its city and its units are separate entities.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Entity {
    /// A unit.
    Unit(UnitId),
    /// The tile at a position.
    Tile(Pos),
    /// The city at a position.
    City(Pos),
    /// A player.
    Player(PlayerId),
}

impl Entity {
    pub(crate) fn kind(self) -> EntityKind {
        match self {
            Self::Unit(_) => EntityKind::Unit,
            Self::Tile(_) => EntityKind::Tile,
            Self::City(_) => EntityKind::City,
            Self::Player(_) => EntityKind::Player,
        }
    }
}

/// A tile, without its city and units.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// Peak, hills, flat land or water.
    pub plot: PlotId,
    /// Its terrain.
    pub terrain: TerrainId,
    /// Its feature.
    pub feature: Option<FeatureId>,
    /// Its improvement.
    pub improvement: Option<ImprovementId>,
    /// Its bonus.
    pub bonus: Option<BonusId>,
    /// Its route.
    pub route: Option<RouteId>,
    /// Whether a river runs along it or past one of its corners.
    pub river: bool,
    /// Whether a river runs along it.
    pub riverside: bool,
    /// The player within whose borders it lies.
    pub owner: Option<PlayerId>,
}

impl Tile {
    /// A bare, unowned tile.
    pub fn new(plot: PlotId, terrain: TerrainId) -> Self {
        Self {
            plot,
            terrain,
            feature: None,
            improvement: None,
            bonus: None,
            route: None,
            river: false,
            riverside: false,
            owner: None,
        }
    }

    /// Whether it is water. Only the plot type decides, never the terrain.
    pub fn is_water(&self) -> bool {
        self.plot == PlotId::OCEAN
    }
}

/// A unit. [`Catalog::new_unit`](crate::Catalog::new_unit) makes one as the game would.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Unit {
    /// Its id, which its world assigns.
    pub id: UnitId,
    /// Its type.
    pub unit_type: UnitTypeId,
    /// Its owner, whether or not it hides its nationality.
    pub owner: PlayerId,
    /// Where it stands.
    pub at: Pos,
    /// All its promotions, free ones included.
    pub promotions: IdSet<PromotionId>,
    /// Its level, from 1.
    pub level: i32,
    /// Its experience.
    pub experience: i32,
    /// Hit points lost, of 100.
    pub damage: i32,
    /// Its own defence strength, where that replaces its type's.
    pub base_defence: Option<i32>,
    /// Whether it has cast this turn.
    pub has_cast: bool,
    /// Turns until it can move and cast again.
    pub immobile: i32,
    /// Turns left to live; 0 for a permanent unit.
    pub duration: i32,
    /// Its religion.
    pub religion: Option<ReligionId>,
    /// Whether it still has the extra life that its type grants.
    pub extra_life: bool,
    /// The delayed spell that lands when `immobile` reaches 0.
    pub pending_spell: Option<SpellId>,
    /// The caster that summoned it.
    pub summoner: Option<UnitId>,
}

impl Unit {
    /// A healthy level 1 unit without any promotion.
    pub fn new(unit_type: UnitTypeId, owner: PlayerId, at: Pos) -> Self {
        Self {
            unit_type,
            owner,
            at,
            level: 1,
            ..Self::default()
        }
    }
}

/// A city. A tile has one at most, so its position identifies it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct City {
    /// Where it stands.
    pub at: Pos,
    /// Its owner.
    pub owner: PlayerId,
    /// Its size.
    pub population: i32,
    /// Whether it is its owner's capital.
    pub capital: bool,
    /// Its buildings.
    pub buildings: IdSet<BuildingId>,
    /// Its religions.
    pub religions: IdSet<ReligionId>,
    /// Its corporations.
    pub corporations: IdSet<CorporationId>,
    /// The percent of defence that it has from its culture and from forts nearby.
    pub surrounding_defence: i32,
    /// The percent of its defence that has been bombarded away.
    pub defence_damage: i32,
    /// Whether it is under occupation, and so without defence.
    pub occupied: bool,
}

impl City {
    /// An empty city of size 1.
    pub fn new(owner: PlayerId, at: Pos) -> Self {
        Self {
            at,
            owner,
            population: 1,
            ..Self::default()
        }
    }
}

/// A living player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Player {
    /// Its number.
    pub id: PlayerId,
    /// Its team.
    pub team: TeamId,
    /// Its civilization.
    pub civilization: Option<CivilizationId>,
    /// Its state religion.
    pub state_religion: Option<ReligionId>,
    /// Its treasury.
    pub gold: i32,
    /// Whether a person plays it.
    pub human: bool,
    /// Its difficulty level, which selects the overrides of its spells.
    pub handicap: Option<HandicapId>,
    /// Its traits.
    pub traits: IdSet<TraitId>,
    /// The councils of which it is a full member.
    pub councils: IdSet<VoteSourceId>,
    /// Whether it has cast its one world spell, or gets none, as rebels and puppet states do.
    pub world_spell_used: bool,
    /// Turns without production.
    pub disable_production: i32,
    /// Turns without research.
    pub disable_research: i32,
    /// Turns without spells other than abilities.
    pub disable_spellcasting: i32,
}

impl Player {
    /// A human player who has nothing.
    pub fn new(id: PlayerId, team: TeamId) -> Self {
        Self {
            id,
            team,
            human: true,
            ..Self::default()
        }
    }
}

/// What holds for the whole game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// Its speed. Without one, nothing is scaled.
    pub speed: Option<GameSpeedId>,
    /// The options that are switched on.
    pub options: IdSet<GameOptionId>,
    /// The votes whose outcome is "yes".
    pub votes_passed: IdSet<VoteId>,
}

/// How two different teams stand with each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Relation {
    /// They are at war.
    pub at_war: bool,
    /// Their war or peace can never change.
    pub permanent: bool,
    /// One is the other's vassal.
    pub vassalage: bool,
}
