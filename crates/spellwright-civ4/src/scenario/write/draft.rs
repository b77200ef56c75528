//! A block that is being rewritten. Whatever is not touched keeps its bytes.

use std::fmt::Display;

use spellwright_core::Pos;
use spellwright_source::{Edit, SourceFile, Span};

use crate::scenario::document::{Kind, lines, pieces};
use crate::scenario::keys::rank;

pub(super) struct Draft {
    kind: Kind,
    opener: String,
    rows: Vec<Row>,
    closer: String,
    style: Style,
}

/// A line or a whole nested block, with its line end.
struct Row {
    text: String,
    /// Where a nested block stood in the file. It is empty for a new one.
    nested: Option<Span>,
}

/// How the lines of a block are laid out.
#[derive(Clone)]
struct Style {
    /// Before `BeginX`.
    margin: String,
    /// What the lines within add to the margin.
    indent: String,
    line_end: &'static str,
}

impl Draft {
    /// Starts from the block that stands at `span`.
    pub fn of(file: &SourceFile, kind: Kind, span: Span) -> Self {
        let mut lines: Vec<(&str, Span)> = lines(file.slice(span)).collect();
        let closer = lines.pop().map_or("", |(line, _)| line);
        let opener = lines.first().map_or("", |(line, _)| line);

        let mut rows = Vec::new();
        let mut nested_from = None;
        for &(line, place) in lines.iter().skip(1) {
            let has = |marker: fn(&str) -> Option<Kind>| keys(line).find_map(marker).is_some();
            if has(Kind::begun_by) {
                nested_from = Some(span.start + place.start);
            }
            match nested_from {
                None => rows.push(Row::line(line.to_owned())),
                Some(start) if has(Kind::ended_by) => {
                    let nested = Span::new(start, span.start + place.end);
                    rows.push(Row::block(file.slice(nested).to_owned(), nested));
                    nested_from = None;
                }
                Some(_) => {}
            }
        }
        Self {
            kind,
            style: Style::of(opener, &rows),
            opener: opener.to_owned(),
            rows,
            closer: closer.to_owned(),
        }
    }

    /// An empty block laid out like this one.
    pub fn sibling(&self, kind: Kind) -> Self {
        Self::empty(kind, self.style.clone())
    }

    /// An empty block laid out to stand within this one.
    pub fn child(&self, kind: Kind) -> Self {
        let mut style = self.style.clone();
        style.margin += &self.style.indent;
        Self::empty(kind, style)
    }

    fn empty(kind: Kind, style: Style) -> Self {
        let marker = |word| format!("{}{word}{}{}", style.margin, kind.name(), style.line_end);
        Self {
            kind,
            opener: marker("Begin"),
            rows: Vec::new(),
            closer: marker("End"),
            style,
        }
    }

