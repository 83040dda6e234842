//! What several stages use. Nothing here knows of any stage.

mod claim_kind;
pub mod document;
pub mod edit;
pub mod embedded;
pub mod marks;
pub mod parallel;
pub mod passage;
pub mod spool;
pub mod stored;
pub mod words;

pub use claim_kind::ClaimKind;
