//! What one answer says: an amount or a unit.

use spellwright_source::Diagnostic;

use super::glossary::fold;
use super::grid::Field;
use super::questions::Questions;
use crate::model::DEFAULT_ROLE;
use crate::{Key, Kind, Value};

/// No tile gives this much. A larger number is a slip, or a date as a spreadsheet stores it.
const LARGEST_AMOUNT: i32 = 999;

/// Whether a cell says nothing, or that its author does not know.
pub fn is_unanswered(field: &Field) -> bool {
    let text = field.text.to_lowercase();
    matches!(text.as_str(), "" | "?" | "n/a" | "unknown")
}

/// The value of a row at a level, as [`super::Observation`] has it.
pub fn read(
    field: &Field,
    key: &Key,
    level: usize,
    questions: &Questions,
) -> Result<Option<Value>, Diagnostic> {
    let in_rules = questions.in_rules(key, level);
    let is_none = matches!(fold(&field.text).as_str(), "none" | "nothing");
    if key.kind == Kind::Unit {
        let unit = (!is_none).then(|| unit(field, in_rules, questions));
        return unit.transpose();
    }
    let base = match questions.base.get(key) {
        Some(Value::Amount(base)) => *base,
        _ => 0,
    };
    let text = if is_none { "0" } else { &field.text };
    let amount = amount(text, base).map_err(|help| {
        let message = format!("`{}` is not an amount", field.text);
        Diagnostic::error("bad-amount", field.place.clone(), message).with_help(help)
    })?;
    Ok((amount != 0 || in_rules.is_some()).then_some(Value::Amount(amount)))
}

/// `2`, `2.0`, `2,0` or `base+2`. The error says what to write instead.
fn amount(text: &str, base: i32) -> Result<i32, String> {
    // An apostrophe is how one keeps a spreadsheet from making a number of something.
    let text = text.trim_start_matches('\'').to_lowercase();
    let amount = match text.strip_prefix("base").map(str::trim_start) {
        Some("") => Some(base),
        Some(change) => match change.split_at_checked(1) {
            Some(("+", more)) => whole_number(more.trim()).map(|it| base.saturating_add(it)),
            Some(("-", less)) => whole_number(less.trim()).map(|it| base.saturating_sub(it)),
            _ => None,
        },
        None if text.starts_with(['+', '-']) && whole_number(&text[1..]).is_some() => {
            return Err(format!(
                "write the whole amount, or `base{text}` for a change to the rules' general amount"
            ));
        }
        None => whole_number(&text),
    };
    let amount = amount.filter(|it| (0..=LARGEST_AMOUNT).contains(it));
    amount.ok_or_else(|| {
        format!("write a whole number from 0 to {LARGEST_AMOUNT}, or leave the cell empty")
    })
}

fn whole_number(text: &str) -> Option<i32> {
    let (digits, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    // `1,000` is one in some countries and a thousand in others.
    let is_whole = decimals.bytes().all(|it| it == b'0') && decimals.len() != 3;
    let is_plain = digits.bytes().all(|it| it.is_ascii_digit());
    digits.parse().ok().filter(|_| is_whole && is_plain)
}

/// `Free Colonist (Pioneer)`. Without a role, the unit has that of the one in the rules.
fn unit(
    field: &Field,
    in_rules: Option<&Value>,
    questions: &Questions,
) -> Result<Value, Diagnostic> {
    let (unit_types, roles) = (&questions.unit_types, &questions.roles);
    let unit = |unit_type: &str, role: &str| Value::Unit {
        unit_type: unit_type.to_owned(),
        role: role.to_owned(),
    };
    if let Some(unit_type) = unit_types.get(&field.text) {
        return Ok(match in_rules {
            Some(Value::Unit { role, .. }) => unit(unit_type, role),
            _ => unit(unit_type, DEFAULT_ROLE),
        });
    }
    let text = field.text.as_str();
    let halves = text.rsplit_once(['(', '/', ',']).or_else(|| {
        let at_last_space = text.rsplit_once(' ');
        at_last_space.filter(|(unit_type, _)| unit_types.get(unit_type).is_some())
    });
    let (unit_type, role) = halves.unwrap_or((text, ""));
    Ok(unit(
        unit_types.find(unit_type.trim(), &field.place)?,
        roles.find(role.trim_end_matches(')').trim(), &field.place)?,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_read_as_spreadsheets_write_it() {
        for text in ["2", "2.0", "2,00", "02", "'2", "Base - 1", "base-1,0"] {
            assert_eq!(amount(text, 3), Ok(2), "{text}");
        }
        assert_eq!(["base", "base+2"].map(|it| amount(it, 3)), [Ok(3), Ok(5)]);
    }

    #[test]
    fn a_doubtful_amount_is_refused() {
        let doubtful = "2.5 1,000 +2 -1 - 2-3 2-Mar 46023 99999999999 base-4 base+-1 baseé two";
        for text in doubtful.split(' ') {
            assert!(amount(text, 3).is_err(), "{text}");
        }
    }
}
