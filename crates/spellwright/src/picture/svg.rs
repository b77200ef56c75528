//! Writes SVG. All text passes through here, so that none of it can become markup.

mod shapes;

use std::fmt::{self, Write};

use spellwright_source::printable;

use super::font;
use shapes::Px;
pub use shapes::{Path, Paths, Point, Rect};

/// The colour of text and outlines.
pub const INK: &str = "#1d2733";
/// The colour of text that matters less.
pub const FAINT_INK: &str = "#5d6875";
/// The colour of the page.
pub const PAPER: &str = "#fbfaf7";
/// The colour of text on something dark.
pub const WHITE: &str = "#fff";

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Stroke<'a> {
    pub colour: &'a str,
    pub width: f32,
    /// The length of a dash and of a gap, unless the line is solid.
    pub dashes: Option<(f32, f32)>,
}

impl<'a> Stroke<'a> {
    pub fn solid(colour: &'a str, width: f32) -> Self {
        Self {
            colour,
            width,
            dashes: None,
        }
    }
}

/// How a text is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub size: f32,
    pub colour: &'static str,
    anchor: &'static str,
}

impl Pen {
    pub const fn new(size: f32, colour: &'static str) -> Self {
        Self {
            size,
            colour,
            anchor: "start",
        }
    }

    pub const fn centred(self) -> Self {
        Self {
            anchor: "middle",
            ..self
        }
    }

    pub const fn right_aligned(self) -> Self {
        Self {
            anchor: "end",
            ..self
        }
    }
}

/// A drawing. What is drawn later lies on top.
#[derive(Debug, Default)]
pub struct Svg(String);

impl Svg {
    pub fn rect(&mut self, rect: Rect, radius: f32, fill: &str) {
        let radius = Px(radius);
        self.push(format_args!(
            r#"<rect {rect} rx="{radius}" fill="{fill}"/>"#
        ));
    }

    /// A rounded rectangle with a rim, which sets it off against any ground.
    pub fn plate(&mut self, rect: Rect, fill: &str, rim: &str) {
        self.push(format_args!(
            r#"<rect {rect} rx="4" fill="{fill}" stroke="{rim}"/>"#
        ));
    }

    pub fn fill(&mut self, path: &Path, colour: &str, opacity: f32) {
        if !path.is_empty() {
            self.push(format_args!(
                r#"<path d="{path}" fill="{colour}" fill-opacity="{opacity:.2}" shape-rendering="crispEdges"/>"#
            ));
        }
    }

    pub fn stroke(&mut self, path: &Path, stroke: Stroke) {
        if path.is_empty() {
            return;
        }
        let (colour, width) = (stroke.colour, Px(stroke.width));
        let pattern = match stroke.dashes {
            Some((dash, gap)) => format!(r#"stroke-dasharray="{} {}""#, Px(dash), Px(gap)),
            None => r#"stroke-linecap="round""#.to_owned(),
        };
        self.push(format_args!(
            r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" {pattern}/>"#
        ));
    }

    /// One of the shapes in `symbols.svg`, `size` pixels across.
    pub fn symbol(&mut self, id: &str, (x, y): Point, size: f32, colour: &str) {
        let (x, y, scale) = (Px(x), Px(y), Px(size / 20.0));
        self.push(format_args!(
            r##"<use href="#{id}" color="{colour}" transform="translate({x} {y}) scale({scale})"/>"##
        ));
    }

    /// One line of text, with the middle of its capitals at the point's height.
    pub fn text(&mut self, text: &str, (x, y): Point, pen: Pen) {
        let Pen {
            size,
            colour,
            anchor,
        } = pen;
        let [x, y, size] = [x, y + size * font::CAPITAL_HEIGHT / 2.0, size].map(Px);
        self.push(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" text-anchor="{anchor}">{}</text>"#,
            escaped(text)
        ));
    }

    /// Lines that a browser shows while the pointer rests on the rectangle.
    pub fn tooltip(&mut self, rect: Rect, lines: &[String]) {
        let lines: Vec<String> = lines.iter().map(|line| escaped(line)).collect();
        self.push(format_args!(
            r#"<rect {rect} fill="none" pointer-events="all"><title>{}</title></rect>"#,
            lines.join("\n")
        ));
    }

    /// Another drawing, with its origin at the window's corner and cut off at its edges.
    pub fn place(&mut self, Self(part): &Self, window: Rect) {
        self.push(format_args!("<svg {window}>\n{part}</svg>"));
    }

    /// The whole file. The description is what a screen reader says.
    pub fn into_document(self, width: f32, height: f32, description: &str) -> String {
        let (width, height) = (width.ceil(), height.ceil());
        let (description, family) = (escaped(description), font::FAMILY);
        let (symbols, body) = (super::SYMBOLS, self.0);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="{family}, Helvetica, Arial, sans-serif" font-weight="500">
<desc>{description}</desc>
{symbols}<rect width="{width}" height="{height}" fill="{PAPER}"/>
{body}</svg>
"#
        )
    }

    fn push(&mut self, element: fmt::Arguments) {
        // Writing to a string cannot fail.
        _ = writeln!(self.0, "{element}");
    }
}

/// Text as the content of an element. It never goes into an attribute.
fn escaped(text: &str) -> String {
    // XML forbids these two and the control characters, even as references.
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
