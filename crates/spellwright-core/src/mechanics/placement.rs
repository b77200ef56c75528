//! Where the game lets a feature grow or an improvement stand.

use super::yields::{has_fresh_water, is_impassable, of_nature};
use crate::conditions::Scene;
use crate::{Catalog, FeatureId, ImprovementId, PlotId, Pos, fixed_ids};

/// Whether the caster may grow a feature on a tile.
pub fn suits_feature(scene: Scene, at: Pos, feature: FeatureId) -> bool {
    let (catalog, world) = (scene.catalog, scene.world);
    let (site, tile) = (&catalog.features[feature].site, world.tile(at));
    let neighbours = || world.map().neighbours(at);
    let civilization = scene.caster.player.civilization;
    let grows_on_improvements = civilization.is_some_and(|it| {
        catalog.civilizations[it]
            .maintained_features
            .contains(feature)
    });
    let obstacles = [
        tile.feature.is_some() || world.city(at).is_some(),
        tile.improvement.is_some() && !grows_on_improvements,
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

/// Whether an improvement may be put on a tile, by a builder who sees every bonus.
pub fn suits_improvement(scene: Scene, at: Pos, improvement: ImprovementId) -> bool {
    let (catalog, tile) = (scene.catalog, scene.world.tile(at));
    let info = &catalog.improvements[improvement];
    let is_peak = tile.plot == PlotId::PEAK;
    let obstacles = [
        tile.improvement.is_some() || scene.world.city(at).is_some(),
        is_peak != info.site.needs_peak || (!is_peak && is_impassable(catalog, &tile)),
        tile.is_water() != info.site.water,
        tile.feature
            .is_some_and(|it| catalog.features[it].bars_improvements),
        info.acts_as_city && tile.bonus.is_some_and(|it| catalog.bonuses[it].mana),
        is_near_its_like(scene, at, improvement),
    ];
    !obstacles.contains(&true)
        && (tile.bonus.is_some_and(|it| info.site.bonuses.contains(it))
            || suits_the_land(scene, at, improvement))
}

fn suits_the_land(scene: Scene, at: Pos, improvement: ImprovementId) -> bool {
    let (site, tile) = (
        &scene.catalog.improvements[improvement].site,
        scene.world.tile(at),
    );
    let is_fresh = || has_fresh_water(scene, at);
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
        site.needs_irrigation && !is_irrigated(scene, at),
        of_nature(scene, at)
            .iter()
            .zip(site.least_yields)
            .any(|(&has, least)| has < least),
    ];
    reasons.contains(&true) && !obstacles.contains(&true)
}

/// Fresh water, here or at the end of a chain of improvements that carry it.
fn is_irrigated(scene: Scene, at: Pos) -> bool {
    let carries = |near: &Pos| {
        let tile = scene.world.tile(*near);
        let carrier = tile.improvement.map(|it| &scene.catalog.improvements[it]);
        tile.plot == PlotId::LAND && carrier.is_some_and(|it| it.carries_irrigation)
    };
    let mut seen = std::collections::BTreeSet::from([at]);
    let mut open = vec![at];
    while let Some(from) = open.pop() {
        if has_fresh_water(scene, from) {
            return true;
        }
        let onward = scene.world.map().neighbours(from).filter(carries);
        open.extend(onward.filter(|&near| seen.insert(near)));
    }
    false
}

fn is_near_its_like(scene: Scene, at: Pos, improvement: ImprovementId) -> bool {
    let distance = scene.catalog.improvements[improvement].site.distance;
    let line = last_upgrade(scene.catalog, improvement);
    let is_alike = |near| {
        let other = scene.world.tile(near).improvement;
        other.is_some_and(|it| last_upgrade(scene.catalog, it) == line)
    };
    distance > 0
        && scene.option(fixed_ids::ADVANCED_TACTICS) != Some(false)
        && scene.world.map().square(at, distance).any(is_alike)
}

fn last_upgrade(catalog: &Catalog, first: ImprovementId) -> ImprovementId {
    let line = std::iter::successors(Some(first), |&it| catalog.improvements[it].upgrade);
    // A line may go round in a circle.
    let longest = catalog.improvements.iter().count();
    line.take(longest).last().unwrap_or(first)
}
