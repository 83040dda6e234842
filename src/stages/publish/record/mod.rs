//! The claims record: every printed claim, for readers and as JSON.

mod json;
mod pages;

pub use json::{VERSION, statuses};

use super::published::Published;
use crate::common::document::{DocumentId, PerDocument};
use crate::stages::audit::{PrintedClaim, Sealed};
use crate::stages::load::Site;
use crate::stages::render::volumes::{FRONT, Volumes};
use crate::stages::render::{Frame, LOG};
use crate::stages::resolve::Document;

/// What the record is written from, once every sheet has been audited.
pub struct Record<'a> {
    pub site: &'a Site,
    pub frame: &'a Frame,
    pub sheets: &'a [Sealed],
    pub documents: &'a PerDocument<Document>,
    pub published: &'a Published<'a>,
    /// What [`by_volume`] gives.
    pub listed: Vec<Vec<&'a Sealed>>,
}

/// The sheets that each volume lists. The front page comes first, and a page's poster and film follow it.
pub fn by_volume<'a>(sheets: &'a [Sealed], volumes: &Volumes) -> Vec<Vec<&'a Sealed>> {
    let mut listed = vec![Vec::new(); volumes.all().len()];
    let front = sheets
        .iter()
        .find(|sheet| sheet.path == FRONT && is_listed(sheet));
    let front = front.map(|sheet| sheet.document);
    let mut sheets: Vec<&Sealed> = sheets.iter().filter(|sheet| is_listed(sheet)).collect();
    sheets.sort_by_key(|&&Sealed { document, .. }| {
        (
            Some(document) != front,
            document == DocumentId::SETTINGS,
            document,
        )
    });
    for sheet in sheets {
        listed[volumes.volume_of(sheet.document)].push(sheet);
    }
    listed
}

fn is_listed(sheet: &Sealed) -> bool {
    sheet.document != DocumentId::SETTINGS
        || (sheet.path == LOG || !sheet.path.ends_with(".html")) && !sheet.printed.is_empty()
}

/// The address of a claim, given that of its page.
fn link(page: &str, printed: &PrintedClaim) -> String {
    match (printed.moment, printed.anchor) {
        (Some(second), _) => format!("{page}#t={second}"),
        (None, Some(number)) => [page, "#claim-", itoa::Buffer::new().format(number)].concat(),
        (None, None) => page.into(),
    }
}
