//! What a result was worked out from: its names, and the rows and columns of its tables.

use std::sync::Arc;

use super::datum::Datum;
use super::list::{List, Store};
use crate::diagnostic::Diagnostic;
use crate::expr::Definition;
use crate::light::IN_BROWSER;
use crate::table::{Marker, Table};
use crate::value::Value;

#[derive(Debug, Clone, Default)]
pub struct Trace {
    /// Each verifier's name that was read, in its one spelling. Counting `d.list` reads `len(d.list)`.
    pub reads: Vec<(String, Datum)>,
    pub tables: Vec<Use>,
    /// The values that selected rows by `==`, and the keys with a digit in them.
    pub selectors: Vec<Value>,
    /// Each after those that it needs.
    pub definitions: Vec<Arc<Definition>>,
    /// How many missing values `known` left out of lists that are no table's.
    pub missing: usize,
    pub warnings: Vec<Diagnostic>,
    /// The most values in any one input, which the limits on work grow with.
    pub(super) size: usize,
}

/// What was used of one table.
#[derive(Debug, Clone)]
pub struct Use {
    pub table: Arc<Table>,
    /// The columns that gave values.
    pub columns: Vec<usize>,
    /// The columns by which rows were chosen, sorted or grouped.
    pub tested: Vec<usize>,
    pub(super) used: RowSet,
    pub(super) missing: RowSet,
}

/// Selections are shared with the lists that made them, and joined only when someone asks.
#[derive(Debug, Clone, Default)]
pub(super) struct RowSet {
    all: bool,
    selections: Vec<Arc<[u32]>>,
    singles: Vec<u32>,
}

/// How values are being used.
#[derive(Clone, Default)]
pub(super) struct Manner {
    /// To choose rows, and not to give the result.
    pub testing: bool,
    /// The table that a query is going through. Its rows count when the query's result is used.
    pub within: Option<Arc<Table>>,
}

impl Use {
    /// The rows that the result came from, in the file's order. [`Table::line`] gives their lines.
    pub fn rows(&self) -> Vec<u32> {
        self.used.rows(self.table.len())
    }

    pub fn is_whole(&self) -> bool {
        self.used.all
    }

    /// How many rows `known` left out.
    pub fn left_out(&self) -> usize {
        match &self.missing.selections[..] {
            [only] => only.len(),
            _ => self.missing.rows(self.table.len()).len(),
        }
    }
}

impl RowSet {
    pub fn add(&mut self, picked: Option<&Arc<[u32]>>) {
        match picked {
            None => self.all = true,
            Some(rows) if (self.selections.last()).is_some_and(|last| Arc::ptr_eq(last, rows)) => {}
            Some(rows) => self.selections.push(rows.clone()),
        }
    }

    fn add_one(&mut self, row: usize) {
        if self.singles.last() != Some(&(row as u32)) {
            self.singles.push(row as u32);
        }
    }

    fn join(&mut self, other: &Self) {
        self.all |= other.all;
        (other.selections.iter()).for_each(|rows| self.add(Some(rows)));
        (other.singles.iter()).for_each(|&row| self.add_one(row as usize));
    }

    /// The rows that were added by number, in any order and perhaps twice.
    fn listed(&self) -> impl Iterator<Item = &u32> {
        let selected = self.selections.iter().flat_map(|rows| rows.iter());
        selected.chain(&self.singles)
    }

    /// `wanted` is in order.
    fn holds_any(&self, wanted: &[u32]) -> bool {
        self.all || self.listed().any(|row| wanted.binary_search(row).is_ok())
    }

    fn rows(&self, count: usize) -> Vec<u32> {
        if self.all {
            return (0..count as u32).collect();
        }
        let mut rows = self.singles.clone();
        (self.selections.iter()).for_each(|more| rows.extend_from_slice(more));
        crate::light::sort(&mut rows, Ord::cmp);
        rows.dedup();
        rows
    }

    /// Makes it cheap to clone.
    fn compact(&mut self, count: usize) {
        if self.selections.len() + self.singles.len() <= 16 {
            return;
        }
        let mut marks = vec![self.all; count];
        self.listed().for_each(|&row| marks[row as usize] = true);
        let rows: Vec<u32> = (0..count as u32).filter(|&at| marks[at as usize]).collect();
        *self = Self::default();
        self.add((rows.len() < count).then(|| rows.into()).as_ref());
    }
}

