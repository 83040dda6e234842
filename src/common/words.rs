//! Texts as words, and how two texts differ.

use std::hash::Hash;
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices, diff_ratio};

/// Two sentences with this [`likeness`] are versions of one.
pub const ALIKE: f32 = 0.5;

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

pub fn lower_words(text: &str) -> Vec<String> {
    words(text).map(str::to_lowercase).collect()
}

/// The share of their words that two texts have in the same order.
pub fn likeness<T: Eq + Hash>(old: &[T], new: &[T]) -> f32 {
    let steps = capture_diff_slices(Algorithm::Myers, old, new);
    diff_ratio(&steps, old.len(), new.len())
}

/// The stretches of each sentence that the other lacks; nothing if they are not [`ALIKE`].
pub fn changed(texts: [&str; 2]) -> Option<[Vec<Range<usize>>; 2]> {
    let ranges = texts.map(spaced);
    let [old, new] = [0, 1].map(|side| {
        let words = ranges[side].iter().map(|it| &texts[side][it.clone()]);
        words.collect::<Vec<_>>()
    });
    let steps = capture_diff_slices(Algorithm::Myers, &old, &new);
    let changed = [0, 1].map(|side| {
        let unequal = steps.iter().filter(|step| step.tag() != DiffTag::Equal);
        let runs = unequal.map(|step| [step.old_range(), step.new_range()][side].clone());
        runs.filter(|run| !run.is_empty())
            .map(|run| ranges[side][run.start].start..ranges[side][run.end - 1].end)
            .collect()
    });
    (diff_ratio(&steps, old.len(), new.len()) >= ALIKE).then_some(changed)
}

/// What stands between spaces, without the punctuation round it, so that a figure stays whole.
pub fn spaced(text: &str) -> Vec<Range<usize>> {
    let is_mark = |c| ".,;:!?()[]\"“”‘’«»".contains(c);
    let mut end = 0;
    let ranges = text.split_inclusive(' ').map(|part| {
        end += part.len();
        let rest = part.trim_start_matches(|c| c != '.' && is_mark(c));
        let word = rest.trim_end().trim_end_matches(is_mark);
        end - rest.len()..end - rest.len() + word.len()
    });
    ranges.filter(|range| !range.is_empty()).collect()
}

/// Whether a text holds a figure or a name, and not merely a longer one that starts or ends with it.
pub fn holds(text: &str, part: &str) -> bool {
    let is_cased = |c: char| c.is_lowercase() || c.is_uppercase();
    let runs_on = |edge: Option<char>, beyond: &mut dyn Iterator<Item = char>| match beyond.next() {
        next if edge.is_some_and(is_cased) => next.is_some_and(is_cased),
        Some('.' | ',') => beyond.next().is_some_and(char::is_numeric),
        next => next.is_some_and(|c| c.is_numeric() || c == '−'),
    };
    text.match_indices(part).any(|(at, _)| {
        !runs_on(part.chars().next(), &mut text[..at].chars().rev())
            && !runs_on(part.chars().last(), &mut text[at + part.len()..].chars())
    })
}

/// Cut short for a message.
pub fn brief(text: &str) -> String {
    const SHOWN: usize = 80;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// The same for a few words, whatever their case, spacing and punctuation.
pub fn holds_words(text: &str, part: &str) -> bool {
    lower_words(text)
        .concat()
        .contains(&lower_words(part).concat())
}
