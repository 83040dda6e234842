//! A libFuzzer target for the expression and span parsers, and for queries. `fuzz/run` starts it.

#![no_main]

mod queries;
mod sites;

libfuzzer_sys::fuzz_target!(|text: &str| {
    sites::page(text);
    queries::Sales::new().answer(text);
});
