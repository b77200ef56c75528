//! The tags that a mod's own game has added to spells. They are kept, and not understood.

use rustc_hash::FxHashMap;
use spellwright_source::xml::Element;

use super::effect_dialect;
use super::legacy_dialect::tags::is_legacy;
use crate::infos::value;

/// Wraps a mod's own tag in an effect spell, where it could otherwise pass for a slip.
pub const WRAPPER: &str = "ModTag";

/// Whether a name that the mod's schema declares is clear of every tag that we know.
pub fn is_unambiguous(name: &str) -> bool {
    let is_ours = name == WRAPPER
        || name.to_ascii_lowercase().starts_with("spelleffect")
        || effect_dialect::has_tag(name);
    !is_ours && !is_legacy(name)
}

/// The name and content of each tag that says more than its absence would.
pub fn summarise<'a>(tags: impl Iterator<Item = Element<'a>>) -> Vec<(String, String)> {
    let mut summary: Vec<(String, String)> = Vec::new();
    let mut places = FxHashMap::default();
    for tag in tags.filter(|&it| says_something(it)) {
        let place = *places.entry(tag.name()).or_insert(summary.len());
        match summary.get_mut(place) {
            Some((_, text)) => text.extend([", ", content(tag).as_str()]),
            None => summary.push((tag.name().to_owned(), content(tag))),
        }
    }
    summary
}

fn says_something(tag: Element) -> bool {
    match tag.children().next() {
        Some(_) => tag.children().any(says_something),
        None => !value::is_default(tag),
    }
}

fn content(tag: Element) -> String {
    let children = tag
        .children()
        .map(|it| format!("{}({})", it.name(), content(it)));
    let pieces: Vec<String> = std::iter::once(tag.text().into_owned())
        .chain(children)
        .collect();
    pieces.join(" ").trim().to_owned()
}
