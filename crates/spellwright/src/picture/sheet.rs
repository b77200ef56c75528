//! The page: a heading, the map with its coordinates, a panel beside it and a key below.

mod legend;

use super::board::Canvas;
use super::font;
use super::svg::{FAINT_INK, INK, Pen, Point, Rect, Svg, WHITE};
use super::viewport::Viewport;
pub use legend::{Entry, Section, Swatch};

const PADDING: f32 = 24.0;
/// The room for coordinates, left of the map and below it.
const AXIS: f32 = 24.0;
const PANEL_WIDTH: f32 = 270.0;
/// The heading needs some room even over a tiny map.
const LEAST_MAP_WIDTH: f32 = 400.0;

const TITLE: Pen = Pen::new(26.0, INK);
const SUBTITLE: Pen = Pen::new(14.0, FAINT_INK);
const TAG: Pen = Pen::new(13.0, WHITE).centred();
const COORDINATE: Pen = Pen::new(11.0, FAINT_INK);

/// All that is on a page.
pub struct Sheet {
    pub title: String,
    /// Short words after the title, each on its colour.
    pub tags: Vec<(String, &'static str)>,
    /// Sentences under the title.
    pub subtitles: Vec<String>,
    pub map: Canvas,
    pub panel: Vec<Section>,
    pub key: Vec<Entry>,
}

impl Sheet {
    pub fn into_svg(self) -> String {
        let mut svg = Svg::default();
        let bounds = self.map.view.bounds();
        let panel_left = PADDING + AXIS + bounds.width.max(LEAST_MAP_WIDTH) + PADDING;
        let room = panel_left + PANEL_WIDTH - PADDING;

        let top = self.draw_heading(&mut svg, room) + 14.0;
        let corner = (PADDING + AXIS, top);
        svg.place(
            &self.map.svg,
            Rect::new(corner, bounds.width, bounds.height),
        );
        draw_axes(&mut svg, &self.map.view, corner);

        let panel_end = legend::draw_column(&mut svg, &self.panel, (panel_left, top), PANEL_WIDTH);
        let key_top = panel_end.max(top + bounds.height + AXIS) + 10.0;
        let end = legend::draw_rows(&mut svg, &self.key, (PADDING + AXIS, key_top), room - AXIS);

        let description = format!("{}. {}", self.title, self.subtitles.join(" "));
        svg.into_document(room + 2.0 * PADDING, end + PADDING - 6.0, &description)
    }

    /// Returns where the heading ends.
    fn draw_heading(&self, svg: &mut Svg, room: f32) -> f32 {
        let tag_width = |text: &str| font::width(text, TAG.size) + 20.0;
        let for_tags: f32 = self.tags.iter().map(|(it, _)| tag_width(it) + 8.0).sum();
        let title = font::fit(&self.title, TITLE.size, room - for_tags - 8.0);
        let middle = PADDING + 12.0;
        svg.text(&title, (PADDING, middle), TITLE);

        let mut left = PADDING + font::width(&title, TITLE.size) + 16.0;
        for (text, colour) in &self.tags {
            let tag = Rect::new((left, middle - 11.0), tag_width(text), 22.0);
            svg.rect(tag, 11.0, colour);
            svg.text(text, tag.centre(), TAG);
            left += tag.width + 8.0;
        }

        let mut end = middle + 18.0;
        for line in self
            .subtitles
            .iter()
            .flat_map(|it| font::wrap(it, SUBTITLE.size, room, 3))
        {
            svg.text(&line, (PADDING, end + 10.0), SUBTITLE);
            end += 20.0;
        }
        end
    }
}

fn draw_axes(svg: &mut Svg, view: &Viewport, (left, top): Point) {
    let mut steps = [1, 2, 5, 10, 20].into_iter();
    let step = steps
        .find(|&step| step as f32 * view.tile >= 30.0)
        .unwrap_or(50);
    let (half, below) = (view.tile / 2.0, top + view.bounds().height + 12.0);
    for (x, start) in view.columns().filter(|(x, _)| x % step == 0) {
        svg.text(
            &x.to_string(),
            (left + start + half, below),
            COORDINATE.centred(),
        );
    }
    for (y, start) in view.rows().filter(|(y, _)| y % step == 0) {
        svg.text(
            &y.to_string(),
            (left - 7.0, top + start + half),
            COORDINATE.right_aligned(),
        );
    }
}
