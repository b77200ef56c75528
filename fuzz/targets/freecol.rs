//! Runs [`spellwright_fuzz::freecol`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spellwright_fuzz::freecol(bytes));
