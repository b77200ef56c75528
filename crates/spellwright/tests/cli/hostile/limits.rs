//! What is too large is refused by name, within 1 GiB of address space.

use super::run_after;
use crate::support::{Run, SCENARIO, Starter, effect};

const SCRIPT: &str = "python/entrypoints/CvSpellInterface.py";

fn capped(starter: &Starter, line: &str) -> Run {
    // Each thread reserves address space, so the cap holds for a fixed number of them.
    run_after(
        starter,
        "ulimit -v 1048576; export RAYON_NUM_THREADS=2",
        line,
    )
}

#[track_caller]
fn check_refuses(file: &str, text: &str, refusal: &str) {
    let starter = Starter::new();
    starter.write(file, text);
    capped(&starter, "check .").exits(1).prints(refusal);
}

#[track_caller]
fn info_refuses(old: &str, new: &str, refusal: &str) {
    let starter = Starter::new();
    starter.replace(SCENARIO, old, new);
    capped(&starter, "info . GannetBay")
        .exits(2)
        .complains(refusal);
}

#[test]
fn deep_nesting() {
    check_refuses("Spells/x.xml", &"<a>".repeat(100_000), "200");
    check_refuses(SCRIPT, &format!("x = {}", "(".repeat(100_000)), "nested");
}

#[test]
fn too_many_spells() {
    let spells = String::from_iter(
        (0..30_000).map(|it| format!("<SpellInfo><Type>S{it}</Type></SpellInfo>\n")),
    );
    check_refuses(
        "Spells/x.xml",
        &format!("<SpellInfos>{spells}</SpellInfos>"),
        "the limit is 20000 entries",
    );
}

#[test]
fn too_many_tags_in_a_spell() {
    check_refuses(
        "Spells/x.xml",
        &format!(
            "<SpellInfo><Type>S</Type>{}</SpellInfo>",
            "<a/>".repeat(30_000)
        ),
        "the limit of 20000 tags",
    );
}

#[test]
fn too_many_tags_in_all() {
    let starter = Starter::new();
    let text = format!(
        "<SpellInfo><Type>S</Type>{}</SpellInfo>",
        "<a/>".repeat(3_000_000)
    );
    (0..4).for_each(|it| starter.write(&format!("Spells/{it}.xml"), &text));
    capped(&starter, "check .")
        .exits(1)
        .prints("the limit of 8 million XML tags");
}

#[test]
fn too_large_a_map() {
    info_refuses("grid width=24", "grid width=2000000000", "from 1 to 1024");
    info_refuses(
        "grid height=16",
        "grid height=1000\ngrid width=1000",
        "the limit is 131072",
    );
}

#[test]
fn too_many_units() {
    let unit = "BeginUnit\nUnitType=UNIT_SPEARMAN, UnitOwner=0\nEndUnit\n";
    info_refuses(
        "EndPlot",
        &(unit.repeat(6000) + "EndPlot"),
        "the limit of 5000 units on one tile",
    );
    let plots = format!("BeginPlot\n{}EndPlot\n", unit.repeat(4000)).repeat(6);
    info_refuses(
        "BeginPlot",
        &(plots + "BeginPlot"),
        "the limit of 20000 blocks",
    );
}

#[test]
fn too_many_summons_unless_a_filter_narrows_them() {
    let starter = Starter::new();
    let preview = |filter: &str| {
        let summons = format!(
            "{filter}<CreateUnitType>UNIT_SPEARMAN</CreateUnitType><iCreateUnitNum>200</iCreateUnitNum>"
        );
        starter.add_spell(&format!(
            "<iRange>2147483647</iRange>{}",
            effect("TILE", &summons)
        ));
        capped(&starter, "preview . GannetBay x --unit 11,7").exits(0)
    };
    preview("").prints("more than the limit of 50000 units");
    preview("<bInCity>1</bInCity>").prints("Castable");
}

#[test]
fn a_script_that_never_ends_or_swallows_memory() {
    let starter = Starter::new();
    starter.write(
        "python/Greedy.py",
        "def spin():\n\twhile 1: pass\ndef grow():\n\ts = 'x'\n\twhile 1: s += s\n",
    );
    for (function, limit) in [("spin", "steps"), ("grow", "memory")] {
        starter.add_spell(&format!(
            "<PyResult>__import__('Greedy').{function}()</PyResult>"
        ));
        let run = capped(&starter, "cast . GannetBay x --unit 11,7").exits(2);
        assert!((run.out.clone() + &run.err).contains(limit), "{run:?}");
    }
}

#[test]
fn too_many_mistakes_of_one_kind() {
    let lines = |line: fn(usize) -> String| String::from_iter((0..25_000).map(line));
    let defines = format!("<a>{}</a>", lines(|_| "<Define/>".into()));
    check_refuses(
        "XML/GlobalDefines.xml",
        &defines,
        "more than 20000 mistakes",
    );
    let spells = lines(|it| match it % 100 {
        0 => format!("<SpellInfo><Type>S{it}</Type>"),
        99 => "</SpellInfo>".into(),
        _ => format!("<own{it}/>"),
    });
    check_refuses(
        "Spells/x.xml",
        &format!("<SpellInfos>{spells}</SpellInfos>"),
        "more than 20000 mistakes",
    );
    check_refuses(
        SCRIPT,
        &lines(|it| format!("name{it}\n")),
        "the limit of 20000",
    );
}

#[test]
fn too_many_silencing_comments() {
    let starter = Starter::new();
    starter.add_spell(&"<!-- spellwright: allow(idle-tag) -->".repeat(5001));
    assert!(
        capped(&starter, "check .")
            .out
            .contains("the limit of 5000")
    );
}

#[test]
fn a_file_of_line_ends() {
    check_refuses(
        "Spells/x.xml",
        &("\n".repeat(60_000_000) + "<a"),
        "x.xml:60000001:",
    );
}

#[test]
fn too_large_a_test_file_or_too_many_settings() {
    let starter = Starter::new();
    starter.write(
        "tests/x.toml",
        &format!("[[test]]\nunits = [{}]", "{},".repeat(2_000_000)),
    );
    capped(&starter, "test .")
        .exits(1)
        .prints("the limit of 1 MiB");
    for (layers, refusal) in [(101, "the limit of 100"), (300_000, "the limit of 1 MiB")] {
        starter.write(
            "spellwright.toml",
            &format!("base = [{}]", "'.',".repeat(layers)),
        );
        capped(&starter, "check .").exits(2).complains(refusal);
    }
}

#[test]
fn too_large_a_baseline_or_survey_form() {
    let starter = Starter::new();
    starter.write("known.json", &" ".repeat(17 << 20));
    capped(&starter, "check . --baseline known.json")
        .exits(2)
        .complains("the limit of 16 MiB");
    starter.write("rules.xml", include_str!("../freecol/survey/rules.xml"));
    starter.write("form.csv", &"a,b,c,d\n".repeat(1_000_000));
    capped(&starter, "freecol survey read rules.xml form.csv")
        .exits(2)
        .complains("the limit of 1 MiB");
}
