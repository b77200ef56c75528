use spellwright_civ4::defines::Defines;
use spellwright_civ4::text::{ENGLISH, Texts};
use spellwright_source::Severity;

use crate::*;

/// A file that gives each of the one-letter `names` the same value.
fn defines(names: &str, value: i32) -> String {
    let define = |name| {
        format!(
            "<Define><DefineName>{name}</DefineName><iDefineIntVal>{value}</iDefineIntVal></Define>"
        )
    };
    format!(
        "<Civ4Defines>{}</Civ4Defines>",
        names.chars().map(define).collect::<String>()
    )
}

/// A file that gives each of the one-letter `keys` the same English text.
fn texts(keys: &str, value: &str) -> String {
    let text = |key| format!("<TEXT><Tag>{key}</Tag><English>{value}</English></TEXT>");
    format!(
        "<Civ4GameText>{}</Civ4GameText>",
        keys.chars().map(text).collect::<String>()
    )
}

#[test]
fn the_later_define_wins() {
    let disk = Disk::new(&[
        ("base/XML/GlobalDefines.xml", &defines("ABCDE", 1)),
        ("base/XML/GlobalDefinesAlt.xml", &defines("AF", 9)),
        ("mod/XML/GlobalDefinesAlt.xml", &defines("BCDE", 2)),
        ("mod/XML/PythonCallbackDefines.xml", &defines("CDE", 3)),
        ("mod/XML/Unread_GlobalDefines.xml", &defines("AF", 9)),
        ("mod/Modules/m/m_GlobalDefines.xml", &defines("DE", 4)),
        ("pack/XML/GlobalDefinesAlt.xml", &defines("E", 5)),
    ]);
    let defines = Defines::load(&disk.open(&["base"], &["pack"]));
    let values: Vec<_> = defines
        .names()
        .filter_map(|name| defines.int(name))
        .collect();
    assert_eq!(values, [1, 2, 3, 4, 5]);
    assert_eq!(defines.location("E").unwrap().text(), "5");
}

#[test]
fn defines_have_types_and_need_a_value() {
    let file = "<Civ4Defines>
        <Define><DefineName>A</DefineName><DefineTextVal>UNIT_X</DefineTextVal></Define>
        <Define><DefineName>B</DefineName></Define>
    </Civ4Defines>";
    let defines = Defines::load(&Disk::new(&[("mod/XML/GlobalDefines.xml", file)]).open(&[], &[]));
    assert_eq!(
        (defines.text("A"), defines.int("A"), defines.text("B")),
        (Some("UNIT_X"), None, None)
    );
    assert_eq!(found(defines.diagnostics()), [("bad-define", "Define")]);
}

#[test]
fn the_later_text_wins() {
    let disk = Disk::new(&[
        ("base/XML/Text/z.xml", &texts("ABCD", "base")),
        ("base/XML/Text/replaced.xml", &texts("X", "base")),
        ("mod/XML/text/Replaced.xml", &texts("BCD", "mod")),
        ("mod/XML/text/old.xml.bak", &texts("X", "backup")),
        ("mod/Modules/m_CIV4GameText.xml", &texts("CD", "module")),
        ("pack/XML/Text/a.xml", &texts("D", "pack")),
    ]);
    let texts = Texts::load(&disk.open(&["base"], &["pack"]));
    let values: Vec<_> = texts
        .keys()
        .iter()
        .filter_map(|key| texts.get(key, ENGLISH))
        .collect();
    assert_eq!(values, ["base", "mod", "module", "pack"]);
}

#[test]
fn translations_have_forms_and_fall_back_to_english() {
    let file = "<Civ4GameText><TEXT><Tag>K</Tag><English>Note: wolf</English><French/>
        <German><Text>Wolf:W&#246;lfe</Text><Gender>Male</Gender></German>
    </TEXT></Civ4GameText>";
    let texts = Texts::load(&Disk::new(&[("mod/XML/Text/a.xml", file)]).open(&[], &[]));
    assert_eq!(texts.get("K", "german").unwrap(), "Wolf");
    assert_eq!(texts.forms("K", "German"), ["Wolf", "Wölfe"]);
    assert_eq!(texts.get("K", "French").unwrap(), "Note: wolf");
    assert_eq!(texts.get("K", "Italian").unwrap(), "Note: wolf");
    assert_eq!(texts.get("k", ENGLISH), None);
    assert_eq!(texts.languages(), ["English", "French", "German"]);
    assert_eq!(texts.location("K").unwrap().text(), "K");
}

#[test]
fn malformed_text_is_a_warning_and_is_still_read() {
    let disk = Disk::new(&[("mod/XML/Text/a.xml", &texts("A", "fire & ice"))]);
    let texts = Texts::load(&disk.open(&[], &[]));
    assert_eq!(texts.get("A", ENGLISH).unwrap(), "fire & ice");
    assert_eq!(
        texts
            .diagnostics()
            .iter()
            .map(|it| it.severity)
            .collect::<Vec<_>>(),
        [Severity::Warning]
    );
}
