//! Finds the table among the titles, notes and other tables that people save with it.

mod header;
mod names;
mod notes;
mod sample;
mod strays;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::table::{Doubt, Spoils, joined};

use crate::grid::{Grid, Misfit, Source, note_left_out};
use crate::options::{Options, column_letters};
pub use header::start;
pub use names::nameless;
pub use sample::{Row, SAMPLE_ROWS, Sample};

pub const AFTER_LAST_LINE: &str = "after `last_line`";
/// More lines than this above a header are not all searched for a unit.
const MOST_TITLES: usize = 30;

/// Takes a line of the file, which may be a row of the table.
#[inline]
pub fn add<'a>(
    grid: &mut Grid,
    line: usize,
    cells: impl ExactSizeIterator<Item = (&'a str, Source)> + Clone,
    options: &Options,
) {
    let texts = || cells.clone().map(|(text, _)| text);
    let Some(first) = texts().find(|text| !text.is_empty()) else {
        return;
    };
    let is_outside = line < grid.first_line || options.last_line.is_some_and(|last| line > last);
    let is_plain = !is_outside && cells.len() == grid.columns.len() && !first.starts_with('#');
    if is_plain || admit(grid, line, &texts().collect::<Vec<_>>(), is_outside) {
        grid.push(line, cells);
    }
}

/// Whether an odd line is a row after all. It is recorded as left out, or as a misfit.
fn admit(grid: &mut Grid, line: usize, cells: &[&str], is_outside: bool) -> bool {
    let width = grid.columns.len();
    let named = (grid.columns.iter().rposition(|it| it.head.is_named)).map_or(0, |last| last + 1);
    let reason = if !is_outside {
        notes::is_comment(cells, named..=width).then_some("a comment")
    } else if grid.header.contains(&line) {
        return false;
    } else if line >= grid.first_line {
        Some(AFTER_LAST_LINE)
    } else if grid.header.first().is_some_and(|first| line > *first) {
        Some("above `first_line`")
    } else {
        let filled = cells.iter().copied().filter(|cell| !cell.is_empty());
        grid.titles.extend(
            (grid.titles.len() < MOST_TITLES).then(|| filled.collect::<Vec<_>>().join(", ")),
        );
        Some("above the header")
    };
    if let Some(reason) = reason {
        note_left_out(&mut grid.left_out, line, reason, &joined(cells));
    } else if cells.len() < named {
        grid.misfits
            .push((line, Misfit::Short { cells: cells.len() }));
    } else if cells.len() > width
        // Where each line ends with a delimiter, a cell too many lands in the nameless column.
        && let Some(stray) = cells[named..].iter().find(|cell| !cell.is_empty())
    {
        let stray = stray.to_string();
        grid.misfits.push((line, Misfit::Long { stray }));
    }
    reason.is_none()
}

/// Takes out the notes under the table and empty columns, refuses rows that do not fit, and doubts those that may not belong.
pub fn trim(grid: &mut Grid, options: &Options) -> Result<(), Diagnostic> {
    notes::drop_rule(grid);
    drop_empty_columns(grid);
    if options.last_line.is_none() {
        notes::sift(grid);
        drop_empty_columns(grid);
    }
    refuse_misfits(grid)?;
    sift_hidden(grid, options);
    let doubts = strays::find(grid, options);
    grid.doubts.extend(doubts);
    Ok(())
}

pub fn refuse_misfits(grid: &Grid) -> Result<(), Diagnostic> {
    let is_row = |(line, misfit)| Some((line, grid.lines.row_on(line)?, misfit));
    let Some((line, row, misfit)) = grid
        .misfits
        .iter()
        .map(|(line, it)| (*line, it))
        .find_map(is_row)
    else {
        return Ok(());
    };
    let row = grid.file.line(line, grid.cells(row));
    let error = match misfit {
        Misfit::Short { cells } => {
            let width = grid.columns.len().max(cells + 1);
            (row.error(format!(
                "this row has {cells} of the header's {width} cells"
            )))
            .hint("complete the row")
        }
        Misfit::Long { stray } => {
            let start = row.text().rfind(stray).unwrap_or(0);
            (row.part(start..start + stray.len())
                .error("this cell is in a column that has no name"))
            .hint("name the column, or quote a cell that holds the delimiter")
        }
    };
    let error = error.hint("if the table starts or ends on another line, set `header_line` or `last_line` for this verifier");
    Err(match grid.header.last() {
        Some(&header) => error.related(&grid.file.line(header, [""]), "the header"),
        None => error,
    })
}

fn drop_empty_columns(grid: &mut Grid) {
    (grid.columns).retain(|it| it.head.is_named || (0..it.len()).any(|row| !it.is_blank(row)));
}

fn sift_hidden(grid: &mut Grid, options: &Options) {
    let hidden = std::mem::take(&mut grid.file.hidden_columns);
    let mut rows: Vec<usize> = grid
        .file
        .hidden_lines
        .iter()
        .filter_map(|line| grid.lines.row_on(*line))
        .collect();
    rows.sort_unstable();
    rows.dedup();
    let settle = |doubt: Doubt, wanted: &str, other: &str| {
        (doubt.settled_by(
            &format!("to {wanted} what is hidden"),
            format!("hidden = \"{wanted}\""),
        ))
        .hint(format!("to {other} it, set `hidden = \"{other}\"`"))
    };
    match options.hidden {
        Some(true) => {}
        Some(false) => {
            grid.leave_out(&rows, "hidden");
            grid.columns.retain(|it| !hidden.contains(&it.head.place));
        }
        None => {
            let doubt = (!rows.is_empty())
                .then(|| Doubt::new(Spoils::Rows, grid.lines_of(rows), "this row is hidden"));
            grid.doubts
                .extend(doubt.map(|doubt| settle(doubt, "keep", "skip")));
            for (at, column) in grid
                .columns
                .iter()
                .enumerate()
                .filter(|(_, it)| hidden.contains(&it.head.place))
            {
                let message = format!(
                    "column {}, `{}`, is hidden",
                    column_letters(column.head.place),
                    column.head.name
                );
                grid.doubts.push(settle(
                    Doubt::new(Spoils::Cells(at), [], message),
                    "skip",
                    "keep",
                ));
            }
        }
    }
}
