//! Many calls into one loaded mod: they share an import and nothing else.

use spellwright_civ4::Mod;
use spellwright_civ4::folder::Layers;
use spellwright_core::*;
use spellwright_scripts::Coverage;

use super::*;

const PRELUDE: &str = "from CvPythonExtensions import *; gc = CyGlobalContext()\n";

struct Loaded {
    game_mod: Mod,
    world: MemoryWorld,
    caster: UnitId,
    spell: SpellId,
    _files: Starter,
}

/// A spell whose help is what `tell(pCaster)` returns. The Python starts on line 2.
fn loaded(python: &str) -> Loaded {
    let kill = effect("UNIT", "<bKill>1</bKill>");
    let tags = format!("<PyHelp>str(tell(pCaster))</PyHelp>{kill}");
    let files = scripted(&tags, &format!("{PRELUDE}{python}"));
    let mut game_mod = Mod::open(&files.path(""), &Layers::default()).unwrap();
    let file = game_mod.scenario_files()[0].source().unwrap();
    let world = game_mod.read_scenario(&file).unwrap().0.world().clone();
    let caster = world.units().find(|it| it.at == Pos::new(11, 7)).unwrap();
    Loaded {
        caster: caster.id,
        spell: game_mod.rules().names().get("SPELL_X").unwrap(),
        game_mod,
        world,
        _files: files,
    }
}

impl Loaded {
    fn told(&self) -> String {
        self.told_by(self.game_mod.engine())
    }

    fn told_by(&self, engine: Engine) -> String {
        let help = engine.scripted_help(&self.world, self.caster, self.spell);
        help.unwrap()
    }

    fn lines_run(&self) -> Vec<(String, usize)> {
        let coverage = Coverage::default();
        let scripts = self.game_mod.python().unwrap().covering(&coverage);
        self.told_by(Engine::new(self.game_mod.rules()).with_scripts(&scripts));
        let statements = coverage.statements();
        assert_eq!(statements.len(), coverage.count());
        let lines = statements.iter().map(|it| (it.module.to_string(), it.line));
        lines.collect()
    }
}

#[test]
fn nothing_that_a_call_stores_reaches_the_next_on_any_thread() {
    let loaded = loaded(
        "count, items, numbers = 0, [], iter(range(9))
class Box: shared = 0
def tell(unit):
    global count
    count += 1; Box.shared += 1; items.append(1)
    return count, Box.shared, items, unit.getDamage() and numbers.next(), id(unit), id([])",
    );
    let first = loaded.told();
    assert!(first.starts_with("(1, 1, [1], 0, "), "{first}");
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| (0..3).for_each(|_| assert_eq!(loaded.told(), first)));
        }
    });
    assert_eq!(loaded.told(), first);
}

#[test]
fn a_module_level_iterator_starts_again() {
    let loaded = loaded("numbers = iter([7, 8])\ndef tell(unit): return numbers.next()");
    assert_eq!([loaded.told(), loaded.told()], ["7", "7"]);
}

#[test]
fn what_a_module_reads_of_the_world_is_never_stale() {
    let mut gold = loaded("gold = gc.getPlayer(0).getGold()\ndef tell(unit): return gold");
    for amount in [5, 6] {
        gold.world.player_mut(PlayerId(0)).unwrap().gold = amount;
        assert_eq!(gold.told(), amount.to_string());
    }

    let mut slots = loaded("slots = gc.getMAX_CIV_PLAYERS()\ndef tell(unit): return slots");
    assert_ne!(slots.told(), "61");
    slots.world.set_player(Player::new(PlayerId(60), TeamId(0)));
    assert_eq!(slots.told(), "61");
}

#[test]
fn an_id_that_is_defined_later_is_seen() {
    let mut loaded =
        loaded("index = gc.getInfoTypeForString('BONUS_LATE')\ndef tell(unit): return index");
    assert_eq!(loaded.told(), "-1");
    let names = &mut loaded.game_mod.rules_mut().catalog_mut().names;
    let index = names.define(Family::Bonus, "BONUS_LATE", None);
    assert_eq!(loaded.told(), index.to_string());
}

#[test]
fn info_objects_and_symbols_from_the_import_keep_their_meaning() {
    let loaded = loaded(
        "info, widget = gc.getUnitInfo(0), WidgetTypes.WIDGET_GENERAL
def tell(unit):
    other = WidgetTypes.WIDGET_PYTHON
    return info.getType()[:5], widget == other, widget == WidgetTypes.WIDGET_GENERAL",
    );
    for _ in 0..2 {
        assert_eq!(loaded.told(), "('UNIT_', False, True)");
    }
}

#[test]
fn a_walk_through_the_units_meets_the_newborn_and_not_the_dead() {
    let loaded = loaded(
        "def tell(caster):
    player = gc.getPlayer(caster.getOwner())
    def born(): return player.initUnit(caster.getUnitType(), 11, 7, -1, 0)
    doomed, spared = born(), born()
    ids, met = [doomed.getID(), spared.getID()], []
    unit, place = player.firstUnit(False)
    doomed.kill(False, -1)
    ids.append(born().getID())
    while unit:
        met.append(unit.getID())
        unit, place = player.nextUnit(place, False)
    return [it in met for it in ids], len(met) == player.getNumUnits()",
    );
    assert_eq!(loaded.told(), "([False, True, True], True)");
}

#[test]
fn coverage_has_the_statements_of_the_call_alone() {
    let mut loaded = loaded(
        "import Popup, CvUtil
def tell(unit):
    CvUtil.convertToStr('not the mod')
    if gc.getPlayer(0).getGold() == 77:
        return 'rich'
    a = 1; return 'poor'",
    );
    let lines = |numbers: &[usize]| -> Vec<_> {
        numbers.iter().map(|&it| ("Extra".to_owned(), it)).collect()
    };
    assert_eq!(loaded.lines_run(), lines(&[4, 5, 7, 7]));
    loaded.world.player_mut(PlayerId(0)).unwrap().gold = 77;
    assert_eq!(loaded.lines_run(), lines(&[4, 5, 6]));
}
