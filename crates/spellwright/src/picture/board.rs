//! A world as one player sees it: the ground, the borders, the cities and the units.

mod borders;
mod ground;
pub mod looks;
mod pieces;
mod standing;

use spellwright_civ4::scenario::RiverEdge;
use spellwright_core::{Names, PlayerId, World};

use super::Labels;
use super::svg::{Rect, Svg};
use super::viewport::Viewport;
pub use standing::Look;

/// What there is to draw.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub world: &'a dyn World,
    pub names: &'a Names,
    pub rivers: &'a [RiverEdge],
    /// Owners are coloured by how they stand to this player.
    pub viewer: PlayerId,
    pub labels: &'a dyn Labels,
}

/// A map that is being drawn.
pub struct Canvas {
    pub svg: Svg,
    pub view: Viewport,
    /// What later labels must not cover.
    taken: Vec<Rect>,
}

impl Canvas {
    pub fn new(view: Viewport) -> Self {
        Self {
            svg: Svg::default(),
            view,
            taken: Vec::new(),
        }
    }

    /// Keeps later labels off a rectangle.
    pub fn reserve(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Reserves the first of these places that is free, nudged onto the map if it juts out.
    pub fn claim(&mut self, places: impl IntoIterator<Item = Rect>) -> Option<Rect> {
        let bounds = self.view.bounds();
        let nudged = |place: Rect| Rect {
            x: place.x.min(bounds.width - place.width).max(0.0),
            y: place.y.min(bounds.height - place.height).max(0.0),
            ..place
        };
        let is_free = |place: &Rect| !self.taken.iter().any(|it| it.overlaps(*place));
        let place = places.into_iter().map(nudged).find(is_free)?;
        self.reserve(place);
        Some(place)
    }
}
