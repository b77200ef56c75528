//! `advise`, `terraform` and `plan`.

mod real_mods;
mod real_scripts;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use spellwright_ai::Weights;

use crate::support::{SCENARIO, Starter, run_in};

const WITCH: &str = "--caster hedge_witch+hedgecraft1+hedgecraft2 --at 11,7 --player 0";

fn ask(starter: &Starter, command: &str, more: &str) -> crate::support::Run {
    starter.run(&format!("{command} . {SCENARIO} {more}"))
}

#[test]
fn advice_is_best_first_and_every_cast_of_it_can_be_made() {
    let starter = Starter::new();
    let advice = ask(&starter, "advise", "--player 0 --no-move --format json")
        .exits(0)
        .json();
    let advice = advice["advice"].as_array().unwrap();
    assert!(advice.len() > 1 && advice.is_sorted_by_key(|it| -it["value"].as_f64().unwrap()));
    for it in advice {
        let [unit, spell] = ["unit", "spell"].map(|field| it[field].as_str().unwrap());
        ask(&starter, "cast", &format!("{spell} --unit {unit}")).exits(0);
        assert!(it["because"][0].is_string());
    }
    ask(&starter, "advise", "--unit 11,7").prints("Advice for Issa of the Ebb");
    ask(&starter, "advise", "--caster spearman --at 0,0 --player 0").prints("Cast nothing");
    ask(&starter, "advise", "--unit 11,7 --ai shipped").prints("approximation");
    ask(&starter, "advise", "").exits(2).complains("--player N");
}

#[test]
fn a_mod_sets_its_own_weights_and_is_told_of_a_wrong_one() {
    let starter = Starter::new();
    starter.write(
        "spellwright.toml",
        "[weights]\nleast_gain = 1e6\npromotion.iOwnTag = 2",
    );
    ask(&starter, "advise", "--player 0")
        .exits(0)
        .prints("Cast nothing");
    starter.write("spellwright.toml", "[weights]\nwra = 5");
    ask(&starter, "advise", "--player 0")
        .exits(2)
        .complains("spellwright.toml:2")
        .complains("`war`");
    starter.run("check .").exits(2).complains("`war`");
    starter.write("spellwright.toml", "[weights]\nwar = nan");
    ask(&starter, "advise", "--player 0")
        .exits(2)
        .complains("must be a number");
}

#[test]
fn terraforming_raises_the_yields_and_saves_and_draws_them() {
    let starter = Starter::new();
    ask(&starter, "terraform", WITCH)
        .exits(0)
        .prints("--turns N plays it out");
    let played = ask(
        &starter,
        "terraform",
        &format!("{WITCH} --turns 12 --out after.txt --map land.svg --format json"),
    )
    .exits(0)
    .json();
    let sum = |yields: &Value| {
        yields
            .as_object()
            .unwrap()
            .values()
            .map(|it| it.as_i64().unwrap())
            .sum::<i64>()
    };
    assert!(sum(&played["yields"]["after"]) > sum(&played["yields"]["before"]));
    let reloaded = starter
        .run("terraform . after.txt --player 0 --format json")
        .json();
    assert_eq!(reloaded["yields"]["before"], played["yields"]["after"]);
    assert!(starter.read("land.svg").contains("A changed tile"));
}

#[test]
fn a_plan_names_its_steps_or_why_there_are_none() {
    let starter = Starter::new();
    let plan = ask(&starter, "plan", "kiln_breath --player 0 --format json")
        .exits(0)
        .json();
    let steps = plan["ways"][0]["steps"].as_array().unwrap();
    assert_eq!(steps.last().unwrap()["what"], "PROMOTION_KILNCRAFT2");
    ask(&starter, "plan", "curfew --player 1")
        .exits(1)
        .prints("can never cast")
        .prints("only Sallowmere");
    let scripted = ask(&starter, "plan", "ebb_home --player 0 --format json").json();
    assert_eq!(
        (&scripted["state"], &scripted["unknown"]),
        (&json!("unknown"), &json!(["isAwayFromCapital(pCaster)"]))
    );
}

/// The ids that the game's own code names.
const FIXED: [&str; 7] = [
    "DAMAGE_PHYSICAL",
    "SPECIALUNIT_SPELL",
    "GAMEOPTION_",
    "YIELD_",
    "HANDICAP_NOBLE",
    "CIVILIZATION_BARBARIAN",
    "TERRAIN_OCEAN",
];

