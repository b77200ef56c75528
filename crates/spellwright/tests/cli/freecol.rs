//! `spellwright freecol resolve`, `diff` and `check`.

mod bad_input;
mod check;
mod corpus;
mod dialects;
mod fixture;
mod mods;
mod reports;
