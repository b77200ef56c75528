//! The `%` operator of strings.

use num_traits::Signed;

use super::float::printf;
use crate::interpreter::{Interpreter, Outcome, raise};
use crate::object::{Items, Object, Text};

/// CPython's buffer holds about this many digits.
const MAX_NUMBER_PRECISION: usize = 116;

/// One conversion, such as `%-5.2f`.
struct Conversion<'a> {
    flags: &'a str,
    is_left_aligned: bool,
    width: usize,
    precision: Option<usize>,
    letter: char,
}

/// What is left of the template and of the values.
struct Input<'a> {
    rest: &'a str,
    values: Items,
    used: usize,
}

impl<'a> Input<'a> {
    fn value(&mut self) -> Outcome {
        self.used += 1;
        self.values.at(self.used - 1).map_or_else(
            || raise!(TypeError, "not enough arguments for format string"),
            Ok,
        )
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(
            self.rest
                .find(|character| !wanted(character))
                .unwrap_or(self.rest.len()),
        );
        taken
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest
            .strip_prefix(wanted)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn number(&mut self) -> Outcome<i64> {
        if self.eat('*') {
            return self.value()?.integer();
        }
        let digits = self.take(|character| character.is_ascii_digit());
        Ok(if digits.is_empty() {
            0
        } else {
            digits.parse().unwrap_or(i64::MAX)
        })
    }

    fn conversion(&mut self) -> Outcome<Conversion<'a>> {
        let flags = self.take(|character| "-+ #0".contains(character));
        let width = self.number()?;
        let precision = self.eat('.').then(|| self.number()).transpose()?;
        self.take(|character| "hlL".contains(character));
        let Some(letter) = self.rest.chars().next() else {
            return raise!(ValueError, "incomplete format");
        };
        self.eat(letter);
        Ok(Conversion {
            flags,
            is_left_aligned: width < 0 || flags.contains('-'),
            width: width.unsigned_abs() as usize,
            precision: precision.map(|precision| precision.max(0) as usize),
            letter,
        })
    }
}

impl Interpreter<'_> {
    pub(super) fn format(&mut self, template: &Text, operand: &Object) -> Outcome {
        let values = match operand {
            Object::Tuple(items) => items.clone(),
            _ => vec![operand.clone()].into(),
        };
        let mut input = Input {
            rest: template,
            values,
            used: 0,
        };
        let mut is_mapping = matches!(operand, Object::Dict(_));
        let (mut out, mut is_unicode) = (String::new(), template.is_unicode);
        self.scan(template.len())?;
        loop {
            self.append(&mut out, input.take(|character| character != '%'))?;
            if !input.eat('%') {
                break;
            }
            let key = input
                .eat('(')
                .then(|| input.take(|character| character != ')'));
            if key.is_some() && !input.eat(')') {
                return raise!(ValueError, "incomplete format key");
            }
            is_mapping |= key.is_some();
            let conversion = input.conversion()?;
            let piece = self.holding(out.len(), |vm| {
                let value = match key {
                    _ if conversion.letter == '%' => return Ok("%".into()),
                    Some(key) => vm.item(operand, &key.into())?,
                    None => input.value()?,
                };
                vm.convert(&conversion, &value)
            })?;
            is_unicode |= piece.is_unicode();
            self.append(&mut out, piece.text()?)?;
        }
        if input.used < input.values.len() && !is_mapping {
            return raise!(
                TypeError,
                "not all arguments converted during string formatting"
            );
        }
        Ok(Object::string(out, is_unicode))
    }

    fn convert(&mut self, conversion: &Conversion, value: &Object) -> Outcome {
        self.reserve(conversion.width)?;
        let text = match conversion.letter {
            's' => Object::Str(self.display(value)?),
            'r' => self.repr(value)?.into(),
            'c' if value.as_str().is_some() => value.clone(),
            'c' => match u32::try_from(value.integer()?)
                .ok()
                .and_then(char::from_u32)
            {
                Some(character) => Object::string(character, character > '\u{ff}'),
                None => return raise!(OverflowError, "%c arg not in range"),
            },
            'd' | 'i' | 'u' | 'o' | 'x' | 'X' | 'e' | 'E' | 'f' | 'F' | 'g' | 'G' => {
                return self.convert_number(conversion, value).map(Object::from);
            }
            other => {
                return raise!(
                    ValueError,
                    "unsupported format character '{other}' ({:#x})",
                    u32::from(other)
                );
            }
        };
        let shown = text
            .text()?
            .characters(0..conversion.precision.unwrap_or(usize::MAX));
        Ok(Object::string(conversion.pad(shown), text.is_unicode()))
    }

    fn convert_number(&mut self, conversion: &Conversion, value: &Object) -> Outcome<String> {
        let Conversion {
            flags,
            precision,
            letter,
            ..
        } = *conversion;
        if !value.is_number() && !value.is_instance() {
            return value.expected("a number");
        }
        if precision > Some(MAX_NUMBER_PRECISION) {
            return raise!(
                OverflowError,
                "formatted number is too long (precision too large?)"
            );
        }
        let is_alternate = flags.contains('#');
        let (is_negative, prefix, digits) = match letter.to_ascii_lowercase() {
            style @ ('e' | 'f' | 'g') => {
                let value = self.convert_to_float(value)?;
                (
                    value.is_sign_negative(),
                    "",
                    printf(value.abs(), style, precision.unwrap_or(6), is_alternate),
                )
            }
            style => {
                let value = self.convert_to_integer(value)?;
                self.reserve_bits(value.bits())?;
                let (radix, prefix) = match style {
                    'x' => (16, "0x"),
                    'o' if value.bits() > 0 => (8, "0"),
                    _ => (10, ""),
                };
                let digits = format!(
                    "{:0>1$}",
                    value.magnitude().to_str_radix(radix),
                    precision.unwrap_or(0)
                );
                (
                    value.is_negative(),
                    if is_alternate { prefix } else { "" },
                    digits,
                )
            }
        };
        let sign = if is_negative {
            "-"
        } else {
            ["+", " "]
                .into_iter()
                .find(|sign| flags.contains(sign))
                .unwrap_or("")
        };
        let zeros = if flags.contains('0') && !conversion.is_left_aligned {
            conversion
                .width
                .saturating_sub(sign.len() + prefix.len() + digits.len())
        } else {
            0
        };
        let text = conversion.pad(&[sign, prefix, &"0".repeat(zeros), &digits].concat());
        Ok(if letter.is_ascii_uppercase() {
            text.to_ascii_uppercase()
        } else {
            text
        })
    }
}

impl Conversion<'_> {
    fn pad(&self, text: &str) -> String {
        let spaces = " ".repeat(self.width.saturating_sub(text.chars().count()));
        if self.is_left_aligned {
            [text, &spaces].concat()
        } else {
            spaces + text
        }
    }
}
