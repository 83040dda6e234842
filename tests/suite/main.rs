//! The integration tests, as one binary.

pub mod harness;

mod article;
mod lean;
mod puzzle;
