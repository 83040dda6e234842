//! Keys and indices: a row of a table, a cell of a row, a column of rows.

use std::sync::Arc;

use num_traits::ToPrimitive;

use super::cells::Rows;
use super::datum::Datum;
use super::list::{List, Store};
use super::map::KEY;
use super::origin::Inputs;
use super::work::{Outcome, Work};
use crate::diagnostic::{Diagnostic, nearest};
use crate::light::IN_BROWSER;
use crate::value::{Type, Value, child_name, is_name_char};

/// No more keys than this are searched for a misspelling.
const SUGGESTED: usize = 2_000;

pub(super) fn part(work: &mut Work, whole: &Datum, key: &Value) -> Outcome<Option<Datum>> {
    let spelt;
    let name = match (whole, key) {
        (Datum::Typed(inner), _) => {
            return Ok(part(work, inner, key)?.map(|part| Datum::Typed(Arc::new(part))));
        }
        (_, Value::Text(name)) => name,
        (Datum::List(list), _) => {
            let at = position(key, list.len());
            if let Some(at) = at.filter(|_| position(key, usize::MAX >> 1) == at) {
                work.doubt(|| super::totals::refuse_position(list, at))?;
            }
            return Ok(at.map(|at| work.item(list, at)));
        }
        _ => {
            spelt = key.to_string();
            &spelt
        }
    };
    note_key(work, key);
    Ok(match whole {
        Datum::Map(map) => map.get_full(name).map(|(at, _, item)| {
            work.trace.reads.entry(map, at);
            item.clone()
        }),
        Datum::Row(table, row) => match (table.column(name)?, &table.keys) {
            (Some(column), _) => Some(Datum::at(table, *row, column)),
            (None, Some(keys)) if name == KEY => {
                work.count(&Datum::at(table, *row, keys.column));
                Some(Datum::Text(keys.names.get(*row).into()))
            }
            (None, _) => None,
        },
        Datum::Keyed(table) => match table.row_named(name).zip(table.keys.as_ref()) {
            Some((row, keys)) => {
                work.test_cells(table, keys.column, Rows::One(row as u32));
                Some(Datum::Row(table.clone(), row))
            }
            None => match table
                .summaries
                .as_ref()
                .filter(|it| it.row_named(name).is_some())
            {
                Some(summaries) => part(work, &Datum::Keyed(summaries.clone()), key)?,
                None => column(work, &List::rows(table), name, key)?,
            },
        },
        Datum::List(rows) => column(work, rows, name, key)?,
        Datum::Group(group) if name == KEY => {
            work.count_key(&group.0, &group.1);
            Some(group.0.clone())
        }
        Datum::Group(group) if name == "rows" => Some(Datum::List(group.1.clone())),
        _ => None,
    })
}

/// A key such as `2019` may account for the same numeral in its sentence.
pub(super) fn note_key(work: &mut Work, key: &Value) {
    let numeral = match key {
        Value::Text(text) => text.bytes().any(|byte| byte.is_ascii_digit()),
        _ => true,
    };
    if numeral && (!work.looping || work.trace.selectors.len() < 8) {
        work.trace.select(key);
    }
}

/// A name in its one spelling.
pub(super) fn spell(root: &str, keys: &[Value]) -> String {
    keys.iter().fold(root.to_owned(), |name, key| match key {
        Value::Text(key) => child_name(&name, key),
        index => format!("{name}[{index}]"),
    })
}

/// A negative index counts from the end.
pub(super) fn position(index: &Value, length: usize) -> Option<usize> {
    let Value::Number(index) = index else {
        return None;
    };
    let index = index.as_integer()?.to_isize()?;
    let start = if index < 0 { length } else { 0 };
    start.checked_add_signed(index).filter(|at| *at < length)
}

/// A key of a list's rows gives that column.
fn column(work: &mut Work, rows: &List, name: &str, key: &Value) -> Outcome<Option<Datum>> {
    if let Store::Rows(table) = &rows.store {
        if let Some(column) = table.column(name)? {
            return Ok(Some(Datum::List(
                rows.over(Store::Column(table.clone(), column)),
            )));
        }
        if name != KEY || table.keys.is_none() {
            return Ok(None);
        }
    } else if rows.is_empty() && rows.picked.is_none() {
        return Ok(None);
    } else if name == "rows" && matches!(rows.iter().next(), Some(Datum::Group(_))) {
        let error = Diagnostic::error("this is a list of groups, and each has its own `rows`");
        return Err(error
            .hint("for one group write `.only().rows`; to count the rows of several, `sum(groups.each(len(row.rows)))`")
            .into());
    }
    work.spend(rows.len())?;
    let (mut cells, mut inputs) = (Vec::with_capacity(rows.len()), Inputs::default());
    let mark = work.counted.len();
    for row in rows.iter() {
        let is_list = matches!(row, Datum::List(_));
        let Some(cell) = (if is_list {
            None
        } else {
            part(work, &row, key)?
        }) else {
            return Ok(None);
        };
        cells.push(cell);
        inputs.add_item(work.counted.drain(mark..));
    }
    Ok(Some(Datum::List(
        List::of(cells).made_from(rows, inputs, None),
    )))
}

