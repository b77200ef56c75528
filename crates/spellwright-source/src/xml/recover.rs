//! Builds the likeliest tree from tags that do not pair up, and blames the tag that is wrong.
//!
//! The evidence, strongest first: which closing tags are still to come (see `outlook`), whether
//! an element holds a value, and indentation.

use super::faults::Faults;
use super::outlook::{Name, Outlook};
use super::scan::{Kind, Scanned, Tag};
use super::tree::{Arena, Node};
use super::{MAX_DEPTH, value};
use crate::{Edit, Span};

pub(super) fn build(text: &str, scanned: &Scanned, faults: &mut Faults) -> Vec<Node> {
    let tags = &scanned.tags;
    let count = |kind| tags.iter().filter(|tag| tag.kind == kind).count() as isize;
    let mut builder = Builder {
        text,
        tags,
        faults,
        outlook: Outlook::new(text, tags),
        arena: Arena::for_tags(tags),
        open: Vec::new(),
        shortfall: count(Kind::Opening) - count(Kind::Closing),
    };
    let mut is_cut_short = scanned.is_cut_short;
    for (index, tag) in tags.iter().enumerate() {
        if tag.kind == Kind::Closing {
            builder.closing_tag(index);
        } else if builder.open.len() < MAX_DEPTH {
            builder.opening_tag(index);
        } else {
            let message = format!("elements nest deeper than the limit of {MAX_DEPTH}");
            builder
                .faults
                .report(builder.faults.error(tag.span(), message));
            is_cut_short = true;
            break;
        }
    }
    builder.finish(is_cut_short)
}

/// An element that has not been closed yet.
#[derive(Clone, Copy)]
struct Open {
    node: usize,
    /// The index of its opening tag.
    tag: usize,
    name: Name,
}

struct Builder<'a> {
    text: &'a str,
    tags: &'a [Tag],
    faults: &'a mut Faults,
    outlook: Outlook,
    arena: Arena,
    open: Vec<Open>,
    /// How many closing tags the file as a whole lacks, less those already made up for.
    shortfall: isize,
}