fn rename(text: &str, names: &BTreeMap<String, String>) -> String {
    let is_gap = |it: char| !it.is_ascii_alphanumeric() && it != '_';
    let pieces = text.split_inclusive(is_gap).map(|piece| {
        let word = piece.trim_end_matches(is_gap);
        names
            .get(word)
            .map_or_else(|| piece.to_owned(), |new| piece.replacen(word, new, 1))
    });
    pieces.collect()
}

/// Copies a mod's XML with a meaningless word for each id, and gives the words.
fn renamed(from: &Path, to: &Path) -> BTreeMap<String, String> {
    let files = walkdir::WalkDir::new(from.join("XML"))
        .sort_by_file_name()
        .into_iter()
        .map(|it| it.unwrap().into_path());
    let texts: Vec<(_, String)> = files
        .filter(|it| it.is_file())
        .map(|it| {
            (
                it.clone(),
                fs::read(it).unwrap().into_iter().map(char::from).collect(),
            )
        })
        .collect();
    let defined = texts
        .iter()
        .flat_map(|it| it.1.split("<Type>").skip(1))
        .map(|it| it.split('<').next().unwrap());
    let free = defined.filter(|id| id.contains('_') && !FIXED.iter().any(|it| id.starts_with(it)));
    let names: BTreeMap<String, String> = free
        .enumerate()
        .map(|(number, id)| (id.to_owned(), format!("Q_{}", number * 7919 % 100_003)))
        .collect();
    for (path, text) in texts {
        let copy = to.join(path.strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(
            copy,
            rename(&text, &names)
                .chars()
                .map(|it| it as u8)
                .collect::<Vec<u8>>(),
        )
        .unwrap();
    }
    names
}

/// Compares the advice for some players or casters with that in a renamed copy, and tells how much
/// there was.
fn compare_with_renamed(folder: &Path, scenario: &str, questions: &[&str]) -> usize {
    let copy = tempfile::TempDir::new().unwrap();
    let names = renamed(folder, copy.path());
    let mut count = 0;
    for &question in questions {
        let ask = |folder: &Path, question: &str| {
            let mut arguments = vec!["advise", ".", scenario, "--format", "json"];
            arguments.extend(question.split(' '));
            run_in(folder, &arguments).exits(0).json()["advice"]
                .as_array()
                .unwrap()
                .clone()
        };
        let original = ask(folder, question);
        let advised = ask(copy.path(), &rename(question, &names));
        let gist = |it: &Value, spell: &str| json!([it["unit"], spell, it["at"], it["value"]]);
        let expected = original
            .iter()
            .map(|it| gist(it, &names[it["spell"].as_str().unwrap()]));
        let got = advised
            .iter()
            .map(|it| gist(it, it["spell"].as_str().unwrap()));
        assert_eq!(got.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        count += original.len();
    }
    count
}

#[test]
fn renaming_every_id_changes_no_advice() {
    let starter = Starter::new();
    fs::remove_dir_all(starter.path("python")).unwrap();
    assert!(
        compare_with_renamed(
            &starter.path(""),
            SCENARIO,
            &["--player 0", "--player 1", "--player 2"]
        ) > 5
    );
}

/// To rewrite the page, run this with `SPELLWRIGHT_BLESS=1`.
#[test]
fn the_weights_reference_is_up_to_date() {
    let mut page = "<!-- Made from the table of weights by crates/spellwright/tests/cli/ai.rs. -->
# The AI's weights

A point is worth about one gold. [The AI](ai.md#weights) says how a mod changes them.

| Weight | Default | Meaning |
|---|---|---|
"
    .to_owned();
    let mut group = String::new();
    for (name, default, meaning) in Weights::table() {
        page += &match name.split_once('.') {
            None => format!("| `{name}` | {default} | {meaning} |\n"),
            Some((of, tag)) if of == group => format!(", `{tag}` {default}"),
            Some((of, tag)) => {
                let gap = if std::mem::replace(&mut group, of.to_owned()).is_empty() {
                    "\n"
                } else {
                    "\n\n"
                };
                format!("{gap}## `{of}.…`\n\n{meaning}\n\n`{tag}` {default}")
            }
        };
    }
    crate::reference::assert_page_is("ai-weights.md", &(page + "\n"));
}
