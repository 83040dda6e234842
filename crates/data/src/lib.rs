//! Tables read from files, with their doubts.
//!
//! Each of the `formats` gives rows of cells to a `grid`. `frame` finds the table among them, `columns` gives the cells their
//! meaning, and `summaries` finds the rows that sum up others.
//!
//! **This interface is internal** to `proofpress` and changes with any release.

mod columns;
mod formats;
mod frame;
mod grid;
mod options;
mod summaries;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::limits;
use proofpress_core::source::shown;
use proofpress_core::table::Table;
use proofpress_core::value::Value;

pub use formats::{DELIMITERS, Format, encoding_named};
use grid::Grid;
pub use options::{Name, Options, RowTest, SummaryRow, SummaryRows, column_range};

/// The table in a file, and the names of a workbook's other sheets.
pub fn read(
    path: &Path,
    format: Format,
    options: &Options,
) -> Result<(Table, Vec<String>), Diagnostic> {
    let size = size_of(path)?;
    let (mut grid, other_sheets) = match format {
        Format::Csv | Format::Tsv => (formats::csv::read(path, size, format, options)?, vec![]),
        Format::Workbook => formats::workbook::read(path, options)?,
        Format::JsonLines => (formats::json::read_lines(path, options)?, vec![]),
    };
    if format != Format::JsonLines {
        frame::trim(&mut grid, options)?;
    }
    Ok((interpret(grid, options)?, other_sheets))
}

/// A list as a table, if its items are objects that hold single values. Messages will call it `name`.
pub fn of_list(
    items: &[Value],
    name: &str,
    options: &Options,
) -> Result<Option<Table>, Diagnostic> {
    let grid = formats::json::of_list(items, name);
    grid.map(|grid| interpret(grid, options)).transpose()
}

fn interpret(mut grid: Grid, options: &Options) -> Result<Table, Diagnostic> {
    columns::mend(&mut grid, options)?;
    let looks = std::mem::take(&mut grid.looks);
    let chosen = match &options.summary_rows {
        SummaryRows::Keep => return Ok(columns::typed(grid, options, None)?.0),
        SummaryRows::Unset => {
            let (mut table, _) = columns::typed(grid, options, None)?;
            let doubts = summaries::find(&table, &looks).doubts(&table, &[], options);
            table.doubts.extend(doubts);
            return Ok(table);
        }
        chosen => chosen,
    };
    // A column is read again without these rows, since "Total" among its years made it another.
    let (whole, mark) = columns::typed(grid.clone(), &options.without_key(), None)?;
    let whole = Arc::new(whole);
    let found = summaries::find(&whole, &looks);
    let rows = found.chosen(&whole, chosen, options)?;
    let doubts = found.doubts(&whole, &rows, options);
    drop(whole);
    let aside = grid.set_aside(&rows);
    // A total may be the only figure long enough to show the decimal mark.
    let (mut table, mark) =
        columns::typed(grid, options, Some(mark).filter(|it| it.known.is_some()))?;
    table.doubts.extend(doubts);
    if !rows.is_empty() {
        let read = |options| columns::typed(aside.clone(), options, Some(mark));
        // Subtotals often share a label, which then names none of them.
        let unkeyed = options.without_key();
        let (summaries, _) = read(options).or_else(|_| read(&unkeyed))?;
        table.summaries = Some(Arc::new(summaries));
    }
    Ok(table)
}

fn size_of(path: &Path) -> Result<u64, Diagnostic> {
    let metadata = std::fs::metadata(path).map_err(|error| Diagnostic::io("read", path, &error))?;
    if !metadata.is_file() {
        return Err(Diagnostic::error(format!("{} is not a file", shown(path))));
    }
    if metadata.len() > limits::TABLE_BYTES {
        let limit = limits::size(limits::TABLE_BYTES);
        let message = format!("{} is larger than the limit of {limit}", shown(path));
        return Err(grid::too_large(message));
    }
    Ok(metadata.len())
}
