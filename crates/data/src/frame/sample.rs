//! The first rows of a file, among which the header is found.

use std::ops::Range;

use proofpress_core::date::{Date, is_year};

use super::notes::starts_note;
use crate::columns::Shape;

/// Enough for the longest preambles.
pub const SAMPLE_ROWS: usize = 300;

/// A row that holds anything.
#[derive(Default)]
pub struct Row {
    pub line: usize,
    pub next_line: usize,
    pub cells: Vec<String>,
    /// The columns of each merged cell that it has a part of.
    pub spans: Vec<Range<usize>>,
    /// Whether one of those starts in a row above.
    pub goes_on: bool,
}

pub struct Sample<'a> {
    pub rows: &'a [Row],
    shapes: Vec<Vec<Shape>>,
    /// How many cells the table's rows are saved with.
    pub width: usize,
    /// The columns that those rows fill.
    pub used: Vec<usize>,
}

impl Row {
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn is_remark(&self) -> bool {
        self.cell(0).starts_with("# ") || starts_note(self.cell(0))
    }
}

impl<'a> Sample<'a> {
    /// `None` if there is no row.
    pub fn new(rows: &'a [Row]) -> Option<Self> {
        let mut table: Vec<&Row> = rows
            .iter()
            .filter(|row| row.filled() > 1 && !row.is_remark())
            .collect();
        if table.is_empty() {
            table = rows
                .iter()
                .filter(|row| row.filled() == 1 && !row.is_remark())
                .collect();
        }
        if table.is_empty() {
            table = rows.iter().collect();
        }
        // A narrow preamble may well have more lines than a small table.
        let weight = |width: &usize| {
            (
                table.iter().filter(|row| row.cells.len() == *width).count() * width * width,
                *width,
            )
        };
        let width = table.iter().map(|row| row.cells.len()).max_by_key(weight)?;
        table.retain(|row| row.cells.len() == width);
        let shapes = |row: &Row| row.cells.iter().map(|cell| Shape::typed(cell)).collect();
        Some(Self {
            rows,
            shapes: rows.iter().map(shapes).collect(),
            width,
            used: (0..width)
                .filter(|&at| table.iter().any(|row| !row.cell(at).is_empty()))
                .collect(),
        })
    }

    /// The first row that could be the header, unless a better one comes before the data.
    pub fn header(&self) -> usize {
        let count = self.rows.len();
        let mut best = (0..count).find(|&at| !self.is_title(at)).unwrap_or(0);
        for at in best + 1..count {
            if !self.is_words(at) {
                if self.covered(at) == self.used.len() {
                    break;
                }
            } else if self.replaces(at, best) {
                best = at;
            }
        }
        // Under `town,` or `,,n` comes a row with a number: that was no title, but a header with one name.
        let one_name = best.checked_sub(1).filter(|&above| {
            let (title, row) = (&self.rows[above], &self.rows[best]);
            (self.width == 2 || (title.cell(0).is_empty() && self.named_numbers(above) > 0))
                && title.cells.len() == self.width
                && title.next_line == row.line
                && title.filled() == 1
                && !title.is_remark()
                && !self.is_words(best)
                && self.named_numbers(best) == 0
        });
        one_name.unwrap_or(best)
    }

    /// How many columns of figures this row names in words, or by dates as a row of data would not.
    pub fn named_numbers(&self, at: usize) -> usize {
        let named = |column: &usize| {
            let dated = |row: usize| {
                is_year(self.rows[row].cell(*column)) || self.shape(row, *column) == Shape::Date
            };
            // Any amount may happen to look like a year.
            matches!(self.shape(at, *column), Shape::Text | Shape::Vague)
                || (dated(at)
                    && (at + 1..self.rows.len()).filter(|row| dated(*row)).count() * 3
                        < self.rows.len() - at - 1)
        };
        self.figures_below(at).filter(named).count()
    }

