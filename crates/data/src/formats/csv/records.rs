//! The rows of a block, as `csv_core` splits them, each with its line.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};

use super::super::text::{Block, line_ends};
use super::super::{depth_of, trimmed};

#[derive(Clone, Copy)]
pub struct Dialect {
    pub delimiter: u8,
    /// The setting: whether a quotation mark opens a cell.
    pub quotes: Option<bool>,
}

pub struct Records<'a> {
    reader: Reader,
    /// The delimiter of a block with no quotation mark, whose cells need no copying.
    unquoted: Option<u8>,
    text: Cow<'a, str>,
    at: usize,
    /// The line on which the next row starts.
    line: usize,
    output: Vec<u8>,
    ends: Vec<usize>,
}

pub struct Record<'a> {
    pub line: usize,
    pub next_line: usize,
    /// Its first cell is in quotation marks.
    pub quoted: bool,
    text: &'a str,
    ends: &'a [usize],
    /// The bytes of `text` between two cells.
    gap: usize,
}

impl<'a> Records<'a> {
    pub fn new(block: &'a Block, dialect: Dialect) -> Self {
        let quoting = dialect.quotes != Some(false);
        let mut builder = ReaderBuilder::new();
        (builder.delimiter(dialect.delimiter).quoting(quoting)).terminator(Terminator::Any(b'\n'));
        Self {
            reader: builder.build(),
            unquoted: (!block.text.contains('"')).then_some(dialect.delimiter),
            text: match quoting {
                true => unpadded(&block.text, dialect.delimiter),
                false => block.text.as_str().into(),
            },
            at: 0,
            line: block.first_line,
            output: vec![0; 1024],
            ends: vec![0; 64],
        }
    }

    /// Nothing at the end of the block, or at a row whose quotation marks it does not close.
    #[inline]
    pub fn read(&mut self) -> Option<Record<'_>> {
        let bytes = self.text.as_bytes();
        while *bytes.get(self.at)? == b'\n' {
            (self.at, self.line) = (self.at + 1, self.line + 1);
        }
        if let Some(delimiter) = self.unquoted {
            return self.read_unquoted(delimiter);
        }
        self.reader.set_line(self.line as u64);
        let (mut end, mut length, mut cells) = (self.at, 0, 0);
        loop {
            let (output, ends) = (&mut self.output[length..], &mut self.ends[cells..]);
            let (result, read, written, ended) =
                self.reader.read_record(&bytes[end..], output, ends);
            (end, length, cells) = (end + read, length + written, cells + ended);
            match result {
                ReadRecordResult::Record => break,
                _ if end == bytes.len() => return None,
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                _ => self.output.resize(2 * self.output.len(), 0),
            }
        }
        let record = Record {
            line: self.line,
            next_line: self.reader.line() as usize,
            quoted: bytes[self.at] == b'"',
            text: std::str::from_utf8(&self.output[..length]).ok()?,
            ends: &self.ends[..cells],
            gap: 0,
        };
        (self.at, self.line) = (end, record.next_line);
        Some(record)
    }

    #[inline]
    fn read_unquoted(&mut self, delimiter: u8) -> Option<Record<'_>> {
        let rest = &self.text[self.at..];
        let text = &rest[..memchr::memchr(b'\n', rest.as_bytes())?];
        if self.ends.len() <= text.len() {
            self.ends.resize(text.len() + 1, 0);
        }
        // With no branch to mispredict at each cell.
        let mut last = 0;
        for (at, byte) in text.bytes().enumerate() {
            self.ends[last] = at;
            last += usize::from(byte == delimiter);
        }
        self.ends[last] = text.len();
        (self.at, self.line) = (self.at + text.len() + 1, self.line + 1);
        Some(Record {
            line: self.line - 1,
            next_line: self.line,
            quoted: false,
            text,
            ends: &self.ends[..=last],
            gap: 1,
        })
    }

    /// What could not be read: a row whose quotation marks are still open.
    pub fn rest(self) -> Option<Block> {
        (self.at < self.text.len()).then(|| Block {
            first_line: self.line,
            text: self.text[self.at..].into(),
        })
    }
}

impl<'a> Record<'a> {
    #[inline]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone + use<'a> {
        let (text, gap, mut start) = (self.text, self.gap, 0);
        (self.ends.iter()).map(move |&end| {
            match &text[std::mem::replace(&mut start, end + gap)..end] {
                // The one padded cell that `unpadded` cannot tell from a doubled mark.
                " \"\"" => "",
                cell => trimmed(cell),
            }
        })
    }

    /// How far its first cell is indented.
    #[inline]
    pub fn depth(&self) -> usize {
        depth_of(&self.text[..self.ends[0]])
    }

    /// Whether a cell holds what would be whole rows, but for a stray quotation mark before them and another after.
    pub fn swallows_rows(&self, delimiter: u8) -> bool {
        let delimiter = char::from(delimiter);
        let holds_rows = |cell: &str| {
            let mut pieces = cell.split([delimiter, '\n']);
            let count = cell.matches(delimiter).count();
            count > 0
                && count == line_ends(cell) * (self.ends.len() - 1)
                && (delimiter == '\t' || pieces.any(|piece| piece.parse::<f64>().is_ok()))
        };
        self.next_line > self.line + 1 && self.cells().any(holds_rows)
    }
}

/// Without the spaces between a delimiter and a quotation mark, which would make the mark part of the text.
fn unpadded(text: &str, delimiter: u8) -> Cow<'_, str> {
    let (mut out, mut from) = (String::new(), 0);
    for space in memchr::memmem::find_iter(text.as_bytes(), b" \"") {
        let before = text[..space].trim_end_matches(' ');
        let opens_cell =
            (before.bytes().next_back()).is_none_or(|it| it == delimiter || it == b'\n');
        // Within a quoted cell the marks come in pairs.
        let marks = text[space + 1..]
            .bytes()
            .take_while(|it| *it == b'"')
            .count();
        if opens_cell && marks % 2 == 1 {
            out += &text[from..before.len()];
            from = space + 1;
        }
    }
    match from {
        0 => text.into(),
        _ => (out + &text[from..]).into(),
    }
}
