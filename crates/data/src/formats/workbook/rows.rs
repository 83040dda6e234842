//! The rows of a sheet, as it shows them.

use std::ops::Range;

use calamine::{Style, XlsxError};
use proofpress_core::date::is_year;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::reserved::defuse;

use super::super::{depth_of, trimmed};
use super::format::NumberFormat;
use super::parts::{Merged, Parts};
use super::{Workbook, cells, damaged};
use crate::grid::{self, Look, Source};

/// A row that holds anything.
#[derive(Default)]
pub struct SheetRow {
    pub look: Look,
    pub cells: Vec<Cell>,
    /// The columns of each merged cell that it has a part of.
    pub spans: Vec<Range<usize>>,
}

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub source: Source,
    pub shown_scale: i8,
}

pub const BLANK: Cell = Cell {
    text: String::new(),
    source: Source::Typed,
    shown_scale: 0,
};

/// The merged cells that have not ended yet.
struct Merges<'a> {
    /// The last to start comes first.
    waiting: Vec<&'a Merged>,
    open: Vec<(&'a Merged, Cell)>,
}

pub fn rows<'a>(
    workbook: &'a mut Workbook,
    sheet: &str,
    parts: &'a Parts,
    path: &'a str,
) -> Result<impl Iterator<Item = Result<SheetRow, Diagnostic>> + use<'a>, Diagnostic> {
    let failed = move |error: XlsxError| damaged(path, &error);
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(failed)?;
    let styles: Vec<_> = reader.styles().iter().map(style).collect();
    let plain = (NumberFormat::default(), Look::default());
    let mut merges = Merges {
        waiting: parts.merged.iter().collect(),
        open: Vec::new(),
    };
    (merges.waiting).sort_unstable_by_key(|(lines, _)| std::cmp::Reverse(lines.start));
    let (mut row, mut ended) = (SheetRow::default(), false);
    let mut next = move || {
        while !ended {
            let Some((cell, style)) = reader.next_cell_with_style_id().map_err(failed)? else {
                ended = true;
                break;
            };
            let (format, look) = styles.get(style).unwrap_or(&plain);
            let (line, column) = (
                cell.get_position().0 as usize + 1,
                cell.get_position().1 as usize,
            );
            let (text, source, shown_scale) = match parts.unmarked.get(&(line, column)) {
                Some(text) => (text.clone(), Source::Typed, 0),
                None if parts.unworked.contains(&(line, column)) => {
                    ("=…".into(), Source::Unworked, 0)
                }
                None => cells::text(cell.get_value(), format),
            };
            if trimmed(&text).is_empty() {
                continue;
            }
            grid::fits(line, 1, path).and(grid::fits(0, column + 1, path))?;
            if line < row.look.line {
                return Err(damaged(path, &"its rows are out of order"));
            }
            let done = (line != row.look.line).then(|| std::mem::take(&mut row));
            // The last cell, which is a figure if any is, says whether the row is bold.
            (row.look.line, row.look.bold) = (line, look.bold);
            if source == Source::Typed && text.contains(char::is_alphabetic) && column < 4 {
                row.look.depth = row.look.depth.max(look.depth + depth_of(&text));
            }
            let text = defuse(trimmed(&text)).into_owned();
            row.put(
                column,
                Cell {
                    text,
                    source,
                    shown_scale,
                },
            );
            if let Some(done) = done.filter(|done| !done.cells.is_empty()) {
                return Ok(Some(merges.fill(done)));
            }
        }
        let last = std::mem::take(&mut row);
        Ok((!last.cells.is_empty()).then(|| merges.fill(last)))
    };
    Ok(std::iter::from_fn(move || next().transpose()))
}

fn style(style: &Style) -> (NumberFormat, Look) {
    let code = style
        .number_format
        .as_ref()
        .map_or("", |format| &format.format_code);
    let indent = style.alignment.as_ref().and_then(|it| it.indent);
    let look = Look {
        depth: 2 * usize::from(indent.unwrap_or(0)),
        bold: style.font.as_ref().is_some_and(|font| font.is_bold()),
        ..Look::default()
    };
    (NumberFormat::of(code), look)
}

impl SheetRow {
    fn put(&mut self, column: usize, cell: Cell) {
        self.cells.resize(self.cells.len().max(column + 1), BLANK);
        self.cells[column] = cell;
    }
}

impl Merges<'_> {
    /// A label fills the rows that it is merged over. A figure does not, or a sum would take it several times.
    fn fill(&mut self, mut row: SheetRow) -> SheetRow {
        let line = row.look.line;
        while let Some(merge) = self.waiting.pop_if(|(lines, _)| lines.start <= line) {
            let first = row
                .cells
                .get(merge.1.start)
                .filter(|_| merge.0.start == line);
            self.open.push((merge, first.cloned().unwrap_or(BLANK)));
        }
        self.open.retain(|((lines, _), _)| lines.contains(&line));
        for ((lines, columns), first) in &self.open {
            let is_label =
                first.source == Source::Typed || columns.start == 0 || is_year(&first.text);
            if lines.start < line && is_label && !first.text.is_empty() {
                row.put(columns.start, first.clone());
                row.look.is_merged = true;
            }
            row.spans.push(columns.clone());
        }
        row
    }
}
