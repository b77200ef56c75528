//! Civilization IV mod folders, spell files, scenarios and spell tests.
//!
//! [`Mod::open`] reads a mod into a [`Ruleset`](spellwright_core::Ruleset), and
//! [`Mod::read_scenario`] gives a world to cast in.

pub mod catalog;
pub mod check;
pub mod defines;
pub mod export;
pub mod folder;
mod game_mod;
pub mod infos;
pub mod lift;
pub mod migrate;
pub mod scenario;
mod script_data;
mod scripting;
pub mod smoke;
pub mod spell_tests;
pub mod spells;
pub mod text;
pub mod verify;
pub mod xsd;

pub use game_mod::Mod;
