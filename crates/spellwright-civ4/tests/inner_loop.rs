//! What a game asks for every unit, every turn. It has a program of its own, to count allocations.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_core::generate::{Generator, Hints};
use spellwright_core::{ConditionArray, Engine, GameRandom, SpellId, UnitId, World};

const WORLDS_PER_SPELL: usize = 25;

fn own_mods() -> [Mod; 2] {
    let program = Path::new(env!("CARGO_MANIFEST_DIR")).join("../spellwright");
    ["demo", "tests/data/conformance"]
        .map(|it| Mod::open(&program.join(it), &Layers::default()).unwrap())
}

fn real_mods() -> [Mod; 2] {
    let corpus = PathBuf::from(std::env::var_os("SPELLWRIGHT_CORPUS").unwrap());
    ["more-naval-ai", "extramodmod"]
        .map(|it| Mod::open(&corpus.join(it), &Layers::default()).unwrap())
}

/// Visits casters in worlds that are made for each spell in turn.
fn for_each_caster(game_mod: &Mod, mut visit: impl FnMut(&dyn World, UnitId, SpellId)) {
    let mut random = GameRandom::new(1);
    for (id, spell) in game_mod.rules().spells() {
        let generator = Generator::for_comparing(game_mod.rules(), spell, &Hints::default());
        let start = &generator.starts()[0];
        let varied = (1..WORLDS_PER_SPELL).map(|_| generator.vary(start, &mut random));
        for sketch in [start.clone()].into_iter().chain(varied) {
            let sample = generator.build(&sketch);
            visit(&sample.world, sample.caster, id);
        }
    }
}

fn assert_the_index_misses_nothing(game_mod: &Mod) {
    let (engine, mut seen) = (game_mod.engine(), BTreeSet::new());
    for_each_caster(game_mod, |world, caster, _| {
        let mut listed = Vec::new();
        engine.castable(world, caster, |it| listed.push(it));
        let all = game_mod.rules().spells().map(|it| it.0);
        assert_eq!(
            listed,
            Vec::from_iter(all.filter(|&it| engine.can_cast(world, caster, it)))
        );
        seen.extend(listed);
    });
    assert!(seen.len() * 4 > game_mod.spells().len(), "{}", seen.len());
}

fn assert_asking_allocates_nothing(game_mod: &Mod) {
    let (engine, mut wasteful) = (Engine::new(game_mod.rules()), BTreeSet::new());
    for_each_caster(game_mod, |world, caster, spell| {
        let ask = || _ = engine.can_cast(world, caster, spell);
        // Buffers change roles, so it takes a few rounds until each is large enough for any.
        (0..8).for_each(|_| ask());
        if game_mod.spell(spell).unwrap().python.is_empty()
            && allocation_counter::measure(ask).count_total > 0
        {
            wasteful.insert(game_mod.rules().names().key(spell));
        }
    });
    assert_eq!(wasteful, BTreeSet::new());
}

#[test]
fn the_list_of_castable_spells_is_that_of_asking_about_each() {
    own_mods().iter().for_each(assert_the_index_misses_nothing);
}

#[test]
fn a_yes_or_no_allocates_nothing_once_warm() {
    own_mods().iter().for_each(assert_asking_allocates_nothing);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn both_hold_for_the_real_mods() {
    for game_mod in real_mods() {
        assert_the_index_misses_nothing(&game_mod);
        assert_asking_allocates_nothing(&game_mod);
    }
}

#[test]
fn a_condition_array_allocates_from_its_fifth_entry() {
    let allocations = |entries: u32| {
        let fill = || {
            let mut array = ConditionArray::new(300);
            (0..entries).for_each(|id| array.require(id).unwrap());
            std::hint::black_box(array);
        };
        allocation_counter::measure(fill).count_total
    };
    assert_eq!([4, 5].map(allocations), [0, 1]);
}
