//! How diagnostics are shown.

use std::path::Path;

use spellwright_source::{Diagnostic, Location, SourceFile, Span, Style};

fn plain(diagnostic: &Diagnostic) -> String {
    diagnostic.render(Path::new("mod"), Style::Plain)
}

#[test]
fn a_diagnostic_shows_its_line_help_and_related_places() {
    let file = SourceFile::from_text("mod/XML/a.xml", "<a>\r\n  <b>x</b>\r\n</a>");
    let other = SourceFile::from_text("base/b.xml", "<b/>");
    let diagnostic =
        Diagnostic::warning("bad-number", Location::new(&file, 10..11), "not a number")
            .with_help("write digits")
            .with_related(Location::new(&other, 1..2), "declared here");
    let expected = "\
warning[bad-number]: not a number
 --> XML/a.xml:2:6
  |
2 |   <b>x</b>
  |      ^
  |
  = help: write digits
note: declared here
 --> base/b.xml:1:2
  |
1 | <b/>
  |  -";
    assert_eq!(plain(&diagnostic), expected);
    assert!(
        diagnostic
            .render(Path::new("mod"), Style::Coloured)
            .contains('\x1b')
    );
    assert_eq!(diagnostic.to_string(), "mod/XML/a.xml:2:6: not a number");

    let record = diagnostic.record(Path::new("mod"));
    assert_eq!(
        (&*record.file, record.line, record.column),
        ("XML/a.xml", Some(2), Some(6))
    );
}

#[test]
fn a_whole_file_has_no_line() {
    let diagnostic = Diagnostic::error("unreadable-file", Path::new("mod/a.xml"), "gone");
    assert_eq!(
        plain(&diagnostic),
        "error[unreadable-file]: gone\n--> a.xml"
    );
    assert_eq!(diagnostic.record(Path::new("")).line, None);
}

#[test]
fn a_long_line_is_cut_but_keeps_its_column() {
    let padding = "é".repeat(50_000);
    let file = SourceFile::from_text("a", format!("{padding}HERE{padding}"));
    let shown = plain(&Diagnostic::error(
        "x",
        Location::new(&file, 100_000..100_004),
        padding,
    ));
    assert!(shown.contains("a:1:50001") && shown.contains("HERE") && shown.contains(" ^^^^"));
    assert!(shown.len() < 2000, "{shown}");
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let text = "\x1b[2J\u{9b}\u{202e}\n::error::";
    let location = Location::new(&SourceFile::from_text(text, text), 1..3);
    let diagnostic = Diagnostic::error("x", location.clone(), text)
        .with_help(text)
        .with_related(location, text);
    for shown in [plain(&diagnostic), diagnostic.to_string()] {
        assert!(!shown.contains(['\x1b', '\u{9b}', '\u{202e}']), "{shown:?}");
        assert!(
            shown
                .lines()
                .all(|line| !line.trim_start().starts_with("::")),
            "{shown}"
        );
    }
}

#[test]
fn any_span_can_be_shown() {
    for text in ["", "é\r\n\n\t語\r"] {
        let file = SourceFile::from_text("a", text);
        for (start, end) in (0..14).flat_map(|start| (0..14).map(move |end| (start, end))) {
            plain(&Diagnostic::note(
                "x",
                Location::new(&file, Span::new(start, end)),
                "message",
            ));
        }
    }
}