impl Trace {
    /// Adds all that another result was worked out from.
    pub fn join(&mut self, other: &Self) {
        for (name, datum) in &other.reads {
            self.read(name.clone(), datum);
        }
        for theirs in &other.tables {
            let ours = self.of(&theirs.table);
            (theirs.columns.iter()).for_each(|&at| add_new(&mut ours.columns, at));
            (theirs.tested.iter()).for_each(|&at| add_new(&mut ours.tested, at));
            ours.used.join(&theirs.used);
            ours.missing.join(&theirs.missing);
        }
        (other.selectors.iter()).for_each(|value| self.select(value.clone()));
        for definition in &other.definitions {
            if (self.definitions.iter()).all(|known| known.name != definition.name) {
                self.definitions.push(definition.clone());
            }
        }
        (other.warnings.iter()).for_each(|warning| self.warn(warning.clone()));
        // The same list is often read twice, as in `sum(known(x)) / len(known(x))`.
        self.missing = self.missing.max(other.missing);
        self.size = self.size.max(other.size);
    }

    pub(super) fn read(&mut self, name: String, datum: &Datum) {
        if self.reads.iter().all(|(read, _)| *read != name) {
            self.reads.push((name, datum.clone()));
        }
    }

    pub(super) fn select(&mut self, value: Value) {
        add_new(&mut self.selectors, value);
    }

    pub(super) fn warn(&mut self, warning: Diagnostic) {
        if (self.warnings.iter()).all(|known| known.message != warning.message) {
            self.warnings.push(warning);
        }
    }

    /// Warns of each number that was used, and may stand for a missing value.
    pub(super) fn doubt_markers(&mut self) {
        if IN_BROWSER {
            return;
        }
        let mut warnings = Vec::new();
        for of in &self.tables {
            let is_used = |marker: &&Marker| {
                (of.columns.contains(&marker.column) || of.tested.contains(&marker.column))
                    && of.used.holds_any(&marker.rows)
            };
            let used = of.table.markers.iter().filter(is_used);
            warnings.extend(used.map(|marker| of.table.marker_used(marker)));
        }
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    /// How many row numbers it keeps alive.
    pub(super) fn weight(&self) -> usize {
        let selections = self.tables.iter().flat_map(|of| &of.used.selections);
        selections.map(|rows| rows.len()).sum()
    }

    pub(super) fn compact(&mut self) {
        for of in &mut self.tables {
            of.used.compact(of.table.len());
            of.missing.compact(of.table.len());
        }
    }

    pub(super) fn of(&mut self, table: &Arc<Table>) -> &mut Use {
        let known = (self.tables.iter()).position(|of| Arc::ptr_eq(&of.table, table));
        let at = known.unwrap_or_else(|| {
            self.tables.push(Use {
                table: table.clone(),
                columns: Vec::new(),
                tested: Vec::new(),
                used: RowSet::default(),
                missing: RowSet::default(),
            });
            self.tables.len() - 1
        });
        &mut self.tables[at]
    }

    pub(super) fn note_column(&mut self, table: &Arc<Table>, column: usize, manner: &Manner) {
        let of = self.of(table);
        let columns = if manner.testing {
            &mut of.tested
        } else {
            &mut of.columns
        };
        add_new(columns, column);
    }

    /// Notes the rows and columns that a datum shows.
    pub(super) fn note(&mut self, datum: &Datum, manner: &Manner) {
        match datum {
            Datum::Cell(cell) => {
                self.note_column(&cell.table, cell.column, manner);
                self.note_row(&cell.table, cell.row, manner);
            }
            Datum::Row(table, row) => self.note_row(table, *row, manner),
            Datum::Keyed(table) => self.note_list(&List::rows(table), manner),
            Datum::List(list) => self.note_list(list, manner),
            Datum::Group(group) => self.note_list(&group.1, manner),
            _ => {}
        }
    }

    pub(super) fn note_list(&mut self, list: &List, manner: &Manner) {
        if let Store::Column(table, column) = &list.store {
            self.note_column(table, *column, manner);
        }
        let list = list.source();
        match (&list.store, list.table()) {
            (_, Some(table)) if manner.counts(table) => {
                self.of(table).used.add(list.picked.as_ref());
            }
            (Store::Items(items), _) => {
                (0..list.len()).for_each(|at| self.note(&items[list.place(at)], manner));
            }
            _ => {}
        }
    }

    fn note_row(&mut self, table: &Arc<Table>, row: usize, manner: &Manner) {
        if manner.counts(table) {
            self.of(table).used.add_one(row);
        }
    }
}

impl Manner {
    fn counts(&self, table: &Arc<Table>) -> bool {
        !(self.within.as_ref()).is_some_and(|within| Arc::ptr_eq(within, table))
    }
}

fn add_new<T: PartialEq>(all: &mut Vec<T>, one: T) {
    if !all.contains(&one) {
        all.push(one);
    }
}
