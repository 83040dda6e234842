//! What the author has said about a table, where guessing would not do.

use std::ops::Range;
use std::sync::Arc;

use encoding_rs::Encoding;
use proofpress_core::date::DateOrder;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::quantity::Decimal;
use proofpress_core::source::Span;
use proofpress_core::table::Table;

/// Each is the setting of its name. A list that is `Some` and empty says that there is nothing to list.
#[derive(Default, Clone)]
pub struct Options {
    pub delimiter: Option<u8>,
    pub quotes: Option<bool>,
    pub encoding: Option<&'static Encoding>,
    pub sheet: Option<Name>,
    /// In order. One line may be the first of several.
    pub header_line: Vec<usize>,
    pub first_line: Option<usize>,
    pub last_line: Option<usize>,
    /// Counted from 0.
    pub columns: Option<Range<usize>>,
    /// Whether hidden rows and columns are kept.
    pub hidden: Option<bool>,
    pub summary_rows: SummaryRows,
    pub key: Option<Name>,
    pub text: Vec<Name>,
    pub fill: Option<Vec<Name>>,
    pub same_names: Vec<Name>,
    pub missing: Option<Vec<String>>,
    pub flags: Option<Vec<String>>,
    pub decimal: Option<Decimal>,
    pub dates: Option<DateOrder>,
    /// The site's language writes `1.200` for over a thousand.
    pub points_may_group: bool,
    /// These settings serve several tables, so each may lack a column or a row that they name.
    pub shared: bool,
}

/// A column, a sheet or a label, as a setting gives it.
#[derive(Clone)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Default, Clone)]
pub enum SummaryRows {
    #[default]
    Unset,
    Keep,
    /// Those that are labelled as such.
    Skip,
    Listed(Vec<SummaryRow>),
    Test(RowTest),
}

#[derive(Clone)]
pub enum SummaryRow {
    Label(Name),
    Line(usize, Span),
}

/// Gives the rows that pass, in order.
pub type RowTest = Arc<dyn Fn(&Arc<Table>) -> Result<Vec<usize>, Diagnostic> + Send + Sync>;

impl Options {
    pub(crate) fn without_key(&self) -> Self {
        Self {
            key: None,
            ..self.clone()
        }
    }

    pub(crate) fn keeps_summaries(&self) -> bool {
        matches!(self.summary_rows, SummaryRows::Keep)
    }

    /// The line above which nothing belongs to the table.
    pub(crate) fn start(&self) -> usize {
        self.header_line.first().copied().unwrap_or(1)
    }

    /// Those of a row's cells that lie within `columns`.
    pub(crate) fn within<I: Iterator>(&self, cells: I) -> std::iter::Take<std::iter::Skip<I>> {
        let columns = self.columns.clone().unwrap_or(0..usize::MAX);
        cells.skip(columns.start).take(columns.len())
    }
}

/// The columns of `A:M`.
pub fn column_range(typed: &str) -> Option<Range<usize>> {
    let (first, last) = typed.split_once(':').unwrap_or((typed, typed));
    let range = column_number(first.trim())?..column_number(last.trim())? + 1;
    (!range.is_empty()).then_some(range)
}

/// 0 for `A`, and 26 for `AA`.
pub(crate) fn column_number(letters: &str) -> Option<usize> {
    let sound =
        (1..=3).contains(&letters.len()) && letters.bytes().all(|it| it.is_ascii_alphabetic());
    let place = |letter: u8| usize::from(letter.to_ascii_uppercase() - b'A') + 1;
    sound.then(|| letters.bytes().fold(0, |sum, it| sum * 26 + place(it)) - 1)
}

pub(crate) fn column_letters(number: usize) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    match number / 26 {
        0 => last.into(),
        before => format!("{}{last}", column_letters(before - 1)),
    }
}
