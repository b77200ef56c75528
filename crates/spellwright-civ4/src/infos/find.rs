//! Finding the entries in an info file.

use spellwright_core::suggest::{did_you_mean, is_within_slips};
use spellwright_source::Diagnostic;
use spellwright_source::xml::{Document, Element};

use super::InfoFile;

/// Of one kind, in a mod and its layers. More Naval AI's longest list, of sounds, has about 1,100.
pub(super) const MOST_ENTRIES: usize = 20_000;
/// In one entry, opening and closing tags counted alike.
const MOST_TAGS: usize = 20_000;

/// The entries in file order. They belong in a list within the root, but may also be the root or
/// its children, as in spell files written for this tool.
pub(super) fn entries<'a>(
    document: &'a Document,
    kind: InfoFile,
    key: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Element<'a>> {
    let is_entry = |element: Element<'_>| element.name() == kind.entry;
    let is_list = |element: Element<'_>| {
        element.name().strip_suffix('s') == Some(kind.entry) || element.children().any(is_entry)
    };
    let mut entries = Vec::new();
    let mut room = MOST_ENTRIES;
    'file: for root in document.roots() {
        if room == 0 {
            diagnostics.push(too_many(root));
            break;
        }
        room -= 1;
        if is_entry(root) {
            entries.push(root);
            continue;
        }
        let lists: Vec<_> = std::iter::once(root)
            .chain(root.children().filter(|&child| !is_entry(child)))
            .filter(|&list| is_list(list))
            .collect();
        if lists.is_empty() {
            diagnostics.extend(without_entries(root, kind));
        }
        for list in lists {
            for child in list
                .children()
                .filter(|&child| is_entry(child) || !is_list(child))
            {
                if room == 0 {
                    diagnostics.push(too_many(child));
                    break 'file;
                }
                room -= 1;
                // A misnamed entry is kept, or each use of its id would be reported as well.
                if is_entry(child) || child.child(key).is_some() {
                    entries.push(child);
                }
                if !is_entry(child) && !list.is_damaged() {
                    let message =
                        format!("expected `<{}>`, found `<{}>`", kind.entry, child.name());
                    diagnostics.push(unexpected(child, message));
                }
            }
        }
    }
    entries.sort_by_key(|entry| entry.id());
    entries
}

pub(super) fn too_many(first_left_out: Element<'_>) -> Diagnostic {
    let message = format!(
        "the rest of this file is not read: the limit is {MOST_ENTRIES} entries of one kind"
    );
    Diagnostic::error("unreadable-file", first_left_out.name_location(), message)
}

/// The error for an entry that is too large to be read.
pub(super) fn oversized(entry: Element<'_>) -> Option<Diagnostic> {
    let text = entry.document().file().slice(entry.span());
    let is_oversized = text.len() > MOST_TAGS && text.matches('<').nth(MOST_TAGS).is_some();
    is_oversized.then(|| {
        let message =
            format!("this entry is not read: it has more than the limit of {MOST_TAGS} tags");
        Diagnostic::error("unreadable-file", entry.name_location(), message)
    })
}

/// The warning for a file that seems to be of another kind.
fn without_entries(root: Element<'_>, kind: InfoFile) -> Option<Diagnostic> {
    let stem = kind.name.trim_end_matches(".xml");
    let is_just_empty = root.name().eq_ignore_ascii_case(stem) && root.children().next().is_none();
    // The game wants a copy of the schema beside every info file.
    if is_just_empty || root.name() == "Schema" || root.is_damaged() {
        return None;
    }
    let help = format!(
        "entries belong in `<{}><{}s>`",
        stem.replace("CIV4", "Civ4"),
        kind.entry
    );
    let message = format!("this file is skipped, as it holds no `<{}>`", kind.entry);
    Some(unexpected(root, message).with_help(help))
}

fn unexpected(element: Element<'_>, message: String) -> Diagnostic {
    Diagnostic::warning("unexpected-element", element.name_location(), message)
}

/// The id of an entry, from its `key` tag.
pub(super) fn id(
    entry: Element<'_>,
    key: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<String> {
    let tag = entry.child(key);
    let id = tag.map(Element::text).filter(|id| !id.is_empty());
    if id.is_none() && !entry.is_damaged() {
        let message = format!(
            "this `<{}>` is skipped, as it has no `<{key}>`",
            entry.name()
        );
        let misspelt = entry
            .children()
            .find(|it| is_within_slips(it.name(), key, 1));
        let location = tag.or(misspelt).unwrap_or(entry).name_location();
        let mut error = Diagnostic::error("missing-type", location, message);
        error.help = misspelt
            .filter(|_| tag.is_none())
            .and_then(|_| did_you_mean(&[key.to_owned()]));
        diagnostics.push(error);
    }
    id.map(Into::into)
}
