//! Marks that travel inside text from the parser, through the layouts, to the audit.
//!
//! They say which text is accounted for and where the rest was typed. They are Unicode
//! noncharacters, which no input may hold, so an author cannot paste one; the audit removes them.

use std::borrow::Cow;

pub use proofpress_core::reserved::{defuse, find};

use super::document::DocumentId;

/// The bytes of each mark's character. They differ only in the last.
const WIDTH: usize = 3;
const AT: &str = "\u{FDD0}";
const END: &str = "\u{FDD1}";
const OPEN: &str = "\u{FDD2}";
const HOLE: &str = "\u{FDD4}";
/// Ends the innermost zone.
pub const CLOSE: &str = "\u{FDD3}";
/// Says that the text that follows was typed in no page.
pub const NOWHERE: &str = "\u{FDD0}\u{FDD1}";
/// Says that a layout has cut or altered the claim that it stands in.
pub const BROKEN: &str = "\u{FDD1}";
/// Stands for the body of a claims record, which is known only after the audit.
pub const RECORD: &str = "\u{FDD5}";

/// A claim: its document, and its place among that document's claims.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClaimId {
    pub document: DocumentId,
    pub index: usize,
}

/// Why a stretch of text needs no further account.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Claim(ClaimId),
    /// Written by the generator: dates, note marks, references, axes.
    Generated,
    /// A mistake that a correction quotes: exempt from `retires` too.
    Quoted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// The text that follows was typed in this document, at this offset.
    At(Option<(DocumentId, usize)>),
    Open(Zone),
    Close,
    /// Something that the resolver has yet to fill in.
    Hole(usize),
    Record,
    /// What is left of a mark that a layout's filter cut through.
    Broken,
}

pub fn push_at(out: &mut String, document: DocumentId, offset: usize) {
    push_pair(out, AT, document, offset);
}

pub fn at(document: DocumentId, offset: usize) -> String {
    let mut out = String::with_capacity(24);
    push_at(&mut out, document, offset);
    out
}

pub fn hole(index: usize) -> String {
    [HOLE, itoa::Buffer::new().format(index), END].concat()
}

pub fn open(zone: Zone) -> String {
    match zone {
        Zone::Claim(id) => {
            let mut out = String::with_capacity(24);
            push_pair(&mut out, OPEN, id.document, id.index);
            out
        }
        Zone::Generated => [OPEN, "0", END].concat(),
        Zone::Quoted => [OPEN, "1", END].concat(),
    }
}

pub fn opens_zone(text: &str) -> bool {
    offsets_of(OPEN, text).next().is_some()
}

/// The offset of this very mark, which opens a zone.
pub fn find_zone(text: &str, mark: &str) -> Option<usize> {
    offsets_of(OPEN, text).find(|&at| text[at..].starts_with(mark))
}

fn offsets_of(mark: &'static str, text: &str) -> impl Iterator<Item = usize> {
    let (mark, bytes) = (mark.as_bytes(), text.as_bytes());
    memchr::memchr_iter(mark[WIDTH - 1], bytes)
        .filter(move |&last| bytes[..=last].ends_with(mark))
        .map(|last| last + 1 - WIDTH)
}

pub fn wrap(zone: Zone, text: &str) -> String {
    [&open(zone), text, CLOSE].concat()
}

/// Marks text whose numerals the generator wrote.
pub fn generated(text: &str) -> String {
    wrap(Zone::Generated, text)
}

/// Splits marked text into its pieces, each with its range.
pub fn pieces(text: &str) -> impl Iterator<Item = (Piece<'_>, std::ops::Range<usize>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let (piece, length) = match find(rest) {
            Some(0) => read_mark(rest),
            Some(next) => (Piece::Text(&rest[..next]), next),
            None => (Piece::Text(rest), rest.len()),
        };
        start += length;
        Some((piece, start - length..start))
    })
}

/// The claims that open in marked text, in order.
pub fn claims(text: &str) -> impl Iterator<Item = ClaimId> {
    pieces(text).filter_map(|(piece, _)| match piece {
        Piece::Open(Zone::Claim(id)) => Some(id),
        _ => None,
    })
}

/// The text without its marks.
pub fn strip(text: &str) -> Cow<'_, str> {
    if find(text).is_none() {
        return text.into();
    }
    pieces(text)
        .filter_map(|(piece, _)| {
            if let Piece::Text(text) = piece {
                Some(text)
            } else {
                None
            }
        })
        .collect::<String>()
        .into()
}

/// The numbers of the holes in marked text.
pub fn holes(text: &str) -> impl Iterator<Item = usize> {
    offsets_of(HOLE, text).filter_map(|start| match read_mark(&text[start..]) {
        (Piece::Hole(index), _) => Some(index),
        _ => None,
    })
}

/// Replaces each hole with what `fill` writes for it.
pub fn fill(text: &str, mut fill: impl FnMut(usize, &mut String)) -> String {
    let mut out = String::with_capacity(text.len() + text.len() / 32);
    let mut done = 0;
    for start in offsets_of(HOLE, text) {
        if let (Piece::Hole(index), length) = read_mark(&text[start..]) {
            out.push_str(&text[done..start]);
            fill(index, &mut out);
            done = start + length;
        }
    }
    out.push_str(&text[done..]);
    out
}

fn push_pair(out: &mut String, mark: &str, first: DocumentId, second: usize) {
    let mut digits = itoa::Buffer::new();
    out.push_str(mark);
    out.push_str(digits.format(first.number()));
    out.push('.');
    out.push_str(digits.format(second));
    out.push_str(END);
}

/// The mark that `text` starts with, and its length.
#[inline]
fn read_mark(text: &str) -> (Piece<'static>, usize) {
    const fn last_byte(mark: &str) -> u8 {
        mark.as_bytes()[WIDTH - 1]
    }
    let (kind, mut rest) = (last_byte(text), &text.as_bytes()[WIDTH..]);
    let is = |mark: &str| kind == last_byte(mark);
    if is(CLOSE) {
        return (Piece::Close, WIDTH);
    } else if is(BROKEN) {
        return (Piece::Broken, WIDTH);
    } else if is(RECORD) {
        return (Piece::Record, WIDTH);
    }
    let first = read_number(&mut rest);
    let second = rest.strip_prefix(b".").and_then(|after| {
        rest = after;
        read_number(&mut rest)
    });
    let Some(rest) = rest.strip_prefix(END.as_bytes()) else {
        return (Piece::Broken, text.len() - rest.len());
    };
    let piece = match (first, second) {
        _ if is(AT) => Piece::At(first.map(DocumentId::numbered).zip(second)),
        (Some(document), Some(index)) if is(OPEN) => {
            let document = DocumentId::numbered(document);
            Piece::Open(Zone::Claim(ClaimId { document, index }))
        }
        (Some(0), None) if is(OPEN) => Piece::Open(Zone::Generated),
        (Some(1), None) if is(OPEN) => Piece::Open(Zone::Quoted),
        (Some(index), None) if is(HOLE) => Piece::Hole(index),
        _ => Piece::Broken,
    };
    (piece, text.len() - rest.len())
}

#[inline]
fn read_number(bytes: &mut &[u8]) -> Option<usize> {
    let (mut number, length) = (0usize, bytes.len());
    while let [digit @ b'0'..=b'9', rest @ ..] = *bytes {
        number = number
            .saturating_mul(10)
            .saturating_add(usize::from(digit - b'0'));
        *bytes = rest;
    }
    (bytes.len() < length).then_some(number)
}
