//! Changing elements and attributes in the layout of the file around them.

mod removal;

use std::sync::Arc;

use super::{Attribute, Document, Element, escape};
use crate::{Diagnostic, Edit, SourceFile, Span};

/// Collects changes to one document. Every byte that they do not touch stays as it is.
///
/// New text is given as lines, in which each leading tab stands for one step of the file's own
/// indentation. No change drops a comment.
pub struct Rewrite<'a> {
    document: &'a Document,
    step: &'a str,
    edits: Vec<Edit>,
    /// How much space goes with each depends on its neighbours, so that is settled last.
    removed: Vec<Span>,
}

impl<'a> Rewrite<'a> {
    /// Starts with no changes.
    pub fn new(document: &'a Document) -> Self {
        let step_within = |parent: Element<'a>| {
            let inner = own_indent(parent.children().next()?)?;
            inner.strip_prefix(own_indent(parent)?)
        };
        let mut steps = document.elements().filter_map(step_within);
        Self {
            document,
            step: steps.find(|step| !step.is_empty()).unwrap_or("\t"),
            edits: Vec::new(),
            removed: Vec::new(),
        }
    }

    /// Puts lines in an element's place. With none, it goes, and so does a line that it had alone.
    pub fn replace(&mut self, element: Element, lines: &[String]) {
        let file = self.document.file();
        let within = |span: &Span| element.span().contains(*span);
        let comments = self.document.comments().map(|it| it.span).filter(within);
        let mut all: Vec<String> = comments.map(|span| file.slice(span).to_owned()).collect();
        all.extend_from_slice(lines);
        if all.is_empty() {
            self.removed.push(element.span());
        } else {
            self.overwrite(element, &all);
        }
    }

    /// Removes an element.
    pub fn remove(&mut self, element: Element) {
        self.replace(element, &[]);
    }

    /// Removes an element with the comments in it, beside it and on the lines just above it, so
    /// that they can go where its content goes.
    pub fn cut(&mut self, element: Element) -> Comments {
        let (file, mut span) = (self.document.file(), element.span());
        let all: Vec<Span> = self.document.comments().map(|it| it.span).collect();
        let gap = |from, to| file.slice(Span::new(from, to));
        let text = |span: &Span| file.slice(*span).to_owned();

        let mut above: Vec<String> = all
            .iter()
            .filter(|it| span.contains(**it))
            .map(text)
            .collect();
        let next = all.iter().find(|it| it.start >= span.end);
        let beside = next.filter(|it| gap(span.end, it.start).chars().all(is_blank));
        span.end = beside.map_or(span.end, |it| it.end);
        for earlier in all.iter().rev().filter(|it| it.end <= element.span().start) {
            let is_adjacent = gap(earlier.end, span.start).trim().is_empty()
                && file.position(span.start).line <= file.position(earlier.end).line + 1;
            if !is_adjacent || indent_at(file, earlier.start).is_none() {
                break;
            }
            above.insert(0, text(earlier));
            span.start = earlier.start;
        }
        self.removed.push(span);
        Comments {
            above,
            beside: beside.map(text),
        }
    }

    /// Turns an element into a comment.
    pub fn comment_out(&mut self, element: Element) {
        self.overwrite(element, &[comment(element.location().text())]);
    }

    /// As [`replace`](Self::replace), for lines that repeat the element's text, comments and all.
    pub fn overwrite(&mut self, element: Element, lines: &[String]) {
        let text = self.laid_out(element, lines);
        self.edits.push(Edit::replace(element.span(), text));
    }

    /// Puts an element inside a new one.
    pub fn wrap(&mut self, element: Element, name: &str) {
        let wrapped = format!("<{name}>{}</{name}>", element.location().text());
        self.overwrite(element, &[wrapped]);
    }

    /// Adds lines before an element, at its indentation.
    pub fn insert_before(&mut self, element: Element, lines: &[String]) {
        let text = self.laid_out(element, lines) + &self.line_break(element);
        self.edits.push(Edit::insert(element.span().start, text));
    }

    /// Adds lines after an element and after a comment that ends its line.
    pub fn insert_after(&mut self, element: Element, lines: &[String]) {
        self.insert_after_outdented(element, element, lines);
    }

    /// As [`insert_after`](Self::insert_after), but at the indentation of `outer`.
    pub fn insert_after_outdented(&mut self, element: Element, outer: Element, lines: &[String]) {
        let end = element.span().end;
        let line = self.document.file().line_span(end);
        let rest = self.document.file().slice(Span::new(end, line.end)).trim();
        let is_comment = rest.starts_with("<!--") && rest.find("-->") == Some(rest.len() - 3);
        let text = self.line_break(outer) + &self.laid_out(outer, lines);
        let at = if is_comment { line.end } else { end };
        self.edits.push(Edit::insert(at, text));
    }

    /// Adds lines as the first children of an element.
    pub fn prepend_children(&mut self, parent: Element, lines: &[String]) {
        if let Some(first) = parent.children().next() {
            return self.insert_before(first, lines);
        }
        let mut inner = vec![String::new()];
        inner.extend(lines.iter().map(|line| format!("\t{line}")));
        let text = self.laid_out(parent, &inner) + &self.line_break(parent);
        let (span, content) = (parent.span(), parent.content_span());
        self.edits.push(if content.end == span.end {
            let name = parent.name_location();
            let closing = Span::new(span.end - "/>".len(), span.end);
            Edit::replace(closing, format!(">{text}</{}>", name.text()))
        } else {
            Edit::insert(content.end, text)
        });
    }

    /// Gives an element another name, in both its tags.
    pub fn rename(&mut self, element: Element, name: &str) {
        self.rename_tags(element, name, name);
    }

    /// Gives an element's two tags names of their own, for when it is being split or wrapped.
    pub fn rename_tags(&mut self, element: Element, opening: &str, closing: &str) {
        self.edits
            .push(Edit::replace(element.name_location().span, opening));
        let end_tag = Span::new(element.content_span().end, element.span().end);
        if end_tag.start < end_tag.end {
            self.edits
                .push(Edit::replace(end_tag, format!("</{closing}>")));
        }
    }

    /// Sets an attribute, adding it after the others if it is new.
    pub fn set_attribute(&mut self, element: Element, name: &str, value: &str) {
        let value = escape(value);
        let edit = element.attribute(name).map_or_else(
            || {
                let last = element.attributes().last().map(Attribute::span);
                let end = last.unwrap_or(element.name_location().span).end;
                Edit::insert(end, format!(" {name}=\"{value}\""))
            },
            |old| Edit::replace(old.value_span(), value.as_ref()),
        );
        self.edits.push(edit);
    }

    /// Puts another attribute in the place of one.
    pub fn replace_attribute(&mut self, old: Attribute, name: &str, value: &str) {
        let text = format!("{name}=\"{}\"", escape(value));
        self.edits.push(Edit::replace(old.span(), text));
    }

    /// Removes an attribute with the space before it.
    pub fn remove_attribute(&mut self, attribute: Attribute) {
        let span = attribute.span();
        let start = self.document.file().text()[..span.start].trim_end().len();
        self.edits.push(Edit::delete(Span::new(start, span.end)));
    }

    /// The file with all changes made.
    ///
    /// # Errors
    /// If the file cannot be changed without harm to its other bytes.
    pub fn finish(mut self) -> Result<Arc<SourceFile>, Diagnostic> {
        let file = self.document.file();
        let deletions = removal::deletions(file, self.removed, &self.edits);
        self.edits.extend(deletions);
        file.edited(&self.edits).map_err(|error| {
            let message = format!("this file cannot be rewritten: {error}");
            Diagnostic::error("cannot-rewrite", file.path(), message)
        })
    }

    /// What parts an element from a neighbour: nothing where they all stand on one line.
    fn line_break(&self, element: Element) -> String {
        let (file, Some(indent)) = (self.document.file(), own_indent(element)) else {
            return String::new();
        };
        // Where line ends are mixed, new lines follow their neighbour.
        let above = &file.text()[..element.span().start - indent.len()];
        let local = ["\r\n", "\n"].into_iter().find(|end| above.ends_with(end));
        format!("{}{indent}", local.unwrap_or_else(|| file.line_ending()))
    }

    fn laid_out(&self, beside: Element, lines: &[String]) -> String {
        let line_break = self.line_break(beside);
        let step = if line_break.is_empty() { "" } else { self.step };
        let indented = |line: &String| {
            let text = line.trim_start_matches('\t');
            step.repeat(line.len() - text.len()) + text
        };
        let lines: Vec<String> = lines.iter().map(indented).collect();
        lines.join(&line_break)
    }
}

