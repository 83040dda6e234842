//! Sets of a table's cells. They share their rows with the lists that selected them, so they are cheap to make and join.

use std::sync::Arc;

use crate::table::Table;

/// A shorter selection is copied, and a longer one shared.
const SHARED: usize = 32;

#[derive(Debug, Clone)]
pub(super) enum Rows {
    All,
    One(u32),
    Some(Arc<[u32]>),
}

/// Some rows of one column. With no column, only the rows' being there mattered, as to `len`.
#[derive(Debug, Clone)]
pub(super) struct Block {
    pub table: Arc<Table>,
    pub column: Option<usize>,
    pub rows: Rows,
}

#[derive(Debug, Clone, Default)]
pub(super) struct RowSet {
    all: bool,
    /// In the order of their addresses, by which one that is met again is known.
    selections: Vec<Arc<[u32]>>,
    singles: Vec<u32>,
}

#[derive(Debug, Clone, Default)]
pub struct CellSet {
    /// How many rows the table has.
    height: usize,
    /// In order.
    columns: Vec<(Option<usize>, RowSet)>,
}

impl RowSet {
    pub fn add(&mut self, rows: &Rows) {
        match rows {
            _ if self.all => {}
            Rows::All => {
                *self = Self::default();
                self.all = true;
            }
            Rows::One(row) if self.singles.last() == Some(row) => {}
            Rows::One(row) => self.singles.push(*row),
            Rows::Some(rows) if rows.len() < SHARED => self.singles.extend_from_slice(rows),
            Rows::Some(rows) => {
                let address = |rows: &Arc<[u32]>| rows.as_ptr();
                if let Err(at) = self
                    .selections
                    .binary_search_by_key(&address(rows), address)
                {
                    self.selections.insert(at, rows.clone());
                }
            }
        }
    }

    pub fn join(&mut self, other: &Self) {
        other.parts().for_each(|rows| self.add(&rows));
    }

    pub fn parts(&self) -> impl Iterator<Item = Rows> {
        let selections = self.selections.iter().cloned().map(Rows::Some);
        let singles = self.singles.iter().copied().map(Rows::One);
        (self.all.then_some(Rows::All).into_iter())
            .chain(selections)
            .chain(singles)
    }

    /// In order, from a table of this height.
    pub fn rows(&self, height: usize) -> Vec<u32> {
        if self.all {
            return (0..height as u32).collect();
        }
        let mut rows = self.singles.clone();
        (self.selections.iter()).for_each(|more| rows.extend_from_slice(more));
        crate::light::sort(&mut rows, Ord::cmp);
        rows.dedup();
        rows
    }

    /// Makes it cheap to clone and to join.
    pub fn compact(&mut self, height: usize) {
        if self.selections.len() + self.singles.len() > SHARED {
            let rows = self.rows(height);
            *self = Self::default();
            self.add(&if rows.len() == height {
                Rows::All
            } else {
                Rows::Some(rows.into())
            });
        }
    }

    /// How many row numbers it keeps alive.
    pub fn weight(&self) -> usize {
        self.singles.len() + self.selections.iter().map(|rows| rows.len()).sum::<usize>()
    }
}

impl CellSet {
    /// In the file's order, as are all of these.
    pub fn columns(&self) -> Vec<usize> {
        self.columns
            .iter()
            .filter_map(|(column, _)| *column)
            .collect()
    }

    /// Those with a cell in any column, and those that were only counted up.
    pub fn rows(&self) -> Vec<u32> {
        let mut all = RowSet::default();
        self.columns.iter().for_each(|(_, rows)| all.join(rows));
        all.rows(self.height)
    }

    pub fn rows_of(&self, column: usize) -> Vec<u32> {
        self.get(column)
            .map_or(Vec::new(), |rows| rows.rows(self.height))
    }

    /// This takes time by the number of rows. For many cells, use [`Self::rows_of`].
    pub fn contains(&self, row: usize, column: usize) -> bool {
        let row = row as u32;
        self.get(column).is_some_and(|of| {
            of.all || of.singles.contains(&row) || of.selections.iter().any(|it| it.contains(&row))
        })
    }

    pub fn is_whole(&self, column: usize) -> bool {
        (self.get(column)).is_some_and(|of| of.all || of.rows(self.height).len() == self.height)
    }

    /// Whether some column is known at a glance to have all of its rows.
    pub fn has_all_rows(&self) -> bool {
        self.columns.iter().any(|(_, rows)| rows.all)
    }

    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    pub fn join(&mut self, other: &Self) {
        self.height = self.height.max(other.height);
        for (column, rows) in &other.columns {
            self.column(*column).join(rows);
        }
    }

    pub(super) fn add(&mut self, block: &Block) {
        self.height = block.table.len();
        self.column(block.column).add(&block.rows);
    }

    pub(super) fn blocks(&self, table: &Arc<Table>) -> impl Iterator<Item = Block> {
        self.columns.iter().flat_map(move |(column, rows)| {
            rows.parts().map(move |rows| Block {
                table: table.clone(),
                column: *column,
                rows,
            })
        })
    }

    pub(super) fn compact(&mut self) {
        (self.columns.iter_mut()).for_each(|(_, rows)| rows.compact(self.height));
    }

    pub(super) fn weight(&self) -> usize {
        self.columns.iter().map(|(_, rows)| rows.weight()).sum()
    }

    fn place(&self, column: Option<usize>) -> Result<usize, usize> {
        self.columns
            .binary_search_by_key(&column, |(known, _)| *known)
    }

    fn get(&self, column: usize) -> Option<&RowSet> {
        Some(&self.columns[self.place(Some(column)).ok()?].1)
    }

    fn column(&mut self, column: Option<usize>) -> &mut RowSet {
        let at = self.place(column).unwrap_or_else(|at| {
            self.columns.insert(at, (column, RowSet::default()));
            at
        });
        &mut self.columns[at].1
    }
}
