//! Work that the standard library does with large code or tables, and that a reader's browser does without them.
//!
//! The results are the same in both.

use std::cmp::Ordering;

/// Whether this is the build for a reader's browser, which has no author to help.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// `format!` for an author's message or hint. A browser goes without those, and without all that words them.
macro_rules! message {
    ($($arguments:tt)*) => {
        if $crate::light::IN_BROWSER { String::new() } else { format!($($arguments)*) }
    };
}

#[cfg(target_arch = "wasm32")]
mod browser {
    /// The browser's own `toLowerCase` and `toUpperCase`, which the module that embeds the core supplies.
    pub static CASES: std::sync::OnceLock<[fn(&str) -> String; 2]> = std::sync::OnceLock::new();

    pub fn lower(text: &str) -> String {
        CASES
            .get()
            .map_or_else(|| text.into(), |[lower, _]| lower(text))
    }

    pub fn upper(text: &str) -> String {
        CASES
            .get()
            .map_or_else(|| text.into(), |[_, upper]| upper(text))
    }
}
#[cfg(target_arch = "wasm32")]
pub use browser::{CASES, lower, upper};

#[cfg(not(target_arch = "wasm32"))]
pub fn lower(text: &str) -> String {
    text.to_lowercase()
}

#[cfg(not(target_arch = "wasm32"))]
pub fn upper(text: &str) -> String {
    text.to_uppercase()
}

/// Equal items may end in any order.
pub fn sort<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    if !IN_BROWSER {
        items.sort_unstable_by(order);
    } else if !items.is_sorted_by(|a, b| order(a, b).is_le()) {
        heap_sort(items, &order);
    }
}

fn heap_sort<T>(items: &mut [T], order: &impl Fn(&T, &T) -> Ordering) {
    let count = items.len();
    // The first steps build the heap, and each of the others moves its top to the end.
    for step in (0..count + count / 2).rev() {
        let (mut at, end) = step
            .checked_sub(count)
            .map_or((0, step), |root| (root, count));
        if step < count {
            items.swap(0, step);
        }
        while 2 * at + 1 < end {
            let mut child = 2 * at + 1;
            child +=
                usize::from(child + 1 < end && order(&items[child], &items[child + 1]).is_lt());
            if order(&items[at], &items[child]).is_ge() {
                break;
            }
            items.swap(at, child);
            at = child;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_browsers_sort_agrees_with_the_standard_one() {
        for count in 0..200u32 {
            let mut items: Vec<u32> = (0..count).map(|at| (at * 7_919 + count) % 61).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            super::heap_sort(&mut items, &u32::cmp);
            assert_eq!(items, expected);
        }
    }
}
