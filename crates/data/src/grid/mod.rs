//! Rows of cells as typed, held by column. Every format fills one.

mod dictionary;
mod raw;

use std::borrow::Cow;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_core::source::Span;
use proofpress_core::table::{Doubt, LeftOut, LineReader, Lines, find_column, joined, line_place};
use rayon::prelude::*;

use crate::options::{Name, Options};
pub use dictionary::{Dictionary, Source};
pub use raw::{CODED, Head, RawColumn, composed, simple_number};

/// How many lines that were left out keep their text, and how much of it.
const QUOTED_LINES: usize = 1_000;
const QUOTED_BYTES: usize = 100;

#[derive(Default, Clone)]
pub struct Grid {
    pub file: File,
    pub columns: Vec<RawColumn>,
    pub lines: Lines,
    /// The lines of the header, and the first that may hold a row.
    pub header: Vec<usize>,
    pub first_line: usize,
    /// What stands above the header.
    pub titles: Vec<String>,
    /// The lines of the rows that do not fit the header, in order. They are errors unless they turn out to be notes.
    pub misfits: Vec<(usize, Misfit)>,
    /// Those rows that stand out, in order.
    pub looks: Vec<Look>,
    pub left_out: Vec<LeftOut>,
    pub doubts: Vec<Doubt>,
}

/// Where the cells came from.
#[derive(Default, Clone)]
pub struct File {
    /// As messages show it.
    pub path: String,
    pub sheet: Option<String>,
    pub line_reader: Option<LineReader>,
    /// Whether `1.234` can only be a decimal, as it is between commas.
    pub points_are_decimal: bool,
    pub hidden_lines: Vec<usize>,
    pub hidden_columns: Vec<usize>,
}

#[derive(Clone)]
pub enum Misfit {
    Short { cells: usize },
    Long { stray: String },
}

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub line: usize,
    /// How far its label is indented.
    pub depth: usize,
    /// Whether its figures are bold, or its label if it has none.
    pub bold: bool,
    /// Whether a merged cell of the row above reaches into it.
    pub is_merged: bool,
}

impl File {
    /// A whole line. Where the file has no text to show, as a workbook has none, `cells` stand for it.
    pub fn line<S: AsRef<str>>(&self, line: usize, cells: impl IntoIterator<Item = S>) -> Span {
        line_place(&self.path, self.line_reader.as_ref(), line, cells)
    }
}

impl Grid {
    pub fn rows(&self) -> usize {
        self.lines.rows()
    }

    /// One with the same columns and no rows, for a part of the file.
    pub fn like(&self) -> Self {
        let column = |column: &RawColumn| RawColumn::new(column.head.clone());
        Self {
            columns: self.columns.iter().map(column).collect(),
            header: self.header.clone(),
            first_line: self.first_line,
            ..Self::default()
        }
    }

    pub fn reserve(&mut self, rows: usize) {
        for column in &mut self.columns {
            column.values.reserve_exact(rows);
            column.tags.reserve_exact(rows);
        }
    }

