//! A static-site generator that stops unless every printed number is computed, cited or declared.
//!
//! [`compile`] is the pipeline: load → verify → parse → resolve → render → audit. [`Build::write`] ends it.

pub mod audit;
pub mod cli;
pub mod corrections;
pub mod diagnostic;
mod embedded;
pub mod expr;
mod html;
pub mod limits;
pub mod load;
pub mod locale;
pub mod lock;
pub mod marks;
pub mod media;
mod numerals;
pub mod parse;
mod pipeline;
mod record;
pub mod render;
pub mod resolve;
mod scan;
pub mod serve;
pub mod source;
pub mod stored;
pub mod tree;
pub mod value;
pub mod verify;
pub mod write;

pub use pipeline::{Build, Options, compile};
