//! The methods of `str` and `unicode` for case, padding and kinds of character.

use super::string::{is_space, like};
use super::{Native, native};
use crate::interpreter::{Interpreter, Outcome, raise};
use crate::object::{Object, Text};

pub(super) static METHODS: &[Native] =
    &[
        native("capitalize", 1, 1, |vm, a| {
            recase(vm, a, |previous, _| previous.is_none())
        }),
        native("lower", 1, 1, |vm, a| recase(vm, a, |_, _| false)),
        native("swapcase", 1, 1, |vm, a| {
            recase(vm, a, |_, character| character.is_lowercase())
        }),
        native("title", 1, 1, title),
        native("upper", 1, 1, |vm, a| recase(vm, a, |_, _| true)),
        native("isalnum", 1, 1, |_, a| every(a, char::is_alphanumeric)),
        native("isalpha", 1, 1, |_, a| every(a, char::is_alphabetic)),
        native("isdigit", 1, 1, |_, a| {
            every(a, |character| character.is_ascii_digit())
        }),
        native("isspace", 1, 1, |_, a| {
            every(a, |character| is_space(character, true))
        }),
        native("islower", 1, 1, |_, a| only_case(a, char::is_lowercase)),
        native("isupper", 1, 1, |_, a| only_case(a, char::is_uppercase)),
        native("istitle", 1, 1, |vm, a| {
            let (text, titled) = (a[0].text()?, title(vm, a)?);
            Ok((text.chars().any(|character| is_cased(text, character))
                && vm.equal(&a[0], &titled)?)
            .into())
        }),
        native("center", 2, 3, |vm, a| {
            pad(vm, a, |missing, width| missing / 2 + (missing & width & 1))
        }),
        native("ljust", 2, 3, |vm, a| pad(vm, a, |_, _| 0)),
        native("rjust", 2, 3, |vm, a| pad(vm, a, |missing, _| missing)),
        native("expandtabs", 1, 2, expand_tabs),
        native("zfill", 2, 2, |vm, a| {
            let text = a[0].text()?;
            let missing = width(&a[1])?.saturating_sub(text.length);
            vm.reserve(missing)?;
            let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
            Ok(like(a, [sign, &"0".repeat(missing), digits].concat()))
        }),
    ];

/// In a `str`, only ASCII has letters.
fn is_cased(text: &Text, character: char) -> bool {
    (text.is_unicode || character.is_ascii())
        && (character.is_lowercase() || character.is_uppercase())
}

/// `wants_upper` sees the previous character and the present one.
fn recase(
    vm: &mut Interpreter,
    a: &[Object],
    wants_upper: impl Fn(Option<char>, char) -> bool,
) -> Outcome {
    let text = a[0].text()?;
    vm.reserve(text.len())?;
    vm.steps(text.len() / 8)?;
    let mut previous = None;
    let change = |character: char| {
        let changed = match wants_upper(previous.replace(character), character) {
            _ if !is_cased(text, character) => None,
            true => Some(character.to_uppercase())
                .filter(|upper| upper.len() == 1)
                .and_then(|mut upper| upper.next()),
            false => character.to_lowercase().next(),
        };
        changed.unwrap_or(character)
    };
    Ok(like(a, text.chars().map(change).collect::<String>()))
}

fn title(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let text = a[0].text()?;
    recase(vm, a, |previous, _| {
        !previous.is_some_and(|previous| is_cased(text, previous))
    })
}

fn every(a: &[Object], test: fn(char) -> bool) -> Outcome {
    let text = a[0].text()?;
    Ok((!text.is_empty() && (text.is_unicode || text.is_ascii()) && text.chars().all(test)).into())
}

fn only_case(a: &[Object], test: fn(char) -> bool) -> Outcome {
    let text = a[0].text()?;
    let mut letters = text
        .chars()
        .filter(|&character| is_cased(text, character))
        .peekable();
    Ok((letters.peek().is_some() && letters.all(test)).into())
}

fn width(argument: &Object) -> Outcome<usize> {
    Ok(argument.integer()?.try_into().unwrap_or(0))
}

/// `on_left` says how much of what is missing from the width goes in front.
fn pad(vm: &mut Interpreter, a: &[Object], on_left: fn(usize, usize) -> usize) -> Outcome {
    let (text, width) = (a[0].text()?, width(&a[1])?);
    let fill = match a.get(2).map(Object::text).transpose()? {
        Some(fill) if fill.length != 1 => {
            return raise!(TypeError, "the fill must be exactly one character");
        }
        fill => fill.map_or(" ", |fill| fill.as_str()),
    };
    let missing = width.saturating_sub(text.length);
    vm.reserve(missing.saturating_mul(fill.len()))?;
    let left = on_left(missing, width);
    Ok(like(
        a,
        [
            &fill.repeat(left),
            text.as_str(),
            &fill.repeat(missing - left),
        ]
        .concat(),
    ))
}

fn expand_tabs(vm: &mut Interpreter, a: &[Object]) -> Outcome {
    let (text, stop) = (a[0].text()?, a.get(1).map_or(Ok(8), width)?);
    vm.reserve(text.matches('\t').count().saturating_mul(stop))?;
    let (mut out, mut column) = (String::new(), 0usize);
    for character in text.chars() {
        let (shown, count) = match character {
            '\t' => (' ', column.checked_rem(stop).map_or(0, |past| stop - past)),
            _ => (character, 1),
        };
        out.extend(std::iter::repeat_n(shown, count));
        column = if matches!(character, '\n' | '\r') {
            0
        } else {
            column + count
        };
    }
    Ok(like(a, out))
}
