//! The lock that accepting a build would write.

use std::collections::BTreeMap;

use super::figures::Today;
use super::pages::{name_of, opening, published, row_of};
use super::{Ledger, accepted, pairing};
use crate::common::document::{DocumentId, PerDocument};
use crate::common::parallel;
use crate::stages::load::Site;
use crate::stages::load::lock::pages::Page;
use crate::stages::load::lock::{AcceptedCorrection, Lock, ProofRecord};
use crate::stages::resolve::Document;
use crate::stages::verify::{Origin, Verified};

/// It is the old lock, to the byte, if nothing but wording has changed, and that left nothing to confirm.
pub fn next_lock(
    site: &Site,
    verified: &Verified,
    documents: &PerDocument<Document>,
    ledger: &Ledger,
) -> Lock {
    let mut lock = Lock::default();
    for (at, (entry, status)) in site.corrections.iter().zip(&ledger.statuses).enumerate() {
        let changes = entry.changes.iter().map(|change| {
            let from = if status.withheld { "" } else { &change.from };
            let to = if status.redacted { "" } else { &change.to };
            (change.name.text.clone(), [from.into(), to.into()])
        });
        let accepted = AcceptedCorrection {
            values: documents[site.correction_id(at)].own_reads.clone(),
            changes: changes.collect(),
        };
        lock.corrections.insert(entry.id.clone(), accepted);
        lock.log
            .insert(entry.id.clone(), accepted::facts(site, entry, status));
    }
    lock.pages = pages(site, documents, ledger);
    lock.proofs = proofs(site, verified);
    lock.media = ledger.media.clone();
    site.lock
        .as_ref()
        .filter(|old| ledger.comparison.differences.is_empty() && is_reworded(old, &lock))
        .cloned()
        .unwrap_or(lock)
}

fn pages(
    site: &Site,
    documents: &PerDocument<Document>,
    ledger: &Ledger,
) -> BTreeMap<String, Page> {
    let corrected = ledger.statuses.iter().flat_map(|status| &status.pages);
    let corrected: std::collections::HashSet<_> =
        corrected.map(|&at| DocumentId::page(at)).collect();
    let page = |id: DocumentId| {
        let mut page = Today::of(id, &documents[id]).page;
        page.row = row_of(site, id).into();
        if page.count() == 0 {
            page.opening = corrected.contains(&id).then(|| opening(site, id))?;
        }
        Some((name_of(site, id).to_owned(), page))
    };
    let mut pages = ledger.comparison.absent.clone();
    pages.extend(parallel::map(published(site), page).into_iter().flatten());
    pages
}

fn proofs(site: &Site, verified: &Verified) -> BTreeMap<String, ProofRecord> {
    let mut proofs = BTreeMap::new();
    for (name, results) in verified.iter() {
        if let Origin::Proof { record, .. } = &results.origin {
            // Checking the same proof again on another day changes nothing worth a new lock.
            let old = site.lock.as_ref().and_then(|lock| lock.proofs.get(name));
            let same = old.filter(|old| {
                (&old.hash, &old.lean_version, &old.theorems)
                    == (&record.hash, &record.lean_version, &record.theorems)
            });
            proofs.insert(name.into(), same.unwrap_or(record).clone());
        }
    }
    proofs
}

fn is_reworded(old: &Lock, new: &Lock) -> bool {
    old.version == new.version
        && (&old.corrections, &old.log, &old.proofs, &old.media)
            == (&new.corrections, &new.log, &new.proofs, &new.media)
        && old.pages.keys().eq(new.pages.keys())
        && old
            .pages
            .values()
            .zip(new.pages.values())
            .all(|(old, new)| pairing::is_reworded(old, new))
}
