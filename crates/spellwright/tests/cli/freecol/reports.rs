//! What `resolve` and `diff` print.

use serde_json::json;

use super::fixture::{Data, heath, settlers, worked};
use crate::support::Run;

/// The lines of standard output, whatever the columns' widths.
fn lines(run: Run) -> Vec<String> {
    let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    run.exits(0).out.lines().map(squeezed).collect()
}

#[test]
fn tsv_of_one_level_is_sorted_and_has_no_header() {
    for level in ["veryEasy", "model.difficulty.veryEasy", "VERY_EASY"] {
        assert_eq!(
            Data::new().resolve("rules/base", level).exits(0).out,
            "center\theath\tgrain\t4\n\
             unit\tsettlers\tguard\tveteran\tmodel.role.soldier\n\
             unit\tsettlers\tship\tsloop\tmodel.role.default\n\
             worked\theath\tfurs\t1\n\
             worked\theath\tgrain\t3\n"
        );
    }
}

#[test]
fn tsv_and_csv_put_all_levels_side_by_side() {
    let table = "kind,subject,item,veryEasy,easy,medium,hard,veryHard\n\
                 center,heath,grain,4,2,2,2,2\n\
                 worked,heath,grain,3,3,3,3,3\n";
    let run = |format| {
        Data::new().run(&format!(
            "resolve rules/base --only GRAIN --format {format}"
        ))
    };
    assert_eq!(run("csv").out, table);
    assert_eq!(run("tsv").out, table.replace(',', "\t"));
}

#[test]
fn csv_holds_no_formula() {
    let data = Data::with_mods(&[&heath(&worked("=1,2", "-1"))]);
    data.run("resolve rules/base --mod a --difficulty easy --format csv")
        .prints("worked,heath,\"'=1,2\",-1\n");
}

#[test]
fn text_has_the_names_of_the_game_and_then_of_each_mod() {
    let data = Data::with_mods(&[""]);
    data.write(
        "strings/FreeColMessages.properties",
        "heath.name=Moor\ngrain.name={{plural:%n%|one=Oat|default=Oats}}\n",
    );
    data.write(
        "a/FreeColMessages.properties",
        b"# Ours\r\nheath.name = Bruy\xe8re\r#furs.name=Pelts\r\n",
    );
    assert_eq!(
        lines(data.run("resolve rules/base --mod a")),
        [
            "Starting units",
            "Nation type Slot Very easy, Easy Medium, Hard, Very hard",
            "Settlers guard Veteran (Soldier) Farmer (Soldier)",
            "ship Sloop Sloop",
            "",
            "Colony centre",
            "Tile Goods Very easy Easy Medium Hard Very hard",
            "Bruyère Oats 4 2 2 2 2",
            "",
            "Worked by a colonist",
            "Tile Goods Very easy Easy Medium Hard Very hard",
            "Bruyère Furs 1 1 1 1 1",
            "Oats 3 3 3 3 3",
        ]
    );
}

#[test]
fn explain_says_which_line_won_and_why_the_others_lost() {
    let data = Data::with_mods(&[&settlers(r#"<unit id="guard" type="scout"/>"#)]);
    assert_eq!(
        lines(data.run("resolve rules/base --mod a --only guard --difficulty hard --explain")),
        [
            "Settlers, starting unit: guard",
            "Hard: Scout from a/specification.xml:2",
            "not Farmer (Soldier) from rules/base/specification.xml:18: a later entry replaces it",
            "not Veteran (Soldier) from rules/base/specification.xml:19: it is only for levels with expert starting units",
        ]
    );
}

#[test]
fn json_has_each_levels_options_and_rows() {
    let run = Data::new().run("resolve rules/base --difficulty veryEasy --format json --explain");
    let report = run.exits(0).json();
    let level = &report["levels"][0];
    assert_eq!(level["id"], "model.difficulty.veryEasy");
    assert_eq!(level["tile_production"], "veryHigh");
    assert_eq!(level["expert_starting_units"], true);
    let source = |line| json!({ "file": "rules/base/specification.xml", "line": line });
    assert_eq!(
        level["rows"][0],
        json!({
            "kind": "center", "tile_type": "heath", "goods_type": "grain", "amount": 4, "source": source(10),
            "lost": [{ "amount": 2, "item": "grain", "source": source(9), "why": "what is marked `veryHigh` takes its place" }],
        })
    );
}

#[test]
fn diff_compares_two_levels() {
    assert_eq!(
        lines(Data::new().run("diff rules/base --difficulty veryEasy --difficulty hard")),
        [
            "Starting units",
            "Nation type Slot Very easy Hard",
            "Settlers guard Veteran (Soldier) Farmer (Soldier)",
            "",
            "Colony centre",
            "Tile Goods Very easy Hard",
            "Heath Grain 4 2",
            "",
            "2 differences.",
        ]
    );
    assert_eq!(
        lines(Data::new().run("diff rules/base --difficulty medium --difficulty hard")),
        ["0 differences."]
    );
}

#[test]
fn diff_says_what_a_mod_changes_and_at_which_levels() {
    let data = Data::with_mods(&[
        &(heath(&worked("ore", "5")) + &settlers(r#"<unit id="guard" type="scout"/>"#))
    ]);
    let text = lines(data.run("diff rules/base --mod a"));
    assert_eq!(
        text[2],
        "Settlers guard Farmer (Soldier) Scout Medium, Hard, Very hard"
    );
    assert_eq!(text[6], "Heath Ore – 5 every level");
    assert_eq!(
        data.run("diff rules/base --mod a --difficulty easy --format json")
            .json(),
        json!({ "differences": [{
            "kind": "worked", "tile_type": "heath", "goods_type": "ore",
            "before": null, "after": { "amount": 5 }, "levels": ["model.difficulty.easy"],
        }] })
    );
}
