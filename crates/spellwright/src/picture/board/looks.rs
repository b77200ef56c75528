//! How terrains, features and improvements look. A mod's art is of no use here, so the look is
//! guessed from the words in an id, and an id without a known word gets one of its own.

use spellwright_core::{Names, PlotId, TerrainId, Tile};
use spellwright_source::checksum;

/// A symbol of `symbols.svg` in a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub symbol: &'static str,
    pub colour: &'static str,
}

/// The kinds of mark, each with its own place on a tile.
#[derive(Clone, Debug, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Relief,
    Feature,
    Improvement,
    Bonus,
}

/// Looks, each with the words that suggest it. The first row that matches wins.
type Guesses<T> = &'static [(&'static str, T)];

const LAND: Guesses<u32> = &[
    ("BURNING LAVA VOLCAN", 0xdc9a6a),
    ("PERDITION HELL", 0xb98d7c),
    ("BROKEN WASTE ASH", 0xa1918d),
    ("MARSH SWAMP BOG FEN SHALLOW WETLAND", 0x8fb59c),
    ("SNOW ICE GLACI", 0xf1f4f6),
    ("TUNDRA TAIGA", 0xc3c4b6),
    ("DESERT SAND DUNE", 0xf0dfad),
    ("PLAIN STEPPE SAVANNA", 0xd3cd87),
    ("GRASS MEADOW LUSH", 0xa6c87f),
    ("PEAK MOUNTAIN HILL ROCK", 0xb9b2a6),
];
const WATER: Guesses<u32> = &[
    ("DEEP TRENCH", 0x5c8fbd),
    ("OCEAN", 0x6fa3cc),
    ("COAST LAKE", 0x9ccae3),
];
const FEATURES: Guesses<Mark> = &[
    ("BURNT DEAD", mark("trees", "#5a4d45")),
    ("ANCIENT", mark("trees", "#1c4a38")),
    ("NEW YOUNG", mark("trees", "#6ba04e")),
    ("FOREST WOOD TREE", mark("trees", "#3f7a45")),
    ("JUNGLE", mark("canopy", "#2b7a5c")),
    ("SCRUB GORSE BUSH HEATH", mark("tufts", "#857426")),
    ("REED MARSH SWAMP KELP", mark("tufts", "#2f6b5e")),
    ("FLOOD", mark("ripples", "#4f9a6a")),
    ("OASIS SPRING LAKE", mark("pool", "#58a9dc")),
    ("ICE BLIZZARD SNOW", mark("floes", "#f7fbfd")),
    ("FLAME FIRE VOLCAN", mark("flame", "#d9531e")),
];
const IMPROVEMENTS: Guesses<&str> = &[
    ("FARM PLANTATION WINERY ORCHARD", "field"),
    ("PASTURE CAMP", "fence"),
    ("MINE QUARRY", "pick"),
    ("FORT CASTLE CITADEL TOWER STOCKADE", "tower"),
    ("COTTAGE HAMLET VILLAGE TOWN ENCLAVE", "hut"),
];

