//! The declaration of one tag.

use crate::Family;

/// One tag of the spell language.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag {
    /// Its name in XML.
    pub name: &'static str,
    /// Other spellings that mean exactly the same.
    pub aliases: &'static [&'static str],
    /// What it holds.
    pub value_type: ValueType,
    /// What a flag or number is when absent. `None` where absence has a meaning of its own.
    pub default: Option<i32>,
    /// Whether it is spellwright's addition to the proposal that the language comes from.
    pub is_addition: bool,
    /// The tags whose working it modifies. Without one of them beside it, it does nothing.
    pub modifies: &'static [&'static str],
    /// What it does, in one sentence.
    pub help: &'static str,
}

/// What a tag holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueType {
    /// 0 or 1.
    Flag,
    /// A whole number within bounds.
    Number {
        /// The least value.
        min: i32,
        /// The greatest value.
        max: i32,
    },
    /// Text that the engine keeps but does not read: a text key, a path, a sound.
    Text,
    /// A Python expression.
    Python,
    /// One of a few fixed words.
    Word(&'static [&'static str]),
    /// One id. `NONE` means that the tag is absent.
    Id(Family),
    /// One id, or `NONE` for "remove it".
    IdOrNone(Family),
    /// A list of ids, one per child element.
    Ids {
        /// The family of the ids.
        family: Family,
        /// The name of the child elements.
        item: &'static str,
        /// Whether `NONE` stands for "has none".
        allows_none: bool,
    },
}

impl Tag {
    pub(crate) const fn new(name: &'static str, value_type: ValueType, help: &'static str) -> Self {
        Self {
            name,
            aliases: &[],
            value_type,
            default: None,
            is_addition: false,
            modifies: &[],
            help,
        }
    }

    pub(crate) const fn flag(name: &'static str, help: &'static str) -> Self {
        Self::new(name, ValueType::Flag, help).by_default(Some(0))
    }

    pub(crate) const fn number(name: &'static str, help: &'static str) -> Self {
        Self::new(
            name,
            ValueType::Number {
                min: i32::MIN,
                max: i32::MAX,
            },
            help,
        )
        .by_default(Some(0))
    }

    pub(crate) const fn text(name: &'static str, help: &'static str) -> Self {
        Self::new(name, ValueType::Text, help)
    }

    pub(crate) const fn python(name: &'static str, help: &'static str) -> Self {
        Self::new(name, ValueType::Python, help)
    }

    pub(crate) const fn id(name: &'static str, family: Family, help: &'static str) -> Self {
        Self::new(name, ValueType::Id(family), help)
    }

    pub(crate) const fn id_or_none(name: &'static str, family: Family, help: &'static str) -> Self {
        Self::new(name, ValueType::IdOrNone(family), help)
    }

    pub(crate) const fn ids(
        name: &'static str,
        family: Family,
        item: &'static str,
        help: &'static str,
    ) -> Self {
        // These are the fields of a tile that can be empty.
        let allows_none = matches!(
            family,
            Family::Feature | Family::Improvement | Family::Bonus
        );
        Self::new(
            name,
            ValueType::Ids {
                family,
                item,
                allows_none,
            },
            help,
        )
    }

    pub(crate) const fn by_default(mut self, default: Option<i32>) -> Self {
        self.default = default;
        self
    }

    pub(crate) const fn between(mut self, min: i32, max: i32) -> Self {
        self.value_type = ValueType::Number { min, max };
        self
    }

    pub(crate) const fn at_least(self, min: i32) -> Self {
        self.between(min, i32::MAX)
    }

    pub(crate) const fn ours(mut self) -> Self {
        self.is_addition = true;
        self
    }

    pub(crate) const fn modifying(mut self, tags: &'static [&'static str]) -> Self {
        self.modifies = tags;
        self
    }

    pub(crate) const fn also(mut self, aliases: &'static [&'static str]) -> Self {
        self.aliases = aliases;
        self
    }

    /// Its name and its aliases.
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}
