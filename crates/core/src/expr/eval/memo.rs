//! Results that took work, kept for every page and cell that asks the same again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::cells::Block;
use super::datum::Datum;
use super::list::count_within;
use super::trace::Trace;

/// Past this many items in the lists that it holds, it starts afresh.
const MOST_ITEMS: usize = 1 << 25;

/// It holds for one set of verifiers' results, whatever the definitions.
#[derive(Default)]
pub struct Memo(Mutex<Results>);

/// A result, and what its user is to note as if it had done the work.
pub(super) struct Shared {
    pub datum: Datum,
    pub trace: Trace,
    pub counted: Vec<Block>,
}

#[derive(Default)]
struct Results {
    /// Nothing for work that has been asked for once, and not yet done.
    by_key: BTreeMap<String, Option<Arc<Shared>>>,
    items: usize,
}

impl Memo {
    pub(super) fn get(&self, key: &str) -> Option<Arc<Shared>> {
        self.results().by_key.get(key)?.clone()
    }

    /// For work that pays only if it is used several times.
    pub(super) fn is_asked_again(&self, key: &str) -> bool {
        let mut results = self.results();
        let again = results.by_key.contains_key(key);
        if !again {
            results.by_key.insert(key.into(), None);
        }
        again
    }

    pub(super) fn put(&self, key: String, shared: Arc<Shared>) {
        let mut left = MOST_ITEMS;
        count_within(&shared.datum, &mut left);
        let items = MOST_ITEMS - left + shared.trace.reads.weight();
        let mut results = self.results();
        if results.items > MOST_ITEMS {
            *results = Results::default();
        }
        results.items += items;
        results.by_key.insert(key, Some(shared));
    }

    fn results(&self) -> MutexGuard<'_, Results> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
