//! Caster prerequisites and effect filters, as data.
//!
//! A [`Condition`] pairs a property of an entity with what is demanded of it. The same value is
//! evaluated and worded, and two conditions on one property can be compared.

pub(crate) mod caster_tags;
mod declare;
pub(crate) mod filter_tags;
mod noun_phrase;
pub(crate) mod properties;
pub(crate) mod state_tags;
mod subject;
mod wording;

pub(crate) use declare::{ConditionTag, Test, gather};
pub(crate) use noun_phrase::NounPhrase;
use properties::{Attribute, Collection, Cost, Fact, Label, Measure, Quantity};
pub(crate) use subject::{Caster, Scene, Subject};

use std::ops::RangeInclusive;

use crate::{ConditionArray, Standing};

/// Something that holds of an entity or does not.
#[derive(Debug)]
pub(crate) enum Condition {
    /// The fact is as given.
    Is(&'static Fact, bool),
    /// The attribute is one of these. `None` is "has none".
    OneOf(&'static Attribute, Vec<Option<u32>>),
    /// The attribute is none of these.
    NoneOf(&'static Attribute, Vec<Option<u32>>),
    /// The collection has the required ids and lacks the forbidden ones.
    Has(&'static Collection, ConditionArray),
    /// The collection has one of these.
    HasAny(&'static Collection, Vec<u32>),
    /// The quantity reaches this.
    AtLeast(&'static Quantity, i32),
    /// The measure, for this item, lies within the bounds.
    Within(&'static Measure, u32, RangeInclusive<i32>),
    /// The label with this id is as given.
    Labelled(&'static Label, String, bool),
    /// The owner stands in none of these ways to the caster. `None` is "has no owner".
    Spares(Vec<Option<Standing>>),
}

/// A condition in its place in a spell.
#[derive(Debug)]
pub(crate) struct Check {
    pub condition: Condition,
    pub weight: Weight,
}

/// What a check means for a spell besides passing or failing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weight {
    /// Its failure is one that passes, so the spell may be shown as disabled.
    pub passing: bool,
    /// It is the price in gold, which is tested again when a delayed spell lands.
    pub is_cost: bool,
    /// It is about what a unit is, not where or when: all that pass such checks count as casters.
    pub innate: bool,
    /// It passes, but `PyAlternateReq` cannot waive it.
    pub firm: bool,
    /// It holds for every spell that does not say otherwise, so help text leaves it out.
    pub implied: bool,
}

impl Condition {
    pub fn holds(&self, subject: &Subject) -> bool {
        match self {
            Self::Is(fact, wanted) => (fact.holds)(subject) == *wanted,
            Self::OneOf(attribute, ids) => ids.contains(&(attribute.read)(subject)),
            Self::NoneOf(attribute, ids) => !ids.contains(&(attribute.read)(subject)),
            Self::Has(collection, array) => array.check_with(|id| (collection.has)(subject, id)),
            Self::HasAny(collection, ids) => ids.iter().any(|&id| (collection.has)(subject, id)),
            Self::AtLeast(quantity, least) => {
                (quantity.read)(subject) >= (quantity.scale)(&subject.scene, *least)
            }
            Self::Within(measure, item, bounds) => bounds.contains(&(measure.read)(subject, *item)),
            Self::Labelled(label, id, wanted) => (label.holds)(subject, id) == *wanted,
            Self::Spares(spared) => !spared.contains(&subject.standing()),
        }
    }

    /// The order in which to try conditions: lowest first.
    fn priority(&self) -> (bool, Cost) {
        // Few units are of a given type or have a given promotion, and most pass everything else.
        let (selective, cost) = match self {
            Self::Is(fact, _) => (false, fact.cost),
            Self::OneOf(attribute, _) => (true, attribute.cost),
            Self::NoneOf(attribute, _) => (false, attribute.cost),
            Self::Has(collection, array) => (array.iter().any(|(_, must)| must), collection.cost),
            Self::HasAny(collection, _) => (true, collection.cost),
            Self::Within(..) => (false, Cost::Search),
            Self::AtLeast(..) | Self::Labelled(..) | Self::Spares(_) => (false, Cost::Lookup),
        };
        (!selective || cost == Cost::Search, cost)
    }
}

impl Check {
    /// A check that no tag asks for.
    pub fn implied(fact: &'static Fact, wanted: bool) -> Self {
        let weight = Weight {
            implied: true,
            ..Weight::default()
        };
        Self {
            condition: Condition::Is(fact, wanted),
            weight,
        }
    }

    pub fn innate(mut self) -> Self {
        self.weight.innate = true;
        self
    }

    /// Puts the cheap and selective checks first.
    pub fn sort(checks: &mut [Self]) {
        checks.sort_by_key(|check| check.condition.priority());
    }
}
