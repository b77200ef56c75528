//! Civilization IV mod folders, spell files, scenarios and spell tests.
//!
//! [`Mod::open`] reads a mod into a [`Ruleset`](spellwright_core::Ruleset), and
//! [`Mod::read_scenario`] gives a world to cast in.

#[doc(hidden)]
pub mod catalog;
#[doc(hidden)]
pub mod check;
#[doc(hidden)]
pub mod defines;
#[doc(hidden)]
pub mod export;
pub mod folder;
mod game_mod;
#[doc(hidden)]
pub mod infos;
#[doc(hidden)]
pub mod lift;
#[doc(hidden)]
pub mod migrate;
pub mod scenario;
mod script_data;
mod scripting;
#[doc(hidden)]
pub mod smoke;
#[doc(hidden)]
pub mod spell_tests;
#[doc(hidden)]
pub mod spells;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod verify;
#[doc(hidden)]
pub mod xsd;

pub use game_mod::Mod;
