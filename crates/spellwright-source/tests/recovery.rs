//! Reading malformed XML.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spellwright_source::xml::{Document, Element, MAX_DEPTH};
use spellwright_source::{Diagnostic, SourceFile, Style};

/// The second of three entries is the one that the tests break.
const FILE: &str = "\
<Root>
<Spells>
<Spell>
    <Type>A</Type>
    <Parts><Part/></Parts>
</Spell>
<Spell>
    <Type>B</Type>
    <Parts>
        <Part>
            <iRange>2</iRange>
        </Part>
        <Part id='x'>
            <Help/>
        </Part>
    </Parts>
    <Sound>S</Sound>
</Spell>
<Spell>
    <Type>C</Type>
</Spell>
</Spells>
</Root>
";

fn parse(text: &str) -> (Document, Vec<Diagnostic>) {
    Document::parse(SourceFile::from_text("a.xml", text))
}

fn line_of(diagnostic: &Diagnostic) -> usize {
    diagnostic.place.position().unwrap().line
}

/// Each entry's type, with a `!` if the entry is damaged.
fn entries(document: &Document) -> String {
    let entries = document.root().unwrap().child("Spells").unwrap().children();
    let mark = |entry: Element<'_>| if entry.is_damaged() { "!" } else { "" };
    let id = |entry: Element<'_>| entry.children().next().map(|id| id.text().into_owned());
    entries
        .map(|entry| id(entry).unwrap_or_default() + mark(entry))
        .collect()
}

/// Rewrites one line, expects one error on `blamed`, and gives the file as the error repairs it.
#[track_caller]
fn check(line: usize, written: &str, blamed: usize, message: &str) -> String {
    let mut lines: Vec<String> = FILE.lines().map(|line| format!("{line}\n")).collect();
    lines[line - 1] = lines[line - 1].replace(lines[line - 1].trim(), written);
    let (document, diagnostics) = parse(&lines.concat());
    let found: Vec<_> = diagnostics
        .iter()
        .map(|error| (line_of(error), &*error.message))
        .collect();
    assert_eq!(found, [(blamed, message)]);
    assert_eq!(entries(&document), "AB!C");
    document
        .file()
        .edited(diagnostics[0].repair())
        .unwrap()
        .text()
        .to_owned()
}

#[test]
fn a_dropped_slash_is_put_back() {
    assert_eq!(
        check(
            11,
            "<iRange>2<iRange>",
            11,
            "this `<iRange>` lacks its slash"
        ),
        FILE
    );
    assert_eq!(
        check(12, "<Part>", 12, "this `<Part>` lacks its slash"),
        FILE
    );
    assert_eq!(
        check(16, "<Parts>", 16, "this `<Parts>` lacks its slash"),
        FILE
    );
    assert_eq!(
        check(18, "<Spell>", 18, "this `<Spell>` lacks its slash"),
        FILE
    );
}

#[test]
fn the_misspelt_one_of_two_tags_is_blamed() {
    assert_eq!(
        check(8, "<Type>B</Typo>", 8, "`</Typo>` does not match `<Type>`"),
        FILE
    );
    assert_eq!(
        check(18, "</spell>", 18, "`</spell>` does not match `<Spell>`"),
        FILE
    );
    check(12, "</Parts>", 12, "`</Parts>` does not match `<Part>`");
    check(18, "</Spells>", 18, "`</Spells>` does not match `<Spell>`");
    check(7, "<Spel>", 7, "`<Spel>` is closed by `</Spell>`");
    check(10, "<Parts>", 10, "`<Parts>` is closed by `</Part>`");
}

#[test]
fn a_missing_closing_tag_is_blamed_on_its_element() {
    assert_eq!(check(8, "<Type>B", 8, "`<Type>` is never closed"), FILE);
    assert_eq!(check(17, "<Sound>S", 17, "`<Sound>` is never closed"), FILE);
    check(12, "", 10, "`<Part>` is never closed");
    check(14, "<Help>", 14, "`<Help>` is never closed");
    check(16, "", 9, "`<Parts>` is never closed");
    check(18, "", 7, "`<Spell>` is never closed");
}

#[test]
fn indentation_shows_where_an_unclosed_element_ends() {
    let (document, _) = parse(&FILE.replace("    </Parts>\n", ""));
    let second = document
        .elements()
        .filter(|element| element.name() == "Spell")
        .nth(1)
        .unwrap();
    assert_eq!(
        second.children().map(Element::name).collect::<Vec<_>>(),
        ["Type", "Parts", "Sound"]
    );
}

#[test]
fn elements_that_nest_in_their_own_kind_are_not_taken_for_siblings() {
    let (document, diagnostics) = parse("<g>\n <g>\n  <g>\n   <x/>\n  </g>\n <g>\n </g>\n</g>");
    assert_eq!(diagnostics.iter().map(line_of).collect::<Vec<_>>(), [2]);
    assert_eq!(document.root().unwrap().children().count(), 2);
}

