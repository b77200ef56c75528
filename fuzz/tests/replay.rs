//! Runs each target on its seeds, and on every input that once broke it.

use std::fs;
use std::path::Path;

fn replay(name: &str, target: fn(&[u8])) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ["seeds", "findings"].map(|it| fs::read_dir(root.join(it).join(name)));
    let inputs = Vec::from_iter(
        folders
            .into_iter()
            .flatten()
            .flatten()
            .map(|it| it.unwrap().path()),
    );
    assert!(!inputs.is_empty());
    for path in inputs {
        println!("{}", path.display());
        target(&fs::read(path).unwrap());
    }
}

#[test]
fn xml() {
    replay("xml", spellwright_fuzz::xml);
}

#[test]
fn spells() {
    replay("spells", spellwright_fuzz::spells);
}

#[test]
fn scenario() {
    replay("scenario", spellwright_fuzz::scenario);
}

#[test]
fn python_syntax() {
    replay("python_syntax", spellwright_fuzz::python_syntax);
}

#[test]
fn python_run() {
    replay("python_run", spellwright_fuzz::python_run);
}

#[test]
fn freecol() {
    replay("freecol", spellwright_fuzz::freecol);
}
