//! The values by which a test selects rows: noted for the sentence, and refused if no row holds them.

use std::collections::BTreeSet;

use super::compare::equal;
use super::datum::{CellAt, Datum};
use super::list::{List, Store};
use super::map::KEY;
use super::run::Run;
use super::spellings;
use super::work::Outcome;
use crate::diagnostic::Diagnostic;
use crate::expr::syntax::PerRow;
use crate::expr::{Expr, Node, Operator};
use crate::light::IN_BROWSER;

/// One side of an equality differs from row to row, and the other does not.
struct Selector<'e> {
    varying: &'e Expr,
    fixed: &'e Expr,
    /// The fixed side lists several values.
    several: bool,
    /// Rows that hold it pass.
    wanted: bool,
}

/// `whole` says that the rows are a name's, and not one group's. `is_held` says that some row is known to pass.
pub(super) fn note(
    run: &mut Run,
    rows: &List,
    test: PerRow,
    whole: bool,
    is_found: bool,
) -> Outcome<()> {
    // Only an author is helped by this, and a published test has been through it.
    if IN_BROWSER {
        return Ok(());
    }
    let mut found = Vec::new();
    find(test, test.body, true, &mut found);
    for Selector {
        varying,
        fixed,
        several,
        wanted,
    } in found
    {
        let given = run.looping(|run| run.passed_on(fixed))?;
        let typed = matches!(given, Datum::Typed(_));
        for value in given.items().filter(|_| several).unwrap_or(vec![given]) {
            if !value.is_single() || run.work.trace.selectors.contains(&value.to_value()) {
                continue;
            }
            // To list what JSON's rows hold takes as long as to test them all.
            if let Some(text) = value
                .text()
                .filter(|_| rows.table().is_some() || (typed && !is_found))
                && let Some(cells) = candidates(rows, test, varying, whole)
            {
                if typed && !is_found {
                    let checked = run
                        .work
                        .doubt(|| refuse_absent(&cells, test.column(varying), &value));
                    run.placed(checked, fixed)?;
                }
                run.work.doubt(|| spellings::refuse_near(&cells, text))?;
            }
            if wanted {
                run.work.trace.select(&value.to_value());
            }
        }
    }
    Ok(())
}

fn find<'e>(row: PerRow, test: &'e Expr, wanted: bool, found: &mut Vec<Selector<'e>>) {
    let (wanted, several) = match &test.kind {
        Node::Binary(Operator::And | Operator::Or, sides) => {
            return sides.iter().for_each(|side| find(row, side, wanted, found));
        }
        Node::Not(inner) => return find(row, inner, !wanted, found),
        Node::Binary(Operator::Equal, _) => (wanted, false),
        Node::Binary(Operator::Unequal, _) => (!wanted, false),
        Node::Call(name, sides)
            if name == "contains"
                && sides
                    .first()
                    .is_some_and(|it| matches!(it.kind, Node::List(_))) =>
        {
            (wanted, true)
        }
        _ => return,
    };
    match test.children() {
        [varying, fixed] | [fixed, varying] if !row.varies(fixed) => {
            found.push(Selector {
                varying,
                fixed,
                several,
                wanted,
            });
        }
        _ => {}
    }
}

/// All that a plain `row` or `row.name` is anywhere in the verifier's data, and not only among these rows.
fn candidates(rows: &List, row: PerRow, varying: &Expr, whole: bool) -> Option<List> {
    let column_of = |cell: &CellAt| List::new(Store::Column(cell.table.clone(), cell.column));
    match (&rows.store, row.column(varying), rows.iter().next()?) {
        (_, None, Datum::Cell(cell)) if row.is_row_itself(varying) => Some(column_of(&cell)),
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
fn refuse_absent(cells: &List, column: Option<&str>, value: &Datum) -> Result<(), Diagnostic> {
    let Some(text) = value
        .text()
        .filter(|text| !text.is_empty() && !value.is_marker())
    else {
        return Ok(());
    };
    if let Store::Column(table, column) = &cells.store
        && (table.columns[*column].typed())
            .is_none_or(|typed| typed.distinct.iter().any(|it| it == text))
    {
        return Ok(());
    }
    let different = cells.repeats().map(|(different, _)| different);
    let cells: Vec<Datum> = different.as_ref().unwrap_or(cells).iter().collect();
    let texts: BTreeSet<&str> = cells.iter().filter_map(Datum::text).collect();
    if texts.is_empty() || cells.iter().any(|cell| equal(cell, value).unwrap_or(false)) {
        return Ok(());
    }
    let column = column.unwrap_or("value");
    let error = Diagnostic::error(message!("no row has \"{text}\" as its `{column}`"));
    let hint = message!("to claim that none has, check `not contains(list, \"{text}\")`");
    Err(error.suggest(text, texts).hint(hint))
}
