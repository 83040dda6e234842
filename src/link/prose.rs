//! A page's text as a reader sees it, in blocks that know where each byte was typed.

use proofpress_core::date::is_year;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::words::words;
use crate::stages::load::Page;
use crate::stages::parse::lift::{self, LiftKind};

/// Takes the place of claims' markup, byte for byte.
const FILLER: char = '\u{1}';

/// A paragraph, a heading, an item of a list or a cell.
#[derive(Default)]
pub struct Block {
    pub text: String,
    /// For each byte of the text, its offset in the file.
    offsets: Vec<usize>,
    /// The headings above it, and for a cell or an item the paragraph that leads in.
    pub setting: String,
    /// The page's title, and the year that it says most often.
    pub topic: Rc<str>,
    pub cell: Option<Cell>,
}

/// The words that name a cell of a table.
pub struct Cell {
    pub header: String,
    /// The header before, which one such as "Change" may refer to.
    pub left: String,
    /// The cells that open its row, each with its header.
    pub row: Vec<[String; 2]>,
    pub headers: String,
}

impl Block {
    /// Where some of its text was typed.
    pub fn source(&self, range: &Range<usize>) -> Range<usize> {
        self.offsets[range.start]..self.offsets[range.end - 1] + 1
    }

    fn push(&mut self, text: &str, start: usize) {
        for (at, c) in text.char_indices().filter(|(_, c)| *c != FILLER) {
            self.text.push(c);
            self.offsets.extend(start + at..start + at + c.len_utf8());
        }
    }
}

pub fn blocks(page: &Page) -> Vec<Block> {
    let body = &page.body;
    let mut text = body.text().to_owned();
    for lift in lift::find(body.text()).0 {
        // A value is a figure, whatever it prints.
        let figure = if lift.kind == LiftKind::Value {
            "0"
        } else {
            ""
        };
        let filler = FILLER.to_string().repeat(lift.range.len() - figure.len());
        text.replace_range(lift.range, &(figure.to_owned() + &filler));
    }
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_FOOTNOTES;
    let (mut reader, mut block, mut in_code) = (Reader::default(), Block::default(), false);
    for (event, range) in Parser::new_ext(&text, options).into_offset_iter() {
        let start = body.range.start + range.start;
        match event {
            Event::Start(Tag::CodeBlock(_)) => in_code = true,
            Event::End(TagEnd::CodeBlock) => in_code = false,
            Event::Text(text) if !in_code => block.push(&text, start),
            Event::Code(code) => block.push(&code, start + 1),
            Event::SoftBreak | Event::HardBreak => block.push(" ", start),
            Event::Start(Tag::List(_)) => reader.close(std::mem::take(&mut block), TagEnd::Item),
            Event::End(
                end @ (TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableCell),
            ) => reader.close(std::mem::take(&mut block), end),
            Event::Start(Tag::Table(_)) => reader.headers.clear(),
            Event::End(TagEnd::TableHead) => reader.headers = std::mem::take(&mut reader.row),
            Event::End(TagEnd::TableRow) => reader.row.clear(),
            _ => {}
        }
    }
    let mut years = BTreeMap::<String, usize>::new();
    for word in reader
        .blocks
        .iter()
        .flat_map(|it| words(&it.text))
        .filter(|it| it.range.len() == 4 && is_year(&it.text))
    {
        *years.entry(word.text).or_default() += 1;
    }
    let year = years
        .into_iter()
        .max_by_key(|(_, times)| *times)
        .unwrap_or_default()
        .0;
    let topic: Rc<str> =
        format!("{}; {year}", page.title.as_ref().map_or("", |it| &it.text)).into();
    reader
        .blocks
        .into_iter()
        .map(|block| Block {
            topic: topic.clone(),
            ..block
        })
        .collect()
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    /// By level.
    headings: Vec<String>,
    lead_in: String,
    headers: Vec<String>,
    row: Vec<String>,
}

impl Reader {
    fn close(&mut self, mut block: Block, end: TagEnd) {
        block.setting = self.headings.join("; ");
        match end {
            TagEnd::Heading(level) => {
                self.headings.resize(level as usize - 1, String::new());
                self.headings.push(block.text.clone());
                self.lead_in.clear();
            }
            TagEnd::Paragraph => self.lead_in.clone_from(&block.text),
            _ => block.setting += &format!("; {}", self.lead_in),
        }
        if end == TagEnd::TableCell {
            // Past the first cell, a figure names no row.
            let is_name = |(at, (text, _)): &(usize, (&String, &String))| {
                *at == 0
                    || text
                        .trim_start_matches(|c: char| !c.is_alphanumeric())
                        .starts_with(char::is_alphabetic)
            };
            let names = self
                .row
                .iter()
                .zip(&self.headers)
                .enumerate()
                .filter(is_name);
            block.cell = self.headers.get(self.row.len()).map(|header| Cell {
                header: header.clone(),
                left: self
                    .headers
                    .get(self.row.len().wrapping_sub(1))
                    .cloned()
                    .unwrap_or_default(),
                row: names
                    .map(|(_, (text, header))| [text.clone(), header.clone()])
                    .collect(),
                headers: self.headers.join("; "),
            });
            self.row.push(block.text.clone());
        }
        self.blocks
            .extend(Some(block).filter(|it| !it.text.is_empty()));
    }
}
