//! Each finding of `check`, from the smallest mod that earns it.

use std::fs;

use super::fixture::{Data, heath, nations, options, settlers, tiles, worked};
use crate::support::{crate_folder, find};

/// A mod of one line must give this finding on that line, and no other.
#[track_caller]
fn assert_finds(finding: &str, words: &str, content: &str) {
    let (severity, code) = finding.split_once(' ').unwrap();
    let run = Data::with_mods(&[content]).run("check rules/base --mod a --format json");
    let report = run.exits(i32::from(severity == "error")).json();
    assert_eq!(
        report["diagnostics"].as_array().unwrap().len(),
        1,
        "{report:#}"
    );
    let found = find(&report["diagnostics"], "code", code);
    assert_eq!(found["severity"], severity);
    assert_eq!(found["file"], "a/specification.xml");
    assert_eq!(found["line"], 2);
    assert!(
        format!("{} {}", found["message"], found["help"]).contains(words),
        "{found:#}"
    );

    let manual = fs::read_to_string(crate_folder().join("../../docs/freecol.md")).unwrap();
    assert!(
        manual.contains(&format!("| `{code}` |")),
        "the manual lacks `{code}`"
    );
}

fn entry(attributes: &str, goods: &str, amount: i32) -> String {
    format!(
        r#"<production {attributes}><output goods-type="{goods}" value="{amount}"/></production>"#
    )
}

