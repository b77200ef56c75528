//! Reading a tag's value as leniently as the game does, but not as silently.
//!
//! Each reader gives a value whatever the tag holds, and warns if that took a guess. A tag with a
//! syntax error in it has been reported already and gets no warning.

use std::borrow::Cow;

use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Edit};

/// Reads a `b...` tag. An empty one is off. `true` and numbers such as `2` are on, with a
/// `bad-flag` warning, as is due for anything but `0` and `1`.
pub fn flag(tag: Element<'_>, diagnostics: &mut Vec<Diagnostic>) -> bool {
    let text = single_value(tag, diagnostics);
    if let "" | "0" | "1" = &*text {
        return text == "1";
    }
    let is_word = ["true", "false"]
        .iter()
        .any(|word| text.eq_ignore_ascii_case(word));
    let is_on = text.eq_ignore_ascii_case("true") || leading_integer(&text) != 0;
    let digit = if is_on { "1" } else { "0" };

    let location = tag.text_location();
    let message = format!(
        "`{}` must be 0 or 1, so `{text}` is read as {digit}",
        tag.name()
    );
    let mut warning = Diagnostic::warning("bad-flag", location.clone(), message);
    if is_word && location.text() == text {
        let repair = Edit::replace(location.span, digit);
        warning = warning
            .with_help(format!("write `{digit}`"))
            .with_repair(repair);
    }
    warn(tag, warning, diagnostics);
    is_on
}

/// Reads an `i...` tag. An empty one is 0. Anything but a whole number that fits gets a
/// `bad-number` warning and is read as C's `atoi` would: `0.5` and an id are both 0.
pub fn integer(tag: Element<'_>, diagnostics: &mut Vec<Diagnostic>) -> i32 {
    let text = single_value(tag, diagnostics);
    let number = leading_integer(&text);
    if !text.is_empty() && text.parse::<i32>().is_err() {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(&text);
        let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let fault = if is_whole {
            "is out of range"
        } else {
            "is not a whole number"
        };
        let message = format!("`{text}` {fault}, so `{}` is read as {number}", tag.name());
        warn(
            tag,
            Diagnostic::warning("bad-number", tag.text_location(), message),
            diagnostics,
        );
    }
    number
}

/// Reads a tag that names something. An empty one and `NONE` name nothing.
pub fn id<'a>(tag: Element<'a>, diagnostics: &mut Vec<Diagnostic>) -> Option<Cow<'a, str>> {
    Some(single_value(tag, diagnostics)).filter(|text| !names_nothing(text))
}

/// Whether the tag says no more than its absence would.
pub(crate) fn is_default(tag: Element<'_>) -> bool {
    let text = tag.text();
    tag.children().next().is_none() && (names_nothing(&text) || text == "0")
}

fn names_nothing(text: &str) -> bool {
    text.is_empty() || text.eq_ignore_ascii_case("NONE")
}

/// The tag's text, with a warning if it holds tags, which would otherwise pass for nothing.
fn single_value<'a>(tag: Element<'a>, diagnostics: &mut Vec<Diagnostic>) -> Cow<'a, str> {
    if let Some(child) = tag.children().next() {
        let message = format!(
            "`{}` takes one value, so `<{}>` is ignored",
            tag.name(),
            child.name()
        );
        let warning = Diagnostic::warning("unexpected-element", child.name_location(), message);
        warn(tag, warning, diagnostics);
    }
    tag.text()
}

/// The number that `text` starts with, or 0. Like Microsoft's `atoi`, it saturates.
fn leading_integer(text: &str) -> i32 {
    let sign = if text.starts_with('-') { -1 } else { 1 };
    let digits = text
        .strip_prefix(['+', '-'])
        .unwrap_or(text)
        .bytes()
        .take_while(u8::is_ascii_digit);
    digits.fold(0, |number: i32, digit| {
        number
            .saturating_mul(10)
            .saturating_add(sign * i32::from(digit - b'0'))
    })
}

fn warn(tag: Element<'_>, warning: Diagnostic, diagnostics: &mut Vec<Diagnostic>) {
    if !tag.is_damaged() {
        diagnostics.push(warning);
    }
}
