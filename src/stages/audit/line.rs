//! The visible text between two block boundaries, with what is known of each stretch of it.

use std::ops::Range;

use crate::common::document::DocumentId;
use crate::common::marks::ClaimId;

#[derive(Default)]
pub struct Line {
    pub text: String,
    /// Where each stretch starts. No token crosses from one to the next.
    stretches: Vec<(usize, Coverage)>,
    /// Where the text from each offset on was typed.
    places: Vec<(usize, Typed)>,
    /// A claim that is still open ends at `usize::MAX`.
    pub claims: Vec<(Range<usize>, ClaimId)>,
    joined: bool,
}

/// What is known of a stretch of text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Coverage {
    pub accounted: bool,
    /// Accounts for the numbers that the check holds.
    pub checked: bool,
    pub code: bool,
    pub math: bool,
    pub heading: bool,
}

impl Line {
    pub fn push(&mut self, text: &str, coverage: Coverage, typed: Typed) {
        if !std::mem::replace(&mut self.joined, true)
            || self
                .stretches
                .last()
                .is_none_or(|(_, last)| *last != coverage)
        {
            self.stretches.push((self.text.len(), coverage));
        }
        if self.places.last().is_none_or(|(_, last)| *last != typed) {
            self.places.push((self.text.len(), typed));
        }
        self.text.push_str(text);
    }

    pub fn begin_claim(&mut self, id: ClaimId) {
        self.claims.push((self.text.len()..usize::MAX, id));
    }

    pub fn end_claim(&mut self) {
        if let Some((range, _)) = self
            .claims
            .iter_mut()
            .rfind(|(range, _)| range.end == usize::MAX)
        {
            range.end = self.text.len();
        }
    }

    pub fn separate(&mut self) {
        self.joined = false;
    }

    /// Empties it, and keeps its room.
    pub fn clear(&mut self) {
        self.text.clear();
        self.stretches.clear();
        self.places.clear();
        self.claims.clear();
    }

    pub fn typed_at(&self, at: usize) -> Typed {
        self.places[self.places.partition_point(|(from, _)| *from <= at) - 1].1
    }

    /// Each stretch that is not accounted for, with the text up to the end of what bears on it.
    pub fn open_stretches(&self) -> impl Iterator<Item = (Range<usize>, Coverage, &str)> {
        let start = |stretch: Option<&(usize, Coverage)>| {
            stretch.map_or(self.text.len(), |(start, _)| *start)
        };
        let open = self
            .stretches
            .iter()
            .enumerate()
            .filter(|(_, (_, coverage))| !coverage.accounted);
        open.map(move |(at, &(from, coverage))| {
            // A formula's digit is judged by the next few symbols of the formula, not by the prose after it.
            let beyond = self.stretches[at..]
                .iter()
                .take(4)
                .find(|(_, next)| coverage.math && !next.math);
            (
                from..start(self.stretches.get(at + 1)),
                coverage,
                &self.text[..start(beyond)],
            )
        })
    }
}

/// A document and the offset from which some text was typed; `None` for a layout's text.
pub type Typed = Option<(DocumentId, usize)>;
