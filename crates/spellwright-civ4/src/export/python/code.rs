//! Python as a small tree, laid out as a formatter would.

use super::lexis;
use crate::export::tags::Tags;

const WIDTH: usize = 100;
const STEP: &str = "    ";
/// Python 2 compiles no call with more.
const MOST_ARGUMENTS: usize = 255;

pub(super) enum Code {
    Plain(String),
    /// What opens it, its items, and what closes it.
    Brackets(String, Vec<Code>, char),
    /// A function of `it` that is true if all of these are.
    Test(Vec<String>),
    Keyword(&'static str, Box<Code>),
    Explained(String, Box<Code>),
}

impl<T: Into<String>> From<T> for Code {
    fn from(text: T) -> Self {
        Self::Plain(text.into())
    }
}

impl Code {
    pub fn plain(text: &str) -> Self {
        text.into()
    }

    pub fn call(function: &str, arguments: Vec<Self>) -> Self {
        Self::Brackets(format!("{function}("), arguments, ')')
    }

    pub fn list(items: Vec<Self>) -> Self {
        Self::Brackets("[".to_owned(), items, ']')
    }

    pub fn explained(self, comment: String) -> Self {
        Self::Explained(comment, Box::new(self))
    }

    /// On one line, unless it holds a comment.
    pub fn flat(&self) -> Option<String> {
        Some(match self {
            Self::Plain(text) => text.clone(),
            Self::Brackets(opening, items, closing) => {
                let items: Option<Vec<String>> = items.iter().map(Self::flat).collect();
                format!("{opening}{}{closing}", items?.join(", "))
            }
            Self::Test(conditions) => format!("lambda it: {}", conditions.join(" and ")),
            Self::Keyword(name, value) => format!("{name}={}", value.flat()?),
            Self::Explained(..) => return None,
        })
    }

    /// As lines at some depth, with no line end after the last.
    pub fn lines(&self, depth: usize) -> String {
        self.after("", depth)
    }

    fn after(&self, lead: &str, depth: usize) -> String {
        let indent = STEP.repeat(depth);
        let line = self.flat().map(|it| format!("{indent}{lead}{it}"));
        match self {
            Self::Plain(_) => line.unwrap_or_default(),
            _ if line.as_ref().is_some_and(|it| it.len() < WIDTH) => line.unwrap_or_default(),
            Self::Brackets(opening, items, closing) => {
                let items = String::from_iter(items.iter().map(|it| it.lines(depth + 1) + ",\n"));
                format!("{indent}{lead}{opening}\n{items}{indent}{closing}")
            }
            Self::Test(conditions) => {
                let inner = format!("{indent}{STEP}");
                let laid_out = |(place, condition): (usize, &String)| {
                    let first = format!("{inner}{}", if place == 0 { "" } else { "and " });
                    wrapped(
                        lexis::cut_after_strings(condition).into_iter(),
                        &first,
                        &format!("{inner}{STEP}"),
                    )
                };
                let conditions = Vec::from_iter(conditions.iter().enumerate().map(laid_out));
                format!(
                    "{indent}{lead}lambda it: (\n{}\n{indent})",
                    conditions.join("\n")
                )
            }
            Self::Keyword(name, value) => value.after(&format!("{name}="), depth),
            Self::Explained(comment, code) => {
                let printable = |it: char| if it.is_ascii_graphic() { it } else { ' ' };
                let comment: String = comment.replace('×', "x").chars().map(printable).collect();
                let lead = format!("{indent}# ");
                format!(
                    "{}\n{}",
                    wrapped(comment.split_inclusive(' '), &lead, &lead),
                    code.lines(depth)
                )
            }
        }
    }
}

fn wrapped<'a>(pieces: impl Iterator<Item = &'a str>, first: &str, others: &str) -> String {
    let mut lines = vec![first.to_owned()];
    for (place, piece) in pieces.enumerate() {
        match lines.last_mut() {
            Some(line) if place == 0 || line.len() + piece.len() <= WIDTH => line.push_str(piece),
            _ => lines.push(format!("{others}{piece}")),
        }
    }
    Vec::from_iter(lines.iter().map(|it| it.trim_end())).join("\n")
}

