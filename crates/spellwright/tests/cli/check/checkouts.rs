//! `check` on the real mods' Python. `SPELLWRIGHT_CHECKOUTS` names a folder with a checkout
//! of each; `SPELLWRIGHT_MNAI_GIT` and `SPELLWRIGHT_EMM_GIT` name their git directories.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

use super::diagnostics;
use crate::corpus::checkout;
use crate::support::run_in;

const SCRIPT: &str = "python/entrypoints/CvSpellInterface.py";
const SPELLS: &str = "XML/Units/CIV4SpellInfos.xml";

/// A mistake that a commit mended: the commit, and the file, lines, code and text of the finding.
type Mended = (
    &'static str,
    &'static str,
    &'static [u64],
    &'static str,
    &'static str,
);

#[rustfmt::skip]
const MENDED_IN_MNAI: [Mended; 2] = [
    ("744179c1aeba", SCRIPT, &[395, 427], "undefined-python-id", "PROMOTION_CHANNELING"),
    ("4c49f97b052f", SCRIPT, &[1533], "read-before-assignment", "pUnit"),
];

#[rustfmt::skip]
const MENDED_IN_EMM: [Mended; 6] = [
    ("1387056c889c", SCRIPT, &[3230, 3286], "undefined-python-id", "CIVILIZATION_INFERNALS"),
    ("5aff557e96e4", SCRIPT, &[415, 448], "undefined-python-id", "PROMOTION_DIVIDED_SOUL"),
    ("4ac892437b33", SCRIPT, &[547], "undefined-python-id", "PROMOTION_DIVIDED_SOUL"),
    ("17c08b9b4eda", SPELLS, &[4584], "missing-function", "spellGreatGeneralSplit"),
    ("70a333c163f7", SCRIPT, &[4568], "undefined-name", "onus"),
    ("7fe3974d43ae", SCRIPT, &[709], "python-syntax", ""),
];

/// What the errors mark. Each is a live mistake; all but the first of ExtraModMod are in events.
const MNAI_ERRORS: [&str; 2] = ["getAshenVeilCity", "pPlayer"];
const EMM_ERRORS: [&str; 8] = [
    "BONUS_MUSHROOM",
    "CanDoOil3",
    "PROMOTION_VAMPIRISM",
    "doHellRefugees3",
    "doStrangeAdept",
    "getAshenVeilCity",
    "pPlayer",
    "player",
];

fn errors_in(folder: &Path) -> Vec<Value> {
    let mut found = diagnostics(&run_in(folder, &["check", ".", "--format", "json"]));
    found.retain(|it| it["severity"] == "error");
    found
}

#[test]
#[ignore = "needs SPELLWRIGHT_CHECKOUTS"]
fn checkouts_have_only_their_real_errors() {
    let marked_in = |folder: PathBuf| {
        let errors = errors_in(&folder);
        let texts = errors.iter().map(|it| it["text"].as_str().unwrap());
        let mut texts: Vec<String> = texts
            .map(|it| it.trim_matches(['\'', '"']).into())
            .collect();
        texts.sort();
        texts.dedup();
        texts
    };
    assert_eq!(marked_in(checkout("mnai")), MNAI_ERRORS);
    assert_eq!(marked_in(checkout("emm")), EMM_ERRORS);
}

/// The mod as it was before a commit. Text is left out, since old commits may lack it.
fn before(git: &Path, commit: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let mut archive = Command::new("git")
        .arg("--git-dir")
        .arg(git)
        .args([
            "archive",
            &format!("{commit}^"),
            "XML",
            "python",
            ":!XML/Text",
        ])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let unpacked = Command::new("tar")
        .arg("-x")
        .current_dir(folder.path())
        .stdin(archive.stdout.take().unwrap())
        .status();
    assert!(archive.wait().unwrap().success() && unpacked.unwrap().success());
    folder
}

#[test]
#[ignore = "needs SPELLWRIGHT_MNAI_GIT and SPELLWRIGHT_EMM_GIT"]
fn history_has_each_mended_mistake_at_its_line() {
    let histories: [(&str, &[Mended]); 2] = [
        ("SPELLWRIGHT_MNAI_GIT", &MENDED_IN_MNAI),
        ("SPELLWRIGHT_EMM_GIT", &MENDED_IN_EMM),
    ];
    for (variable, mended) in histories {
        let git = env::var_os(variable).unwrap_or_else(|| panic!("set {variable}"));
        for &(commit, file, lines, code, text) in mended {
            let errors = errors_in(before(Path::new(&git), commit).path());
            let found: Vec<u64> = errors
                .iter()
                .filter(|it| it["file"] == file && it["code"] == code)
                .filter(|it| it["text"].as_str().unwrap().contains(text))
                .filter_map(|it| it["line"].as_u64())
                .collect();
            assert_eq!(found, lines, "{commit}");
        }
    }
}
