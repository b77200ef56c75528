//! `CyPlot`: what is on a tile and around it.

use spellwright_core::Detail::*;
use spellwright_core::*;

use super::Game;
use super::objects::{AreaRef, CityRef, Place, UnitRef, object};
use super::table::Optional;

pub(super) fn of(place: Place) -> Holder {
    Holder::tile(place.at)
}

methods! {
    fn method(game, plot: Place);

    getX() => plot.at.x;
    getY() => plot.at.y;
    at(x: i32, y: i32) => plot.at == Pos::new(x, y);
    getPoint() => object("NiPoint3", [plot.at.x, plot.at.y]);
    area() => AreaRef(game.area(plot.at));
    getArea() => game.area(plot.at).map(|first| game.index_of(first));
    getLatitude() => game.latitude(plot.at);
    getScriptData() => game.script_data(of(plot));

    getPlotType() => plot.tile.plot;
    getTerrainType() => plot.tile.terrain;
    getFeatureType() => plot.tile.feature;
    getFeatureVariety() => plot.tile.feature.map(|_| 0);
    getImprovementType() => plot.tile.improvement;
    getRouteType() => plot.tile.route;
    getBonusType | getNonObsoleteBonusType(team: Option<TeamId>) =>
        plot.tile.bonus.filter(|&it| team.is_none_or(|team| game.knows_of(team, it)));
    isWater() => plot.tile.is_water();
    isPeak() => plot.tile.plot == PlotId::PEAK;
    isHills() => plot.tile.plot == PlotId::HILLS;
    isFlatlands() => plot.tile.plot == PlotId::LAND;
    isRoute() => plot.tile.route.is_some();
    isRiver() => plot.tile.river;
    isRiverSide() => plot.tile.riverside;
    isLake() => game.rules().is_lake(plot.at);
    isFreshWater() => game.rules().has_fresh_water(plot.at);
    isImpassable() => game.rules().is_impassable(plot.at);
    isGoody() => plot.tile.improvement.is_some_and(|it| game.tag_number("Improvement", it, "bGoody") != 0);
    isAdjacentToLand() => game.borders_on(plot, |near| !near.is_water());
    isAdjacentToWater() => game.borders_on(plot, |near| near.is_water());
    isCoastalLand() => game.is_coastal(plot.at);
    calculateNatureYield(kind: i32) => usize::try_from(kind).ok()
        .and_then(|it| game.rules().natural_yields(plot.at).get(it).copied());

    canHaveFeature(feature: Option<FeatureId>) =>
        feature.is_none_or(|it| game.rules().can_have_feature(plot.at, it));
    canHaveImprovement(improvement: ImprovementId) =>
        game.rules().can_have_improvement(plot.at, improvement);
    canHaveBonus(bonus: Option<BonusId>, at_any_latitude: bool) =>
        bonus.is_none_or(|it| game.can_have_bonus(plot, it, at_any_latitude));

    getOwner | calculateCulturalOwner() => plot.tile.owner;
    getTeam() => plot.tile.owner.map(|it| game.team_of(it));
    isOwned() => plot.tile.owner.is_some();
    isBarbarian() => plot.tile.owner == Some(game.barbarians());
    isAdjacentOwned() => game.borders_on(plot, |near| near.owner.is_some());
    isAdjacentPlayer(player: PlayerId) => game.borders_on(plot, |near| near.owner == Some(player));
    getCulture(player: PlayerId) => game.get((of(plot), Culture, player));
    isCity() => game.world().city(plot.at).is_some();
    getPlotCity() => CityRef(Some(plot.at).filter(|&at| game.world().city(at).is_some()));
    getWorkingCity() => CityRef(game.working_city(plot));
    isBeingWorked() => game.working_city(plot).is_some();
    isCityRadius() => game.cities_in_reach(plot.at).next().is_some();
    isPlayerCityRadius(player: PlayerId) => game.cities_in_reach(plot.at).any(|it| it.owner == player);

    getNumUnits() => game.stack(plot.at).len();
    isUnit() => !game.stack(plot.at).is_empty();
    getUnit(index: i32) =>
        UnitRef(usize::try_from(index).ok().and_then(|it| game.stack(plot.at).get(it).copied()));
    getNumDefenders(player: Option<PlayerId>) => (game.units_at(plot.at))
        .filter(|it| player.is_none_or(|player| it.owner == player) && game.can_defend(it))
        .count();
    getNumAnimalUnits() => game.units_at(plot.at).filter(|it| game.unit_info(it).animal).count();
    isVisibleEnemyUnit(player: PlayerId) => game.rules().has_visible_enemy(plot.at, player);
    isVisibleOtherUnit(player: PlayerId) => game.units_at(plot.at).any(|it| {
        let team = game.team_of(player);
        game.team_of(it.owner) != team && !game.rules().is_invisible(&it, team)
    });

    isVisible(team: Optional<Option<TeamId>>) =>
        team.0.flatten().is_some_and(|it| game.sees(it, plot.at));
    isActiveVisible | isVisibleToWatchingHuman() =>
        game.sees(game.team_of(game.call.caster.owner), plot.at);
    isRevealed(team: TeamId) => game.is_revealed(team, plot.at);

    getRealTerrainType() => game.get((of(plot), RealTerrain));
    getRealFeatureType() => game.get((of(plot), RealFeature));
    getRealImprovementType() => game.get((of(plot), RealImprovement));
    getRealBonusType() => game.get((of(plot), RealBonus));
    getTempTerrainTimer() => game.get((of(plot), TemporaryTerrainTurns));
    getTempFeatureTimer() => game.get((of(plot), TemporaryFeatureTurns));
    getTempImprovementTimer() => game.get((of(plot), TemporaryImprovementTurns));
    getTempBonusTimer() => game.get((of(plot), TemporaryBonusTurns));
    isHasTempTerrain() => game.is((of(plot), TemporaryTerrainTurns));
    isHasTempFeature() => game.is((of(plot), TemporaryFeatureTurns));
    isHasTempImprovement() => game.is((of(plot), TemporaryImprovementTurns));
    isHasTempBonus() => game.is((of(plot), TemporaryBonusTurns));
    getPlotCounter() => game.get((of(plot), HellCounter));
    isPythonActive() => game.is((of(plot), ScriptsActive));
    getMinLevel() => game.get((of(plot), LeastLevel));
    getPortalExitX() => game.get((of(plot), PortalExitX));
    getPortalExitY() => game.get((of(plot), PortalExitY));
    isMoveDisabledAI | isMoveDisabledHuman | isBuildDisabled | isFoundDisabled() => false;
}

