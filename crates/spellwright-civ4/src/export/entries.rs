//! Puts exported spells into the files that the game reads, and touches no other byte.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use spellwright_source::xml::{Document, Element};
use spellwright_source::{Diagnostic, Edit, Place, SourceFile, Span, display_path};

use super::plan::Plan;
use super::schema::Schema;
use super::stamp::{self, Stamp};
use super::{Destination, help, python};
use crate::Mod;
use crate::folder::Origin;
use crate::infos::{Entry, InfoFile};
use crate::spells::schema::USUAL_NAME;
use crate::spells::{SpellEntry, effect_dialect, foreign};

/// In a mark, what follows this is the entry that was there before.
const REPLACES: &str = "It replaces:";

pub(super) fn main_path() -> String {
    format!("XML/{}/{}", InfoFile::SPELLS.folder, InfoFile::SPELLS.name)
}

pub(super) fn edited_by_hand(place: impl Into<Place>, what: &str) -> Diagnostic {
    let message = format!("this generated {what} has been edited by hand, so nothing is written");
    Diagnostic::error("edited-by-hand", place, message)
        .with_help("make the change in the spell's own file; --force then overwrites this")
}

/// An entry, in which a leading tab is one step of indentation.
pub(super) fn lines(game_mod: &Mod, schema: &Schema, plan: &Plan) -> Vec<String> {
    let leaf = |tag: &str, text: &str| {
        (
            tag.to_owned(),
            format!("<{tag}>{}</{tag}>", help::xml_text(text)),
        )
    };
    let mut tags = vec![leaf("Type", game_mod.rules().names().key(plan.id))];
    tags.extend(plan.tags.iter().map(|it| leaf(it.0, &it.1)));
    if let Some((spell, rule)) = game_mod.spell(plan.id).zip(game_mod.rules().spell(plan.id)) {
        let is_foreign = |tag: &Element| {
            rule.definition()
                .foreign_tags
                .iter()
                .any(|it| it.0 == tag.name())
        };
        let (wrappers, bare): (Vec<_>, Vec<_>) = spell
            .entry
            .tags()
            .partition(|it| it.name() == foreign::WRAPPER);
        let bare = bare
            .into_iter()
            .filter(|it| foreign::is_unambiguous(it.name()));
        let own = wrappers
            .into_iter()
            .flat_map(Element::children)
            .chain(bare)
            .filter(is_foreign);
        tags.extend(own.map(|it| (it.name().to_owned(), it.location().text().to_owned())));

        // Or a module's entry would inherit what it leaves out.
        let merges = game_mod.folder().merges_modules();
        if merges
            && in_game(spell)
                .last()
                .is_some_and(|it| it.origin() == Origin::Module)
        {
            tags.push(leaf("bForceOverwrite", "1"));
        }
    }
    tags.sort_by_key(|it| schema.rank(&it.0));
    let inner = tags.into_iter().map(|it| format!("\t{}", it.1));
    ["<SpellInfo>".to_owned()]
        .into_iter()
        .chain(inner)
        .chain(["</SpellInfo>".to_owned()])
        .collect()
}

/// The versions of a spell in the files that the game reads, oldest first.
fn in_game(spell: &SpellEntry) -> Vec<&Entry> {
    let versions = spell.entry.replaced().iter().chain([&spell.entry]);
    versions.filter(|it| it.origin() < Origin::Spells).collect()
}

/// The comment above a generated entry.
struct Mark {
    span: Span,
    stamp: Stamp,
    original: Option<String>,
}

impl Mark {
    fn of(entry: Element) -> Option<Self> {
        let file = entry.document().file();
        let end = file.text()[..entry.span().start].trim_end().len();
        let span = entry
            .document()
            .comments()
            .map(|it| it.span)
            .find(|it| it.end == end)?;
        let comment = file.slice(span).trim_end_matches("-->");
        Some(Self {
            span,
            stamp: stamp::check(comment, entry.location().text())?,
            original: comment
                .split_once(REPLACES)
                .map(|it| it.1.trim().replace("%2D", "-").replace("%25", "%")),
        })
    }
}

