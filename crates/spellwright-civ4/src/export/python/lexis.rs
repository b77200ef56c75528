//! Tells the strings and comments of some Python from the rest. Both may hold a mod's own text.

use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Bare,
    /// With its quotes.
    Literal,
    Comment,
}

/// All of the code, cut wherever a string or comment begins or ends.
fn stretches(mut rest: &str) -> impl Iterator<Item = (Kind, &str)> {
    std::iter::from_fn(move || {
        let (kind, length) = match rest.chars().next()? {
            '#' => (Kind::Comment, rest.find(['\r', '\n'])),
            '"' | '\'' => (Kind::Literal, literal_length(rest.as_bytes())),
            _ => (Kind::Bare, rest.find(['#', '"', '\''])),
        };
        let (stretch, after) = rest.split_at(length.unwrap_or(rest.len()));
        rest = after;
        Some((kind, stretch))
    })
}

/// The length of the string that some code starts with, unless it is never closed.
fn literal_length(code: &[u8]) -> Option<usize> {
    let is_triple = code.starts_with(&[code[0]; 3]);
    let quotes = &code[..if is_triple { 3 } else { 1 }];
    let mut at = quotes.len();
    while !code.get(at..)?.starts_with(quotes) {
        at += if code.get(at) == Some(&b'\\') { 2 } else { 1 };
    }
    Some(at + quotes.len())
}

fn bare_stretches(code: &str) -> impl Iterator<Item = &str> {
    stretches(code)
        .filter(|it| it.0 == Kind::Bare)
        .map(|it| it.1)
}

/// The words of some code, outside its comments and strings.
pub(super) fn names_in(code: &str) -> BTreeSet<&str> {
    bare_stretches(code)
        .flat_map(|it| it.split(|it: char| !it.is_ascii_alphanumeric() && it != '_'))
        .collect()
}

pub(super) fn without_comments(code: &str) -> String {
    let kept = stretches(code).filter(|it| it.0 != Kind::Comment);
    kept.map(|it| it.1).collect()
}

/// Whether an expression would pass for several arguments.
pub(super) fn has_outer_comma(expression: &str) -> bool {
    let mut depth = 0_usize;
    for character in bare_stretches(expression).flat_map(str::chars) {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            ',' if depth == 0 => return true,
            _ => {}
        }
    }
    false
}

/// Cuts code after each argument that is a string in double quotes, where a line may end.
pub(super) fn cut_after_strings(code: &str) -> Vec<&str> {
    const COMMA: &str = ", ";
    let (mut pieces, mut start, mut end) = (Vec::new(), 0_usize, 0_usize);
    for (kind, stretch) in stretches(code) {
        end += stretch.len();
        if kind == Kind::Literal && stretch.ends_with('"') && code[end..].starts_with(COMMA) {
            pieces.push(&code[start..end + COMMA.len()]);
            start = end + COMMA.len();
        }
    }
    pieces.push(&code[start..]);
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_within_a_string_or_comment_hides_no_name() {
        let mut names = names_in("a(\"don't\", b, 'é\\'x', '''y'z''') # it's\nc('open");
        names.remove("");
        assert_eq!(Vec::from_iter(names), ["a", "b", "c"]);
    }

    #[test]
    fn a_line_never_ends_within_a_string() {
        assert_eq!(
            cut_after_strings(r#"f("a", ", ", 'b", c')"#),
            [r#"f("a", "#, r#"", ", "#, r#"'b", c')"#]
        );
    }

    #[test]
    fn only_a_comma_outside_all_brackets_parts_arguments() {
        assert!(has_outer_comma("f('('), g()"));
        assert!(!has_outer_comma("f(a, [b, c]) + ','"));
    }

    #[test]
    fn a_hash_within_a_string_is_no_comment() {
        assert_eq!(without_comments("f('#') # why"), "f('#') ");
    }
}
