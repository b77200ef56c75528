//! Attribute values as the game reads them.

use spellwright_source::xml::Element;
use spellwright_source::{Diagnostic, Location};

pub trait Attributes: Copy {
    fn located(self, name: &str) -> Option<(String, Location)>;

    fn get(self, name: &str) -> Option<String>;

    /// Only `true`, in any letter case, is true.
    fn is_true(self, name: &str) -> bool {
        self.get(name)
            .is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    fn required(self, name: &str) -> Result<String, Diagnostic>;

    fn number(self, name: &str) -> Result<i32, Diagnostic>;
}

impl Attributes for Element<'_> {
    fn located(self, name: &str) -> Option<(String, Location)> {
        let attribute = self.attribute(name)?;
        Some((
            attribute.value().into_owned(),
            self.locate(attribute.span()),
        ))
    }

    fn get(self, name: &str) -> Option<String> {
        self.attribute(name)
            .map(|attribute| attribute.value().into_owned())
    }

    fn required(self, name: &str) -> Result<String, Diagnostic> {
        // A tab or a line end, written as a reference, would break the rows apart.
        self.get(name)
            .filter(|value| !value.is_empty() && !value.contains(char::is_control))
            .ok_or_else(|| {
                let message = format!("this `<{}>` needs a usable `{name}`", self.name());
                Diagnostic::error("missing-attribute", self.name_location(), message)
            })
    }

    fn number(self, name: &str) -> Result<i32, Diagnostic> {
        let text = self.required(name)?;
        decode(&text).ok_or_else(|| {
            let place = self
                .located(name)
                .map_or_else(|| self.name_location(), |(_, place)| place);
            Diagnostic::error(
                "bad-number",
                place,
                format!("`{name}` must be a whole number, not `{text}`"),
            )
            .with_help("write digits only, without spaces or a leading zero")
        })
    }
}

/// Java's `Integer.decode`, for which a leading zero means octal.
fn decode(text: &str) -> Option<i32> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let hexadecimal = ["0x", "0X", "#"]
        .iter()
        .find_map(|prefix| digits.strip_prefix(prefix));
    let (digits, radix) = match hexadecimal {
        Some(digits) => (digits, 16),
        None if digits.starts_with('0') => (digits, 8),
        None => (digits, 10),
    };
    let size = i32::from_str_radix(digits, radix)
        .ok()
        .filter(|_| !digits.starts_with(['-', '+']))?;
    Some(if text.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_java_reads_them() {
        assert_eq!(
            ["0", "+3", "-2", "010", "0x10"].map(decode),
            [0, 3, -2, 8, 16].map(Some)
        );
        assert_eq!(["2.5", " 2", "09", "--1", "two"].map(decode), [None; 5]);
    }
}
