//! The engine in a game's inner loop, and the program as a whole.
//!
//! It needs `SPELLWRIGHT_CORPUS`, `SPELLWRIGHT_CHECKOUTS`, `xmllint` and GNU `time`, on Linux.
//! Arguments choose among `conditions`, `spells`, `processes` and `growth`.

mod castable;
mod conditions;
mod growth;
mod processes;
#[path = "../race/mod.rs"]
mod race;
mod requirements;
mod stopwatch;

use std::env;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_civ4::lift::Lift;
use spellwright_core::Ruleset;

const SCENARIO: &str = "XML/Scenarios/Wages of Sin Calabim.CivBeyondSwordWBSave";

/// A mod's rules as `migrate` would leave them.
fn migrated(game_mod: &Mod, lifts: &[Lift]) -> Ruleset {
    let mut rules = Ruleset::new(game_mod.rules().catalog().clone());
    for (id, spell) in game_mod.rules().spells() {
        let lift = lifts
            .iter()
            .find(|it| it.id == id && it.changes_the_spell());
        let lifted =
            lift.and_then(|it| it.applied_to(spell.definition(), &mut rules.catalog_mut().names));
        let definition = lifted.unwrap_or_else(|| spell.definition().clone());
        rules
            .define_spell(game_mod.rules().names().key(id), definition)
            .expect("it was valid");
    }
    rules
}

fn spells(folder: &Path) -> bool {
    let mut game_mod = Mod::open(folder, &Layers::default()).expect("the mod is there");
    let file = game_mod
        .folder()
        .file(SCENARIO)
        .and_then(|it| it.source().ok());
    let (scenario, _) = game_mod
        .read_scenario(&file.expect("the mod has it"))
        .expect("it is whole");
    let lifts = game_mod.lift(&game_mod.liftable(), &[], &|| ());
    let rules = migrated(&game_mod, &lifts);
    requirements::run(&game_mod, &lifts, &rules) & castable::run(&rules, scenario.world())
}

fn main() -> ExitCode {
    let [Some(corpus), Some(checkouts)] = ["SPELLWRIGHT_CORPUS", "SPELLWRIGHT_CHECKOUTS"]
        .map(|it| env::var_os(it).map(PathBuf::from))
    else {
        eprintln!("Skipped: this benchmark needs SPELLWRIGHT_CORPUS and SPELLWRIGHT_CHECKOUTS.");
        return ExitCode::SUCCESS;
    };
    let (plain, scripted) = (corpus.join("more-naval-ai"), checkouts.join("mnai"));
    let parts: [(&str, &dyn Fn() -> bool); 4] = [
        ("conditions", &conditions::run),
        ("spells", &|| spells(&scripted)),
        ("processes", &|| {
            processes::run(&plain) & processes::run(&scripted)
        }),
        ("growth", &|| growth::run(&plain)),
    ];
    let chosen: Vec<String> = env::args()
        .skip(1)
        .filter(|it| !it.starts_with('-'))
        .collect();
    let due = parts
        .iter()
        .filter(|part| chosen.is_empty() || chosen.iter().any(|it| it == part.0));
    ExitCode::from(u8::from(due.filter(|part| !part.1()).count() > 0))
}
