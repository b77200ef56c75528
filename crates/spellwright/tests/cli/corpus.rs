//! The real mods, found through `SPELLWRIGHT_CORPUS`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde_json::json;

use crate::support::{Run, find, run_in};

const WAGES_OF_SIN: &str = "more-naval-ai/XML/Scenarios/Wages of Sin Calabim.CivBeyondSwordWBSave";

pub fn corpus() -> PathBuf {
    std::env::var_os("SPELLWRIGHT_CORPUS")
        .expect("SPELLWRIGHT_CORPUS is set")
        .into()
}

/// `mnai` or `emm` with its Python, whatever its folder is called. Only ExtraModMod has the pike.
pub fn checkout(name: &str) -> PathBuf {
    let all = std::env::var_os("SPELLWRIGHT_CHECKOUTS").expect("SPELLWRIGHT_CHECKOUTS is set");
    let is_meant = |folder: &PathBuf| {
        let spells = fs::read(folder.join("XML/Units/CIV4SpellInfos.xml"));
        spells.is_ok_and(|it| {
            String::from_utf8_lossy(&it).contains("PIKE_OF_TEARS") == (name == "emm")
        })
    };
    let mut folders = fs::read_dir(all).unwrap().map(|it| it.unwrap().path());
    folders.find(is_meant).expect("both mods are checked out")
}

/// The same after `migrate`, which takes too long to repeat for each test.
pub fn migrated_checkout(name: &str) -> &'static Path {
    static COPIES: [OnceLock<PathBuf>; 2] = [const { OnceLock::new() }; 2];
    COPIES[usize::from(name == "emm")].get_or_init(|| {
        let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("migrated-{name}"));
        _ = fs::remove_dir_all(&out);
        run_in(
            &checkout(name),
            &["migrate", ".", "--out", out.to_str().unwrap()],
        )
        .exits(0);
        out
    })
}

fn tsunami(command: &str, more: &[&str]) -> Run {
    let spell = [
        command,
        "more-naval-ai",
        WAGES_OF_SIN,
        "tsunami",
        "--with",
        "proposal/for-more-naval-ai.xml",
    ];
    let caster = [
        "--caster",
        "UNIT_HIGH_PRIEST_OF_THE_OVERLORDS",
        "--at",
        "67,30",
        "--player",
        "0",
    ];
    run_in(&corpus(), &[&spell, &caster, more].concat()).exits(0)
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn both_mods_list_all_their_spells_without_complaint() {
    for (folder, count) in [("more-naval-ai", 270), ("extramodmod", 355)] {
        let run = run_in(&corpus(), &["list", folder, "--format", "json"]).exits(0);
        assert_eq!(run.json()["spells"].as_array().unwrap().len(), count);
        assert_eq!(run.err, "");
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn tsunami_tells_who_is_hit_and_at_what_odds() {
    let preview = tsunami("preview", &["--format", "json"]).json();
    assert_eq!(preview["exact"], true);
    assert_eq!(
        find(&preview["outcomes"], "type", "UNIT_VAMPIRE")["damage"]["max"],
        50
    );
    assert_eq!(
        find(&preview["outcomes"], "at", json!([66, 30]))["chance"],
        0.25
    );
    tsunami("preview", &[])
        .prints("Vampire")
        .prints("loses Ancient Tower (25%)");
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn a_cast_rewrites_only_what_it_changed() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("after.CivBeyondSwordWBSave");
    tsunami("cast", &["--seed", "1", "--out", out.to_str().unwrap()]);
    let before = fs::read_to_string(corpus().join(WAGES_OF_SIN)).unwrap();
    let after = fs::read_to_string(out).unwrap();
    let changed = before
        .split("BeginPlot")
        .zip(after.split("BeginPlot"))
        .filter(|(old, new)| old != new);
    let tiles: Vec<&str> = changed
        .map(|(old, _)| old.split_whitespace().next().unwrap())
        .collect();
    assert_eq!(tiles, ["x=67,y=30", "x=68,y=28", "x=69,y=30"]);
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn malformed_examples_are_reported_and_cost_only_themselves() {
    let run = run_in(
        &corpus(),
        &[
            "list",
            "more-naval-ai",
            "--with",
            "proposal/as-printed",
            "--format",
            "json",
        ],
    )
    .exits(0);
    assert_eq!(
        find(&run.json()["spells"], "id", "SPELL_STASIS")["dialect"],
        "effects"
    );
    run.complains("malformed-xml");
}
