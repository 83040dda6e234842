//! Lifts values and span attributes out of text before Markdown can split, emphasise or curl them.
//!
//! This pass cannot know what is code. Whatever turns out to be in code is put back as typed.

use std::ops::Range;

use super::attributes::MARKING;
use crate::common::marks::{self, Piece};
use proofpress_core::limits::{EXPRESSION_BYTES, SPAN_BYTES};
use proofpress_core::value::is_name_char;

/// Stands on both sides of a span's marks, so that emphasis sees punctuation where the brackets were.
const GUARD: &str = "\u{2E28}";

#[derive(Debug, Clone)]
pub struct Lift {
    pub range: Range<usize>,
    pub kind: LiftKind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LiftKind {
    /// `{{ … }}`
    Value,
    /// The `[` of a span whose attribute block is at this range.
    Open(Range<usize>),
    /// `]{…}`
    Close,
    /// What the page leaves out, by its place among the text's cuts.
    Cut(usize),
}

impl LiftKind {
    /// What stands before and after its hole while Markdown is read.
    fn guards(&self) -> [&'static str; 2] {
        match self {
            Self::Value => ["", ""],
            Self::Open(_) | Self::Close => [GUARD, GUARD],
            // This is a block of HTML, which ends the paragraph before it.
            Self::Cut(_) => ["<?", "?>"],
        }
    }
}

/// Something that is a mistake unless it is in code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stray {
    UnclosedValue,
    UnclosedAttributes,
    Adrift,
}

/// Text with a hole for each lift.
pub struct Lifted<'a> {
    pub original: &'a str,
    pub text: String,
    pub lifts: Vec<Lift>,
    /// Where each hole ends in `text`.
    ends: Vec<usize>,
}

/// The lifts in order, and the strays with their offsets.
pub fn find(text: &str) -> (Vec<Lift>, Vec<(usize, Stray)>) {
    let (mut lifts, mut strays, mut done) = (Vec::new(), Vec::new(), 0);
    let mut brackets = Brackets::default();
    for at in memchr::memchr_iter(b'{', text.as_bytes()) {
        let rest = &text[at + 1..];
        if at < done || is_escaped(text, at) || rest.starts_with("{{") {
            continue;
        }
        if let Some(inner) = rest.strip_prefix('{') {
            match block_length(inner).filter(|&length| inner[length..].starts_with('}')) {
                Some(length) => {
                    done = at + 2 + length + 1;
                    lifts.push(Lift {
                        range: at..done,
                        kind: LiftKind::Value,
                    });
                }
                None => {
                    done = at + 2;
                    strays.push((at, Stray::UnclosedValue));
                }
            }
            continue;
        }
        let key = rest.trim_start_matches(' ');
        let (key, after) = key.split_at(
            key.find(|c| !is_name_char(c) && c != '-')
                .unwrap_or(key.len()),
        );
        let (known, assigned) = (
            MARKING.contains(&key),
            after.trim_start_matches(' ').starts_with('='),
        );
        let attached = text[..at].ends_with(']') && !is_escaped(text, at - 1);
        if attached && (known || (assigned && !key.is_empty()) || rest.starts_with(['.', '#'])) {
            match block_length(rest)
                .map(|length| (at + 1 + length, brackets.opening(text, at - 1, &lifts)))
            {
                Some((end, Some(open))) => {
                    done = end;
                    lifts.push(Lift {
                        range: open..open + 1,
                        kind: LiftKind::Open(at..end),
                    });
                    lifts.push(Lift {
                        range: at - 1..end,
                        kind: LiftKind::Close,
                    });
                }
                Some((_, None)) => strays.push((at, Stray::Adrift)),
                None => strays.push((at, Stray::UnclosedAttributes)),
            }
        } else if known && assigned {
            strays.push((at, Stray::Adrift));
        }
    }
    lifts.sort_by_key(|lift| lift.range.start);
    (lifts, strays)
}

impl<'a> Lifted<'a> {
    pub fn new(original: &'a str, lifts: Vec<Lift>) -> Self {
        let (mut text, mut ends, mut done) = (String::with_capacity(original.len()), Vec::new(), 0);
        for (index, lift) in lifts.iter().enumerate() {
            let [before, after] = lift.kind.guards();
            text.push_str(&original[done..lift.range.start]);
            text.extend([before, &marks::hole(index), after]);
            ends.push(text.len());
            done = lift.range.end;
        }
        text.push_str(&original[done..]);
        Self {
            original,
            text,
            lifts,
            ends,
        }
    }

