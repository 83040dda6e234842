//! The addresses of the claims record, whose pages are filled after the audit.

use crate::common::document::{DocumentId, PerDocument};
use crate::stages::load::Site;
use crate::stages::resolve::Document;
use proofpress_markup::html;

pub const PAGE: &str = "claims.html";
/// Its claims are listed first.
pub const FRONT: &str = "index.html";
pub const JSON: &str = "claims.json";
/// Starts the id of a page's part of the record.
pub const ANCHOR: &str = "page:";
/// A record longer than this is split into volumes, with an index.
const CLAIMS_PER_VOLUME: usize = 1_000;

/// Which volume holds which pages. Pages link to their volume, so this is settled before the audit.
pub struct Volumes {
    /// The first document of each volume. The last volume also has the pages that the generator adds.
    starts: Vec<DocumentId>,
    front: Option<DocumentId>,
}

impl Volumes {
    pub fn new(site: &Site, documents: &PerDocument<Document>) -> Self {
        let (mut starts, mut load) = (
            vec![DocumentId::SETTINGS],
            documents[DocumentId::SETTINGS].claims.len(),
        );
        for id in (0..site.pages.len()).map(DocumentId::page) {
            if load >= CLAIMS_PER_VOLUME {
                starts.push(id);
                load = 0;
            }
            load += documents[id].claims.len();
        }
        let front = site.pages.iter().position(|page| page.output == FRONT);
        Self {
            starts,
            front: front.map(DocumentId::page),
        }
    }

    /// The record's pages: its first, then any volumes.
    pub fn paths(&self) -> Vec<String> {
        std::iter::once(PAGE.into())
            .chain(
                (0..self.starts.len())
                    .map(|volume| self.path(volume))
                    .filter(|path| path != PAGE),
            )
            .collect()
    }

    /// Where the claims of a page are listed, from the site's root.
    pub fn address(&self, document: DocumentId, page: &str) -> String {
        format!(
            "/{}#{ANCHOR}{}",
            self.path(self.volume_of(document)),
            html::encode_path(page)
        )
    }

    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.starts.len()
    }

    pub fn volume_of(&self, document: DocumentId) -> usize {
        if document == DocumentId::SETTINGS {
            self.starts.len() - 1
        } else if Some(document) == self.front {
            0
        } else {
            self.starts.partition_point(|&start| start <= document) - 1
        }
    }

    pub fn path(&self, volume: usize) -> String {
        if self.starts.len() == 1 {
            PAGE.into()
        } else {
            format!("claims-{}.html", volume + 1)
        }
    }
}
