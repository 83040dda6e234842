//! Chooses the rows of the header, and doubts those that may be data or belong to it.

use proofpress_core::date::is_year;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::table::{Doubt, Spoils};

use super::names::{self, nameless};
use super::sample::{Row, Sample};
use crate::columns::{Shape, is_word};
use crate::grid::{self, File, Grid, Head, RawColumn};
use crate::options::Options;

/// A description of each column, under its name, has no more rows than this.
const MOST_ROWS: usize = 20;

/// An empty grid with the columns of the header among `rows`, which are the file's first.
pub fn start(
    rows: &[Row],
    file: File,
    options: &Options,
    numbers_are_sure: bool,
) -> Result<Grid, Diagnostic> {
    let Some(sample) = Sample::new(rows) else {
        let error = file
            .line(options.start(), [""])
            .error("this file has no rows");
        return Err(error.hint(match options.header_line.is_empty() {
            true => "the first row names the columns",
            false => "`header_line` counts lines from 1, and none follows this one",
        }));
    };
    let mut doubts = Vec::new();
    let header = choose(&sample, options, &mut doubts);
    let width = header
        .iter()
        .map(|row| row.cells.len())
        .max()
        .unwrap_or(sample.width);
    grid::fits(0, width, &file.path)?;
    let after = header.last().map_or(0, |row| row.next_line);
    let first_line = options.first_line.unwrap_or(0).max(after);
    let offset = options.columns.as_ref().map_or(0, |columns| columns.start);
    let mut heads: Vec<Head> = (offset..offset + width)
        .map(|it| nameless(it, numbers_are_sure))
        .collect();
    let banner = (header.first()).and_then(|top| {
        rows.iter()
            .find(|row| row.next_line == top.line && is_banner(&sample, row))
    });
    let units = rows
        .iter()
        .find(|row| (after..first_line).contains(&row.line) && names_units(row.cell(0)));
    names::give(&mut heads, &header, banner, units);
    Ok(Grid {
        file,
        columns: heads.into_iter().map(RawColumn::new).collect(),
        header: header.iter().map(|row| row.line).collect(),
        first_line,
        doubts,
        ..Grid::default()
    })
}

fn choose<'a>(sample: &Sample<'a>, options: &Options, doubts: &mut Vec<Doubt>) -> Vec<&'a Row> {
    let rows = sample.rows;
    let is_above_data = |at: &usize| {
        options
            .first_line
            .is_none_or(|first| rows[*at].line < first)
    };
    let (mut top, mut end) = match options.header_line[..] {
        [] => match Some(sample.header()).filter(is_above_data) {
            Some(at) => (at, at + 1),
            None => return Vec::new(),
        },
        [_] => (0, 1),
        _ => {
            return rows
                .iter()
                .filter(|row| options.header_line.contains(&row.line))
                .collect();
        }
    };
    if options.header_line.is_empty() {
        doubts.extend(doubt_data(sample, top));
        while top > 0 && needs_row_above(sample, top, end) {
            top -= 1;
        }
    }
    if options.keeps_summaries() && !rows.get(end).is_some_and(|row| row.goes_on) {
        return rows[top..end].iter().collect();
    }
    let figures = figure_columns(sample, end - 1);
    let describes = |at: &usize| describes_columns(sample, *at, &figures);
    let below: Vec<usize> = (end..rows.len())
        .take(MOST_ROWS)
        .take_while(is_above_data)
        .collect();
    let run = below.iter().copied().take_while(describes).count();
    let unlabelled = rows[end..end + run]
        .iter()
        .take_while(|row| is_unlabelled(sample, row) || row.cell(0) == rows[top].cell(0))
        .count();
    if unlabelled == run {
        end += run;
    } else if options.first_line.is_none() {
        // Figures may stand among such rows, as the count of a series' observations does.
        let is_words = |at: &usize| {
            describes(at)
                && figures
                    .iter()
                    .any(|&it| sample.shape(*at, it) == Shape::Text)
        };
        let last_words = below.iter().copied().rfind(is_words);
        let last = last_words
            .filter(|_| run > 1)
            .unwrap_or(0)
            .max(end + run - 1);
        // A series starts with its first date.
        let is_dated =
            |at: &usize| is_year(rows[*at].cell(0)) || sample.shape(*at, 0) == Shape::Date;
        let before_dates = below
            .iter()
            .copied()
            .find(is_dated)
            .filter(|_| run > 1)
            .map_or(0, |first| first - 1);
        let last = last.max(before_dates);
        doubts.push(doubt_rows(rows, top, end..last + 1, is_words(&end)));
    }
    rows[top..end].iter().collect()
}

/// For a header whose numbers name no columns.
fn doubt_data(sample: &Sample, at: usize) -> Option<Doubt> {
    let header = &sample.rows[at];
    let is_number = |column: &usize| {
        matches!(
            sample.shape(at, *column),
            Shape::Number(_) | Shape::Amount(_)
        )
    };
    let numbers: Vec<&str> = (0..header.cells.len())
        .filter(is_number)
        .map(|it| header.cell(it))
        .collect();
    let are_names =
        numbers.is_empty() || numbers == ["0"] || header.cell(0).is_empty() || are_labels(&numbers);
    (!are_names && sample.named_numbers(at) == 0).then(|| {
        let line = header.line;
        Doubt::new(
            Spoils::Table,
            [line],
            "this may be the header, but it looks like data",
        )
        .settled_by(
            "if the file has no header, and its columns are to be A, B and so on",
            format!("first_line = {line}"),
        )
        .hint(format!(
            "if these are the columns' names, set `header_line = {line}`"
        ))
    })
}

