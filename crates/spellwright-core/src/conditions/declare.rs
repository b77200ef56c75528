//! From tags to conditions.

use std::ptr;

use super::properties::{Attribute, Collection, Fact, Label, Measure, Quantity};
use super::{Check, Condition, Weight};
use crate::language::{DefinitionError, Settings, Tag};
use crate::{ConditionArray, Names, Standing};

/// A tag that sets a condition.
#[derive(Debug)]
pub(crate) struct ConditionTag {
    pub tag: Tag,
    pub tests: [Option<Test>; 3],
    weight: Weight,
}

/// What a [`ConditionTag`] demands, given its value.
#[derive(Debug)]
pub(crate) enum Test {
    /// When the flag is 1, the fact must be as given.
    IfSet(&'static Fact, bool),
    /// When the flag is 0, the fact must be as given.
    IfClear(&'static Fact, bool),
    /// When the tag names an id, the fact must be as given.
    IfGiven(&'static Fact, bool),
    /// When the flag is 1, owners of this standing are spared.
    Spare(Option<Standing>),
    OneOf(&'static Attribute),
    NoneOf(&'static Attribute),
    HasAll(&'static Collection),
    HasNone(&'static Collection),
    HasAny(&'static Collection),
    /// When the number is positive, the quantity must reach it.
    AtLeast(&'static Quantity),
    NotBelow(&'static Measure),
    NotAbove(&'static Measure),
    /// When the tag has text, the label must be as given.
    Labelled(&'static Label, bool),
}

impl ConditionTag {
    pub const fn new(tag: Tag, test: Test) -> Self {
        Self {
            tag,
            tests: [Some(test), None, None],
            weight: Weight {
                passing: false,
                is_cost: false,
                innate: false,
                firm: false,
                implied: false,
            },
        }
    }

    /// The same tag with a further demand.
    pub const fn and(mut self, test: Test) -> Self {
        let free = if self.tests[1].is_none() { 1 } else { 2 };
        self.tests[free] = Some(test);
        self
    }

    pub const fn passing(mut self) -> Self {
        self.weight.passing = true;
        self
    }

    pub const fn cost(mut self) -> Self {
        self.weight.is_cost = true;
        self
    }

    pub const fn innate(mut self) -> Self {
        self.weight.innate = true;
        self
    }

    pub const fn firm(mut self) -> Self {
        self.weight.firm = true;
        self
    }

    pub const fn implied(mut self) -> Self {
        self.weight.implied = true;
        self
    }
}

/// The checks that `settings` ask for. Tags about the same property join in one condition.
pub(crate) fn gather<'a>(
    tags: impl Iterator<Item = &'a ConditionTag>,
    settings: &Settings,
    names: &Names,
) -> Result<Vec<Check>, DefinitionError> {
    let mut checks: Vec<(Check, &Tag)> = Vec::new();
    for ConditionTag { tag, tests, weight } in tags {
        for condition in tests
            .iter()
            .flatten()
            .filter_map(|test| test.condition(tag, settings, names))
        {
            if let Some((_, other)) = checks
                .iter()
                .find(|(it, _)| it.weight == *weight && it.condition.excludes(&condition))
            {
                return Err(DefinitionError {
                    code: "conflicting-lists",
                    message: format!("`{}` cannot be used beside `{}`", tag.name, other.name),
                    help: "list either what is allowed or what is blocked".to_owned(),
                    origin: settings.get(tag).map_or(0, |setting| setting.origin),
                });
            }
            let mut alike = checks
                .iter_mut()
                .filter(|(check, _)| check.weight == *weight);
            if !alike.any(|(check, _)| check.condition.absorb(&condition)) {
                checks.push((
                    Check {
                        condition,
                        weight: *weight,
                    },
                    tag,
                ));
            }
        }
    }
    Ok(checks.into_iter().map(|(check, _)| check).collect())
}

impl Test {
    fn condition(&self, tag: &Tag, settings: &Settings, names: &Names) -> Option<Condition> {
        let number = settings.number(tag);
        let ids = Some(settings.indices(tag)).filter(|ids| !ids.is_empty());
        let array = |collection: &'static Collection, must_have| {
            let ids = ids?.iter().flatten();
            let highest = ids.clone().max().map_or(0, |id| id.saturating_add(1));
            let mut array = ConditionArray::new(names.count(collection.family).max(highest));
            ids.clone()
                .try_for_each(|&id| array.insert(id, must_have))
                .ok()?;
            Some(Condition::Has(collection, array))
        };
        let within = |measure: &'static Measure, bounds| {
            settings.get(tag)?;
            let item = measure
                .item
                .map_or(Some(0), |it| *settings.indices(it).first()?)?;
            Some(Condition::Within(measure, item, bounds))
        };
        match *self {
            Self::NotBelow(measure) => within(measure, number..=i32::MAX),
            Self::NotAbove(measure) => within(measure, i32::MIN..=number),
            Self::Labelled(label, wanted) => Some(Condition::Labelled(
                label,
                settings.text(tag)?.to_owned(),
                wanted,
            )),
            Self::IfSet(fact, wanted) => (number != 0).then_some(Condition::Is(fact, wanted)),
            Self::IfClear(fact, wanted) => (number == 0).then_some(Condition::Is(fact, wanted)),
            Self::IfGiven(fact, wanted) => ids.map(|_| Condition::Is(fact, wanted)),
            Self::Spare(standing) => (number != 0).then(|| Condition::Spares(vec![standing])),
            Self::OneOf(attribute) => Some(Condition::OneOf(attribute, ids?.to_vec())),
            Self::NoneOf(attribute) => Some(Condition::NoneOf(attribute, ids?.to_vec())),
            Self::HasAll(collection) => array(collection, true),
            Self::HasNone(collection) => array(collection, false),
            Self::HasAny(collection) => Some(Condition::HasAny(
                collection,
                ids?.iter().flatten().copied().collect(),
            )),
            Self::AtLeast(quantity) => (number > 0).then_some(Condition::AtLeast(quantity, number)),
        }
    }
}

impl Condition {
    /// An allow list and a block list on one attribute: the second could add nothing.
    fn excludes(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::OneOf(a, _), Self::NoneOf(b, _)) | (Self::NoneOf(a, _), Self::OneOf(b, _)) => {
                ptr::eq(*a, *b)
            }
            _ => false,
        }
    }

    /// Takes in a condition on the same property, if the two can be one.
    fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::OneOf(a, ids), Self::OneOf(b, more)) if ptr::eq(*a, *b) => ids.extend(more),
            (Self::Within(a, _, bounds), Self::Within(b, _, more)) if ptr::eq(*a, *b) => {
                *bounds = *bounds.start().max(more.start())..=*bounds.end().min(more.end());
            }
            (Self::Spares(spared), Self::Spares(more)) => spared.extend(more),
            (Self::Has(a, array), Self::Has(b, more)) if ptr::eq(*a, *b) => {
                // An id both required and forbidden stays two conditions, of which one must fail.
                let mut joined = array.clone();
                if more
                    .iter()
                    .try_for_each(|(id, must)| joined.insert(id, must))
                    .is_err()
                {
                    return false;
                }
                *array = joined;
            }
            _ => return false,
        }
        true
    }
}
