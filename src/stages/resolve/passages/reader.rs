//! Cuts marked HTML into sentences and cells.

use std::ops::Range;

use super::text::Block;
use super::{Cell, Extent, Owner, Passage, Passages, Table, ZoneText, sentences};
use crate::common::marks;
use proofpress_markup::scan::{self, Context, Tag, Visitor};

/// The classes of text that is no part of a sentence, and changes when a page is rearranged.
const ASIDES: [&str; 5] = [
    "citation",
    "note-mark",
    "note-back",
    "figure-number",
    "equation-number",
];
const READ_ATTRIBUTES: [&str; 3] = ["alt", "title", "aria-label"];
const RELATIONS: [char; 6] = ['=', '<', '>', '≤', '≥', '≈'];

#[derive(Default)]
pub struct Reader {
    out: Passages,
    /// Passages that hold no claim are wanted too.
    every: bool,
    block: Block,
    /// Marked texts of attributes, which follow their block.
    attributes: Vec<String>,
    heading: Extent,
    anchor: Option<u32>,
    is_body: bool,
    /// The open elements that matter, with their depths.
    open: Vec<(usize, Role)>,
    /// What the open figure says of its tables.
    figure: Table,
    /// Those of the open table.
    rows: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Unread,
    Declared,
    Operator,
    Drawing,
    /// With the number of tables before it.
    Figure(usize),
    /// With the lengths of the text, the passages and the zones before it.
    Table([usize; 3]),
    /// One passage, whatever blocks it holds.
    Cell,
    Heading,
    Caption,
    Axis,
}

impl Reader {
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
            self.block.unread += text;
            self.add_sentences();
        }
    }

    /// HTML that stands outside the body.
    pub fn aside<'t>(&mut self, texts: impl Iterator<Item = &'t String>, anchor: Option<u32>) {
        self.anchor = anchor;
        for html in texts {
            scan::scan(html, self);
            self.add_sentences();
        }
    }

    pub fn body(&mut self, html: &str) {
        (self.anchor, self.is_body) = (Some(0), true);
        scan::scan(html, self);
        self.add_sentences();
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

    fn is_in(&self, test: impl Fn(Role) -> bool) -> bool {
        self.open.iter().any(|(_, role)| test(*role))
    }

    /// Whether the element ends the text before it.
    fn parts(&self, context: Context) -> bool {
        context.block
            && !self
                .is_in(|it| matches!(it, Role::Cell | Role::Heading | Role::Caption | Role::Axis))
    }

    fn space_if(&mut self, is_due: bool) {
        self.block.unread.extend(is_due.then_some(' '));
    }

    fn inline(&mut self, tag: &Tag) -> Option<Role> {
        match &*tag.name {
            "mo" => return Some(Role::Operator),
            "annotation" => return Some(Role::Unread),
            "sup" if tag.attributes.is_empty() => self.block.unread.push('^'),
            "mn" => {
                self.block.read();
                self.space_if(self.block.text.ends_with(char::is_numeric));
            }
            _ => {}
        }
        if tag
            .get("class")
            .is_some_and(|class| ASIDES.contains(&class))
        {
            return Some(Role::Unread);
        }
        tag.get("data-literal")?;
        self.block.read();
        self.block.begin(Some(Owner::Declared));
        Some(Role::Declared)
    }

    fn begin_block(&mut self, tag: &Tag) -> Option<Role> {
        let (out, class) = (&self.out, || tag.get("class").unwrap_or_default());
        let in_table = self.is_in(|it| matches!(it, Role::Table(_)));
        match &*tag.name {
            "tr" | "td" | "th" if in_table => {
                let is_new = tag.name == "tr" || self.rows.is_empty();
                self.rows
                    .extend(is_new.then_some(out.list.len()..out.list.len()));
                (tag.name != "tr").then_some(Role::Cell)
            }
            _ if in_table => None,
            "table" => Some(Role::Table([
                out.text.len(),
                out.list.len(),
                out.zones.len(),
            ])),
            // Its table repeats all that it draws.
            "svg" if self.figure.chart => Some(Role::Unread),
            "svg" => Some(Role::Drawing),
            "figure" => {
                self.figure.chart = class().starts_with("chart");
                self.figure.points = tag.get("data-points").unwrap_or_default().into();
                Some(Role::Figure(out.tables.len()))
            }
            "figcaption" => Some(Role::Caption),
            "p" if class() == "chart-title" => Some(Role::Axis),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Some(Role::Heading),
            _ => None,
        }
    }

    /// A heading or a caption, whose text is wanted whatever it holds.
    fn label(&mut self) -> Extent {
        self.block.end();
        let start = self.out.text.len();
        self.out.text += &self.block.text;
        let label = Extent::of(start..self.out.text.len());
        self.add_sentences();
        label
    }

    fn add_cell(&mut self) {
        let (table, count) = (self.out.tables.len() as u32, self.rows.len() as u32);
        let Some(row) = self.rows.last_mut() else {
            return;
        };
        let cell = Cell {
            table,
            row: count - 1,
            column: row.len() as u32,
        };
        row.end += 1;
        self.block.end();
        self.add(0..self.block.text.len(), Some(cell));
        self.block.clear();
    }

    fn end_table(&mut self, [text, passages, zones]: [usize; 3]) {
        let rows = std::mem::take(&mut self.rows);
        if self.every || self.out.zones.len() > zones {
            self.out.tables.push(Table {
                rows,
                ..Table::default()
            });
        } else {
            self.out.text.truncate(text);
            self.out.list.truncate(passages);
        }
        self.add_sentences();
    }

    fn end_figure(&mut self, first: usize) {
        self.add_sentences();
        let figure = std::mem::take(&mut self.figure);
        for table in &mut self.out.tables[first..] {
            let rows = std::mem::take(&mut table.rows);
            *table = Table {
                rows,
                ..figure.clone()
            };
        }
    }

    /// Those of the block, and then of its attributes. Nothing may come between the cells of a table.
    fn add_sentences(&mut self) {
        if !self.rows.is_empty() {
            return self.block.clear();
        }
        if self.every || self.block.has_zones() {
            self.block.end();
        }
        let mut start = 0;
        while start < self.block.text.len() {
            let Block { text, zones, .. } = &self.block;
            match zones.get(zones.partition_point(|(_, zone)| zone.start < start)) {
                _ if self.every => {}
                Some((_, next)) if next.start < text.len() => {
                    start = sentences::start(text, start..next.start, zones)
                }
                _ => break,
            }
            let end = sentences::end(text, start, zones);
            self.add(start..end, None);
            start = sentences::after(&self.block.text, end);
        }
        self.block.clear();
        if !self.attributes.is_empty() {
            let attributes = std::mem::take(&mut self.attributes);
            self.plain(attributes.iter(), self.anchor);
        }
    }

    /// This range of the block's text.
    fn add(&mut self, range: Range<usize>, cell: Option<Cell>) {
        let (out, zones) = (&mut self.out, &self.block.zones);
        let base = out.text.len();
        let moved = |offset: usize| base + offset.min(range.end) - range.start;
        let within = zones[zones.partition_point(|(_, zone)| zone.start < range.start)..].iter();
        for (owner, zone) in within.take_while(|(_, zone)| zone.start < range.end) {
            out.zones.push(ZoneText {
                owner: *owner,
                passage: out.list.len() as u32,
                text: Extent::of(moved(zone.start)..moved(zone.end)),
            });
        }
        out.text += &self.block.text[range.clone()];
        out.list.push(Passage {
            text: Extent::of(base..out.text.len()),
            heading: self.heading,
            anchor: self.anchor,
            typed: self.block.typed as u32,
            cell,
        });
    }
}

