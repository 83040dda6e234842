//! Texts are told apart and ordered letter by letter, which their author does not always mean.

use std::collections::BTreeMap;

use super::list::{List, Store};
use crate::date::MONTHS;
use crate::diagnostic::Diagnostic;

/// Among more values than this, they are codes and not names.
const COMPARED: usize = 10_000;

#[rustfmt::skip]
const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// For values that have been told apart, as the keys of groups have.
pub(super) fn refuse_alike(different: &List) -> Result<(), Diagnostic> {
    let mut seen = BTreeMap::new();
    for value in different.iter().take_while(|_| different.len() <= COMPARED) {
        if let Some(text) = value.text().filter(|text| is_name(text))
            && let Some(other) = seen.insert(text.to_lowercase(), text.to_owned())
        {
            return Err(two_spellings(&other, text));
        }
    }
    Ok(())
}

/// For values that are about to be ordered.
pub(super) fn refuse_calendar(values: &List) -> Result<(), Diagnostic> {
    let all_among = |names: &[&str]| {
        let is_named =
            |text: &str| text.len() >= 3 && names.iter().any(|name| name.starts_with(text));
        values
            .iter()
            .all(|value| value.text().is_some_and(is_named))
    };
    if values.len() > 1 && (all_among(&MONTHS) || all_among(&WEEKDAYS)) {
        let warning = Diagnostic::error(
            "these names of months or days are ordered letter by letter",
        )
        .hint(
            "order by a column of dates or numbers; if letters are meant, write `lower(row.name)`",
        );
        return Err(warning.warning());
    }
    Ok(())
}

/// For a text that selects among these cells.
pub(super) fn refuse_near(cells: &List, text: &str) -> Result<(), Diagnostic> {
    if let Store::Column(table, column) = &cells.store
        && let Some(typed) = table.columns[*column].typed()
        && is_name(text)
        && typed.distinct.len() <= COMPARED
        && let Some(other) =
            (typed.distinct.iter()).find(|held| held.eq_ignore_ascii_case(text) && *held != text)
    {
        return Err(two_spellings(text, other));
    }
    Ok(())
}

/// In a short code or a symbol, such as `mW`, case has a meaning.
fn is_name(text: &str) -> bool {
    text.chars().filter(|c| c.is_alphabetic()).count() > 2
}

fn two_spellings(a: &str, b: &str) -> Diagnostic {
    Diagnostic::error(format!("\"{a}\" and \"{b}\" count as different values"))
        .hint("if they are one, mend the file or use `lower(row.name)`; if not, put the value in a list, as in `[row.name]`")
        .warning()
}
