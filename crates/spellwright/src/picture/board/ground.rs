//! What lies flat: terrain, the marks on it and rivers.

use std::collections::{BTreeMap, BTreeSet};

use spellwright_civ4::scenario::RiverEdge;

use super::looks::{self, Layer, Mark};
use super::{Board, Canvas};
use crate::picture::sheet::{Entry, Swatch};
use crate::picture::svg::{Path, Paths, Point, Rect, Stroke};
use crate::picture::viewport::{Detail, Side};

const RIVER: &str = "#4f9fd8";

/// What was drawn, for a legend that explains nothing else.
#[derive(Default)]
pub struct GroundKey<'a> {
    terrains: BTreeSet<(bool, &'a str, String)>,
    marks: BTreeMap<(Layer, Mark), BTreeSet<&'a str>>,
    rivers: bool,
}

impl Layer {
    /// The centre and size of a mark as shares of its tile, if there is room for it.
    fn place(self, detail: Detail) -> Option<(Point, f32)> {
        match (detail, self) {
            (Detail::Full, Self::Relief) => Some(((0.5, 0.5), 0.8)),
            (Detail::Full, Self::Feature) => Some(((0.5, 0.45), 0.48)),
            (Detail::Full, Self::Improvement) => Some(((0.21, 0.79), 0.24)),
            (Detail::Full, Self::Bonus) => Some(((0.79, 0.8), 0.19)),
            (Detail::Symbols, Self::Relief) => Some(((0.5, 0.5), 0.9)),
            (Detail::Symbols, Self::Feature) => Some(((0.5, 0.5), 0.6)),
            _ => None,
        }
    }
}

impl<'a> Board<'a> {
    pub fn draw_ground(&self, canvas: &mut Canvas) -> GroundKey<'a> {
        let mut key = GroundKey::default();
        self.draw_terrain(canvas, &mut key);
        if canvas.view.detail() > Detail::Colours {
            draw_grid(canvas);
            self.draw_marks(canvas, &mut key);
            self.draw_rivers(canvas, &mut key);
        }
        self.draw_borders(canvas);
        key
    }

    fn draw_terrain(&self, Canvas { svg, view, .. }: &mut Canvas, key: &mut GroundKey<'a>) {
        let mut paths = Paths::new();
        for (at, rect) in view.tiles() {
            let tile = self.world.tile(at);
            let kind = (tile.terrain, tile.is_water());
            paths.entry(kind).or_default().add_rect(rect);
        }
        for ((terrain, is_water), path) in paths {
            let colour = looks::terrain(self.names, terrain, is_water);
            svg.fill(&path, &colour, 1.0);
            key.terrains
                .insert((is_water, self.names.name(terrain), colour));
        }
    }

    fn draw_marks(&self, Canvas { svg, view, .. }: &mut Canvas, key: &mut GroundKey<'a>) {
        for (at, rect) in view.tiles() {
            for (layer, mark, name) in looks::marks(self.names, self.world.tile(at)) {
                if let Some(((x, y), size)) = layer.place(view.detail()) {
                    svg.symbol(mark.symbol, rect.point(x, y), size * view.tile, mark.colour);
                    key.marks.entry((layer, mark)).or_default().insert(name);
                }
            }
        }
    }

    fn draw_rivers(&self, Canvas { svg, view, .. }: &mut Canvas, key: &mut GroundKey) {
        let mut path = Path::default();
        for &edge in self.rivers {
            let (at, side) = match edge {
                RiverEdge::South(at) => (at, Side::South),
                RiverEdge::East(at) => (at, Side::East),
            };
            if let Some(rect) = view.rect(at) {
                path.add_line(side.ends(rect, 0.0));
                key.rivers = true;
            }
        }
        svg.stroke(&path, Stroke::solid(RIVER, (view.tile * 0.09).max(1.5)));
    }
}

fn draw_grid(Canvas { svg, view, .. }: &mut Canvas) {
    let Rect { width, height, .. } = view.bounds();
    let mut path = Path::default();
    for (_, x) in view.columns().skip(1) {
        path.add_line([(x, 0.0), (x, height)]);
    }
    for (_, y) in view.rows().skip(1) {
        path.add_line([(0.0, y), (width, y)]);
    }
    svg.stroke(
        &path,
        Stroke::solid("#1d273322", (view.tile / 40.0).min(1.0)),
    );
}

impl GroundKey<'_> {
    pub fn entries(self) -> Vec<Entry> {
        let terrains = self.terrains.into_iter();
        let terrains = terrains.map(|(_, name, colour)| Entry::new(Swatch::Colour(colour), name));
        let river = self
            .rivers
            .then(|| Entry::new(Swatch::Line(vec![Stroke::solid(RIVER, 5.0)]), "River"));
        let marks = self.marks.into_iter().map(|((_, mark), names)| {
            Entry::new(
                Swatch::Symbol(mark.symbol, mark.colour),
                Vec::from_iter(names).join(", "),
            )
        });
        terrains.chain(river).chain(marks).collect()
    }
}
