//! Ids that scripts look up.

use super::{CALLS_RULE, Fixture};

#[test]
fn ids_are_followed_through_aliases_wrappers_and_lists() {
    let script = "
git = gc.getInfoTypeForString
def find(pUnit, sType): return git(sType)
def has(sType): return find(None, sType=sType)
def rule(pCaster):
    git('UNIT_SLINGER')
    git('UNIT_SLINGR') #! error undefined-python-id
    has('PROMOTION_FLEAT') #! error undefined-python-id
    git('PROMTION_FLEET') #! error undefined-python-id
    lKinds = ['UNIT_COG', 'UNIT_CARRACK'] #! error undefined-python-id
    lKinds.append('UNIT_RAFT') #! error undefined-python-id
    lKinds += 2 * ['UNIT_PUNT'] #! error undefined-python-id
    git(lKinds[1])
    for sTech in ('TECH_DYKES', 'TECH_DIKES'): #! error undefined-python-id
        git(sTech)
def unused(): git('UNIT_SLINGR') #! warning undefined-python-id";
    let starter = Fixture::new(CALLS_RULE, script).check();
    starter.run("check .").prints("did you mean `UNIT_SLINGER`");
}

#[test]
fn an_id_in_a_tag_is_reported_there() {
    let tags = "<PyRequirement>rule('TECH_DIKES', 'TECH_PROSE')</PyRequirement> #! error undefined-python-id";
    Fixture::new(
        tags,
        "def rule(sTech, sNote): return gc.getInfoTypeForString(sTech)",
    )
    .check();
}

#[test]
fn a_probe_for_an_optional_id_is_no_mistake() {
    let script = "
iOptional = gc.getInfoTypeForString('UNIT_A')
bOtherMod = gc.getDefineINT('OTHER_MOD')
def exists(sType): return gc.getInfoTypeForString(sType) >= 0
def rule(pCaster):
    if gc.getInfoTypeForString('UNIT_B') != -1:
        pCaster.f(gc.getInfoTypeForString('UNIT_B'))
    iUnit = gc.getInfoTypeForString('UNIT_C')
    if iUnit == UnitTypes.NO_UNIT or iOptional > -1 or exists('UNIT_D'):
        return gc.getInfoTypeForString('UNIT_E', True)
    if exists('CIVILIZATION_GUEST'):
        pCaster.f(gc.getInfoTypeForString('UNIT_OF_THE_GUEST'))
    bHasGuest = gc.getInfoTypeForString('UNIT_H') != -1
    if bHasGuest:
        gc.getInfoTypeForString('UNIT_I')
    if bOtherMod:
        gc.getInfoTypeForString('UNIT_G')
    return gc.getInfoTypeForStringNoAsserts('UNIT_F')";
    Fixture::new(CALLS_RULE, script).check();
}

#[test]
fn a_variable_that_starts_as_minus_one_is_no_probe() {
    let script = "
def rule(pCaster):
    iUnit = -1
    if pCaster.isHurt():
        iUnit = gc.getInfoTypeForString('UNIT_A') #! error undefined-python-id
    return iUnit != -1";
    Fixture::new(CALLS_RULE, script).check();
}

#[test]
fn a_complaint_or_a_fallback_is_no_probe() {
    let script = "
import CvUtil
def strict(sType):
    iType = gc.getInfoTypeForString(sType)
    if iType < 0:
        raise KeyError(sType)
    return iType
def rule(pCaster):
    strict('UNIT_A') #! error undefined-python-id
    CvUtil.findInfoTypeNum(gc.getUnitInfo, 9, 'UNIT_B') #! error undefined-python-id
    iUnit = pCaster.getUnitType()
    if iUnit == -1:
        iUnit = gc.getInfoTypeForString('UNIT_C') #! error undefined-python-id";
    Fixture::new(CALLS_RULE, script).check();
}

#[test]
fn fix_corrects_letter_case_and_keeps_every_other_byte() {
    let script = |id: &str| {
        let lookups = [id, "UNIT_SLINGR"].map(|it| format!("gc.getInfoTypeForString('{it}')"));
        let code = format!("def f(gc):\r\n\treturn {}\r\n", lookups.join(" < "));
        [b"# Caf\xe9\r\n", code.as_bytes()].concat()
    };
    let starter = Fixture::new(CALLS_RULE, "def rule(pCaster): pass").check();
    let path = starter.path("python/Own.py");
    std::fs::write(&path, script("Unit_Slinger")).unwrap();
    starter.run("check . --fix").exits(0).prints("UNIT_SLINGR");
    assert_eq!(std::fs::read(path).unwrap(), script("UNIT_SLINGER"));
}

#[test]
fn ids_of_modules_absent_files_and_pieces_are_left_alone() {
    let script = "
def rule(pCaster):
    gc.getInfoTypeForString('UNIT_GUEST')
    gc.getInfoTypeForString('CLIMATE_ARID')
    gc.getInfoTypeForString('UNITAI_SLINGER')
    gc.getInfoTypeForString('FLAVOR_GOLD')
    gc.getInfoTypeForString('NONE')
    sType = 'PROMOTION_SEASONED'
    sType += '1'
    gc.getInfoTypeForString(sType)
    for sKind in ['UNIT_COG', 'UNIT_ANY']:
        if sKind != 'UNIT_ANY':
            gc.getInfoTypeForString(sKind)";
    let list = |id| format!("<Root><Infos><Info><Type>{id}</Type></Info></Infos></Root>");
    Fixture::new(CALLS_RULE, script)
        .with("Modules/A/A_CIV4GuestInfos.xml", &list("UNIT_GUEST"))
        .with("Modules/A/A_CIV4ClimateInfo.xml", &list("CLIMATE_WET"))
        .with(
            "XML/GlobalTypes.xml",
            "<A><FlavorTypes><FlavorType>FLAVOR_GOLD</FlavorType></FlavorTypes></A>",
        )
        .check();
}
