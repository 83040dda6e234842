//! BibTeX and biblatex, as people and their programs write them. A fault spoils one entry and not the file.

pub mod addresses;
mod entries;
pub mod names;
mod symbols;
mod syntax;
mod tags;
mod text;

pub use entries::{Bibliography, Entry};
pub use text::Markup;