/// As text that a comment can hold.
fn disarmed(text: &str) -> String {
    text.replace('%', "%25").replace("--", "%2D%2D")
}

/// How a file lays out its entries.
struct Layout {
    line_end: &'static str,
    /// A line end, and the indentation of an entry.
    line_break: String,
    step: String,
}

impl Layout {
    fn beside(entry: Element) -> Self {
        let file = entry.document().file();
        let indent_of = |element: Element| {
            let before =
                &file.text()[file.line_span(element.span().start).start..element.span().start];
            &before[..before.len() - before.trim_start().len()]
        };
        let indent = indent_of(entry);
        let step = entry
            .children()
            .next()
            .and_then(|it| indent_of(it).strip_prefix(indent));
        Self {
            line_end: file.line_ending(),
            line_break: format!("{}{indent}", file.line_ending()),
            step: step.filter(|it| !it.is_empty()).unwrap_or("\t").to_owned(),
        }
    }

    fn text(&self, lines: &[String]) -> String {
        let indented = |line: &String| match line.strip_prefix('\t') {
            Some(text) => format!("{}{text}", self.step),
            None => line.clone(),
        };
        // A value of several lines comes with the line ends of its source.
        let ended = |line: String| Vec::from_iter(line.lines()).join(self.line_end);
        Vec::from_iter(lines.iter().map(indented).map(ended)).join(&self.line_break)
    }
}

struct Editor<'a> {
    game_mod: &'a Mod,
    schema: &'a Schema,
    destination: Destination,
    edits: BTreeMap<PathBuf, (Arc<SourceFile>, Vec<Edit>)>,
    errors: Vec<Diagnostic>,
}

