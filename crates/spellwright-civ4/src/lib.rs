//! Civilization IV mod folders, spell files, scenarios and spell tests.

pub mod catalog;
pub mod defines;
pub mod folder;
pub mod infos;
pub mod scenario;
pub mod text;
