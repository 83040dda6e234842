//! Exact values, expressions, filters and diagnostics: what a build and a reader's browser both run.
//!
//! **This interface is internal** to `proofpress` and changes with any release. Depend on `proofpress` instead.

// First, for its macro.
#[macro_use]
pub mod light;

pub mod date;
pub mod diagnostic;
pub mod expr;
pub mod limits;
pub mod locale;
pub mod numerals;
pub mod quantity;
pub mod recheck;
pub mod reserved;
pub mod source;
pub mod table;
pub mod value;
