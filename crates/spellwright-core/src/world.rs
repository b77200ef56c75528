//! The game state that spells read, and the changes that they ask for.

mod change;
mod detail;
mod entities;
mod map;
mod memory;
mod standing;
mod state;
mod tally;

use std::borrow::Cow;

pub use change::{Change, CityChange, PlayerChange, Request, Shift, TileChange, UnitChange};
pub use detail::{Datum, Detail, DetailKey, Holder, Meaning};
pub use entities::{
    City, Entity, Game, MAX_HIT_POINTS, Player, PlayerId, Relation, TeamId, Tile, Unit, UnitId,
};
pub use map::{MapShape, Pos};
pub use memory::MemoryWorld;
pub use standing::Standing;
pub(crate) use state::State;
pub use tally::Tally;

use crate::TechId;

/// A read-only view of a game. A host implements it over its own data; [`MemoryWorld`] is ready
/// made. The engine never writes: it returns [`Change`]s for the host to apply.
pub trait World {
    /// The map's size and wrap.
    fn map(&self) -> MapShape;

    /// The speed, options and votes.
    fn game(&self) -> Cow<'_, Game>;

    /// The tile at a position on the map.
    fn tile(&self, at: Pos) -> Tile;

    /// The city on a tile.
    fn city(&self, at: Pos) -> Option<Cow<'_, City>>;

    /// A unit, unless it is dead.
    fn unit(&self, id: UnitId) -> Option<Cow<'_, Unit>>;

    /// Visits the units on a tile, in stack order.
    fn units_at(&self, at: Pos, visit: &mut dyn FnMut(UnitId));

    /// An id above that of every unit. A cast numbers the units it creates from here.
    fn next_unit_id(&self) -> UnitId;

    /// A player, unless it is dead or was never in the game.
    fn player(&self, id: PlayerId) -> Option<Cow<'_, Player>>;

    /// Visits the living players, by rising number.
    fn players(&self, visit: &mut dyn FnMut(PlayerId));

    /// How two different teams stand. The order must not matter.
    fn relation(&self, a: TeamId, b: TeamId) -> Relation;

    /// Whether a team knows a technology.
    fn knows(&self, team: TeamId, tech: TechId) -> bool;

    /// How many there are of something.
    ///
    /// The default searches the whole map, remembers nothing that is gone and connects no bonus.
    /// A host that keeps counts should answer from them.
    fn count(&self, tally: Tally) -> i32 {
        tally.count_by_search(self)
    }

    /// Where a player's capital is. The default looks at every [city](Self::city_tiles).
    fn capital(&self, owner: PlayerId) -> Option<Pos> {
        let is_capital = |city: Cow<'_, City>| city.capital && city.owner == owner;
        let mut found = None;
        self.city_tiles(&mut |at| {
            found = found.or_else(|| self.city(at).is_some_and(is_capital).then_some(at))
        });
        found
    }

    /// Visits a player's units, in any order. The default searches the whole map.
    fn units_of(&self, owner: PlayerId, visit: &mut dyn FnMut(&Unit)) {
        for at in self.map().tiles() {
            self.units_at(at, &mut |id| {
                if let Some(unit) = self.unit(id).filter(|unit| unit.owner == owner) {
                    visit(&unit);
                }
            });
        }
    }

    /// Visits the tiles that have a city, in order. The default searches the whole map.
    fn city_tiles(&self, visit: &mut dyn FnMut(Pos)) {
        let tiles = self.map().tiles();
        tiles.filter(|&at| self.city(at).is_some()).for_each(visit);
    }

    /// A detail, if the host keeps it and it is set. The default keeps none.
    fn detail(&self, _key: &DetailKey) -> Option<Datum> {
        None
    }

    /// The team of a living player. The engine asks this when the rest of it does not matter.
    fn team_of(&self, player: PlayerId) -> Option<TeamId> {
        self.player(player).map(|player| player.team)
    }

    /// Whether a tile is water. The engine asks this when the rest of the tile does not matter.
    fn is_water(&self, at: Pos) -> bool {
        self.tile(at).is_water()
    }

    /// Whether a tile holds a unit whose owner passes `test`. The engine asks this when the rest
    /// of the units does not matter.
    fn any_unit_owner(&self, at: Pos, test: &dyn Fn(PlayerId) -> bool) -> bool {
        let mut found = false;
        self.units_at(at, &mut |id| {
            found = found || self.unit(id).is_some_and(|unit| test(unit.owner));
        });
        found
    }
}

impl dyn World + '_ {
    /// The units on a tile, in stack order.
    pub fn stack(&self, at: Pos) -> Vec<UnitId> {
        let mut stack = Vec::new();
        self.units_at(at, &mut |id| stack.push(id));
        stack
    }

    /// A detail, or its default.
    pub fn value(&self, key: &DetailKey) -> Datum {
        self.detail(key)
            .unwrap_or_else(|| key.detail.default_value())
    }

    /// The same, for a detail that is a number or a flag.
    pub fn number(&self, key: &DetailKey) -> i32 {
        self.value(key).number()
    }

    pub(crate) fn any_unit_at(&self, at: Pos, test: impl Fn(&Unit) -> bool) -> bool {
        let mut found = false;
        self.units_at(at, &mut |id| {
            found = found || self.unit(id).is_some_and(|unit| test(&unit));
        });
        found
    }

    /// The living players, by rising number.
    pub fn player_ids(&self) -> Vec<PlayerId> {
        let mut ids = Vec::new();
        self.players(&mut |id| ids.push(id));
        ids
    }
}
