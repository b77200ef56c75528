//! How people point at a unit.

use std::fmt;
use std::str::FromStr;

use spellwright_core::{Pos, UnitId, World};

/// The Nth unit on a tile, written `X,Y:N`. A scenario stacks its units in file order.
///
/// ```
/// use spellwright_civ4::scenario::UnitAddress;
///
/// assert_eq!("67,30".parse::<UnitAddress>().unwrap().to_string(), "67,30:1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct UnitAddress {
    /// The tile.
    pub at: Pos,
    /// The place in the tile's stack, from 1.
    pub number: usize,
}

/// A text that is not a [`UnitAddress`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a unit's address: write X,Y or X,Y:N, where N counts from 1")]
pub struct AddressError(String);

impl UnitAddress {
    /// The address of a living unit.
    pub fn of(world: &dyn World, id: UnitId) -> Option<Self> {
        let at = world.unit(id)?.at;
        let below = world.stack(at).iter().position(|&other| other == id)?;
        Some(Self {
            at,
            number: below + 1,
        })
    }

    /// The unit at this address.
    pub fn find(self, world: &dyn World) -> Option<UnitId> {
        let below = self.number.checked_sub(1)?;
        world.stack(self.at).get(below).copied()
    }

    fn parse(text: &str) -> Option<Self> {
        let (tile, number) = text.split_once(':').unwrap_or((text, "1"));
        let (x, y) = tile.split_once(',')?;
        Some(Self {
            at: Pos::new(x.trim().parse().ok()?, y.trim().parse().ok()?),
            number: number.trim().parse().ok().filter(|&number| number > 0)?,
        })
    }
}

impl fmt::Display for UnitAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&format!("{}:{}", self.at, self.number))
    }
}

impl FromStr for UnitAddress {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        Self::parse(text).ok_or_else(|| AddressError(text.to_owned()))
    }
}
