//! What moving costs, in the game's movement points. A river costs nothing to cross here.

use super::{Mechanics, total};
use crate::{Detail, Holder, PlayerId, PlotId, Pos, Standing, Unit};

/// The points in one move.
const MOVE: i32 = 60;
const EXTRA_FOR_HILLS: i32 = 1;

impl Mechanics<'_> {
    /// The points that a unit has in a whole turn.
    pub fn movement_points(self, unit: &Unit) -> i32 {
        self.moves(unit).saturating_mul(MOVE)
    }

    /// The points that it has left this turn; none if it is held or immobile.
    pub fn movement_left(self, unit: &Unit) -> i32 {
        let spent = self
            .world
            .number(&Holder::unit(unit.id).key(Detail::MovesSpent));
        let is_stuck = unit.immobile > 0 || self.catalog.view(unit).any(|it| it.held);
        if is_stuck {
            0
        } else {
            self.movement_points(unit).saturating_sub(spent).max(0)
        }
    }

    /// What a step to a neighbouring tile costs, unless the unit cannot go there in peace. Any
    /// points at all are enough for one more step.
    pub fn step_cost(self, unit: &Unit, from: Pos, to: Pos) -> Option<i32> {
        let (origin, tile) = (self.world.tile(from), self.world.tile(to));
        if !tile.owner.is_none_or(|it| self.may_trespass(unit, it)) || !self.can_enter(unit, to) {
            return None;
        }
        let (catalog, view, moves) = (self.catalog, self.catalog.view(unit), self.moves(unit));
        if view.any(|it| it.flying) {
            return Some(MOVE);
        }
        let is_hills = tile.plot == PlotId::HILLS;
        let of_ground = match tile.feature {
            _ if view.info().ignores_terrain_cost => 1,
            Some(feature) => total([
                catalog.features[feature].movement,
                EXTRA_FOR_HILLS * i32::from(is_hills),
            ]),
            None => total([
                catalog.terrains[tile.terrain].movement,
                EXTRA_FOR_HILLS * i32::from(is_hills),
            ]),
        };
        let of_ground = of_ground
            .saturating_sub(view.sum(|it| it.stats.get("iMoveDiscountChange")))
            .max(1);
        let is_at_home = view.any(|it| match tile.feature {
            _ if is_hills && it.stats.get("bHillsDoubleMove") != 0 => true,
            Some(feature) => it.swift_in_features.contains(feature),
            None => it.swift_in_terrains.contains(tile.terrain),
        });
        let on_foot = of_ground.min(moves).saturating_mul(MOVE)
            / if of_ground > 1 && is_at_home { 2 } else { 1 };

        let is_enemy = |owner| Standing::of(owner, unit.owner, self.world) == Standing::Enemy;
        let may_use_roads =
            !tile.owner.is_some_and(is_enemy) || view.any(|it| it.stats.get("bEnemyRoute") != 0);
        let by_road =
            origin
                .route
                .zip(tile.route)
                .filter(|_| may_use_roads)
                .map(|(first, second)| {
                    let (first, second) = (&catalog.routes[first], &catalog.routes[second]);
                    let flat = first
                        .flat_movement
                        .max(second.flat_movement)
                        .saturating_mul(moves);
                    first.movement.max(second.movement).min(flat)
                });
        Some(
            by_road
                .filter(|&it| it > 0)
                .map_or(on_foot, |it| it.min(on_foot))
                .max(1),
        )
    }

    pub(crate) fn moves(self, unit: &Unit) -> i32 {
        let view = self.catalog.view(unit);
        total([view.info().moves, view.sum(|it| it.moves)]).max(0)
    }

    /// Whether a player's borders are open to a unit.
    fn may_trespass(self, unit: &Unit, landlord: PlayerId) -> bool {
        let teams = self
            .world
            .team_of(unit.owner)
            .zip(self.world.team_of(landlord));
        let Some((ours, theirs)) = teams.filter(|(ours, theirs)| ours != theirs) else {
            return true;
        };
        let (view, relation) = (self.catalog.view(unit), self.world.relation(ours, theirs));
        let has_treaty = |team, other| {
            self.world
                .number(&Holder::Team(team).key_for(Detail::OpenBorders, other))
                != 0
        };
        relation.at_war
            || relation.vassalage
            || view.hides_nationality()
            || view.info().stats.get("bRivalTerritory") != 0
            || has_treaty(ours, theirs)
            || has_treaty(theirs, ours)
    }
}
