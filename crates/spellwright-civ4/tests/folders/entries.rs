use crate::*;

fn load(file: &str) -> Infos {
    Infos::load(
        &Disk::new(&[(SPELL_FILE, file)]).open(&[], &[]),
        InfoFile::SPELLS,
    )
}

fn ids(infos: &Infos) -> Vec<&str> {
    infos.entries.iter().map(Entry::id).collect()
}

fn with_value(value: &str) -> Entry {
    load(&spell_file(&[&format!("<Type>A</Type><x>{value}</x>")]))
        .entries
        .remove(0)
}

#[test]
fn kinds_can_be_loaded_in_parallel() {
    fn shareable<T: Send + Sync>() {}
    shareable::<(ModFolder, Infos)>();
}

#[test]
fn the_last_entry_and_the_first_tag_win() {
    let infos = load(&spell_file(&[
        "<Type>A</Type>",
        "<Type>B</Type>",
        "<Type> A </Type><x>1</x><x>2</x>",
    ]));
    assert_eq!(ids(&infos), ["A", "B"]);
    let first = &infos.entries[0];
    assert_eq!(
        (&*first.tag("x").unwrap().text(), first.tags().count()),
        ("1", 3)
    );
    assert_eq!(
        (first.location().text(), first.location().position().line),
        ("A", 3)
    );
    assert_eq!(first.replaced()[0].location().position().line, 1);
}

#[test]
fn an_entry_without_a_type_is_reported() {
    let infos = load(&spell_file(&["<x/>", "<Type/>", "<Type>A</Type>"]));
    assert_eq!(ids(&infos), ["A"]);
    assert_eq!(
        found(&infos.diagnostics),
        [("missing-type", "SpellInfo"), ("missing-type", "Type")]
    );
}

#[test]
fn a_syntax_error_damages_one_entry_and_is_reported_once() {
    let file = spells("A=1 B=1").replacen("<SpellInfo>", "<SpelInfo>", 1);
    let infos = load(&file);
    assert_eq!(found(&infos.diagnostics), [("malformed-xml", "<SpelInfo>")]);
    assert_eq!(
        infos
            .entries
            .iter()
            .map(Entry::is_damaged)
            .collect::<Vec<_>>(),
        [true, false]
    );
    assert!(infos.present && !load("").present);
}

#[test]
fn misnamed_entries_and_files_of_another_kind_are_reported() {
    let infos = load(&spells("A=1 B=1").replacen("SpellInfo>", "Spellinfo>", 2));
    assert_eq!(ids(&infos), ["A", "B"]);
    assert_eq!(
        found(&infos.diagnostics),
        [("unexpected-element", "Spellinfo")]
    );
    let other = load("<Civ4GameText><TEXT/></Civ4GameText>");
    assert_eq!(
        found(&other.diagnostics),
        [("unexpected-element", "Civ4GameText")]
    );
    assert_eq!(load("<Civ4SpellInfos/>").diagnostics, []);
    assert_eq!(load(&spells("")).diagnostics, []);
}

#[test]
fn flags_are_read_leniently() {
    for (value, expected, warnings) in [
        (" 1 ", true, 0),
        ("0", false, 0),
        ("", false, 0),
        ("2", true, 1),
        ("True", true, 1),
        ("false", false, 1),
        ("yes", false, 1),
        ("<y>1</y>", false, 1),
        ("1 & 2", true, 0),
    ] {
        let mut diagnostics = Vec::new();
        assert_eq!(
            with_value(value).flag("x", &mut diagnostics),
            expected,
            "{value}"
        );
        assert_eq!(diagnostics.len(), warnings, "{value}");
    }
}

#[test]
fn integers_are_read_as_atoi_would() {
    for (value, expected, is_warned) in [
        ("+1", 1, false),
        ("-2147483648", i32::MIN, false),
        ("", 0, false),
        ("0.5", 0, true),
        ("-25%", -25, true),
        ("-", 0, true),
        ("UNIT_ADEPT", 0, true),
        ("99999999999999999999", i32::MAX, true),
    ] {
        let mut diagnostics = Vec::new();
        assert_eq!(
            with_value(value).integer("x", &mut diagnostics),
            expected,
            "{value}"
        );
        assert_eq!(
            found(&diagnostics),
            Vec::from_iter(is_warned.then_some(("bad-number", value)))
        );
    }
}

#[test]
fn none_and_nothing_are_no_id() {
    for (value, expected) in [
        ("NONE", None),
        ("None", None),
        (" ", None),
        (" B ", Some("B")),
    ] {
        assert_eq!(
            with_value(value).reference("x", &mut Vec::new()).as_deref(),
            expected
        );
    }
}
