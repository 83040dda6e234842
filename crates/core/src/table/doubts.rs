//! What a reader could not settle. Each is an error only for the claims that it would spoil.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Table;
use crate::diagnostic::Diagnostic;

/// Why a column cannot be computed with.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Doubt {
    /// A row that shows it.
    pub row: usize,
    pub message: String,
    pub hint: String,
}

/// A row that may sum up other rows, or in some other way not be one of them.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Total {
    pub row: usize,
    pub kind: TotalKind,
    /// Whether aggregating it with other rows is an error, and not only a warning.
    pub likely: bool,
    /// What gives it away, to follow "it".
    pub evidence: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TotalKind {
    Totals,
    /// Too uncertain to be left out by a setting.
    Subtotals,
    Note,
    Header,
}

/// A number such as -999, far from the rest of its column.
#[derive(Debug, Clone)]
pub struct Marker {
    pub column: usize,
    /// Those that hold it, in order. There is at least one.
    pub rows: Vec<u32>,
}

/// Neighbouring lines that were left out for one reason.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct LeftOut {
    pub lines: RangeInclusive<usize>,
    /// As in "above the header".
    pub reason: String,
    /// The start of the first line, for the author. Readers are not shown it.
    #[serde(skip)]
    pub text: String,
}

impl Table {
    pub fn lines_left_out(&self) -> usize {
        let count = |run: &LeftOut| (run.lines.end() + 1).saturating_sub(*run.lines.start());
        self.left_out.iter().map(count).sum()
    }

    /// For ordering or computing with a [`super::Cell::Doubtful`]. The caller adds the claim's place with `at`.
    pub fn doubt(&self, column: usize) -> Option<Diagnostic> {
        let doubt = self.columns[column].doubt.as_ref()?;
        let error = Diagnostic::error(&doubt.message).hint(&doubt.hint);
        Some(error.related(&self.place(doubt.row, column), "this cell"))
    }

    /// For computing with a missing cell. The caller adds the claim's place with `at`.
    pub fn missing(&self, row: usize, column: usize) -> Diagnostic {
        Diagnostic::error(format!(
            "`{}` is missing on line {} of {}",
            self.columns[column].name,
            self.line(row),
            self.path
        ))
        .related(&self.place(row, column), "a missing value")
        .hint("to leave missing values out, write `known(list)`, or `known(rows, row.name)` for whole rows")
    }

    /// For using a marker as a number. It stands at the first such cell, so it is given once.
    pub fn marker_used(&self, marker: &Marker) -> Diagnostic {
        let row = marker.rows[0] as usize;
        let (cell, name) = (
            self.cell(row, marker.column),
            &self.columns[marker.column].name,
        );
        (self.place(row, marker.column))
            .error(format!("`{cell}` in `{name}` is ambiguous: it may be a number, or stand for a missing one"))
            .hint(format!("set `missing = [\"{cell}\"]` for this verifier, or `missing = []` if it is a number"))
            .warning()
    }

    /// For aggregating a total along with other rows: an error or a warning. The caller adds the claim's place with `at`.
    pub fn counted_twice(&self, total: &Total) -> Diagnostic {
        let (what, hint) = match total.kind {
            TotalKind::Totals => (
                "a row of totals",
                "set `summary_rows = \"skip\"` or `summary_rows = \"keep\"` for this verifier",
            ),
            TotalKind::Subtotals => (
                "a row of totals",
                "select the other rows with `where`, or set `summary_rows = \"keep\"` for this verifier if it is data",
            ),
            TotalKind::Note => (
                "a note",
                "set `last_line` for this verifier to the table's last line",
            ),
            TotalKind::Header => (
                "a header",
                "set `header_line` or `last_line` for this verifier, or `summary_rows = \"keep\"` if it is data",
            ),
        };
        let (line, path) = (self.line(total.row), &self.path);
        let problem = Diagnostic::error(format!(
            "line {line} of {path} is ambiguous: it may be data, or {what}"
        ))
        .related(&self.row_place(total.row), format!("it {}", total.evidence))
        .hint(hint);
        if total.likely {
            problem
        } else {
            problem.warning()
        }
    }
}
