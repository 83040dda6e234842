//! What one document's claims need to be published, so that they can be rechecked.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use proofpress_core::expr::{Datum, Names, Trace};

use crate::stages::load::Publish;
use crate::stages::verify::Verified;

#[derive(Debug, Clone, Default)]
pub struct Disclosed {
    /// Each name that a checkable claim reads.
    pub reads: BTreeMap<String, Datum>,
    /// The columns of published tables that anything reads, by verifier and place.
    pub columns: BTreeSet<(String, usize)>,
}

impl Disclosed {
    pub(super) fn note(&mut self, trace: &Trace, verified: &Verified) {
        for (name, datum) in &trace.reads.names {
            if !self.reads.contains_key(name) {
                self.reads.insert(name.clone(), datum.clone());
            }
        }
        self.note_columns(trace, verified);
    }

    pub fn note_columns(&mut self, trace: &Trace, verified: &Verified) {
        for used in &trace.reads.tables {
            let gives = |name: &str| {
                verified
                    .table_of(name)
                    .is_some_and(|table| Arc::ptr_eq(table, &used.table))
            };
            let mut published = verified
                .iter()
                .filter(|(_, it)| it.told.publish != Publish::No);
            if let Some((name, _)) = published.find(|(name, _)| gives(name)) {
                let columns = used.read.columns().into_iter();
                self.columns.extend(columns.map(|at| (name.to_owned(), at)));
            }
        }
    }
}