pub(super) fn missing(parent: &Datum, key: &Value, parent_name: &str, name: &str) -> Diagnostic {
    let unknown = Diagnostic::error(message!("unknown name `{name}`"));
    if IN_BROWSER {
        return unknown;
    }
    let typed = key.to_string();
    let among = |whole: &Datum| {
        let keys = keys_of(whole);
        // Offer the whole name, spelt so that it can be pasted.
        // A name such as `Price (€)` or `per-head` is cut short where it is typed after a dot.
        let goes_on = |key: &&str| {
            let rest = key
                .get(..typed.len())
                .filter(|start| start.eq_ignore_ascii_case(&typed))
                .map(|_| &key[typed.len()..]);
            rest.is_some_and(|rest| !rest.starts_with(is_name_char))
        };
        match (
            keys.iter()
                .copied()
                .find(goes_on)
                .or(nearest(&typed, &keys)),
            whole,
        ) {
            (Some(near), _) => (unknown.clone()).hint(message!(
                "did you mean `{}`?",
                child_name(parent_name, near)
            )),
            (None, Datum::Group(_)) => unknown.clone().hint(message!(
                "a group has a `key` and `rows`, as in `{}`",
                child_name(&child_name(parent_name, "rows"), &typed)
            )),
            (None, _) => unknown.clone().suggest(&typed, &keys),
        }
    };
    let lacks = |row: &Datum| !matches!(row, Datum::Map(cells) if cells.contains_key(&typed));
    let keyed = |row: Datum| matches!(row, Datum::Group(group) if group.0.text() == Some(&typed));
    match (parent.bare(), key) {
        (Datum::List(groups), Value::Text(_)) if groups.iter().any(keyed) => {
            unknown.hint(message!(
                "groups are a list: write `{parent_name}.where(row.key == {}).only()`",
                key.brief()
            ))
        }
        (Datum::List(rows), Value::Text(_))
            if super::signature(&typed).is_some() && !matches!(rows.store, Store::Rows(_)) =>
        {
            unknown.hint(message!(
                "a function needs its brackets, as in `{parent_name}.{typed}()`"
            ))
        }
        (Datum::List(rows), Value::Text(_)) => {
            match (&rows.store, rows.iter().position(|row| lacks(&row))) {
                (Store::Rows(table), _) => among(&Datum::Row(table.clone(), 0)),
                (_, Some(0)) if rows.get(0).kind() == Type::Map => among(&rows.get(0)),
                (_, Some(at)) if rows.get(at).kind() == Type::Map => {
                    unknown.hint(message!("`{parent_name}[{at}]` has no `{typed}`"))
                }
                _ => unknown.hint(message!(
                    "`{parent_name}` is a list: index it, as in `{parent_name}[0]`"
                )),
            }
        }
        (Datum::List(rows), _)
            if rows
                .table()
                .is_some_and(|table| table.column_names().any(|name| name == typed)) =>
        {
            unknown.hint(message!(
                "for the column, write `{}`",
                child_name(parent_name, &typed)
            ))
        }
        (Datum::List(items), _) => unknown.hint(message!(
            "`{parent_name}` has {} items, counted from 0",
            items.len()
        )),
        (single, _) if single.is_single() => unknown.hint(message!(
            "`{parent_name}` is {}, which has no parts",
            single.kind()
        )),
        (whole, _) => among(whole),
    }
}

pub(in crate::expr) fn keys_of(whole: &Datum) -> Vec<&str> {
    match whole {
        Datum::Map(entries) => entries.keys().take(SUGGESTED).map(String::as_str).collect(),
        Datum::Row(table, _) => table.column_names().collect(),
        Datum::Keyed(table) => ((0..table.len().min(SUGGESTED / 2))
            .filter_map(|row| table.key(row)))
        .chain(table.column_names())
        .collect(),
        _ => vec![KEY, "rows"],
    }
}
