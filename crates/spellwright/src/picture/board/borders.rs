//! Borders. Each runs inside its owner's land, clear of the neighbour's and of a river.

use spellwright_core::{Pos, Standing};

use super::{Board, Canvas, Look};
use crate::picture::svg::{Path, Paths, Point, Rect};
use crate::picture::viewport::{Detail, Side, Viewport};

/// More would hide the ground, and take gigabytes to draw. Then no border is shown.
const MOST_BORDER_LINES: usize = 100_000;

impl Board<'_> {
    pub(super) fn draw_borders(&self, Canvas { svg, view, .. }: &mut Canvas) {
        let mut paths: Paths<Standing> = Paths::new();
        for (at, rect) in view.tiles() {
            if let Some(owner) = self.world.tile(at).owner {
                let path = paths.entry(self.standing(owner)).or_default();
                self.trace(path, view, at, rect);
            }
        }
        if paths.values().map(Path::line_count).sum::<usize>() > MOST_BORDER_LINES {
            return;
        }
        for (standing, path) in paths {
            for stroke in standing.border(line_width(view)) {
                svg.stroke(&path, stroke);
            }
        }
    }

    /// Adds the sides on which a tile meets land that is not its owner's.
    fn trace(&self, path: &mut Path, view: &Viewport, at: Pos, rect: Rect) {
        let (map, owner) = (self.world.map(), self.world.tile(at).owner);
        let is_foreign = |near: Pos| self.world.tile(near).owner != owner;
        let inset = line_width(view)
            * if view.detail() == Detail::Full {
                2.2
            } else {
                0.7
            };
        for side in Side::ALL {
            let Some(beyond) = side.beyond(map, at).filter(|&it| is_foreign(it)) else {
                continue;
            };
            // A line stops short at an outer corner and runs on into an inner one.
            let overshoot = side.flanks().map(|flank| match flank.beyond(map, at) {
                Some(next) if is_foreign(next) => -inset,
                Some(next) if !side.beyond(map, next).is_some_and(is_foreign) => inset,
                _ => 0.0,
            });
            let line = lengthened(side.ends(rect, inset / view.tile), overshoot);
            path.add_line(line);

            // Where it turns out of view, no tile would draw the turn.
            if view.rect(beyond).is_none() {
                let rim = lengthened(side.ends(rect, 0.0), overshoot);
                for end in (0..2).filter(|&end| overshoot[end] > 0.0) {
                    path.add_line([line[end], rim[end]]);
                }
            }
        }
    }
}

fn line_width(view: &Viewport) -> f32 {
    (view.tile * 0.1).clamp(0.5, 2.5)
}

/// A level or upright line, made longer at its start and at its end.
fn lengthened([from, to]: [Point; 2], [before, after]: [f32; 2]) -> [Point; 2] {
    if from.1 == to.1 {
        [(from.0 - before, from.1), (to.0 + after, to.1)]
    } else {
        [(from.0, from.1 - before), (to.0, to.1 + after)]
    }
}
