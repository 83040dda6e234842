//! The tests that need more than the library's face, and so are compiled into it.

#[path = "../../fuzz/sites.rs"]
mod fuzzed;
#[path = "../suite/harness.rs"]
#[allow(dead_code, reason = "the suite uses the rest")]
mod harness;

mod edits;
mod lean;
mod mutation;
mod one_page;
mod properties;
mod puzzle;
