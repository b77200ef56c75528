//! The engine against an independent interpreter of legacy spells.
//!
//! The engine runs a legacy spell by translating it into effects. [`reference`] instead reads its
//! tags and takes the game's steps one by one. In seeded worlds, both must agree on whether the
//! spell is castable, disabled or hidden, and on the whole world after it, however the dice fall.
//! `--nocapture` shows how much was compared.

mod compare;
mod generate;
mod reference;
mod snapshot;

use std::path::PathBuf;

use rayon::prelude::*;
use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_civ4::migrate::SpellResult;

use compare::{Bench, Coverage};
use generate::{rule_tags, small_mod};
use reference::LegacySpell;

/// The fewest worlds in which each real spell must have an effect, and must be refused.
const SEVERAL: u32 = 3;

/// The spells that migration does not warn to be inexact. All must migrate.
fn exact_spells(game_mod: &Mod) -> Vec<LegacySpell<'_>> {
    let reports = game_mod.migrate(&[]).expect("the mod migrates").spells;
    let mut spells = LegacySpell::all_of(game_mod);
    assert_eq!(reports.len(), spells.len());
    spells.retain(|spell| {
        let report = reports
            .iter()
            .find(|it| it.id == spell.id)
            .expect("each spell is reported");
        assert_eq!(report.result, SpellResult::Rewritten, "{spell}");
        report
            .findings
            .iter()
            .all(|it| it.code != "inexact-translation")
    });
    spells
}

/// How much of each spell was compared. Panics if the two sides disagree.
fn assert_agreement(game_mod: &Mod, spells: &[LegacySpell], worlds: u32) -> Vec<Coverage> {
    let bench = Bench::new(game_mod);
    let results: Vec<_> = spells
        .par_iter()
        .map(|it| bench.compare(it, worlds))
        .collect();
    let mut failures: Vec<&str> = results
        .iter()
        .filter_map(|it| it.as_ref().err())
        .map(String::as_str)
        .collect();
    // The shortest are the easiest to understand.
    failures.sort_by_key(|it| it.len());
    assert!(
        failures.is_empty(),
        "{} of {} spells differ, such as:\n\n{}",
        failures.len(),
        spells.len(),
        failures[..failures.len().min(20)].join("\n\n"),
    );
    results.into_iter().flatten().collect()
}

fn assert_real_mod_agrees(name: &str, expected_without_python: usize) {
    let corpus =
        PathBuf::from(std::env::var_os("SPELLWRIGHT_CORPUS").expect("the corpus is named"));
    let game_mod = Mod::open(&corpus.join(name), &Layers::default()).unwrap();
    let spells = exact_spells(&game_mod);
    assert_eq!(spells.len(), game_mod.spells().len(), "none is inexact");
    let (with_python, without): (Vec<_>, Vec<_>) =
        spells.into_iter().partition(LegacySpell::has_python);
    assert_eq!(without.len(), expected_without_python);

    for (kind, spells, worlds) in [("without", without, 150), ("with", with_python, 40)] {
        let coverage = assert_agreement(&game_mod, &spells, worlds);
        let total: Coverage = coverage.iter().copied().sum();
        println!("{name}, {} spells {kind} Python, {total}", spells.len());
        let is_thin = |it: &Coverage| it.effective < SEVERAL || it.hidden + it.disabled < SEVERAL;
        let thin = spells.iter().zip(&coverage).filter(|(_, it)| is_thin(it));
        let thin: Vec<String> = thin
            .map(|(spell, it)| format!("{}, {it}", spell.key()))
            .collect();
        assert!(thin.is_empty(), "hardly tested: {thin:#?}");
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn more_naval_ai_agrees() {
    assert_real_mod_agrees("more-naval-ai", 85);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn extramodmod_agrees() {
    assert_real_mod_agrees("extramodmod", 98);
}

#[test]
fn random_spells_migrate_and_agree() {
    const SPELLS: usize = 600;
    for seed in [0, 1] {
        let game_mod = small_mod(seed, SPELLS);
        assert_eq!(
            game_mod.rules().spells().count(),
            SPELLS,
            "{:#?}",
            game_mod.diagnostics()
        );
        let spells = exact_spells(&game_mod);
        let coverage = assert_agreement(&game_mod, &spells, 30);
        // Some random spells contradict themselves, or do nothing.
        let effective = coverage.iter().filter(|it| it.effective > 0).count();
        let total: Coverage = coverage.into_iter().sum();
        let skipped = SPELLS - spells.len();
        println!(
            "{SPELLS} random spells, {skipped} skipped as inexact, {effective} had an effect, {total}"
        );
        assert!(effective > SPELLS / 2);
    }
}

/// So the comparison can fail, and the worlds are varied enough for every tag to count.
#[test]
fn overlooking_any_one_tag_is_caught() {
    let game_mod = small_mod(0, 600);
    let (bench, spells) = (Bench::new(&game_mod), exact_spells(&game_mod));
    let is_caught = |tag: &str| {
        spells.iter().filter(|it| it.has(tag)).any(|spell| {
            bench.compare_with(spell, &spell.without(tag), 30).is_err()
                && bench.compare(spell, 30).is_ok()
        })
    };
    let mut missed = rule_tags();
    missed.retain(|tag| !is_caught(tag));
    assert_eq!(missed, [""; 0]);
}
