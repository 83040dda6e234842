//! Reads each finished sheet, and passes it only if every number in it is accounted for.

mod auditor;
mod beside;
mod bounds;
mod dates;
mod hints;
mod inspector;
mod judge;
mod line;
mod links;
mod locate;
mod numbering;
mod report;
mod retires;
mod seal;
mod selecting;
mod targets;
mod unbroken;
pub mod wording;
mod zones;

pub use auditor::Auditor;
pub use links::check_anchors;
pub use retires::{Retired, Wording};
pub use seal::{PrintedClaim, Sealed};
pub use targets::STATIC;
