//! Random observations become a mod, which must give them and nothing else.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::fixture::{Desk, Rows};

const LEVELS: [&str; 5] = ["veryEasy", "easy", "medium", "hard", "veryHard"];

/// Makes mods for `cases` random surveys of these tiles, and has each checked against its rows.
pub fn for_random_mods(desk: &Desk, tiles: &'static [&str], cases: u32, check: impl Fn(&Rows)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1492),
        failure_persistence: None,
        max_shrink_time: 30_000,
        ..Config::default()
    };
    let before = desk.rows(&[]);
    let result = TestRunner::new(config).run(&observations(tiles), |observed| {
        check(&write_mod(desk, &before, &observed));
        Ok(())
    });
    result.unwrap();
}

fn observations(tiles: &'static [&str]) -> impl Strategy<Value = Rows> {
    let goods = select(&["grain", "ore", "furs"]);
    let amount = (select(&["center", "worked"]), select(tiles), goods, 0..6_u8).prop_map(
        |(kind, tile, goods, amount)| (format!("{kind} {tile} {goods}"), amount.to_string()),
    );
    let units = select(&[
        "freeColonist soldier",
        "veteranSoldier soldier",
        "galleon default",
    ]);
    let unit = (
        select(&["default", "trade"]),
        select(&["soldier", "ship"]),
        units,
    )
        .prop_map(|(nation, slot, unit)| (format!("unit {nation} {slot}"), unit.to_owned()));
    // Runs of levels, since units seldom can be given to levels picked one by one.
    let levels = prop_oneof![
        select(&[0..2, 2..5, 0..5]),
        (0..5_usize).prop_map(|it| it..it + 1)
    ];
    let rows = prop::collection::vec((prop_oneof![4 => amount, 1 => unit], levels), 1..16);
    rows.prop_map(|rows| {
        let mut observed = Rows::new();
        for ((key, value), levels) in rows {
            observed.extend(
                LEVELS[levels]
                    .iter()
                    .map(|it| (format!("{it} {key}"), value.clone())),
            );
        }
        observed
    })
}

/// Returns the rows that the mod has to give, allowing only for what the report admits.
fn write_mod(desk: &Desk, before: &Rows, observed: &Rows) -> Rows {
    let line = |(key, value): (&String, &String)| format!("{},{value}\n", key.replace(' ', ","));
    let lines: String = observed.iter().map(line).collect();
    desk.write("a.csv", format!("Level,Kind,Subject,Item,Value\n{lines}"));
    let run = desk.survey("read a.csv --out out --force --format json");
    let report = run.json()["mod"].take();
    let list = |name: &str| report[name].as_array().unwrap();
    run.exits(i32::from(!list("inexpressible").is_empty()));

    // Only units may be left out or change unasked; a tile has no such fields.
    let short =
        |id: &serde_json::Value| id.as_str().unwrap().rsplit('.').next().unwrap().to_owned();
    let key = |it: &serde_json::Value| {
        let [level, nation, slot] = ["level", "nation_type", "slot"].map(|name| short(&it[name]));
        format!("{level} unit {nation} {slot}")
    };
    let left_out: Vec<String> = list("inexpressible").iter().map(key).collect();
    let mut expected = before.clone();
    for (key, value) in observed.iter().filter(|(key, _)| !left_out.contains(key)) {
        if value != "0" || before.contains_key(key) {
            expected.insert(key.clone(), value.clone());
        }
    }
    for change in list("side_effects") {
        assert!(key(change).starts_with("custom") || key(change).contains("optionOnly"));
        let unit = ["unit_type", "role"].map(|name| short(&change["after"][name]));
        expected.insert(key(change), unit.join(" "));
    }
    expected
}

#[test]
fn a_mod_gives_what_was_observed_and_leaves_the_rest() {
    let desk = Desk::new();
    for_random_mods(&desk, &["meadow", "saltFlat", "lagoon"], 128, |expected| {
        assert_eq!(desk.rows(&["out"]), *expected);
    });
}