/// The spell files that change, by their paths within the mod.
pub(super) fn rewritten(
    game_mod: &Mod,
    schema: &Schema,
    plans: &[&Plan],
    destination: Destination,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Vec<Diagnostic>> {
    let mut editor = Editor {
        game_mod,
        schema,
        destination,
        edits: BTreeMap::new(),
        errors: Vec::new(),
    };
    let mut new = Vec::new();
    for spell in game_mod.spells() {
        let (plan, versions) = (
            plans.iter().copied().find(|it| it.id == spell.id),
            in_game(spell),
        );
        new.extend(plan.filter(|_| versions.is_empty()));
        for (place, version) in versions.iter().enumerate() {
            editor.update(version, plan, place + 1 == versions.len());
        }
    }
    editor.append(&new);
    editor.finish()
}

impl Editor<'_> {
    fn edit(&mut self, file: &Arc<SourceFile>, edit: Edit) {
        let entry = self.edits.entry(file.path().to_owned());
        entry
            .or_insert_with(|| (Arc::clone(file), Vec::new()))
            .1
            .push(edit);
    }

    fn update(&mut self, version: &Entry, plan: Option<&Plan>, is_last: bool) {
        let (element, mark) = (version.element(), Mark::of(version.element()));
        let (file, text) = (element.document().file(), element.location());
        let whole = Span::new(
            mark.as_ref().map_or(element.span(), |it| it.span).start,
            element.span().end,
        );
        let is_unreadable =
            self.destination == Destination::Copy && effect_dialect::is_meant(version);
        match &mark {
            Some(mark)
                if mark.stamp == Stamp::Edited && self.destination == Destination::InPlace =>
            {
                self.errors
                    .push(edited_by_hand(version.location(), "entry"));
            }
            // Its function would go with the module that it is in.
            None if plan.is_none()
                && element
                    .children()
                    .any(|it| python::is_generated_call(&it.text())) =>
            {
                let message =
                    "this spell was generated by `export --out`, and its source is not here";
                let error = Diagnostic::error("not-exported", version.location(), message);
                self.errors
                    .push(error.with_help("export the folder that has its source"));
            }
            _ => {}
        }

        let edit = match (plan.filter(|_| is_last || is_unreadable), mark) {
            (Some(plan), mark) => {
                let original = mark.map_or_else(|| Some(text.text().to_owned()), |it| it.original);
                Edit::replace(
                    whole,
                    self.generated(plan, original.as_deref(), &Layout::beside(element)),
                )
            }
            (
                None,
                Some(Mark {
                    original: Some(original),
                    ..
                }),
            ) => Edit::replace(whole, original),
            (None, Some(_)) => Edit::delete(Span::new(
                file.text()[..whole.start].trim_end().len(),
                whole.end,
            )),
            (None, None) if is_unreadable => Edit::replace(
                whole,
                format!("<!-- Not exported: {} -->", disarmed(text.text())),
            ),
            (None, None) => return,
        };
        self.edit(file, edit);
    }

    fn generated(&self, plan: &Plan, original: Option<&str>, layout: &Layout) -> String {
        let entry = layout.text(&lines(self.game_mod, self.schema, plan));
        if self.destination == Destination::Copy {
            return entry;
        }
        let source = self
            .game_mod
            .spell(plan.id)
            .map(|it| it.location.file.path());
        let source = source.map(|it| display_path(it, self.game_mod.folder().root()));
        let source = disarmed(&help::xml_text(
            &source.unwrap_or_default().replace('\\', "/"),
        ));
        // Or the rest of the path would be restored as an entry.
        let source = source.replace(REPLACES, "...");
        let line_break = &layout.line_break;
        let kept = original.map(|it| format!("{REPLACES}{line_break}{}{line_break}", disarmed(it)));
        format!(
            "<!-- {} Edit {source} instead. {}-->{line_break}{entry}",
            stamp::of(&entry),
            kept.unwrap_or_default()
        )
    }

    /// New spells follow all others, as they do for spellwright.
    fn append(&mut self, plans: &[&Plan]) {
        if plans.is_empty() {
            return;
        }
        let folder = self.game_mod.folder();
        let empty = || {
            let text = format!(
                "<?xml version=\"1.0\"?>\n<Civ4SpellInfos xmlns=\"x-schema:{USUAL_NAME}\">\n\t<SpellInfos>\n\t</SpellInfos>\n</Civ4SpellInfos>\n"
            );
            Ok(SourceFile::from_text(
                folder.root().join(folder.place_for(&main_path())),
                text,
            ))
        };
        let file = match folder
            .file(&main_path())
            .map_or_else(empty, |it| it.source())
        {
            Ok(file) => file,
            Err(error) => return self.errors.push(error),
        };
        let (document, _) = Document::parse(Arc::clone(&file));
        let entries = |layout: &Layout| {
            let entry =
                |plan: &&Plan| layout.line_break.clone() + &self.generated(plan, None, layout);
            String::from_iter(plans.iter().map(entry))
        };
        let last = |name: &str| document.elements().filter(|it| it.name() == name).last();
        let edit = match (last(InfoFile::SPELLS.entry), last("SpellInfos")) {
            (Some(entry), _) => Edit::insert(entry.span().end, entries(&Layout::beside(entry))),
            (None, Some(list)) => {
                let outer = Layout::beside(list);
                let inner = Layout {
                    line_break: outer.line_break.clone() + &outer.step,
                    step: outer.step,
                    line_end: outer.line_end,
                };
                let comments = file.slice(list.content_span()).trim_end();
                let text = format!(
                    "<SpellInfos>{comments}{}{}</SpellInfos>",
                    entries(&inner),
                    outer.line_break
                );
                Edit::replace(list.span(), text)
            }
            (None, None) => {
                let message = "there is no `<SpellInfos>` to add the spells to";
                return self
                    .errors
                    .push(Diagnostic::error("not-exported", file.path(), message));
            }
        };
        self.edit(&file, edit);
    }

    fn finish(mut self) -> Result<Vec<(PathBuf, Vec<u8>)>, Vec<Diagnostic>> {
        let (folder, mut files) = (self.game_mod.folder(), Vec::new());
        for (path, (old, edits)) in self.edits {
            match old.edited(&edits) {
                Ok(new) if stamp::is_same_text(new.text(), old.text()) => {}
                Ok(new) => files.push((folder.place_of_copy(&path), new.to_bytes())),
                Err(error) => {
                    self.errors
                        .push(Diagnostic::error("not-exported", &*path, error.to_string()))
                }
            }
        }
        if self.errors.is_empty() {
            Ok(files)
        } else {
            Err(self.errors)
        }
    }
}
