//! Tiles, borders and cities.

use super::{Stage, home};
use crate::generate::twist::{Gauge, Mark, Side, State, Twist};
use crate::{
    City, Datum, Detail, Family, FeatureId, Holder, Id, ImprovementId, PlayerId, PlotId, Pos,
    TerrainId, Tile, World,
};

const USUAL_SIZE: i32 = 4;
const USUAL_CULTURE: i32 = 20;
const TEMPORARY_TURNS: i32 = 5;

impl Stage<'_> {
    pub(super) fn shape_land(&mut self) {
        for twist in self.twists {
            match twist {
                Twist::Tile(spot, mark) => {
                    for at in self.spot(*spot) {
                        self.mark_tile(at, mark);
                    }
                }
                Twist::Border(spot, side) => {
                    // Only cities make borders.
                    let side = side.filter(|&it| !self.is(it, State::NoCity));
                    for at in self.spot(*spot) {
                        self.set_owner(at, side.map(Side::player));
                    }
                }
                _ => {}
            }
        }
    }

    /// Changes a tile's plot type. Nothing on it survives a change between land and water.
    pub(super) fn set_plot(&mut self, at: Pos, plot: PlotId) {
        let old = self.world.tile(at);
        let mut tile = old;
        tile.plot = plot;
        if tile.is_water() != old.is_water() {
            let water = self.stock.water.filter(|_| tile.is_water());
            tile = Tile::new(plot, water.unwrap_or(self.stock.land));
            tile.owner = old.owner;
        }
        self.world.set_tile(at, tile);
    }

    fn set_wetness(&mut self, at: Pos, water: bool) {
        if self.world.is_water(at) != water {
            self.set_plot(at, if water { PlotId::OCEAN } else { PlotId::LAND });
        }
    }

    fn edit_tile(&mut self, at: Pos, edit: impl FnOnce(&mut Tile)) {
        let mut tile = self.world.tile(at);
        edit(&mut tile);
        self.world.set_tile(at, tile);
    }

    fn set_owner(&mut self, at: Pos, owner: Option<PlayerId>) {
        self.edit_tile(at, |tile| tile.owner = owner);
    }

    fn set_terrain(&mut self, at: Pos, terrain: TerrainId) {
        self.set_wetness(at, self.stock.catalog.terrains[terrain].water);
        self.edit_tile(at, |tile| tile.terrain = terrain);
    }

    fn mark_tile(&mut self, at: Pos, mark: &Mark) {
        let catalog = self.stock.catalog;
        match *mark {
            Mark::Has(Family::Plot, it) => self.set_plot(at, PlotId::from_index(it)),
            Mark::Has(Family::Terrain, it) => self.set_terrain(at, TerrainId::from_index(it)),
            Mark::Has(Family::Feature, it) => {
                let feature = FeatureId::from_index(it);
                let suitable = &catalog.features[feature].site.terrains;
                if !suitable.contains(self.world.tile(at).terrain)
                    && let Some(terrain) = suitable.iter().next()
                {
                    self.set_terrain(at, terrain);
                }
                self.edit_tile(at, |tile| tile.feature = Some(feature));
            }
            Mark::Has(Family::Improvement, it) => {
                let improvement = ImprovementId::from_index(it);
                let info = &catalog.improvements[improvement];
                self.set_wetness(at, info.site.water);
                self.edit_tile(at, |tile| {
                    tile.improvement = Some(improvement);
                    tile.bonus = info.brings_bonus.or(tile.bonus);
                });
            }
            Mark::Has(Family::Bonus, it) => {
                self.edit_tile(at, |tile| tile.bonus = Some(Id::from_index(it)));
            }
            Mark::Has(Family::Route, it) => {
                self.edit_tile(at, |tile| tile.route = Some(Id::from_index(it)));
            }
            Mark::Is(State::River) => {
                self.edit_tile(at, |it| (it.river, it.riverside) = (true, true))
            }
            Mark::Is(State::Bare) => {
                self.edit_tile(at, |it| {
                    (it.feature, it.improvement, it.bonus) = (None, None, None)
                });
            }
            Mark::Is(State::TemporaryTerrain) if !self.world.is_water(at) => {
                let lasting = Datum::of_id(Some(self.stock.land));
                self.mark_tile(at, &Mark::detail(Detail::RealTerrain, lasting));
                let turns = Mark::detail(Detail::TemporaryTerrainTurns, TEMPORARY_TURNS);
                self.mark_tile(at, &turns);
            }
            _ => self.set_detail(Holder::tile(at), mark),
        }
    }

    pub(super) fn found_cities(&mut self) {
        let further = self.twists.iter().rev().filter_map(|it| match *it {
            Twist::Found(offset, side) => Some((self.near(offset)?, side)),
            _ => None,
        });
        let mut sites: Vec<(Pos, Side)> = further.collect();
        sites.extend(Side::ALL.map(|side| (home(side), side)));
        for (at, side) in sites {
            if self.has_room_for_city(at, side) {
                self.found(at, side);
            }
        }
        let mut capitals = Side::ALL.map(home);
        for twist in self.twists {
            let Twist::City(site, mark) = twist else {
                continue;
            };
            let Some(city) = self.site(*site).and_then(|at| self.city(at)) else {
                continue;
            };
            let side = Side::ALL.iter().position(|it| it.player() == city.owner);
            match (mark, side) {
                (Mark::Is(State::Capital), Some(side)) => capitals[side] = city.at,
                _ => self.mark_city(city, mark),
            }
        }
        for (side, at) in Side::ALL.into_iter().zip(capitals) {
            if let Some(mut city) = self.city(at).filter(|_| !self.is(side, State::NoCapital)) {
                city.capital = true;
                city.buildings.extend(self.stock.palace);
                self.world.set_city(city);
            }
        }
    }

    fn city(&self, at: Pos) -> Option<City> {
        self.world.city(at).map(|it| it.into_owned())
    }

    /// Cities keep their distance, and the caster cannot stand in an enemy's.
    fn has_room_for_city(&self, at: Pos, side: Side) -> bool {
        let is_enemy = self.world.relation(Side::Own.team(), side.team()).at_war;
        let is_close = |city: &City| {
            let (columns, rows) = self.world.map().separation(at, city.at);
            columns.max(rows) < 2 && at != home(side)
        };
        !(self.is(side, State::NoCity)
            || (is_enemy && at == self.centre)
            || self.world.cities().any(is_close))
    }

    fn found(&mut self, at: Pos, side: Side) {
        let owner = side.player();
        if self.world.tile(at).plot != PlotId::HILLS {
            self.set_plot(at, PlotId::LAND);
        }
        self.edit_tile(at, |tile| {
            (tile.improvement, tile.owner) = (None, Some(owner))
        });
        for near in self.world.map().neighbours(at) {
            let unclaimed = self.world.tile(near).owner.is_none();
            if unclaimed && !self.is_left_unowned(near) {
                self.set_owner(near, Some(owner));
            }
        }
        let mut city = City::new(owner, at);
        city.population = USUAL_SIZE;
        self.world.set_city(city);
        for holder in [Holder::city(at), Holder::tile(at)] {
            let key = holder.key_for(Detail::Culture, owner);
            self.world.set_detail(key, USUAL_CULTURE);
        }
    }

    /// A city in disorder, or a new one, may have no land beyond its own tile.
    fn is_left_unowned(&self, at: Pos) -> bool {
        let disowns =
            |it: &Twist| matches!(*it, Twist::Border(spot, None) if self.spot(spot).contains(&at));
        self.twists.iter().any(disowns)
    }

    fn mark_city(&mut self, mut city: City, mark: &Mark) {
        let holder = Holder::city(city.at);
        match *mark {
            Mark::Has(Family::Building, it) => city.buildings.insert(Id::from_index(it)),
            Mark::Has(Family::Religion, it) => city.religions.insert(Id::from_index(it)),
            Mark::Has(Family::Corporation, it) => city.corporations.insert(Id::from_index(it)),
            Mark::Amount(Gauge::Population, size) => city.population = size,
            Mark::Is(State::Occupied) => {
                city.occupied = true;
                let turns = Mark::detail(Detail::OccupationTurns, TEMPORARY_TURNS);
                self.set_detail(holder, &turns);
            }
            _ => self.set_detail(holder, mark),
        }
        self.world.set_city(city);
    }
}
