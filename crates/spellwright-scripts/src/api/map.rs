//! `CyMap`.

use spellwright_core::{BonusId, Detail, Holder, PlayerId, Pos, TeamId};

use super::Game;
use super::objects::{AreaRef, CityRef, Plot};

methods! {
    fn method(game, _map: ());

    plot | sPlot(x: i32, y: i32) => Plot(game.position(x, y));
    plotByIndex | sPlotByIndex(index: i32) => Plot(game.tile_at_index(index));
    isPlot(x: i32, y: i32) => game.world().map().contains(Pos::new(x, y));
    numPlots() => game.world().map().tile_count();
    plotNum(x: i32, y: i32) => y.wrapping_mul(game.world().map().width.into()).wrapping_add(x);
    plotX(index: i32) => game.tile_at_index(index).map(|at| at.x);
    plotY(index: i32) => game.tile_at_index(index).map(|at| at.y);
    getGridWidth() => i32::from(game.world().map().width);
    getGridHeight() => i32::from(game.world().map().height);
    isWrapX() => game.world().map().wrap_x;
    isWrapY() => game.world().map().wrap_y;
    getWorldSize() => game.world_size();

    getNumBonuses(bonus: Option<BonusId>) => game.count_tiles(|it| bonus.is_some() && it.tile.bonus == bonus);
    getNumBonusesOnLand(bonus: BonusId) =>
        game.count_tiles(|it| it.tile.bonus == Some(bonus) && !it.tile.is_water());
    getLandPlots() => game.count_tiles(|it| !it.tile.is_water());
    getOwnedPlots() => game.count_tiles(|it| it.tile.owner.is_some());
    getArea(id: i32) => AreaRef(game.tile_at_index(id));
    findCity(x: i32, y: i32, owner: Option<PlayerId>, team: Option<TeamId>, same_area: bool) =>
        CityRef(game.nearest_city(Pos::new(x, y), owner, team, same_area));
}

impl Game<'_, '_> {
    pub(super) fn tile_at_index(&self, index: i32) -> Option<Pos> {
        let (map, width) = (self.world().map(), i32::from(self.world().map().width));
        let at = Pos::new(index.checked_rem(width)?, index.checked_div(width)?);
        map.contains(at).then_some(at)
    }

    pub(super) fn index_of(&self, at: Pos) -> i32 {
        self.world().map().index(at).map_or(-1, |it| it as i32)
    }

    pub(super) fn world_size(&self) -> i32 {
        match self.get_entry((Holder::Game, Detail::WorldSize)) {
            -1 => self.type_index("WORLDSIZE_STANDARD").max(0),
            size => size,
        }
    }

    pub(super) fn nearest_city(
        &mut self,
        from: Pos,
        owner: Option<PlayerId>,
        team: Option<TeamId>,
        same_area: bool,
    ) -> Option<Pos> {
        let mut cities = self.all_cities();
        cities.retain(|city| {
            owner.is_none_or(|it| it == city.owner)
                && team.is_none_or(|it| it == self.team_of(city.owner))
                && (!same_area || self.area(city.at) == self.area(from))
        });
        cities
            .iter()
            .map(|city| city.at)
            .min_by_key(|&at| self.distance(from, at))
    }
}
