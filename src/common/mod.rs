//! What several stages use. Nothing here knows of any stage.

pub mod document;
pub mod edit;
pub mod embedded;
pub mod marks;
pub mod order;
pub mod parallel;
pub mod passage;
pub mod spool;
pub mod stored;
