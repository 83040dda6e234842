//! The edits that `link` and `refresh` would make, each tried in memory before it is offered. Nothing is written here.

mod link;
mod refresh;
mod trial;

pub use link::link;
pub use refresh::refresh;
