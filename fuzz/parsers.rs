//! A libFuzzer target for the expression and span parsers. `fuzz/run` starts it.

#![no_main]

mod subject;

libfuzzer_sys::fuzz_target!(|text: &str| {
    subject::read(text);
});
