//! `CyTranslator` and `CyGameTextMgr`.

use spellwright_py2::{Error, Value};

use super::{Game, check_text_length};

/// Stands for every icon of the game's font: a bullet.
pub(super) const ICON: i32 = 0x2022;

methods! {
    fn translator_method(game, _translator: ());

    getText | getColorText(key: String, arguments: Value) =>
        game.fill(&game.translate(&key), &arguments.as_items().unwrap_or_default())?;
    getObjectText | changeTextColor | stripHTML(key: String) => game.translate(&key);
}

methods! {
    fn manager_method(game, _manager: ());

    getTimeStr(turn: i32) => format!("Year {turn}");
}

impl Game<'_, '_> {
    /// The text of a key, with its markup. As in the game, what is no key stands for itself.
    pub(super) fn translate(&self, key: &str) -> String {
        self.data
            .text(key)
            .map_or_else(|| key.to_owned(), |it| it.into_owned())
    }

    /// Puts arguments in the places marked `%s1`, `%d2_Amount`, `%D3` (signed) or `%F4` (an icon).
    fn fill(&self, text: &str, arguments: &[Value]) -> Result<String, Error> {
        let mut pieces = text.split('%');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match self.argument(piece, arguments) {
                Some((value, rest)) => filled.extend([&value, rest]),
                None => filled.extend(["%", piece]),
            }
            check_text_length(filled.len())?;
        }
        self.charge(filled.len() / 8);
        Ok(filled)
    }

    /// The argument that a piece of text begins with, and the rest of the piece.
    fn argument<'t>(&self, piece: &'t str, arguments: &[Value]) -> Option<(String, &'t str)> {
        let mut letters = piece.chars();
        let (kind, place) = (letters.next()?, letters.next()?.to_digit(10)?);
        let argument = arguments.get((place as usize).checked_sub(1)?)?;
        let value = match (kind, argument.as_int(), argument.as_str()) {
            ('F' | 'c', ..) => String::new(),
            ('D', Some(number), _) => format!("{number:+}"),
            (_, Some(number), _) => number.to_string(),
            (.., Some(text)) => self.translate(&text),
            _ => argument.as_float()?.to_string(),
        };
        let rest = letters.as_str();
        let label = rest
            .strip_prefix('_')
            .map(|it| it.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_'));
        Some((value, label.unwrap_or(rest)))
    }
}
