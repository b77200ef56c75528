//! Lifting the real mods, whose Python is found through `SPELLWRIGHT_CHECKOUTS`.

use std::path::Path;

use serde_json::Value;
use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_civ4::verify::Pair;
use spellwright_core::*;
use spellwright_source::SourceFile;

use crate::corpus::{checkout, migrated_checkout};
use crate::support::run_in;

pub(super) fn open(folder: &Path) -> Mod {
    Mod::open(folder, &Layers::default()).unwrap()
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_lift_most_spells_and_gain_no_finding() {
    for (name, least) in [("mnai", 180), ("emm", 250)] {
        let folder = migrated_checkout(name);
        let new = open(folder);
        let free = new
            .spells()
            .iter()
            .filter(|it| it.python.is_empty())
            .count();
        println!(
            "{name}: {free} of {} have no rule in Python",
            new.spells().len()
        );
        assert!(free >= least);
        let findings = |folder: &Path| {
            let report = run_in(folder, &["check", ".", "--format", "json"]).json();
            let all = report["diagnostics"].as_array().unwrap().iter();
            Vec::from_iter(
                all.filter(|it| it["severity"] != "note")
                    .map(|it| it["message"].clone()),
            )
        };
        let old: Vec<Value> = findings(&checkout(name));
        let gained = findings(folder).into_iter().filter(|it| !old.contains(it));
        assert_eq!(Vec::from_iter(gained), [""; 0]);
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_answer_and_cast_alike_in_every_scenario_after_lifting() {
    let (mut scenarios, mut units, mut casts) = (0, 0, 0);
    for name in ["mnai", "emm"] {
        let mut mods = [open(&checkout(name)), open(migrated_checkout(name))];
        for file in mods[0].scenario_files() {
            let file = SourceFile::read(file.path()).unwrap();
            let [scenario, _] = mods.each_mut().map(|it| it.read_scenario(&file).unwrap().0);
            let (world, engines) = (scenario.world(), mods.each_ref().map(Mod::engine));
            let is_human = |it: &&Unit| world.player(it.owner).unwrap().human;
            for unit in world.units().filter(is_human).map(|it| it.id) {
                for (spell, _) in mods[0].rules().spells() {
                    let key = mods[0].rules().names().key(spell);
                    let [old, new] = engines.map(|it| it.castability(world, unit, spell));
                    assert_eq!(old, new, "{:?} {unit:?} {key}", file.path());
                    if old == Castability::Castable {
                        let contrast = Pair::new(engines, spell).contrast(world, unit);
                        assert_eq!(contrast, None, "{:?} {unit:?} {key}", file.path());
                        casts += 1;
                    }
                }
                units += 1;
            }
            scenarios += 1;
        }
    }
    println!("{scenarios} scenarios, {units} units, {casts} casts");
    assert!(scenarios == 44 && casts > 1000);
}
