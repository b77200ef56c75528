//! `freecol migrate` on FreeCol's own old files, and its results in the game itself.

use std::fs;
use std::path::Path;

use super::fixture::{Data, LEVELS};
use super::installed::{corpus, rows_in_the_game};
use crate::support::run_in;

fn specification_of(folder: &str) -> String {
    fs::read_to_string(corpus().join(folder).join("specification.xml")).unwrap()
}

/// The rows that the game of its day printed for an old rule set.
fn printed_for(name: &str) -> [String; 5] {
    let file = |level| corpus().join(format!("old/expected/{name}.{level}.tsv"));
    LEVELS.map(|(level, ..)| fs::read_to_string(file(level)).unwrap())
}

/// Migrates a folder of the corpus into `new`.
fn migrate_into(data: &Data, folder: &str) {
    let old = corpus().join(folder);
    run_in(
        &data.path(""),
        &["freecol", "migrate", old.to_str().unwrap(), "--out", "new"],
    )
    .exits(0);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_rule_sets_of_2010_keep_the_rows_that_their_own_games_printed() {
    for name in [
        "01-16-classic",
        "01-16-freecol",
        "04-08-freecol",
        "04-11-freecol",
    ] {
        let data = Data::empty();
        migrate_into(&data, &format!("old/2010-{name}"));
        assert_eq!(
            data.tables("new"),
            printed_for(&format!("2010-{name}")),
            "{name}"
        );
    }
}

/// The real game's rows for the tiles and nation types of which `intended` speaks.
fn assert_real_game_gives(intended: [String; 5], migrated: &Path) {
    let subject = |row: &str| row.split('\t').nth(1).unwrap().to_owned();
    for ((level, ..), intended) in LEVELS.iter().zip(intended) {
        let mut intended: Vec<String> = intended
            .lines()
            .map(|it| it.replace("goods.food", "goods.grain"))
            .collect();
        intended.sort();
        let subjects: Vec<String> = intended.iter().map(|it| subject(it)).collect();
        let rows = rows_in_the_game("freecol", level, migrated);
        let rows: Vec<&str> = rows
            .lines()
            .filter(|it| subjects.contains(&subject(it)))
            .collect();
        assert!(rows.len() > 3);
        assert_eq!(rows, intended, "{level}");
    }
}

fn cut<'a>(text: &'a str, from: &str, to: &str) -> &'a str {
    &text[text.find(from).unwrap()..text.rfind(to).unwrap() + to.len()]
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS and SPELLWRIGHT_CORPUS"]
fn real_game_plays_the_values_of_january_2010_as_a_mod() {
    let text = specification_of("old/2010-01-16-freecol");
    let tiles = cut(&text, "<tile-types>", "</tile-types>");
    let nations = cut(&text, "<nation-types>", "</european-nation-type>");
    let data = Data::empty().with("mod", &format!("{tiles}{nations}</nation-types>"));
    data.run("migrate mod --out new").exits(0);
    assert_real_game_gives(printed_for("2010-01-16-freecol"), &data.path("new"));
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS and SPELLWRIGHT_CORPUS"]
fn real_game_has_worked_production_in_the_migrated_markovoss() {
    let text = specification_of("data/mods/markovoss");
    // What its author meant is what April 2010's game makes of the same tiles.
    let april = specification_of("old/2010-04-11-freecol");
    let levels = cut(&april, "<difficultyLevels>", "</difficultyLevels>");
    let tiles = cut(&text, "<tile-types>", "</tile-types>");
    let data = Data::empty().with("old", &format!("{tiles}{levels}"));
    migrate_into(&data, "data/mods/markovoss");
    let intended = data.tables("old");
    assert!(intended[0].contains("worked\tmodel.tile.plains\tmodel.goods.grain\t5"));
    assert_real_game_gives(intended, &data.path("new"));
}
