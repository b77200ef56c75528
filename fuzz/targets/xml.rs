//! Runs [`spellwright_fuzz::xml`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spellwright_fuzz::xml(bytes));
