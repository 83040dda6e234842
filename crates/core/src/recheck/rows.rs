//! The rows that a claim came from, as its panel shows them.

use std::ops::Range;

use super::data::WITHHELD;
use crate::expr::TableRead;
use crate::locale::Locale;
use crate::table::Cell;
use crate::value::{Number, Value, enclosing_names};

/// Some of the rows that were counted, and the same stretch of those that were only tested.
pub fn of(read: &TableRead, stretch: Range<usize>, locale: &Locale) -> Value {
    let table = &read.table;
    let counted = read.counted.rows();
    let mut tested = read.read.rows();
    tested.retain(|row| counted.binary_search(row).is_err());
    let columns = order(read, counted.first().or(tested.first()).copied());
    let sets = |&at: &usize| [read.counted.rows_of(at), read.read.rows_of(at)];
    let sets: Vec<_> = columns.iter().map(sets).collect();
    let row = |&row: &u32| {
        let cell = |(&at, sets): (&usize, &[Vec<u32>; 2])| {
            let role = sets.iter().position(|set| set.binary_search(&row).is_ok());
            let text = table.cell(row as usize, at).to_string();
            Value::list([&*text, ["counted", "tested", "unread"][role.unwrap_or(2)]])
        };
        Value::map([
            ("line", table.line(row as usize).into()),
            ("cells", Value::list(columns.iter().zip(&sets).map(cell))),
        ])
    };
    let part = |rows: &[u32]| {
        let shown = rows.iter().take(stretch.end).skip(stretch.start);
        Value::map([
            ("count", rows.len().into()),
            ("rows", Value::list(shown.map(row))),
        ])
    };
    let names = columns.iter().map(|&at| table.columns[at].name.as_str());
    let verifier = enclosing_names(&table.path).last().unwrap_or_default();
    Value::map([
        ("verifier", verifier.into()),
        ("columns", Value::list(names)),
        ("all", table.len().into()),
        ("counted", part(&counted)),
        ("tested", part(&tested)),
        (
            "total",
            total(read, &columns, locale).unwrap_or(Value::Null),
        ),
    ])
}

/// A column that names the rows leads. Then come those that were counted, those tested, and the rest.
fn order(read: &TableRead, sample: Option<u32>) -> Vec<usize> {
    let table = &read.table;
    let every = 0..table.columns.len();
    let cell = |at: usize| sample.map(|row| table.cell(row as usize, at));
    let is_published = |at: &usize| cell(*at) != Some(Cell::Missing(WITHHELD));
    let is_text = |at: &usize| matches!(cell(*at), Some(Cell::Text(_)));
    let key = table
        .keys
        .as_ref()
        .map(|keys| keys.column)
        .filter(is_published);
    let label = key.or_else(|| every.clone().find(is_text));
    let mut columns = Vec::from_iter(label);
    let wanted = [read.counted.columns(), read.read.columns()].concat();
    for at in wanted.into_iter().chain(every.filter(is_published)) {
        if !columns.contains(&at) {
            columns.push(at);
        }
    }
    columns
}

/// The sum of the counted cells, if they are several numbers of one column.
fn total(read: &TableRead, columns: &[usize], locale: &Locale) -> Option<Value> {
    let mut counted = read.counted.columns();
    counted.retain(|&at| read.table.columns[at].numbers().is_some());
    let [column] = counted[..] else {
        return None;
    };
    let (numbers, rows) = (
        read.table.columns[column].numbers()?,
        read.counted.rows_of(column),
    );
    let mut sum = Number::integer(0);
    for &row in rows.get(1).map(|_| &rows)? {
        sum = Number::new(sum.ratio() + numbers.get(row as usize)?.ratio()).ok()?;
    }
    let exact = sum.to_string();
    let (sign, digits) = exact
        .strip_prefix('-')
        .map_or(("", &*exact), |rest| ("−", rest));
    Some(Value::map([
        (
            "column",
            columns.iter().position(|&at| at == column)?.into(),
        ),
        ("count", rows.len().into()),
        ("exact", exact.as_str().into()),
        (
            "text",
            locale.signed(sign, &locale.digits(digits, true)).into(),
        ),
    ]))
}
