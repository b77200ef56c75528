//! Lists of small pictures with their meanings.

use spellwright_core::Standing;

use crate::picture::board::Look;
use crate::picture::font;
use crate::picture::svg::{FAINT_INK, INK, Path, Pen, Point, Rect, Stroke, Svg};

const HEADING: Pen = Pen::new(11.0, FAINT_INK);
const TEXT: Pen = Pen::new(13.0, INK);
const NOTE: Pen = Pen::new(13.0, FAINT_INK).right_aligned();
const KEY: Pen = Pen::new(12.0, FAINT_INK);
const ROW_HEIGHT: f32 = 24.0;
const LINE_HEIGHT: f32 = 16.0;
/// The side of a swatch.
const SWATCH: f32 = 18.0;
/// From the left of a swatch to its text.
const INDENT: f32 = SWATCH + 8.0;

/// Entries under a heading. Without entries it is left out.
pub struct Section {
    pub heading: &'static str,
    pub entries: Vec<Entry>,
}

/// One line of a legend.
pub struct Entry {
    swatch: Swatch,
    text: String,
    /// A word or number at the right.
    note: String,
}

/// The small picture of an entry.
pub enum Swatch {
    Blank,
    Colour(String),
    /// A symbol and its colour.
    Symbol(&'static str, &'static str),
    /// A white symbol on a colour.
    Badge(&'static str, &'static str),
    Line(Vec<Stroke<'static>>),
    /// A unit's marker on a stretch of border.
    Owner(Standing),
}

impl Entry {
    pub fn new(swatch: Swatch, text: impl Into<String>) -> Self {
        Self {
            swatch,
            text: text.into(),
            note: String::new(),
        }
    }

    pub fn with_note(self, note: impl Into<String>) -> Self {
        Self {
            note: note.into(),
            ..self
        }
    }
}

impl Swatch {
    fn draw(&self, svg: &mut Svg, (left, middle): Point) {
        let square = Rect::new((left, middle - SWATCH / 2.0), SWATCH, SWATCH);
        let line = |svg: &mut Svg, down: f32, strokes: &[Stroke]| {
            let mut path = Path::default();
            path.add_line([square.point(0.0, down), square.point(1.0, down)]);
            strokes.iter().for_each(|&it| svg.stroke(&path, it));
        };
        match self {
            Self::Blank => {}
            Self::Colour(colour) => svg.plate(square, colour, "#1d273333"),
            Self::Symbol(symbol, colour) => svg.symbol(symbol, square.centre(), SWATCH, colour),
            Self::Badge(symbol, colour) => {
                svg.rect(square, 4.0, colour);
                svg.symbol(symbol, square.centre(), SWATCH * 0.7, "#fff");
            }
            Self::Line(strokes) => line(svg, 0.5, strokes),
            Self::Owner(standing) => {
                svg.symbol(
                    standing.word(),
                    square.point(0.5, 0.35),
                    16.0,
                    standing.colour(),
                );
                line(svg, 1.0, &standing.border(2.0));
            }
        }
    }
}

/// Draws sections one under another, and returns where they end.
pub fn draw_column(svg: &mut Svg, sections: &[Section], (left, top): Point, width: f32) -> f32 {
    let mut y = top + 6.0;
    for section in sections.iter().filter(|it| !it.entries.is_empty()) {
        svg.text(&section.heading.to_uppercase(), (left, y), HEADING);
        svg.rect(Rect::new((left, y + 10.0), width, 1.0), 0.0, "#dcdad3");
        y += ROW_HEIGHT + 3.0;
        for Entry { swatch, text, note } in &section.entries {
            swatch.draw(svg, (left, y));
            let mut room = width - INDENT;
            if !note.is_empty() {
                svg.text(note, (left + width, y), NOTE);
                room -= font::width(note, NOTE.size) + 10.0;
            }
            for line in font::wrap(text, TEXT.size, room, 3) {
                svg.text(&line, (left + INDENT, y), TEXT);
                y += LINE_HEIGHT;
            }
            y += ROW_HEIGHT - LINE_HEIGHT;
        }
        y += 12.0;
    }
    y - ROW_HEIGHT
}

/// Draws entries side by side in as many rows as they need, and returns where they end.
pub fn draw_rows(svg: &mut Svg, entries: &[Entry], (left, top): Point, width: f32) -> f32 {
    let (mut x, mut y) = (0.0, top + ROW_HEIGHT / 2.0);
    for entry in entries {
        let text = font::fit(&entry.text, KEY.size, width.min(520.0) - INDENT);
        let needed = SWATCH + 5.0 + font::width(&text, KEY.size);
        if x + needed > width {
            (x, y) = (0.0, y + ROW_HEIGHT);
        }
        entry.swatch.draw(svg, (left + x, y));
        svg.text(&text, (left + x + SWATCH + 5.0, y), KEY);
        x += needed + 16.0;
    }
    y + ROW_HEIGHT / 2.0
}
