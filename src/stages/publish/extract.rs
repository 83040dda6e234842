//! The one door for a verifier's data: it lists what may be told, and writes only that.

use std::fmt::Write;
use std::sync::Arc;

use proofpress_core::expr::Reads;
use proofpress_core::table::{Cell, Table};
use proofpress_core::value::{Value, child_name, enclosing_names};
use serde_json::json;

use crate::stages::resolve::Disclosed;
use crate::stages::verify::{Results, Tables};

pub struct Extract<'a> {
    values: Vec<(&'a str, Value)>,
    pub tables: Vec<(&'a str, Selection<'a>)>,
}

/// Some cells of a table.
pub struct Selection<'a> {
    pub table: &'a Table,
    /// Each column with its rows, in order. Any other is not even named.
    pub columns: Vec<(usize, Vec<u32>)>,
    summaries: Option<Box<Selection<'a>>>,
}

impl<'a> Extract<'a> {
    /// What checkable claims have read of a verifier.
    pub fn read(verifier: &'a str, results: &'a Results, disclosed: &'a Disclosed) -> Self {
        let tables = &results.tables;
        let (mut values, mut is_named) = (Vec::new(), vec![false; tables.len()]);
        for (name, datum) in &disclosed.names {
            if let Some(at) = enclosing_names(name).find_map(|it| tables.get_index_of(it)) {
                is_named[at] = true;
            } else if enclosing_names(name).last() == Some(verifier) {
                values.push((name.as_str(), disclosed.reads.extract(datum)));
            }
        }
        let named = tables
            .keys()
            .map(String::as_str)
            .zip(tables.values())
            .zip(is_named)
            .filter(|(_, is)| *is);
        let select = |((name, table), _)| (name, Selection::read(table, &disclosed.reads));
        let tables = named.map(select).collect();
        Self { values, tables }
    }

    /// All that a file holds.
    pub fn whole(verifier: &'a str, value: &Value, tables: &'a Tables) -> Self {
        let value = (!tables.contains_key(verifier)).then(|| value.clone());
        let tables = tables.keys().map(String::as_str).zip(tables.values());
        Self {
            values: Vec::from_iter(value.map(|value| (verifier, value))),
            tables: Vec::from_iter(tables.map(|(name, table)| (name, Selection::whole(table)))),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.tables.is_empty()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|(name, _)| *name)
    }

    /// Whether it lacks no part of the value that goes by `name`.
    pub fn covers(&self, name: &str, value: &Value) -> bool {
        if let Some((_, selection)) = self.tables.iter().find(|(known, _)| *known == name) {
            return selection.is_whole();
        }
        let own = self.values.binary_search_by_key(&name, |(known, _)| known);
        own.is_ok_and(|at| self.values[at].1 == *value)
            || match value {
                Value::Map(entries) => {
                    (entries.iter()).all(|(key, item)| self.covers(&child_name(name, key), item))
                }
                Value::List(items) => (items.iter().enumerate())
                    .all(|(at, item)| self.covers(&format!("{name}[{at}]"), item)),
                _ => false,
            }
    }

    /// The text that [`proofpress_core::recheck::Data`] reads. Rows have `lines` only beside their own file.
    pub fn write(&self, lines: bool) -> String {
        let values = Value::map(self.values.iter().cloned());
        let mut out = format!("{{\"values\":{values},\"tables\":{{");
        for (at, (name, selection)) in self.tables.iter().enumerate() {
            let _ = write!(out, "{}{}:", comma(at), json!(name));
            selection.write(&mut out, lines);
        }
        out + "}}"
    }
}

