//! Where a query meets a table's doubts, and the rows that `summary_rows` has set aside.

use super::datum::Datum;
use super::list::{List, Store};
use super::reads::TableRead;
use crate::diagnostic::Diagnostic;
use crate::expr::syntax::PerRow;
use crate::expr::{Expr, Node, Operator};
use crate::table::{Label, Table};
use crate::value::{Value, child_name};

/// For rows that are added up, counted, ranked or grouped.
pub(super) fn refuse(list: &List) -> Result<(), Diagnostic> {
    let rows = list.source();
    match rows.table() {
        Some(table) => table.refuse_together(rows.len(), &|at| rows.place(at)),
        None => refuse_in_items(rows),
    }
}

/// A map's labels are its keys, which its list of values has lost.
pub(super) fn refuse_in_map(map: &Datum) -> Result<(), Diagnostic> {
    let rows = matches!(map, Datum::Map(_)).then(|| map.rows()).flatten();
    rows.map_or(Ok(()), |rows| refuse_in_items(&rows))
}

pub(super) fn refuse_read(of: &TableRead) -> Result<(), Diagnostic> {
    (of.table).refuse_read(&|| of.counted.rows(), &|column| of.read.rows_of(column))
}

/// For an item that is counted from the start of the file.
pub(super) fn refuse_position(list: &List, at: usize) -> Result<(), Diagnostic> {
    let table = list.table().filter(|table| table.len() == list.len());
    table.map_or(Ok(()), |table| table.refuse_position(at))
}

/// The rows that were set aside, if a test asks for a label that only they have.
pub(super) fn by_label(rows: &List, test: PerRow) -> Option<List> {
    let (Store::Rows(table), Node::Binary(Operator::Equal, sides)) = (&rows.store, &test.body.kind)
    else {
        return None;
    };
    let summaries = table.summaries.as_ref()?;
    let asks = |column: &Expr, label: &Expr| {
        let (name, Node::Constant(Value::Text(label))) = (test.column(column)?, &label.kind) else {
            return None;
        };
        let has = |table: &Table| {
            let typed = table
                .column(name)
                .ok()
                .flatten()
                .and_then(|at| table.columns[at].typed());
            typed.is_some_and(|typed| typed.distinct.iter().any(|it| it == label))
        };
        (has(summaries) && !has(table)).then(|| List::rows(summaries))
    };
    asks(&sides[0], &sides[1]).or_else(|| asks(&sides[1], &sides[0]))
}

/// Maps, and objects that hold lists or other objects, are no table. Only a label at either end gives their total away.
fn refuse_in_items(rows: &List) -> Result<(), Diagnostic> {
    let cells_of = |key: &str| -> Vec<Datum> {
        let cell = |row: Datum| match row {
            Datum::Map(cells) => cells.get(key).cloned(),
            _ => None,
        };
        rows.iter().filter_map(cell).collect()
    };
    let labelled = |row: Datum| {
        let Datum::Map(cells) = row else { return None };
        let (key, label, sort) = cells
            .iter()
            .find_map(|(key, cell)| Some((key, cell, Label::of(cell.text()?)?)))?;
        let is_half = |(key, cell): (&String, &Datum)| {
            let all: f64 = cells_of(key)
                .iter()
                .filter_map(Datum::number)
                .map(|it| it.to_f64())
                .sum();
            cell.number()
                .is_some_and(|own| all != 0.0 && (2.0 * own.to_f64() / all - 1.0).abs() < 1e-9)
        };
        let is_total = sort == Label::Total { of_all: true } || cells.iter().any(is_half);
        let is_alone = || {
            cells_of(key)
                .iter()
                .filter(|it| it.text() == label.text())
                .count()
                == 1
        };
        (is_total && is_alone()).then(|| (child_name("row", key), label.brief()))
    };
    let ends = [0, rows.len().saturating_sub(1)]
        .into_iter()
        .filter(|_| rows.len() > 2);
    let Some((name, label)) = ends.map(|at| rows.get(at)).find_map(labelled) else {
        return Ok(());
    };
    Err(Diagnostic::error(message!(
        "this takes the entry {label} together with those that it may sum up"
    ))
    .hint(message!(
        "leave it out, as in `rows.where({name} != {label})`"
    )))
}
