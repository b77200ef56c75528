//! Between values and the way XML writes them.

use std::borrow::Cow;

use memchr::memchr3;

use crate::encoding::windows_1252;

/// Room for `&#x10FFFF;` with leading zeros.
const LONGEST_REFERENCE: usize = 16;

/// Writes a value so that it can stand in an element or a double-quoted attribute of a file in
/// any encoding.
///
/// ```
/// assert_eq!(spellwright_source::xml::escape("é < 2"), "&#233; &lt; 2");
/// ```
pub fn escape(value: &str) -> Cow<'_, str> {
    escape_these(value, "<>&\"\r")
}

/// As [`escape`], for the text of an element, where quotes may stay.
pub fn escape_text(value: &str) -> Cow<'_, str> {
    escape_these(value, "<>&\r")
}

fn escape_these<'a>(value: &'a str, markup: &str) -> Cow<'a, str> {
    let is_special = |character: char| !character.is_ascii() || markup.contains(character);
    if !value.contains(is_special) {
        return Cow::Borrowed(value);
    }
    let mut escaped = String::with_capacity(value.len());
    for character in value.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '"' if is_special('"') => escaped.push_str("&quot;"),
            _ if is_special(character) => escaped += &format!("&#{};", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    Cow::Owned(escaped)
}

/// The character and the length of the reference that `text` starts with.
pub(super) fn reference(text: &str) -> Option<(char, usize)> {
    let semicolon = text
        .bytes()
        .take(LONGEST_REFERENCE)
        .position(|byte| byte == b';')?;
    let character = match text[..semicolon].strip_prefix('&')? {
        "lt" => '<',
        "gt" => '>',
        "amp" => '&',
        "quot" => '"',
        "apos" => '\'',
        name => numbered(name.strip_prefix('#')?)?,
    };
    Some((character, semicolon + 1))
}

fn numbered(number: &str) -> Option<char> {
    let (digits, radix) = number
        .strip_prefix('x')
        .map_or((number, 10), |digits| (digits, 16));
    match u32::from_str_radix(digits, radix)
        .ok()
        .filter(|_| !digits.starts_with('+'))?
    {
        0 => None,
        // In Unicode these are controls that nobody means; in Windows-1252 they are punctuation.
        code @ 128..=159 => windows_1252(code as u8),
        code => char::from_u32(code),
    }
}

/// The trimmed value of an element's content, given as the pieces between its children.
pub(super) fn content<'a>(pieces: impl Iterator<Item = &'a str>) -> Cow<'a, str> {
    let mut pieces = pieces
        .skip_while(|piece| piece.trim_ascii().is_empty())
        .peekable();
    let first = pieces.next().unwrap_or_default();
    if pieces.peek().is_none() && next_special(first.trim_ascii()).is_none() {
        return Cow::Borrowed(first.trim_ascii());
    }
    let mut value = String::new();
    for piece in std::iter::once(first).chain(pieces) {
        push_decoded(&mut value, piece);
    }
    value.truncate(value.trim_ascii_end().len());
    value.drain(..value.len() - value.trim_ascii_start().len());
    Cow::Owned(value)
}

/// The value of an attribute.
pub(super) fn attribute(raw: &str) -> Cow<'_, str> {
    if !raw.contains(['&', '\t', '\r', '\n']) {
        return Cow::Borrowed(raw);
    }
    let mut value = String::new();
    push_decoded(
        &mut value,
        &raw.replace("\r\n", " ").replace(['\t', '\r', '\n'], " "),
    );
    Cow::Owned(value)
}

fn next_special(raw: &str) -> Option<usize> {
    memchr3(b'<', b'&', b'\r', raw.as_bytes())
}

fn push_decoded(value: &mut String, mut raw: &str) {
    while let Some(at) = next_special(raw) {
        value.push_str(&raw[..at]);
        raw = &raw[at..];
        if let Some((character, length)) = reference(raw) {
            value.push(character);
            raw = &raw[length..];
        } else if let Some(rest) = raw.strip_prefix("\r\n").or(raw.strip_prefix('\r')) {
            value.push('\n');
            raw = rest;
        } else if let Some((data, rest)) = section(raw, "<![CDATA[", "]]>") {
            value.push_str(&data.replace("\r\n", "\n"));
            raw = rest;
        } else if let Some((_, rest)) =
            section(raw, "<!--", "-->").or_else(|| section(raw, "<?", "?>"))
        {
            raw = rest;
        } else {
            // A stray `<` or `&` has been reported, and stands for itself.
            value.push_str(&raw[..1]);
            raw = &raw[1..];
        }
    }
    value.push_str(raw);
}

/// If `raw` starts with `opener`, the text up to `terminator` and the text after it.
fn section<'a>(raw: &'a str, opener: &str, terminator: &str) -> Option<(&'a str, &'a str)> {
    let inner = raw.strip_prefix(opener)?;
    Some(inner.split_once(terminator).unwrap_or((inner, "")))
}
