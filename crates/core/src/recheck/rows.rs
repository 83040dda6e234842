//! The rows that a claim came from, as its panel shows them.

use crate::expr::TableRead;
use crate::table::Cell;
use crate::value::Value;

/// `take` rows after the first `skip`. A column that names them leads, and the columns that were used come next.
pub fn of(used: &TableRead, skip: usize, take: usize) -> Value {
    let (table, rows) = (&used.table, used.counted.rows());
    let read = used.read.columns();
    let every = 0..table.columns.len();
    let is_used = |at: &usize| read.contains(at);
    let names_rows = |&at: &usize| {
        rows.first()
            .is_some_and(|&row| matches!(table.cell(row as usize, at), Cell::Text(_)))
    };
    let key = table.keys.as_ref().map(|keys| keys.column);
    let label = key
        .or_else(|| every.clone().find(names_rows))
        .filter(|at| !is_used(at));
    let mut columns: Vec<usize> = label
        .into_iter()
        .chain(every.clone().filter(is_used))
        .collect();
    let counted = columns.len() - usize::from(label.is_some());
    columns.extend(every.filter(|at| !is_used(at) && Some(*at) != label));
    let row = |&row: &u32| {
        let cells = columns
            .iter()
            .map(|&at| table.cell(row as usize, at).to_string());
        Value::list(
            [table.line(row as usize).to_string()]
                .into_iter()
                .chain(cells),
        )
    };
    Value::map([
        ("verifier", table.path.as_str().into()),
        (
            "columns",
            Value::list(columns.iter().map(|&at| table.columns[at].name.as_str())),
        ),
        ("label", usize::from(label.is_some()).into()),
        ("used", counted.into()),
        ("count", rows.len().into()),
        ("all", table.len().into()),
        (
            "rows",
            Value::list(rows.iter().skip(skip).take(take).map(row)),
        ),
    ])
}
