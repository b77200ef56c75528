//! The tags of a spell or an effect that hold at one difficulty level, by their names.

use super::Spell;
use crate::language::{Setting, Settings, Value};
use crate::{HandicapId, Id, difficulty};

/// The tags in force. One that is not written has no value here, whatever its default.
pub struct Written<'a>(Settings<'a>);

impl Spell {
    /// The spell's own tags.
    #[doc(hidden)]
    pub fn written(&self, level: Option<HandicapId>) -> Written<'_> {
        Written(Settings::at(&self.definition.settings, level))
    }

    /// The tags of each of its effects, in order.
    #[doc(hidden)]
    pub fn written_effects(&self, level: Option<HandicapId>) -> Vec<Written<'_>> {
        let effects = difficulty::resolve(&self.definition.effects, level.as_ref());
        effects
            .into_iter()
            .map(|it| Written(Settings::at(&it.settings, level)))
            .collect()
    }
}

impl<'a> Written<'a> {
    fn value(&self, tag: &str) -> Option<&'a Value> {
        self.0
            .iter()
            .find(|it| it.tag.name == tag)
            .map(|it: &Setting| &it.value)
    }

    /// A number, or a flag as 0 or 1.
    pub fn number(&self, tag: &str) -> Option<i32> {
        match self.value(tag)? {
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// Whether a flag is written and on.
    pub fn is_on(&self, tag: &str) -> bool {
        self.number(tag).is_some_and(|it| it != 0)
    }

    /// Text, a Python expression or a fixed word.
    pub fn text(&self, tag: &str) -> Option<&'a str> {
        match self.value(tag)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The ids in a tag, which must be of the family `I`.
    pub fn ids<I: Id>(&self, tag: &str) -> Vec<I> {
        match self.value(tag) {
            Some(Value::Ids(ids)) => ids.iter().flatten().copied().map(I::from_index).collect(),
            _ => Vec::new(),
        }
    }
}
