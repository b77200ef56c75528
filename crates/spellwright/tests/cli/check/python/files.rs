//! Which files count, how grave a finding is, and how it is silenced.

use super::{CALLS_RULE, Fixture, SCRIPT};
use crate::check::findings;
use crate::support::Starter;

#[test]
fn a_mod_without_scripts_has_no_findings_on_python() {
    let starter = Starter::new();
    if starter.path("python").exists() {
        std::fs::remove_dir_all(starter.path("python")).unwrap();
    }
    starter.add_spell("<PyRequirement>absent(pNobody</PyRequirement>");
    assert_eq!(findings(&starter), [""; 0]);
}

#[test]
fn a_modules_script_does_not_hide_its_namesake() {
    Fixture::new(CALLS_RULE, "def rule(pCaster): pass")
        .with("Modules/Frost/CvSpellInterface.py", "")
        .check();
}

#[test]
fn a_syntax_error_is_an_error_only_where_a_hook_needs_the_file() {
    Fixture::new(
        CALLS_RULE,
        "import Near\ndef rule(pCaster): return Near.anything(1)",
    )
    .with("python/Near.py", "import Far\nfrom Far import *")
    .with(
        "python/Far.py",
        "if True:\n  a = 1\n    b = 2 #! error python-syntax",
    )
    .with("python/Screen.py", "def f(:  #! warning python-syntax")
    .check();
}

#[test]
fn syntax_that_is_too_new_for_the_game_is_an_error() {
    let script = "def rule(pCaster): return 1 if pCaster else 0 #! error python-syntax";
    Fixture::new(CALLS_RULE, script)
        .check()
        .run("check .")
        .prints("needs Python 2.5");
}

#[test]
fn a_broken_spell_script_is_reported_once() {
    Fixture::new(
        CALLS_RULE,
        "def rule(pCaster) return 1 #! error python-syntax",
    )
    .check();
}

#[test]
fn hooks_reach_through_functions_classes_and_instances() {
    let helpers = "
class Base:
    def inherited(self): return a #! error undefined-name
    def overridden(self): return b #! warning undefined-name
class Tools(Base):
    def __init__(self):
        self.other = Other()
    def overridden(self): return self.inherited() + self.other.deep()
    def unused(self): return c #! warning undefined-name
class Other:
    def deep(self): return d #! error undefined-name
def listed(): return e #! error undefined-name
TABLE = [listed]";
    let script = "
import Helpers as H
tools = H.Tools()
def rule(pCaster): return tools.overridden() and H.TABLE[0]() and rule(pCaster)
def unused(): return f #! warning undefined-name";
    let starter = Fixture::new(CALLS_RULE, script)
        .with("python/Helpers.py", helpers)
        .check();
    starter
        .run("check .")
        .exits(1)
        .prints("reached from this hook");
}

#[test]
fn circular_definitions_end() {
    let script = "
from Ring import *
a = b
b = a
class Own(Own): pass
def rule(pCaster): return a.x().y(b[0]) and Own().z() and gc.getInfoTypeForString(a)";
    Fixture::new(CALLS_RULE, script)
        .with(
            "python/Ring.py",
            "from CvSpellInterface import *\nfrom Ring import c",
        )
        .check();
}

#[test]
fn a_comment_silences_its_line_or_the_next() {
    let script = "
def rule(pCaster):
    a() # spellwright: allow(undefined-name) set by the launcher
    # spellwright: allow(undefined-name)
    b()
    c() #! error undefined-name
    pass # spellwright: allow(undefined-name) #! note bad-suppression";
    Fixture::new(CALLS_RULE, script).check();
}

#[test]
fn a_baseline_outlives_moved_lines() {
    let script = "def rule(pCaster): return onus #! error undefined-name";
    let starter = Fixture::new(CALLS_RULE, script).check();
    starter.run("check . --write-baseline known.json");
    starter.replace(
        SCRIPT,
        "def rule(pCaster): return",
        "\ndef rule(pUnit):\n\treturn",
    );
    starter.run("check . --baseline known.json").exits(0);
    starter.run("check .").exits(1);
}
