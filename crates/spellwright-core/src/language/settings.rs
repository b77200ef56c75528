//! The tags that are in force at one difficulty level.

use super::{Setting, Tag, Value};
use crate::{HandicapId, Id, difficulty};

/// The settings of a spell or effect after overrides, without those that only repeat a default.
pub(crate) struct Settings<'a>(Vec<&'a Setting>);

impl<'a> Settings<'a> {
    pub fn at(written: &'a [Setting], level: Option<HandicapId>) -> Self {
        let mut in_force = difficulty::resolve(written, level.as_ref());
        in_force.retain(|setting| !setting.is_default());
        Self(in_force)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a Setting> {
        self.0.iter().copied()
    }

    pub fn get(&self, tag: &Tag) -> Option<&'a Setting> {
        self.iter().find(|setting| setting.tag.name == tag.name)
    }

    /// A number that was given and is not the default.
    pub fn given_number(&self, tag: &Tag) -> Option<i32> {
        match self.get(tag)?.value {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn number(&self, tag: &Tag) -> i32 {
        self.given_number(tag).or(tag.default).unwrap_or(0)
    }

    /// A number for which 0 would make no sense, so that 0 counts as absent.
    pub fn nonzero_number(&self, tag: &Tag) -> i32 {
        self.given_number(tag)
            .filter(|&number| number != 0)
            .or(tag.default)
            .unwrap_or(0)
    }

    pub fn flag(&self, tag: &Tag) -> bool {
        self.number(tag) != 0
    }

    pub fn text(&self, tag: &Tag) -> Option<&'a str> {
        match &self.get(tag)?.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn indices(&self, tag: &Tag) -> &'a [Option<u32>] {
        match self.get(tag).map(|setting| &setting.value) {
            Some(Value::Ids(indices)) => indices,
            _ => &[],
        }
    }

    /// The ids of a list that is not empty.
    pub fn ids<I: Id>(&self, tag: &Tag) -> Option<Vec<I>> {
        let ids: Vec<I> = self
            .indices(tag)
            .iter()
            .flatten()
            .copied()
            .map(I::from_index)
            .collect();
        (!ids.is_empty()).then_some(ids)
    }

    pub fn id<I: Id>(&self, tag: &Tag) -> Option<I> {
        self.id_or_none(tag).flatten()
    }

    /// `Some(None)` is "remove it".
    pub fn id_or_none<I: Id>(&self, tag: &Tag) -> Option<Option<I>> {
        self.indices(tag)
            .first()
            .map(|index| index.map(I::from_index))
    }
}
