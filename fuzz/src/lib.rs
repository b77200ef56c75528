//! What each fuzz target does with its input. Any input may be refused; none may panic, overflow or hang.

mod civ4;
mod python;

use std::fs;
use std::path::Path;

use spellwright_freecol::{Rules, migrate};
use spellwright_source::xml::Document;
use spellwright_source::{Diagnostic, SourceFile, Style};

pub use civ4::{scenario, spells};
pub use python::{python_run, python_syntax};

/// Decodes and parses a file, reads all of its tree, and makes each repair that is offered.
pub fn xml(bytes: &[u8]) {
    let file = SourceFile::decode("input.xml", bytes);
    assert_eq!(file.to_bytes(), bytes);
    let (document, errors) = Document::parse(file.clone());
    for element in document.elements() {
        assert!(file.text().get(element.span().range()).is_some());
        assert!(element.span().contains(element.content_span()));
        _ = (element.name(), element.text(), element.text_location());
        element.attributes().for_each(|it| _ = it.value());
    }
    document.comments().for_each(drop);
    for error in errors.iter().take(4) {
        if let Ok(repaired) = file.edited(error.repair()) {
            Document::parse(repaired);
        }
    }
    show(&errors);
}

/// Reads a FreeCol specification as a rule set and as a mod, resolves it, checks it and migrates it.
pub fn freecol(bytes: &[u8]) {
    let base = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../crates/spellwright/tests/cli/freecol/survey/rules.xml");
    let folder = tempfile::tempdir().expect("there is room for a file");
    let input = folder.path().join("specification.xml");
    fs::write(&input, bytes).expect("there is room for a file");
    for loaded in [
        Rules::load(&input, &[]),
        Rules::load(&base, std::slice::from_ref(&input)),
    ] {
        match loaded {
            Ok(rules) => {
                rules.levels().iter().for_each(|it| _ = rules.resolve(it));
                show(&rules.check());
            }
            Err(errors) => show(&errors),
        }
    }
    if let Ok(migration) = migrate(&input, Some(&base)) {
        show(&migration.findings);
        assert!(Document::parse(migration.file).1.is_empty());
    }
}

/// Renders some diagnostics, which must hold nothing that steers a terminal.
fn show(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics.iter().take(4) {
        let text = diagnostic.render(Path::new(""), Style::Plain);
        assert!(!text.contains(['\x1b', '\r', '\u{9b}']), "{text:?}");
    }
}
