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
    let labelled = |row: Datum| {
        let Datum::Map(cells) = row else { return None };
        let is_total = |cell: &Datum| {
            matches!(
                cell.text().and_then(Label::of),
                Some(Label::Total { of_all: true })
            )
        };
        let (key, label) = cells.iter().find(|(_, cell)| is_total(cell))?;
        let has_it = |other: Datum| matches!(other, Datum::Map(cells) if cells.get(key).is_some_and(is_total));
        (rows.iter().filter(|row| has_it(row.clone())).count() == 1)
            .then(|| (child_name("row", key), label.brief()))
    };
    let ends = [0, rows.len().saturating_sub(1)]
        .into_iter()
        .filter(|_| rows.len() > 2);
    let Some((name, label)) = ends.map(|at| rows.get(at)).find_map(labelled) else {
        return Ok(());
    };
    Err(Diagnostic::error(format!(
        "this takes the entry {label} together with those that it may sum up"
    ))
    .hint(format!(
        "leave it out, as in `rows.where({name} != {label})`"
    )))
}
