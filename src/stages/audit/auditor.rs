//! What the audit of every sheet shares.

use super::retires::Retired;
use super::targets::Targets;
use crate::common::document::{DocumentId, PerDocument};
use crate::stages::load::Site;
use crate::stages::resolve::Document;

pub struct Auditor<'a> {
    pub(super) site: &'a Site,
    pub(super) documents: &'a PerDocument<Document>,
    pub(super) targets: Targets<'a>,
    pub(super) retired: &'a Retired,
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
            targets: Targets::new(site, sheets),
            retired,
        }
    }
}
