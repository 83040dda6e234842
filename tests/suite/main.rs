//! The integration tests, as one binary.

pub mod harness;

mod lean;
mod puzzle;