/// The comments that stood with an element.
#[derive(Debug)]
pub struct Comments {
    above: Vec<String>,
    beside: Option<String>,
}

impl Comments {
    /// Puts them back, with new lines in the element's place.
    pub fn around(self, mut lines: Vec<String>) -> Vec<String> {
        if let Some((first, beside)) = lines.first_mut().zip(self.beside) {
            *first = format!("{first} {beside}");
        }
        [self.above, lines].concat()
    }
}

/// `text` as a comment, which may not hold two hyphens in a row.
pub fn comment(text: &str) -> String {
    format!(
        "<!-- {} -->",
        text.replace("--", "- -").replace("--", "- -")
    )
}

/// The blanks before an element that starts its line.
fn own_indent<'a>(element: Element<'a>) -> Option<&'a str> {
    indent_at(element.document().file(), element.span().start)
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t')
}

fn indent_at(file: &SourceFile, start: usize) -> Option<&str> {
    let before = file.slice(Span::new(file.line_span(start).start, start));
    before.trim().is_empty().then_some(before)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str, change: impl FnOnce(&mut Rewrite, Element)) -> String {
        let (document, _) = Document::parse(SourceFile::from_text("a.xml", text));
        let mut rewrite = Rewrite::new(&document);
        change(&mut rewrite, document.root().unwrap().child("b").unwrap());
        rewrite.finish().unwrap().text().to_owned()
    }

    fn nested() -> Vec<String> {
        ["<x>", "\t<y/>", "</x>"].map(String::from).to_vec()
    }

    #[test]
    fn new_lines_take_the_files_indentation_and_line_ends() {
        let text = rewritten("<a>\r\n   <b/>\r\n</a>", |it, b| it.replace(b, &nested()));
        assert_eq!(text, "<a>\r\n   <x>\r\n      <y/>\r\n   </x>\r\n</a>");
        let text = rewritten("<a><b/></a>", |it, b| it.insert_after(b, &nested()));
        assert_eq!(text, "<a><b/><x><y/></x></a>");
    }

    #[test]
    fn removing_takes_the_line_but_leaves_comments() {
        let removed = |text| rewritten(text, |it, b| it.remove(b));
        assert_eq!(removed("<a>\n <b/> \n <c/>\n</a>"), "<a>\n <c/>\n</a>");
        assert_eq!(removed("<a>\n <b/> <!--c-->\n</a>"), "<a>\n <!--c-->\n</a>");
        assert_eq!(
            removed("<a>\n <b><!--c--></b>\n</a>"),
            "<a>\n <!--c-->\n</a>"
        );
    }

    #[test]
    fn new_lines_end_as_their_neighbours_do() {
        let added = |text| rewritten(text, |it, b| it.insert_after(b, &["<x/>".to_owned()]));
        assert_eq!(added("<a>\r<b/>\r</a>"), "<a>\r<b/>\r<x/>\r</a>");
        assert_eq!(added("\n<a>\r\n<b/></a>"), "\n<a>\r\n<b/>\r\n<x/></a>");
    }

    #[test]
    fn cutting_takes_the_comments_that_belong_to_the_element() {
        let old = "<a> <!--of a-->\n <!--far-->\n\n <!--1-->\n <b/> <!--2-->\n <!--next-->\n</a>";
        let text = rewritten(old, |it, b| {
            assert_eq!(
                it.cut(b).around(vec!["<x/>".to_owned()]),
                ["<!--1-->", "<x/> <!--2-->"]
            );
        });
        assert_eq!(text, "<a> <!--of a-->\n <!--far-->\n\n <!--next-->\n</a>");
    }

    #[test]
    fn an_empty_element_opens_for_its_first_child() {
        let text = rewritten("<a>\n <b k='1'/>\n</a>", |it, b| {
            it.prepend_children(b, &["<y/>".to_owned()]);
        });
        assert_eq!(text, "<a>\n <b k='1'>\n  <y/>\n </b>\n</a>");
    }

    #[test]
    fn a_comment_never_holds_two_hyphens() {
        let text = rewritten("<a><b k='---'/></a>", |it, b| it.comment_out(b));
        assert_eq!(text, "<a><!-- <b k='- - -'/> --></a>");
    }
}
