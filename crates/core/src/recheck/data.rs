//! What one verifier has published: values and tables, by the names that formulas read.

use std::sync::Arc;

use super::json::{self, Json, count, get, items, text};
use crate::date::Date;
use crate::quantity::Unit;
use crate::reserved::defuse;
use crate::table::{Cells, Column, Keys, Meaning, Numbers, Strings, Table, Texts, Written};
use crate::value::{Number, Value};

/// Of a script of published data.
pub const VERSION: u32 = 2;
/// The marker of a cell that was not published, which counts as missing.
pub const WITHHELD: &str = "…";
/// Damaged data must not ask for more memory than any file could have needed.
const MOST_CELLS: usize = 1 << 28;

#[derive(Default)]
pub struct Data {
    pub values: Vec<(String, Value)>,
    pub tables: Vec<(String, Arc<Table>)>,
}

/// A cell as the published form has it: its kind, the digits or the date that it means, and its text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry<'j>(&'j str, &'j str, &'j str);

impl Data {
    /// Nothing if it is damaged, so that no later use of it can panic.
    pub fn read(text: &str) -> Option<Self> {
        let (json, mut data) = (json::parse(text)?, Self::default());
        for (name, value) in json::entries(get(&json, "values")) {
            (data.values).push((name.to_string(), json::to_value(value)?));
        }
        for (name, part) in json::entries(get(&json, "tables")) {
            (data.tables).push((name.to_string(), Arc::new(table(name, part)?)));
        }
        Some(data)
    }
}

fn table(name: &str, json: &Json) -> Option<Table> {
    let (rows, columns) = (count(get(json, "rows"))?, items(get(json, "columns")));
    (rows.checked_mul(columns.len().max(1))? < MOST_CELLS).then_some(())?;
    let mut table = Table {
        path: name.into(),
        ..Table::default()
    };
    for run in items(get(json, "lines")) {
        let [first, length] = items(run) else {
            return None;
        };
        let first = count(first).filter(|first| *first < MOST_CELLS)?;
        let length = count(length).filter(|length| *length <= rows - table.len())?;
        table.lines.extend(first, length);
    }
    table.lines.extend(1, rows - table.len());
    for column in columns {
        table.columns.push(Column {
            name: defuse(text(get(column, "name"))).into(),
            other_names: Vec::from_iter(
                items(get(column, "also")).iter().map(|it| text(it).into()),
            ),
            unit: Unit::named(text(get(column, "unit"))).unwrap_or_default(),
            cells: cells(&entries(get(column, "cells"), rows)?)?,
        });
    }
    if let Some(column) = count(get(json, "key")) {
        let names = entries(get(json, "keys"), rows)?;
        let names = names.iter().map(|Entry(.., name)| defuse(name)).collect();
        table.keys = Some((column < columns.len()).then(|| Keys::new(column, names))?);
    }
    if let summaries @ Json::Object(_) = get(json, "summaries") {
        let summaries = self::table(name, summaries)?;
        (summaries.columns.len() == columns.len()).then_some(())?;
        table.summaries = Some(Arc::new(summaries));
    }
    Some(table)
}

fn entries<'j>(json: &'j Json, rows: usize) -> Option<Vec<Entry<'j>>> {
    let mut all = Vec::new();
    for cell in items(json) {
        let (entry, times) = match (cell, items(cell)) {
            (Json::Number((digits, _)), _) => (Entry("number", digits, digits), 1),
            (Json::String(text), _) => (Entry("text", "", text), 1),
            (Json::Bool(true), _) => (Entry("true", "", "true"), 1),
            (Json::Bool(false), _) => (Entry("false", "", "false"), 1),
            (_, [run]) => (Entry("missing", "", WITHHELD), count(run)?),
            (_, [kind, typed]) => (Entry(text(kind), "", text(typed)), 1),
            (_, [kind, meant, typed]) => (Entry(text(kind), text(meant), text(typed)), 1),
            _ => return None,
        };
        all.resize(
            all.len().checked_add(times).filter(|end| *end <= rows)?,
            entry,
        );
    }
    (all.len() == rows).then_some(all)
}

fn cells(entries: &[Entry]) -> Option<Cells> {
    let is_numeric = |Entry(kind, ..): &Entry| ["number", "amount", "missing"].contains(kind);
    let has = |wanted| entries.iter().any(|Entry(kind, ..)| *kind == wanted);
    if has("number") && entries.iter().all(is_numeric) {
        return Some(Cells::Numbers(numbers(entries)?));
    }
    let mut order: Vec<usize> = (0..entries.len()).collect();
    crate::light::sort(&mut order, |&a, &b| entries[a].cmp(&entries[b]));
    let (mut typed, mut distinct) = (Texts::default(), Vec::new());
    typed.codes.resize(entries.len(), 0);
    for row in order {
        if distinct.last() != Some(&entries[row]) {
            typed.distinct.push(&defuse(entries[row].2));
            distinct.push(entries[row]);
        }
        typed.codes[row] = distinct.len() as u32 - 1;
    }
    if has("amount") && entries.iter().all(is_numeric) {
        let numbers = numbers(entries)?;
        return Some(Cells::Amounts { numbers, typed });
    }
    let (mut meanings, mut among) = (Vec::new(), Vec::new());
    for entry @ Entry(kind, meant, _) in distinct {
        meanings.push(match kind {
            "text" => Meaning::Text,
            "missing" => Meaning::Missing,
            "doubtful" => Meaning::Doubtful,
            "true" | "false" => Meaning::Bool(kind == "true"),
            "date" => Meaning::Date(Date::read(meant)?),
            "number" => {
                among.push(entry);
                Meaning::Number(among.len() as u32 - 1)
            }
            _ => return None,
        });
    }
    Some(Cells::Coded {
        typed,
        meanings,
        numbers: numbers(&among)?,
    })
}

fn numbers(entries: &[Entry]) -> Option<Numbers> {
    let (mut digits, mut tags) = (Vec::new(), Vec::new());
    let (mut markers, mut long) = (Strings::default(), Strings::default());
    for &Entry(kind, meant, typed) in entries {
        let written = if kind == "missing" {
            let known = markers.iter().position(|marker| marker == typed);
            Written::missing(known.unwrap_or_else(|| {
                markers.push(typed);
                markers.len() - 1
            }))?
        } else if let Some(short) = short(meant) {
            short
        } else {
            Number::parse(meant).ok()?;
            long.push(meant);
            Written::long(long.len() - 1)
        };
        digits.push(written.digits);
        tags.push(written.tag);
    }
    Some(Numbers::new(digits, tags, markers, long))
}

/// A number whose digits fit a machine integer.
fn short(digits: &str) -> Option<Written> {
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    Written::number([whole, fraction].concat().parse().ok()?, fraction.len())
}
