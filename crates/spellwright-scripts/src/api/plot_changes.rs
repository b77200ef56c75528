//! `CyPlot`: its setters, with the side effects that they have in the game.

use spellwright_core::Detail::*;
use spellwright_core::*;

use super::Game;
use super::graves::Death;
use super::objects::Place;
use super::plot::of;

methods! {
    fn method(game, plot: Place);

    setPlotType(kind: PlotId) => game.set_plot_type(plot, kind);
    setTerrainType(terrain: TerrainId) => game.set_terrain(plot, terrain);
    setFeatureType(feature: Option<FeatureId>) =>
        game.casting.edit_tile(plot.at, |it| it.feature = feature);
    setImprovementType(improvement: Option<ImprovementId>) => game.set_improvement(plot, improvement);
    removeGoody() => game.set_improvement(plot, None);
    setBonusType(bonus: Option<BonusId>) => game.casting.edit_tile(plot.at, |it| it.bonus = bonus);
    setRouteType(route: Option<RouteId>) => game.casting.edit_tile(plot.at, |it| it.route = route);
    setOwner | setOwnerNoUnitCheck(owner: Option<PlayerId>) =>
        game.casting.edit_tile(plot.at, |it| it.owner = owner);
    erase() => game.erase(plot);

    setTempTerrainType(terrain: Option<TerrainId>, turns: i32) =>
        game.set_temporary_terrain(plot, terrain, turns);
    setTempFeatureType(feature: Option<FeatureId>, _variety: i32, turns: i32) => {
        game.remember(plot, [RealFeature, TemporaryFeatureTurns], plot.tile.feature, turns);
        game.casting.edit_tile(plot.at, |it| it.feature = feature)
    };
    setTempImprovementType(improvement: Option<ImprovementId>, turns: i32) => {
        game.remember(plot, [RealImprovement, TemporaryImprovementTurns], plot.tile.improvement, turns);
        game.set_improvement(plot, improvement)
    };
    setTempBonusType(bonus: Option<BonusId>, turns: i32) => {
        game.remember(plot, [RealBonus, TemporaryBonusTurns], plot.tile.bonus, turns);
        game.casting.edit_tile(plot.at, |it| it.bonus = bonus)
    };
    setRealTerrainType(terrain: Option<TerrainId>) => game.set((of(plot), RealTerrain), Datum::of_id(terrain));
    changeTempTerrainTimer(turns: i32) => game.add((of(plot), TemporaryTerrainTurns), turns);
    changePlotCounter(amount: i32) => game.change_hell_counter(plot, amount);

    setCulture(player: PlayerId, amount: i32) => game.set((of(plot), Culture, player), amount);
    changeCulture(player: PlayerId, amount: i32) => game.add((of(plot), Culture, player), amount);
    setRevealed(team: TeamId, is_revealed: bool) => if game.is_revealed(team, plot.at) != is_revealed {
        game.set((of(plot), Revealed, team), is_revealed);
    };
    setScriptData(text: String) => game.set((of(plot), ScriptData), &*text);
    setPythonActive(is_active: bool) => game.set((of(plot), ScriptsActive), is_active);
    setMinLevel(level: i32) => game.set((of(plot), LeastLevel), level);
    setPortalExitX(x: i32) => game.set((of(plot), PortalExitX), x);
    setPortalExitY(y: i32) => game.set((of(plot), PortalExitY), y);
}

impl Game<'_, '_> {
    /// A terrain of the other element turns land to water or back.
    fn set_terrain(&mut self, plot: Place, terrain: TerrainId) {
        let is_water = self.catalog().terrains[terrain].water;
        if is_water != plot.tile.is_water() {
            self.set_plot_type(
                plot,
                if is_water {
                    PlotId::OCEAN
                } else {
                    PlotId::LAND
                },
            );
        }
        self.casting.edit_tile(plot.at, |it| it.terrain = terrain);
        self.casting.end_temporary_terrain(plot.at);
    }

    /// Between land and water, all that was on the tile is lost.
    fn set_plot_type(&mut self, plot: Place, kind: PlotId) {
        let is_water = kind == PlotId::OCEAN;
        if is_water != plot.tile.is_water() {
            self.erase(plot);
            self.areas = None;
            let by_land = self
                .world()
                .map()
                .neighbours(plot.at)
                .any(|it| !self.world().is_water(it));
            let usual = match (is_water, by_land) {
                (false, _) => "LAND_TERRAIN",
                (true, true) => "SHALLOW_WATER_TERRAIN",
                (true, false) => "DEEP_WATER_TERRAIN",
            };
            if let Some(terrain) = self.id(self.define(usual)) {
                self.casting.edit_tile(plot.at, |it| it.terrain = terrain);
            }
        }
        self.casting.edit_tile(plot.at, |it| it.plot = kind);
    }

    fn erase(&mut self, plot: Place) {
        for unit in self.units_at(plot.at).collect::<Vec<_>>() {
            self.kill(&unit, Death::AtOnce);
        }
        if self.world().city(plot.at).is_some() {
            self.request(Holder::city(plot.at), "CyCity.kill", []);
        }
        self.casting.edit_tile(plot.at, |it| {
            (it.bonus, it.improvement, it.route, it.feature) = (None, None, None, None);
        });
    }

    fn set_improvement(&mut self, plot: Place, improvement: Option<ImprovementId>) {
        let catalog = self.catalog();
        self.casting
            .edit_tile(plot.at, |it| catalog.improve(it, improvement));
    }

    fn set_temporary_terrain(&mut self, plot: Place, terrain: Option<TerrainId>, turns: i32) {
        let real = self.world().value(&of(plot).key(RealTerrain)).id();
        let left = self.get((of(plot), TemporaryTerrainTurns));
        match terrain.filter(|_| turns != 0) {
            None => self.set_terrain(plot, real.unwrap_or(plot.tile.terrain)),
            Some(terrain) if terrain == plot.tile.terrain => {}
            Some(terrain) => {
                self.set_terrain(plot, terrain);
                let real = real.filter(|_| left > 0).or(Some(plot.tile.terrain));
                self.remember(
                    plot,
                    [RealTerrain, TemporaryTerrainTurns],
                    real,
                    turns.saturating_add(left),
                );
            }
        }
    }

    /// Notes what a tile goes back to, unless an earlier temporary change has done so.
    fn remember(
        &mut self,
        plot: Place,
        [real, timer]: [Detail; 2],
        now: Option<impl Id>,
        turns: i32,
    ) {
        if !self.is((of(plot), timer)) {
            self.set((of(plot), real), Datum::of_id(now));
        }
        self.add((of(plot), timer), turns);
    }

    /// Past its terrain's thresholds, a tile turns to hell or back.
    fn change_hell_counter(&mut self, plot: Place, amount: i32) {
        let old = self.get((of(plot), HellCounter));
        let new = old.saturating_add(amount).clamp(0, 100);
        self.set((of(plot), HellCounter), new);
        let threshold = |tag| self.tag_number("Terrain", plot.tile.terrain, tag);
        let successor = if (new + 1..=old).contains(&threshold("iPlotCounterDown")) {
            "TerrainDown"
        } else if (old..new).contains(&threshold("iPlotCounterUp")) {
            "TerrainUp"
        } else {
            return;
        };
        if let Some(terrain) = self.id(self.tag_index("Terrain", plot.tile.terrain, successor)) {
            self.set_terrain(plot, terrain);
            let features = &self.catalog().features;
            self.casting.edit_tile(plot.at, |it| {
                it.feature
                    .take_if(|feature| !features[*feature].site.terrains.contains(terrain));
            });
        }
    }
}
