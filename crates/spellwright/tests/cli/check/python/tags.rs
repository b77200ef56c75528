//! The Python within tags, and the dispatchers that evaluate it.

use super::Fixture;

const RULE: &str = "def rule(pCaster, iAmount=1): return True";

#[test]
fn a_tag_must_parse_and_fit_its_function() {
    for (code, finding) in [
        ("rule(pCaster", "error python-syntax"),
        ("rules(pCaster)", "error missing-function"),
        ("rule()", "error wrong-arguments"),
        ("rule(pCaster, 1, 2)", "error wrong-arguments"),
        ("rule(caster)", "error undefined-name"),
        ("1 &lt; rule(lpUnits)", "error undefined-name"),
        ("rule", "warning uncalled-function"),
    ] {
        Fixture::new(
            &format!("<PyRequirement>{code}</PyRequirement> #! {finding}"),
            RULE,
        )
        .check();
    }
}

#[test]
fn a_tag_reaches_other_modules_and_star_imports() {
    let tags = "<PyRequirement>Extra.one(pCaster) and two(eSpell)</PyRequirement>
        <PyHelp>Extra.three(lpUnits)</PyHelp> #! error missing-function";
    Fixture::new(tags, "import Extra\nfrom Guest import *")
        .with(
            "python/Extra.py",
            "def one(pCaster): return a #! error undefined-name",
        )
        .with(
            "Modules/Guest/python/Guest.py",
            "def two(eSpell): return b #! error undefined-name",
        )
        .check();
}

#[test]
fn an_effects_hook_has_the_variables_of_its_entity() {
    let effect = |code| {
        let tags = format!("<PyUnitEffect>{code}</PyUnitEffect>");
        crate::support::effect("UNIT", &tags)
    };
    Fixture::new(&effect("rule(pUnit, lpUnits)"), RULE).check();
    Fixture::new(&(effect("rule(pPlot)") + " #! error undefined-name"), RULE).check();
}

#[test]
fn the_mods_own_dispatcher_decides_what_a_tag_sees() {
    let script = "
def arrive(argsList):
    pVisitor, eShrine = argsList
    shrine = gc.getShrineInfo(eShrine)
    eval(shrine.getPythonOnVisit())
def explain(argsList):
    return eval(gc.getShrineInfo(argsList[0]).getPyInscription())(argsList)
def bless(pUnit): return a #! error undefined-name
def inscribe(argsList): return b #! error undefined-name";
    let shrines = "<Civ4ShrineInfos><ShrineInfos>
        <ShrineInfo><Type>SHRINE_A</Type><PythonOnVisit>bless(pVisitor)</PythonOnVisit><PyInscription>inscribe</PyInscription></ShrineInfo>
        <ShrineInfo><Type>SHRINE_B</Type><PythonOnVisit>bless(pCaster)</PythonOnVisit></ShrineInfo> #! error undefined-name
        <ShrineInfo><Type>SHRINE_C</Type><PythonNote>no dispatcher reads this</PythonNote></ShrineInfo>
        </ShrineInfos></Civ4ShrineInfos>";
    Fixture::new("<PyRequirement>True</PyRequirement>", script)
        .with("XML/Misc/CIV4ShrineInfos.xml", shrines)
        .check();
}

#[test]
fn the_hooks_of_other_info_files_are_checked_unless_replaced() {
    let feature = |code: &str| {
        format!(
            "<Civ4FeatureInfos><FeatureInfos><FeatureInfo><Type>FEATURE_MIRE</Type>
            <PythonOnMove>{code}</PythonOnMove></FeatureInfo></FeatureInfos></Civ4FeatureInfos>"
        )
    };
    let events = "<Civ4EventInfos><EventInfos><EventInfo><Type>EVENT_A</Type>
        <PythonCanDo>canFlood</PythonCanDo>
        <PythonHelp>helpFlood</PythonHelp> #! error wrong-arguments
        <PythonCallback>doFlood</PythonCallback> #! error missing-function
        </EventInfo></EventInfos></Civ4EventInfos>";
    Fixture::new("<PyRequirement>True</PyRequirement>", RULE)
        .with("Modules/A_CIV4FeatureInfos.xml", &feature("gone(pCaster)"))
        .with(
            "Modules/B_CIV4FeatureInfos.xml",
            &(feature("sink(pCaster, pPlot)") + " #! error missing-function"),
        )
        .with("XML/Events/CIV4EventInfos.xml", events)
        .with(
            "python/CvRandomEventInterface.py",
            "def canFlood(argsList): pass\ndef helpFlood(): pass",
        )
        .check();
}
