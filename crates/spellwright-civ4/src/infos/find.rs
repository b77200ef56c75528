//! Finding the entries in an info file.

use spellwright_core::suggest::{did_you_mean, slips_between};
use spellwright_source::Diagnostic;
use spellwright_source::xml::{Document, Element};

use super::InfoFile;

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
    for root in document.roots() {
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
            .find(|it| slips_between(it.name(), key) <= 1);
        let location = tag.or(misspelt).unwrap_or(entry).name_location();
        let mut error = Diagnostic::error("missing-type", location, message);
        error.help = misspelt
            .filter(|_| tag.is_none())
            .and_then(|_| did_you_mean(&[key.to_owned()]));
        diagnostics.push(error);
    }
    id.map(Into::into)
}
