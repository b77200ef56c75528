//! Points, rectangles and paths, and how SVG writes them.

use std::collections::BTreeMap;
use std::fmt;

/// Pixels from the left and from the top.
pub type Point = (f32, f32);

/// An upright rectangle, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn new((x, y): Point, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn around((x, y): Point, width: f32, height: f32) -> Self {
        Self::new((x - width / 2.0, y - height / 2.0), width, height)
    }

    /// The point at these fractions of the width and the height.
    pub fn point(self, across: f32, down: f32) -> Point {
        (self.x + self.width * across, self.y + self.height * down)
    }

    pub fn centre(self) -> Point {
        self.point(0.5, 0.5)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.x + other.width
            && other.x < self.x + self.width
            && self.y < other.y + other.height
            && other.y < self.y + self.height
    }
}

/// Many shapes that are painted alike. One path for them all keeps a large map's file small.
#[derive(Debug, Default)]
pub struct Path {
    rects: Vec<Rect>,
    lines: Vec<[Point; 2]>,
}

impl Path {
    /// A rectangle that continues the last one to the right becomes part of it.
    pub fn add_rect(&mut self, rect: Rect) {
        match self.rects.last_mut() {
            Some(last)
                if (last.point(1.0, 0.0), last.height) == ((rect.x, rect.y), rect.height) =>
            {
                last.width += rect.width;
            }
            _ => self.rects.push(rect),
        }
    }

    pub fn add_line(&mut self, ends: [Point; 2]) {
        self.lines.push(ends);
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rects.is_empty() && self.lines.is_empty()
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rect in &self.rects {
            let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(Px);
            write!(f, "M{x} {y}h{width}v{height}h-{width}z")?;
        }
        for [from, to] in &self.lines {
            let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(Px);
            write!(f, "M{x1} {y1}L{x2} {y2}")?;
        }
        Ok(())
    }
}

/// Paths by what they depict, in a stable order.
pub type Paths<K> = BTreeMap<K, Path>;

/// As the attributes of an element.
impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, width, height] = [self.x, self.y, self.width, self.height].map(Px);
        write!(f, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

/// A length, written with two decimals at most.
pub(super) struct Px(pub f32);

impl fmt::Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((self.0 * 100.0).round() / 100.0).fmt(f)
    }
}
