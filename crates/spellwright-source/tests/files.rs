//! Encodings, positions, edits and writing.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spellwright_source::{Edit, EditError, MAX_FILE_BYTES, SourceFile, Span, xml};

const LATIN: &str = "<?xml version='1.0' encoding='ISO-8859-1'?>";

fn utf16(bom: &[u8], text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    bom.iter()
        .copied()
        .chain(text.encode_utf16().flat_map(unit))
        .collect()
}

fn declaring(label: &str, body: &[u8]) -> Vec<u8> {
    [
        format!("<?xml version=\"1.0\" encoding=\"{label}\"?>").as_bytes(),
        body,
    ]
    .concat()
}

#[test]
fn every_way_of_saving_gives_the_same_text_and_its_own_bytes_back() {
    let text = "<a>é’</a>";
    let cases = [
        (text.as_bytes().to_vec(), "UTF-8"),
        ([b"\xEF\xBB\xBF", text.as_bytes()].concat(), "UTF-8"),
        (b"<a>\xE9\x92</a>".to_vec(), "windows-1252"),
        (declaring("ISO-8859-1", b"<a>\xE9\x92</a>"), "windows-1252"),
        (declaring("UTF-8", b"<a>\xE9\x92</a>"), "windows-1252"),
        (declaring("UTF-16", text.as_bytes()), "UTF-8"),
        (declaring("no-such-encoding", text.as_bytes()), "UTF-8"),
        (
            declaring("windows-1250", b"<a>\xE9\x92</a>"),
            "windows-1250",
        ),
        (utf16(b"\xFF\xFE", text, u16::to_le_bytes), "UTF-16LE"),
        (utf16(b"\xFE\xFF", text, u16::to_be_bytes), "UTF-16BE"),
        (utf16(b"", text, u16::to_le_bytes), "UTF-16LE"),
        (utf16(b"", text, u16::to_be_bytes), "UTF-16BE"),
    ];
    for (bytes, encoding) in cases {
        let file = SourceFile::decode("a.xml", bytes.clone());
        assert_eq!(file.text().rsplit("?>").next(), Some(text));
        assert_eq!(file.encoding(), encoding);
        assert_eq!(file.to_bytes(), bytes);
    }
}

#[test]
fn ascii_and_utf8_are_not_copied() {
    for text in ["é", LATIN] {
        let bytes = text.as_bytes().to_vec();
        let address = bytes.as_ptr();
        assert_eq!(SourceFile::decode("a", bytes).text().as_ptr(), address);
    }
}

#[test]
fn every_kind_of_line_end_counts_once() {
    let file = SourceFile::from_text("a", "a\r\nb\rc\néd");
    let position = |offset| (file.position(offset).line, file.position(offset).column);
    assert_eq!(
        [0, 3, 5, 9, 99].map(position),
        [(1, 1), (2, 1), (3, 1), (4, 2), (4, 3)]
    );
    assert_eq!(file.slice(file.line_span(1)), "a");
    assert_eq!(file.line_ending(), "\r\n");
}

#[test]
fn edits_leave_every_other_byte_alone() {
    let file = SourceFile::decode("a", b"\xE9 one\r\ntwo\n\x81");
    let edits = [
        Edit::delete(Span::new(8, 11)),
        Edit::replace(Span::new(3, 6), "ü"),
        Edit::insert(3, "+"),
    ];
    assert_eq!(
        file.edited(&edits).unwrap().to_bytes(),
        b"\xE9 +\xFC\r\n\n\x81"
    );
}

#[test]
fn edits_that_would_lose_something_are_refused() {
    let file = SourceFile::decode("a", format!("{LATIN}<a/>"));
    let refusal = |edits: &[Edit]| file.edited(edits).unwrap_err();
    let (first, second) = (Span::new(0, 2), Span::new(1, 3));
    assert_eq!(
        refusal(&[Edit::delete(first), Edit::delete(second)]),
        EditError::Overlap(second)
    );
    assert_eq!(
        refusal(&[Edit::insert(999, "")]),
        EditError::InvalidSpan(Span::at(999))
    );
    assert!(matches!(
        refusal(&[Edit::insert(0, "Ж")]),
        EditError::Unencodable { .. }
    ));
    assert!(file.edited(&[Edit::insert(0, xml::escape("Ж"))]).is_ok());

    let lone_surrogate = SourceFile::decode("a", b"\xFF\xFEa\0\0\xD8");
    let result = lone_surrogate.edited(&[Edit::insert(0, "b")]);
    assert!(matches!(result, Err(EditError::Undecodable { .. })));
}

#[test]
fn absent_and_oversized_files_and_folders_are_unreadable() {
    let folder = tempfile::tempdir().unwrap();
    let huge = folder.path().join("huge");
    fs::File::create(&huge)
        .unwrap()
        .set_len(MAX_FILE_BYTES as u64 + 1)
        .unwrap();
    for path in [&huge, &folder.path().join("absent"), folder.path()] {
        let error = SourceFile::read(path).unwrap_err();
        assert_eq!((error.code, error.place.path()), ("unreadable-file", path));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_are_written_back_unchanged(
        head in prop::sample::select(vec![
            Vec::new(),
            b"\xEF\xBB\xBF".to_vec(),
            b"\xFF\xFE".to_vec(),
            b"\xFE\xFF".to_vec(),
            declaring("ISO-8859-1", b""),
            declaring("windows-1253", b""),
            declaring("Shift_JIS", b""),
            declaring("gb18030", b""),
        ]),
        body in prop::collection::vec(any::<u8>(), 0..24),
    ) {
        let bytes = [head, body].concat();
        let file = SourceFile::decode("a", bytes.clone());
        prop_assert_eq!(&file.to_bytes(), &bytes);
        prop_assert_eq!(&file.edited(&[]).unwrap().to_bytes(), &bytes);
    }
}
