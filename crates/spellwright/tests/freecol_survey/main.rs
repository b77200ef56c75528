//! `spellwright freecol survey`, run as its users run it.

mod fixture;
mod forms;
mod mods;
mod random;
mod stock_rules;
#[allow(dead_code, reason = "the rest serves the tests of the spell commands")]
#[path = "../cli/support.rs"]
mod support;
