//! The text of one block of marked HTML, with the stretches that claims answer for.

use std::ops::Range;

use super::{Owner, sentences};
use crate::common::marks::{self, Piece, Zone};
use proofpress_markup::scan::{self, is_block};

/// Elements whose text is no part of a sentence, and changes when a page is rearranged.
const ASIDES: [&str; 5] = [
    "class=\"citation\"",
    "class=\"note-mark\"",
    "class=\"note-back\"",
    "class=\"figure-number\"",
    "class=\"equation-number\"",
];
const READ_ATTRIBUTES: [&str; 3] = [" alt=\"", " title=\"", " aria-label=\""];

#[derive(Default)]
pub struct Decoded {
    /// With single spaces, and none at either end.
    pub text: String,
    /// In the order of their starts.
    pub zones: Vec<(Owner, Range<usize>)>,
    /// An offset in the source at or before the text's start.
    pub typed: usize,
    /// Marked texts of attributes that readers meet, yet to be read.
    pub attributes: Vec<String>,
    /// Each open zone's place in `zones`, if it has one.
    open: Vec<Option<usize>>,
    spaced: bool,
}

pub struct Tag<'h> {
    /// Empty for a comment or a stray `<`.
    pub name: &'h str,
    pub closes: bool,
    pub range: Range<usize>,
}

impl Decoded {
    pub fn read(&mut self, marked: &str, html: bool) {
        self.text.clear();
        self.zones.clear();
        self.open.clear();
        if html {
            self.elements(marked);
        } else {
            self.marked(marked, false);
        }
        while !self.open.is_empty() {
            self.close();
        }
    }

    /// The same for HTML, without the sentences that plainly end before its first zone.
    pub fn read_from_first_zone(&mut self, html: &str) {
        let before = &html[..marks::first_zone(html).unwrap_or(0)];
        let (skipped, rest) = html.split_at(sentences::last_plain_start(before).unwrap_or(0));
        if let Some((Piece::At(Some((_, offset))), _)) =
            marks::pieces(skipped).find(|(piece, _)| matches!(piece, Piece::At(Some(_))))
        {
            self.typed = offset;
        }
        self.read(rest, true);
    }

    fn elements(&mut self, html: &str) {
        // Where each open element with `data-literal` ends.
        let (mut at, mut declared) = (0, Vec::new());
        while let Some(found) = memchr::memchr(b'<', &html.as_bytes()[at..]) {
            self.marked(&html[at..at + found], true);
            let tag = tag_at(html, at + found);
            let typed = &html[tag.range.clone()];
            at = tag.range.end;
            if declared.pop_if(|end| *end == tag.range.start).is_some() {
                self.close();
            }
            match tag.name {
                "" if typed == "<" => self.push("<"),
                name if is_block(name) => self.spaced = true,
                "mo" if html[at..].starts_with(['=', '&', '≤', '≥', '≈']) => {
                    self.spaced = true
                }
                "mo" if tag.closes => {
                    self.spaced |= self.text.ends_with(['=', '<', '>', '≤', '≥', '≈'])
                }
                _ if tag.closes => {}
                "sup" if typed == "<sup>" => self.push("^"),
                "mn" => self.spaced |= self.text.ends_with(char::is_numeric),
                "annotation" => at = element_end(html, &tag).1,
                _ => {}
            }
            if !typed.as_bytes().contains(&b'=') {
                continue;
            }
            if ASIDES.iter().any(|class| typed.contains(class)) {
                at = element_end(html, &tag).1;
            } else if typed.contains("data-literal") {
                declared.push(element_end(html, &tag).0);
                self.begin(Some(Owner::Declared));
            } else if marks::opens_zone(typed) {
                self.attributes.extend(read_attributes(typed));
            }
        }
        self.marked(&html[at..], true);
    }

    fn marked(&mut self, marked: &str, escaped: bool) {
        for (piece, _) in marks::pieces(marked) {
            match piece {
                Piece::Text(text) if escaped && text.contains('&') => self.escaped(text),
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
    }

    fn escaped(&mut self, text: &str) {
        self.spaced |= text.starts_with(is_space);
        self.push(&scan::text_of(text));
        self.spaced |= text.ends_with(is_space);
    }

    fn push(&mut self, text: &str) {
        let inner = text.trim_matches(is_space);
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

    fn begin(&mut self, owner: Option<Owner>) {
        let at = self.text.len();
        self.open.push(owner.map(|_| self.zones.len()));
        self.zones.extend(owner.map(|owner| (owner, at..at)));
    }

    fn close(&mut self) {
        if let Some(at) = self.open.pop().flatten() {
            self.zones[at].1.end = self.text.len();
        }
    }
}

fn is_space(c: char) -> bool {
    c.is_ascii_whitespace()
}

fn read_attributes(tag: &str) -> impl Iterator<Item = String> {
    READ_ATTRIBUTES.iter().filter_map(|start| {
        let (value, _) = tag.split_once(start)?.1.split_once('"')?;
        Some(scan::text_of(value))
    })
}

/// The tag that starts at `start`.
pub fn tag_at(html: &str, start: usize) -> Tag<'_> {
    let (bytes, closes) = (html.as_bytes(), html[start..].starts_with("</"));
    let from = start + 1 + usize::from(closes);
    let mut end = from;
    while bytes.get(end).is_some_and(u8::is_ascii_lowercase) {
        end += 1;
    }
    // Most tags are only a name.
    if end > from && bytes.get(end) == Some(&b'>') {
        let (name, range) = (&html[from..end], start..end + 1);
        return Tag {
            name,
            closes,
            range,
        };
    }
    any_tag_at(html, start)
}

fn any_tag_at(html: &str, start: usize) -> Tag<'_> {
    let rest = &html[start + 1..];
    let named = rest.strip_prefix('/').unwrap_or(rest);
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'-';
    let mut name = &named[..named.bytes().take_while(is_name).count()];
    let length = if rest.starts_with("!--") {
        rest.find("-->").map_or(rest.len(), |end| end + "-->".len())
    } else if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let mut quoted = false;
        let end = memchr::memchr2_iter(b'"', b'>', rest.as_bytes()).find(|&at| {
            let is_quote = rest.as_bytes()[at] == b'"';
            quoted ^= is_quote;
            !is_quote && !quoted
        });
        end.map_or(rest.len(), |end| end + 1)
    } else {
        name = "";
        0
    };
    Tag {
        name,
        closes: named.len() < rest.len(),
        range: start..start + 1 + length,
    }
}

/// Where the end tag of the element that `opener` begins starts and ends.
pub fn element_end(html: &str, opener: &Tag) -> (usize, usize) {
    let (mut at, mut depth) = (opener.range.end, 0);
    for found in memchr::memchr_iter(b'<', &html.as_bytes()[at..]) {
        let start = opener.range.end + found;
        if start < at
            || !html[start + 1..]
                .trim_start_matches('/')
                .starts_with(opener.name)
        {
            continue;
        }
        let tag = tag_at(html, start);
        at = tag.range.end;
        match (tag.name == opener.name, tag.closes) {
            (true, true) if depth == 0 => return (start, at),
            (true, true) => depth -= 1,
            (true, false) => depth += 1,
            _ => {}
        }
    }
    (html.len(), html.len())
}
