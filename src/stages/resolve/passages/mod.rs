//! What readers read round each claim: its sentence, or its row and column.
//!
//! All of it is read back from the filled HTML, so whatever prints a claim gives it a passage.

mod reader;
mod sentences;
mod text;

use std::ops::Range;

use proofpress_core::source::Span;
use proofpress_core::value::Value;

use super::{Embed, Filled};
use crate::common::marks;
use crate::stages::parse::Block;
use crate::stages::parse::media::MediaKind;
use reader::Reader;
pub use sentences::end as sentence_end;

/// A row's name is sought in so many cells, since it is asked for once for each cell.
const NAMING_CELLS: usize = 16;

/// The passages of one document. They share one text, to keep a large site small.
#[derive(Debug, Clone, Default)]
pub struct Passages {
    text: String,
    list: Vec<Passage>,
    /// In the order of their passages.
    zones: Vec<ZoneText>,
    /// For each claim, its place among the zones.
    zone_of: Vec<Option<u32>>,
    pub tables: Vec<Table>,
    pub shown: Vec<Shown>,
}

/// A sentence, a title or a table's cell.
#[derive(Debug, Clone, Default)]
pub struct Passage {
    text: Extent,
    heading: Extent,
    /// Where in the body an element may be put to link to it.
    pub anchor: Option<u32>,
    /// An offset in the source at or before its start.
    pub typed: u32,
    pub cell: Option<Cell>,
}

#[derive(Debug, Clone, Copy)]
pub struct Cell {
    pub table: u32,
    /// The headings are row 0.
    pub row: u32,
    pub column: u32,
}

#[derive(Debug, Clone, Default)]
pub struct Table {
    caption: Extent,
    /// The label of a chart's values.
    axis: Extent,
    pub chart: bool,
    /// A fingerprint of a chart's points, where the table only sums them up.
    pub points: String,
    /// The formula of its rows, if a block drew it. A chart's is empty.
    pub drawn: Option<String>,
    /// Each row's cells, by their places among the passages. The first row holds the headings.
    pub rows: Vec<Range<usize>>,
}

/// A value that a widget, a poster or a film is given.
#[derive(Debug, Clone)]
pub struct Shown {
    /// Such as "widget board".
    pub by: String,
    pub key: String,
    pub from: String,
    pub value: Value,
    pub span: Span,
    pub anchor: Option<u32>,
}

/// Who answers for a stretch of a passage.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    /// By its place among the document's claims.
    Claim(u32),
    /// An element with `data-literal`.
    Declared,
    /// The generator, within one of the others.
    Generated,
}

#[derive(Debug, Clone)]
struct ZoneText {
    owner: Owner,
    passage: u32,
    text: Extent,
}

#[derive(Debug, Clone, Copy, Default)]
struct Extent(u32, u32);

/// A block's formulas, which resolving it uses up.
pub struct BlockFormulas {
    /// The claims and the embed that it makes, by their places in the document.
    pub claims: Range<usize>,
    pub embed: usize,
    formulas: Vec<(String, Span)>,
}

impl BlockFormulas {
    /// For a block that comes after this many claims and embeds.
    pub fn of(block: &Block, claims: usize, embeds: usize) -> Self {
        let formulas = match block {
            Block::Table(table) => vec![&table.rows],
            Block::Widget { values, .. } => values.iter().map(|(_, it)| it).collect(),
            Block::Media(media) => media.values.iter().map(|(_, it)| it).collect(),
            _ => Vec::new(),
        };
        let formulas = formulas.into_iter();
        Self {
            claims: claims..claims,
            embed: embeds,
            formulas: formulas
                .map(|it| (it.text.clone(), it.span.clone()))
                .collect(),
        }
    }
}

impl Passages {
    /// The passages that hold claims.
    pub fn of(filled: &Filled, blocks: &[BlockFormulas]) -> Self {
        let mut passages = Self::read(filled, false);
        for table in 0..passages.tables.len() {
            passages.tables[table].drawn = passages.drawn_by(table, blocks);
        }
        // A block that made no embed has the same place as the next that did.
        for (at, embed) in filled.embeds.iter().enumerate() {
            if let Some(block) = blocks.iter().rfind(|block| block.embed == at) {
                let anchor = anchor_of(&filled.prose.body, at);
                passages.shown.extend(shown(embed, block, anchor));
            }
        }
        // A copy has no spare room, where shrinking in place would leave it unusable.
        passages.clone()
    }

    /// All of a document's passages, even if its body has been put away.
    pub fn every(filled: &Filled) -> Self {
        // A temporary file that cannot be read is reported when the page is laid out.
        let spooled = filled.spooled.as_ref().and_then(|it| it.read().ok());
        Self::with_body(filled, spooled.as_ref().unwrap_or(&filled.prose.body), true)
    }

    /// With `every`, those that hold no claim too.
    pub fn read(filled: &Filled, every: bool) -> Self {
        Self::with_body(filled, &filled.prose.body, every)
    }

