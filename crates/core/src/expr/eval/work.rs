//! What every function of the language needs: a note of the cells that it uses, and a limit on its work.

use std::sync::Arc;

use super::amount::Amount;
use super::cells::{Block, Rows};
use super::datum::Datum;
use super::list::{List, Store, count_within};
use super::map::Part;
use super::reads::Reads;
use super::totals;
use super::trace::Trace;
use crate::diagnostic::{Diagnostic, Severity};
use crate::expr::{Failure, Operator};
use crate::light::IN_BROWSER;
use crate::table::Table;

/// Steps within the rows of a query, or values in a result, that any input allows.
const BUDGET: usize = 1_000_000;
/// More of them for each value in the largest input.
const BUDGET_PER_VALUE: usize = 16;

pub(super) type Outcome<T = Datum> = Result<T, Failure>;

#[derive(Default)]
pub(super) struct Work {
    /// Digits to which irrational numbers are worked out.
    pub precision: usize,
    /// There is no author to doubt, and the tables may be extracts.
    pub rechecking: bool,
    /// Set while a query goes through its rows.
    pub looping: bool,
    /// It has every cell that was read, and as yet none as counted.
    pub trace: Trace,
    /// The cells counted so far. Whatever only tests takes its own off the end again.
    pub counted: Vec<Block>,
    pub steps: usize,
    steps_in_loops: usize,
}

impl Work {
    pub fn new(precision: usize, rechecking: bool) -> Self {
        Self {
            precision,
            rechecking,
            ..Self::default()
        }
    }

    pub fn into_trace(self) -> Trace {
        let mut trace = self.trace;
        for block in &self.counted {
            trace.reads.table(&block.table).counted.add(block);
        }
        trace.reads.compact();
        trace
    }

    /// Makes what was counted cheap to count again.
    pub fn compact(&mut self) {
        self.trace.reads.compact();
        let mut all = Reads::default();
        for block in self.counted.drain(..) {
            all.table(&block.table).counted.add(&block);
        }
        all.compact();
        for of in &all.tables {
            self.counted.extend(of.counted.blocks(&of.table));
        }
    }

    /// Counts every cell that a value shows. Until then a row, a column or a cell is only a view.
    pub fn count(&mut self, datum: &Datum) {
        match datum {
            Datum::Cell(cell) => {
                self.count_cells(&cell.table, Some(cell.column), Rows::One(cell.row as u32))
            }
            Datum::Row(table, row) => self.count_whole(table, &Rows::One(*row as u32)),
            Datum::Keyed(table) => self.count_whole(table, &Rows::All),
            Datum::List(list) => self.count_list(list),
            Datum::Group(group) => {
                self.count_key(&group.0, &group.1);
                self.count_list(&group.1);
            }
            Datum::Map(map) => {
                self.trace.reads.part(map, Part::Length);
                for (at, item) in map.values().enumerate() {
                    self.trace.reads.entry(map, at);
                    self.count(item);
                }
            }
            Datum::Filtered(inner) => self.count(&inner.0),
            _ => {}
        }
    }

    pub fn count_list(&mut self, list: &List) {
        if let Some(origin) = &list.origin {
            origin.count(&mut self.counted);
        }
        match &list.store {
            Store::Rows(table) => self.count_whole(table, &list.selection()),
            Store::Column(table, column) => {
                self.count_cells(table, Some(*column), list.selection())
            }
            Store::Items(items) => {
                for at in 0..list.len() {
                    self.trace.reads.item(list, at);
                    self.count(&items[list.place(at)]);
                }
            }
            Store::Digits(_) => {}
        }
    }

