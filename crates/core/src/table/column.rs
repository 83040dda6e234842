//! A column, and what its cells mean.

use super::{Numbers, Texts};
use crate::date::Date;
use crate::quantity::Unit;
use crate::value::{Number, Value};

pub struct Column {
    /// Empty where the file gives none.
    pub name: String,
    /// What it answers to as well, if no other does: each row of its header, or its letter if it has no name.
    pub other_names: Vec<String>,
    /// That of its numbers, from its cells, their format, its header or the table's title.
    pub unit: Unit,
    pub cells: Cells,
}

pub enum Cells {
    /// Numbers, some of which may be missing.
    Numbers(Numbers),
    /// The same, each typed with the unit. `40%` is held as 0.40.
    Amounts { numbers: Numbers, typed: Texts },
    /// Text, dates or a mixture. Rows with the same code hold the same cell, and others differ as typed.
    Coded {
        typed: Texts,
        /// One for each code.
        meanings: Vec<Meaning>,
        /// The numbers that [`Meaning::Number`] points to.
        numbers: Numbers,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Text,
    Missing,
    Doubtful,
    Bool(bool),
    Date(Date),
    Number(u32),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Cell<'a> {
    Number(Number),
    Amount {
        number: Number,
        typed: &'a str,
    },
    Date {
        date: Date,
        typed: &'a str,
    },
    Text(&'a str),
    Bool(bool),
    /// Blank, or a marker such as `NA`, which prints as typed.
    Missing(&'a str),
    /// Text that seems to be a number or a date. To order it or compute with it is [`super::Table::doubt`].
    Doubtful(&'a str),
}

impl Column {
    pub fn cell(&self, row: usize) -> Cell<'_> {
        match &self.cells {
            Cells::Numbers(numbers) => numbers
                .get(row)
                .map_or_else(|| Cell::Missing(numbers.marker(row)), Cell::Number),
            Cells::Amounts { numbers, typed } => {
                let typed = typed.get(row);
                numbers
                    .get(row)
                    .map_or(Cell::Missing(typed), |number| Cell::Amount {
                        number,
                        typed,
                    })
            }
            Cells::Coded {
                typed,
                meanings,
                numbers,
            } => {
                let (meaning, typed) = (meanings[typed.codes[row] as usize], typed.get(row));
                match meaning {
                    Meaning::Text => Cell::Text(typed),
                    Meaning::Missing => Cell::Missing(typed),
                    Meaning::Doubtful => Cell::Doubtful(typed),
                    Meaning::Bool(truth) => Cell::Bool(truth),
                    Meaning::Date(date) => Cell::Date { date, typed },
                    Meaning::Number(at) => numbers
                        .get(at as usize)
                        .map_or(Cell::Missing(typed), Cell::Number),
                }
            }
        }
    }

    pub fn is_missing(&self, row: usize) -> bool {
        match &self.cells {
            Cells::Numbers(numbers) | Cells::Amounts { numbers, .. } => numbers.is_missing(row),
            Cells::Coded {
                typed, meanings, ..
            } => meanings[typed.codes[row] as usize] == Meaning::Missing,
        }
    }

    /// Its numbers by row, if every cell is a number or is missing.
    pub fn numbers(&self) -> Option<&Numbers> {
        match &self.cells {
            Cells::Numbers(numbers) | Cells::Amounts { numbers, .. } => Some(numbers),
            Cells::Coded { .. } => None,
        }
    }

    /// Its cells as typed, unless they are plain numbers.
    pub fn typed(&self) -> Option<&Texts> {
        match &self.cells {
            Cells::Numbers(_) => None,
            Cells::Amounts { typed, .. } | Cells::Coded { typed, .. } => Some(typed),
        }
    }

    /// Whether its four-digit integers print with no separator.
    pub fn holds_years(&self) -> bool {
        names_years(&self.name)
    }
}

pub(crate) fn names_years(name: &str) -> bool {
    #[rustfmt::skip]
    const YEAR: [&str; 12] = [
        "year", "yr", "jahr", "année", "annee", "año", "ano", "anno", "jaar", "år", "rok", "год",
    ];
    // "Sales this year" and "cost per year" are no years.
    #[rustfmt::skip]
    const BEFORE: [&str; 13] = [
        "birth", "death", "start", "end", "fiscal", "financial", "calendar", "tax", "model", "release", "publication", "survey", "census",
    ];
    let is_one_of =
        |words: &[&str], word: &str| words.iter().any(|it| it.eq_ignore_ascii_case(word));
    let starts = |start: &str| {
        name.get(..start.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(start))
    };
    let split = name.split_at_checked(name.len().saturating_sub("year".len()));
    is_one_of(&YEAR, name)
        || starts("year of ")
        || starts("year_of_")
        || split.is_some_and(|(first, last)| {
            last.eq_ignore_ascii_case("year")
                && is_one_of(&BEFORE, first.trim_end_matches([' ', '_', '-', '.']))
        })
}

impl Cell<'_> {
    /// A cell with a unit or a date is its text here.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Number(number) => number.clone().into(),
            Self::Bool(truth) => (*truth).into(),
            Self::Missing("") => Value::Null,
            Self::Amount { typed, .. }
            | Self::Date { typed, .. }
            | Self::Text(typed)
            | Self::Missing(typed)
            | Self::Doubtful(typed) => (*typed).into(),
        }
    }
}

/// The cell as typed, or a number's plain digits.
impl std::fmt::Display for Cell<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Missing(typed) => out.write_str(typed),
            other => other.to_value().fmt(out),
        }
    }
}
