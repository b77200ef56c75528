//! What a person should know of a spell's migration.

use spellwright_source::Diagnostic;
use spellwright_source::xml::Element;

use super::SpellReport;
use crate::infos::Entry;
use crate::spells::legacy_dialect::{Translation, tags};

/// Fills in what a translation adds, and its findings.
pub fn fill_in(report: &mut SpellReport, entry: &Entry, translation: Translation) {
    let tags: Vec<Element> = entry.tags().collect();
    for setting in translation.definition.all_settings() {
        let name = setting.tag.name;
        let is_new = setting.tag.is_addition && entry.tag(name).is_none();
        if is_new && !report.added_tags.contains(&name) {
            report.added_tags.push(name);
        }
    }
    let notes = idle_tags(&tags, &translation);
    report.findings = [translation.warnings, translation.caveats, notes].concat();
    report.findings.extend(tags.iter().filter_map(miscased));
    report.findings.extend(duplicates(entry));
}

fn idle_tags(tags: &[Element], translation: &Translation) -> Vec<Diagnostic> {
    let is_warned_of = |tag: Element| {
        let mut places = translation
            .warnings
            .iter()
            .filter_map(|it| it.place.location());
        places.any(|it| *it == tag.text_location())
    };
    let idle = translation
        .idle
        .iter()
        .filter(|&&(index, _)| !is_warned_of(tags[index]));
    idle.map(|&(index, why)| {
        let message = format!("`{}` is now a comment: {why}", tags[index].name());
        Diagnostic::note("idle-tag", tags[index].name_location(), message)
    })
    .collect()
}

/// A slip in letter case would otherwise be kept for good as one of the mod's own tags.
fn miscased(tag: &Element) -> Option<Diagnostic> {
    let name = tag.name();
    let meant = tags::in_any_case(name).filter(|&it| it != name)?;
    let message = format!("the game ignores `{name}`; if `{meant}` was meant, correct it first");
    Some(Diagnostic::warning(
        "unknown-tag",
        tag.name_location(),
        message,
    ))
}

/// Replacing an entry is what modules are for, but within one file it is a slip.
fn duplicates(entry: &Entry) -> impl Iterator<Item = Diagnostic> {
    let is_slip = |earlier: &&Entry| {
        !entry.is_merged() && std::ptr::eq(earlier.element().document(), entry.element().document())
    };
    entry.replaced().iter().filter(is_slip).map(|earlier| {
        let message =
            "a later entry in this file has the same `Type`, so the game ignores this one";
        Diagnostic::warning("duplicate-type", earlier.location(), message)
    })
}
