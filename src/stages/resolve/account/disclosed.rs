//! What one document's formulas have read, which is all that may be told of the verifiers.

use std::collections::{BTreeMap, BTreeSet};

use proofpress_core::expr::{Datum, Reads, Trace};
use proofpress_core::value::enclosing_names;

#[derive(Debug, Clone, Default)]
pub struct Disclosed {
    /// The verifiers that may be named.
    pub verifiers: BTreeSet<Box<str>>,
    /// Each name that a checkable claim reads. They are many, so they are kept apart from `reads`.
    pub names: BTreeMap<String, Datum>,
    /// The cells and entries that such claims read.
    pub reads: Reads,
}

impl Disclosed {
    /// For any formula.
    pub fn name_verifiers(&mut self, trace: &Trace) {
        let names = trace.reads.names.iter();
        for verifier in names.filter_map(|(name, _)| enclosing_names(name).last()) {
            if !self.verifiers.contains(verifier) {
                self.verifiers.insert(verifier.into());
            }
        }
    }

    /// For a claim that readers can recheck, since all of its verifiers are published.
    pub(super) fn note(&mut self, trace: &Trace) {
        self.reads.join(&trace.reads);
        self.names.extend(self.reads.names.drain(..));
    }

    pub fn join(&mut self, other: &Self) {
        self.verifiers.extend(other.verifiers.iter().cloned());
        self.names.extend(other.names.clone());
        self.reads.join(&other.reads);
    }
}
