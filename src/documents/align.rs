//! Finds a part of one text in another that has the same words in other markup.

use std::ops::Range;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::visible::plain;

/// The tokens that the two texts share, in order: each one's range in the first and in the second.
pub struct Alignment(Vec<(Range<usize>, Range<usize>)>);

impl Alignment {
    pub fn of(first: &str, second: &str) -> Self {
        let ((old_ranges, old), (new_ranges, new)) = (tokens(first), tokens(second));
        let mut shared = Vec::new();
        for step in capture_diff_slices(Algorithm::Patience, &old, &new) {
            if let DiffOp::Equal {
                old_index,
                new_index,
                len,
            } = step
            {
                let pair = |at: usize| {
                    (
                        old_ranges[old_index + at].clone(),
                        new_ranges[new_index + at].clone(),
                    )
                };
                shared.extend((0..len).map(pair));
            }
        }
        Self(shared)
    }

    /// From the first to the last token of `part` that the second text has too.
    pub fn find(&self, part: &Range<usize>) -> Option<Range<usize>> {
        let start = self
            .0
            .partition_point(|(token, _)| token.start < part.start);
        let end = self.0.partition_point(|(token, _)| token.end <= part.end);
        let shared = self.0.get(start..end)?;
        Some(shared.first()?.1.start..shared.last()?.1.end)
    }
}

/// Words, numbers, and each other character but spaces.
fn tokens(text: &str) -> (Vec<Range<usize>>, Vec<String>) {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        let (before, end) = (&text[..at], at + c.len_utf8());
        let joins = |last: &Range<usize>| match c {
            _ if c.is_alphabetic() => before.ends_with(char::is_alphabetic),
            '.' | ',' => {
                before.ends_with(char::is_numeric) && text[end..].starts_with(char::is_numeric)
            }
            _ => {
                c.is_numeric() && last.end == at && text[last.start..].starts_with(char::is_numeric)
            }
        };
        match ranges.last_mut() {
            Some(last) if joins(last) => last.end = end,
            _ => ranges.push(at..end),
        }
    }
    let words = ranges
        .iter()
        .map(|range| text[range.clone()].chars().map(plain).collect());
    let words = words.collect();
    (ranges, words)
}