#[test]
fn sound_rules_have_no_finding() {
    let data =
        Data::with_mods(&[&(heath(&worked("ore", "2")) + &tiles(r#"<delete id="heath"/>"#))]);
    for line in ["check rules/base", "check rules/base --mod a"] {
        data.run(line)
            .exits(0)
            .prints("0 errors, 0 warnings, 0 notes");
    }
}

#[test]
fn undefined_ids() {
    assert_finds(
        "error undefined-id",
        "did you mean `grain`",
        &heath(&worked("grian", "1")),
    );
    assert_finds(
        "error undefined-id",
        "did you mean `galleon`",
        &settlers(r#"<unit id="ship" type="galeon"/>"#),
    );
    assert_finds(
        "error undefined-id",
        "`model.role.soldier`",
        &settlers(r#"<unit id="a" type="farmer" role="soldier"/>"#),
    );
    assert_finds(
        "error undefined-id",
        "crashes",
        r#"<nations><nation id="a" nation-type="b"/></nations>"#,
    );
    assert_finds(
        "warning undefined-id",
        "to delete",
        &tiles(r#"<delete id="moor"/>"#),
    );
    assert_finds(
        "error wrong-section",
        "`goods-types`",
        &tiles(r#"<tile-type id="ore"/>"#),
    );
}

#[test]
fn undefined_levels() {
    assert_finds(
        "warning undefined-level",
        "`veryLow`",
        &heath(&entry(
            r#"unattended="true" production-level="verylow""#,
            "grain",
            1,
        )),
    );
    assert_finds(
        "warning undefined-level",
        "`model.difficulty.hard`",
        &options(r#"<optionGroup id="model.difficulty.Hard"/>"#),
    );
}

#[test]
fn undefined_parents() {
    assert_finds(
        "error undefined-parent",
        "ignores the rest",
        &nations(r#"<european-nation-type id="a" extends="b"/>"#),
    );
    assert_finds(
        "error undefined-parent",
        "ignores the rest",
        r#"<indian-nation-types><indian-nation-type id="a" extends="b"/></indian-nation-types>"#,
    );
    assert_finds(
        "warning undefined-parent",
        "abstract types",
        r#"<unit-types><unit-type id="a" extends="person"/></unit-types>"#,
    );
    assert_finds(
        "warning tile-extends",
        "inherits nothing",
        &tiles(r#"<tile-type id="moor" extends="heath"/>"#),
    );
}

#[test]
fn a_mod_may_raise_a_centre_with_a_second_entry() {
    Data::with_mods(&[&heath(&entry(r#"unattended="true""#, "grain", 3))])
        .run("check rules/base --mod a")
        .prints("0 errors, 0 warnings");
}

#[test]
fn entries_that_compete() {
    assert_finds(
        "warning duplicate-entry",
        "filled twice",
        &settlers(&r#"<unit id="a" type="sloop"/>"#.repeat(2)),
    );
    assert_finds(
        "warning duplicate-entry",
        "larger amount",
        &heath(&worked("grain", "1")),
    );
    assert_finds(
        "warning duplicate-entry",
        "second centre",
        &heath(&entry(r#"unattended="true""#, "grain", 1)),
    );
    assert_finds(
        "warning hidden-production",
        "no `furs`",
        &heath(&entry(r#"production-level="veryLow""#, "grain", 1)),
    );
    assert_finds(
        "warning harder-yields-more",
        "on hard, but only 2 on medium",
        &heath(&entry(
            r#"unattended="true" production-level="low""#,
            "grain",
            3,
        )),
    );
}

#[test]
fn syntax_of_earlier_dialects() {
    assert_finds(
        "warning flat-production",
        "gives a worker nothing",
        &heath(r#"<production goods-type="ore" value="1"/>"#),
    );
    assert_finds(
        "warning old-centre-production",
        "only the largest",
        &heath(r#"<primary-production goods-type="grain" value="1"/>"#),
    );
    assert_finds(
        "warning old-centre-production",
        "a worker's",
        &heath(&entry(r#"colonyCenterTile="true""#, "ore", 1)),
    );
    assert_finds(
        "warning ignored-level",
        "every level",
        &heath(&entry(r#"tile-production="low""#, "ore", 1)),
    );
    assert_finds(
        "warning ignored-level",
        "`difficulty`",
        &settlers(r#"<unit id="a" type="sloop" difficulty="easy"/>"#),
    );
    assert_finds("warning unknown-section", "migrate", "<nation-types/>");
}

#[test]
fn old_syntax_is_reported_once_per_file_with_its_worst_effect_first() {
    let flat = |id| {
        format!(r#"<tile-type id="{id}"><production goods-type="ore" value="1"/></tile-type>"#)
    };
    let content = tiles(&["heath", "moor", "fen"].map(flat).concat());
    assert_finds(
        "warning flat-production",
        "\"no tile has any worked production",
        &content,
    );
    assert_finds("warning flat-production", "2 more places", &content);
    assert_finds(
        "warning flat-production",
        "\"in FreeCol 1.0.0",
        &tiles(&flat("moor")),
    );
}

#[test]
fn what_the_game_ignores() {
    assert_finds(
        "warning ignored-delete",
        "added like any other",
        &settlers(r#"<unit id="ship" type="sloop" delete="true"/>"#),
    );
    assert_finds(
        "note ignored-mounted",
        "dragoon",
        &settlers(r#"<unit id="a" type="farmer" mounted="true"/>"#),
    );
    assert_finds(
        "warning no-settlement",
        "founding a colony fails",
        &nations(r#"<european-nation-type id="settlers"/>"#),
    );
}

#[test]
fn where_the_game_stops_reading() {
    assert_finds(
        "warning skipped-after-delete",
        "last element",
        &tiles(r#"<delete id="heath"/><tile-type id="moor"/>"#),
    );
    assert_finds(
        "error unknown-element",
        "did you mean `production`",
        &heath("<prodution/>"),
    );
    assert_finds("error stray-text", "comment", &heath("more ore"));
    assert_finds("error stray-text", "invisible", &heath("\u{a0}"));
    assert_finds(
        "error missing-attribute",
        "no `value`",
        &options(r#"<booleanOption id="a"/>"#),
    );
}

#[test]
fn options_that_miss_their_level() {
    let option = r#"<booleanOption id="model.option.expertStartingUnits" value="true"/>"#;
    assert_finds(
        "warning recursive-levels",
        "whichever was chosen",
        r#"<options><optionGroup id="difficultyLevels"/></options>"#,
    );
    assert_finds(
        "warning level-outside-levels",
        "every level",
        &format!(
            r#"<options><optionGroup id="model.difficulty.hard">{option}</optionGroup></options>"#
        ),
    );
    assert_finds(
        "warning ungrouped-option",
        "skips it",
        &format!("<options>{option}</options>"),
    );
}

#[test]
fn what_leaves_nothing_to_compute_is_a_finding_too() {
    assert_finds("error bad-number", "`2.5`", &heath(&worked("ore", "2.5")));
    assert_finds("error malformed-xml", "&", &heath(&worked("a & b", "1")));
}

#[test]
fn findings_come_as_sarif_and_as_annotations() {
    let data = Data::with_mods(&[&heath(&worked("grian", "1"))]);
    let check = |format| {
        data.run(&format!("check rules/base --mod a --format {format}"))
            .exits(1)
    };
    assert_eq!(
        check("sarif").json()["runs"][0]["results"][0]["ruleId"],
        "undefined-id"
    );
    check("github").prints("::error file=a/specification.xml,line=2,");
}
