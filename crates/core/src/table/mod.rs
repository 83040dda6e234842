//! A data file's rows, held by column. A table is shared behind an `Arc` and never copied.

mod column;
mod doubts;
mod label;
mod names;
mod numbers;
mod place;
mod texts;

use std::sync::{Arc, OnceLock};

pub(crate) use column::names_years;
pub use column::{Cell, Cells, Column, Meaning};
pub use doubts::{Doubt, LeftOut, Share, Spoils, WELL_OVER, quoted, spelt_apart};
pub use label::Label;
pub use names::{find_column, folded};
pub use numbers::{Numbers, Written};
pub use place::{LineReader, Lines, joined, line_place, locate};
pub use texts::{Strings, Texts};

use crate::diagnostic::Diagnostic;
use crate::light;
use crate::value::Value;

/// What stands for a missing number or date in any file. Among other text, these are text.
pub const MISSING_MARKERS: [&str; 13] = [
    "NA", "N/A", "n/a", "n.a.", "#N/A", "NULL", "null", "None", "NaN", "nan", "..", "...", ":",
];

/// Rows and columns are counted from 0, and lines from 1.
#[derive(Default)]
pub struct Table {
    /// The file, as messages show it.
    pub path: String,
    /// The sheet of a workbook, whose rows are the lines.
    pub sheet: Option<String>,
    pub columns: Vec<Column>,
    pub lines: Lines,
    pub keys: Option<Keys>,
    /// Lines that hold something and are neither the header nor a row, in order.
    pub left_out: Vec<LeftOut>,
    /// The rows that `summary_rows` has set aside, with the same columns. Only their labels reach them.
    pub summaries: Option<Arc<Table>>,
    pub doubts: Vec<Doubt>,
    /// The columns in the order of their names, once one of many has been looked for.
    pub by_name: OnceLock<Vec<u32>>,
    /// Fetches a line for a message, so that the file's text need not be kept.
    pub line_reader: Option<LineReader>,
}

/// The names of the rows, which are all different.
pub struct Keys {
    pub column: usize,
    /// One for each row, as typed.
    pub names: Strings,
    by_name: OnceLock<Vec<u32>>,
}

impl Table {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.lines.rows()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.columns[column].cell(row)
    }

    /// The line on which a row starts.
    pub fn line(&self, row: usize) -> usize {
        self.lines.of(row)
    }

    pub fn column_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.columns.iter().map(|column| column.name.as_str())
    }

    /// See [`find_column`].
    pub fn column(&self, name: &str) -> Result<Option<usize>, Diagnostic> {
        const MANY: usize = 64;
        if self.columns.len() > MANY && !light::IN_BROWSER {
            let name_of = |at: &u32| self.columns[*at as usize].name.as_str();
            let sorted = self
                .by_name
                .get_or_init(|| sorted(self.columns.len(), &name_of));
            let from = &sorted[sorted.partition_point(|at| name_of(at) < name)..];
            if from.iter().take(2).filter(|at| name_of(at) == name).count() == 1 {
                return Ok(Some(from[0] as usize));
            }
        }
        let names = self
            .columns
            .iter()
            .map(|it| (it.name.as_str(), &it.other_names[..]));
        let found = find_column(names, name, &self.path)?;
        // The name may stand in a row that was not taken for the header's.
        if found.is_none() && name != "key" && !self.is_empty() {
            self.refuse_position(0)?;
        }
        Ok(found)
    }

    /// A row's name, in a table that has a `key`.
    pub fn key(&self, row: usize) -> Option<&str> {
        Some(self.keys.as_ref()?.names.get(row))
    }

    pub fn row_named(&self, name: &str) -> Option<usize> {
        self.keys.as_ref()?.row(name)
    }

    /// A row as a map. Columns that share a name are left out, since neither can be read.
    pub fn row_value(&self, row: usize) -> Value {
        self.record(row, &self.readable_columns())
    }

    /// A list of rows, or a map of them by key. This is large: make it only when asked for.
    pub fn to_value(&self) -> Value {
        let columns = self.readable_columns();
        let rows = (0..self.len()).map(|row| self.record(row, &columns));
        match &self.keys {
            Some(keys) => Value::map(keys.names.iter().zip(rows)),
            None => Value::list(rows),
        }
    }

    /// The columns that have a name to themselves.
    pub fn readable_columns(&self) -> Vec<usize> {
        let mut names: Vec<&str> = self.column_names().collect();
        light::sort(&mut names, Ord::cmp);
        let is_alone = |&at: &usize| {
            let own = self.columns[at].name.as_str();
            names.get(names.partition_point(|name| *name < own) + 1) != Some(&own)
        };
        (0..self.columns.len()).filter(is_alone).collect()
    }

    fn record(&self, row: usize, columns: &[usize]) -> Value {
        Value::map(columns.iter().map(|&at| {
            let column = &self.columns[at];
            (column.name.as_str(), column.cell(row).to_value())
        }))
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} ({} rows)", self.path, self.len())
    }
}

impl Keys {
    pub fn new(column: usize, names: Strings) -> Self {
        Self {
            column,
            names,
            by_name: OnceLock::new(),
        }
    }

    fn row(&self, name: &str) -> Option<usize> {
        let name_of = |row: &u32| self.names.get(*row as usize);
        let sorted = self
            .by_name
            .get_or_init(|| sorted(self.names.len(), &name_of));
        let at = sorted.binary_search_by_key(&name, name_of).ok()?;
        Some(sorted[at] as usize)
    }
}

fn sorted<'a>(count: usize, name_of: &dyn Fn(&u32) -> &'a str) -> Vec<u32> {
    let mut places: Vec<u32> = (0..count as u32).collect();
    light::sort(&mut places, |a, b| name_of(a).cmp(name_of(b)));
    places
}
