//! CSV as spreadsheets save it, read into a list of rows.

use std::sync::Arc;

use indexmap::IndexMap;

use super::csv_numbers::{self, Decimal};
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};
use crate::tree::{Fields, Node, Text};
use crate::value::Value;

const DELIMITERS: [(&str, u8); 4] = [(",", b','), (";", b';'), ("\t", b'\t'), ("|", b'|')];
/// Rows that the delimiter is judged on.
const SAMPLE: usize = 200;

/// What the author has said, where guessing would not do.
pub struct Options {
    delimiter: Option<u8>,
    decimal: Option<Decimal>,
    header_line: Option<usize>,
    /// The column whose cells name the rows.
    key: Option<Text>,
    /// Columns that stay text however they look.
    text: Vec<Text>,
}

pub struct Row {
    /// Trimmed, and without the empty ones at the end.
    pub cells: Vec<String>,
    /// The number of cells as saved.
    saved: usize,
    span: Span,
}

impl Options {
    pub fn read(fields: &mut Fields) -> Self {
        Self {
            delimiter: fields.get("delimiter", |node| node.choice(&DELIMITERS)),
            decimal: fields.get("decimal", |node| {
                node.choice(&[(".", Decimal::Point), (",", Decimal::Comma)])
            }),
            header_line: fields.get("header_line", Node::count),
            key: fields.get("key", Node::text),
            text: fields.get("text", Node::texts).unwrap_or_default(),
        }
    }
}

pub fn read(source: &Arc<Source>, options: &Options) -> Result<Value, Diagnostic> {
    // Excel reads, and some programs write, a first line such as `sep=;`.
    let stated = source
        .text
        .strip_prefix("sep=")
        .map(str::as_bytes)
        .and_then(|rest| (rest.get(1) == Some(&b'\n')).then(|| rest[0]));
    let start = options
        .header_line
        .map_or(stated.map_or(0, |_| "sep=;\n".len()), |line| {
            source.offset_of(line, 0)
        });
    let table = source.span(start..source.text.len());
    let delimiter = options
        .delimiter
        .or(stated)
        .map_or_else(|| guess_delimiter(&table), Ok)?;
    let mut rows: Vec<Row> = rows(&table, delimiter).collect();
    if let Some(open) = rows.iter().find(|row| {
        row.span.text().matches('"').count() % 2 == 1
            && row.cells.iter().any(|cell| cell.contains('\n'))
    }) {
        return Err(open
            .span
            .error("a quotation mark in this row is never closed")
            .hint("close it, or double it if it is part of the text"));
    }
    let titles = if options.header_line.is_some() {
        0
    } else {
        title_rows(&rows)
    };
    let mut rows = rows.split_off(titles);
    if rows.is_empty() {
        return Err(table
            .error("this file has no rows")
            .hint("the first row names the columns"));
    }
    let header = rows.remove(0);
    let columns = columns(&header, &rows)?;
    let column_of = |name: &Text| {
        let missing = || {
            name.span
                .error(format!("{} has no column `{}`", source.path, name.text))
                .suggest(&name.text, columns.keys())
        };
        columns.get(name.text.as_str()).copied().ok_or_else(missing)
    };
    let key = options.key.as_ref().map(column_of).transpose()?;
    let text = options
        .text
        .iter()
        .map(column_of)
        .collect::<Result<Vec<_>, _>>()?;
    let numeric: Vec<usize> = columns
        .values()
        .copied()
        .filter(|at| !text.contains(at) && !csv_numbers::holds_codes(&rows, *at))
        .collect();
    let decimal = options
        .decimal
        .map_or_else(|| csv_numbers::decimal_mark(&rows, &numeric, delimiter), Ok)?;

    let record = |row: &Row| {
        let cell = |(name, &at): (&&str, &usize)| {
            let number = numeric
                .contains(&at)
                .then(|| csv_numbers::number(row, at, decimal))
                .transpose()?
                .flatten();
            let text = || {
                if row.cell(at).is_empty() {
                    Value::Null
                } else {
                    row.cell(at).into()
                }
            };
            Ok((name.to_string(), number.map_or_else(text, Value::Number)))
        };
        columns
            .iter()
            .map(cell)
            .collect::<Result<_, Diagnostic>>()
            .map(Value::Map)
    };
    let Some(key) = key else {
        return rows
            .iter()
            .map(record)
            .collect::<Result<_, _>>()
            .map(Value::List);
    };
    let mut named = IndexMap::new();
    for row in &rows {
        if named
            .insert(row.cell(key).to_owned(), record(row)?)
            .is_some()
        {
            return Err(row
                .place(key)
                .error(format!("duplicate key `{}`", row.cell(key)))
                .hint("each row needs its own name in the `key` column"));
        }
    }
    Ok(Value::Map(named))
}

