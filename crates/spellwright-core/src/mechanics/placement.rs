//! Where the game lets a feature grow or an improvement stand.

use super::Mechanics;
use super::yields::is_impassable;
use crate::{Catalog, CivilizationId, FeatureId, ImprovementId, PlotId, Pos, fixed_ids};

impl Mechanics<'_> {
    /// Whether a civilization may grow a feature on a tile.
    pub(crate) fn suits_feature(
        self,
        at: Pos,
        feature: FeatureId,
        civilization: Option<CivilizationId>,
    ) -> bool {
        let maintains = |it| {
            self.catalog.civilizations[it]
                .maintained_features
                .contains(feature)
        };
        (self.world.tile(at).improvement.is_none() || civilization.is_some_and(maintains))
            && self.can_have_feature(at, feature)
    }

    /// Whether a feature could grow on a tile, its improvement aside.
    pub fn can_have_feature(self, at: Pos, feature: FeatureId) -> bool {
        let (catalog, world) = (self.catalog, self.world);
        let (site, tile) = (&catalog.features[feature].site, world.tile(at));
        let neighbours = || world.map().neighbours(at);
        let obstacles = [
            tile.feature.is_some() || world.city(at).is_some(),
            tile.plot == PlotId::PEAK || !site.terrains.contains(tile.terrain),
            site.needs_flat_land && tile.plot == PlotId::HILLS,
            if tile.river {
                site.no_river
            } else {
                site.needs_river
            },
            site.no_coast && !tile.is_water() && neighbours().any(|it| world.is_water(it)),
            site.not_adjacent && neighbours().any(|it| world.tile(it).feature == Some(feature)),
        ];
        !obstacles.contains(&true)
    }

    /// Whether an improvement may be put on a tile that has none.
    pub(crate) fn suits_improvement(self, at: Pos, improvement: ImprovementId) -> bool {
        self.world.tile(at).improvement.is_none() && self.can_have_improvement(at, improvement)
    }

    /// Whether an improvement may stand on a tile, for a builder who sees every bonus.
    pub fn can_have_improvement(self, at: Pos, improvement: ImprovementId) -> bool {
        let (catalog, tile) = (self.catalog, self.world.tile(at));
        let info = &catalog.improvements[improvement];
        let is_peak = tile.plot == PlotId::PEAK;
        let obstacles = [
            self.world.city(at).is_some(),
            is_peak != info.site.needs_peak || (!is_peak && is_impassable(catalog, &tile)),
            tile.is_water() != info.site.water,
            tile.feature
                .is_some_and(|it| catalog.features[it].bars_improvements),
            info.acts_as_city && tile.bonus.is_some_and(|it| catalog.bonuses[it].mana),
            self.is_near_its_like(at, improvement),
        ];
        !obstacles.contains(&true)
            && (tile.bonus.is_some_and(|it| info.site.bonuses.contains(it))
                || self.suits_the_land(at, improvement))
    }

    fn suits_the_land(self, at: Pos, improvement: ImprovementId) -> bool {
        let (site, tile) = (
            &self.catalog.improvements[improvement].site,
            self.world.tile(at),
        );
        let is_fresh = || self.has_fresh_water(at);
        let reasons = [
            site.terrains.contains(tile.terrain),
            tile.feature.is_some_and(|it| site.features.contains(it)),
            site.suits_hills && tile.plot == PlotId::HILLS,
            site.suits_riverside && tile.riverside,
            site.suits_fresh_water && is_fresh(),
        ];
        let obstacles = [
            site.no_fresh_water && is_fresh(),
            site.needs_flat_land && tile.plot != PlotId::LAND,
            site.needs_feature && tile.feature.is_none(),
            site.needs_riverside && !tile.riverside,
            site.needs_irrigation && !self.is_irrigated(at),
            self.natural_yields(at)
                .iter()
                .zip(site.least_yields)
                .any(|(&has, least)| has < least),
        ];
        reasons.contains(&true) && !obstacles.contains(&true)
    }

    /// Fresh water, here or at the end of a chain of improvements that carry it.
    pub(super) fn is_irrigated(self, at: Pos) -> bool {
        let carries = |near: &Pos| {
            let tile = self.world.tile(*near);
            let carrier = tile.improvement.map(|it| &self.catalog.improvements[it]);
            tile.plot == PlotId::LAND && carrier.is_some_and(|it| it.carries_irrigation)
        };
        let mut seen = std::collections::BTreeSet::from([at]);
        let mut open = vec![at];
        while let Some(from) = open.pop() {
            if self.has_fresh_water(from) {
                return true;
            }
            let onward = self.world.map().neighbours(from).filter(carries);
            open.extend(onward.filter(|&near| seen.insert(near)));
        }
        false
    }

    fn is_near_its_like(self, at: Pos, improvement: ImprovementId) -> bool {
        let distance = self.catalog.improvements[improvement].site.distance;
        let line = last_upgrade(self.catalog, improvement);
        let is_alike = |near| {
            let other = self.world.tile(near).improvement;
            other.is_some_and(|it| last_upgrade(self.catalog, it) == line)
        };
        distance > 0
            && self.option(fixed_ids::ADVANCED_TACTICS) != Some(false)
            && self.world.map().square(at, distance).any(is_alike)
    }
}

fn last_upgrade(catalog: &Catalog, first: ImprovementId) -> ImprovementId {
    let line = std::iter::successors(Some(first), |&it| catalog.improvements[it].upgrade);
    // A line may go round in a circle.
    let longest = catalog.improvements.iter().count();
    line.take(longest).last().unwrap_or(first)
}

impl crate::Catalog {
    /// Sets an improvement whatever is there. A new one brings its `BonusConvert`.
    pub fn improve(&self, tile: &mut crate::Tile, improvement: Option<ImprovementId>) {
        let new = improvement.filter(|&it| tile.improvement != Some(it));
        tile.bonus = new
            .and_then(|it| self.improvements[it].brings_bonus)
            .or(tile.bonus);
        tile.improvement = improvement;
    }
}
