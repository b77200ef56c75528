//! The program, run as its users run it.

mod bad_input;
mod check;
mod commands;
mod corpus;
mod diff;
mod freecol;
mod legacy_corpus;
mod legacy_spells;
mod migrate;
mod reference;
mod spell_files;
mod spell_tests;
mod support;
