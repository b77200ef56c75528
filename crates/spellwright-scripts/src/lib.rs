//! The Python scripts of Civilization IV mods. A [`Library`] holds those of one mod.

mod library;

pub use library::{Library, Script};
