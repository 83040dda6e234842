//! Finds what separates the cells.

use std::cmp::Reverse;

use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::table::{Doubt, Spoils};

use super::super::Format;
use super::super::text::Block;
use super::records::{Dialect, Records};
use crate::frame::{Row, SAMPLE_ROWS, Sample};
use crate::grid::File;
use crate::options::Options;

pub const DELIMITERS: [(&str, u8); 4] = [(",", b','), (";", b';'), ("\t", b'\t'), ("|", b'|')];

/// For one column whose cells hold commas: a character that no file holds.
const NONE: u8 = 0x1F;

/// How well a delimiter splits the first rows.
struct Fit {
    delimiter: u8,
    /// Rows with as many cells as the header.
    even_rows: usize,
    /// Columns of numbers or dates that the header names in words.
    named_numbers: usize,
    /// The lines of a title that may instead be the name of the only column, and of the header under it.
    doubtful_title: Option<(usize, usize)>,
    /// It only separates the items of lists, in one column.
    lists: bool,
}

/// The first rows that hold anything, as far as they can be read.
pub fn sample(start: &Block, delimiter: u8, options: &Options) -> Vec<Row> {
    let quotes = options.quotes;
    let mut records = Records::new(start, Dialect { delimiter, quotes });
    let (mut rows, mut all_quoted) = (Vec::<Row>::new(), true);
    while let Some(record) = records.read().filter(|_| rows.len() < SAMPLE_ROWS) {
        let row = Row {
            line: record.line,
            next_line: record.next_line,
            cells: options.within(record.cells()).map(String::from).collect(),
            ..Row::default()
        };
        all_quoted &= record.quoted;
        rows.extend((row.filled() > 0).then_some(row));
    }
    // R's `write.table` numbers its rows, in quotation marks, and gives that column no place in the header.
    if let [header, rest @ ..] = &mut rows[..] {
        let width = header.cells.len();
        let numbered =
            |row: &Row| row.cells.len() == width + 1 && row.cells[0].parse::<u64>().is_ok();
        if all_quoted
            && rest.iter().all(numbered)
            && rest.iter().any(|row| !row.cell(width).is_empty())
        {
            header.cells.insert(0, String::new());
        }
    }
    rows
}

/// The delimiter under which most rows have as many cells as the header.
pub fn guess(
    start: &Block,
    format: Format,
    options: &Options,
    file: &File,
) -> Result<(u8, Option<Doubt>), Diagnostic> {
    let mut fits: Vec<Fit> = (DELIMITERS.iter())
        .filter(|(typed, _)| start.text.contains(typed))
        .filter_map(|&(_, delimiter)| fit(start, delimiter, options))
        .collect();
    let commas_list = fits.iter().any(|fit| fit.lists && fit.delimiter == b',');
    fits.retain(|fit| !fit.lists);
    // Commas also stand in names and numbers, so they yield to a delimiter that finds as many columns of numbers.
    let rank = |fit: &Fit| {
        let expected = format == Format::Tsv && fit.delimiter == b'\t';
        let rarer = fit.named_numbers > 0 && fit.delimiter != b',';
        Reverse((fit.even_rows, expected, fit.named_numbers, rarer))
    };
    fits.sort_by_key(rank);
    match &fits[..] {
        [best, next, ..] if rank(best) == rank(next) => {
            let [a, b] = [best, next].map(|fit| char::from(fit.delimiter));
            let message =
                format!("the delimiter is ambiguous: both {a:?} and {b:?} split these rows evenly");
            Err((file.line(start.first_line, [""]).error(message))
                .hint("set `delimiter` for this verifier"))
        }
        [best, ..] => {
            let doubt = best.doubtful_title.map(|(title, header)| {
                Doubt::new(
                    Spoils::Table,
                    [title],
                    "this may be a title, or the name of the only column",
                )
                .settled_by("if it is a title", format!("header_line = {header}"))
                .hint("if not, set `delimiter` to one that the file does not hold")
            });
            Ok((best.delimiter, doubt))
        }
        [] if commas_list => Ok((NONE, None)),
        [] => Ok((b',', None)),
    }
}

fn fit(start: &Block, delimiter: u8, options: &Options) -> Option<Fit> {
    let every_column = Options {
        quotes: options.quotes,
        ..Options::default()
    };
    let rows = sample(start, delimiter, &every_column);
    let sample = Sample::new(&rows)?;
    let at = match options.header_line.is_empty() {
        true => sample.header(),
        false => 0,
    };
    let width = Some(rows[at].cells.len()).filter(|width| *width > 1)?;
    let even_rows = rows.iter().filter(|row| row.cells.len() == width).count();
    let named_numbers = sample.named_numbers(at);
    let above = at.checked_sub(1).map(|above| &rows[above]);
    let doubtful_title = above
        .filter(|title| {
            title.cells.len() == 1 && title.next_line == rows[at].line && named_numbers == 0
        })
        .filter(|title| !title.cells[0].starts_with(['#', '`']) && (at == 1 || delimiter != b','));
    // In a list within one cell, the separator is followed by a space, or occurs now more often and now less.
    let spaced =
        || (start.text.split(char::from(delimiter)).skip(1)).all(|rest| rest.starts_with(' '));
    let lists = doubtful_title.is_some_and(|title| match delimiter {
        b',' => spaced() && !title.cells[0].contains(' '),
        _ => spaced() || even_rows * 4 < (rows.len() - 1) * 3,
    });
    // A header of nothing but numbers is in doubt anyway.
    let worded = (0..width).any(|column| !sample.shape(at, column).is_figure());
    Some(Fit {
        lists,
        delimiter,
        even_rows,
        named_numbers,
        doubtful_title: doubtful_title
            .filter(|_| worded)
            .map(|title| (title.line, rows[at].line)),
    })
}
