//! Each lint's documentation: its examples are run, and `docs/lints.md` is made of it.

use spellwright_civ4::check::Lint;

use super::diagnostics;
use crate::reference::assert_page_is;
use crate::support::Starter;

const INTRODUCTION: &str = "\
<!-- Made from the files in crates/spellwright-civ4/src/check/lints by crates/spellwright/tests/cli/check/lint_reference.rs. -->
# Lints

Everything that [`spellwright check`](check.md) reports. An example that names no file shows the tags of one
spell, with the ids of the demo mod. One in Python is part of `CvSpellInterface.py`, where `reqAlms(pCaster)` is a
spell's `PyRequirement` and `helpAlms(lpCasters)` its `PyHelp`.

| Code | Level | Meaning |
|---|---|---|
";

/// What the examples need and the demo mod lacks.
#[rustfmt::skip]
const EXTRA_FILES: [(&str, &str); 4] = [
    ("XML/Misc/CIV4EffectInfos.xml", "<EffectInfos><EffectInfo><Type>EFFECT_SPRAY</Type></EffectInfo></EffectInfos>"),
    ("XML/Audio/Audio3DScripts.xml",
        "<Script3DSounds><Script3DSound><ScriptID>AS3D_SURF</ScriptID></Script3DSound></Script3DSounds>"),
    ("XML/Units/CIV4UnitSpellSchema.xml", r#"<Schema><ElementType name="SpellInfo">
        <element type="Type"/><element type="bAbility"/><element type="iCost"/></ElementType></Schema>"#),
    ("Modules/Alms/Alms_CIV4SpellInfos.xml", "<Civ4SpellInfos/>"),
];

const SCRIPT: &str = "python/entrypoints/CvSpellInterface.py";
const ALMS_HOOKS: &str =
    "<PyRequirement>reqAlms(pCaster)</PyRequirement><PyHelp>helpAlms(lpCasters)</PyHelp>";
const ALMS_SCRIPT: &str = "
from CvPythonExtensions import *
gc = CyGlobalContext()
def reqAlms(pCaster): return True
def helpAlms(lpCasters): return ''
";

fn extend_script(starter: &Starter, code: &str) {
    let old = std::fs::read_to_string(starter.path(SCRIPT)).unwrap_or_default();
    starter.write(SCRIPT, &(old + code));
}

fn reports(lint: &Lint, path: Option<&str>, fenced: &str) -> bool {
    let (language, example) = fenced.split_once('\n').unwrap();
    let starter = Starter::new();
    EXTRA_FILES
        .iter()
        .for_each(|(path, text)| starter.write(path, text));
    extend_script(&starter, ALMS_SCRIPT);
    match path {
        None if language == "python" => {
            extend_script(&starter, example);
            starter.add_spell(ALMS_HOOKS);
        }
        Some(path) => starter.write(path, example),
        None if example.starts_with("<SpellInfo") => starter.write("Spells/x.xml", example),
        None => starter.add_spell(example),
    }
    let run = starter.run(&format!(
        "check . --format json --lint {}=warning",
        lint.code()
    ));
    // The demo's own scripted spells are opaque too.
    let is_the_demos =
        |it: &&serde_json::Value| it["code"] == "opaque-to-ai" && it["file"] != "Spells/x.xml";
    let found = diagnostics(&run);
    found
        .iter()
        .filter(|it| !is_the_demos(it))
        .any(|it| it["code"] == lint.code())
}

#[test]
fn every_lint_finds_its_wrong_example_and_passes_its_right_one() {
    // No text makes a file unreadable; `bad_input` has that case.
    for lint in Lint::all()
        .iter()
        .filter(|it| it.code() != "unreadable-file")
    {
        let manual = lint.manual();
        let pieces: Vec<&str> = manual.split("```").collect();
        let [prose, wrong, _, right, _] = pieces[..] else {
            panic!("{} needs two examples", lint.code());
        };
        let path = prose
            .split_once("Wrong, in `")
            .map(|(_, rest)| rest.split('`').next().unwrap());
        let verdicts = [wrong, right].map(|it| reports(lint, path, it));
        assert_eq!(verdicts, [true, false], "{}", lint.code());
    }
}

#[test]
fn the_lint_reference_is_up_to_date() {
    let mut page = INTRODUCTION.to_owned();
    for lint in Lint::all() {
        let (code, manual) = (lint.code(), lint.manual());
        page += &format!(
            "| [`{code}`](#{code}) | {} | {} |\n",
            lint.level(),
            manual.lines().next().unwrap()
        );
    }
    page.extend(
        Lint::all()
            .iter()
            .map(|it| format!("\n## {}\n\n{}\n", it.code(), it.manual())),
    );
    assert_page_is("lints.md", &page);
}

#[test]
fn a_code_is_explained_without_a_mod() {
    let starter = Starter::new();
    starter
        .run("check --explain dead-effect")
        .exits(0)
        .prints("can never change anything")
        .prints("Right:");
    starter
        .run("check --explain")
        .exits(0)
        .prints("dead-effect")
        .prints("idle-tag");
    starter
        .run("check --explain dead-efect")
        .exits(2)
        .complains("did you mean `dead-effect`");
}
