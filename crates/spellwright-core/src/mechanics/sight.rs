//! What a team can see. Hills and forests neither widen nor block the view here.

use super::{Mechanics, total};
use crate::{Detail, Holder, Pos, TeamId, Unit};

/// No unit of a real mod sees further, so no more tiles than this are searched for watchers.
const LONGEST_SIGHT: i32 = 5;

impl Mechanics<'_> {
    /// Whether a tile is within or beside a team's borders, or in sight of one of its units.
    pub fn sees_tile(self, team: TeamId, at: Pos) -> bool {
        let is_ours = |near| self.tile_team(near) == Some(team);
        self.world.map().square(at, 1).any(is_ours) || self.is_watched(team, at, &|_| true)
    }

    /// Whether a unit is hidden from a team even where the team sees its tile.
    pub fn is_invisible(self, unit: &Unit, to: TeamId) -> bool {
        let (view, own) = (self.catalog.view(unit), self.world.team_of(unit.owner));
        if own == Some(to) || view.info().always_invisible {
            return own != Some(to);
        }
        let Some(kind) = self.invisibility(unit) else {
            return false;
        };
        let is_exposed = if self.tile_team(unit.at) == own {
            self.world.city(unit.at).is_some()
        } else {
            let landlord = self.world.tile(unit.at).owner;
            landlord.is_some_and(|it| self.sum_over_buildings(it, |it| it.reveals_units.into()) > 0)
        };
        let sees_it = |watcher: &Unit| {
            let watcher = self.catalog.view(watcher);
            watcher.any(|it| it.sees_invisible) || watcher.info().sees.iter().any(|it| it == kind)
        };
        !is_exposed && !self.is_watched(to, unit.at, &sees_it)
    }

    /// The kind of invisibility that a unit has from its promotions, its type or its homeland.
    fn invisibility(&self, unit: &Unit) -> Option<&str> {
        let view = self.catalog.view(unit);
        let usual = &*self.catalog.defines.usual_invisibility;
        let is_sheltered = || {
            let landlord = self.world.tile(unit.at).owner;
            self.tile_team(unit.at) == self.world.team_of(unit.owner)
                && landlord
                    .is_some_and(|it| self.sum_over_buildings(it, |it| it.hides_units.into()) > 0)
                && self
                    .world
                    .number(&Holder::unit(unit.id).key(Detail::IgnoresHiding))
                    == 0
        };
        if view.any(|it| it.invisible) {
            return Some(usual);
        }
        let of_type = self.catalog.units[unit.unit_type].invisibility.as_deref();
        of_type.or_else(|| is_sheltered().then_some(usual))
    }

    fn is_watched(self, team: TeamId, at: Pos, is_able: &dyn Fn(&Unit) -> bool) -> bool {
        let map = self.world.map();
        map.square(at, LONGEST_SIGHT).any(|post| {
            let (dx, dy) = map.separation(post, at);
            self.world.any_unit_at(post, |watcher| {
                let view = self.catalog.view(watcher);
                self.world.team_of(watcher.owner) == Some(team)
                    && !view.info().object
                    && dx.max(dy) <= total([1, view.sum(|it| it.sight)])
                    && is_able(watcher)
            })
        })
    }

    fn tile_team(self, at: Pos) -> Option<TeamId> {
        self.world.team_of(self.world.tile(at).owner?)
    }
}