    /// The columns that hold mostly figures below a row.
    pub fn figures_below(&self, at: usize) -> impl Iterator<Item = usize> {
        let below = move || {
            (at + 1..self.rows.len()).filter(|&below| self.rows[below].cells.len() >= self.width)
        };
        (self.used.iter().copied())
            .filter(move |&column| mostly_figures(below().map(|row| self.shape(row, column))))
    }

    pub fn shape(&self, at: usize, column: usize) -> Shape {
        self.shapes[at]
            .get(column)
            .copied()
            .unwrap_or(Shape::Missing)
    }

    fn covered(&self, at: usize) -> usize {
        self.used
            .iter()
            .filter(|&&column| !self.rows[at].cell(column).is_empty())
            .count()
    }

    /// Names every column but the first, as pandas and R write a header.
    fn lacks_only_corner(&self, at: usize) -> bool {
        self.covered(at) + 1 == self.used.len()
            && self.covered(at) > 0
            && self.rows[at].cell(self.used[0]).is_empty()
    }

    /// One cell above a wider table, a comment, or the fence of a block of code.
    fn is_title(&self, at: usize) -> bool {
        let row = &self.rows[at];
        if row.cell(0).starts_with('#') {
            // NumPy writes its header as a comment.
            let next = Some(at + 1).filter(|next| *next < self.rows.len());
            let header_follows = next.is_some_and(|next| {
                self.rows[next].is_remark()
                    || (row.is_remark() && self.is_words(next))
                    || (self.is_words(next) && self.named_numbers(next) > 0)
            });
            return row.cells.len() != self.width
                || self.covered(at) < self.used.len()
                || header_follows;
        }
        row.cell(0).starts_with("```")
            || (row.filled() == 1
                && self.covered(at) < self.used.len()
                && !self.lacks_only_corner(at))
    }

    /// Whether every cell could name a column.
    fn is_words(&self, at: usize) -> bool {
        let names = |(cell, shape): (&String, &Shape)| {
            matches!(shape, Shape::Text | Shape::Vague | Shape::Missing) || is_period(cell)
        };
        self.rows[at].cells.iter().zip(&self.shapes[at]).all(names)
    }

    /// Whether a later row of words is the header, and the earlier one part of a preamble.
    fn replaces(&self, later: usize, best: usize) -> bool {
        let (row, all) = (&self.rows[later], self.used.len());
        let (gained, had) = (self.covered(later), self.covered(best));
        let after_gap = self.rows[later - 1].next_line < row.line;
        let stands_out = after_gap || !self.is_words(best);
        let narrow = row.cells.len() < self.used.last().map_or(0, |last| last + 1);
        if row.is_remark() || narrow || (gained <= had && !(stands_out && gained == all)) {
            return false;
        }
        let named = self.named_numbers(later);
        let typed = named > 0
            && named
                == self
                    .figures_below(later)
                    .filter(|&column| !row.cell(column).is_empty())
                    .count();
        let years = row.cells.iter().filter(|cell| is_period(cell)).count();
        if gained <= had {
            return typed
                && (after_gap
                    || (years == 0
                        && self.named_numbers(best) == 0
                        && !self.rows[best].cell(0).is_empty()));
        }
        if self.lacks_only_corner(best) {
            return typed
                && years == 0
                && all == 2
                && self.rows[best].cell(self.used[1]).contains(' ');
        }
        let apart = after_gap || had * 2 < all;
        (typed && (years != 1 || apart))
            || (apart && years == 0 && self.figures_below(later).next().is_none())
    }
}

pub fn mostly_figures(shapes: impl Iterator<Item = Shape>) -> bool {
    let lead = |shape: Shape| i32::from(shape.is_figure()) - i32::from(shape == Shape::Text);
    shapes.map(lead).sum::<i32>() > 0
}

/// A year, a quarter or a month, such as columns are often named for.
fn is_period(cell: &str) -> bool {
    is_year(cell) || (cell.len() > 4 && Date::read(cell).is_some_and(|date| date.day().is_none()))
}
