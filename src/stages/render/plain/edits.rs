//! Does to marked text what a filter did to its plain form.

use std::ops::Range;

use super::texts::has_claim;
use crate::common::marks::{self, Piece, Zone};
use proofpress_core::quantity::is_amount_sign;
use proofpress_markup::scan;

/// A range of the plain text, and what stands there now.
pub type Edit<'a> = (Range<usize>, &'a str);

/// A zone that has begun: its mark, its text before the edits, and its marked text after them.
#[derive(Default)]
struct Open<'a> {
    mark: Option<(Zone, &'a str)>,
    old: String,
    new: String,
}

/// The edits must be in order. What replaces a range stands where the range began.
pub fn apply<'a>(marked: &str, edits: impl IntoIterator<Item = Edit<'a>>) -> String {
    let mut edits = edits.into_iter().peekable();
    let (mut inner, mut outer) = (Open::default(), Vec::new());
    // How far the plain text has been read, and how far it has been copied or replaced.
    let (mut start, mut done) = (0, 0);
    for (piece, range) in marks::pieces(marked) {
        match piece {
            Piece::Text(text) => {
                let end = start + text.len();
                while let Some((range, new)) = edits.next_if(|(range, _)| range.start < end) {
                    inner
                        .new
                        .extend([&text[done - start..range.start - start], new]);
                    done = range.end;
                }
                inner
                    .new
                    .push_str(text.get(done - start..).unwrap_or_default());
                inner.old.push_str(text);
                (start, done) = (end, done.max(end));
            }
            Piece::Open(zone) => {
                outer.push(std::mem::take(&mut inner));
                inner.mark = Some((zone, &marked[range]));
            }
            Piece::Close if !outer.is_empty() => {
                let closed = std::mem::replace(&mut inner, outer.pop().unwrap_or_default());
                closed.close(&mut inner);
            }
            _ => inner.new.push_str(&marked[range]),
        }
    }
    while let Some(around) = outer.pop() {
        let unclosed = std::mem::replace(&mut inner, around);
        inner.new.extend(unclosed.mark.map(|(_, mark)| mark));
        inner.new.push_str(&unclosed.new);
    }
    inner.new.extend(edits.map(|(_, new)| new));
    inner.new
}

/// Keeps only `part` of a plain text of this length, and adds `ending`.
pub fn cut(marked: &str, length: usize, part: Range<usize>, ending: &str) -> String {
    let edits = [
        (0..part.start, ""),
        (part.end..length, ""),
        (length..length, ending),
    ];
    apply(marked, edits)
}

/// For a result that changes letters and moves none, as a change of case does.
pub fn letter_by_letter(marked: &str, plain: &str, result: &str) -> String {
    let letters = |text| str::split_inclusive(text, |_| true);
    let places = plain.char_indices().map(|(at, c)| at..at + c.len_utf8());
    apply(marked, places.zip(letters(result)))
}

/// For a result in which the marks have no place: its numbers are the layout's own, and its claims are spoilt.
pub fn unplaced(marked: &str, result: &str) -> String {
    let damage = if has_claim(marked) { marks::BROKEN } else { "" };
    [damage, result].concat()
}

impl Open<'_> {
    /// A claim stays whole, goes whole, or is reported. Generated text may lose digits, but gains none.
    fn close(self, around: &mut Self) {
        around.old.push_str(&self.old);
        let new = marks::strip(&self.new);
        let (mark, damage) = match self.mark {
            _ if new.is_empty() && !self.old.is_empty() => ("", ""),
            Some((Zone::Claim(_), mark)) if !reads_alike(&self.old, &new) => (mark, marks::BROKEN),
            Some((Zone::Claim(_), mark)) => (mark, ""),
            Some((_, mark)) if gains_no_digit(&self.old, &new) => (mark, ""),
            _ => ("", ""),
        };
        let close = if mark.is_empty() { "" } else { marks::CLOSE };
        around.new.extend([mark, &self.new, damage, close]);
    }
}

/// Letter case, markup, spaces, quotes and dashes between words are a layout's to change.
fn reads_alike(old: &str, new: &str) -> bool {
    let letters = |text: &str| {
        let mut letters = scan::text_of(text).to_uppercase();
        letters.retain(|c| c.is_alphanumeric() || "−<>≤≥=".contains(c) || is_amount_sign(c));
        letters
    };
    let figures = |text: &str| {
        let text = scan::text_of(text);
        let runs = text.split(|c: char| !c.is_numeric() && !".,-/".contains(c));
        let figures = runs.filter(|run| run.contains(char::is_numeric));
        figures
            .map(|run| run.trim_end_matches(['.', ',', '-']).to_owned())
            .collect::<Vec<_>>()
    };
    old == new || (letters(old) == letters(new) && figures(old) == figures(new))
}

fn gains_no_digit(old: &str, new: &str) -> bool {
    let mut old = old.chars();
    let mut digits = new.chars().filter(|c| c.is_numeric());
    digits.all(|digit| old.any(|c| c == digit))
}
