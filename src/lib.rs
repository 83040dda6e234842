//! A static-site generator for verified articles.

pub mod diagnostic;
pub mod limits;
pub mod locale;
pub mod lock;
pub mod marks;
pub mod source;
pub mod stored;
pub mod tree;
pub mod value;
pub mod verify;
