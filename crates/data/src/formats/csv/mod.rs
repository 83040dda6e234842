//! CSV and its kin, read block by block on all cores.

mod delimiter;
mod records;

use std::path::Path;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_core::table::LeftOut;
use rayon::prelude::*;

use super::text::{self, Block, Blocks, line_ends};
use super::{Format, trimmed};
use crate::frame::{self, AFTER_LAST_LINE};
use crate::grid::{self, File, Grid, Look, Source, note_left_out};
use crate::options::Options;
pub use delimiter::DELIMITERS;
use records::{Dialect, Records};

/// How much of the file the delimiter and the header are judged on, at least.
const START_BYTES: usize = if cfg!(test) { 1024 } else { 128 << 10 };
/// Beyond this many, rows that do not fit the header are not notes under the table.
const MOST_MISFITS: usize = 10_000;
/// Misfits are filled up with blanks, so there may be fewer in a wide table.
const MOST_PADDING: usize = 2_000_000;

/// The lines up to `last_line`. They are cut before they are split, since a note may leave a quotation mark open.
struct Lines {
    blocks: Blocks,
    last_line: Option<usize>,
    left_out: Vec<LeftOut>,
}

/// A block's rows, and its last if that goes on in the next block; or the line of a stray quotation mark.
type Part = Result<(Grid, Option<Block>), usize>;

pub fn read(path: &Path, size: u64, format: Format, options: &Options) -> Result<Grid, Diagnostic> {
    let (blocks, mut file) = text::open(path, options.encoding)?;
    let mut lines = Lines {
        blocks,
        last_line: options.last_line,
        left_out: Vec::new(),
    };
    let (above, mut start) = lines.start(options.start())?;
    let (delimiter, doubt) = match options.delimiter.or(stated_delimiter(&mut start)) {
        Some(delimiter) => (delimiter, None),
        None => delimiter::guess(&start, format, options, &file)?,
    };
    let quotes = options.quotes;
    let dialect = Dialect { delimiter, quotes };
    let sample = delimiter::sample(&start, delimiter, options);
    if sample.is_empty() && start.text.matches('"').count() % 2 == 1 {
        return Err(unclosed(start.first_line, &file));
    }
    file.points_are_decimal = delimiter == b',';
    let mut grid = frame::start(&sample, file, options, false)?;
    for (line, text) in above.lines() {
        let cells = text.split(char::from(delimiter));
        let cells: Vec<_> = cells
            .map(|it| (trimmed(it).trim_matches('"'), Source::Typed))
            .collect();
        frame::add(&mut grid, line, cells.into_iter(), options);
    }
    body(start, &mut lines, &mut grid, dialect, size, options)?;
    grid.left_out.append(&mut lines.left_out);
    grid.doubts
        .extend(lines.blocks.doubt().into_iter().chain(doubt));
    Ok(grid)
}

/// Excel reads, and some programs write, a first line such as `sep=;`.
fn stated_delimiter(start: &mut Block) -> Option<u8> {
    let [b's', b'e', b'p', b'=', delimiter, b'\n', ..] = *start.text.as_bytes() else {
        return None;
    };
    *start = start.split_off(start.first_line + 1);
    Some(delimiter).filter(|it| !b"\"\n ".contains(it))
}

/// Reads the next few blocks from the file while those before are taken apart.
fn body(
    start: Block,
    lines: &mut Lines,
    grid: &mut Grid,
    dialect: Dialect,
    size: u64,
    options: &Options,
) -> Result<(), Diagnostic> {
    let at_once = 3 * rayon::current_num_threads().min(8);
    let (mut blocks, mut open) = (vec![start], None);
    while !blocks.is_empty() {
        let take_apart = || {
            let parts = parts(&blocks, &mut open, grid, dialect, options)?;
            let rows: usize = parts.iter().map(Grid::rows).sum();
            grid::fits(grid.rows() + rows, grid.columns.len(), &grid.file.path)?;
            if grid.rows() == 0 {
                // With room for the rows expected, no column is copied as it grows.
                let bytes: usize = blocks.iter().map(|block| block.text.len()).sum();
                let expected = (rows as u64 * size / bytes.max(1) as u64) as usize;
                let most = limits::TABLE_ROWS.min(limits::TABLE_CELLS / grid.columns.len());
                grid.reserve(most.min(expected + expected / 8));
            }
            grid.append(parts);
            match too_many_misfits(grid) {
                true => frame::refuse_misfits(grid),
                false => Ok(()),
            }
        };
        let (added, following) = rayon::join(take_apart, || lines.take(at_once).collect());
        blocks = added.and(following)?;
    }
    open.map_or(Ok(()), |row| Err(unclosed(row.first_line, &grid.file)))
}

