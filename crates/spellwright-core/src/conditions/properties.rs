//! What conditions can ask about an entity. Each property knows how to read and to word itself.
//!
//! In wordings, `{}` stands for the ids or the number, and the sentence's subject is left out.

pub(crate) mod measures;
pub(crate) mod owner;
pub(crate) mod place;
pub(crate) mod stack;
pub(crate) mod states;
pub(crate) mod unit;

use super::{Scene, Subject};
use crate::Family;
use crate::language::Tag;

/// How much work it is to read a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cost {
    /// A field of the entity.
    Field,
    /// A call to the world, or a pass over the unit's promotions.
    Lookup,
    /// Several calls to the world.
    Search,
}

/// Something that is true or false.
#[derive(Debug)]
pub(crate) struct Fact {
    pub holds: fn(&Subject) -> bool,
    pub cost: Cost,
    pub yes: &'static str,
    pub no: &'static str,
}

/// Something that is one id, or none.
#[derive(Debug)]
pub(crate) struct Attribute {
    pub family: Family,
    pub read: fn(&Subject) -> Option<u32>,
    pub cost: Cost,
    pub wording: Wording,
}

/// Something that is a set of ids.
#[derive(Debug)]
pub(crate) struct Collection {
    pub family: Family,
    pub has: fn(&Subject, u32) -> bool,
    pub cost: Cost,
    pub wording: Wording,
}

/// Something that is a number.
#[derive(Debug)]
pub(crate) struct Quantity {
    pub read: fn(&Subject) -> i32,
    /// Turns the number as written into the one that applies in this game.
    pub scale: fn(&Scene, i32) -> i32,
    /// "level {}", "{} gold".
    pub amount: &'static str,
}

/// A number that may be bounded from both sides.
#[derive(Debug)]
pub(crate) struct Measure {
    /// Reads it, given the index of its item.
    pub read: fn(&Subject, u32) -> i32,
    /// The tag that says which of several it is about.
    pub item: Option<&'static Tag>,
    /// "has {} damage", where `{item}` stands for its item.
    pub phrase: &'static str,
}

/// Something that is true or false for an id from outside the catalog.
#[derive(Debug)]
pub(crate) struct Label {
    pub holds: fn(&Subject, &str) -> bool,
    pub yes: &'static str,
    pub no: &'static str,
}

/// How to say that a subject has some ids or lacks them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wording {
    Phrases {
        yes: &'static str,
        no: &'static str,
        /// What a caster is told when it lacks them.
        needs: &'static str,
    },
    /// A tile has them, and a unit or city stands on a tile with them.
    OfTile,
}
