//! What stands on the ground: cities and units.

use std::collections::{BTreeMap, BTreeSet};

use spellwright_core::{Pos, Standing, UnitId};

use super::{Board, Canvas, Look};
use crate::picture::font;
use crate::picture::sheet::{Entry, Swatch};
use crate::picture::svg::{INK, Pen, Rect};
use crate::picture::viewport::Detail;

impl Board<'_> {
    /// Draws the cities and the units, apart from one that the caller marks in its own way.
    pub fn draw_pieces(&self, canvas: &mut Canvas, except: Option<UnitId>) {
        let view = canvas.view;
        for (at, rect) in view.tiles() {
            let city = self.world.city(at).map(|city| self.standing(city.owner));
            let stack = self.stack(at, except);
            if view.detail() == Detail::Full {
                let has_exception = except
                    .and_then(|id| self.world.unit(id))
                    .is_some_and(|it| it.at == at);
                draw_in_full(canvas, rect, city, &stack, has_exception.into());
            } else if let Some(city) = city {
                let size = (view.tile * 1.1).max(8.0);
                canvas
                    .svg
                    .symbol("city", rect.centre(), size, city.colour());
            } else if let Some(&owner) = stack.keys().next() {
                let size = (view.tile * 0.55).max(4.0);
                canvas
                    .svg
                    .symbol(owner.word(), rect.centre(), size, owner.colour());
            }
        }
    }

    /// Names each city for which there is room.
    pub fn draw_city_names(&self, canvas: &mut Canvas) {
        let view = canvas.view;
        let is_full = view.detail() == Detail::Full;
        let pen = Pen::new(if is_full { 12.0 } else { 10.0 }, INK).centred();
        for (at, rect) in view.tiles() {
            if self.world.city(at).is_none() {
                continue;
            }
            let name = self.labels.city(at);
            let name = font::fit(&name, pen.size, if is_full { 104.0 } else { 120.0 });
            let (width, height) = (font::width(&name, pen.size) + 8.0, pen.size + 4.0);
            let (x, y) = rect.centre();
            let away = view.tile / 2.0 + if is_full { -6.0 } else { height / 2.0 + 1.0 };
            let places =
                [y + away, y + away + 6.0, y - away].map(|y| Rect::around((x, y), width, height));
            if let Some(place) = canvas.claim(places) {
                canvas.svg.plate(place, "#ffffffe6", "#1d273366");
                canvas.svg.text(&name, place.centre(), pen);
            }
        }
    }

    /// A line of the legend for each standing in view, with the players that have it.
    pub fn owner_entries(&self, canvas: &Canvas) -> Vec<Entry> {
        let mut owners = BTreeSet::new();
        for (at, _) in canvas.view.tiles() {
            let units = self.world.stack(at).into_iter();
            owners.extend(units.filter_map(|id| Some(self.world.unit(id)?.owner)));
            owners.extend(self.world.tile(at).owner);
        }
        let mut players: BTreeMap<Standing, Vec<String>> = BTreeMap::new();
        for owner in owners {
            let alike = players.entry(self.standing(owner)).or_default();
            alike.push(self.labels.player(owner));
        }
        let entry = |(standing, names): (Standing, Vec<String>)| {
            Entry::new(Swatch::Owner(standing), names.join(", ")).with_note(standing.word())
        };
        players.into_iter().map(entry).collect()
    }

    /// How many units of each standing are on a tile.
    fn stack(&self, at: Pos, except: Option<UnitId>) -> BTreeMap<Standing, usize> {
        let mut counts = BTreeMap::new();
        let ids = self.world.stack(at).into_iter();
        for unit in ids
            .filter(|&id| Some(id) != except)
            .filter_map(|id| self.world.unit(id))
        {
            *counts.entry(self.standing(unit.owner)).or_default() += 1;
        }
        counts
    }
}

/// Markers run down the left of the tile from the first free slot, which leaves the right for badges.
fn draw_in_full(
    Canvas { svg, view, .. }: &mut Canvas,
    tile: Rect,
    city: Option<Standing>,
    stack: &BTreeMap<Standing, usize>,
    first_slot: usize,
) {
    if let Some(city) = city {
        let centre = tile.point(0.56, 0.56);
        svg.symbol("city", centre, view.tile * 0.5, city.colour());
    }
    let pitch = (0.9 / (stack.len() + first_slot) as f32).min(0.31);
    for (slot, (owner, &count)) in (first_slot..).zip(stack) {
        let centre = tile.point(0.21, 0.22 + pitch * slot as f32);
        let pen = Pen::new(view.tile * 0.15, owner.text_colour()).centred();
        let count = if count > 99 {
            "99+".to_owned()
        } else {
            count.to_string()
        };
        svg.symbol(owner.word(), centre, view.tile * 0.32, owner.colour());
        svg.text(&count, centre, pen);
    }
}
