//! How an owner stands to the viewer, and how that is shown.

use spellwright_core::PlayerId;

use super::Board;
use crate::picture::svg::{INK, Stroke, WHITE};

/// Each has a shape and a kind of line as well as a colour, so none depends on seeing colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Own,
    Teammate,
    Enemy,
    Neutral,
}

impl Standing {
    /// Its name, which is also that of its symbol.
    pub fn word(self) -> &'static str {
        match self {
            Self::Own => "own",
            Self::Teammate => "teammate",
            Self::Enemy => "enemy",
            Self::Neutral => "neutral",
        }
    }

    /// After Okabe and Ito's palette for colour blindness.
    pub fn colour(self) -> &'static str {
        match self {
            Self::Own => "#0b62a8",
            Self::Teammate => "#008f6b",
            Self::Enemy => "#d04a00",
            Self::Neutral => "#f5dc3c",
        }
    }

    /// The colour of text on [`Standing::colour`].
    pub fn text_colour(self) -> &'static str {
        if self == Self::Neutral { INK } else { WHITE }
    }

    /// A border's strokes, from the bottom up. The casing sets it off against any ground.
    pub fn border(self, width: f32) -> [Stroke<'static>; 2] {
        let (dashes, casing) = match self {
            Self::Own => (None, "#ffffffb0"),
            Self::Teammate => (Some((5.0, 1.5)), "#ffffffb0"),
            Self::Enemy => (Some((2.5, 1.5)), "#ffffffb0"),
            Self::Neutral => (Some((1.0, 1.0)), "#4a4220a0"),
        };
        let dashes = dashes.map(|(dash, gap)| (dash * width, gap * width));
        [
            Stroke::solid(casing, width * 1.4),
            Stroke {
                colour: self.colour(),
                width,
                dashes,
            },
        ]
    }
}

impl Board<'_> {
    pub fn standing(&self, owner: PlayerId) -> Standing {
        match (self.world.team_of(self.viewer), self.world.team_of(owner)) {
            _ if owner == self.viewer => Standing::Own,
            (Some(ours), Some(theirs)) if ours == theirs => Standing::Teammate,
            (Some(ours), Some(theirs)) if self.world.relation(ours, theirs).at_war => {
                Standing::Enemy
            }
            _ => Standing::Neutral,
        }
    }
}