/// Years in order, numbers in even steps, or the 0, 1 that pandas gives columns with no names.
fn are_labels(numbers: &[&str]) -> bool {
    let whole: Vec<i64> = numbers
        .iter()
        .filter_map(|cell| cell.parse::<i32>().ok().map(i64::from))
        .collect();
    let steps: Vec<i64> = whole.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let Some(&step) = steps
        .first()
        .filter(|step| **step != 0 && whole.len() == numbers.len())
    else {
        return false;
    };
    let years = numbers.iter().all(|cell| is_year(cell))
        && steps.iter().all(|it| it.signum() == step.signum());
    years || (steps.iter().all(|it| *it == step) && (whole.len() > 3 || whole[..2] == [0, 1]))
}

/// Whether the row above is a banner that tells the columns apart, or is merged over some of them.
fn needs_row_above(sample: &Sample, top: usize, end: usize) -> bool {
    let (above, header) = (&sample.rows[top - 1], &sample.rows[top..end]);
    let mut names: Vec<_> = (sample.used.iter())
        .map(|&it| header.iter().map(|row| row.cell(it)).collect::<Vec<_>>())
        .collect();
    let is_blank = |name: &Vec<&str>| name.iter().all(|part| part.is_empty());
    let fills_blank = sample
        .used
        .iter()
        .zip(&names)
        .any(|(&it, name)| is_blank(name) && !above.cell(it).is_empty());
    names.sort_unstable();
    let repeats = names
        .windows(2)
        .any(|pair| pair[0] == pair[1] && !is_blank(&pair[0]));
    above.next_line == header[0].line
        && is_banner(sample, above)
        && (repeats
            || fills_blank
            || header[0].goes_on
            || above.spans.iter().any(|span| span.len() > 1))
}

/// As wide as the table, with names over other columns than the first.
fn is_banner(sample: &Sample, row: &Row) -> bool {
    let is_name = |cell: &String| is_year(cell) || !matches!(Shape::typed(cell), Shape::Number(_));
    row.cells.len() == sample.width
        && !row.is_remark()
        && row.cells.iter().all(is_name)
        && sample
            .used
            .iter()
            .skip(1)
            .any(|&column| !row.cell(column).is_empty())
}

/// Those that hold mostly figures below a row, or in the later half of what follows it. The first column holds labels.
fn figure_columns(sample: &Sample, at: usize) -> Vec<usize> {
    let middle = at + (sample.rows.len() - at - 1) / 2;
    let mut columns: Vec<usize> = sample
        .figures_below(at)
        .chain(sample.figures_below(middle))
        .collect();
    // A file of names and values has words among its numbers anyway.
    let is_value = |column: usize| {
        sample.width == 2 && sample.rows[at].cell(column).eq_ignore_ascii_case("value")
    };
    columns.retain(|column| sample.used.first() != Some(column) && !is_value(*column));
    columns
}

/// Whether a row has words or dates over columns of other figures, and no figure there itself.
fn describes_columns(sample: &Sample, at: usize, figures: &[usize]) -> bool {
    let row = &sample.rows[at];
    let describes = |&column: &usize| {
        let cell = row.cell(column);
        let mut below = (at + 1..sample.rows.len())
            .filter(|&below| !sample.rows[below].cell(column).is_empty());
        match sample.shape(at, column) {
            // A word that comes again among the figures stands for a missing one.
            Shape::Text => {
                is_word(cell)
                    && (is_unlabelled(sample, row)
                        || !below
                            .skip(MOST_ROWS)
                            .any(|it| sample.rows[it].cell(column) == cell))
            }
            Shape::Date => {
                at + 1 < sample.rows.len()
                    && below.next().is_none_or(|next| {
                        matches!(
                            sample.shape(next, column),
                            Shape::Number(_) | Shape::Amount(_) | Shape::Text
                        )
                    })
            }
            Shape::Number(_) => {
                let is_dated = |next: usize| is_year(sample.rows[next].cell(column));
                (is_year(cell)
                    && row.cell(0).is_empty()
                    && below.next().is_some_and(|it| !is_dated(it)))
                    || cell == "000"
            }
            Shape::Amount(_) | Shape::Vague => cell
                .trim_start_matches(|c: char| !c.is_alphanumeric())
                .starts_with("000"),
            _ => false,
        }
    };
    let mut filled = figures
        .iter()
        .filter(|&&column| !row.cell(column).is_empty())
        .peekable();
    filled.peek().is_some() && filled.all(describes)
}

fn is_unlabelled(sample: &Sample, row: &Row) -> bool {
    let label = row.cell(sample.used.first().copied().unwrap_or(0));
    row.goes_on || label.is_empty() || label.starts_with(['(', '[']) || names_units(label)
}

fn names_units(label: &str) -> bool {
    ["unit", "units", "einheit", "unité"]
        .contains(&label.trim_end_matches(':').to_lowercase().as_str())
}

fn doubt_rows(rows: &[Row], top: usize, below: std::ops::Range<usize>, are_words: bool) -> Doubt {
    let lines = |rows: &[Row]| rows.iter().map(|row| row.line).collect::<Vec<_>>();
    let joined = format!("header_line = {:?}", lines(&rows[top..below.end]));
    let skipped = format!("first_line = {}", rows[below.end - 1].next_line);
    // Dates have a label as the rows do, so they are counted among them.
    let spoils = if are_words {
        Spoils::Positions
    } else {
        Spoils::Rows
    };
    let doubt = Doubt::new(
        spoils,
        lines(&rows[below.clone()]),
        "this may be part of the header: it has words or dates where other rows have figures",
    );
    let doubt = match are_words && below.len() <= 2 {
        true => doubt.settled_by("if it is", joined),
        false => doubt.settled_by("to leave it out", skipped),
    };
    doubt.hint(format!(
        "if it is data, set `first_line = {}`",
        rows[below.start].line
    ))
}
