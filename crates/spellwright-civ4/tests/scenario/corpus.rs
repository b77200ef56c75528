//! The scenarios of two real mods, against reference figures.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use spellwright_civ4::catalog::{self, Loaded};
use spellwright_civ4::folder::{Layers, ModFolder};
use spellwright_civ4::scenario::Scenario;
use spellwright_civ4::text::ENGLISH;
use spellwright_core::*;
use spellwright_source::{Diagnostic, SourceFile};

use crate::writing::assert_same_state;

const MODS: [(&str, &str); 2] = [("mnai", "more-naval-ai"), ("emm", "extramodmod")];

fn corpus() -> PathBuf {
    PathBuf::from(std::env::var_os("SPELLWRIGHT_CORPUS").expect("the corpus is named"))
}

fn load(name: &str) -> Loaded {
    let folder = ModFolder::open(&corpus().join(name), &Layers::default()).unwrap();
    catalog::load(&folder, ENGLISH)
}

fn read(loaded: &mut Loaded, bytes: &[u8]) -> (Scenario, Vec<Diagnostic>) {
    let file = SourceFile::decode("scenario", bytes);
    Scenario::read(&file, &mut loaded.catalog, &loaded.defines).unwrap()
}

/// The rows of a table that start with `first`, without those cells.
fn rows(table: &str, first: &[&str]) -> Vec<Vec<String>> {
    let text = fs::read_to_string(corpus().join(table)).unwrap();
    let prefix = first.join("\t") + "\t";
    let rows = text.lines().filter_map(|line| line.strip_prefix(&prefix));
    rows.map(|row| row.split('\t').map(str::to_owned).collect())
        .collect()
}

/// Visits each scenario's mod, the two cells that name it in the tables, and its bytes.
fn for_each_scenario(mut visit: impl FnMut(&mut Loaded, [&str; 2], &[u8])) {
    let mut visited = 0;
    for (short, name) in MODS {
        let mut loaded = load(name);
        for row in rows("scenario-counts.tsv", &[short]) {
            let bytes = fs::read(corpus().join(name).join(&row[0])).unwrap();
            visit(&mut loaded, [short, &row[0]], &bytes);
            visited += 1;
        }
    }
    assert_eq!(visited, 44);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn all_have_the_reference_counts_and_are_written_back_unchanged() {
    for_each_scenario(|loaded, name, bytes| {
        let (scenario, _) = read(loaded, bytes);
        let (map, it) = (scenario.world().map(), scenario.counts());
        let shape = [map.width, map.height, map.wrap_x.into(), map.wrap_y.into()].map(usize::from);
        let counts = [
            it.plots,
            it.players,
            it.units,
            it.cities,
            it.promotions,
            it.improvements,
            it.bonuses,
        ];
        let row: Vec<_> = shape.iter().chain(&counts).map(usize::to_string).collect();
        assert_eq!(rows("scenario-counts.tsv", &name), [row], "{name:?}");

        let left_out = if name[1].contains("Balors") { 12 } else { 0 };
        assert_eq!(scenario.world().units().count() + left_out, it.units);
        assert_eq!(scenario.world().cities().count(), it.cities);

        let written = scenario.write(scenario.world(), &loaded.catalog).unwrap();
        assert!(
            written.bytes == bytes && written.warnings.is_empty(),
            "{name:?}"
        );
    });
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn only_the_known_faults_are_reported() {
    for_each_scenario(|loaded, name, bytes| {
        let (_, mut warnings) = read(loaded, bytes);
        if name[1].contains("Balors") {
            assert!(
                warnings
                    .remove(0)
                    .message
                    .starts_with("player 35 is not in the game; its 12 ")
            );
        }
        // The table lists only ids that no family defines.
        if name[0] == "emm" && name[1].contains("The Cult") {
            let help = warnings.remove(0).help.unwrap();
            assert!(help.starts_with("`BONUS_MUSHROOMS` is a bonus, but an improvement"));
        }
        let expected = rows("scenario-undefined-ids.tsv", &name);
        assert_eq!(warnings.len(), expected.len(), "{name:?}: {warnings:?}");
        for (warning, row) in warnings.iter().zip(expected) {
            assert_eq!(warning.place.position().unwrap().line.to_string(), row[0]);
            let uses = format!("`{}`; its {} use", row[2], row[3]);
            assert!(warning.message.contains(&uses), "{warning}");
        }
    });
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn an_upheaval_of_every_unit_and_tile_comes_back() {
    for_each_scenario(|loaded, name, bytes| {
        let (scenario, _) = read(loaded, bytes);
        let (catalog, mut after) = (&loaded.catalog, scenario.world().clone());
        let [snow, desert] = ["snow", "desert"].map(|it| catalog.names.search(it).unwrap());
        for at in after.map().tiles() {
            let mut tile = after.tile(at);
            if !tile.is_water() {
                tile.terrain = if tile.terrain == snow { desert } else { snow };
                tile.feature = None;
                after.set_tile(at, tile);
            }
        }
        for mut unit in scenario.world().units().cloned() {
            (unit.damage, unit.has_cast) = (33, true);
            catalog.grant_all(&mut unit, catalog.names.search("hasted").ok());
            unit.at.x = (unit.at.x - (unit.id.0 % 2) as i32).max(0);
            after.set_unit(unit);
        }
        let written = scenario.write(&after, catalog).unwrap();
        assert_eq!(written.warnings, [""; 0], "{name:?}");
        assert_same_state(&after, read(loaded, &written.bytes).0.world());
    });
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn rivers_reach_the_reference_number_of_tiles() {
    let mut loaded = load("more-naval-ai");
    for (name, expected) in [
        ("Barbarian Assault", (288, 386)),
        ("Lord of the Balors", (150, 171)),
        ("The Momus", (68, 88)),
    ] {
        let path = format!("more-naval-ai/XML/Scenarios/{name}.CivBeyondSwordWBSave");
        let (scenario, _) = read(&mut loaded, &fs::read(corpus().join(path)).unwrap());
        let (world, map) = (scenario.world(), scenario.world().map());
        let banks = scenario.rivers().iter().filter_map(|edge| edge.banks(map));
        let dry = banks.filter(|banks| !banks.iter().any(|&at| world.is_water(at)));
        let riverside: BTreeSet<Pos> = dry.flatten().collect();
        let with_river = map.tiles().filter(|&at| world.tile(at).river).count();
        assert_eq!((riverside.len(), with_river), expected, "{name}");
    }
}
