//! Walks marked HTML from block to block, and decodes only those that are wanted.
//!
//! The audit's tokeniser would do, at several times the cost for each page.

use std::ops::Range;

use super::text::{Decoded, element_end, tag_at};
use super::{Cell, Extent, Owner, Passage, Passages, Table, ZoneText, sentences};
use crate::common::marks;
use proofpress_markup::scan::is_block;

const DECLARED: &str = "data-literal";
const AXIS: &str = "class=\"chart-title\"";
const POINTS: &str = "data-points=\"";

#[derive(Default)]
pub struct BlockReader {
    out: Passages,
    every: bool,
    /// Whether the HTML being walked has a `data-literal` anywhere.
    declares: bool,
    decoded: Decoded,
    heading: Extent,
    anchor: Option<u32>,
    /// The open figure: its first table's place, and what it says of its tables.
    figure: Option<(usize, Table)>,
}

impl BlockReader {
    pub fn new(every: bool) -> Self {
        Self {
            every,
            ..Self::default()
        }
    }

    /// Texts that are not HTML.
    pub fn plain<'t>(&mut self, texts: impl Iterator<Item = &'t String>, anchor: Option<u32>) {
        self.anchor = anchor;
        for text in texts {
            if self.wants(text) {
                self.decoded.read(text, false);
                self.add_sentences();
            }
        }
    }

    /// HTML that stands outside the body.
    pub fn aside<'t>(&mut self, texts: impl Iterator<Item = &'t String>, anchor: Option<u32>) {
        self.anchor = anchor;
        texts.for_each(|html| self.walk(html, false));
    }

    pub fn body(&mut self, html: &str) {
        self.anchor = Some(0);
        self.walk(html, true);
    }

    pub fn finish(mut self) -> Passages {
        let Passages { zones, zone_of, .. } = &mut self.out;
        for (at, zone) in zones.iter().enumerate() {
            if let Owner::Claim(claim) = zone.owner {
                zone_of.resize(zone_of.len().max(claim as usize + 1), None);
                zone_of[claim as usize].get_or_insert(at as u32);
            }
        }
        self.out
    }

    fn wants(&self, marked: &str) -> bool {
        self.every || marks::opens_zone(marked) || (self.declares && marked.contains(DECLARED))
    }

    fn walk(&mut self, html: &str, anchored: bool) {
        let (mut start, mut at, mut drawings) = (0, 0, 0usize);
        self.declares = html.contains(DECLARED);
        while let Some(found) = memchr::memchr(b'<', &html.as_bytes()[at..]) {
            let tag = tag_at(html, at + found);
            at = tag.range.end;
            if tag.name == "br" || !(is_block(tag.name) || tag.name == "text") {
                continue;
            }
            self.block(&html[start..tag.range.start]);
            self.block(&html[tag.range.clone()]);
            if anchored && drawings == 0 && self.figure.is_none() {
                self.anchor = Some(tag.range.start as u32);
            }
            let in_chart = self.figure.as_ref().is_some_and(|(_, it)| it.chart);
            let mut content = || {
                let (end, after) = element_end(html, &tag);
                at = after;
                &html[tag.range.end..end]
            };
            match (tag.name, tag.closes) {
                ("script" | "style", false) => _ = content(),
                // Its table repeats all that it draws.
                ("svg", false) if in_chart => _ = content(),
                ("svg", false) => drawings += 1,
                ("svg", true) => drawings = drawings.saturating_sub(1),
                ("table", false) => self.table(content()),
                ("figcaption", false) => {
                    let caption = self.label(content());
                    self.figure.iter_mut().for_each(|it| it.1.caption = caption);
                }
                ("p", false) if html[tag.range.clone()].contains(AXIS) => {
                    let axis = self.label(content());
                    self.figure.iter_mut().for_each(|it| it.1.axis = axis);
                }
                ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", false) => {
                    self.anchor = anchored.then_some(tag.range.end as u32).or(self.anchor);
                    self.heading = self.label(content());
                }
                ("figure", false) => {
                    let typed = &html[tag.range.clone()];
                    let points = typed
                        .split_once(POINTS)
                        .and_then(|it| it.1.split('"').next());
                    let figure = Table {
                        chart: typed.contains("\"chart"),
                        points: points.unwrap_or_default().into(),
                        ..Table::default()
                    };
                    self.figure = Some((self.out.tables.len(), figure));
                }
                ("figure", true) => self.end_figure(),
                _ => {}
            }
            start = at;
            if anchored && drawings == 0 && self.figure.is_none() {
                self.anchor = Some(start as u32);
            }
        }
        self.block(&html[start..]);
    }

    fn end_figure(&mut self) {
        if let Some((first, figure)) = self.figure.take() {
            for table in &mut self.out.tables[first..] {
                let rows = std::mem::take(&mut table.rows);
                *table = Table {
                    rows,
                    ..figure.clone()
                };
            }
        }
    }

    fn block(&mut self, html: &str) {
        if html.len() <= 3 || !self.wants(html) {
            return;
        }
        if self.every || self.declares {
            self.decoded.read(html, true);
        } else {
            self.decoded.read_from_first_zone(html);
        }
        self.add_sentences();
    }

    /// A heading or a caption, whose text is kept whatever it holds.
    fn label(&mut self, html: &str) -> Extent {
        self.decoded.read(html, true);
        let start = self.out.text.len();
        self.out.text += &self.decoded.text;
        let label = Extent::of(start..self.out.text.len());
        self.add_sentences();
        label
    }

    fn table(&mut self, html: &str) {
        if !self.wants(html) {
            return;
        }
        let (mut rows, mut at) = (Vec::<Range<usize>>::new(), 0);
        while let Some(found) = memchr::memchr(b'<', &html.as_bytes()[at..]) {
            let tag = tag_at(html, at + found);
            at = tag.range.end;
            let (next, count) = (self.out.list.len(), rows.len());
            match (tag.name, tag.closes, rows.last_mut()) {
                ("tr", false, _) => rows.push(next..next),
                ("caption", false, None) => _ = self.label(&html[at..element_end(html, &tag).0]),
                ("td" | "th", false, Some(row)) => {
                    let end = cell_end(html, at);
                    self.decoded.read(&html[at..end], true);
                    let cell = Cell {
                        table: self.out.tables.len() as u32,
                        row: count as u32 - 1,
                        column: row.len() as u32,
                    };
                    self.add(0..self.decoded.text.len(), Some(cell));
                    (row.end, at) = (next + 1, end);
                }
                _ => {}
            }
        }
        self.out.tables.push(Table {
            rows,
            ..Table::default()
        });
        self.add_attributes();
    }

    fn add_sentences(&mut self) {
        let mut start = 0;
        while start < self.decoded.text.len() {
            let Decoded { text, zones, .. } = &self.decoded;
            let first = zones.partition_point(|(_, zone)| zone.start < start);
            if first == zones.len() && !self.every {
                break;
            }
            let end = sentences::end(text, start, zones);
            if self.every || zones.get(first).is_some_and(|(_, zone)| zone.start < end) {
                self.add(start..end, None);
            }
            start = end + usize::from(self.decoded.text[end..].starts_with(' '));
        }
        self.add_attributes();
    }

    fn add_attributes(&mut self) {
        let attributes = std::mem::take(&mut self.decoded.attributes);
        self.plain(attributes.iter(), self.anchor);
    }

    /// This range of the decoded text.
    fn add(&mut self, range: Range<usize>, cell: Option<Cell>) {
        let (out, zones) = (&mut self.out, &self.decoded.zones);
        let base = out.text.len();
        let moved = |offset: usize| base + offset.min(range.end) - range.start;
        let first = zones.partition_point(|(_, zone)| zone.start < range.start);
        let within = zones[first..].iter();
        for (owner, zone) in within.take_while(|(_, zone)| zone.start < range.end) {
            out.zones.push(ZoneText {
                owner: *owner,
                passage: out.list.len() as u32,
                text: Extent::of(moved(zone.start)..moved(zone.end)),
            });
        }
        out.text += &self.decoded.text[range.clone()];
        out.list.push(Passage {
            text: Extent::of(base..out.text.len()),
            heading: self.heading,
            anchor: self.anchor,
            typed: self.decoded.typed as u32,
            cell,
        });
    }
}

/// A cell's end tag may be left out.
fn cell_end(html: &str, mut at: usize) -> usize {
    while let Some(found) = memchr::memchr(b'<', &html.as_bytes()[at..]) {
        let tag = tag_at(html, at + found);
        if matches!(tag.name, "td" | "th" | "tr") {
            return tag.range.start;
        }
        at = tag.range.end;
    }
    html.len()
}
