//! The Python scripts of Civilization IV mods. A [`Library`] holds those of one mod.
//!
//! This crate is a part of spellwright, and has no stable API of its own.

pub mod analysis;
mod api;
mod base_game;
mod coverage;
mod hooks;
mod import_cache;
mod library;
pub mod lift;
mod mentions;
mod mod_data;
mod qualify;

pub use coverage::{Coverage, Statement};
pub use hooks::Python;
pub use import_cache::ImportCache;
pub use library::{Library, Script};
pub use mentions::{Definitions, Mentions};
pub use mod_data::{InfoTable, ModData};
pub use qualify::qualified;
