//! What puts a multiplayer game out of sync.

use super::{CALLS_RULE, Fixture};

const HOOKS: &str =
    "<PyRequirement>rule(pCaster)</PyRequirement><PyHelp>describe(lpCasters)</PyHelp>";

#[test]
fn a_rule_must_not_roll_on_its_own() {
    let script = "
import random
from random import shuffle as mix
def rule(pCaster):
    mix([1, 2]) #! warning unsynchronised-random
    gc.getASyncRand().get(6, 'x') #! warning unsynchronised-random
    CyGame().getSorenRandNum(6, 'x')
    return random.random() < 0.5 #! warning unsynchronised-random
def describe(lpCasters): return random.choice(['a', 'b'])
def screen(): return random.random()";
    Fixture::new(HOOKS, script).check();
}

#[test]
fn a_variable_called_random_is_no_module() {
    let script =
        "def rule(pCaster):\n    random = CyGame().getSorenRand()\n    return random.get(6, 'x')";
    Fixture::new(CALLS_RULE, script).check();
}

#[test]
fn help_must_only_read() {
    let script = "
class Lines:
    def setTitle(self, sTitle): self.sTitle = sTitle
def pay(pUnit):
    pUnit.changeExperience(1) #! warning help-changes-game
def rule(pCaster): pCaster.setDamage(0, -1)
def describe(lpCasters):
    pay(lpCasters[0])
    Lines().setTitle('x')
    {}.setdefault(1, 2)
    CyInterface().setDirty(0, True)
    return str(CyGame().getSorenRandNum(6, 'x')) #! warning help-changes-game";
    Fixture::new(HOOKS, script).check();
}
