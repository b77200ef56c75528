//! Runs [`spellwright_fuzz::python_syntax`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spellwright_fuzz::python_syntax(bytes));
