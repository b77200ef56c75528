//! Pictures of the map, as SVG or PNG.
//!
//! A [`Board`] draws a world into a `viewport` and knows nothing of spells. `preview` adds what a
//! spell would do, and `sheet` lays the map out on a page with a heading and a legend.

mod board;
mod font;
mod png;
mod preview;
mod sheet;
mod svg;
mod terraform;
mod viewport;

use std::io;
use std::path::{Path, PathBuf};

use spellwright_core::{Change, PlayerId, Pos, TeamId, UnitId};

use crate::writing::replace_file;
pub use board::{Board, Look, looks};
pub use preview::{PreviewPicture, badges_of};
pub use terraform::TerraformPicture;

/// The shapes that marks and badges name, as the `defs` of an SVG.
pub const SYMBOLS: &str = include_str!("picture/symbols.svg");

/// What people call things, so that a picture uses the words of the text beside it.
pub trait Labels {
    fn player(&self, id: PlayerId) -> String;
    fn team(&self, id: TeamId) -> String;
    fn city(&self, at: Pos) -> String;
    fn unit(&self, id: UnitId) -> String;
    /// A change without its subject.
    fn change(&self, change: &Change) -> String;
}

/// Where a picture is to be written, and as what.
#[derive(Clone, Debug)]
pub struct PictureFile {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Svg,
    Png,
}

impl PictureFile {
    /// A file whose extension, in any letter case, chooses the format.
    pub fn new(path: PathBuf) -> Result<Self, &'static str> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            Some("svg") => Format::Svg,
            Some("png") => Format::Png,
            _ => return Err("the file's name must end in .svg or .png"),
        };
        Ok(Self { path, format })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes all of the picture, or leaves the file as it was.
    pub fn write(&self, svg: &str) -> io::Result<()> {
        match self.format {
            Format::Svg => replace_file(&self.path, svg.as_bytes()),
            Format::Png => replace_file(&self.path, &png::render(svg)?),
        }
    }
}
