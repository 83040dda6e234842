//! Where rows and cells stand in their file.

use std::sync::Arc;

use super::Table;
use crate::source::{Source, Span, excerpt};

/// Gives the text of a line, if the file still has it.
pub type LineReader = Arc<dyn Fn(usize) -> Option<String> + Send + Sync>;

/// The line of each row.
#[derive(Debug, Default, Clone)]
pub struct Lines {
    /// A row and its line, wherever a row is not on the line after the one before.
    jumps: Vec<(u32, u32)>,
    rows: u32,
}

impl Lines {
    /// Adds `count` rows on the lines from `first`.
    #[inline]
    pub fn extend(&mut self, first: usize, count: usize) {
        let next = self
            .jumps
            .last()
            .map(|(row, line)| line + (self.rows - row));
        if count > 0 && next != Some(first as u32) {
            self.jumps.push((self.rows, first as u32));
        }
        self.rows += count as u32;
    }

    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    pub fn of(&self, row: usize) -> usize {
        let after = self.jumps.partition_point(|jump| jump.0 as usize <= row);
        self.jumps[..after].last().map_or(0, |&(first, line)| {
            line as usize + row.saturating_sub(first as usize)
        })
    }

    /// The row that starts on a line, if one does.
    pub fn row_on(&self, line: usize) -> Option<usize> {
        let after = self.jumps.partition_point(|jump| jump.1 as usize <= line);
        let &(first, start) = self.jumps[..after].last()?;
        let end = self.jumps.get(after).map_or(self.rows, |next| next.0);
        Some(first as usize + line - start as usize).filter(|row| *row < end as usize)
    }

    /// The first line and the length of each run of rows on neighbouring lines.
    pub fn runs(&self) -> impl Iterator<Item = (usize, usize)> {
        let ends = self.jumps.iter().skip(1).map(|jump| jump.0);
        (self.jumps.iter().zip(ends.chain([self.rows])))
            .map(|(&(row, line), end)| (line as usize, end.saturating_sub(row) as usize))
    }
}

impl Table {
    /// A row's line, to show in a message. This may read the file again.
    pub fn row_place(&self, row: usize) -> Span {
        let cells = self
            .columns
            .iter()
            .map(|column| column.cell(row).to_string());
        line_place(&self.path, self.line_reader.as_ref(), self.line(row), cells)
    }

    /// A cell within its line, or the whole line where the cell cannot be told.
    pub fn place(&self, row: usize, column: usize) -> Span {
        let cells = (0..=column).map(|at| self.cell(row, at).to_string());
        locate(&self.row_place(row).source, cells)
    }
}

/// A whole line. Where the file has no text to show, as a workbook has none, `cells` stand for it.
pub fn line_place<S: AsRef<str>>(
    path: &str,
    reader: Option<&LineReader>,
    line: usize,
    cells: impl IntoIterator<Item = S>,
) -> Span {
    let text = reader
        .and_then(|read| read(line))
        .unwrap_or_else(|| joined(cells));
    let length = text.len();
    excerpt(path, line, text).span(0..length)
}

/// A row's cells on one line.
pub fn joined<S: AsRef<str>>(cells: impl IntoIterator<Item = S>) -> String {
    let cells: Vec<String> = cells
        .into_iter()
        .map(|cell| cell.as_ref().replace('\n', " "))
        .collect();
    cells.join(" | ").trim_end_matches([' ', '|']).into()
}

/// The last of `cells`, which stand in this order on a line; or the whole line, where that cell cannot be told.
pub fn locate<S: AsRef<str>>(line: &Arc<Source>, cells: impl IntoIterator<Item = S>) -> Span {
    let (mut found, mut from) = (None, 0);
    for cell in cells {
        let typed = cell.as_ref();
        found = (line.text[from..].find(typed))
            .filter(|_| !typed.is_empty())
            .map(|start| from + start..from + start + typed.len());
        from = found.as_ref().map_or(from, |range| range.end);
    }
    line.span(found.unwrap_or(0..line.text.len()))
}
