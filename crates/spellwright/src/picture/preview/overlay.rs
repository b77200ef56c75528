//! Puts the badges on the map: inside large tiles, and as squares and callouts on small ones.

use std::collections::BTreeMap;

use spellwright_core::{Pos, World};

use super::badges::{Badges, Kind};
use crate::picture::board::Canvas;
use crate::picture::font;
use crate::picture::svg::{Paths, Pen, Rect, Svg, WHITE};
use crate::picture::viewport::Detail;

/// With more affected tiles than this, numbers beside small tiles would hide the map.
const MOST_CALLOUTS: usize = 80;

/// Marks the affected tiles, where they are too small to hold badges.
pub fn highlight(Canvas { svg, view, .. }: &mut Canvas, tiles: &BTreeMap<Pos, Badges>) {
    if view.detail() == Detail::Full {
        return;
    }
    // Paler ground lets the marks stand out.
    svg.rect(view.bounds(), 0.0, "#fbfaf750");
    let (mut tints, mut squares) = (Paths::new(), Paths::new());
    for (&at, badges) in tiles {
        if let Some((rect, (&kind, &value))) = view.rect(at).zip(badges.first_key_value()) {
            tints.entry(kind).or_default().add_rect(rect);
            if view.detail() == Detail::Symbols {
                let side = (view.tile * (0.25 + 0.17 * f32::from(kind.strength(value)))).round();
                let square = Rect::around(rect.centre(), side, side);
                squares.entry(kind).or_default().add_rect(square);
            }
        }
    }
    // The tint still shows where a unit's marker hides the square.
    let tint = if squares.is_empty() { 0.7 } else { 0.2 };
    for (paths, opacity) in [(tints, tint), (squares, 0.9)] {
        for (kind, path) in paths {
            svg.fill(&path, kind.look().1, opacity);
        }
    }
}

pub fn draw(map: &mut Canvas, world: &dyn World, tiles: &BTreeMap<Pos, Badges>) {
    let view = map.view;
    let in_view = || {
        tiles
            .iter()
            .filter_map(|(&at, it)| Some((at, view.rect(at)?, it)))
    };
    if view.detail() == Detail::Full {
        for (at, tile, badges) in in_view() {
            // A city's name needs the foot of its tile.
            let room = if world.city(at).is_some() { 0.76 } else { 0.92 };
            draw_inside(map, tile, badges, room);
        }
    } else if tiles.len() <= MOST_CALLOUTS {
        in_view().for_each(|(_, tile, _)| map.reserve(tile));
        in_view().for_each(|(_, tile, badges)| draw_beside(map, tile, badges));
    }
}

/// All of a tile's badges, down a share of its right side.
fn draw_inside(map: &mut Canvas, tile: Rect, badges: &Badges, room: f32) {
    let pitch = tile.height * (room / badges.len() as f32).min(0.25);
    for (slot, (&kind, &value)) in badges.iter().enumerate() {
        let pill = Pill::new(kind, value, pitch - 2.0);
        let (right, top) = tile.point(0.95, 0.06);
        let corner = (right - pill.width(), top + pitch * slot as f32);
        let place = Rect::new(corner, pill.width(), pill.height);
        pill.draw(&mut map.svg, place);
        map.reserve(place);
    }
}

/// A small tile's first badge, on a side where there is room.
fn draw_beside(map: &mut Canvas, tile: Rect, badges: &Badges) {
    let Some((&kind, &value)) = badges.first_key_value() else {
        return;
    };
    let pill = Pill::new(kind, value, 15.0);
    let (x, y) = tile.centre();
    let (across, up) = (
        (tile.width + pill.width()) / 2.0 + 1.0,
        (tile.height + pill.height) / 2.0 + 1.0,
    );
    let centres = [(x, y - up), (x + across, y), (x - across, y)];
    if let Some(place) = map.claim(centres.map(|it| Rect::around(it, pill.width(), pill.height))) {
        pill.draw(&mut map.svg, place);
    }
}

/// One badge as it is drawn: a symbol and a number.
struct Pill {
    kind: Kind,
    label: String,
    height: f32,
}

impl Pill {
    fn new(kind: Kind, value: f64, height: f32) -> Self {
        Self {
            kind,
            label: kind.label(value),
            height,
        }
    }

    fn pen(&self) -> Pen {
        Pen::new(self.height * 0.68, WHITE)
    }

    fn width(&self) -> f32 {
        self.height * 1.1 + font::width(&self.label, self.pen().size)
    }

    fn draw(&self, svg: &mut Svg, place: Rect) {
        let (symbol, colour) = self.kind.look();
        let (left, middle) = place.point(0.0, 0.5);
        svg.plate(place, colour, WHITE);
        svg.symbol(
            symbol,
            (left + self.height * 0.48, middle),
            self.height * 0.62,
            WHITE,
        );
        svg.text(&self.label, (left + self.height * 0.9, middle), self.pen());
    }
}
