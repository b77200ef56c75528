//! The bundled font, and fitting text into a width with it.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use spellwright_source::printable;
use textwrap::core::display_width;

/// The font's file.
pub const DATA: &[u8] = include_bytes!("../../assets/font/Roboto-Medium-Latin.ttf");
/// Its name. Helvetica and Arial, which a browser takes in its place, are about as wide.
pub const FAMILY: &str = "Roboto";
/// The height of its capitals, as a share of its size.
pub const CAPITAL_HEIGHT: f32 = 0.71;
/// A generous width for a letter that the font lacks, per terminal column.
const FOREIGN_WIDTH: f32 = 0.7;

/// The width of a line of text, in pixels.
pub fn width(text: &str, size: f32) -> f32 {
    printable(text).chars().map(advance).sum::<f32>() * size
}

/// The text, cut short with an ellipsis if it is wider than `room`.
pub fn fit(text: &str, size: f32, room: f32) -> String {
    if width(text, size) <= room {
        return text.to_owned();
    }
    let mut used = advance('…');
    let fits = |&letter: &char| {
        used += advance(letter);
        used * size <= room
    };
    let start: String = printable(text).chars().take_while(fits).collect();
    format!("{}…", start.trim_end())
}

/// The text broken at spaces into no more than `most` lines, none wider than `room`.
pub fn wrap(text: &str, size: f32, room: f32, most: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let is_last = lines.len() >= most;
        match lines.last_mut() {
            Some(line) if is_last || width(&format!("{line} {word}"), size) <= room => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| fit(line, size, room)).collect()
}

fn advance(letter: char) -> f32 {
    let own = FontRef::new(DATA).ok().and_then(|font| {
        let metrics = font.glyph_metrics(Size::new(1000.0), LocationRef::default());
        Some(metrics.advance_width(font.charmap().map(letter)?)? / 1000.0)
    });
    own.unwrap_or_else(|| display_width(&letter.to_string()).max(1) as f32 * FOREIGN_WIDTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn widths_come_from_the_font() {
        assert!(width("Łódź", 10.0) < 4.0 * FOREIGN_WIDTH * 10.0);
        assert!(width("iiii", 10.0) < width("WW", 10.0));
    }

    #[test]
    fn only_what_is_too_wide_is_cut() {
        assert_eq!(fit("Gannet Bay", 10.0, 100.0), "Gannet Bay");
        for letter in ["W", "潮", "\u{301}", "\x07"] {
            let cut = fit(&letter.repeat(500), 10.0, 100.0);
            assert!(cut.ends_with('…') && width(&cut, 10.0) <= 100.0, "{cut}");
        }
    }

    #[test]
    fn the_last_line_takes_what_is_left() {
        let lines = wrap("one two three four five six", 10.0, 45.0, 2);
        assert_eq!(lines, ["one two", "three fo…"]);
    }
}