    /// For when only the number of items matters.
    pub fn count_rows(&mut self, list: &List) {
        let list = list.source();
        match (list.table(), &list.store) {
            (Some(table), _) => self.count_cells(table, None, list.selection()),
            (_, Store::Items(items)) => {
                for at in 0..list.len() {
                    match &items[list.place(at)] {
                        Datum::Group(group) => self.count_key(&group.0, &group.1),
                        Datum::Row(table, row) => {
                            self.count_cells(table, None, Rows::One(*row as u32))
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    /// A group's key stands for that cell of all of its rows.
    pub fn count_key(&mut self, key: &Datum, rows: &List) {
        match (key.cell(), &rows.store) {
            (Some(cell), Store::Rows(table)) if Arc::ptr_eq(&cell.table, table) => {
                self.count_cells(table, Some(cell.column), rows.selection());
            }
            _ => self.count_rows(rows),
        }
    }

    /// One item, which counts the cells that it was worked out from.
    pub fn item(&mut self, list: &List, at: usize) -> Datum {
        if let Some(origin) = &list.origin {
            origin.pick(&[at as u32]).count(&mut self.counted);
        }
        self.trace.reads.item(list, at);
        list.get(at)
    }

    /// Reads the cells of a list to choose or order by, and counts none of them.
    pub fn test_list(&mut self, list: &List) {
        let mark = self.counted.len();
        self.count_list(list);
        self.counted.truncate(mark);
    }

    pub fn test_cells(&mut self, table: &Arc<Table>, column: usize, rows: Rows) {
        self.count_cells(table, Some(column), rows);
        self.counted.pop();
    }

    fn count_whole(&mut self, table: &Arc<Table>, rows: &Rows) {
        for column in table.readable_columns() {
            self.count_cells(table, Some(column), rows.clone());
        }
    }

    fn count_cells(&mut self, table: &Arc<Table>, column: Option<usize>, rows: Rows) {
        let block = Block {
            table: table.clone(),
            column,
            rows,
        };
        if column.is_some() {
            self.trace.reads.table(table).read.add(&block);
        }
        self.counted.push(block);
    }

    /// Looks for evidence that the author meant something else. What has been published has been through this.
    #[inline]
    pub fn doubt(&mut self, look: impl FnOnce() -> Result<(), Diagnostic>) -> Outcome<()> {
        if IN_BROWSER || self.rechecking {
            return Ok(());
        }
        match look() {
            Err(warning) if warning.severity == Severity::Warning => self.trace.warn(warning),
            found => found?,
        }
        Ok(())
    }

    /// Rows that are about to be taken together.
    pub fn together(&mut self, list: &List) -> Outcome<()> {
        self.doubt(|| totals::refuse(list))
    }

    /// Going through an input once is never too much. Doing so for each row of another may be.
    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.looping {
            self.steps_in_loops = self.steps_in_loops.saturating_add(steps);
        }
        if self.steps_in_loops > self.budget() {
            return Err(too_much());
        }
        Ok(())
    }

    pub fn spend_on(&mut self, list: &List) -> Outcome<()> {
        self.trace.size = (self.trace.size).max(list.table().map_or(0, |table| table.len()));
        let by_column = !matches!(list.store, Store::Items(_));
        self.spend(list.len().div_ceil(if by_column { 4 } else { 1 }))
    }

    /// Lists share their items, so one that is small to make can be too large to use.
    pub fn refuse_huge(&mut self, list: List) -> Outcome {
        let (datum, mut left) = (Datum::List(list), self.budget());
        count_within(&datum, &mut left).ok_or_else(too_much)?;
        self.spend((self.budget() - left) / 4)?;
        Ok(datum)
    }

    /// For a result of this many values that has yet to be made.
    pub fn refuse_beyond(&self, values: usize) -> Outcome<()> {
        (values <= self.budget()).then_some(()).ok_or_else(too_much)
    }

    pub fn calculate(&mut self, a: &Amount, operator: Operator, b: &Amount) -> Outcome<Amount> {
        let result = a.apply(operator, b, self.precision)?;
        let digits = [a, b, &result].map(|amount| amount.low.digits());
        self.spend((digits.into_iter().max().unwrap_or(0) / 20).pow(2) / 4)?;
        Ok(result)
    }

    /// A number that is computed with.
    pub fn amount(&mut self, datum: &Datum) -> Outcome<Amount> {
        self.count(datum);
        Ok(Arc::unwrap_or_clone(datum.amount()?))
    }

    /// The rows that a query goes through: a list's items, or a map's entries.
    pub fn rows(&mut self, datum: &Datum) -> Outcome<List> {
        if let Datum::Map(map) = datum.bare() {
            self.trace.reads.part(map, Part::Length);
            self.spend(map.len())?;
        }
        Ok(datum
            .rows()
            .ok_or_else(|| datum.expected("a list of rows"))?)
    }

    fn budget(&self) -> usize {
        // A browser goes row by row where a build took whole columns, and must not refuse what that allowed.
        let slower = if IN_BROWSER { 32 } else { 1 };
        (BUDGET.saturating_add(self.trace.size.saturating_mul(BUDGET_PER_VALUE)))
            .saturating_mul(slower)
    }
}

fn too_much() -> Failure {
    Diagnostic::error("this query multiplies rows beyond the limit on its work")
        .hint("group the rows instead of going through them for each row, or let a command verifier work it out")
        .into()
}
