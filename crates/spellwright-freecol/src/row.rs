//! One fact about a level: a starting unit, or an amount that a tile gives.

use std::collections::BTreeMap;
use std::fmt;

use spellwright_source::Location;

/// What a row is about. The order is that of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// What a tile gives as a colony's centre.
    Centre,
    /// A nation type's starting unit.
    Unit,
    /// What a tile gives a worker.
    Worked,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Centre => "center",
            Self::Unit => "unit",
            Self::Worked => "worked",
        })
    }
}

/// What identifies a row within a level.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    /// Its kind.
    pub kind: Kind,
    /// The tile type or nation type.
    pub subject: String,
    /// The goods type or the unit's slot.
    pub item: String,
}

/// What a row says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// An amount of goods, before any bonus.
    Amount(i32),
    /// A unit.
    Unit {
        /// Its type.
        unit_type: String,
        /// Its role, in full.
        role: String,
    },
}

/// One fact, and how it came about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// What it is about.
    pub key: Key,
    /// What it says.
    pub value: Value,
    /// The element that gave the value.
    pub source: Location,
    /// The other entries for the same thing.
    pub losers: Vec<Loser>,
}

/// An entry that does not count at a level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loser {
    /// The goods type or slot that it is for.
    pub item: String,
    /// What it says.
    pub value: Value,
    /// Where it stands.
    pub source: Location,
    /// Why it lost, in words.
    pub why: String,
}

impl Row {
    /// Its kind, subject and item, and then its amount or its unit type and role.
    #[doc(hidden)]
    pub fn fields(&self) -> Vec<String> {
        let Key {
            kind,
            subject,
            item,
        } = self.key.clone();
        let mut fields = vec![kind.to_string(), subject, item];
        match self.value.clone() {
            Value::Amount(amount) => fields.push(amount.to_string()),
            Value::Unit { unit_type, role } => fields.extend([unit_type, role]),
        }
        fields
    }
}

/// A row that is not the same in two lists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// The row.
    pub key: Key,
    /// Its value in the first list, if it is there.
    pub before: Option<Value>,
    /// Its value in the second.
    pub after: Option<Value>,
}

/// The rows that differ, in order.
pub fn differences(before: &[Row], after: &[Row]) -> Vec<Difference> {
    let mut sides: BTreeMap<&Key, [Option<&Value>; 2]> = BTreeMap::new();
    for (side, rows) in [before, after].into_iter().enumerate() {
        for row in rows {
            sides.entry(&row.key).or_default()[side] = Some(&row.value);
        }
    }
    let differing = sides
        .into_iter()
        .filter(|(_, [before, after])| before != after);
    differing
        .map(|(key, [before, after])| Difference {
            key: key.clone(),
            before: before.cloned(),
            after: after.cloned(),
        })
        .collect()
}
