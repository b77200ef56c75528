//! The legacy spells of the real mods, found through `SPELLWRIGHT_CORPUS`.

use std::fs;
use std::path::Path;

use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_civ4::spells::Dialect;
use spellwright_core::*;
use spellwright_source::SourceFile;
use tempfile::TempDir;

use crate::corpus::corpus;
use crate::support::run_in;

const MODS: [(&str, usize); 2] = [("more-naval-ai", 270), ("extramodmod", 355)];

fn open(folder: &Path) -> Mod {
    Mod::open(folder, &Layers::default()).unwrap()
}

fn migrated(name: &str) -> TempDir {
    let out = TempDir::new().unwrap();
    run_in(
        &corpus(),
        &["migrate", name, "--out", out.path().to_str().unwrap()],
    )
    .exits(0);
    out
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn every_spell_migrates_cleanly_and_only_once() {
    for (name, count) in MODS {
        let report = run_in(&corpus(), &["migrate", name, "--format", "json"])
            .exits(0)
            .json();
        let spells = report["spells"].as_array().unwrap();
        assert_eq!(spells.len(), count);
        assert!(
            spells
                .iter()
                .all(|it| it["result"] == "rewritten" && it["diagnostics"][0].is_null())
        );

        let out = migrated(name);
        let new = open(out.path());
        assert_eq!(new.diagnostics(), []);
        assert!(new.spells().iter().all(|it| it.dialect == Dialect::Effects));
        assert!(new.migrate(&[]).unwrap().files.is_empty());
        run_in(
            &corpus(),
            &["diff", name, out.path().to_str().unwrap(), "--exit-code"],
        )
        .exits(0);

        let mut changed = Vec::new();
        for file in walkdir::WalkDir::new(corpus().join(name)).sort_by_file_name() {
            let path = file.unwrap().into_path();
            let copy = out
                .path()
                .join(path.strip_prefix(corpus().join(name)).unwrap());
            if path.is_file() && fs::read(&path).unwrap() != fs::read(copy).unwrap() {
                changed.push(path.file_name().unwrap().to_owned());
            }
        }
        assert_eq!(changed, ["CIV4SpellInfos.xml", "CIV4UnitSpellSchema.xml"]);
    }
}

/// Lets the spells with Python be cast too.
struct Agreeable;

impl Scripts for Agreeable {
    fn requirement(&self, _: ScriptCall, _: &mut Casting) -> Result<bool, ScriptError> {
        Ok(true)
    }

    fn effect(&self, _: ScriptCall, _: &mut Casting, _: &[Entity]) -> Result<(), ScriptError> {
        Ok(())
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn every_unit_of_every_scenario_gets_the_same_answers_and_casts_after_migration() {
    let (mut scenarios, mut units, mut casts) = (0, 0, 0);
    for (name, _) in MODS {
        let out = migrated(name);
        let mut mods = [open(&corpus().join(name)), open(out.path())];
        let files = mods[0].folder().files_under("").unwrap();
        for file in files
            .iter()
            .filter(|it| it.has_suffix(".CivBeyondSwordWBSave"))
        {
            let file = SourceFile::read(file.path()).unwrap();
            let worlds = mods.each_mut().map(|it| it.read_scenario(&file).unwrap().0);
            assert!(worlds[0].world() == worlds[1].world());
            let (world, engines) = (worlds[0].world(), mods.each_ref().map(Mod::engine));
            for unit in world.units().map(|it| it.id) {
                for (spell, _) in mods[0].rules().spells() {
                    let [old, new] = engines.map(|it| it.castability(world, unit, spell));
                    assert_eq!(old, new, "{file:?} {unit:?} {spell:?}");
                    if old == Castability::Hidden {
                        continue;
                    }
                    let [old, new] = engines.map(|it| {
                        let dice = &mut GameRandom::new(unit.0);
                        (
                            it.verdict(world, unit, spell),
                            it.with_scripts(&Agreeable).cast(world, unit, spell, dice),
                        )
                    });
                    assert_eq!(old, new, "{file:?} {unit:?} {spell:?}");
                    casts += usize::from(old.1.is_ok());
                }
                units += 1;
            }
            scenarios += 1;
        }
    }
    println!("{scenarios} scenarios, {units} units, {casts} casts");
    assert!(scenarios == 44 && casts > 1000);
}

/// A caster in More Naval AI, and an enemy on the next tile.
struct Duel<'a> {
    game_mod: &'a Mod,
    world: MemoryWorld,
}

impl<'a> Duel<'a> {
    const THERE: Pos = Pos::new(1, 0);

    fn new(
        game_mod: &'a Mod,
        caster: &str,
        target: &str,
        [level, damage, city_defence]: [i32; 3],
    ) -> Self {
        let catalog = game_mod.rules().catalog();
        let grass = Tile::new(PlotId::LAND, catalog.names.search("grass").unwrap());
        let mut world = MemoryWorld::new(MapShape::flat(2, 1), grass);
        world.relation_mut(TeamId(0), TeamId(1)).at_war = true;
        for (number, kind) in [(0, caster), (1, target)] {
            let player = Player::new(PlayerId(number), TeamId(number));
            let mut ids = kind.split('+');
            let unit_type = catalog.names.search(ids.next().unwrap()).unwrap();
            let mut unit = catalog.new_unit(unit_type, &player, Pos::new(number.into(), 0));
            catalog.grant_all(&mut unit, ids.map(|it| catalog.names.search(it).unwrap()));
            if number == 1 {
                (unit.level, unit.damage) = (level, damage);
            }
            world.set_player(player);
            world.add_unit(unit);
        }
        if city_defence > 0 {
            let mut city = City::new(PlayerId(1), Self::THERE);
            city.surrounding_defence = city_defence;
            world.set_city(city);
        }
        Self { game_mod, world }
    }

    fn outcome(&self, spell: &str) -> Option<Outcome> {
        let spell = self.game_mod.rules().names().search(spell).unwrap();
        let engine = self.game_mod.engine().with_scripts(&Agreeable);
        let preview = engine.preview(&self.world, UnitId(0), spell);
        assert_eq!(preview.verdict.reasons, [""; 0]);
        assert!(preview.is_exact());
        preview.outcome(Entity::Unit(UnitId(1))).cloned()
    }
}

#[track_caller]
fn assert_close(actual: f64, expected: f64) {
    assert!(
        (actual - expected).abs() < 1e-12,
        "{actual} is not {expected}"
    );
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_worked_examples_of_damage_come_out_exactly() {
    let game_mod = open(&corpus().join("more-naval-ai"));
    // The spell, its caster and target, level, damage and city defence, the most, mean, P(most), P(kill).
    #[rustfmt::skip]
    let examples = [
        ("ring_of_flames", "priest_of_the_veil", "warrior", [1, 0, 0], 40, 2696.0 / 125.0, Some(3.0 / 125.0), 0.0),
        ("ring_of_flames", "priest_of_the_veil+combat1+combat2", "axeman+orc+bronze_weapons", [3, 25, 0],
            15, 16382.0 / 1225.0, Some(874.0 / 1225.0), 0.0),
        ("maelstrom", "mage+air1+air2+combat1", "archer", [2, 0, 50], 28, 5427.0 / 400.0, None, 0.0),
        ("crown_of_brillance", "high_priest_of_the_empyrean", "skeleton", [1, 0, 0], 60, 35569.0 / 900.0, Some(34.0 / 225.0), 0.0),
        // Resisted 55 times in 100.
        ("wither", "archmage+entropy3", "champion+iron_weapons+magic_resistance", [5, 0, 20], 8, 0.45 * 94.0 / 25.0, None, 0.0),
        ("snowfall_greater", "auric_ascended", "axeman", [2, 30, 0], 70, 92447.0 / 1600.0, Some(79.0 / 160.0), 79.0 / 160.0),
    ];
    for (spell, caster, target, state, most, mean, at_limit, death) in examples {
        let outcome = Duel::new(&game_mod, caster, target, state).outcome(spell);
        let damage = outcome.unwrap().damage().unwrap();
        assert_eq!((damage.min, damage.max), (0, most), "{spell}");
        assert_close(damage.mean, mean);
        assert_close(damage.death, death);
        at_limit.inspect(|&it| assert_close(damage.distribution.last().unwrap().1, it));
    }
    let immune = Duel::new(&game_mod, "auric_ascended", "ice_elemental", [1, 0, 0]);
    assert_eq!(immune.outcome("snowfall_greater"), None);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_worked_examples_of_resistance_come_out_exactly() {
    let game_mod = open(&corpus().join("more-naval-ai"));
    for (spell, caster, target, state, resists) in [
        (
            "wither",
            "archmage+entropy3",
            "champion+iron_weapons+magic_resistance",
            [5, 0, 20],
            0.55,
        ),
        ("charm_person", "mage+mind2", "warrior", [1, 0, 0], 0.35),
        ("wither", "archmage+entropy3", "warrior", [1, 0, 0], 0.05),
    ] {
        let outcome = Duel::new(&game_mod, caster, target, state)
            .outcome(spell)
            .unwrap();
        let gains = outcome.chance_that(|it| matches!(it, Change::Unit(_, UnitChange::Gains(_))));
        assert_close(gains, 1.0 - resists);
    }
}
