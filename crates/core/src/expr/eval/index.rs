//! Keys and indices: a row of a table, a cell of a row, a column of rows.

use std::sync::Arc;

use super::datum::Datum;
use super::list::{List, Store};
use super::names::{position, spell};
use super::run::{Outcome, Run};
use crate::diagnostic::{Diagnostic, nearest};
use crate::expr::Expr;
use crate::light::IN_BROWSER;
use crate::table::Table;
use crate::value::{Value, child_name};

/// What a group, or a row of a map, calls its name.
pub(super) const KEY: &str = "key";

/// No more keys than this are searched for a misspelling.
const SUGGESTED: usize = 2_000;

impl Run<'_> {
    /// The part of `start`, which messages call `root`, that `steps` lead to.
    pub fn follow(&mut self, start: Datum, root: &str, steps: &[Expr]) -> Outcome {
        let keys = self.keys(steps)?;
        self.descend(start, root, &keys, 0, steps)
    }

    /// Goes on from `whole`, which the first `done` keys led to.
    pub fn descend(
        &mut self,
        mut whole: Datum,
        root: &str,
        keys: &[Value],
        done: usize,
        steps: &[Expr],
    ) -> Outcome {
        for (at, key) in keys.iter().enumerate().skip(done) {
            let unknown = || missing(&whole, key, &spell(root, &keys[..at]), &spell(root, keys));
            let found = self.part(&whole, key);
            let found = found.and_then(|part| part.ok_or_else(|| unknown().into()));
            whole = self.placed(found, &steps[at])?;
        }
        Ok(whole)
    }

    /// A key such as `2019` may account for the same numeral in its sentence.
    pub fn note_key(&mut self, key: &Value) {
        let numeral = match key {
            Value::Text(text) => text.bytes().any(|byte| byte.is_ascii_digit()),
            _ => true,
        };
        if numeral && (!self.looping || self.trace.selectors.len() < 8) {
            self.trace.select(key.clone());
        }
    }

    /// One item, whose row counts as used even if it was worked out from that row.
    pub fn item(&mut self, list: &List, at: usize) -> Datum {
        if let Some(origin) = &list.origin {
            self.trace.note(&origin.get(at), &self.manner);
        }
        list.get(at)
    }

    fn part(&mut self, whole: &Datum, key: &Value) -> Outcome<Option<Datum>> {
        let spelt;
        let name = match (whole, key) {
            (Datum::Typed(inner), _) => {
                let part = self.part(inner, key)?;
                return Ok(part.map(|part| Datum::Typed(Arc::new(part))));
            }
            (_, Value::Text(name)) => name,
            (Datum::List(list), _) => {
                return Ok(position(key, list.len()).map(|at| self.item(list, at)));
            }
            _ => {
                spelt = key.to_string();
                &spelt
            }
        };
        self.note_key(key);
        Ok(match whole {
            Datum::Map(entries) => entries.get(name).cloned(),
            Datum::Row(table, row) => match table.column(name)? {
                Some(column) => Some(Datum::at(table, *row, column)),
                None if name == KEY => self.key_of(table, *row),
                None => None,
            },
            Datum::Keyed(table) => match table.row_named(name) {
                Some(row) => Some(Datum::Row(table.clone(), row)),
                None => self.column(&List::rows(table), name, key)?,
            },
            Datum::List(rows) => self.column(rows, name, key)?,
            Datum::Group(group) if name == KEY => {
                self.trace.note_list(&group.1, &self.manner);
                Some(group.0.clone())
            }
            Datum::Group(group) if name == "rows" => Some(Datum::List(group.1.clone())),
            _ => None,
        })
    }

    fn key_of(&mut self, table: &Arc<Table>, row: usize) -> Option<Datum> {
        let keys = table.keys.as_ref()?;
        (self.trace).note(&Datum::at(table, row, keys.column), &self.manner);
        Some(Datum::Text(keys.names.get(row).into()))
    }

    /// A key of a list's rows gives that column.
    fn column(&mut self, rows: &List, name: &str, key: &Value) -> Outcome<Option<Datum>> {
        if let Store::Rows(table) = &rows.store {
            if let Some(column) = table.column(name)? {
                let cells = rows.over(Store::Column(table.clone(), column));
                return Ok(Some(Datum::List(cells)));
            }
            if name != KEY || table.keys.is_none() {
                return Ok(None);
            }
        } else if rows.len() == 0 && rows.picked.is_none() {
            return Ok(None);
        }
        self.spend(rows.len())?;
        let cells = self.through(rows, self.manner.testing, |run| {
            let cell = |row: Datum| match row {
                Datum::List(_) => Ok(None),
                row => run.part(&row, key),
            };
            rows.iter().map(cell).collect::<Outcome<Option<Vec<_>>>>()
        })?;
        Ok(cells.map(|cells| Datum::List(List::of(cells).made_from(rows))))
    }
}

fn missing(parent: &Datum, key: &Value, parent_name: &str, name: &str) -> Diagnostic {
    let unknown = Diagnostic::error(format!("unknown name `{name}`"));
    if IN_BROWSER {
        return unknown;
    }
    let typed = key.to_string();
    let among = |whole: &Datum| {
        let keys = keys_of(whole);
        // Offer the whole name, spelt so that it can be pasted.
        match (nearest(&typed, &keys), whole) {
            (Some(near), _) => {
                (unknown.clone()).hint(format!("did you mean `{}`?", child_name(parent_name, near)))
            }
            (None, Datum::Group(_)) => unknown.clone().hint(format!(
                "a group has a `key` and `rows`, as in `{}`",
                child_name(&child_name(parent_name, "rows"), &typed)
            )),
            (None, _) => unknown.clone().suggest(&typed, &keys),
        }
    };
    let lacks = |row: &Datum| !matches!(row, Datum::Map(cells) if cells.contains_key(&typed));
    let keyed = |row: Datum| matches!(row, Datum::Group(group) if group.0.text() == Some(&typed));
    match (parent.bare(), key) {
        (Datum::List(groups), Value::Text(_)) if groups.iter().any(keyed) => unknown.hint(format!(
            "groups are a list: write `{parent_name}.where(row.key == {}).only()`",
            key.brief()
        )),
        (Datum::List(rows), Value::Text(_))
            if super::functions::find(&typed).is_ok() && !matches!(rows.store, Store::Rows(_)) =>
        {
            unknown.hint(format!(
                "a function needs its brackets, as in `{parent_name}.{typed}()`"
            ))
        }
        (Datum::List(rows), Value::Text(_)) => {
            match (&rows.store, rows.iter().position(|row| lacks(&row))) {
                (Store::Rows(table), _) => among(&Datum::Row(table.clone(), 0)),
                (_, Some(0)) if rows.get(0).kind() == "a map" => among(&rows.get(0)),
                (_, Some(at)) if rows.get(at).kind() == "a map" => {
                    unknown.hint(format!("`{parent_name}[{at}]` has no `{typed}`"))
                }
                _ => unknown.hint(format!(
                    "`{parent_name}` is a list: index it, as in `{parent_name}[0]`"
                )),
            }
        }
        (Datum::List(items), _) => unknown.hint(format!(
            "`{parent_name}` has {} items, counted from 0",
            items.len()
        )),
        (single, _) if single.is_single() => unknown.hint(format!(
            "`{parent_name}` is {}, which has no parts",
            single.kind()
        )),
        (whole, _) => among(whole),
    }
}

pub(super) fn keys_of(whole: &Datum) -> Vec<&str> {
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
