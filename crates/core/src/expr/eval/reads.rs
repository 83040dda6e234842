//! The values and cells that a formula read: those that it tested, and those that it counted.
//!
//! The panel shows these, `publish = true` gives these, and a doubt stops only a claim that has it among these.

use std::sync::Arc;

use super::cells::{CellSet, RowSet, Rows};
use super::datum::Datum;
use super::list::List;
use super::map::{Map, Part};
use crate::table::Table;
use crate::value::Value;

#[derive(Debug, Clone, Default)]
pub struct Reads {
    /// Each verifier's name that was read, in its one spelling. Counting `d.list` reads `len(d.list)`.
    pub names: Vec<(String, Datum)>,
    pub tables: Vec<TableRead>,
    /// The entries that were read of the maps under each name, by their [`Map::serial`].
    entries: Vec<(Arc<str>, RowSet)>,
}

/// What was read of one table.
#[derive(Debug, Clone)]
pub struct TableRead {
    pub table: Arc<Table>,
    /// Every cell that was looked at. With all others blank, the formula gives the same.
    pub read: CellSet,
    /// Those of them that gave the value. The rest were only tested, to choose or order rows.
    pub counted: CellSet,
    pub(super) missing: RowSet,
}

impl TableRead {
    /// How many rows `known` left out.
    pub fn left_out(&self) -> usize {
        self.missing.rows(self.table.len()).len()
    }
}

impl Reads {
    pub fn join(&mut self, other: &Self) {
        for (name, datum) in &other.names {
            self.name(name, datum);
        }
        for theirs in &other.tables {
            let ours = self.table(&theirs.table);
            ours.read.join(&theirs.read);
            ours.counted.join(&theirs.counted);
            ours.missing.join(&theirs.missing);
        }
        for (name, entries) in &other.entries {
            self.entries_under(name).join(entries);
        }
    }

    /// The value of one of its names, without the entries and items that nothing read. A key that was not read is `…3`.
    pub fn extract(&self, datum: &Datum) -> Value {
        let sorted = |(name, entries): &(Arc<str>, RowSet)| (name.clone(), entries.rows(0));
        extract(datum, &Vec::from_iter(self.entries.iter().map(sorted)))
    }

    pub(super) fn name(&mut self, name: &str, datum: &Datum) {
        if self.names.iter().all(|(known, _)| known != name) {
            self.names.push((name.into(), datum.clone()));
        }
    }

    /// An entry of a map, with its key.
    pub(super) fn entry(&mut self, map: &Map, at: usize) {
        self.part(map, Part::Key(at));
        self.part(map, Part::Value(at));
    }

    pub(super) fn part(&mut self, map: &Map, part: Part) {
        if let Some((name, serial)) = map.serial(part) {
            self.entries_under(name).add(&Rows::One(serial));
        }
    }

    pub(super) fn item(&mut self, list: &List, at: usize) {
        if let Some((name, serial)) = serial(list, at) {
            self.entries_under(name).add(&Rows::One(serial));
        }
    }

    pub(super) fn table(&mut self, table: &Arc<Table>) -> &mut TableRead {
        let known = (self.tables.iter()).position(|of| Arc::ptr_eq(&of.table, table));
        let at = known.unwrap_or_else(|| {
            self.tables.push(TableRead {
                table: table.clone(),
                read: CellSet::default(),
                counted: CellSet::default(),
                missing: RowSet::default(),
            });
            self.tables.len() - 1
        });
        &mut self.tables[at]
    }

    /// Makes it cheap to clone and to join.
    pub(super) fn compact(&mut self) {
        for of in &mut self.tables {
            of.read.compact();
            of.counted.compact();
            of.missing.compact(of.table.len());
        }
        (self.entries.iter_mut()).for_each(|(_, entries)| entries.compact(usize::MAX));
    }

    /// How many numbers of rows and entries it keeps alive.
    pub(super) fn weight(&self) -> usize {
        let cells = self
            .tables
            .iter()
            .map(|of| of.read.weight() + of.counted.weight());
        cells
            .chain(self.entries.iter().map(|(_, entries)| entries.weight()))
            .sum()
    }

    fn entries_under(&mut self, name: &Arc<str>) -> &mut RowSet {
        let known = self.entries.iter().position(|(known, _)| known == name);
        let at = known.unwrap_or_else(|| {
            self.entries.push((name.clone(), RowSet::default()));
            self.entries.len() - 1
        });
        &mut self.entries[at].1
    }
}

fn serial(list: &List, at: usize) -> Option<(&Arc<str>, u32)> {
    list.serials.as_ref()?.of(Part::Value(list.place(at)))
}

fn extract(datum: &Datum, read: &[(Arc<str>, Vec<u32>)]) -> Value {
    let holds = |serial: Option<(&Arc<str>, u32)>| {
        serial.is_none_or(|(name, serial)| {
            (read.iter()).any(|(known, all)| known == name && all.binary_search(&serial).is_ok())
        })
    };
    match datum {
        Datum::List(list) => Value::list(list.iter().enumerate().map(|(at, item)| {
            match item.is_single() && !holds(serial(list, at)) {
                true => Value::Null,
                false => extract(&item, read),
            }
        })),
        Datum::Map(map) => {
            let is_read = |part| holds(map.serial(part));
            let has_length = is_read(Part::Length);
            let entry = |(at, (key, item)): (usize, (&String, &Datum))| {
                let value =
                    if is_read(Part::Value(at)) || (has_length && matches!(item, Datum::Map(_))) {
                        extract(item, read)
                    } else {
                        has_length.then_some(Value::Null)?
                    };
                Some((
                    if is_read(Part::Key(at)) {
                        key.clone()
                    } else {
                        format!("…{}", at + 1)
                    },
                    value,
                ))
            };
            Value::map(map.iter().enumerate().filter_map(entry))
        }
        other => other.to_value(),
    }
}
