//! A file in `Spells/` for one spell.

use std::path::PathBuf;
use std::sync::Arc;

use spellwright_source::SourceFile;
use spellwright_source::xml::Element;

use crate::folder::ModFolder;
use crate::infos::Entry;

/// `Spells/fireball.xml`, or a name like it if that one is taken.
pub fn free_path(id: &str, folder: &ModFolder, planned: &[Arc<SourceFile>]) -> PathBuf {
    let safe = |it: char| {
        if it.is_ascii_alphanumeric() {
            it.to_ascii_lowercase()
        } else {
            '_'
        }
    };
    let mut stem: String = id
        .strip_prefix("SPELL_")
        .unwrap_or(id)
        .chars()
        .map(safe)
        .collect();
    if is_device_on_windows(&stem) {
        stem.push_str("_spell");
    }
    let spells = folder.own_spells_folder();
    let mut path = spells.join(format!("{stem}.xml"));
    for number in 2_u32.. {
        if !path.exists() && planned.iter().all(|it| it.path() != path) {
            break;
        }
        path = spells.join(format!("{stem}_{number}.xml"));
    }
    path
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
