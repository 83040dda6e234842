//! Reads each finished sheet, and passes it only if every number in it is accounted for.

mod beside;
mod bounds;
mod dates;
mod hints;
mod inspector;
mod judge;
mod links;
mod locate;
mod numbering;
mod retires;
mod seal;
mod selecting;

mod targets;
mod unbroken;

pub mod wording;
mod zones;

use proofpress_core::diagnostic::Problems;

pub use links::check_anchors;
pub use retires::{Retired, Wording};
pub use seal::{PrintedClaim, Sealed};
pub use targets::STATIC;

use crate::common::document::{DocumentId, PerDocument};
use crate::stages::load::Site;
use crate::stages::render::Sheet;
use crate::stages::resolve::Document;

/// What the audit of every sheet shares.
pub struct Auditor<'a> {
    site: &'a Site,
    documents: &'a PerDocument<Document>,
    targets: targets::Targets<'a>,
    retired: &'a Retired,
}

impl<'a> Auditor<'a> {
    /// `sheets` gives the path and the document of every sheet, so that links to them can be checked.
    pub fn new<'s>(
        site: &'a Site,

        documents: &'a PerDocument<Document>,
        retired: &'a Retired,
        sheets: impl Iterator<Item = (&'s String, DocumentId)>,
    ) -> Self {
        Self {
            site,
            documents,
            targets: targets::Targets::new(site, sheets),
            retired,
        }
    }

    /// Links to places within other pages are left to [`check_anchors`].
    pub fn inspect(&self, sheet: Sheet, problems: &mut Problems) -> Sealed {
        inspector::inspect(self, sheet, problems)
    }
}
