//! What a tile can hold, and who can enter it.

use spellwright_core::*;

use super::Board;

const LARGEST_LAKE: usize = 9;

impl Board<'_> {
    pub fn team_owning(&self, at: Pos) -> Option<TeamId> {
        self.tile(at).owner.map(|owner| self.team(owner))
    }

    pub fn is_water(&self, at: Pos) -> bool {
        self.tile(at).plot == PlotId::OCEAN
    }

    pub fn touches_water(&self, at: Pos) -> bool {
        self.ring(at, 1).iter().any(|&near| self.is_water(near))
    }

    /// The land mass or body of water. Only land connects by corners.
    fn area(&self, of: Pos) -> Vec<Pos> {
        let water = self.is_water(of);
        let mut area = vec![of];
        let mut unvisited = vec![of];
        while let Some(from) = unvisited.pop() {
            for near in self.ring(from, 1) {
                let by_edge = near.x == from.x || near.y == from.y;
                if self.is_water(near) == water && (by_edge || !water) && !area.contains(&near) {
                    area.push(near);
                    unvisited.push(near);
                }
            }
        }
        area
    }

    fn is_lake(&self, at: Pos) -> bool {
        self.is_water(at) && self.area(at).len() <= LARGEST_LAKE
    }

    fn is_impassable(&self, at: Pos) -> bool {
        let tile = self.tile(at);
        tile.plot == PlotId::PEAK
            || match tile.feature {
                Some(feature) => self.catalog.features[feature].impassable,
                None => self.catalog.terrains[tile.terrain].impassable,
            }
    }

    fn has_fresh_water(&self, at: Pos) -> bool {
        let is_source = |near: Pos| {
            let feature = self.tile(near).feature;
            self.is_lake(near)
                || feature.is_some_and(|it| self.catalog.features[it].adds_fresh_water)
        };
        !self.is_water(at)
            && !self.is_impassable(at)
            && (self.tile(at).river || self.square(at, 1).into_iter().any(is_source))
    }

    /// Forts work outside all borders too, as those of the real mods do.
    pub fn is_city_or_friendly_fort(&self, at: Pos, team: TeamId) -> bool {
        let improvement = self.tile(at).improvement;
        let fort = improvement.is_some_and(|it| self.catalog.improvements[it].acts_as_city);
        let friendly = |owner| owner == team || self.relation(owner, team).vassalage;
        self.city(at).is_some() || fort && self.team_owning(at).is_none_or(friendly)
    }

    pub fn can_have_feature(&self, at: Pos, feature: FeatureId) -> bool {
        let (tile, site) = (self.tile(at), &self.catalog.features[feature].site);
        let is_same = |&near: &Pos| self.tile(near).feature == Some(feature);
        let refused = tile.feature.is_some()
            || tile.plot == PlotId::PEAK
            || self.city(at).is_some()
            || !site.terrains.contains(tile.terrain)
            || site.no_coast && !self.is_water(at) && self.touches_water(at)
            || site.no_river && tile.river
            || site.needs_river && !tile.river
            || site.needs_flat_land && tile.plot == PlotId::HILLS
            || site.not_adjacent && self.ring(at, 1).iter().any(is_same);
        !refused
    }

    pub fn can_have_improvement(&self, at: Pos, improvement: ImprovementId) -> bool {
        let (tile, info) = (self.tile(at), &self.catalog.improvements[improvement]);
        let site = &info.site;
        let peak = tile.plot == PlotId::PEAK;
        if self.city(at).is_some()
            || self.is_impassable(at) && !peak
            || site.needs_peak != peak
            || site.water != self.is_water(at)
            || tile
                .feature
                .is_some_and(|it| self.catalog.features[it].bars_improvements)
            || info.acts_as_city && tile.bonus.is_some_and(|it| self.catalog.bonuses[it].mana)
            || self.is_too_near_its_like(at, improvement)
        {
            return false;
        }
        if tile.bonus.is_some_and(|it| site.bonuses.contains(it)) {
            return true;
        }
        let fresh_water = self.has_fresh_water(at);
        let suits = site.suits_hills && tile.plot == PlotId::HILLS
            || site.suits_fresh_water && fresh_water
            || site.suits_riverside && tile.riverside
            || site.terrains.contains(tile.terrain)
            || tile.feature.is_some_and(|it| site.features.contains(it));
        let refused = site.no_fresh_water && fresh_water
            || site.needs_flat_land && tile.plot != PlotId::LAND
            || site.needs_feature && tile.feature.is_none()
            || site.needs_riverside && !tile.riverside
            || (0..3).any(|kind| self.nature_yield(at, kind) < site.least_yields[kind])
            || site.needs_irrigation && !self.can_be_irrigated(at);
        suits && !refused
    }

    fn is_too_near_its_like(&self, at: Pos, improvement: ImprovementId) -> bool {
        let last_upgrade = |first| {
            let upgrade = |&it: &ImprovementId| self.catalog.improvements[it].upgrade;
            std::iter::successors(Some(first), upgrade).last()
        };
        let is_alike = |near: Pos| {
            self.tile(near).improvement.and_then(last_upgrade) == last_upgrade(improvement)
        };
        let distance = self.catalog.improvements[improvement].site.distance;
        distance > 0
            && self.has_option("GAMEOPTION_ADVANCED_TACTICS")
            && self.square(at, distance).into_iter().any(is_alike)
    }

    /// Irrigation is carried one tile from fresh water; worlds do not record longer chains.
    fn can_be_irrigated(&self, at: Pos) -> bool {
        let is_irrigated = |near: Pos| {
            let improvement = self.tile(near).improvement;
            improvement.is_some_and(|it| self.catalog.improvements[it].carries_irrigation)
                && self.has_fresh_water(near)
        };
        self.has_fresh_water(at) || self.ring(at, 1).into_iter().any(is_irrigated)
    }

    fn nature_yield(&self, at: Pos, kind: usize) -> i32 {
        if self.is_impassable(at) {
            return 0;
        }
        let (tile, catalog) = (self.tile(at), self.catalog);
        let terrain = catalog.terrains[tile.terrain].yields;
        let feature = tile.feature.map(|it| catalog.features[it].yields);
        let surface = feature.unwrap_or(terrain);
        let mut total = terrain.base[kind] + feature.map_or(0, |it| it.base[kind]);
        if tile.plot == PlotId::HILLS {
            total += catalog.defines.hills_yields[kind] + surface.hills[kind];
        }
        if self.is_lake(at) {
            total += catalog.defines.lake_yields[kind];
        }
        if tile.river {
            total += surface.river[kind];
        }
        if let Some(civilization) = tile.owner.and_then(|it| self.player(it).civilization) {
            for (terrain, plain, by_river) in &catalog.civilizations[civilization].terrain_yields {
                if *terrain == tile.terrain {
                    total += plain[kind] + if tile.river { by_river[kind] } else { 0 };
                }
            }
        }
        total.max(0)
    }

    /// Whether the unit can move there without a fight.
    pub fn can_enter(&self, unit: &Unit, to: Pos) -> bool {
        let team = self.team(unit.owner);
        let hostile = self.is_always_hostile(unit, to);
        let is_foe = |owner: PlayerId| {
            let other = self.team(owner);
            other != team && (hostile || self.relation(team, other).at_war)
        };
        let flying = self.has(unit, |it| it.flying);
        let suits_domain = if flying || self.has(unit, |it| it.walks_on_water) {
            true
        } else if self.info(unit).ship {
            let port = self.is_city_or_friendly_fort(to, team) && self.touches_water(to);
            self.is_water(to) || port && self.tile(to).owner.is_some_and(|it| !is_foe(it))
        } else {
            !self.is_water(to)
        };
        to != unit.at
            && suits_domain
            && (flying || !self.is_impassable(to))
            && !self
                .stack(to)
                .any(|it| is_foe(it.owner) || self.is_enemy(it, team))
            && !self.city(to).is_some_and(|city| is_foe(city.owner))
    }

    /// Where a unit goes that cannot stay: next door, and in the same area if it can.
    pub fn refuge(&self, unit: &Unit) -> Option<Pos> {
        let area = self.area(unit.at);
        let leaves_port = self.info(unit).ship && !self.is_water(unit.at);
        let is_handy = |to: &Pos| {
            if leaves_port {
                self.is_water(*to)
            } else {
                area.contains(to)
            }
        };
        let open = self
            .ring(unit.at, 1)
            .into_iter()
            .filter(|&to| self.can_enter(unit, to));
        open.min_by_key(|to| !is_handy(to))
    }
}
