//! `spellwright check`.

pub mod checkouts;
mod daily_use;
mod lint_reference;
mod meaning;
mod python;
mod real_mods;
mod seeded_slips;

use serde_json::Value;

use crate::support::{Run, Starter};

fn diagnostics(run: &Run) -> Vec<Value> {
    run.json()["diagnostics"].as_array().unwrap().clone()
}

/// Each finding as `code:line`.
fn findings(starter: &Starter) -> Vec<String> {
    let all = diagnostics(&starter.run("check . --format json"));
    all.iter()
        .map(|it| format!("{}:{}", it["code"].as_str().unwrap(), it["line"]))
        .collect()
}

/// Those of the demo mod with one more spell, whose tags start on line 2.
fn findings_of(tags: &str) -> Vec<String> {
    let starter = Starter::new();
    starter.add_spell(tags);
    findings(&starter)
}
