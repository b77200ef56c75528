//! `spellwright freecol survey`, run as its users run it.

mod fixture;
mod forms;
mod mods;
mod random;
mod stock_rules;
