//! The Python scripts of Civilization IV mods. A [`Library`] holds those of one mod.

pub mod analysis;
mod api;
mod base_game;
mod hooks;
mod library;
mod mentions;
mod mod_data;

pub use hooks::Python;
pub use library::{Library, Script};
pub use mentions::{Definitions, Mentions};
pub use mod_data::{InfoTable, ModData};
