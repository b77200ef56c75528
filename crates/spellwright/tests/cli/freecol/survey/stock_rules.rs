//! Surveys of FreeCol's own rules, and their mods in the game itself.

use super::fixture::{Desk, Rows, example, row};
use super::random::for_random_mods;
use crate::freecol::installed::{corpus, rows_in_the_game};

const LEVELS: [&str; 6] = ["veryEasy", "easy", "medium", "hard", "veryHard", "custom"];
/// With entries for some levels, with no general centre, with no centre, and an ordinary one.
const TILES: [&str; 4] = ["desert", "arctic", "mountains", "plains"];

fn desk(rule_set: &str) -> Desk {
    Desk::with_rules(corpus().join("data/rules").join(rule_set))
}

/// The rows that the game gives with the mod in `out`.
fn in_the_game(desk: &Desk) -> Rows {
    let mut rows = Rows::new();
    for level in LEVELS {
        let rule_set = desk.rule_set.file_name().unwrap().to_str().unwrap();
        let text = rows_in_the_game(rule_set, level, &desk.path("out"));
        rows.extend(text.lines().map(|line| row(level, line.split('\t'))));
    }
    rows
}

/// Writes the example's mod, and returns the rows that it has to give.
fn write_example(desk: &Desk) -> Rows {
    desk.write("a.csv", example());
    desk.survey("read a.csv --out out").exits(0);
    let before = desk.rows(&[]);
    let mut expected = before.clone();
    let centres = before
        .keys()
        .filter_map(|key| key.strip_prefix("veryEasy center "));
    for food in centres.filter(|it| it.ends_with(" grain")) {
        let base = before.get(&format!("medium center {food}"));
        let base = base.map_or(0, |it| it.parse().unwrap());
        for (level, more) in [("veryEasy", 2), ("easy", 1)] {
            expected.insert(format!("{level} center {food}"), (base + more).to_string());
        }
    }
    assert_ne!(expected, before);
    expected
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_example_fits_both_rule_sets() {
    for desk in ["classic", "freecol"].map(desk) {
        let expected = write_example(&desk);
        assert_eq!(desk.rows(&["out"]), expected);
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_blank_form_of_every_dialect_is_read_back() {
    for rule_set in [
        "classic",
        "freecol",
        "../../old/0.10.3/classic",
        "../../old/2010-01-16-classic",
    ] {
        let desk = desk(rule_set);
        let form = desk.survey("form").exits(0).out;
        desk.write("a.csv", form.replace(",,,,,,", ",none,,,,,"));
        let observed = format!("{} values observed", form.lines().count() - 2);
        desk.survey("read a.csv").exits(0).prints(&observed);
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS"]
fn real_game_gives_the_examples_food() {
    let desk = desk("classic");
    let expected = write_example(&desk);
    assert_eq!(in_the_game(&desk), expected);
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS"]
fn real_game_gives_the_observed_values_despite_every_trap() {
    let desk = desk("classic");
    let rows = "Centre,Desert,Food,1,,,,0\nCentre,Arctic,Food,0,0\nWorked,Plains,Food,6,,4,,3\n\
        Unit,Every nation,Soldier,,,Veteran Soldier\n\
        Unit,Dutch,Ship,Galleon,Galleon,Galleon";
    desk.fill("a.csv", rows);
    desk.survey("read a.csv --out out").exits(0);
    let text = desk.read("out/specification.xml");
    for means in ["delete=", "<stringOption", "<booleanOption", "<unit "] {
        assert!(text.contains(means), "no {means} in {text}");
    }
    let game = in_the_game(&desk);
    assert_eq!(game, desk.rows(&["out"]));
    assert_eq!(game["veryHard worked plains grain"], "3");
    assert_eq!(game["medium unit trade ship"], "galleon default");
    let custom = |rows: Rows| {
        Vec::from_iter(
            rows.into_iter()
                .filter(|(key, _)| key.starts_with("custom")),
        )
    };
    assert_eq!(custom(game), custom(desk.rows(&[])));
}

#[test]
#[ignore = "needs SPELLWRIGHT_FREECOL_ROWS"]
fn real_game_gives_random_observations() {
    let desk = desk("freecol");
    for_random_mods(&desk, &TILES, 4, |expected| {
        assert_eq!(in_the_game(&desk), *expected);
    });
}
