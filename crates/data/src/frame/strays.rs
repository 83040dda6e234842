//! Rows and columns that may belong to another table.

use proofpress_core::date::{YEARS, is_year};
use proofpress_core::table::{Doubt, Spoils};

use super::notes::figure_columns;
use crate::columns::{Shape, is_word};
use crate::grid::{Grid, RawColumn, simple_number};
use crate::options::{Options, SummaryRow, SummaryRows, column_letters};

pub fn find(grid: &Grid, options: &Options) -> Vec<Doubt> {
    let is_figures = figure_columns(grid);
    let figures = (grid.columns.iter().zip(&is_figures).skip(1)).filter(|(_, it)| **it);
    let figures: Vec<&RawColumn> = figures.map(|(column, _)| column).collect();
    let mut doubts = Vec::new();
    if options.columns.is_none() {
        doubts.extend(beside(grid, &is_figures).into_iter().flatten());
    }
    if !options.keeps_summaries() {
        doubts.extend(below(grid, &figures, options));
    }
    doubts
}

/// A second header: the names again, or words or years over figures that had others.
fn below(grid: &Grid, figures: &[&RawColumn], options: &Options) -> Option<Doubt> {
    let probe = figures.first().copied().or(grid.columns.first())?;
    let is_named = |column: &RawColumn, cell: &str| {
        column.head.name == cell
            || column
                .head
                .other_names
                .iter()
                .any(|it| it == cell && it.len() > 2)
    };
    let repeats = |row: usize| {
        grid.columns.len() > 1 && grid.columns.iter().all(|it| it.head.name == it.text(row))
    };
    let is_header = |row: usize| {
        let cells = figures.iter().map(|column| (*column, column.text(row)));
        let cells: Vec<_> = cells.filter(|(_, cell)| !cell.is_empty()).collect();
        let apart =
            grid.after_gap(row) || (row > 0 && figures.iter().all(|it| it.is_blank(row - 1)));
        let words = cells
            .iter()
            .all(|(_, cell)| Shape::typed(cell) == Shape::Text && is_word(cell));
        let years = cells.iter().all(|(column, cell)| {
            is_year(cell) && !is_year(&column.text(row - 1)) && !is_year(&column.text(0))
        });
        let several = cells.windows(2).any(|pair| pair[0].1 != pair[1].1);
        let named = cells.iter().all(|(column, cell)| is_named(column, cell));
        let has_rows = row + 1 < grid.rows() && !cells.is_empty();
        repeats(row)
            || (has_rows
                && ((words && (apart || named))
                    || (years && (several || named) && (apart || named))))
    };
    // Most rows are passed over by one cell.
    let texts: Vec<bool> = (probe.dictionary.iter())
        .map(|(text, _)| {
            is_named(probe, text) || (!figures.is_empty() && Shape::typed(text) == Shape::Text)
        })
        .collect();
    let year = |row: usize| probe.tags[row] == 0 && YEARS.contains(&probe.values[row]);
    let is_dated = grid.rows() > 0 && year(0);
    let name = simple_number(&probe.head.name).map(|(digits, _)| digits);
    let may_be = |row: &usize| match probe.code(*row) {
        Some(code) => texts[code],
        None => {
            !is_dated
                && year(*row)
                && (Some(probe.values[*row]) == name
                    || grid.after_gap(*row)
                    || probe.is_blank(row - 1))
        }
    };
    let is_unsettled = |row: &usize| {
        let line = grid.lines.of(*row);
        let listed = |it: &SummaryRow| matches!(it, SummaryRow::Line(listed, _) if *listed == line);
        !matches!(&options.summary_rows, SummaryRows::Listed(rows) if rows.iter().any(listed))
            && !grid
                .doubts
                .iter()
                .any(|doubt| doubt.spoils == Spoils::Positions && doubt.lines.contains(&line))
    };
    let row = (1..grid.rows())
        .filter(may_be)
        .filter(is_unsettled)
        .find(|row| is_header(*row))?;
    let last =
        (0..row).rfind(|&row| figures.is_empty() || figures.iter().any(|it| !it.is_blank(row)));
    let lines = match repeats(row) {
        true => grid.lines_of(
            (row..grid.rows())
                .filter(may_be)
                .filter(|row| repeats(*row)),
        ),
        false => grid.lines_of(row..grid.rows()),
    };
    let doubt = Doubt::new(
        Spoils::Positions,
        lines,
        format!(
            "another table may start on line {}, which looks like a header",
            grid.lines.of(row)
        ),
    );
    Some(doubt
        .settled_by("to read the first", format!("last_line = {}", grid.lines.of(last.unwrap_or(0))))
        .hint("to read another, set `header_line`; if one table goes on, list the header's lines under `summary_rows`"))
}

/// A column of labels that follows figures and an empty column.
fn beside(grid: &Grid, is_figures: &[bool]) -> Option<Vec<Doubt>> {
    let place = |at: usize| grid.columns[at].head.place;
    let repeats_name = |at: usize| grid.columns[at].head.name == grid.columns[0].head.name;
    let starts = |&at: &usize| {
        place(at) > place(at - 1) + 1
            && is_figures[..at].contains(&true)
            && (!is_figures[at] || repeats_name(at))
            && is_figures[at + 1..].contains(&true)
    };
    let second = (1..grid.columns.len()).find(starts)?;
    let range = |first: usize, last: usize| {
        format!(
            "columns = \"{}:{}\"",
            column_letters(place(first)),
            column_letters(place(last))
        )
    };
    let doubt = |spoils, lines| {
        Doubt::new(
            spoils,
            lines,
            format!(
                "another table may start in column {}",
                column_letters(place(second))
            ),
        )
        .settled_by("to read the first", range(0, second - 1))
        .hint(format!(
            "to read the other, set `{}`; if they are one, `{}`",
            range(second, grid.columns.len() - 1),
            range(0, grid.columns.len() - 1)
        ))
    };
    let beyond = grid.lines_of(
        (0..grid.rows()).filter(|&row| grid.columns[..second].iter().all(|it| it.is_blank(row))),
    );
    let cells = (second..grid.columns.len()).map(|at| doubt(Spoils::Cells(at), Vec::new()));
    Some(
        cells
            .chain((!beyond.is_empty()).then(|| doubt(Spoils::Rows, beyond)))
            .collect(),
    )
}
