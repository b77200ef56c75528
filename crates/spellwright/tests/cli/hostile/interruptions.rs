//! A kill or a full disk in the middle of writing leaves the old files whole.
//!
//! A limit on the size of files gives both, at a known byte: the system kills the program when a
//! write passes the limit, or, if it ignores that signal, fails the write as a full disk does.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use walkdir::WalkDir;

use super::run_after;
use crate::support::{SCENARIO, Starter, effect};

const SPELLS: &str = "XML/Units/CIV4SpellInfos.xml";
const LEGACY: &str = "<SpellInfo><Type>SPELL_OLD</Type><iCost>5</iCost><AddPromotionType1>PROMOTION_FLEET</AddPromotionType1></SpellInfo>";

fn files(starter: &Starter) -> BTreeMap<PathBuf, Vec<u8>> {
    let entries = WalkDir::new(starter.path(""))
        .into_iter()
        .map(Result::unwrap);
    let paths = entries
        .filter(|it| it.file_type().is_file())
        .map(|it| it.into_path());
    paths
        .map(|it| (it.clone(), fs::read(it).unwrap()))
        .collect()
}

fn with_legacy_spell() -> Starter {
    let starter = Starter::new();
    let long = LEGACY.replace(
        "<iCost>",
        &format!("<!-- {} --><iCost>", "remark ".repeat(500)),
    );
    starter.replace(SPELLS, "</SpellInfos>", &format!("{long}</SpellInfos>"));
    starter
}

/// `line` must write a file of more than 1 KiB.
#[track_caller]
fn loses_nothing(starter: &Starter, line: &str) {
    let before = files(starter);

    run_after(starter, "trap '' XFSZ; ulimit -f 1", line)
        .exits(2)
        .complains("cannot be written");
    assert!(files(starter) == before, "a full disk changed something");

    run_after(starter, "ulimit -c 0; ulimit -f 1", line).exits(-1);
    let mut after = files(starter);
    let count = after.len();
    after.retain(|path, _| !path.to_string_lossy().contains("/.spellwright-"));
    assert!(after.len() < count, "the kill did not come during a write");
    assert!(after == before, "a kill changed something");

    starter.run(line).exits(0);
    let done = files(starter);
    assert!(done.iter().any(
        |(path, bytes)| !path.to_string_lossy().contains("/.spellwright-")
            && before.get(path) != Some(bytes)
    ));
}

#[test]
fn fix() {
    let starter = Starter::new();
    starter.replace(SPELLS, "PROMOTION_TIDECRAFT2", "promotion_tidecraft2");
    loses_nothing(&starter, "check . --fix");
}

#[test]
fn migrate_in_place() {
    loses_nothing(&with_legacy_spell(), "migrate . --only old --in-place");
}

#[test]
fn migrate_over_an_earlier_copy() {
    let starter = with_legacy_spell();
    starter.run("migrate . --out copy").exits(0);
    starter.replace(SPELLS, "<iCost>5</iCost><Add", "<iCost>6</iCost><Add");
    loses_nothing(&starter, "migrate . --out copy --force");
}

#[test]
fn export_in_place() {
    let starter = Starter::new();
    starter.add_spell(&effect("UNIT", "<iHeal>15</iHeal>"));
    loses_nothing(&starter, "export . --in-place");
}

#[test]
fn cast_over_its_own_scenario() {
    loses_nothing(
        &Starter::new(),
        &format!("cast . {SCENARIO} king_tide --unit 11,7 --out {SCENARIO}"),
    );
}
