//! Civilization IV mod folders, spell files, scenarios and spell tests.
