//! Runs [`spellwright_fuzz::scenario`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spellwright_fuzz::scenario(bytes));
