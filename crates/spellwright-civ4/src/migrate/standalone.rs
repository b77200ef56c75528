//! A file in `Spells/` for one spell.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use spellwright_source::SourceFile;
use spellwright_source::xml::Element;

use crate::folder::ModFolder;
use crate::infos::Entry;

/// Leaves room for the folders above it within the 260 characters of a path on Windows.
const LONGEST_STEM: usize = 80;

/// `Spells/fireball.xml`, or a name like it if that one is taken in any letter case.
pub fn free_path(id: &str, folder: &ModFolder, planned: &[Arc<SourceFile>]) -> PathBuf {
    let (stem, spells) = (stem_for(id), folder.own_spells_folder());
    let present = folder.files_under("Spells").unwrap_or_default();
    let is_taken = |path: &Path| {
        let is_it = |other: &Path| other.as_os_str().eq_ignore_ascii_case(path);
        path.exists()
            || present.iter().any(|it| is_it(it.path()))
            || planned.iter().any(|it| is_it(it.path()))
    };
    let mut path = spells.join(format!("{stem}.xml"));
    for number in 2_u32.. {
        if !is_taken(&path) {
            break;
        }
        path = spells.join(format!("{stem}_{number}.xml"));
    }
    path
}

/// A name that every system allows, and that is not hidden.
fn stem_for(id: &str) -> String {
    let safe = |it: char| {
        if it.is_ascii_alphanumeric() {
            it.to_ascii_lowercase()
        } else {
            '_'
        }
    };
    let bare = id.strip_prefix("SPELL_").unwrap_or(id);
    let mut stem: String = bare.chars().take(LONGEST_STEM).map(safe).collect();
    if stem.is_empty() || is_device_on_windows(&stem) {
        stem.push_str("_spell");
    }
    stem
}

fn is_device_on_windows(stem: &str) -> bool {
    let port = stem.strip_suffix(|it: char| it.is_ascii_digit());
    matches!(stem, "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

/// A file that holds the entry as it is, in the layout of the file that it comes from.
pub fn text(entry: &Entry) -> String {
    let element = entry.element();
    let file = element.document().file();
    let line_end = file.line_ending();
    let indent = indent_of(element);
    let step = &indent[..indent.len() / 2];
    let body = if entry.is_merged() {
        let tags = entry
            .tags()
            .map(|it| format!("{indent}{step}{}{line_end}", it.location().text()));
        format!(
            "<SpellInfo>{line_end}{}{indent}</SpellInfo>",
            String::from_iter(tags)
        )
    } else {
        element.location().text().to_owned()
    };
    let lines = [
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>".to_owned(),
        "<Civ4SpellInfos>".to_owned(),
        format!("{step}<SpellInfos>"),
        format!("{indent}{body}"),
        format!("{step}</SpellInfos>"),
        "</Civ4SpellInfos>".to_owned(),
    ];
    lines.join(line_end) + line_end
}

fn indent_of(element: Element<'_>) -> &str {
    let file = element.document().file();
    let line = file.slice(file.line_span(element.span().start));
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_id_gives_a_name_that_every_system_allows() {
        assert_eq!(stem_for("SPELL_../a\\b:é"), "___a_b__");
        assert_eq!(stem_for("SPELL_COM1"), "com1_spell");
        assert_eq!(stem_for("SPELL_"), "_spell");
        assert_eq!(stem_for(&"A".repeat(300)).len(), LONGEST_STEM);
    }

    #[test]
    fn a_name_is_taken_in_any_letter_case() {
        let folder = ModFolder::from_memory("a_mod", [("Spells/Rust.xml", &b""[..])]);
        assert!(free_path("SPELL_RUST", &folder, &[]).ends_with("rust_2.xml"));
    }
}