    fn with_body(filled: &Filled, body: &str, every: bool) -> Self {
        let (prose, mut reader) = (&filled.prose, Reader::new(every));
        for text in [
            &prose.title,
            &prose.description,
            &prose.label,
            &prose.credit,
        ] {
            reader.plain(text.iter(), None);
        }
        for (at, embed) in filled.embeds.iter().enumerate() {
            let anchor = anchor_of(body, at);
            match embed {
                Embed::Widget { caption, .. } => reader.aside(caption.iter(), anchor),
                Embed::Media(media) => {
                    let words = &media.words;
                    reader.plain(words.title.iter().chain(&words.description), anchor);
                    reader.plain(words.labels.iter().chain(&words.notes), anchor);
                    reader.aside(media.captions.iter(), anchor);
                }
                _ => {}
            }
        }
        reader.aside(prose.note.iter(), None);
        reader.body(body);
        reader.finish()
    }

    pub fn all(&self) -> &[Passage] {
        &self.list
    }

    pub fn text(&self, passage: usize) -> &str {
        self.slice(self.list[passage].text)
    }

    /// The heading that a passage stands under.
    pub fn heading(&self, passage: usize) -> &str {
        self.slice(self.list[passage].heading)
    }

    pub fn caption(&self, table: &Table) -> &str {
        self.slice(table.caption)
    }

    pub fn axis(&self, table: &Table) -> &str {
        self.slice(table.axis)
    }

    /// The stretches of a passage's text that something answers for, outermost first.
    pub fn zones(&self, passage: usize) -> impl Iterator<Item = (Owner, Range<usize>)> + Clone {
        let start = self.list[passage].text.0;
        let first = (self.zones).partition_point(|zone| (zone.passage as usize) < passage);
        let zones = self.zones[first..].iter();
        zones
            .take_while(move |zone| zone.passage as usize == passage)
            .map(move |zone| {
                let Extent(from, to) = zone.text;
                (zone.owner, Extent(from - start, to - start).range())
            })
    }

    /// A claim's passage, and the range of its own text there. Nothing for one that no reader reads, as in an address.
    pub fn place_of(&self, claim: usize) -> Option<(usize, Range<usize>)> {
        let zone = &self.zones[(*self.zone_of.get(claim)?)? as usize];
        let start = self.list[zone.passage as usize].text.0;
        let range = Extent(zone.text.0 - start, zone.text.1 - start).range();
        Some((zone.passage as usize, range))
    }

    /// The name of a cell's row, which is the first of its leading cells that starts with a letter, and its column's heading.
    pub fn row_and_column(&self, cell: Cell) -> (&str, &str) {
        let rows = &self.tables[cell.table as usize].rows;
        let row = rows[cell.row as usize].clone().take(NAMING_CELLS);
        let mut row = row.map(|at| self.text(at));
        let first = row.clone().next().unwrap_or_default();
        let is_name = |text: &&str| text.starts_with(char::is_alphabetic);
        // Any four digits, since a year such as 1066 names its row too.
        let is_year = first.len() == 4 && first.bytes().all(|byte| byte.is_ascii_digit());
        let name = row.find(is_name).filter(|_| !is_year);
        let heading = rows[0].clone().nth(cell.column as usize);
        (
            name.unwrap_or(first),
            heading.map_or("", |at| self.text(at)),
        )
    }

    fn slice(&self, extent: Extent) -> &str {
        &self.text[extent.range()]
    }

    fn drawn_by(&self, table: usize, blocks: &[BlockFormulas]) -> Option<String> {
        let cells = self.tables[table].rows.iter().skip(1).cloned().flatten();
        let block = cells.flat_map(|cell| self.zones(cell)).find_map(|zone| {
            let (Owner::Claim(claim), _) = zone else {
                return None;
            };
            let claim = claim as usize;
            Some(blocks.iter().find(|block| block.claims.contains(&claim)))
        })??;
        let rows = block.formulas.first();
        Some(rows.map_or(String::new(), |(rows, _)| rows.clone()))
    }
}

impl Owner {
    pub fn claim(self) -> Option<usize> {
        match self {
            Self::Claim(at) => Some(at as usize),
            _ => None,
        }
    }
}

impl Extent {
    fn of(range: Range<usize>) -> Self {
        Self(range.start as u32, range.end as u32)
    }

    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

fn anchor_of(body: &str, embed: usize) -> Option<u32> {
    body.find(&marks::hole(embed)).map(|at| at as u32)
}

fn shown(embed: &Embed, block: &BlockFormulas, anchor: Option<u32>) -> Vec<Shown> {
    let (by, values): (String, Vec<(&String, &Value)>) = match embed {
        Embed::Widget {
            name,
            values: Value::Map(values),
            ..
        } => (format!("widget {}", name.text), values.iter().collect()),
        Embed::Media(media) => {
            let by = match &media.kind {
                MediaKind::Scene { name, .. } => format!("scene {}", name.text),
                MediaKind::Handmade { file } => format!("file {}", file.text),
                _ => "poster".into(),
            };
            let values = media.values.iter();
            (by, values.map(|(key, value)| (&key.text, value)).collect())
        }
        _ => return Vec::new(),
    };
    let values = values.into_iter().zip(&block.formulas);
    values
        .map(|((key, value), (from, span))| Shown {
            by: by.clone(),
            key: key.clone(),
            from: from.clone(),
            value: value.clone(),
            span: span.clone(),
            anchor,
        })
        .collect()
}
