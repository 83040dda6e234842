//! What the filters are given.

use jiff::civil::Date;

use crate::diagnostic::Diagnostic;
use crate::table::{Cell, Column, Unit};
use crate::value::{Number, Value};

/// A value, with what its column says about how it prints.
#[derive(Debug, Clone)]
pub enum Shown {
    Number {
        number: Number,
        unit: Option<Unit>,
        /// The cell, which prints in its place unless a filter asks for the number.
        typed: Option<String>,
        /// As a four-digit integer, it has no separator.
        year: bool,
    },
    Date {
        date: Date,
        typed: String,
    },
    Value(Value),
    List(Vec<Shown>),
}

impl Shown {
    pub fn cell(column: &Column, row: usize) -> Self {
        match column.cell(row) {
            Cell::Number(number) => Self::Number {
                number,
                unit: None,
                typed: None,
                year: column.holds_years(),
            },
            Cell::Amount {
                number,
                unit,
                typed,
            } => Self::Number {
                number,
                unit: Some(unit.clone()),
                typed: Some(typed.into()),
                year: false,
            },
            Cell::Date { date, typed } => Self::Date {
                date,
                typed: typed.into(),
            },
            other => Self::Value(other.to_value()),
        }
    }
}

/// Programs write a computation that failed as text. An infinity may also be meant, so it only warns.
pub(super) fn failed_computation(text: &str) -> Result<Option<Diagnostic>, Diagnostic> {
    let problem = || {
        Diagnostic::error(format!("`{text}` is not a number that can be published"))
            .hint("mend the computation; if this text is meant, add `| code`")
    };
    match text.trim_start_matches(['-', '+']) {
        "NaN" | "nan" | "#DIV/0!" | "#NUM!" | "#VALUE!" | "#REF!" | "#NAME?" | "#NULL!" => {
            Err(problem())
        }
        "Inf" | "inf" | "Infinity" => Ok(Some(problem().warning())),
        _ => Ok(None),
    }
}
