//! What a result was worked out from, and what its author is to be told.

use std::sync::Arc;

use super::reads::Reads;
use crate::diagnostic::Diagnostic;
use crate::expr::Definition;
use crate::value::Value;

#[derive(Debug, Clone, Default)]
pub struct Trace {
    pub reads: Reads,
    /// The values that selected rows by `==`, and the keys with a digit in them.
    pub selectors: Vec<Value>,
    /// Each after those that it needs.
    pub definitions: Vec<Arc<Definition>>,
    /// How many missing values `known` left out of lists that are no table's.
    pub missing: usize,
    pub warnings: Vec<Diagnostic>,
    /// The most values in any one input, which the limits on work grow with.
    pub(super) size: usize,
}

/// No sentence repeats more of the values that selected its rows, and a query of many rows may have one for each.
const MOST_SELECTORS: usize = 64;

impl Trace {
    /// Adds all that another result was worked out from.
    pub fn join(&mut self, other: &Self) {
        self.reads.join(&other.reads);
        (other.selectors.iter()).for_each(|value| self.select(value));
        for definition in &other.definitions {
            if (self.definitions.iter()).all(|known| known.name != definition.name) {
                self.definitions.push(definition.clone());
            }
        }
        (other.warnings.iter()).for_each(|warning| self.warn(warning.clone()));
        // The same list is often read twice, as in `sum(known(x)) / len(known(x))`.
        self.missing = self.missing.max(other.missing);
        self.size = self.size.max(other.size);
    }

    pub(super) fn select(&mut self, value: &Value) {
        if self.selectors.len() < MOST_SELECTORS && !self.selectors.contains(value) {
            self.selectors.push(value.clone());
        }
    }

    pub(super) fn warn(&mut self, warning: Diagnostic) {
        if (self.warnings.iter()).all(|known| known.message != warning.message) {
            self.warnings.push(warning);
        }
    }
}