    /// Adds a row of exactly as many cells as there are columns, however many it is given.
    #[inline]
    pub fn push<'a>(&mut self, line: usize, mut cells: impl Iterator<Item = (&'a str, Source)>) {
        for column in &mut self.columns {
            let (text, source) = cells.next().unwrap_or(("", Source::Typed));
            column.push(text, source);
        }
        self.lines.extend(line, 1);
    }

    /// Adds a column that is blank so far.
    pub fn widen(&mut self, head: Head) -> Result<(), Diagnostic> {
        fits(self.rows(), self.columns.len() + 1, &self.file.path)?;
        let mut column = RawColumn::new(head);
        (0..self.rows()).for_each(|_| column.push("", Source::Typed));
        self.columns.push(column);
        Ok(())
    }

    /// Adds the rows of `parts`, which have the same columns.
    pub fn append(&mut self, parts: Vec<Self>) {
        (self.columns.par_iter_mut().enumerate()).for_each(|(at, column)| {
            (parts.iter()).for_each(|part| column.append(&part.columns[at]))
        });
        for part in parts {
            (part.lines.runs()).for_each(|(line, count)| self.lines.extend(line, count));
            self.misfits.extend(part.misfits);
            self.looks.extend(part.looks);
            self.titles.extend(part.titles);
            self.left_out.extend(part.left_out);
        }
    }

    pub fn cells(&self, row: usize) -> impl Iterator<Item = Cow<'_, str>> + Clone {
        self.columns.iter().map(move |column| column.text(row))
    }

    pub fn lines_of(&self, rows: impl IntoIterator<Item = usize>) -> Vec<usize> {
        rows.into_iter().map(|row| self.lines.of(row)).collect()
    }

    pub fn after_gap(&self, row: usize) -> bool {
        row > 0 && self.lines.of(row) > self.lines.of(row - 1) + 1
    }

    pub fn misfit(&self, row: usize) -> Option<&Misfit> {
        let line = self.lines.of(row);
        let at = self.misfits.binary_search_by_key(&line, |(line, _)| *line);
        Some(&self.misfits[at.ok()?].1)
    }

    /// The columns that a setting names.
    pub fn columns_named<'n>(
        &self,
        names: impl IntoIterator<Item = &'n Name>,
        options: &Options,
    ) -> Result<Vec<usize>, Diagnostic> {
        let heads = || self.columns.iter().map(|column| &column.head);
        let mut found = Vec::new();
        for Name { text, span } in names {
            let known = heads().map(|head| (head.name.as_str(), &head.other_names[..]));
            match find_column(known, text, &self.file.path).map_err(|error| error.at(span))? {
                Some(column) => found.push(column),
                None if options.shared => {}
                None => {
                    let error = span.error(format!("{} has no column `{text}`", self.file.path));
                    return Err(error.suggest(text, heads().map(|head| &head.name)));
                }
            }
        }
        Ok(found)
    }

    /// Takes out `rows`, which are in order, and records why.
    pub fn leave_out(&mut self, rows: &[usize], reason: &str) {
        for &row in rows {
            let text = joined(self.cells(row));
            note_left_out(&mut self.left_out, self.lines.of(row), reason, &text);
        }
        if !rows.is_empty() {
            let mut gone = rows.iter().peekable();
            let others = (0..self.rows()).filter(|row| gone.next_if_eq(&row).is_none());
            (self.columns, self.lines) = self.pick(&others.collect::<Vec<_>>());
        }
    }

    /// Moves `rows`, which are in order, to a grid of their own.
    pub fn set_aside(&mut self, rows: &[usize]) -> Self {
        let (columns, lines) = self.pick(rows);
        self.leave_out(rows, "set aside by `summary_rows`");
        Self {
            file: self.file.clone(),
            columns,
            lines,
            titles: self.titles.clone(),
            doubts: self.doubts.clone(),
            ..Self::default()
        }
    }

    fn pick(&self, rows: &[usize]) -> (Vec<RawColumn>, Lines) {
        let mut lines = Lines::default();
        (rows.iter()).for_each(|&row| lines.extend(self.lines.of(row), 1));
        let columns = (self.columns.par_iter()).map(|column| column.pick(rows.iter().copied()));
        (columns.collect(), lines)
    }
}

/// Records a line, as part of the run before it if it can be.
pub fn note_left_out(runs: &mut Vec<LeftOut>, line: usize, reason: &str, text: &str) {
    let quoted = QUOTED_BYTES * usize::from(runs.len() < QUOTED_LINES);
    match runs.last_mut() {
        Some(run) if run.lines.end() + 1 == line && run.reason == reason => {
            run.lines = *run.lines.start()..=line;
        }
        _ => runs.push(LeftOut {
            lines: line..=line,
            reason: reason.into(),
            text: text[..text.floor_char_boundary(quoted)].into(),
        }),
    }
}

/// Refuses a table that would take too much memory.
pub fn fits(rows: usize, columns: usize, path: &str) -> Result<(), Diagnostic> {
    let limit = if columns > limits::TABLE_COLUMNS {
        format!("{} columns", limits::TABLE_COLUMNS)
    } else if rows > limits::TABLE_ROWS {
        format!("{} million rows", limits::TABLE_ROWS / 1_000_000)
    } else if rows * columns > limits::TABLE_CELLS {
        format!("{} million cells", limits::TABLE_CELLS / 1_000_000)
    } else {
        return Ok(());
    };
    Err(too_large(format!(
        "{path} has more than the limit of {limit}"
    )))
}

pub fn too_large(message: String) -> Diagnostic {
    Diagnostic::error(message).hint("split it, or let a command verifier such as DuckDB sum it up")
}
