//! Real mods, found through `SPELLWRIGHT_CORPUS`.

use std::fs;
use std::path::{Path, PathBuf};

use spellwright_source::xml::Document;
use spellwright_source::{Edit, SourceFile, Span};

fn corpus(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("SPELLWRIGHT_CORPUS").expect("SPELLWRIGHT_CORPUS is set"))
        .join(path)
}

fn xml_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| xml_files(&entry.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some_and(|it| it == "xml") => vec![path.to_owned()],
        Err(_) => Vec::new(),
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn real_files_parse_cleanly_and_keep_their_bytes() {
    for folder in ["more-naval-ai", "extramodmod", "freecol"] {
        let paths = xml_files(&corpus(folder));
        assert!(!paths.is_empty());
        for path in paths {
            let (document, diagnostics) = Document::parse(SourceFile::read(&path).unwrap());
            assert_eq!(diagnostics, []);
            assert!(
                document.file().to_bytes() == fs::read(&path).unwrap(),
                "{path:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn the_proposals_slips_are_found_and_repaired() {
    for (name, lines) in [
        ("river_of_blood", &[19, 26][..]),
        ("take_crown_of_akharien_building", &[33, 40, 42]),
        ("take_crown_of_akharien_promotion", &[28]),
        ("tsunami", &[38]),
    ] {
        let file = SourceFile::read(&corpus(&format!("proposal/as-printed/{name}.xml"))).unwrap();
        let (_, errors) = Document::parse(file.clone());
        let found: Vec<_> = errors
            .iter()
            .map(|it| it.place.position().unwrap().line)
            .collect();
        assert_eq!(found, lines, "{name}");

        let edits: Vec<_> = errors
            .iter()
            .flat_map(|error| error.repair())
            .cloned()
            .collect();
        assert_eq!(Document::parse(file.edited(&edits).unwrap()).1, []);
    }
}

#[test]
#[ignore = "needs SPELLWRIGHT_CORPUS"]
fn a_slip_in_a_real_spell_is_one_error_and_costs_no_spell() {
    let file = SourceFile::read(&corpus("more-naval-ai/XML/Units/CIV4SpellInfos.xml")).unwrap();
    let spells = |document: &Document| {
        document
            .root()
            .unwrap()
            .child("SpellInfos")
            .unwrap()
            .children()
            .count()
    };
    let (whole, _) = Document::parse(file.clone());
    for element in whole.elements().skip(2).step_by(37) {
        let closing = Span::new(element.content_span().end, element.span().end);
        if closing.range().is_empty() {
            continue;
        }
        for (slip, blamed) in [
            (
                Edit::delete(Span::new(closing.start + 1, closing.start + 2)),
                closing.start,
            ),
            (Edit::insert(closing.end - 1, "x"), closing.start),
            (
                Edit::delete(Span::new(closing.end - 1, closing.end)),
                closing.start,
            ),
            (Edit::delete(closing), element.span().start),
        ] {
            let (document, errors) = Document::parse(file.edited(&[slip]).unwrap());
            let found: Vec<_> = errors
                .iter()
                .map(|it| it.place.position().unwrap())
                .collect();
            assert_eq!(found, [file.position(blamed)], "{errors:?}");
            assert_eq!(spells(&document), spells(&whole));
        }
    }
}
