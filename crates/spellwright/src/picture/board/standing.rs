//! How an owner stands to the viewer, and how that is shown.

use spellwright_core::{PlayerId, Standing};

use super::Board;
use crate::picture::svg::{INK, Stroke, WHITE};

/// Each standing has a shape and a kind of line as well as a colour, so none depends on seeing
/// colours. The shape is the symbol that its word names.
pub trait Look {
    fn colour(self) -> &'static str;

    /// The colour of text on [`Look::colour`].
    fn text_colour(self) -> &'static str;

    /// A border's strokes, from the bottom up. The casing sets it off against any ground.
    fn border(self, width: f32) -> [Stroke<'static>; 2];
}

impl Look for Standing {
    /// After Okabe and Ito's palette for colour blindness.
    fn colour(self) -> &'static str {
        match self {
            Self::Own => "#0b62a8",
            Self::Teammate => "#008f6b",
            Self::Enemy => "#d04a00",
            Self::Neutral => "#f5dc3c",
        }
    }

    fn text_colour(self) -> &'static str {
        if self == Self::Neutral { INK } else { WHITE }
    }

    fn border(self, width: f32) -> [Stroke<'static>; 2] {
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
        Standing::of(owner, self.viewer, self.world)
    }
}