impl Visitor for Reader {
    fn start(&mut self, tag: &Tag, context: Context) {
        if self.is_in(|it| it == Role::Unread) {
            return;
        }
        self.space_if(context.block);
        let role = if tag.name == "br" {
            Some(Role::Unread)
        } else if self.parts(context) {
            self.add_sentences();
            let role = self.begin_block(tag);
            // No element can be put within one of these, so a link leads to its start.
            let is_closed = |it| matches!(it, Role::Drawing | Role::Figure(_) | Role::Table(_));
            if self.is_body && !self.is_in(is_closed) && !context.unseen {
                let at = if role.is_some_and(is_closed) {
                    tag.range.start
                } else {
                    tag.range.end
                };
                self.anchor = Some(at as u32);
            }
            role
        } else if context.block {
            None
        } else {
            self.inline(tag)
        };
        self.open.extend(role.map(|role| (context.depth, role)));
        let read = tag
            .attributes
            .iter()
            .filter(|it| READ_ATTRIBUTES.contains(&&*it.name) && marks::opens_zone(&it.value));
        self.attributes.extend(read.map(|it| it.value.clone()));
    }

    fn end(&mut self, context: Context) {
        match self
            .open
            .pop_if(|(depth, _)| *depth == context.depth)
            .map(|it| it.1)
        {
            Some(Role::Declared) => {
                self.block.read();
                self.block.close();
            }
            Some(Role::Cell) => self.add_cell(),
            Some(Role::Heading) => self.heading = self.label(),
            Some(Role::Caption) => self.figure.caption = self.label(),
            Some(Role::Axis) => self.figure.axis = self.label(),
            Some(Role::Table(before)) => self.end_table(before),
            Some(Role::Figure(first)) => self.end_figure(first),
            Some(Role::Unread) => {}
            _ if self.is_in(|it| it == Role::Unread) => {}
            _ if self.parts(context) => self.add_sentences(),
            _ => self.space_if(context.block),
        }
    }

    fn text(&mut self, text: &str, _: usize, context: Context) {
        let role = self.open.last().map(|it| it.1);
        if context.unseen || role == Some(Role::Unread) {
            return;
        }
        let is_relation = role == Some(Role::Operator) && text.starts_with(RELATIONS);
        self.space_if(is_relation);
        self.block.unread += text;
        self.space_if(is_relation);
    }
}
