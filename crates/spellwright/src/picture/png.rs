//! From SVG to PNG, with no font but the bundled one: every machine draws the same.

use std::io;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use super::font;

/// Twice the SVG's size keeps small labels sharp.
const SCALE: f32 = 2.0;
/// The most pixels along either side.
const LONGEST_SIDE: f32 = 4096.0;

/// The bytes of a PNG file that shows the SVG.
pub fn render(svg: &str) -> io::Result<Vec<u8>> {
    let resolvers = Resolvers {
        font: &BundledFont,
        ..Resolvers::default()
    };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(io::Error::other)?;

    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min(LONGEST_SIDE / width.max(height));
    let mut pixels = Pixmap::new((width * scale) as u32, (height * scale) as u32)
        .ok_or_else(|| io::Error::other("the picture is empty"))?;
    resvg::render(
        &tree,
        Transform::from_scale(scale, scale),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(io::Error::other)
}

struct BundledFont;

impl FontResolver for BundledFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(font::DATA, 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::svg::{INK, Pen, Svg};

    fn pixels(svg: Svg, width: f32, height: f32) -> Pixmap {
        Pixmap::decode_png(&render(&svg.into_document(width, height, "")).unwrap()).unwrap()
    }

    #[test]
    fn text_shows_without_the_fonts_of_the_machine() {
        let mut svg = Svg::default();
        svg.text("Žluťoučký", (2.0, 10.0), Pen::new(14.0, INK));
        let pixels = pixels(svg, 80.0, 20.0);
        assert!(pixels.pixels().iter().filter(|it| it.red() < 100).count() > 200);
    }

    #[test]
    fn a_huge_picture_is_scaled_down() {
        let pixels = pixels(Svg::default(), 65_536.0, 320.0);
        assert_eq!((pixels.width(), pixels.height()), (4096, 20));
    }
}