impl Row {
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", String::as_str)
    }

    pub fn place(&self, at: usize) -> Span {
        let typed = self.span.text();
        let after = |from: usize, cell: &str| {
            typed[from..]
                .find(cell)
                .map_or(from, |found| from + found + cell.len())
        };
        let end = self
            .cells
            .iter()
            .take(at + 1)
            .fold(0, |from, cell| after(from, cell));
        self.span.part(end.saturating_sub(self.cell(at).len())..end)
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

/// The rows that hold anything.
fn rows(table: &Span, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(table.text().as_bytes());
    let mut record = csv::StringRecord::new();
    let next = move || {
        let start = reader.position().byte() as usize;
        // Reading valid UTF-8 from memory, with rows of any length, cannot fail.
        reader.read_record(&mut record).ok().filter(|more| *more)?;
        let end = reader.position().byte() as usize;
        let mut cells: Vec<String> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        cells.truncate(
            cells
                .iter()
                .rposition(|cell| !cell.is_empty())
                .map_or(0, |last| last + 1),
        );
        Some(Row {
            cells,
            saved: record.len(),
            span: table.part(end - table.text()[start..end].trim_start_matches('\n').len()..end),
        })
    };
    std::iter::from_fn(next).filter(|row| !row.cells.is_empty())
}

/// The delimiter under which most rows have as many cells as the header.
fn guess_delimiter(table: &Span) -> Result<u8, Diagnostic> {
    let mut fits: Vec<(usize, u8)> = Vec::new();
    for (_, delimiter) in DELIMITERS {
        let sample: Vec<Row> = rows(table, delimiter).take(SAMPLE).collect();
        let Some(header) = sample
            .get(title_rows(&sample))
            .filter(|header| header.saved > 1)
        else {
            continue;
        };
        // Decimal commas split the data evenly too, but leave the header whole.
        if !header
            .cells
            .iter()
            .any(|cell| cell.ends_with(|c: char| c.is_ascii_digit()) && cell.contains([';', '\t']))
        {
            fits.push((
                sample
                    .iter()
                    .filter(|row| row.saved == header.saved)
                    .count(),
                delimiter,
            ));
        }
    }
    fits.sort_by_key(|&(rows, _)| std::cmp::Reverse(rows));
    match fits[..] {
        [(best, a), (next, b), ..] if best == next => {
            let message = format!(
                "the delimiter is ambiguous: both {:?} and {:?} split these rows evenly",
                char::from(a),
                char::from(b)
            );
            Err(table
                .error(message)
                .hint("set `delimiter` for this verifier"))
        }
        [(_, best), ..] => Ok(best),
        [] => Ok(b','),
    }
}

/// How many rows stand above the header: those with one cell, in a table that has more.
fn title_rows(rows: &[Row]) -> usize {
    rows.iter().position(|row| row.filled() > 1).unwrap_or(0)
}

/// The named columns and their places, once every row is seen to fit them.
fn columns<'a>(header: &'a Row, rows: &[Row]) -> Result<IndexMap<&'a str, usize>, Diagnostic> {
    let elsewhere = "if the header is on another line, set `header_line` for this verifier";
    if header
        .cells
        .iter()
        .all(|cell| cell.is_empty() || csv_numbers::is_numeric(cell))
    {
        let error = header
            .span
            .error("this row of numbers is ambiguous: it may be the header, or data");
        return Err(error.hint("name the columns in the first row; in one column of decimal commas, set `delimiter = \";\"`"));
    }
    let mut columns = IndexMap::new();
    for (at, name) in header
        .cells
        .iter()
        .enumerate()
        .filter(|(_, name)| !name.is_empty())
    {
        if columns.insert(name.as_str(), at).is_some() {
            return Err(header
                .place(at)
                .error(format!("duplicate key: two columns are named `{name}`"))
                .hint("rename one"));
        }
    }
    for row in rows {
        if let Some(stray) =
            (0..row.cells.len()).find(|&at| header.cell(at).is_empty() && !row.cell(at).is_empty())
        {
            return Err(row
                .place(stray)
                .error("this cell is in a column that has no name")
                .related(&header.span, "the header")
                .hint("name the column, or quote a cell that holds the delimiter")
                .hint(elsewhere));
        }
        if row.saved < header.cells.len() {
            let message = format!(
                "this row has {} of the header's {} cells",
                row.saved,
                header.cells.len()
            );
            return Err(row
                .span
                .error(message)
                .related(&header.span, "the header")
                .hint("complete the row, or remove it if it is a note"));
        }
        if row.cells == header.cells {
            return Err(row
                .span
                .error("this row repeats the header")
                .hint("remove it"));
        }
    }
    Ok(columns)
}