/// The colour of a terrain. Water is always blue and land never is, whatever the id says.
pub fn terrain(names: &Names, id: TerrainId, is_water: bool) -> String {
    let (guesses, first_hue, hues) = if is_water {
        (WATER, 185, 45)
    } else {
        (LAND, 280, 230)
    };
    let guessed = |id: TerrainId| guess(guesses, names.key(id));
    let earlier = || names.all().take_while(|&other| other != id);
    let Some(colour) = guessed(id) else {
        // Steps of the golden ratio keep any number of hues apart, and the lightness helps the colour-blind.
        let place = earlier().filter(|&other| guessed(other).is_none()).count();
        let hue = (first_hue + place * 618 % 1000 * hues / 1000) % 360;
        return format!("hsl({hue}, 38%, {}%)", [76, 60, 68, 52][place % 4]);
    };
    // A mod's second kind of grass is a shade darker than its first.
    let shade = earlier()
        .filter(|&other| guessed(other) == Some(colour))
        .count()
        % 4;
    let [_, red, green, blue] = colour
        .to_be_bytes()
        .map(|it| usize::from(it) * (10 - shade) / 10);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// What stands on a tile, from the bottom up, each with its name.
pub fn marks(names: &Names, tile: Tile) -> impl Iterator<Item = (Layer, Mark, &str)> {
    let relief = match tile.plot {
        PlotId::PEAK => Some("peak"),
        PlotId::HILLS => Some("hills"),
        _ => None,
    };
    let marks = [
        relief.map(|symbol| (Layer::Relief, Mark::plain(symbol), names.name(tile.plot))),
        tile.feature
            .map(|id| (Layer::Feature, feature(names.key(id)), names.name(id))),
        tile.improvement.map(|id| {
            (
                Layer::Improvement,
                improvement(names.key(id)),
                names.name(id),
            )
        }),
        tile.bonus
            .map(|id| (Layer::Bonus, Mark::plain("bonus"), names.name(id))),
    ];
    marks.into_iter().flatten()
}

/// The mark of a feature.
fn feature(key: &str) -> Mark {
    const SYMBOLS: [&str; 3] = ["specks", "crosses", "rings"];
    const COLOURS: [&str; 5] = ["#6a4a86", "#8a4a3a", "#3d5a73", "#4a4a4a", "#96406c"];
    guess(FEATURES, key).unwrap_or_else(|| {
        let hash = checksum(key) as usize;
        mark(SYMBOLS[hash % SYMBOLS.len()], COLOURS[hash % COLOURS.len()])
    })
}

/// The mark of an improvement.
fn improvement(key: &str) -> Mark {
    Mark::plain(guess(IMPROVEMENTS, key).unwrap_or("works"))
}

impl Mark {
    /// A symbol that has colours of its own.
    pub const fn plain(symbol: &'static str) -> Self {
        mark(symbol, "#000")
    }
}

const fn mark(symbol: &'static str, colour: &'static str) -> Mark {
    Mark { symbol, colour }
}

/// Only the start of a word counts: there is no ice in `FEATURE_SPICE`.
fn guess<T: Copy>(guesses: Guesses<T>, key: &str) -> Option<T> {
    let key = key.to_ascii_uppercase();
    let in_key = |stem: &str| key.split('_').any(|word| word.starts_with(stem));
    let found = guesses
        .iter()
        .find(|(stems, _)| stems.split(' ').any(in_key));
    found.map(|&(_, look)| look)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The colours in a mod that has just these terrains.
    fn colours<const N: usize>(keys: [&str; N], is_water: bool) -> [String; N] {
        let mut catalog = spellwright_core::Catalog::default();
        keys.map(|key| catalog.add(key))
            .map(|id| terrain(&catalog.names, id, is_water))
    }

    #[test]
    fn words_in_an_id_choose_its_look() {
        assert_eq!(
            colours(["terrain_tall_grassland"], false),
            colours(["TERRAIN_GRASS"], false)
        );
        assert_eq!(feature("FEATURE_HAUNTED_FOREST").symbol, "trees");
        assert_ne!(
            feature("FEATURE_SPICE").symbol,
            feature("FEATURE_ICE").symbol
        );
    }

    #[test]
    fn the_plot_type_decides_what_is_water() {
        assert_ne!(
            colours(["TERRAIN_GRASS"], true),
            colours(["TERRAIN_GRASS"], false)
        );
    }

    #[test]
    fn unknown_and_similar_terrains_are_told_apart() {
        let [moon, mars, marsh, bog] = colours(["MOON", "MARS", "MARSH", "BOG"], false);
        assert_ne!(moon, mars);
        assert_ne!(marsh, bog);
    }

    #[test]
    fn every_guess_is_a_symbol_that_exists() {
        let features = FEATURES.iter().map(|(_, mark)| mark.symbol);
        for symbol in features.chain(IMPROVEMENTS.iter().map(|&(_, symbol)| symbol)) {
            assert!(crate::picture::SYMBOLS.contains(&format!("id=\"{symbol}\"")));
        }
    }
}
