//! Pages by the names that the lock and the entries give them.

use crate::common::document::DocumentId;
use crate::common::stored;
use crate::stages::load::{Correction, Page, Site, normal_name};
use proofpress_markup::tree::Text;

/// The settings, whose title every page prints, and the pages.
pub fn published(site: &Site) -> impl Iterator<Item = DocumentId> + use<> {
    [DocumentId::SETTINGS]
        .into_iter()
        .chain((0..site.pages.len()).map(DocumentId::page))
}

pub fn name_of(site: &Site, document: DocumentId) -> &str {
    site.page_at(document)
        .map_or("site.toml", |at| &site.pages[at].name)
}

pub fn page_named(site: &Site, name: &str) -> Option<usize> {
    site.pages
        .binary_search_by(|page| page.name.as_str().cmp(name))
        .ok()
}

/// The page of this name, or those that the template of this name makes.
pub fn pages_named(site: &Site, name: &str) -> Vec<usize> {
    let made = || {
        (0..site.pages.len())
            .filter(|&at| site.pages[at].file() == name)
            .collect()
    };
    page_named(site, name).map_or_else(made, |at| vec![at])
}

/// Whether an entry's `page` names this one, or its template.
pub fn names(site: &Site, entry: &Correction, page: &str) -> bool {
    let file = site.page_named(page).map_or(page, Page::file);
    entry
        .pages
        .iter()
        .any(|it| [page, file].contains(&&*wanted(it)))
}

/// The slug of the row that a document was made for; empty for any other.
pub fn row_of(site: &Site, document: DocumentId) -> &str {
    let row = site
        .page_at(document)
        .and_then(|at| site.pages[at].row.as_ref());
    row.map_or("", |row| &row.slug)
}

/// The name that an entry's `page` means.
pub fn wanted(typed: &Text) -> String {
    let name = typed
        .text
        .trim_start_matches("content/")
        .trim_start_matches("../");
    normal_name(name.trim_start_matches('/'))
}

/// A fingerprint of a page's title or first line, by which one that has no figure can still be known.
pub fn opening(site: &Site, document: DocumentId) -> String {
    let Some(page) = site.page_at(document).map(|at| &site.pages[at]) else {
        return String::new();
    };
    let first_line = page
        .body
        .text()
        .trim_start()
        .lines()
        .next()
        .unwrap_or_default();
    stored::fingerprint([page.title.as_ref().map_or(first_line, |title| &title.text)])[..12].into()
}
