//! The `spellwright freecol` commands.

mod bad_input;
mod check;
mod corpus;
mod dialects;
mod fixture;
mod installed;
mod migrate;
mod migrate_corpus;
mod mods;
mod reports;
mod stops;
mod survey;
