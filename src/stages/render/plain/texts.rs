//! Marked texts, found by how they read.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Bound::{Included, Unbounded};

use tera::Value;

use crate::common::marks::{self, Piece, Zone};

/// Each plain text with its marked form, if it has one.
#[derive(Default)]
pub struct Texts(BTreeMap<Box<str>, Option<Box<str>>>);

/// Of texts that read alike, the greatest stands for them all. Typed text must never pass for a claim.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Marking {
    Claim,
    Unmarked,
    Typed,
    Generated,
}

impl Texts {
    /// Takes note of every text in a variable.
    pub fn collect(&mut self, value: &Value) {
        if let Some(text) = value.as_str().filter(|_| !value.is_safe()) {
            let plain = marks::strip(text);
            let wins = |old: &str| Marking::of(text) > Marking::of(old);
            if self.get(&plain).is_none_or(wins) {
                self.set(text);
            }
        }
        let entries = value.as_map().into_iter().flat_map(|map| map.values());
        for item in value.as_array().into_iter().flatten().chain(entries) {
            self.collect(item);
        }
    }

    /// A collected variable without its marks. A claim that reads like typed text or another claim keeps them.
    pub fn plain(&self, value: &Value) -> Value {
        if let Some(items) = value.as_array() {
            let items = items.iter().map(|item| self.plain(item));
            return items.collect::<Vec<_>>().into();
        }
        if let Some(map) = value.as_map() {
            let entry =
                |(key, item): (&tera::value::Key<'static>, _)| (key.clone(), self.plain(item));
            return map.iter().map(entry).collect::<tera::Map>().into();
        }
        let Some(text) = value.as_str().filter(|_| !value.is_safe()) else {
            return value.clone();
        };
        let Cow::Owned(plain) = marks::strip(text) else {
            return value.clone();
        };
        let outranks = |earlier| marks::claims(earlier).ne(marks::claims(text));
        if has_claim(text) && self.get(&plain).is_some_and(outranks) {
            value.clone()
        } else {
            plain.into()
        }
    }

    pub(super) fn set(&mut self, marked: &str) {
        let plain = marks::strip(marked);
        if !plain.is_empty() {
            let marked = (plain != marked).then(|| marked.into());
            self.0.insert(plain.into(), marked);
        }
    }

    fn get(&self, plain: &str) -> Option<&str> {
        let (plain, marked) = self.0.get_key_value(plain)?;
        Some(marked.as_ref().unwrap_or(plain))
    }

    /// The longest text that `rest` starts with, unless it ends within a word or a number: its length and marked form.
    fn longest(&self, rest: &str) -> Option<(usize, &str)> {
        let mut length = rest.len();
        loop {
            let mut earlier = self
                .0
                .range::<str, _>((Unbounded, Included(&rest[..length])));
            let (plain, marked) = earlier.next_back()?;
            let shared = plain.bytes().zip(rest.bytes()).take_while(|(a, b)| a == b);
            let shared = shared.count();
            if shared == plain.len() && is_edge(rest, shared) {
                return Some((shared, marked.as_ref().unwrap_or(plain)));
            }
            length = rest.floor_char_boundary(shared.min(plain.len() - 1));
        }
    }
}

/// Marks each known text within `text`, which may have been joined from several. The first of `known` goes first.
pub(super) fn restore<'t>(text: &'t str, known: [&Texts; 2]) -> Cow<'t, str> {
    if let Some(marked) = known.iter().find_map(|texts| texts.get(text)) {
        return marked.to_owned().into();
    }
    let (mut out, mut at) = (String::new(), 0);
    while let Some(next) = text[at..].chars().next() {
        let starts = known.iter().rev().filter(|_| is_edge(text, at));
        let found = starts.filter_map(|texts| texts.longest(&text[at..]));
        let letter = (next.len_utf8(), &text[at..at + next.len_utf8()]);
        let (length, marked) = found.max_by_key(|(length, _)| *length).unwrap_or(letter);
        out.push_str(marked);
        at += length;
    }
    out.into()
}

pub(super) fn has_claim(marked: &str) -> bool {
    marks::claims(marked).next().is_some()
}

fn is_edge(text: &str, at: usize) -> bool {
    let sides = text[..at]
        .chars()
        .next_back()
        .zip(text[at..].chars().next());
    sides.is_none_or(|(a, b)| {
        !((a.is_numeric() && b.is_numeric()) || (a.is_alphabetic() && b.is_alphabetic()))
    })
}

impl Marking {
    fn of(marked: &str) -> Self {
        let mut kind = Self::Unmarked;
        for (piece, _) in marks::pieces(marked) {
            kind = kind.max(match piece {
                Piece::Open(Zone::Claim(_)) => return Self::Claim,
                Piece::Open(_) => Self::Generated,
                Piece::At(_) => Self::Typed,
                _ => Self::Unmarked,
            });
        }
        kind
    }
}