impl<'a> Selection<'a> {
    fn read(table: &'a Arc<Table>, reads: &Reads) -> Self {
        let cells = |table| {
            let mut all = reads.tables.iter();
            all.find(|of| Arc::ptr_eq(&of.table, table))
                .map(|of| &of.read)
        };
        let both = [Some(table), table.summaries.as_ref()]
            .into_iter()
            .flatten();
        let mut columns: Vec<usize> = both.filter_map(cells).flat_map(|it| it.columns()).collect();
        columns.extend(table.keys.as_ref().map(|keys| keys.column));
        columns.sort_unstable();
        columns.dedup();
        let of = |table: &'a Arc<Table>| {
            let rows = |at| cells(table).map_or(Vec::new(), |cells| cells.rows_of(at));
            Self {
                table,
                columns: columns.iter().map(|&at| (at, rows(at))).collect(),
                summaries: None,
            }
        };
        Self {
            summaries: table.summaries.as_ref().map(|it| Box::new(of(it))),
            ..of(table)
        }
    }

    fn whole(table: &'a Table) -> Self {
        let all = |at| (at, (0..table.len() as u32).collect());
        Self {
            table,
            columns: (0..table.columns.len()).map(all).collect(),
            summaries: table.summaries.as_ref().map(|it| Box::new(Self::whole(it))),
        }
    }

    fn is_whole(&self) -> bool {
        self.columns.len() == self.table.columns.len()
            && self
                .columns
                .iter()
                .all(|(_, rows)| rows.len() == self.table.len())
            && self.summaries.as_ref().is_none_or(|it| it.is_whole())
            && self.table.lines_left_out() == 0
    }

    /// How many rows have a cell in it.
    pub fn rows(&self) -> usize {
        let mut marks = vec![false; self.table.len()];
        let rows = self.columns.iter().flat_map(|(_, rows)| rows);
        rows.for_each(|&row| marks[row as usize] = true);
        marks.into_iter().filter(|&is| is).count()
    }

    fn write(&self, out: &mut String, lines: bool) {
        let table = self.table;
        let _ = write!(out, "{{\"rows\":{}", table.len());
        if lines {
            let _ = write!(
                out,
                ",\"lines\":{}",
                json!(Vec::from_iter(table.lines.runs()))
            );
        }
        if let Some(keys) = &table.keys
            && let Some(at) = self.columns.iter().position(|(at, _)| *at == keys.column)
        {
            let _ = write!(out, ",\"key\":{at},\"keys\":");
            let name = |row| Cell::Text(keys.names.get(row));
            write_cells(out, &self.columns[at].1, table.len(), name);
        }
        out.push_str(",\"columns\":[");
        for (nth, (at, rows)) in self.columns.iter().enumerate() {
            let column = &table.columns[*at];
            let _ = write!(
                out,
                "{}{{\"name\":{},\"also\":{},\"unit\":{},\"cells\":",
                comma(nth),
                json!(column.name),
                json!(column.other_names),
                json!(column.unit.to_string()),
            );
            write_cells(out, rows, table.len(), |row| column.cell(row));
            out.push('}');
        }
        out.push(']');
        if let Some(summaries) = &self.summaries {
            out.push_str(",\"summaries\":");
            summaries.write(out, lines);
        }
        out.push('}');
    }
}

/// A run of rows that are withheld is a list of its length.
fn write_cells<'t>(out: &mut String, rows: &[u32], all: usize, cell: impl Fn(usize) -> Cell<'t>) {
    out.push('[');
    let mut next = 0;
    for row in rows.iter().map(|&row| row as usize).chain([all]) {
        if row > next {
            let _ = write!(out, "{}[{}]", comma(next), row - next);
        }
        if row < all {
            out.push_str(comma(row));
            write_cell(out, &cell(row));
        }
        next = row + 1;
    }
    out.push(']');
}

fn write_cell(out: &mut String, cell: &Cell) {
    let _ = match cell {
        Cell::Number(number) => write!(out, "{number}"),
        Cell::Bool(truth) => write!(out, "{truth}"),
        Cell::Text(text) => write!(out, "{}", json!(text)),
        Cell::Amount { number, typed } => write!(out, "[\"amount\",{number},{}]", json!(typed)),
        Cell::Date { date, typed } => write!(out, "{}", json!(["date", date.to_string(), typed])),
        Cell::Missing(typed) => write!(out, "{}", json!(["missing", typed])),
        Cell::Doubtful(typed) => write!(out, "{}", json!(["doubtful", typed])),
    };
}

fn comma(at: usize) -> &'static str {
    if at == 0 { "" } else { "," }
}
