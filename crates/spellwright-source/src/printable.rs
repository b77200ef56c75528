//! Making other people's text safe to print.

use std::borrow::Cow;

/// The Unicode block whose characters depict the ASCII control characters, in the same order.
const CONTROL_PICTURES: u32 = 0x2400;

/// Replaces each character that could steer a terminal with a visible stand-in.
///
/// Line breaks are replaced too, since a line of its own can pose as a message or as a command
/// to a CI runner: split text into lines first if it may have several. Tabs are kept.
///
/// ```
/// assert_eq!(spellwright_source::printable("a\x1b[2Jb\n"), "a␛[2Jb␊");
/// ```
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|character| stand_in(character).is_none()) {
        return Cow::Borrowed(text);
    }
    text.chars()
        .map(|character| stand_in(character).unwrap_or(character))
        .collect()
}

fn stand_in(character: char) -> Option<char> {
    match character {
        '\t' => None,
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(character)),
        // The other controls, line separators, and the marks that reorder text on screen.
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            Some(char::REPLACEMENT_CHARACTER)
        }
        _ => None,
    }
}
