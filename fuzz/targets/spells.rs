//! Runs [`spellwright_fuzz::spells`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spellwright_fuzz::spells(bytes));