    /// The offset in the original that an offset in the lifted text stands for.
    pub fn offset(&self, lifted: usize) -> usize {
        let before = self
            .ends
            .partition_point(|&end| end <= lifted)
            .checked_sub(1);
        before.map_or(lifted, |index| {
            self.lifts[index].range.end + lifted - self.ends[index]
        })
    }

    pub fn typed(&self, index: usize) -> &'a str {
        &self.original[self.lifts[index].range.clone()]
    }

    /// Copies part of the lifted text, with what `expand` writes in place of each hole.
    pub fn expand(&self, part: &str, out: &mut String, mut expand: impl FnMut(usize, &mut String)) {
        let mut guard = "";
        for (piece, range) in marks::pieces(part) {
            if let Piece::Hole(index) = piece {
                let [before, after] = self.lifts[index].kind.guards();
                out.truncate(out.strip_suffix(before).map_or(out.len(), str::len));
                guard = after;
                expand(index, out);
            } else {
                let text = &part[range];
                out.push_str(text.strip_prefix(guard).unwrap_or(text));
            }
        }
    }

    /// Part of the lifted text as it was typed.
    pub fn restore(&self, part: &str) -> String {
        let mut out = String::new();
        self.expand(part, &mut out, |index, out| out.push_str(self.typed(index)));
        out
    }
}

fn is_escaped(text: &str, at: usize) -> bool {
    text[..at]
        .bytes()
        .rev()
        .take_while(|&byte| byte == b'\\')
        .count()
        % 2
        == 1
}

/// The length up to and including the `}`. It stops at anything that could hide a boundary of code or of a block.
fn block_length(text: &str) -> Option<usize> {
    let (mut quote, mut escaped, mut ticks) = (None, false, 0);
    for (at, byte) in text.bytes().enumerate().take(2 * EXPRESSION_BYTES) {
        match (byte, quote) {
            (b'\n', _) if ends_block(&text[at + 1..]) => return None,
            _ if std::mem::take(&mut escaped) => {}
            (b'\\', Some(_)) => escaped = true,
            (b'`', Some(_)) => ticks += 1,
            (b'"' | b'\'', None) => quote = Some(byte),
            (_, Some(open)) if byte == open => quote = None,
            (b'}', None) => return (ticks % 2 == 0).then_some(at + 1),
            (b'{' | b'`' | b'$', None) => return None,
            _ => {}
        }
    }
    None
}

fn ends_block(next_line: &str) -> bool {
    let line = next_line.trim_start_matches([' ', '\t', '>']);
    line.is_empty()
        || ["\n", "```", "~~~"]
            .iter()
            .any(|start| line.starts_with(start))
}

/// Pairs square brackets in one pass over the text, however many spans ask.
#[derive(Default)]
struct Brackets {
    done: usize,
    open: Vec<usize>,
    /// How many of the lifts have been passed.
    passed: usize,
}

impl Brackets {
    /// The `[` that the `]` at `close` ends. Brackets in code, in lifts or escaped do not count.
    fn opening(&mut self, text: &str, close: usize, lifts: &[Lift]) -> Option<usize> {
        let bytes = text.as_bytes();
        let ticks = |at: usize| bytes[at..].iter().take_while(|&&byte| byte == b'`').count();
        while self.done < close {
            let at = self.done;
            self.done += 1;
            if let Some(lift) = lifts.get(self.passed).filter(|lift| lift.range.start <= at) {
                (self.done, self.passed) = (lift.range.end.max(at), self.passed + 1);
                continue;
            }
            match bytes[at] {
                b'\\' => self.done += 1,
                b'[' => self.open.push(at),
                b']' => drop(self.open.pop()),
                b'\n' if ends_block(&text[at + 1..]) => self.open.clear(),
                b'`' => {
                    let (run, limit) = (ticks(at), close.min(at + SPAN_BYTES));
                    self.done = at + run;
                    let paragraph = (self.done..limit)
                        .take_while(|&end| bytes[end] != b'\n' || !ends_block(&text[end + 1..]));
                    let end = paragraph.into_iter().find(|&end| {
                        bytes[end] == b'`' && bytes[end - 1] != b'`' && ticks(end) == run
                    });
                    self.done = end.map_or(self.done, |end| end + run);
                }
                _ => {}
            }
        }
        self.done = close + 1;
        self.open.pop().filter(|open| close - open <= SPAN_BYTES)
    }
}

/// `ranges` are in order.
pub fn within(ranges: &[Range<usize>], at: usize) -> bool {
    ranges
        .get(ranges.partition_point(|range| range.end <= at))
        .is_some_and(|range| range.contains(&at))
}
