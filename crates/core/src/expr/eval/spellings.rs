//! Texts are told apart and ordered letter by letter, which their author does not always mean.

use std::collections::BTreeMap;

use super::datum::Datum;
use super::list::{List, Store};
use crate::date::{month_named, weekday_named};
use crate::diagnostic::Diagnostic;
use crate::table::{folded, spelt_apart};

/// Among more values than this, they are codes and not names.
const COMPARED: usize = 10_000;

/// For values that have been told apart, as the keys of groups have.
pub(super) fn refuse_alike(different: &List) -> Result<(), Diagnostic> {
    let mut seen = BTreeMap::new();
    for value in different.iter().take_while(|_| different.len() <= COMPARED) {
        let Some(text) = value.text() else { continue };
        match (seen.insert(folded(text), text.to_owned()), value.cell()) {
            (None, _) => {}
            (Some(_), Some(cell)) => cell.table.refuse_spelling(cell.column, text)?,
            (Some(other), None) => {
                return Err(Diagnostic::error(spelt_apart(&[other, text.into()]))
                    .hint("if they are one, mend the data or use `lower(row.name)`; if not, put the value in a list, as in `[row.name]`"));
            }
        }
    }
    Ok(())
}

/// For a text that selects among these cells.
pub(super) fn refuse_near(cells: &List, text: &str) -> Result<(), Diagnostic> {
    match &cells.store {
        Store::Column(table, column) => table.refuse_spelling(*column, text),
        _ => Ok(()),
    }
}

/// For values that are about to be ordered.
pub(super) fn refuse_calendar(values: &List) -> Result<(), Diagnostic> {
    let all_among = |named: fn(&str) -> Option<i8>| {
        let is_named = |value: Datum| {
            value
                .text()
                .is_some_and(|text| text.starts_with(char::is_uppercase) && named(text).is_some())
        };
        values.len() > 1 && values.iter().all(is_named)
    };
    if all_among(month_named) || all_among(weekday_named) {
        return Err(Diagnostic::error("these names of months or days would be ordered letter by letter")
            .hint("order by a column of dates or numbers, or take the rows in the file's order; if letters are meant, write `lower(row.name)`"));
    }
    Ok(())
}
