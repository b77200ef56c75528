//! Where a spell may put a unit. Closed borders and invisibility are not modelled.

use super::Mechanics;
use super::yields::{body_of_water, is_impassable};
use crate::{Catalog, PlayerId, Pos, Standing, Unit, World};

impl Mechanics<'_> {
    /// Whether a unit that would fight `player` stands on a tile.
    pub fn has_enemy(self, at: Pos, player: PlayerId) -> bool {
        self.world.any_unit_at(at, |unit| {
            match Standing::of(unit.owner, player, self.world) {
                Standing::Enemy => true,
                Standing::Neutral => self.catalog.view(unit).is_hostile_to_all(self.world),
                Standing::Own | Standing::Teammate => false,
            }
        })
    }

    /// Whether a unit could move to a tile without attacking.
    pub fn can_enter(self, unit: &Unit, at: Pos) -> bool {
        let (catalog, world) = (self.catalog, self.world);
        let (view, tile) = (catalog.view(unit), world.tile(at));
        let would_fight = |owner| match Standing::of(owner, unit.owner, world) {
            Standing::Enemy => true,
            Standing::Neutral => view.is_hostile_to_all_at(world, at),
            Standing::Own | Standing::Teammate => false,
        };
        let is_port = || {
            has_shelter(catalog, world, at, unit.owner)
                && tile.owner.is_some_and(|owner| !would_fight(owner))
                && world.map().neighbours(at).any(|near| world.is_water(near))
        };
        let suits_domain = if view.info().ship {
            tile.is_water() || is_port()
        } else {
            !tile.is_water()
        };
        let is_passable = (suits_domain || view.any(|promotion| promotion.walks_on_water))
            && !is_impassable(catalog, &tile);
        (is_passable || view.any(|promotion| promotion.flying))
            && !world.city(at).is_some_and(|city| would_fight(city.owner))
            && !world.any_unit_owner(at, &would_fight)
            && !self.has_enemy(at, unit.owner)
    }

    /// A neighbouring tile that a unit can enter. The game looks by rising x and then y, and prefers
    /// the unit's own land mass or body of water; a ship in port prefers any water.
    pub(crate) fn refuge(self, unit: &Unit) -> Option<Pos> {
        let world = self.world;
        let is_preferred = |to: Pos| {
            if world.is_water(unit.at) {
                world.is_water(to) && body_of_water(world, unit.at).any(|it| it == to)
            } else {
                world.is_water(to) == self.catalog.view(unit).info().ship
            }
        };
        let steps = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
        let mut open = steps
            .filter_map(|(dx, dy)| world.map().offset(unit.at, dx, dy))
            .filter(|&at| at != unit.at && self.can_enter(unit, at))
            .peekable();
        let first = open.peek().copied();
        open.find(|&at| is_preferred(at)).or(first)
    }
}

/// Whether a tile has a city, or a fort that is unowned or in land friendly to `player`.
pub fn has_shelter(catalog: &Catalog, world: &dyn World, at: Pos, player: PlayerId) -> bool {
    let tile = world.tile(at);
    let is_fort = |improvement| catalog.improvements[improvement].acts_as_city;
    let is_friendly = |owner| {
        let teams = world.team_of(owner).zip(world.team_of(player));
        teams.is_some_and(|(a, b)| a == b || world.relation(a, b).vassalage)
    };
    (tile.improvement.is_some_and(is_fort) && tile.owner.is_none_or(is_friendly))
        || world.city(at).is_some()
}
