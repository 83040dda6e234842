//! The pages that an entry corrects.

use super::Status;
use super::formulas::reader;
use super::pages::{page_named, pages_named, wanted};
use crate::common::document::DocumentId;
use crate::stages::load::{Correction, Site};
use crate::stages::resolve::Resolved;
use crate::stages::verify::Verified;
use proofpress_core::diagnostic::Problems;

/// Completes an entry's pages: those that it names, and those whose figures it moved.
pub fn add(
    site: &Site,
    verified: &Verified,
    resolved: &Resolved,
    entry: &Correction,
    status: &mut Status,
    problems: &mut Problems,
) {
    let lock = site.lock.as_ref();
    let accepted = lock.is_some_and(|lock| lock.corrections.contains_key(&entry.id));
    let is_logged = lock.is_some_and(|lock| lock.log.contains_key(&entry.id));
    status.pages.extend(
        status
            .moved
            .iter()
            .filter_map(|it| page_named(site, &it.page)),
    );
    if !is_logged && entry.pages.is_empty() && status.pages.is_empty() {
        let reads = |&at: &usize| {
            let document = &resolved.documents[DocumentId::page(at)];
            let mut changes = entry.changes.iter();
            changes.any(|it| reader(document, &it.name.text, verified).is_some())
        };
        status.pages = (0..site.pages.len()).filter(reads).collect();
    }
    for typed in &entry.pages {
        let name = wanted(typed);
        let named = pages_named(site, &name);
        // The log outlives a page that has since been withdrawn, and the lock follows one that is renamed.
        if named.is_empty() && !accepted {
            let error = typed
                .span
                .error(format!("there is no published page `{name}`"));
            problems.push(error.suggest(&name, site.pages.iter().map(|page| &page.name)));
        }
        status
            .absent
            .extend((named.is_empty() && !is_logged).then_some(name));
        // A row that comes later was never wrong.
        let named = named.into_iter();
        status
            .pages
            .extend(named.filter(|&at| !is_logged || site.pages[at].name == wanted(typed)));
    }
    status.pages.sort_unstable();
    status.pages.dedup();
}
