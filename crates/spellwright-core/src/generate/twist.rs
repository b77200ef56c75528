//! The ways in which a generated world can differ from the plain one.

use crate::{Datum, Detail, Family, Id, PlayerId, Pos, TeamId, UnitTypeId};

/// Twists that make sense together, such as a city and a building in it.
pub(super) type Idea = Vec<Twist>;

/// One difference. Of two that contradict each other, the later wins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Twist {
    /// The caster stands here, not in the middle of the map.
    Stand(Pos),
    /// East joins west.
    Wrap,
    Caster(Mark),
    Unit(Extra),
    Tile(Spot, Mark),
    /// Who owns the land.
    Border(Spot, Option<Side>),
    /// A further city.
    Found(Offset, Side),
    /// It does nothing where there is no city.
    City(Site, Mark),
    Player(Side, Mark),
    Game(Mark),
}

/// A unit besides the caster and the garrisons.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Extra {
    pub side: Side,
    pub site: Site,
    pub unit_type: UnitTypeId,
    pub marks: Vec<Mark>,
}

/// Something that a unit, tile, city, player or game has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Has(Family, u32),
    Amount(Gauge, i32),
    Is(State),
    /// A detail, its item and its value.
    Detail(Detail, Datum, Datum),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gauge {
    Damage,
    Level,
    Experience,
    Duration,
    Immobile,
    Population,
    Gold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    // Of a unit.
    HasCast,
    CastersSummon,
    CastersSummoner,
    /// It stands among its enemies, as an invisible unit can.
    Lurks,
    // Of a tile.
    River,
    TemporaryTerrain,
    Bare,
    // Of a city.
    Occupied,
    Capital,
    // Of a player.
    Computer,
    Human,
    NoCapital,
    NoCity,
    AtWar,
    AtPeace,
    // Of the game.
    HeroesFallen,
}

/// The players, by how they stand to the caster in the plain world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Own,
    Teammate,
    Enemy,
    Neutral,
    Barbarian,
}

/// Tiles east and north of the caster.
pub(super) type Offset = (i32, i32);
pub(super) const HERE: Offset = (0, 0);
pub(super) const EAST: Offset = (1, 0);
pub(super) const NORTH: Offset = (0, 1);
pub(super) const NORTH_EAST: Offset = (1, 1);
pub(super) const WEST: Offset = (-1, 0);
pub(super) const TWO_EAST: Offset = (2, 0);

/// One tile or several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    At(Offset),
    /// The caster's tile and all within two steps.
    Region,
}

/// Where a unit or city is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Site {
    At(Offset),
    /// Where the plain world has this side's capital.
    Home(Side),
}

impl Side {
    pub const ALL: [Self; 5] = [
        Self::Own,
        Self::Teammate,
        Self::Enemy,
        Self::Neutral,
        Self::Barbarian,
    ];

    pub fn player(self) -> PlayerId {
        PlayerId(match self {
            Self::Barbarian => Detail::Barbarians.default_value().number() as u8,
            civilized => civilized as u8,
        })
    }

    pub fn team(self) -> TeamId {
        match self {
            Self::Teammate => Self::Own.team(),
            other => TeamId(other.player().0),
        }
    }

    /// A tile beside the caster where this side's units meet none that they would fight.
    pub fn flank(self) -> Offset {
        match self {
            Self::Own | Self::Teammate => WEST,
            Self::Enemy => EAST,
            Self::Neutral => NORTH,
            Self::Barbarian => NORTH_EAST,
        }
    }
}

impl Mark {
    pub fn id<I: Id>(id: I) -> Self {
        Self::Has(I::FAMILY, id.index())
    }

    /// A detail without an item.
    pub fn detail(detail: Detail, value: impl Into<Datum>) -> Self {
        Self::Detail(detail, 0.into(), value.into())
    }
}

impl Twist {
    pub fn unit(side: Side, at: Offset, unit_type: UnitTypeId, marks: &[Mark]) -> Self {
        Self::Unit(Extra {
            side,
            site: Site::At(at),
            unit_type,
            marks: marks.to_vec(),
        })
    }

    pub fn tile(at: Offset, mark: Mark) -> Self {
        Self::Tile(Spot::At(at), mark)
    }

    pub fn city(at: Offset, mark: Mark) -> Self {
        Self::City(Site::At(at), mark)
    }

    pub fn founds_city_under_caster(&self) -> bool {
        matches!(self, Self::Found(HERE, _))
    }
}
