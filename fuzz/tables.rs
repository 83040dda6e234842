//! A libFuzzer target for the table readers. `fuzz/run SECONDS tables` starts it.

#![no_main]

mod sites;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sites::table(bytes));