/// The keyword arguments of a call. What has its default is left out.
#[derive(Default)]
pub(super) struct Keywords(Vec<Code>);

impl Keywords {
    pub fn add(&mut self, name: &'static str, value: impl Into<Code>) {
        self.0.push(Code::Keyword(name, Box::new(value.into())));
    }

    pub fn maybe(&mut self, name: &'static str, value: Option<impl Into<Code>>) {
        value.into_iter().for_each(|it| self.add(name, it));
    }

    pub fn on(&mut self, name: &'static str, is_on: bool) {
        self.maybe(name, is_on.then_some("True"));
    }

    pub fn off(&mut self, name: &'static str, is_off: bool) {
        self.maybe(name, is_off.then_some("False"));
    }

    /// Switches on those whose tags are set.
    pub fn flags(&mut self, tags: &Tags, flags: &[(&str, &'static str)]) {
        flags
            .iter()
            .for_each(|(tag, name)| self.on(name, tags.has(tag)));
    }

    pub fn test(&mut self, name: &'static str, conditions: Vec<String>) {
        self.maybe(
            name,
            (!conditions.is_empty()).then_some(Code::Test(conditions)),
        );
    }

    pub fn call(self, function: &str, positional: &[String]) -> Code {
        Code::call(
            function,
            positional
                .iter()
                .map(|it| Code::plain(it))
                .chain(self.0)
                .collect(),
        )
    }
}

/// A string literal in plain ASCII. The game takes ids and paths as bytes.
pub(super) fn text(text: &str) -> String {
    let character = |it: char| match it {
        '"' | '\\' => format!("\\x{:02x}", u32::from(it)),
        ' '..='~' => it.to_string(),
        _ => format!("\\x{:02x}", u8::try_from(it).unwrap_or(b'?')),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(character)))
}

/// What an id is to the game.
pub(super) fn id(key: &str) -> String {
    match key {
        "NONE" => "-1".to_owned(),
        "PLOT_PEAK" | "PLOT_HILLS" | "PLOT_LAND" | "PLOT_OCEAN" => format!("PlotTypes.{key}"),
        _ => format!("idOf({})", text(key)),
    }
}

pub(super) fn ids<S: AsRef<str>>(keys: &[S]) -> String {
    let each = |form: fn(&str) -> String| {
        Vec::from_iter(keys.iter().map(|it| form(it.as_ref()))).join(", ")
    };
    let are_looked_up = keys.iter().all(|it| id(it.as_ref()).starts_with("idOf"));
    match are_looked_up && keys.len() <= MOST_ARGUMENTS {
        true => format!("ids({})", each(text)),
        false => format!("[{}]", each(id)),
    }
}

/// The name of a spell's function. No two ids share one, and none is a name of the runtime.
pub(super) fn name(spell: &str) -> String {
    let is_plain = spell
        .chars()
        .all(|it| it.is_ascii_alphanumeric() || it == '_');
    match is_plain && spell.starts_with("SPELL_") {
        true => spell.to_owned(),
        false => spell
            .bytes()
            .fold("spell_".to_owned(), |name, it| format!("{name}{it:02x}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_leaves_its_string_or_name() {
        assert_eq!(text("a\"\\\n"), r#""a\x22\x5c\x0a""#);
        assert_eq!(name("a()"), "spell_612829");
    }

    #[test]
    fn too_many_ids_for_a_call_become_a_list() {
        assert!(ids(&["A"; MOST_ARGUMENTS]).starts_with("ids("));
        assert!(ids(&["A"; MOST_ARGUMENTS + 1]).starts_with("[idOf("));
    }
}
