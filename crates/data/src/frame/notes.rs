//! Comments among the rows, and notes under them.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use proofpress_core::date::is_year;
use proofpress_core::table::{Doubt, Spoils};

use super::sample::mostly_figures;
use crate::columns::Shape;
use crate::grid::{Grid, Misfit};

/// Each starts a note when a colon or a dash follows.
const NOTES: &str = "source|sources|data source|note|notes|footnote|footnotes|nb|n.b.|legend|symbol legend|copyright|\
    last updated|updated|generated|exported|downloaded|quelle|quellen|anmerkung|stand|fuente|fonte|bron|källa|nota";
/// How many rows at either end are looked at.
const NEAR: usize = 1_000;

/// `#1` and `#ff0000` start with `#` too. A row of data has one of these `widths`.
pub fn is_comment(cells: &[&str], widths: RangeInclusive<usize>) -> bool {
    let figures = || cells.iter().any(|cell| Shape::typed(cell).is_figure());
    let words = cells[0] == "#" || cells[0].starts_with("# ");
    (cells[0].starts_with('#') && cells.len() < *widths.start() && (words || !figures()))
        || (words && (!widths.contains(&cells.len()) || !figures()))
}

/// Leaves out the notes under the table, and doubts the rows that may be notes too.
pub fn sift(grid: &mut Grid) {
    let figures = &figure_columns(grid);
    let rows = grid.rows();
    let judge = Judge { grid, figures };
    let tail = (0..rows)
        .rev()
        .take(NEAR)
        .take_while(|&row| !judge.is_data(row))
        .last()
        .unwrap_or(rows);
    let end = (tail.max(1)..rows)
        .find(|&row| judge.starts_notes(row, tail.max(1)))
        .unwrap_or(rows);
    let stray = (0..end)
        .filter(|&row| row < NEAR || row + NEAR >= end)
        .filter(|&row| judge.is_named_note(row));
    // With two columns, a short name alone is an everyday missing value.
    let telling = |cell: Cow<str>| {
        figures.len() > 2
            || cell.split_whitespace().count() > 2
            || cell.starts_with(|c: char| !c.is_alphabetic())
    };
    let lone_last = (tail.max(1)..end)
        .filter(|&row| judge.alone(row).is_some_and(telling) && !judge.any_alone(tail));
    let mut doubtful = grid.lines_of(stray.chain(lone_last));
    doubtful.sort_unstable();
    doubtful.dedup();
    if let Some(first) = doubtful.first().and_then(|line| grid.lines.row_on(*line)) {
        let last = grid.lines.of(end - 1);
        let listed = format!("summary_rows = {doubtful:?}");
        let doubt = Doubt::new(
            Spoils::Rows,
            doubtful,
            "this may be a note, since it holds words and no figures",
        );
        let setting = match first >= tail.max(1) {
            true => format!("last_line = {}", grid.lines.of(first - 1)),
            false => listed,
        };
        let doubt = doubt.settled_by("if it is", setting);
        grid.doubts
            .push(doubt.hint(format!("if it is a row, set `last_line = {last}`")));
    }
    grid.leave_out(&Vec::from_iter(end..rows), "a note under the table");
}

/// For each column, whether its first cells are mostly numbers, amounts or dates.
pub fn figure_columns(grid: &Grid) -> Vec<bool> {
    const JUDGED: usize = 100;
    let rows = 0..grid.rows().min(JUDGED);
    (grid.columns.iter())
        .map(|column| mostly_figures(rows.clone().map(|row| Shape::typed(&column.text(row)))))
        .collect()
}

/// A line of dashes under the header, as Markdown and databases draw.
pub fn drop_rule(grid: &mut Grid) {
    let dashes = |cell: Cow<str>| {
        cell.is_empty() || (cell.len() > 2 && cell.chars().all(|c| "-=_:+ ".contains(c)))
    };
    if grid.rows() > 0 && grid.cells(0).all(dashes) && grid.cells(0).any(|cell| !cell.is_empty()) {
        grid.leave_out(&[0], "a rule under the header");
    }
}

struct Judge<'a> {
    grid: &'a Grid,
    figures: &'a [bool],
}

