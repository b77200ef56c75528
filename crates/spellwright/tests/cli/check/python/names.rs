//! Names, calls and the order of assignments.

use super::{CALLS_RULE, Fixture};

#[test]
fn every_way_of_binding_a_name_counts() {
    let script = "
import os.path
from Shared import *
def setUp():
    global iLate
    iLate = 1
def rule(pCaster, (iX, iY)=(0, 0), *lRest, **dRest):
    try:
        lAll = [i for i in lRest if i]
    except ValueError, error:
        print error, os.path, dRest
    inner = lambda j, k=iX: j + k + iY + i + iLate + shared()
    return sum(m for m in lAll) + m #! error undefined-name
class Holder:
    SIZE = 1
    DOUBLE = SIZE * 2
    def size(self): return SIZE #! warning undefined-name";
    Fixture::new(CALLS_RULE, script)
        .with("python/Shared.py", "def shared(): pass")
        .check();
}

#[test]
fn the_games_names_are_known_by_their_form() {
    let script = "
from CvScreenEnums import *
def rule(pCaster):
    CyMap(), UnitAITypes, NiPoint3, plotDistance(0, 0, 1, 1), true, MAIN_INTERFACE
    isAddedByThisDll(1) #! warning undefined-name
    Shared.f() #! error undefined-name
    try:
        unknown
    except NameError:
        pass
    return onus #! error undefined-name";
    let starter = Fixture::new(CALLS_RULE, script)
        .with(
            "python/Shared.py",
            "def f(): CyMap() #! warning undefined-name",
        )
        .check();
    starter.run("check .").prints("add `import Shared`");
}

#[test]
fn a_script_that_is_not_at_hand_may_supply_any_function() {
    let tags = "<PyRequirement>elsewhere(pCaster)</PyRequirement>";
    let script = "from Absent import *\ndef f(): return another(onus) #! warning undefined-name";
    Fixture::new(tags, script).check();
}

#[test]
fn names_made_at_run_time_are_left_alone() {
    let tags = "<PyRequirement>guest(pCaster) and Relay().anything() and made()</PyRequirement>";
    let script = "
execfile('Guest.py')
class Relay:
    def add(self, sName): setattr(self.__class__, sName, len)";
    Fixture::new(tags, script)
        .with("Modules/Guest/Guest.py", "def guest(pCaster): return gc.getInfoTypeForString('UNIT_A') #! error undefined-python-id")
        .check();
}

#[test]
fn calls_between_scripts_must_fit() {
    let script = "
import Shared
tools = Shared.Tools()
def rule(pCaster):
    tools.add(1), tools.add(1, b=2), tools.add(*[1]), Shared.Tools.add(tools, 1), tools.plain(1)
    tools.add() #! error wrong-arguments
    tools.add(1, a=2) #! error wrong-arguments
    tools.add(1, c=2) #! error wrong-arguments
    Shared.Tools(1) #! error wrong-arguments
    tools.ad(1) #! error missing-function
    Shared.gone() #! error missing-function
    if hasattr(Shared, 'optional'):
        Shared.optional()";
    let shared = "
class Tools:
    def __init__(self): pass
    def add(self, a, b=0): pass
    @staticmethod
    def plain(a): pass";
    Fixture::new(CALLS_RULE, script)
        .with("python/Shared.py", shared)
        .check();
}

#[test]
fn a_read_that_must_fail_is_reported() {
    let script = "
iTotal = 0
def rule(pCaster):
    iTotal += 1 #! error read-before-assignment
    if pCaster.isHurt():
        iEarly = 1
        return iEarly
    elif pCaster.isDead():
        print iEarly #! error read-before-assignment
    for i in range(3):
        if pUnit.isHurt(): #! error read-before-assignment
            pUnit = pCaster";
    let starter = Fixture::new(CALLS_RULE, script).check();
    starter.run("check .").prints("`global iTotal`");
}

#[test]
fn a_read_that_may_succeed_is_not() {
    let script = "
def rule(pCaster):
    if pCaster.isHurt():
        iSome = 1
    for i in range(3):
        if i > 0:
            print iLast
        print i and iLast
        iLast = i
    for i in range(3):
        if i == 0:
            iFirst = i
            continue
        print iFirst
    while True:
        iFound = 1
        break
    try:
        iTried = int('x')
        return iTried
    except ValueError:
        print iTried
    return iSome + iFound";
    Fixture::new(CALLS_RULE, script).check();
}
