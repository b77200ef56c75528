//! Spell files and scenarios, read against the demo mod.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use spellwright_civ4::Mod;
use spellwright_civ4::check::Levels;
use spellwright_civ4::folder::ModFolder;
use spellwright_core::{GameRandom, UnitId};
use spellwright_source::SourceFile;
use walkdir::WalkDir;

use crate::show;

/// The demo's XML without its spells and text, which would take most of each run.
static CATALOG: LazyLock<Vec<(PathBuf, Vec<u8>)>> = LazyLock::new(|| {
    let demo = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/spellwright/demo");
    let is_needed = |path: &Path| {
        path.extension().is_some_and(|it| it == "xml")
            && !path.ends_with("CIV4SpellInfos.xml")
            && !path.starts_with("XML/Text")
    };
    let entries = WalkDir::new(&demo).into_iter().flatten();
    let paths = entries.filter_map(|it| Some(it.path().strip_prefix(&demo).ok()?.to_owned()));
    let read = |path: PathBuf| {
        (
            path.clone(),
            fs::read(demo.join(path)).expect("it was just listed"),
        )
    };
    paths.filter(|it| is_needed(it)).map(read).collect()
});

const ISLET: &str = include_str!("../seeds/scenario/islet");

fn demo_with(spells: &[u8]) -> Mod {
    let mut files = CATALOG.clone();
    files.push(("XML/Units/CIV4SpellInfos.xml".into(), spells.to_vec()));
    Mod::load(ModFolder::from_memory("demo", files))
}

/// Loads, checks and migrates a spell file, and then words, previews and casts its first spells.
pub fn spells(bytes: &[u8]) {
    let mut game_mod = demo_with(bytes);
    let findings = game_mod.check(&Levels::default());
    show(&Vec::from_iter(
        findings.into_iter().map(|it| it.diagnostic),
    ));
    _ = game_mod.migrate(&[]);
    let (scenario, _) = game_mod
        .read_scenario(&SourceFile::from_text("islet", ISLET))
        .expect("it is whole");
    let (engine, caster) = (game_mod.engine().with_samples(8), UnitId(0));
    for (spell, _) in game_mod.rules().spells().take(2) {
        let mut world = scenario.world().clone();
        game_mod.help(&world, caster, spell);
        engine.preview(&world, caster, spell);
        if let Ok(changes) = engine.cast_regardless(&world, caster, spell, &mut GameRandom::new(1))
        {
            world.apply(&changes);
            _ = scenario.write(&world, game_mod.rules().catalog());
        }
    }
}

/// Reads a scenario, writes it back unchanged, and then writes it after a cast.
pub fn scenario(bytes: &[u8]) {
    let mut game_mod = demo_with(include_bytes!("../seeds/spells/upheaval"));
    let (scenario, warnings) = match game_mod.read_scenario(&SourceFile::decode("input", bytes)) {
        Ok(read) => read,
        Err(error) => return show(&[error]),
    };
    show(&warnings);
    let (mut world, rules) = (scenario.world().clone(), game_mod.rules());
    let unchanged = scenario
        .write(&world, rules.catalog())
        .expect("nothing has changed");
    assert_eq!(unchanged.bytes, bytes);
    let (spell, _) = rules.spells().next().expect("the seed is valid");
    if let Ok(changes) =
        game_mod
            .engine()
            .cast_regardless(&world, UnitId(0), spell, &mut GameRandom::new(1))
    {
        world.apply(&changes);
        _ = scenario.write(&world, rules.catalog());
    }
}
