//! The handles by which scripts hold units, plots, cities and players.

use spellwright_core::{City, Player, PlayerId, Pos, TeamId, Tile, Unit, UnitId};
use spellwright_py2::{Error, Handle, Value};

use super::table::{Answer, Argument, Receiver, THE_METHOD, mismatch};
use super::{Game, crash, enums};

const NULL: [i32; 2] = [-1, -1];

pub(super) fn object(class: &'static str, data: [i32; 2]) -> Value {
    Handle { class, data }.into()
}

/// `CyMap()` and its like, or `PlayerTypes(3)`, which is as good as its number.
pub(super) fn construct(class: &'static str, arguments: &[Value]) -> Result<Value, Error> {
    let number = |index: usize| arguments.get(index).and_then(Value::as_int);
    if enums::CLASSES.contains(&class) {
        let value = number(0).or(arguments.is_empty().then_some(0));
        return value
            .map(Value::from)
            .ok_or_else(|| mismatch("a whole number", arguments.first()));
    }
    Ok(object(class, NULL))
}

macro_rules! references {
    ($($(#[$doc:meta])* $name:ident($type:ty) = $class:literal, $data:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) struct $name(pub $type);

        impl $name {
            pub const CLASS: &'static str = $class;
        }

        impl Answer for $name {
            fn answer(self) -> Value {
                let data: fn($type) -> Option<[i32; 2]> = $data;
                object(Self::CLASS, data(self.0).unwrap_or(NULL))
            }

            fn null() -> Value {
                object(Self::CLASS, NULL)
            }
        }
    )*};
}

references! {
    UnitRef(Option<UnitId>) = "CyUnit", |id| Some([id?.0 as i32, 0]);
    /// Every unit is a group of its own.
    GroupRef(UnitId) = "CySelectionGroup", |id| Some([id.0 as i32, 0]);
    Plot(Option<Pos>) = "CyPlot", |at| Some([at?.x, at?.y]);
    CityRef(Option<Pos>) = "CyCity", |at| Some([at?.x, at?.y]);
    /// An area is known by its first tile.
    AreaRef(Option<Pos>) = "CyArea", |at| Some([at?.x, at?.y]);
    PlayerRef(PlayerId) = "CyPlayer", |id| Some([id.0.into(), 0]);
    TeamRef(TeamId) = "CyTeam", |id| Some([id.0.into(), 0]);
}

/// A tile and where it is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub at: Pos,
    pub tile: Tile,
}

impl Receiver for Place {
    fn find(game: &Game, [x, y]: [i32; 2]) -> Option<Self> {
        let at = Some(Pos::new(x, y)).filter(|&at| game.world().map().contains(at))?;
        Some(game.place(at))
    }
}

impl Receiver for Unit {
    fn find(game: &Game, [id, _]: [i32; 2]) -> Option<Self> {
        game.unit(UnitId(id.try_into().ok()?))
    }
}

impl Receiver for City {
    fn find(game: &Game, [x, y]: [i32; 2]) -> Option<Self> {
        let at = Some(Pos::new(x, y)).filter(|&at| game.world().map().contains(at))?;
        Some(game.world().city(at)?.into_owned())
    }
}

impl Receiver for Player {
    fn find(game: &Game, [id, _]: [i32; 2]) -> Option<Self> {
        Some(game.player(PlayerId(game.slot(id)?)))
    }
}

impl Receiver for TeamId {
    fn find(game: &Game, [id, _]: [i32; 2]) -> Option<Self> {
        game.slot(id).map(TeamId)
    }
}

/// Declares an object as an argument. As an `Option` it may be `None` or a null object.
macro_rules! arguments {
    ($($type:ty = $class:expr;)*) => {$(
        impl Argument for Option<$type> {
            fn read(game: &Game, value: Option<&Value>) -> Result<Self, Error> {
                match value.and_then(Value::as_handle) {
                    Some(handle) if handle.class == $class => Ok(<$type>::find(game, handle.data)),
                    _ if value.is_some_and(Value::is_none) => Ok(None),
                    _ => Err(mismatch(&format!("a {}", $class), value)),
                }
            }
        }

        impl Argument for $type {
            fn read(game: &Game, value: Option<&Value>) -> Result<Self, Error> {
                let null = || crash(format_args!("{THE_METHOD} with a null {}", $class));
                <Option<Self>>::read(game, value)?.ok_or_else(null)
            }
        }
    )*};
}

arguments! {
    Unit = UnitRef::CLASS;
    Place = Plot::CLASS;
    City = CityRef::CLASS;
}

impl Game<'_, '_> {
    pub(super) fn place(&self, at: Pos) -> Place {
        let tile = self.world().tile(at);
        Place { at, tile }
    }

    /// Coordinates as the map reads them: across its wrap, or nowhere.
    pub(super) fn position(&self, x: i32, y: i32) -> Option<Pos> {
        self.world().map().offset(Pos::new(0, 0), x, y)
    }

    /// A slot without a living player still answers, as a player who has nothing.
    pub(super) fn player(&self, id: PlayerId) -> Player {
        let living = self.world().player(id).map(|it| it.into_owned());
        living.unwrap_or_else(|| {
            let mut nobody = Player::new(id, TeamId(id.0));
            nobody.human = false;
            nobody
        })
    }

    pub(super) fn team_of(&self, player: PlayerId) -> TeamId {
        self.world().team_of(player).unwrap_or(TeamId(player.0))
    }

    pub(super) fn members(&self, team: TeamId) -> Vec<PlayerId> {
        let mut players = self.world().player_ids();
        players.retain(|&it| self.team_of(it) == team);
        players
    }

    /// A player's living units, oldest first.
    pub(super) fn unit_ids(&self, owner: PlayerId) -> Vec<UnitId> {
        let mut ids = Vec::new();
        self.world().units_of(owner, &mut |unit| ids.push(unit.id));
        ids.sort_unstable();
        self.charge(ids.len());
        ids
    }

    pub(super) fn units(&self, owner: PlayerId) -> impl Iterator<Item = Unit> {
        self.unit_ids(owner)
            .into_iter()
            .filter_map(|id| self.unit(id))
    }

    pub(super) fn all_cities(&self) -> Vec<City> {
        let (world, mut cities) = (self.world(), Vec::new());
        world.city_tiles(&mut |at| cities.extend(world.city(at).map(|it| it.into_owned())));
        self.charge(cities.len());
        cities
    }

    pub(super) fn cities(&self, owner: PlayerId) -> Vec<City> {
        let mut cities = self.all_cities();
        cities.retain(|city| city.owner == owner);
        cities
    }

    pub(super) fn count_tiles(&self, test: impl Fn(Place) -> bool) -> usize {
        let map = self.world().map();
        self.charge(map.tile_count());
        map.tiles().filter(|&at| test(self.place(at))).count()
    }
}
