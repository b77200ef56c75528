//! The program, run as its users run it.

mod additions;
mod ai;
mod bad_input;
mod c_host;
mod check;
mod commands;
mod corpus;
mod diff;
mod every_tag;
mod explain;
mod export;
mod freecol;
#[cfg(unix)]
mod hostile;
mod legacy_corpus;
mod legacy_spells;
mod lift;
mod manual;
mod migrate;
mod ordinary_files;
mod reference;
mod schema;
mod scripts;
mod serve;
mod smoke;
mod spell_files;
mod spell_tests;
mod spellbook;
mod support;
