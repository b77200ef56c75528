//! `check` on the real mods and on the proposal's examples, found through `SPELLWRIGHT_CORPUS`.

use std::fs;

use serde_json::Value;

use super::diagnostics;
use crate::corpus::corpus;
use crate::support::{Starter, run_in};

fn check(arguments: &[&str]) -> Vec<Value> {
    diagnostics(&run_in(
        &corpus(),
        &[&["check", "--format", "json"], arguments].concat(),
    ))
}

fn told(found: &[Value], in_file: &str) -> Vec<String> {
    let own = found
        .iter()
        .filter(|it| it["file"].as_str().unwrap().contains(in_file));
    own.map(|it| format!("{}:{}", it["code"].as_str().unwrap(), it["line"]))
        .collect()
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_spell_files_give_the_known_defects_and_nothing_else() {
    let table = fs::read_to_string(corpus().join("known-defects.tsv")).unwrap();
    for (short, name) in [("mnai", "more-naval-ai"), ("emm", "extramodmod")] {
        let rows = table.lines().map(|line| Vec::from_iter(line.split('\t')));
        let rows =
            rows.filter(|row| row[0] == short && row[2].ends_with(".xml") && row[6] != "style");
        let mut known: Vec<String> = rows.map(|row| format!("{}:{}", row[1], row[3])).collect();
        let found = check(&[name]);
        let mut in_xml = told(&found, ".xml");
        known.sort();
        in_xml.sort();
        assert_eq!((known.len(), in_xml), (6, known));
        assert!(found.iter().all(|it| it["severity"] != "error"));
        assert_eq!(told(&found, "Lord of the Balors"), ["absent-player:4103"]);
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_proposals_own_slips_are_found_and_repaired() {
    // Its new spells have no text in the mod.
    let found = check(&[
        "more-naval-ai",
        "--with",
        "proposal/for-more-naval-ai.xml",
        "--lint",
        "missing-text=off",
    ]);
    assert_eq!(
        told(&found, "proposal"),
        ["harms-own-player:16", "required-side-effect:184"]
    );

    for (name, lines) in [
        ("river_of_blood", &[19, 26][..]),
        ("take_crown_of_akharien_building", &[33, 40, 42]),
        ("take_crown_of_akharien_promotion", &[28]),
        ("tsunami", &[38]),
    ] {
        let scratch = Starter::new();
        let copy = scratch.path("example.xml");
        fs::write(
            &copy,
            fs::read(corpus().join(format!("proposal/as-printed/{name}.xml"))).unwrap(),
        )
        .unwrap();
        let with = ["more-naval-ai", "--with", copy.to_str().unwrap()];
        let expected = Vec::from_iter(lines.iter().map(|line| format!("malformed-xml:{line}")));
        assert_eq!(told(&check(&with), "example"), expected);

        // The mod itself has nothing to repair, so only the copy is written.
        assert!(
            check(&with)
                .iter()
                .all(|it| it["fixable"] == (it["code"] == "malformed-xml"))
        );
        assert!(
            check(&[&with[..], &["--fix"]].concat())
                .iter()
                .all(|it| it["severity"] != "error")
        );
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn a_warrior_never_learns_to_navigate() {
    let scratch = Starter::new();
    for (unit, expected) in [
        ("UNIT_WARRIOR", &["never-castable:1"][..]),
        ("UNIT_GALLEY", &[]),
    ] {
        scratch.add_spell(&format!("<UnitPrereq>{unit}</UnitPrereq><PromotionPrereq1>PROMOTION_NAVIGATION2</PromotionPrereq1><iCost>-1</iCost>"));
        let found = check(&[
            "more-naval-ai",
            "--with",
            scratch.path("Spells/x.xml").to_str().unwrap(),
        ]);
        assert_eq!(told(&found, "x.xml"), expected);
    }
}
