//! The real mods' own scripts. `SPELLWRIGHT_CHECKOUTS` names a folder with a checkout of each.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_core::{Castability, GameRandom};

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_leave_no_spell_unknown_and_no_cast_failing_in_their_scenarios() {
    let checkouts = env::var_os("SPELLWRIGHT_CHECKOUTS").expect("set SPELLWRIGHT_CHECKOUTS");
    let (mut scenarios, mut units, mut casts) = (0, 0, 0);
    let mut failures = BTreeSet::new();
    for folder in fs::read_dir(Path::new(&checkouts)).unwrap() {
        let mut game_mod = Mod::open(&folder.unwrap().path(), &Layers::default()).unwrap();
        for file in game_mod.scenario_files() {
            let (scenario, _) = game_mod.read_scenario(&file.source().unwrap()).unwrap();
            let (engine, world) = (game_mod.engine(), scenario.world());
            let mut cast_already = BTreeSet::new();
            scenarios += 1;
            for unit in world.units() {
                units += 1;
                for (spell, _) in game_mod.rules().spells() {
                    match engine.castability(world, unit.id, spell) {
                        Castability::Unknown => {
                            failures.extend(engine.verdict(world, unit.id, spell).reasons)
                        }
                        Castability::Castable if cast_already.insert((spell, unit.unit_type)) => {
                            casts += 1;
                            let cast =
                                engine.cast(world, unit.id, spell, &mut GameRandom::new(casts));
                            failures.extend(cast.err().map(|it| it.to_string()));
                            let help = engine.scripted_help(world, unit.id, spell);
                            failures.extend(help.err().map(|it| it.to_string()));
                        }
                        _ => {}
                    }
                }
            }
        }
    }
    println!("{scenarios} scenarios, {units} units, {casts} casts");
    assert!(failures.is_empty(), "{failures:#?}");
    assert_eq!((scenarios, units), (44, 3307));
}
