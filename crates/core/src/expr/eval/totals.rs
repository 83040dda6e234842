//! Rows that sum up others, when a query takes them together with those.

use super::datum::Datum;
use super::list::{List, Store};
use super::reads::TableRead;
use crate::diagnostic::{Diagnostic, Severity};
use crate::table::{Label, Marker};
use crate::value::{Number, child_name};

/// A row of totals matters only when it is taken together with rows that it may sum up.
pub(super) fn refuse(list: &List) -> Result<(), Diagnostic> {
    let rows = list.source();
    let Some(table) = rows.table().filter(|table| !table.totals.is_empty()) else {
        return refuse_in_items(rows);
    };
    let total_at = |at| {
        table
            .totals
            .binary_search_by_key(&rows.place(at), |total| total.row)
    };
    let among: Vec<usize> = (0..rows.len()).filter_map(|at| total_at(at).ok()).collect();
    let totals = among.iter().map(|&at| &table.totals[at]);
    let Some(total) = totals
        .min_by_key(|total| !total.likely)
        .filter(|_| among.len() < rows.len())
    else {
        return Ok(());
    };
    let mut problem = table.counted_twice(total);
    // At the row itself, a warning is given once however many claims take that row.
    if problem.severity == Severity::Warning
        && let Some((place, evidence)) = problem.related.take().map(|related| *related)
    {
        problem.hints.insert(0, evidence);
        problem.span = Some(place);
    }
    Err(problem)
}

/// A map's labels are its keys, which its list of values has lost.
pub(super) fn refuse_in_map(map: &Datum) -> Result<(), Diagnostic> {
    let Datum::Map(entries) = map else {
        return Ok(());
    };
    let mut ends = [entries.first(), entries.last()].into_iter().flatten();
    let rows = ends
        .any(|(key, _)| Label::of(key).is_some())
        .then(|| map.rows());
    rows.flatten().map_or(Ok(()), |rows| refuse_in_items(&rows))
}

/// A number that was read, and may stand for a missing value.
pub(super) fn refuse_read(of: &TableRead) -> Result<(), Diagnostic> {
    let is_read = |marker: &&Marker| {
        (marker.rows.iter()).any(|&row| of.read.contains(row as usize, marker.column))
    };
    let marker = of.table.markers.iter().find(is_read);
    marker.map_or(Ok(()), |marker| Err(of.table.marker_used(marker)))
}

/// For rows from JSON or a command, which no table reader has seen.
fn refuse_in_items(rows: &List) -> Result<(), Diagnostic> {
    if rows.len() < 3 || !matches!(rows.store, Store::Items(_)) {
        return Ok(());
    }
    let ends = [rows.len() - 1, 0];
    ends.into_iter()
        .find_map(|at| counted_twice(rows, at))
        .map_or(Ok(()), Err)
}

/// For a row that is labelled as a total or, as SQL's `ROLLUP` has it, not at all, and whose figures agree.
fn counted_twice(rows: &List, at: usize) -> Option<Diagnostic> {
    let Datum::Map(cells) = rows.get(at) else {
        return None;
    };
    let others = |key: &str| {
        let key = key.to_owned();
        (0..rows.len())
            .filter(|&row| row != at)
            .filter_map(move |row| match rows.get(row) {
                Datum::Map(cells) => cells.get(&key).cloned(),
                _ => None,
            })
    };
    let (key, label) = cells.iter().find(|(key, cell)| match (cell, cell.text()) {
        (Datum::Null, _) | (_, Some("")) => {
            others(key).all(|it| it.text().is_some_and(|it| !it.is_empty()))
        }
        (_, text) => text.and_then(Label::of).is_some_and(|it| it != Label::Mean),
    })?;
    let adds_up = |(key, cell): (&String, &Datum)| {
        let (total, zero) = (cell.number()?, Number::integer(0));
        let mut parts = others(key)
            .filter_map(|it| it.number())
            .filter(|it| *it != zero);
        let two = parts.next()?.ratio() + parts.next()?.ratio();
        // Long fractions are no figures that a total sums, and would be slow to add.
        let sum = parts.try_fold(two, |sum, part| {
            Some(sum + part.ratio()).filter(|sum| sum.denom().bits() < 256)
        })?;
        (sum == *total.ratio()).then_some(())
    };
    cells.iter().find_map(adds_up)?;
    let name = child_name("row", key);
    let without = match label.text() {
        Some(_) => format!("rows.where({name} != {})", label.brief()),
        None => format!("rows.known({name})"),
    };
    let message = format!(
        "this takes a total along with its parts: the row whose `{key}` is {} equals the sum of the others",
        label.brief()
    );
    Some(
        Diagnostic::error(message)
            .hint(format!("leave it out, as in `{without}`"))
            .warning(),
    )
}