impl Judge<'_> {
    fn is_data(&self, row: usize) -> bool {
        if self.is_named_note(row) || (self.grid.misfit(row).is_some() && self.alone(row).is_some())
        {
            return false;
        }
        let shapes: Vec<Shape> = self
            .grid
            .cells(row)
            .map(|cell| Shape::typed(&cell))
            .collect();
        let filled = shapes
            .iter()
            .filter(|shape| **shape != Shape::Missing)
            .count();
        // Footnotes are numbered in the first column.
        let skipped = usize::from(shapes.len() > 1);
        let mut under_figures = shapes
            .iter()
            .zip(self.figures)
            .skip(skipped)
            .filter(|(_, figures)| **figures)
            .peekable();
        match under_figures.peek() {
            Some(_) => under_figures.any(|(shape, _)| shape.is_figure() || *shape == Shape::Marker),
            None if shapes.len() == 1 => !self
                .alone(row)
                .is_some_and(|cell| is_note_alone(&cell) && !cell.contains(char::is_alphanumeric)),
            None => filled > 1 && self.grid.misfit(row).is_none(),
        }
    }

    /// `tail` is the first row after the last that is plainly data.
    fn starts_notes(&self, row: usize, tail: usize) -> bool {
        if self.is_named_note(row) {
            return true;
        }
        let first = self
            .grid
            .cells(row)
            .find(|cell| !cell.is_empty())
            .unwrap_or_default();
        let alone = self.alone(row).is_some();
        if !(alone || self.grid.misfit(row).is_some()) || Shape::typed(&first) != Shape::Text {
            return false;
        }
        let words = first.split_whitespace().count();
        let short = matches!(self.grid.misfit(row), Some(Misfit::Short { .. }));
        let names = || (0..tail.min(NEAR)).map(|row| self.grid.columns[0].text(row));
        let unlike_names =
            |mark: fn(&str) -> bool| mark(&first) && !names().any(|name| mark(&name));
        let small_words = first
            .split_whitespace()
            .filter(|word| word.starts_with(char::is_lowercase));
        let sentence = words > 3
            && small_words.count() * 2 > words
            && names().all(|name| name.len() * 2 < first.len());
        is_note_alone(&first)
            || (self.grid.after_gap(row) && (short || words > 2 || first.contains(':')))
            || (alone && self.figures[0] && words > 1 && self.figures.len() > 1)
            || unlike_names(|text| text.contains(": ") || text.ends_with(':'))
            || (sentence && !self.any_alone(tail))
    }

    /// Starts as `Source:` does, unless the first row does too, which makes such texts the data.
    fn is_named_note(&self, row: usize) -> bool {
        let starts = |row| {
            (self.grid.cells(row).find(|cell| !cell.is_empty())).is_some_and(|cell| {
                starts_note(&cell) || (self.grid.after_gap(row) && names_note(&cell))
            })
        };
        let figures = || {
            self.grid
                .cells(row)
                .skip(1)
                .filter(|cell| matches!(Shape::typed(cell), Shape::Number(_)) && !is_year(cell))
                .count()
        };
        starts(row) && !starts(0) && (figures() == 0 || self.grid.misfit(row).is_some())
    }

    /// The row's only cell.
    fn alone(&self, row: usize) -> Option<Cow<'_, str>> {
        let mut filled = self.grid.cells(row).filter(|cell| !cell.is_empty());
        filled
            .next()
            .filter(|cell| filled.next().is_none() && !Shape::typed(cell).is_figure())
    }

    /// Whether the data has rows with nothing but a name.
    fn any_alone(&self, before: usize) -> bool {
        (0..before.min(NEAR)).any(|row| self.alone(row).is_some())
    }
}

/// As `Source: the county office` does.
pub fn starts_note(cell: &str) -> bool {
    let word = cell
        .split_once([':', '：'])
        .or_else(|| cell.split_once(" - "));
    let word = word
        .map(|(word, _)| word.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_whitespace()));
    cell.starts_with('©') || word.is_some_and(names_note)
}

fn names_note(word: &str) -> bool {
    word.len() < 20 && NOTES.split('|').any(|note| note == word.to_lowercase())
}

/// A rule, the fence of a block of code, a heading over notes, or a footnote, when it is alone in its row.
fn is_note_alone(cell: &str) -> bool {
    let rule = cell.len() >= 3 && cell.chars().all(|c| "_-=*`~".contains(c));
    let footnote = cell.starts_with(['*', '†', '‡', '(', '[', '¹', '²', '³']) && cell.contains(' ');
    rule || footnote || ["notes", "footnotes", "sources"].contains(&cell.to_lowercase().as_str())
}
