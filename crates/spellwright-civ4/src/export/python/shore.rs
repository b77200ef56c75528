//! Effects that turn land into water or the reverse, which the game treats apart.

use spellwright_core::{Catalog, TerrainId};

use crate::export::tags::Tags;

/// Whether a terrain or plot type is one of the water.
pub(super) fn is_water(key: &str, catalog: &Catalog) -> bool {
    let terrain = catalog.names.get::<TerrainId>(key);
    terrain.map_or(key == "PLOT_OCEAN", |it| catalog.terrains[it].water)
}

/// Whether an effect sets a plot type and a terrain that go together.
pub(super) fn reshapes(tags: &Tags, catalog: &Catalog) -> bool {
    let sets_water = |tag| tags.word(tag).map(|it| is_water(it, catalog));
    tags.has("ConvertPlot")
        && sets_water("ConvertPlot") == sets_water("ConvertTerrain")
        && !tags.has("iTerrainTurns")
}

/// Whether an effect can give a water tile a terrain or plot type of the land, or the reverse.
pub(super) fn may_cross(tags: &Tags, catalog: &Catalog) -> bool {
    let keeps_to = |water: bool| {
        let is_alike = |key: &String| is_water(key, catalog) == water;
        let all_are = |list| tags.has(list) && tags.words(list).iter().all(is_alike);
        let blocked = tags.words("PlotTypeAndBlocks").iter();
        let other_plot_types = if water { 3 } else { 1 };
        all_are("PlotTypeOrPrereqs")
            || all_are("TerrainOrPrereqs")
            || blocked.filter(|it| !is_alike(it)).count() == other_plot_types
    };
    let mut new = ["ConvertPlot", "ConvertTerrain"]
        .into_iter()
        .filter_map(|it| tags.word(it));
    // What an earlier effect has picked is left to the comparison.
    !tags.has("AffectedByAll") && new.any(|it| !keeps_to(is_water(it, catalog)))
}
