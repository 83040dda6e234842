//! Results that took work, kept for every page and cell that asks the same again.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Answer;
use super::list::count_within;

/// Past this many items in the lists that it holds, it starts afresh.
const MOST_ITEMS: usize = 1 << 25;

/// It holds for one set of verifiers' results, whatever the definitions.
#[derive(Default)]
pub struct Memo(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    answers: BTreeMap<String, Arc<Answer>>,
    items: usize,
}

impl Memo {
    pub(super) fn get(&self, key: &str) -> Option<Arc<Answer>> {
        self.kept().answers.get(key).cloned()
    }

    pub(super) fn put(&self, key: String, answer: Answer) {
        let mut left = MOST_ITEMS;
        count_within(&answer.datum, &mut left);
        let items = MOST_ITEMS - left + answer.trace.weight();
        let mut kept = self.kept();
        if kept.items > MOST_ITEMS {
            *kept = Kept::default();
        }
        kept.items += items;
        kept.answers.insert(key, Arc::new(answer));
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