    /// The values under a key, in file order.
    pub fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        let lines = self.rows.iter().filter(|row| row.nested.is_none());
        let all = lines.flat_map(|row| pieces(&row.text, 0));
        all.filter(move |it| it.key == key).map(|it| it.value)
    }

    /// Gives a key its one value, or takes it out.
    pub fn put(&mut self, key: &str, value: Option<impl Display>) {
        match value {
            Some(value) => self.set(&[(key, &value)]),
            None => self.remove(key),
        }
    }

    /// Sets keys that the game reads only when they share a line.
    pub fn set(&mut self, line: &[(&str, &dyn Display)]) {
        let Some((&(first, value), rest)) = line.split_first() else {
            return;
        };
        let holds_it = |row: &Row| row.nested.is_none() && keys(&row.text).any(|it| it == first);
        let index = self.rows.iter().rposition(holds_it);
        let index = index.unwrap_or_else(|| self.add_line(first, &defused(value)));
        self.rows[index].set(first, value);
        for &(key, value) in rest {
            self.rows[index].set(key, value);
        }
    }

    /// Adds a value to a key that may be repeated, after those that it has.
    pub fn add(&mut self, key: &str, value: impl Display) {
        self.add_line(key, &defused(&value));
    }

    /// Adds the line that says which tile a plot is.
    pub fn add_position(&mut self, at: Pos) {
        self.add_line("x", &format!("{},y={}", at.x, at.y));
    }

    fn add_line(&mut self, key: &str, value: &str) -> usize {
        let Style {
            margin,
            indent,
            line_end,
        } = &self.style;
        let line = format!("{margin}{indent}{key}={value}{line_end}");
        self.insert(Row::line(line))
    }

    pub fn remove(&mut self, key: &str) {
        self.remove_if(key, |_| true);
    }

    /// Takes out some of a key's values, each with its line unless another key is left there.
    pub fn remove_if(&mut self, key: &str, unwanted: impl Fn(&str) -> bool) {
        let kind = self.kind;
        self.rows.retain_mut(|row| {
            let found = pieces(&row.text, 0).find(|it| it.key == key && unwanted(it.value));
            let (Some(piece), None) = (found, row.nested) else {
                return true;
            };
            row.text.replace_range(piece.span.range(), "");
            keys(&row.text).any(|key| rank(kind, key).is_some())
        });
    }

    /// Nests a block after the others of its kind.
    pub fn add_block(&mut self, block: &Self) {
        self.insert(Row::block(block.text(), Span::default()));
    }

    /// Rewrites or takes out the nested block that stood at `span`.
    pub fn put_block(&mut self, span: Span, block: Option<&Self>) {
        if let Some(index) = self.rows.iter().position(|row| row.nested == Some(span)) {
            match block {
                Some(block) => self.rows[index].text = block.text(),
                None => drop(self.rows.remove(index)),
            }
        }
    }

    /// Puts a row where the game would, yet behind any row of the same key: their order matters.
    fn insert(&mut self, row: Row) -> usize {
        let rank_of = |row: &Row| keys(&row.text).find_map(|key| rank(self.kind, key));
        let own = rank_of(&row);
        let after_same = self.rows.iter().rposition(|it| rank_of(it) == own);
        let index = (after_same.map(|index| index + 1))
            .or_else(|| self.rows.iter().position(|it| rank_of(it) > own))
            .unwrap_or(self.rows.len());
        self.rows.insert(index, row);
        index
    }

    pub fn text(&self) -> String {
        let rows: String = self.rows.iter().map(|row| row.text.as_str()).collect();
        [self.opener.as_str(), &rows, &self.closer].concat()
    }

    /// The edit that puts this block in the place of `span`.
    pub fn replacing(&self, span: Span) -> Edit {
        Edit::replace(span, self.text())
    }
}

impl Row {
    fn line(text: String) -> Self {
        Self { text, nested: None }
    }

    fn block(text: String, span: Span) -> Self {
        let nested = Some(span);
        Self { text, nested }
    }

    fn set(&mut self, key: &str, value: &dyn Display) {
        let old = pieces(&self.text, 0).filter(|it| it.key == key).last();
        let (span, separator) = match old {
            Some(piece) => (piece.span, ""),
            None => (Span::at(self.text.trim_ascii_end().len()), ", "),
        };
        let piece = format!("{separator}{key}={}", defused(value));
        self.text.replace_range(span.range(), &piece);
    }
}

impl Style {
    fn of(opener: &str, rows: &[Row]) -> Self {
        let margin = leading_blanks(opener);
        let first = rows.iter().find(|row| keys(&row.text).next().is_some());
        let indent = first.and_then(|row| leading_blanks(&row.text).strip_prefix(margin));
        Self {
            margin: margin.to_owned(),
            indent: indent.unwrap_or("\t").to_owned(),
            line_end: if opener.ends_with("\r\n") {
                "\r\n"
            } else {
                "\n"
            },
        }
    }
}

/// Whether a character would cut a key or value short. The format has no way to escape one.
pub(super) fn is_separator(character: char) -> bool {
    character.is_control() || matches!(character, ',' | '=')
}

/// An id with a separator in it must not add keys. It becomes an undefined one, which is a loss.
fn defused(value: &dyn Display) -> String {
    value.to_string().replace(is_separator, "?")
}

fn keys(text: &str) -> impl Iterator<Item = &str> {
    let first_line = text.lines().next().unwrap_or_default();
    pieces(first_line, 0).map(|piece| piece.key)
}

fn leading_blanks(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_adds_no_key_or_line() {
        let file = SourceFile::from_text("", "BeginPlot\nEndPlot\n");
        let mut draft = Draft::of(&file, Kind::Plot, Span::new(0, file.text().len()));
        draft.put("BonusType", Some("A,x=1\nEndPlot"));
        assert_eq!(
            draft.text(),
            "BeginPlot\n\tBonusType=A?x?1?EndPlot\nEndPlot\n"
        );
    }
}
