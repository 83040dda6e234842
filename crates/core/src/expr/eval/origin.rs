//! What each item of a computed list was worked out from, so that only the items that are used count their cells.

use std::sync::Arc;

use super::cells::Block;
use super::list::List;

#[derive(Debug)]
pub(super) struct Origin {
    /// The row of each item.
    pub rows: List,
    cells: Arc<Inputs>,
    /// The place of each item in [`Inputs::ends`]; all of them, in order, if there are none.
    places: Option<Vec<u32>>,
}

#[derive(Debug, Default)]
pub(super) struct Inputs {
    /// The columns that gave a cell of each item's own row.
    pub columns: Vec<usize>,
    /// Cells that went into every item.
    pub common: Vec<Block>,
    /// Cells that went into one item each, and where each item's end.
    own: Vec<Block>,
    ends: Vec<u32>,
}

impl Inputs {
    pub fn add_item(&mut self, cells: impl Iterator<Item = Block>) {
        self.own.extend(cells);
        self.ends.push(self.own.len() as u32);
    }
}

impl Origin {
    pub fn new(rows: &List, cells: Inputs, places: Option<Vec<u32>>) -> Self {
        Self {
            rows: rows.clone(),
            cells: Arc::new(cells),
            places,
        }
    }

    pub fn pick(&self, places: &[u32]) -> Self {
        let place = |&at: &u32| self.places.as_ref().map_or(at, |known| known[at as usize]);
        Self {
            rows: self.rows.pick(places),
            cells: self.cells.clone(),
            places: (!self.cells.own.is_empty()).then(|| places.iter().map(place).collect()),
        }
    }

    /// Adds the cells behind all of its items.
    pub fn count(&self, counted: &mut Vec<Block>) {
        let Inputs {
            columns,
            common,
            own,
            ends,
        } = &*self.cells;
        if let Some(earlier) = &self.rows.origin {
            earlier.count(counted);
        }
        if let Some(table) = self.rows.table() {
            counted.extend(columns.iter().map(|&column| Block {
                table: table.clone(),
                column: Some(column),
                rows: self.rows.selection(),
            }));
        }
        counted.extend_from_slice(common);
        match &self.places {
            Some(places) if !own.is_empty() => {
                for &at in places {
                    let start = at.checked_sub(1).map_or(0, |before| ends[before as usize]);
                    counted.extend_from_slice(&own[start as usize..ends[at as usize] as usize]);
                }
            }
            _ => counted.extend_from_slice(own),
        }
    }
}
