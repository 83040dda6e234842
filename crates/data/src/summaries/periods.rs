//! Years among their own quarters or months, as a series often has them in one column.

use proofpress_core::date::{Date, Precision, is_year, month_named};
use proofpress_core::table::{Cells, Table};

use super::{Found, Mark};

/// Beside months or quarters, these name the whole year.
const YEAR: &str = "year|annual|annual average|full year|year total";

/// Marks all but the shortest periods of a column that has nothing else.
pub fn mark(found: &mut Found, table: &Table) {
    for (at, column) in table.columns.iter().enumerate().take(4) {
        let Cells::Coded { typed, .. } = &column.cells else {
            continue;
        };
        let lengths: Option<Vec<Precision>> = typed.distinct.iter().map(length).collect();
        let Some((shortest, lengths)) = lengths.and_then(|all| Some((*all.iter().max()?, all)))
        else {
            continue;
        };
        let longer = (0..table.len()).map(|row| (row, lengths[typed.codes[row] as usize]));
        for (row, length) in longer.filter(|(_, length)| *length < shortest) {
            let mark = found.marks.entry(row).or_insert_with(|| Mark {
                level: String::new(),
                evidence: format!(
                    "is for \"{}\", and others are for shorter periods",
                    typed.get(row)
                ),
                is_labelled: true,
            });
            mark.level += &format!("{at} {length:?};");
        }
    }
}

/// Days are left out: beside them, a year or a month is only a date that is not known exactly.
fn length(label: &str) -> Option<Precision> {
    match label.as_bytes() {
        _ if is_year(label) || YEAR.split('|').any(|it| it.eq_ignore_ascii_case(label)) => {
            Some(Precision::Year)
        }
        [b'Q', b'1'..=b'4'] | [b'Q', b'0', b'1'..=b'4'] => Some(Precision::Quarter),
        _ if month_named(label).is_some() => Some(Precision::Month),
        _ => Date::read(label)
            .map(Date::precision)
            .filter(|it| *it < Precision::Day),
    }
}
