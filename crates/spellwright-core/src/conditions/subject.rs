//! What a condition or a part is looking at.

use crate::mechanics::UnitView;
use crate::spell::Rule;
use crate::world::State;
use crate::{Catalog, City, Player, PlayerId, Pos, Standing, Tile, Unit, World};

/// The caster, its player, its spell and their world as they were when the cast began.
#[derive(Clone, Copy)]
pub(crate) struct Caster<'a> {
    pub unit: &'a Unit,
    pub player: &'a Player,
    pub rule: &'a Rule,
    pub world: &'a dyn World,
}

/// The world as it is now, and who is casting in it.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub catalog: &'a Catalog,
    pub world: &'a dyn World,
    pub caster: Caster<'a>,
}

/// One entity in a scene.
pub(crate) struct Subject<'a> {
    pub scene: Scene<'a>,
    pub owner: Option<PlayerId>,
    /// Its tile. A player is taken to be where the caster is.
    pub at: Pos,
    pub unit: Option<&'a Unit>,
}

impl<'a> Scene<'a> {
    pub fn of_caster(self) -> Subject<'a> {
        self.of_unit(self.caster.unit)
    }

    pub fn of_unit(self, unit: &'a Unit) -> Subject<'a> {
        Subject {
            scene: self,
            owner: Some(unit.owner),
            at: unit.at,
            unit: Some(unit),
        }
    }

    pub fn of_tile(self, at: Pos, tile: Tile) -> Subject<'a> {
        Subject {
            scene: self,
            owner: tile.owner,
            at,
            unit: None,
        }
    }

    /// The subject for an entity, unless it is gone.
    pub fn of(self, state: &'a State) -> Option<Subject<'a>> {
        let (owner, at) = match state {
            State::Absent => return None,
            State::Unit(unit) => return Some(self.of_unit(unit)),
            State::Tile(at, tile) => return Some(self.of_tile(*at, *tile)),
            State::City(city) => (Some(city.owner), city.at),
            State::Player(player) => (Some(player.id), self.caster.unit.at),
        };
        Some(Subject {
            scene: self,
            owner,
            at,
            unit: None,
        })
    }

    pub fn caster_view(self) -> UnitView<'a> {
        self.catalog.view(self.caster.unit)
    }

    /// How an owner stood when the cast began: a war that a script declares ends no immunity.
    pub fn standing(self, owner: PlayerId) -> Standing {
        Standing::of(owner, self.caster.player.id, self.caster.world)
    }
}

impl<'a> Subject<'a> {
    /// How its owner stands to the caster, if it has one.
    pub fn standing(&self) -> Option<Standing> {
        let standing = self.scene.standing(self.owner?);
        let is_unmasked = standing == Standing::Neutral
            && self.scene.caster.rule.hidden_are_enemies
            && self.read_unit(|unit| unit.is_hostile_to_all(self.scene.world));
        Some(if is_unmasked {
            Standing::Enemy
        } else {
            standing
        })
    }

    pub fn tile(&self) -> Tile {
        self.scene.world.tile(self.at)
    }

    pub fn view(&self) -> Option<UnitView<'a>> {
        self.unit.map(|unit| self.scene.catalog.view(unit))
    }

    /// Reads the unit, or gives the default where there is none. Likewise the next two.
    pub fn read_unit<T: Default>(&self, read: impl FnOnce(UnitView) -> T) -> T {
        self.view().map(read).unwrap_or_default()
    }

    pub fn read_city<T: Default>(&self, read: impl FnOnce(&City) -> T) -> T {
        self.scene
            .world
            .city(self.at)
            .map(|city| read(&city))
            .unwrap_or_default()
    }

    pub fn read_owner<T: Default>(&self, read: impl FnOnce(&Player) -> T) -> T {
        let owner = self.owner.and_then(|owner| self.scene.world.player(owner));
        owner.map(|owner| read(&owner)).unwrap_or_default()
    }
}
