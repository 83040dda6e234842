//! The text of one block, with the stretches that claims answer for.

use std::ops::Range;

use super::Owner;
use crate::common::marks::{self, Piece, Zone};
use proofpress_markup::scan;

#[derive(Default)]
pub struct Block {
    /// With single spaces, and none at either end.
    pub text: String,
    /// In the order of their starts.
    pub zones: Vec<(Owner, Range<usize>)>,
    /// An offset in the source at or before the text's start.
    pub typed: usize,
    /// Marked text that is yet to be read. Most blocks hold no claim, and then it never is.
    pub unread: String,
    /// A space is due before any more text.
    spaced: bool,
    /// Each open zone's place in `zones`, if it has one.
    open: Vec<Option<usize>>,
}

impl Block {
    pub fn has_zones(&self) -> bool {
        !self.zones.is_empty() || marks::opens_zone(&self.unread)
    }

    pub fn read(&mut self) {
        let mut marked = std::mem::take(&mut self.unread);
        for (piece, _) in marks::pieces(&marked) {
            match piece {
                Piece::Text(text) => self.push(text),
                Piece::At(Some((_, offset))) if self.text.is_empty() => self.typed = offset,
                Piece::Open(Zone::Claim(id)) => self.begin(Some(Owner::Claim(id.index as u32))),
                Piece::Open(_) => {
                    let within = self.open.iter().any(Option::is_some);
                    self.begin(within.then_some(Owner::Generated));
                }
                Piece::Close => self.close(),
                _ => {}
            }
        }
        marked.clear();
        self.unread = marked;
    }

    pub fn begin(&mut self, owner: Option<Owner>) {
        let at = self.text.len();
        self.open.push(owner.map(|_| self.zones.len()));
        self.zones.extend(owner.map(|owner| (owner, at..at)));
    }

    pub fn close(&mut self) {
        if let Some(at) = self.open.pop().flatten() {
            self.zones[at].1.end = self.text.len();
        }
    }

    /// Reads the rest, and ends the zones that are still open.
    pub fn end(&mut self) {
        self.read();
        while !self.open.is_empty() {
            self.close();
        }
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.zones.clear();
        self.unread.clear();
    }

    fn push(&mut self, text: &str) {
        let inner = text.trim_ascii();
        self.spaced |= text.starts_with(is_space);
        if inner.is_empty() {
            return;
        }
        if std::mem::replace(&mut self.spaced, text.ends_with(is_space)) && !self.text.is_empty() {
            // A zone that has only just begun starts after the space.
            let end = self.text.len();
            let begun = self.zones.iter_mut().rev();
            for (_, zone) in begun.take_while(|(_, zone)| zone.start == end) {
                *zone = end + 1..end + 1;
            }
            self.text.push(' ');
        }
        // Without a branch for each byte, the compiler checks many at once.
        let pairs = inner.bytes().zip(&inner.as_bytes()[1..]);
        if pairs.fold(false, |found, (byte, &next)| {
            found | (byte == b'\n') | (byte == b'\t') | ((byte == b' ') & (next == b' '))
        }) {
            self.text += &scan::collapse(inner);
        } else {
            self.text += inner;
        }
    }
}

fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
}
