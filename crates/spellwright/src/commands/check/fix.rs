//! `check --fix`: makes the repairs that findings offer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use spellwright_civ4::check::Finding;
use spellwright_civ4::folder::ModFolder;
use spellwright_core::words::counted;
use spellwright_source::xml::Document;
use spellwright_source::{Diagnostic, Edit, SourceFile, display_path};

use crate::console::Console;
use crate::failure::Failure;
use crate::writing::write_file;

/// Far more than any chain of repairs needs. It only ends one that would go round in a circle.
pub const MOST_ROUNDS: usize = 20;

/// Repairs the files that have findings, and tells whether it changed any. Only the mod and what the
/// user has `named` are ours to change: not the base game, nor what a mod's settings point to.
pub fn repair(
    found: &[Finding],
    folder: &ModFolder,
    named: &[PathBuf],
    console: &Console,
) -> Result<bool, Failure> {
    let ours = named.iter().map(PathBuf::as_path).chain([folder.root()]);
    let ours: Vec<PathBuf> = ours.flat_map(Path::canonicalize).collect();
    let repairable = found
        .iter()
        .map(|it| &it.diagnostic)
        .filter(|it| !it.repair().is_empty());
    let repairable: Vec<&Diagnostic> = repairable
        .filter(|it| !folder.is_in_a_base(it.place.path()))
        .collect();
    let mut has_changed = false;
    for in_file in repairable.chunk_by(|a, b| a.place.path() == b.place.path()) {
        let Some(file) = in_file[0].place.location().map(|it| &it.file) else {
            continue;
        };
        let shown = display_path(file.path(), console.root());
        let real = file.path().canonicalize().unwrap_or_default();
        if !ours.iter().any(|it| real.starts_with(it)) {
            console.warn(&format!(
                "{shown} is left as it is: it lies outside the mod, and --with does not name it"
            ));
            continue;
        }
        match repaired(file, in_file) {
            Ok((new, count)) => {
                write_file(file.path(), &new.to_bytes())?;
                console.inform(&format!("Made {} in {shown}.", counted(count, "repair")));
                has_changed = true;
            }
            Err(why) => console.warn(&format!("{shown} is left as it is: {why}")),
        }
    }
    Ok(has_changed)
}

fn repaired(
    file: &Arc<SourceFile>,
    diagnostics: &[&Diagnostic],
) -> Result<(Arc<SourceFile>, usize), String> {
    // Of two repairs in one place the first is made now. The next round finds the other again.
    let (mut edits, mut count): (Vec<Edit>, _) = (Vec::new(), 0);
    for repair in diagnostics.iter().map(|it| it.repair()) {
        let collides = |new: &Edit| {
            edits
                .iter()
                .any(|it| it.span.start < new.span.end && new.span.start < it.span.end)
        };
        if !repair.iter().any(collides) {
            edits.extend_from_slice(repair);
            count += 1;
        }
    }
    let new = file.edited(&edits).map_err(|error| error.to_string())?;
    let faults = |file: &Arc<SourceFile>| Document::parse(file.clone()).1.len();
    let is_script = file
        .path()
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("py"));
    if !is_script && faults(&new) > faults(file) {
        return Err("the repairs would break more than they mend".to_owned());
    }
    Ok((new, count))
}
