//! Where FreeCol 1.0.0 gives up on a mod, and what it keeps of it.

use super::fixture::{Data, heath, nation, nations, settlers, worked};

const A: &str = "rules/base --mod a";
const A_B: &str = "rules/base --mod a --mod b";
const GALLEON: &str = r#"<unit id="ship" type="galleon"/>"#;

#[test]
fn what_the_game_read_before_it_gave_up_stays() {
    for slip in [
        "<art/>",
        "-->",
        "\u{a0}",
        r#"<ability id="a"><art/></ability>"#,
    ] {
        let data = Data::with_mods(&[&heath(
            &[&worked("ore", "5"), slip, &worked("furs", "9")].concat(),
        )]);
        let run = data
            .resolve(A, "easy")
            .exits(1)
            .complains("a/specification.xml:2:");
        assert_eq!(run.rows("worked heath"), ["furs 1", "grain 3", "ore 5"]);
    }
}

#[test]
fn comments_and_spaces_between_elements_stop_nothing() {
    let data = Data::with_mods(&[&heath(
        &("<!-- a --> &#13;<?b?><![CDATA[ ]]>".to_owned() + &worked("ore", "5")),
    )]);
    assert_eq!(
        data.resolve(A, "easy").exits(0).rows("worked heath ore"),
        ["5"]
    );
}

#[test]
fn an_undefined_parent_ends_its_mod_and_with_a_second_mod_the_game() {
    let orphan = nations(&nation(r#"id="hunters" extends="setlers""#, GALLEON));
    let data = Data::with_mods(&[
        &(heath(&worked("ore", "5")) + &orphan + &settlers(GALLEON)),
        "",
    ]);
    let alone = data
        .resolve(A, "easy")
        .exits(1)
        .complains("did you mean `settlers`");
    assert_eq!(alone.rows("worked heath ore"), ["5"]);
    assert_eq!(
        alone.rows("unit settlers ship"),
        ["sloop model.role.default"]
    );
    assert_eq!(
        data.resolve(A_B, "easy").exits(2).complains("crashes").out,
        ""
    );
}

#[test]
fn with_preserve_an_undefined_parent_is_merely_empty() {
    let orphan = nation(r#"id="hunters" extends="nobody" preserve="true""#, GALLEON);
    let run = Data::with_mods(&[&nations(&orphan)])
        .resolve(A, "easy")
        .exits(0);
    assert_eq!(
        run.complains("inherits nothing").rows("unit hunters"),
        ["ship galleon model.role.default"]
    );
}

#[test]
fn a_mod_counts_only_as_far_as_the_games_parser_can_read_it() {
    let content = heath(
        &[
            &worked("ore", "5"),
            "<!-- bruyère -->",
            &worked("furs", "9"),
        ]
        .concat(),
    );
    let text =
        format!("<?xml version='1.0'?><freecol-specification>{content}</freecol-specification>");
    let latin_1 = text.chars().map(|it| it as u8).collect();
    let utf_16 = crate::support::utf16(&text, u16::to_le_bytes);
    let with_doctype = text.replace("?>", "?><!DOCTYPE freecol-specification>");
    let data = Data::new();
    for (bytes, code, rows) in [
        (latin_1, "not-utf-8", &["furs 1", "grain 3", "ore 5"][..]),
        (utf_16, "not-utf-8", &["furs 1", "grain 3"]),
        (
            format!("\r\n{text}").into_bytes(),
            "bad-prolog",
            &["furs 1", "grain 3"],
        ),
        (
            with_doctype.into_bytes(),
            "bad-prolog",
            &["furs 1", "grain 3"],
        ),
    ] {
        data.write("a/specification.xml", bytes);
        assert_eq!(
            data.resolve(A, "easy")
                .exits(1)
                .complains(code)
                .rows("worked heath"),
            rows
        );
    }
    data.write("a/specification.xml", format!("\u{feff}{text}"));
    assert_eq!(
        data.resolve(A, "easy").exits(0).rows("worked heath furs"),
        ["9"]
    );
}
