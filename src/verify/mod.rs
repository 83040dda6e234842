//! Stage two: runs the verifiers.

mod group;
pub mod lean;
pub mod process;
pub mod puzzle;
mod runner;

pub use runner::{Job, Origin, Outcome};
