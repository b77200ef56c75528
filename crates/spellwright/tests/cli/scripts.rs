//! Python in spells, run on the demo mod's map.

mod api;
mod failures;
mod hooks;
mod many_calls;
mod real_mods;

use serde_json::Value;

use crate::support::{Run, SCENARIO, Starter, effect};

const SCRIPT: &str = "python/entrypoints/CvSpellInterface.py";
/// Issa of the Ebb, a tidecaller of player 0.
const CASTER: &str = "--unit 11,7";

/// The demo mod with `SPELL_X` and more Python, which starts on line 1 of a module of its own.
fn scripted(tags: &str, python: &str) -> Starter {
    let starter = Starter::new();
    starter.add_spell(tags);
    starter.write("python/Extra.py", python);
    let imports = "from Extra import *\nimport Extra\n";
    starter.write(SCRIPT, &(starter.read(SCRIPT) + imports));
    starter
}

/// A spell whose `PyResult` runs these lines, from line 4, with `gc` and `pCaster` at hand.
fn with_result(lines: &str) -> Starter {
    let body: String = lines.lines().map(|it| format!("    {it}\n")).collect();
    scripted(
        &effect("GLOBAL", "<PyResult>go(pCaster, eSpell)</PyResult>"),
        &format!(
            "from CvPythonExtensions import *\ngc = CyGlobalContext()\ndef go(pCaster, eSpell):\n{body}"
        ),
    )
}

fn run(starter: &Starter, command: &str, more: &str) -> Run {
    starter.run(&format!("{command} . {SCENARIO} x {CASTER} {more}"))
}

fn changes(starter: &Starter) -> Value {
    run(starter, "cast", "--seed 1 --format json")
        .exits(0)
        .json()["changes"]
        .take()
}

/// What these lines print when they are cast.
fn printed(lines: &str) -> String {
    let changes = changes(&with_result(lines));
    let mut requests = changes.as_array().unwrap().iter().map(|it| &it["to"]);
    let print = requests.find(|it| it["method"] == "print").unwrap();
    print["arguments"][0].as_str().unwrap().to_owned()
}
