//! The last guard on output: a mod's text must not act on a terminal or on a CI runner.

use std::borrow::Cow;

use anstream::adapter::strip_str;
use spellwright_source::printable;

/// What GitHub's and Azure's runners take for a command anywhere in a line.
const RUNNER_COMMANDS: [&str; 2] = ["##[", "##vso["];

/// Lines of text in which nothing is active but their colours.
pub fn lines(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(line).collect();
    lines.join("\n")
}

fn line(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find('\x1b') {
        let end = start + colour_length(&rest[start..]).unwrap_or(0);
        if end == start {
            shown += &printable(&rest[..=start]);
            rest = &rest[start + 1..];
        } else {
            shown += &printable(&rest[..start]);
            shown += &rest[start..end];
            rest = &rest[end..];
        }
    }
    shown += &printable(rest);
    // GitHub's newer commands start a line.
    if shown.contains("::") && strip_str(&shown).to_string().trim_start().starts_with("::") {
        shown.insert(0, '\\');
    }
    with_hashes_as(&shown, "## ").into_owned()
}

/// The length of the sequence that starts `text`, if all that it does is to set a colour.
fn colour_length(text: &str) -> Option<usize> {
    let numbers = text.strip_prefix("\x1b[")?;
    let rest = numbers.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';');
    Some(text.len() - rest.strip_prefix('m')?.len())
}

/// The text with another spelling of the two hashes that start each command to a runner.
pub fn with_hashes_as<'a>(text: &'a str, spelling: &str) -> Cow<'a, str> {
    let present = RUNNER_COMMANDS.iter().filter(|it| text.contains(*it));
    present.fold(text.into(), |text, command| {
        text.replace(command, &command.replace("##", spelling))
            .into()
    })
}

/// Indented JSON that says the same to a parser, and nothing to a terminal or a runner.
pub fn json(value: &serde_json::Value) -> String {
    let text = format!("{value:#}");
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        // The library has escaped the ASCII controls but for this one.
        let is_active = character >= '\x7f'
            && !printable(character.encode_utf8(&mut [0; 4])).starts_with(character);
        if is_active {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    with_hashes_as(&escaped, "#\\u0023").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_colours_pass() {
        assert_eq!(
            lines("\x1b[1;31ma\x1b[0m\x1b[2J\r\n\x1b"),
            "\x1b[1;31ma\x1b[0m␛[2J␍\n␛"
        );
    }

    #[test]
    fn no_line_commands_a_runner() {
        assert_eq!(
            lines("a::b\n \x1b[1m::error::"),
            "a::b\n\\ \x1b[1m::error::"
        );
        assert_eq!(lines("a ###[error] ##vso[x]"), "a ### [error] ## vso[x]");
    }

    #[test]
    fn json_keeps_its_meaning() {
        let value = serde_json::json!(["é ##[error] \u{9b}\u{202e}\x7f\x1b"]);
        let text = json(&value);
        assert!(text.contains(r"é #\u0023[error] \u009b\u202e\u007f\u001b"));
        assert_eq!(text.parse::<serde_json::Value>().unwrap(), value);
    }
}
