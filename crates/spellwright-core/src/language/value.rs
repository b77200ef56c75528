//! What a tag is set to, and how that is read from text.

use super::{Tag, ValueType};
use crate::suggest::{did_you_mean, nearest, sure_correction};
use crate::words::or_list;
use crate::{Family, Names};

/// The value of a tag. Ids are indices into the family of the tag's [`ValueType`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// The tag is empty or `NONE`. As a difficulty override, this switches the tag off.
    Absent,
    /// A number, or a flag as 0 or 1.
    Number(i32),
    /// Text, a Python expression or a fixed word.
    Text(String),
    /// One id or a list of them. `None` is "has none" or "remove it".
    Ids(Vec<Option<u32>>),
}

/// Text that a tag cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct ValueError {
    /// A stable name for the kind of mistake.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// What was surely meant in place of the text.
    pub correction: Option<String>,
}

impl Tag {
    /// Reads this tag's value. In text, the ids of a list are separated by spaces.
    pub fn parse(&self, text: &str, names: &mut Names) -> Result<Value, ValueError> {
        let text = text.trim();
        let names_nothing = text == "NONE";
        match self.value_type {
            _ if text.is_empty() => Ok(Value::Absent),
            ValueType::IdOrNone(family) => Ok(Value::Ids(vec![parse_id(text, family, names)?])),
            ValueType::Ids {
                family,
                allows_none,
                ..
            } => {
                let ids = text
                    .split_whitespace()
                    .map(|word| parse_id(word, family, names));
                let mut ids = ids.collect::<Result<Vec<_>, _>>()?;
                ids.retain(|id| allows_none || id.is_some());
                Ok(if ids.is_empty() {
                    Value::Absent
                } else {
                    Value::Ids(ids)
                })
            }
            _ if names_nothing => Ok(Value::Absent),
            ValueType::Id(family) => {
                let id = parse_id(text, family, names)?;
                Ok(id.map_or(Value::Absent, |id| Value::Ids(vec![Some(id)])))
            }
            ValueType::Flag => self.parse_flag(text),
            ValueType::Number { min, max } => self.parse_number(text, min, max),
            ValueType::Word(words) => self.parse_word(text, words),
            ValueType::Text | ValueType::Python => Ok(Value::Text(text.to_owned())),
        }
    }

    /// Holds a number that was not read from text to this tag's bounds.
    pub(crate) fn check(&self, value: &Value) -> Result<(), ValueError> {
        match (self.value_type, value) {
            (ValueType::Number { min, max }, Value::Number(number)) => {
                self.parse_number(&number.to_string(), min, max).map(drop)
            }
            _ => Ok(()),
        }
    }

    fn parse_flag(&self, text: &str) -> Result<Value, ValueError> {
        match text.to_ascii_lowercase().as_str() {
            "0" | "false" => Ok(Value::Number(0)),
            "1" | "true" => Ok(Value::Number(1)),
            _ => Err(self.refuse(text, "0 or 1")),
        }
    }

    fn parse_number(&self, text: &str, min: i32, max: i32) -> Result<Value, ValueError> {
        let number = text
            .parse()
            .ok()
            .filter(|number| (min..=max).contains(number));
        number.map(Value::Number).ok_or_else(|| match (min, max) {
            (i32::MIN, i32::MAX) => self.refuse(text, "a whole number"),
            (_, i32::MAX) => self.refuse(text, &format!("a whole number of {min} or more")),
            _ => self.refuse(text, &format!("a whole number from {min} to {max}")),
        })
    }

    fn parse_word(&self, text: &str, words: &[&str]) -> Result<Value, ValueError> {
        if words.contains(&text) {
            return Ok(Value::Text(text.to_owned()));
        }
        let prefix = words
            .first()
            .and_then(|word| word.split_inclusive('_').next());
        let guesses = nearest(text, words.iter().copied(), prefix.unwrap_or_default());
        Err(ValueError {
            help: did_you_mean(&guesses),
            correction: sure_correction(text, &guesses, prefix.unwrap_or_default()),
            ..self.refuse(text, &or_list(words))
        })
    }

    fn refuse(&self, text: &str, wanted: &str) -> ValueError {
        let message = format!("`{}` must be {wanted}, not `{text}`", self.name);
        ValueError {
            code: "bad-value",
            message,
            help: None,
            correction: None,
        }
    }
}

/// `NONE`, `NO_FEATURE` and `FEATURE_NONE` name nothing, unless the mod defines such an id.
fn parse_id(text: &str, family: Family, names: &mut Names) -> Result<Option<u32>, ValueError> {
    let stem = family.prefix().trim_end_matches('_');
    let spelt_as_none = text == "NONE"
        || text.strip_prefix("NO_") == Some(stem)
        || text.strip_suffix("_NONE") == Some(stem);
    if spelt_as_none && names.index(family, text).is_none() {
        return Ok(None);
    }
    names
        .resolve_index(family, text)
        .map(Some)
        .map_err(|unknown| ValueError {
            code: "undefined-id",
            message: unknown.to_string(),
            help: unknown.hint(),
            correction: unknown.correction(),
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Scope;

    fn parse(tag: &str, text: &str) -> Result<Value, String> {
        let mut names = Names::default();
        names.define(Family::Feature, "FEATURE_FOREST", None);
        let tag = Scope::Effect.tag(tag).unwrap();
        tag.parse(text, &mut names).map_err(|error| error.message)
    }

    #[test]
    fn none_removes_a_feature_but_switches_a_terrain_off() {
        for none in ["NONE", "NO_FEATURE", "FEATURE_NONE"] {
            assert_eq!(parse("ConvertFeature", none), Ok(Value::Ids(vec![None])));
        }
        assert_eq!(parse("ConvertTerrain", "NONE"), Ok(Value::Absent));
        assert_eq!(parse("ConvertFeature", " "), Ok(Value::Absent));
    }

    #[test]
    fn none_stays_only_in_lists_of_what_a_tile_can_lack() {
        let both = Value::Ids(vec![Some(0), None]);
        assert_eq!(
            parse("FeatureOrPrereqs", "FEATURE_FOREST NO_FEATURE"),
            Ok(both)
        );
        assert_eq!(parse("AddPromotion", "NONE"), Ok(Value::Absent));
    }

    #[test]
    fn numbers_are_never_guessed() {
        assert_eq!(parse("iChangePopulation", "+2"), Ok(Value::Number(2)));
        let message = "`iSuccessChance` must be a whole number from 0 to 100, not `0.5`";
        assert_eq!(parse("iSuccessChance", "0.5").unwrap_err(), message);
        assert_eq!(
            parse("bKill", "yes").unwrap_err(),
            "`bKill` must be 0 or 1, not `yes`"
        );
    }
}
