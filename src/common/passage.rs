//! Finds a quotation in a text, whatever the line breaks, hyphens, ligatures, capitals and quotation marks of either.
//!
//! What changes a number still counts: `3.5` is not `35`, `-5` is not `5`, and `96` is not found in `196`.

use std::ops::Range;

use proofpress_core::locale::Locale;
use proofpress_core::quantity::{self, Quantity};
use unicode_normalization::UnicodeNormalization;

/// Stands between digits that are not one number, where a space could group thousands.
pub const APART: char = '\t';
/// How much text on each side of a figure may bear on it, in bytes.
const CONTEXT: usize = 80;
/// How many of a quotation's places in a copy are read.
const MOST_PLACES: usize = 8;

/// A text, and the same without all that is ignored.
#[derive(Debug, Clone)]
pub struct Searchable {
    text: String,
    letters: String,
    /// For each offset in `letters`, its offset in `text`, if a quotation may start or end there.
    edges: Vec<Option<u32>>,
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−' | '\u{AD}')
}

fn is_ignored(c: char) -> bool {
    c.is_whitespace() || is_dash(c) || "'\"`´‘’‚‛“”„‟«»‹›ʼ′″\u{200B}\u{2060}\u{FEFF}".contains(c)
}

/// Scripts without capitals often have no spaces, so a word may end anywhere in them.
fn is_wordy(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase() || c.is_ascii_digit()
}

/// Sets raised digits apart, which would otherwise become part of the number before them.
pub fn plain(text: &str) -> String {
    let (mut apart, mut raised) = (String::with_capacity(text.len()), false);
    for c in text.chars() {
        let is_raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻¼½¾⅓⅔".contains(c);
        apart.extend(
            (is_raised && !raised)
                .then_some(APART)
                .into_iter()
                .chain([if c == '´' { '\'' } else { c }]),
        );
        raised = is_raised;
    }
    apart.nfkc().collect()
}

impl Searchable {
    pub fn new(text: &str) -> Self {
        let text = plain(text);
        let mut this = Self {
            text: String::new(),
            letters: String::with_capacity(text.len()),
            edges: Vec::with_capacity(text.len()),
        };
        let (mut done, mut after_digit) = (0, false);
        for (at, c) in text.char_indices().filter(|(_, c)| !is_ignored(*c)) {
            let (gap, last) = (&text[done..at], this.letters.chars().next_back());
            done = at + c.len_utf8();
            let is_digit = c.is_ascii_digit();
            let between_digits = is_digit && last.is_some_and(|last| last.is_ascii_digit());
            let after_mark = is_digit && after_digit && matches!(last, Some('.' | ','));
            let is_sign = is_digit
                && !between_digits
                && gap.ends_with(['-', '−', '–'])
                && !gap.ends_with("--")
                && (gap.chars().count() > 1
                    || !last.is_some_and(|last| is_wordy(last) || "%)°".contains(last)));
            let hyphenated = gap.starts_with(['-', '\u{2010}', '\u{AD}']) && !gap.starts_with("--");
            let mut edge =
                !(last.is_some_and(is_wordy) && is_wordy(c) && (gap.is_empty() || hyphenated));
            if is_sign || ((between_digits || after_mark) && !gap.is_empty()) {
                let sign = gap.rfind(is_dash).map_or(at, |dash| at - gap.len() + dash);
                this.push(if gap.contains(is_dash) { '-' } else { ' ' }, Some(sign));
                edge = !is_sign;
            } else if after_mark {
                // The mark is part of a number.
                this.edges.pop();
                this.edges.push(None);
                edge = false;
            }
            after_digit = gap.is_empty() && last.is_some_and(|last| last.is_ascii_digit());
            this.push(c, edge.then_some(at));
        }
        Self { text, ..this }
    }

    fn push(&mut self, c: char, edge: Option<usize>) {
        // A final sigma is the only letter whose lower case depends on its place.
        self.letters
            .extend(c.to_lowercase().map(|c| if c == 'ς' { 'σ' } else { c }));
        self.edges.push(edge.and_then(|at| at.try_into().ok()));
        self.edges.resize(self.letters.len(), None);
    }

    /// The first part of `quotation` that is missing. An ellipsis parts it, and the parts must come in order.
    pub fn lacks<'q>(&self, quotation: &'q str) -> Option<&'q str> {
        let mut from = 0;
        parts(quotation).find(|part| {
            let end = self.places(part, from).next().map(|(end, _)| end);
            from = end.unwrap_or(from);
            end.is_none()
        })
    }

    /// What stands before and after a part of a quotation, at each place that has it.
    pub fn surroundings(&self, part: &str) -> Vec<(&str, &str)> {
        let around = |(_, range): (usize, Range<usize>)| {
            let near = near(&self.text, &range);
            (
                &self.text[near.start..range.start],
                &self.text[range.end..near.end],
            )
        };
        self.places(part, 0).take(MOST_PLACES).map(around).collect()
    }

    /// Each place of `part` from an offset in `letters` on: its end there, and its range in the text.
    fn places(
        &self,
        part: &str,
        mut from: usize,
    ) -> impl Iterator<Item = (usize, Range<usize>)> + use<'_> {
        let wanted = Self::new(part).letters;
        let edge = |at: usize| {
            self.edges
                .get(at)
                .map_or(Some(self.text.len()), |edge| Some((*edge)? as usize))
        };
        std::iter::from_fn(move || {
            loop {
                let start = from
                    + self
                        .letters
                        .get(from..)
                        .filter(|rest| !rest.is_empty())?
                        .find(&wanted)?;
                from = self.letters.ceil_char_boundary(start + 1);
                let Some((first, next)) = edge(start).zip(edge(start + wanted.len())) else {
                    continue;
                };
                let range = first
                    ..self.text[..next]
                        .trim_end_matches(is_ignored)
                        .len()
                        .max(first);
                if !self.cuts_number(&range) {
                    return Some((start + wanted.len(), range));
                }
            }
        })
    }

    /// Whether it would leave off a group of a number's digits, some of its words, or its "million".
    fn cuts_number(&self, range: &Range<usize>) -> bool {
        let is_cut = |it: &Quantity, at: usize| {
            let is_scaled =
                it.unit.scale > 0 && at == it.digits.end && it.digits.end < it.range.end;
            it.parts.is_none() && it.digits.start < at && (at < it.digits.end || is_scaled)
        };
        let found = quantity::find_in(&self.text, near(&self.text, range), &Locale::default());
        found
            .iter()
            .any(|it| is_cut(it, range.start) || is_cut(it, range.end))
    }
}

/// The stretches between ellipses, without the stop that the author closed each with.
pub fn parts(quotation: &str) -> impl Iterator<Item = &str> {
    let parts = quotation
        .split('…')
        .flat_map(|part| part.split("..."))
        .flat_map(|part| part.split(". . ."));
    parts
        .map(|part| {
            part.trim_start_matches([']', ' '])
                .trim_start_matches(". ")
                .trim_end_matches(['[', ' ', '.', ',', ';', ':'])
        })
        .filter(|part| part.contains(char::is_alphanumeric))
}

/// A range of `text`, with as much round it as may bear on its figures.
pub fn near(text: &str, range: &Range<usize>) -> Range<usize> {
    text.floor_char_boundary(range.start.saturating_sub(CONTEXT))
        ..text.ceil_char_boundary(range.end + CONTEXT)
}
