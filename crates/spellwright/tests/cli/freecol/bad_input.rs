//! Files and arguments from which no rows follow.

use super::fixture::{Data, heath, options, worked};

/// `resolve` and `diff` cannot run, and `check` answers no. All three say where.
#[track_caller]
fn assert_refused(data: &Data, arguments: &str, code: &str, place: &str) {
    for command in ["resolve", "diff --difficulty easy --difficulty hard"] {
        let run = data.run(&format!("{command} {arguments}")).exits(2);
        assert_eq!(
            run.complains(&format!("error[{code}]"))
                .complains(place)
                .out,
            ""
        );
    }
    data.run(&format!("check {arguments}"))
        .exits(1)
        .prints(&format!("error[{code}]"))
        .prints(place);
}

#[test]
fn a_circle_of_rule_sets() {
    let data = Data::new();
    data.specify("rules/hen", r#"extends="egg""#, "");
    data.specify("rules/egg", r#"extends="hen""#, "");
    assert_refused(
        &data,
        "rules/hen",
        "circular-extends",
        "rules/hen/specification.xml:1:",
    );
}

#[test]
fn a_missing_rule_set() {
    let data = Data::new();
    for parent in ["nothing", "../rules/base"] {
        data.specify("rules/child", &format!(r#"extends="{parent}""#), "");
        assert_refused(
            &data,
            "rules/child",
            "undefined-parent",
            "rules/child/specification.xml:1:",
        );
    }
}

#[test]
fn a_missing_parent_in_a_rule_set() {
    let data = Data::new();
    let orphan = r#"<european-nation-types><european-nation-type id="a" extends="b"/></european-nation-types>"#;
    data.specify("rules/child", r#"extends="base""#, orphan);
    assert_refused(
        &data,
        "rules/child",
        "undefined-parent",
        "rules/child/specification.xml:2:",
    );
}

#[test]
fn malformed_xml() {
    let data = Data::with_mods(&["<tile-types>\n<tile-type id=moor/>\n</tile-types>"]);
    assert_refused(
        &data,
        "rules/base --mod a",
        "malformed-xml",
        "a/specification.xml:3:",
    );
}

#[test]
fn a_number_that_is_none() {
    for amount in ["two", "1,5", "3 ", "99999999999"] {
        let data = Data::with_mods(&[&heath(&worked("ore", amount))]);
        assert_refused(
            &data,
            "rules/base --mod a",
            "bad-number",
            "a/specification.xml:2:",
        );
    }
}

#[test]
fn the_wrong_file() {
    let data = Data::with_mods(&[&heath("")]);
    data.write("a/mod.xml", r#"<mod id="a"/>"#);
    assert_refused(
        &data,
        "rules/base --mod a/mod.xml",
        "not-a-specification",
        "a/mod.xml:1:",
    );
    assert_refused(&data, "a", "no-levels", "a/specification.xml:1:");
}

#[test]
fn a_wrong_argument_is_no_finding() {
    let data = Data::new();
    data.write("a.zip", b"PK\x03\x04");
    data.run("check rules/base --mod a.zip")
        .exits(2)
        .complains("unzip it");
    data.run("check rules")
        .exits(2)
        .complains("name a folder with a specification.xml");
    data.run("check rules/base --mod nowhere")
        .exits(2)
        .complains("nowhere");
    data.resolve("rules/base", "brutal")
        .exits(2)
        .complains("choose veryEasy, easy, medium, hard or veryHard");
    data.run("resolve rules/base --explain --format csv")
        .exits(2)
        .complains("--explain");
    data.run("resolve rules/base --only tundra")
        .exits(2)
        .complains("no row is about `tundra`");
    data.run("diff rules/base")
        .exits(2)
        .complains("nothing to compare");
}

#[test]
fn nesting_without_end() {
    let nested = r#"<optionGroup id="a">"#.repeat(50_000) + &"</optionGroup>".repeat(50_000);
    let data = Data::with_mods(&[&options(&nested)]);
    assert_refused(
        &data,
        "rules/base --mod a",
        "malformed-xml",
        "a/specification.xml:2:",
    );
}