impl Builder<'_> {
    fn opening_tag(&mut self, index: usize) {
        while let Some(&top) = self.open.last()
            && self.outlook.lacks_closing_tag(top.name)
        {
            if self.is_closing_tag_without_slash(top, index) {
                return self.close_without_slash(top, index);
            } else if self.ends_before(top, index) {
                self.close_unclosed(top, index);
            } else {
                break;
            }
        }
        self.outlook.pass(index);
        let node = self.arena.open(self.text, self.tags[index]);
        if self.tags[index].kind == Kind::Opening {
            let name = self.outlook.name(index);
            self.outlook.opened(name);
            self.open.push(Open {
                node,
                tag: index,
                name,
            });
        }
    }

    fn closing_tag(&mut self, index: usize) {
        let name = self.outlook.name(index);
        self.outlook.pass(index);
        while let Some(&top) = self.open.last() {
            if top.name == name {
                return self.close(top, self.tags[index].span());
            } else if self.outlook.lacks_closing_tag(name) {
                // An outer element has no other closing tag than this one.
                self.close_unclosed(top, index);
            } else if self.outlook.lacks_closing_tag(top.name) || self.has_value(top, index) {
                return self.close_mismatched(top, index);
            } else {
                break;
            }
        }
        self.skip_stray(index);
    }

    /// Whether `top` holds text and no element, as far as the tag at `index`.
    fn has_value(&self, top: Open, index: usize) -> bool {
        index == top.tag + 1 && !value::content([self.text_before(index)].into_iter()).is_empty()
    }

    fn text_before(&self, index: usize) -> &str {
        let start = index
            .checked_sub(1)
            .map_or(0, |previous| self.tags[previous].span().end);
        &self.text[start..self.tags[index].span().start]
    }

    /// The width of the indentation of the tag at `index`, if it is the first thing on its line.
    fn indentation(&self, index: usize) -> Option<usize> {
        let before = &self.text[..self.tags.get(index)?.span().start];
        let line_start = before.trim_end_matches([' ', '\t']);
        let widths = before[line_start.len()..]
            .bytes()
            .map(|byte| if byte == b'\t' { 4 } else { 1 });
        (line_start.is_empty() || line_start.ends_with(['\n', '\r'])).then(|| widths.sum())
    }

    fn is_indented_under(&self, inner: usize, outer: usize) -> bool {
        self.indentation(inner)
            .zip(self.indentation(outer))
            .is_some_and(|(a, b)| a > b)
    }

    fn is_closing_tag_without_slash(&self, top: Open, index: usize) -> bool {
        let tag = self.tags[index];
        let is_followed_by_content = self.is_indented_under(index + 1, index)
            || self.text[tag.span().end..]
                .trim_ascii_start()
                .starts_with(|next| next != '<');
        self.outlook.name(index) == top.name
            && tag.kind == Kind::Opening
            && tag.end == tag.name_end + 1
            && self.outlook.lacks_two_closing_tags(index)
            && !is_followed_by_content
            && !(self.outlook.nests(top.name) && self.is_indented_under(index, top.tag))
    }

    /// Whether `top`, which lacks a closing tag, should have had it before the tag at `index`.
    fn ends_before(&self, top: Open, index: usize) -> bool {
        let name = self.outlook.name(index);
        let has_children = index > top.tag + 1;
        if self.has_value(top, index) {
            return true;
        }
        if self.outlook.lacks_closing_tag(name) && !self.outlook.nests(name) {
            // The next of a list of like elements begins.
            return has_children || self.shortfall > 0;
        }
        let is_outdented = self.indentation(index).is_some()
            && self.indentation(top.tag).is_some()
            && !self.is_indented_under(index, top.tag);
        if self.shortfall <= 0 || !is_outdented {
            return false;
        }
        // Lists are often not indented under their parent, so indentation alone proves nothing.
        if has_children {
            self.is_indented_under(top.tag + 1, top.tag)
                && (name == top.name || name != self.outlook.name(top.tag + 1))
        } else {
            self.tags[index].kind == Kind::Empty
                || self
                    .tags
                    .get(index + 1)
                    .is_some_and(|next| next.kind == Kind::Closing)
        }
    }

    fn close(&mut self, top: Open, closing: Span) {
        self.open.pop();
        self.outlook.closed(top.name);
        self.arena.close(top.node, closing);
    }

    fn close_without_slash(&mut self, top: Open, index: usize) {
        let (tag, name) = (self.tags[index], self.tags[index].name(self.text));
        let error = self
            .faults
            .error(tag.span(), format!("this `<{name}>` lacks its slash"));
        let error = error.with_help(format!("write `</{name}>` to close the element"));
        self.faults
            .report(error.with_repair(Edit::insert(tag.name_span().start, "/")));
        self.shortfall -= 2;
        self.outlook.pass(index);
        self.close(top, tag.span());
    }

    /// Ends `top` before the tag at `index`, for want of a closing tag.
    fn close_unclosed(&mut self, top: Open, index: usize) {
        let (opening, before) = (self.tags[top.tag], self.text_before(index));
        let end = self.tags[index].span().start - (before.len() - before.trim_ascii_end().len());
        if !opening.is_broken {
            let name = opening.name(self.text);
            let error = self
                .faults
                .error(opening.span(), format!("`<{name}>` is never closed"));
            let mut error = error.with_help(format!("add `</{name}>`"));
            if index > top.tag + 1 {
                let next = self.faults.location(self.tags[index].span());
                error = error.with_related(next, "it seems to end before this tag");
            } else if self.has_value(top, index) && !before.contains(['<', '>']) {
                error = error.with_repair(Edit::insert(end, format!("</{name}>")));
            }
            self.faults.report(error);
        }
        self.shortfall -= 1;
        self.close(top, Span::at(end));
    }

    /// Ends `top` with the closing tag at `index`, although their names differ.
    fn close_mismatched(&mut self, top: Open, index: usize) {
        let (opening, closing) = (self.tags[top.tag], self.tags[index]);
        self.close(top, closing.span());
        if opening.is_broken || closing.is_broken {
            return;
        }
        let (opened, closed) = (opening.name(self.text), closing.name(self.text));
        let is_unique = |name| self.outlook.uses(name) == 1;
        let is_closing_unique = is_unique(self.outlook.name(index));
        let repeats_parent = self
            .open
            .last()
            .is_some_and(|parent| parent.name == top.name)
            && !self.outlook.nests(top.name);

        // A misspelling is a name that occurs nowhere else.
        let (wrong, right, mut error);
        if repeats_parent || (is_unique(top.name) && !is_closing_unique) {
            (wrong, right) = (opening, closing);
            let message = format!("`<{opened}>` is closed by `</{closed}>`");
            error = self.faults.error(wrong.span(), message);
            error = error.with_help(format!("write `<{closed}>`, if that is the right name"));
        } else {
            (wrong, right) = (closing, opening);
            let message = format!("`</{closed}>` does not match `<{opened}>`");
            error = self.faults.error(wrong.span(), message);
            error = error.with_help(format!("write `</{opened}>`"));
            if is_closing_unique {
                error = error.with_repair(Edit::replace(wrong.name_span(), opened));
            }
        }
        if self.text[opening.span().end..closing.span().start].contains('\n') {
            error = error.with_related(self.faults.location(right.span()), "the other tag is here");
        }
        self.faults.report(error);
    }

    fn skip_stray(&mut self, index: usize) {
        let tag = self.tags[index];
        self.shortfall += 1;
        if !tag.is_broken {
            let name = tag.name(self.text);
            let error = self
                .faults
                .error(tag.span(), format!("`</{name}>` closes nothing"));
            self.faults
                .report(error.with_help(format!("remove it, or add `<{name}>` before it")));
        }
    }

    fn finish(mut self, is_cut_short: bool) -> Vec<Node> {
        if let Some(top) = self.open.last()
            && !is_cut_short
        {
            let opening = self.tags[top.tag];
            let message = format!(
                "the file ends before `<{}>` is closed",
                opening.name(self.text)
            );
            let names = self
                .open
                .iter()
                .rev()
                .map(|open| self.tags[open.tag].name(self.text));
            let missing: String = names.map(|name| format!("</{name}>")).collect();
            let help = format!("if nothing else was lost, end the file with `{missing}`");
            self.faults
                .report(self.faults.error(opening.span(), message).with_help(help));
        }
        while let Some(&top) = self.open.last() {
            self.faults.damage(self.tags[top.tag].span().start);
            self.close(top, Span::at(self.text.len()));
        }
        self.arena.finish()
    }
}
