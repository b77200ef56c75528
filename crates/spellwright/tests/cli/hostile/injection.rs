//! A mod's text stays text.

use super::run_after;
use crate::support::{SCENARIO, Starter, effect};

const NAME: &str = "::error::evil ##[error] \u{9b}2J\u{202e}";

fn booby_trapped() -> Starter {
    let starter = Starter::new();
    starter.add_spell(&format!(
        "<Description>{NAME}</Description><Help>\n{NAME}</Help>{}",
        effect("TILE", "")
    ));
    starter.replace(
        SCENARIO,
        "Issa of the Ebb",
        &format!("{NAME}\u{1b}]0;title\u{7}\u{1b}[2J"),
    );
    starter.write(
        "Spells/\n::error::evil\u{1b}[2J.xml",
        &format!("<SpellInfo><Type>SPELL_Y</Type><iCost>{NAME}</iCost></SpellInfo>"),
    );
    starter
}

#[test]
fn no_name_steers_a_terminal_or_a_runner() {
    let starter = booby_trapped();
    let commands = [
        "check .",
        "list .",
        "explain . x",
        "info . GannetBay",
        "spells . GannetBay --unit 11,7",
        "preview . GannetBay x --unit 11,7",
        "cast . GannetBay x --unit 11,7",
        "plan . GannetBay x --player 0",
        "migrate .",
    ];
    for (command, format) in commands.iter().flat_map(|it| [(it, "text"), (it, "json")]) {
        // Without colours, the library that prints would drop any escape by itself.
        let run = run_after(
            &starter,
            "unset NO_COLOR; export CLICOLOR_FORCE=1",
            &format!("{command} --format {format}"),
        );
        let all = run.out + &run.err;
        assert!(all.contains("evil"), "{command}: {all}");
        for harmful in ["\u{1b}]", "\u{1b}[2J", "\u{7}", "\u{9b}", "\u{202e}", "##["] {
            assert!(!all.contains(harmful), "{harmful:?} from {command}: {all}");
        }
        let shown = anstream::adapter::strip_str(&all).to_string();
        assert!(
            shown.lines().all(|it| !it.trim_start().starts_with("::")),
            "{command}: {all}"
        );
    }
}

#[test]
fn each_annotation_is_one_of_ours() {
    let starter = booby_trapped();
    let findings = starter.run("check . --format json").json()["diagnostics"]
        .as_array()
        .unwrap()
        .len();
    let run = starter.run("check . --format github").prints("evil");
    assert_eq!(run.out.lines().count(), findings);
    assert!(
        run.out
            .lines()
            .all(|it| it.contains(" file=") && !it.contains("##[") && !it.contains('\u{9b}'))
    );
}

#[test]
fn no_id_becomes_a_formula() {
    let starter = Starter::new();
    let rules = include_str!("../freecol/survey/rules.xml");
    starter.write(
        "specification.xml",
        &rules.replace("model.tile.meadow", "=1+1"),
    );
    for format in ["csv", "tsv", "tsv --difficulty easy"] {
        let run = starter
            .run(&format!("freecol resolve . --format {format}"))
            .prints("'=1+1");
        assert!(
            !run.out
                .split([',', '\t', '\n'])
                .any(|it| it.starts_with('='))
        );
    }
}
