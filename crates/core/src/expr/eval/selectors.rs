//! The values by which a test selects rows: noted for the sentence, and refused if no row holds them.

use std::collections::BTreeSet;

use super::compare::equal;
use super::datum::{CellAt, Datum};
use super::index::KEY;
use super::list::{List, Store};
use super::run::{Outcome, Run};
use crate::diagnostic::Diagnostic;
use crate::expr::syntax::{row_column, uses_row};
use crate::expr::{Expr, Kind, Operator};

impl Run<'_> {
    /// Notes the values that a test selects rows by. `whole` says that the rows are a name's, and not one group's.
    pub fn selects(&mut self, rows: &List, test: &Expr, whole: bool, wanted: bool) -> Outcome<()> {
        let (sides, wanted) = match &test.kind {
            Kind::Binary(Operator::And | Operator::Or, sides) => {
                return (sides.iter()).try_for_each(|side| self.selects(rows, side, whole, wanted));
            }
            Kind::Not(inner) => return self.selects(rows, inner, whole, !wanted),
            Kind::Binary(Operator::Equal, sides) => (&sides[..], wanted),
            Kind::Binary(Operator::Unequal, sides) => (&sides[..], !wanted),
            Kind::Call(name, sides) if name == "contains" => match &sides[..] {
                [
                    Expr {
                        kind: Kind::List(_),
                        ..
                    },
                    _,
                ] => (&sides[..], wanted),
                _ => return Ok(()),
            },
            _ => return Ok(()),
        };
        let (varying, fixed) = match sides {
            [a, b] if !uses_row(b) => (a, b),
            [a, b] if !uses_row(a) => (b, a),
            _ => return Ok(()),
        };
        let given = self.fixed(fixed)?;
        let typed = matches!(given, Datum::Typed(_));
        let several = given
            .items()
            .filter(|_| matches!(test.kind, Kind::Call(..)));
        for value in several.unwrap_or(vec![given]) {
            let new = value.is_single() && !self.trace.selectors.contains(&value.to_value());
            if let Some(cells) = (typed && new && value.text().is_some())
                .then(|| candidates(rows, varying, whole))
                .flatten()
            {
                let held = refuse_absent(&cells, row_column(varying), &value);
                self.placed(held, fixed)?;
                self.doubt_spelling(&cells, value.text().unwrap_or(""));
            }
            if wanted && new {
                self.trace.select(value.to_value());
            }
        }
        Ok(())
    }
}

/// All that a plain `row` or `row.name` is anywhere in the verifier's data, and not only among these rows.
fn candidates(rows: &List, varying: &Expr, whole: bool) -> Option<List> {
    let column_of = |cell: &CellAt| List::new(Store::Column(cell.table.clone(), cell.column));
    let itself = matches!(&varying.kind, Kind::Name(_, steps) if steps.is_empty());
    match (&rows.store, row_column(varying), rows.iter().next()?) {
        (_, None, Datum::Cell(cell)) if itself => Some(column_of(&cell)),
        (Store::Rows(table), Some(name), _) => {
            let column = table.column(name).ok()??;
            Some(List::new(Store::Column(table.clone(), column)))
        }
        (_, Some(KEY), Datum::Group(group)) => group.0.cell().map(column_of),
        (Store::Items(items), Some(name), _) if whole || rows.picked.is_some() => {
            let cell = |row: &Datum| match row {
                Datum::Map(cells) => cells.get(name).cloned(),
                _ => None,
            };
            Some(List::of(items.iter().filter_map(cell).collect()))
        }
        _ => None,
    }
}

/// A test against text that no row holds is most often a misspelling.
fn refuse_absent(cells: &List, column: Option<&str>, value: &Datum) -> Outcome<()> {
    let Some(text) = value
        .text()
        .filter(|text| !text.is_empty() && !value.is_marker())
    else {
        return Ok(());
    };
    if let Store::Column(table, column) = &cells.store
        && (table.columns[*column].typed())
            .is_none_or(|typed| typed.distinct.iter().any(|held| held == text))
    {
        return Ok(());
    }
    let different = cells.repeats().map(|(different, _)| different);
    let cells: Vec<Datum> = different.as_ref().unwrap_or(cells).iter().collect();
    let held: BTreeSet<&str> = cells.iter().filter_map(Datum::text).collect();
    if held.is_empty() || cells.iter().any(|cell| equal(cell, value).unwrap_or(false)) {
        return Ok(());
    }
    let column = column.unwrap_or("value");
    let error = Diagnostic::error(format!("no row has \"{text}\" as its `{column}`"));
    let hint = format!("to claim that none has, check `not contains(list, \"{text}\")`");
    Err(error.suggest(text, held).hint(hint).into())
}
