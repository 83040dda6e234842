//! Gives the cells their meaning, column by column.

mod convert;
mod decimal;
mod meanings;
mod mend;
mod oddities;
mod packer;
mod shape;
mod survey;
mod units;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::table::{Doubt, Keys, Spoils, Table, locate};
use rayon::prelude::*;

use crate::grid::{Dictionary, Grid, Source};
use crate::options::Options;
pub use decimal::FileMark;
pub use mend::mend;
pub use shape::{Shape, is_word, names_any_of};
use survey::Survey;

/// With its decimal mark, which is `mark` if the file has settled that already.
pub fn typed(
    mut grid: Grid,
    options: &Options,
    mark: Option<FileMark>,
) -> Result<(Table, FileMark), Diagnostic> {
    let key = grid.columns_named(&options.key, options)?;
    let keys = key.first().map(|&at| keys(&grid, at)).transpose()?;
    let text = grid.columns_named(&options.text, options)?;
    let missing = options.missing.as_deref().unwrap_or_default();
    let surveys: Vec<Survey> = (grid.columns.par_iter_mut().enumerate())
        .map(|(at, column)| Survey::of(column, missing, text.contains(&at)))
        .collect();
    let mark = mark.unwrap_or_else(|| FileMark::settle(&grid, &surveys, options));
    let (title_unit, lines) = (units::of_titles(&grid.titles), &grid.lines);
    let (columns, doubts): (Vec<_>, Vec<_>) = (grid
        .columns
        .into_par_iter()
        .zip(surveys)
        .enumerate())
    .map(|(at, (raw, survey))| {
        let head = raw.head.clone();
        let (mut column, unread) = convert::convert(raw, &survey, mark, options);
        column.unit = units::of_column(&column, &head, title_unit.as_ref().filter(|_| at > 0));
        let mut doubts = oddities::find(&column, at, lines, options);
        doubts.extend(oddities::spellings(&column, at, lines).filter(|_| !text.contains(&at)));
        doubts.extend(unread.map(|unread| unread.placed(at, lines)));
        (column, doubts)
    })
    .unzip();
    for mut doubt in doubts.into_iter().flatten() {
        // A word among numbers is best settled by what settles its row.
        let has_row = |other: &&Doubt| {
            other.spoils == Spoils::Positions
                && doubt
                    .lines
                    .iter()
                    .all(|it| other.lines.binary_search(it).is_ok())
        };
        if let Some(other) = grid
            .doubts
            .iter()
            .find(has_row)
            .filter(|_| matches!(doubt.spoils, Spoils::Computing(_)))
        {
            (doubt.hints, doubt.setting) = (other.hints.clone(), None);
        }
        grid.doubts.push(doubt);
    }
    grid.left_out.sort_by_key(|run| *run.lines.start());
    let table = Table {
        path: grid.file.path,
        sheet: grid.file.sheet,
        line_reader: grid.file.line_reader,
        columns,
        keys,
        lines: grid.lines,
        left_out: grid.left_out,
        doubts: grid.doubts,
        ..Table::default()
    };
    Ok((table, mark))
}

fn keys(grid: &Grid, column: usize) -> Result<Keys, Diagnostic> {
    let mut seen = Dictionary::default();
    for row in 0..grid.rows() {
        let name = grid.columns[column].text(row);
        if seen.code(&name, Source::Typed) as usize != row {
            let line = grid.file.line(grid.lines.of(row), grid.cells(row));
            return Err(locate(&line.source, grid.cells(row).take(column + 1))
                .error(format!("duplicate key `{name}`"))
                .hint("each row needs its own name in the `key` column"));
        }
    }
    Ok(Keys::new(column, seen.into_strings()))
}
