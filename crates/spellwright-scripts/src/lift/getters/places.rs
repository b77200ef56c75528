//! From places to coordinates, and back.

use crate::lift::machine::Machine;
use crate::lift::value::{Coordinate, Domain, Entity, Place, Val};

impl<'a> Machine<'a> {
    /// The place that two coordinates name.
    pub fn place_at(&self, x: &Val, y: &Val) -> Option<Place> {
        let (&Val::Coordinate(x), &Val::Coordinate(y)) = (x, y) else {
            return None;
        };
        let (place, _) = x.origin.filter(|&(place, axis)| {
            axis == 0 && y.origin == Some((place, 1)) && (x.shift, y.shift) == (0, 0)
        })?;
        match (x.step, y.step) {
            (None, None) => Some(place),
            (Some(a), Some(b)) if place == Place::Tile(Entity::HERE) => {
                let is_square = matches!(self.elements[a.max(b)].domain, Domain::Square(_, row) if row == a.min(b));
                is_square.then(|| Place::Tile(self.entity(a.max(b))))
            }
            _ => None,
        }
    }

    pub(super) fn tile_at(&self, x: &Val<'a>, y: &Val<'a>) -> Val<'a> {
        match self.place_at(x, y) {
            Some(Place::Tile(tile)) => Val::Thing(tile),
            _ => self.obscure(&[x, y], "a tile that is in no area around the caster"),
        }
    }
}

pub(super) fn coordinate<'a>(place: Place, getter: &str) -> Option<Val<'a>> {
    let axis = ['X', 'Y']
        .iter()
        .position(|&it| getter.starts_with("get") && getter.ends_with(it))?;
    Some(Val::Coordinate(Coordinate {
        origin: Some((place, axis)),
        shift: 0,
        step: None,
    }))
}