#[test]
fn a_closing_tag_too_many_is_skipped() {
    check(12, "</Part></Part>", 12, "`</Part>` closes nothing");
    check(17, "Sound>S</Sound>", 17, "`</Sound>` closes nothing");
}

#[test]
fn a_broken_tag_is_one_error() {
    assert_eq!(
        check(8, "<Type>B</Type", 8, "the tag `Type` has no `>`"),
        FILE
    );
    check(17, "<SoundS</Sound>", 17, "the tag `SoundS` has no `>`");
    check(14, "<Help/", 14, "the tag `Help` has no `>`");
    check(13, "<Part id=x>", 13, "unexpected text in the tag `Part`");
    check(13, "<Part id='x>", 13, "unexpected text in the tag `Part`");
    check(
        13,
        "<Part id='x' id='y'>",
        13,
        "the attribute `id` is given twice",
    );
}

#[test]
fn stray_characters_stand_for_themselves() {
    for (value, message) in [
        ("a < b", "this `<` does not start a tag"),
        ("a<b", "this `<` does not start a tag"),
        ("a<b or c>d", "this `<` does not start a tag"),
        ("a & b", "this `&` does not start a character reference"),
        ("&nbsp;", "`&nbsp;` is not a known character"),
        ("&#xD800;", "`&#xD800;` is not a known character"),
    ] {
        check(17, &format!("<Sound>{value}</Sound>"), 17, message);
        assert_eq!(
            parse(&format!("<a>{value}</a>")).0.root().unwrap().text(),
            value
        );
    }
}

#[test]
fn a_broken_comment_does_not_silently_swallow_tags() {
    check(17, "<!-- note", 17, "this `<!--` has no `-->`");
    check(17, "<!-- a -- b -->", 17, "a comment cannot contain `--`");
    let message = "this comment has no `-->` before the next comment starts";
    check(17, "<!-- a\n<b/><!-- c -->", 17, message);
}

#[test]
fn a_file_cut_off_anywhere_keeps_its_whole_entries() {
    let third = FILE.rfind("<Spell>").unwrap();
    let second = |document: &Document| {
        let mut spells = document
            .elements()
            .filter(|element| element.name() == "Spell");
        spells
            .nth(1)
            .map(|spell| (spell.span().end, spell.is_damaged()))
    };
    for length in third..FILE.trim_end().len() {
        let (document, diagnostics) = parse(&FILE[..length]);
        assert_eq!(diagnostics.len(), 1, "{length}: {diagnostics:?}");
        assert_eq!(second(&document), Some((third - 1, false)));
    }
}

#[test]
fn a_file_has_exactly_one_root() {
    for (text, message) in [
        ("", "the file holds no XML element"),
        (
            "<a/><b/>",
            "this element comes after the end of the root, `<a>`",
        ),
        ("<a/> b", "there is text outside the root element"),
    ] {
        assert_eq!(parse(text).1[0].message, message);
    }
}

#[test]
fn depth_and_the_number_of_errors_are_limited() {
    let (document, diagnostics) = parse(&("<a>".repeat(50_000) + &"</a>".repeat(50_000)));
    assert_eq!(
        (document.elements().count(), diagnostics.len()),
        (MAX_DEPTH, 1)
    );
    for piece in [
        "&",
        "<",
        "</a>",
        "<!--\n",
        "<?\n",
        "<a b='",
        "<a ",
        "<!DOCTYPE [>",
    ] {
        assert!(parse(&piece.repeat(50_000)).1.len() <= 101);
    }
}

fn walk(element: Element<'_>) {
    let _ = (
        element.name(),
        element.text(),
        element.text_location(),
        element.is_damaged(),
    );
    element
        .attributes()
        .for_each(|attribute| drop(attribute.value()));
    assert!(element.span().contains(element.content_span()));
    for child in element.children() {
        assert!(element.content_span().contains(child.span()));
        walk(child);
    }
}

const PIECES: &[&str] = &[
    "<a>",
    "</a>",
    "<b>",
    "</b>",
    "<a/>",
    "<a",
    "</b",
    "<",
    ">",
    "/",
    "</",
    " x='",
    "'",
    "\"",
    "=",
    "&",
    "&#",
    "amp;",
    ";",
    "<!--",
    "-->",
    "-",
    "<![CDATA[",
    "]]>",
    "<?",
    "?>",
    "<!DOCTYPE",
    "[",
    "é",
    "x",
    ":",
    " ",
    "\n",
    "\r",
    "\t",
    "\0",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_sound_tree(
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24),
        // The pieces go somewhere into the sample file, or stand alone.
        offset in prop::option::of(0..FILE.len()),
    ) {
        let (before, after) = offset.map_or(("", ""), |offset| FILE.split_at(offset));
        let (document, diagnostics) = parse(&[before, &pieces.concat(), after].concat());
        document.roots().for_each(walk);
        document.comments().for_each(drop);
        for diagnostic in diagnostics {
            diagnostic.render(Path::new(""), Style::Plain);
            prop_assert!(document.file().edited(diagnostic.repair()).is_ok());
        }
    }
}