impl Game<'_, '_> {
    fn borders_on(&self, plot: Place, test: impl Fn(Tile) -> bool) -> bool {
        self.world()
            .map()
            .neighbours(plot.at)
            .any(|near| test(self.world().tile(near)))
    }

    /// Land beside water that is no lake.
    pub(super) fn is_coastal(&self, at: Pos) -> bool {
        let is_sea = |near| self.world().is_water(near) && !self.rules().is_lake(near);
        !self.world().is_water(at) && self.world().map().neighbours(at).any(is_sea)
    }

    fn latitude(&self, at: Pos) -> i32 {
        (at.y * 180 / i32::from(self.world().map().height) - 90).abs()
    }

    fn knows_of(&self, team: TeamId, bonus: BonusId) -> bool {
        let tech = self.id::<TechId>(self.tag_index("Bonus", bonus, "TechReveal"));
        tech.is_none_or(|it| self.world().knows(team, it))
    }

    fn sees(&self, team: TeamId, at: Pos) -> bool {
        self.charge(100);
        self.rules().sees_tile(team, at)
    }

    pub(super) fn is_revealed(&self, team: TeamId, at: Pos) -> bool {
        self.is((Holder::Team(team), MapRevealed))
            || self.is((Holder::tile(at), Revealed, team))
            || self.sees(team, at)
    }

    fn cities_in_reach(&self, at: Pos) -> impl Iterator<Item = City> {
        const LARGEST_RADIUS: i32 = 3;
        let near = self.world().map().square(at, LARGEST_RADIUS);
        let cities = near.filter_map(|it| Some(self.world().city(it)?.into_owned()));
        cities.filter(move |city| {
            self.distance(city.at, at) <= self.get((Holder::city(city.at), Radius))
        })
    }

    /// Its owner's nearest city that reaches it.
    pub(super) fn working_city(&self, plot: Place) -> Option<Pos> {
        let own = self
            .cities_in_reach(plot.at)
            .filter(|it| Some(it.owner) == plot.tile.owner);
        own.map(|city| city.at)
            .min_by_key(|&at| self.distance(at, plot.at))
    }

    fn can_have_bonus(&mut self, plot: Place, bonus: BonusId, at_any_latitude: bool) -> bool {
        let Some(info) = self.entry_of("Bonus", bonus) else {
            return false;
        };
        let (names, tile) = (&self.catalog().names, plot.tile);
        let suits_ground = match tile.feature {
            Some(feature) => {
                info.lists("FeatureBooleans", names.key(feature))
                    && info.lists("FeatureTerrainBooleans", names.key(tile.terrain))
            }
            None => info.lists("TerrainBooleans", names.key(tile.terrain)),
        };
        let suits_relief = match tile.plot {
            PlotId::PEAK => false,
            PlotId::HILLS => info.flag("bHills"),
            PlotId::LAND => info.flag("bFlatlands"),
            _ => true,
        };
        let latitudes = info.number("iMinLatitude")..=info.number("iMaxLatitude");
        let least_area = usize::try_from(info.number("iMinAreaSize")).unwrap_or(0);
        tile.bonus.is_none()
            && suits_ground
            && suits_relief
            && !(info.flag("bNoRiverSide") && tile.riverside)
            && (at_any_latitude || latitudes.contains(&self.latitude(plot.at)))
            && (least_area <= 1 || self.area_tiles(plot.at).len() >= least_area)
    }
}