/// Each block is read as if it started with a row, and again if the one before turns out to end within one.
fn parts(
    blocks: &[Block],
    open: &mut Option<Block>,
    grid: &Grid,
    dialect: Dialect,
    options: &Options,
) -> Result<Vec<Grid>, Diagnostic> {
    let read = |block: &Block| part(block, grid.like(), dialect, options);
    let guessed: Vec<Part> = blocks.par_iter().map(read).collect();
    let mut parts = Vec::new();
    for (block, guessed) in blocks.iter().zip(guessed) {
        let found = match open.take() {
            None => guessed,
            Some(row) if row.text.len() as u64 > limits::ROW_BYTES => Err(row.first_line),
            Some(mut row) => {
                row.text += &block.text;
                match block.text.contains('"') {
                    true => read(&row),
                    false => Ok((grid.like(), Some(row))),
                }
            }
        };
        let part;
        (part, *open) = found.map_err(|line| unclosed(line, &grid.file))?;
        parts.push(part);
    }
    Ok(parts)
}

fn part(block: &Block, mut grid: Grid, dialect: Dialect, options: &Options) -> Part {
    let width = grid.columns.len();
    grid.reserve(line_ends(&block.text).min(block.text.len() / width + 1));
    let mut records = Records::new(block, dialect);
    while let Some(record) = records.read() {
        let line = record.line;
        if too_many_misfits(&grid) {
            return Ok((grid, None));
        } else if dialect.quotes.is_none() && record.swallows_rows(dialect.delimiter) {
            return Err(line);
        }
        if width == 1 && record.quoted && line >= grid.first_line && record.cells().eq([""]) {
            // In one column, `""` is how programs write a missing value.
            grid.push(line, std::iter::empty());
        } else if let depth @ 1.. = record.depth() {
            grid.looks.push(Look {
                line,
                depth,
                ..Look::default()
            });
        }
        let cells = options.within(record.cells().map(|cell| (cell, Source::Typed)));
        frame::add(&mut grid, line, cells, options);
    }
    Ok((grid, records.rest()))
}

#[inline]
fn too_many_misfits(grid: &Grid) -> bool {
    grid.misfits.len() >= MOST_MISFITS || grid.misfits.len() * grid.columns.len() >= MOST_PADDING
}

fn unclosed(line: usize, file: &File) -> Diagnostic {
    (file.line(line, [""]).error("a quotation mark in this row is never closed"))
        .hint("close it, or double it if it is part of the text")
        .hint("set `quotes = false` for this verifier if all its marks are text, or `quotes = true` if this cell does hold several lines")
}

impl Lines {
    /// The lines above `line`, and a good many from there on.
    fn start(&mut self, line: usize) -> Result<(Block, Block), Diagnostic> {
        let from = |first_line| Block {
            first_line,
            text: String::new(),
        };
        let (mut above, mut start) = (from(1), from(line));
        while start.text.len() < START_BYTES
            && let Some(mut block) = self.next().transpose()?
        {
            start.text += &block.split_off(line).text;
            above.text += &block.text;
        }
        Ok((above, start))
    }
}

impl Iterator for Lines {
    type Item = Result<Block, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut next = self.blocks.next()?;
        if let (Ok(block), Some(last)) = (&mut next, self.last_line) {
            let holds_text =
                |text: &str| text.contains(|c: char| !c.is_whitespace() && !",;|\"".contains(c));
            let after = block.split_off(last.saturating_add(1));
            for (line, text) in after.lines().filter(|(_, text)| holds_text(text)) {
                note_left_out(&mut self.left_out, line, AFTER_LAST_LINE, text);
            }
        }
        Some(next)
    }
}
