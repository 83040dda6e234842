//! The names by which a table's rows are followed, whatever their order.

use std::collections::HashSet;

use super::passage::Row;
use super::pool::key;
use super::side::Side;
use crate::stages::corrections::figures::{Meaning, squeezed};
use crate::stages::load::lock::pages::Column;

/// The rows of each table of a page. Both editions of a page use the same columns, though one may need more than the other.
pub fn rows(side: &Side, other: Option<&Side>) -> Vec<Vec<Row>> {
    let editions = || [side].into_iter().chain(other);
    let naming: HashSet<u64> = editions()
        .flat_map(|side| {
            let tables = side.page.tables.iter().zip(&side.naming);
            tables.flat_map(|(table, naming)| naming.iter().map(|&at| &table.columns[at]))
        })
        .flat_map(clues)
        .collect();
    let others = other.iter().flat_map(|side| &side.page.tables);
    let shared: HashSet<u64> = others.flat_map(|it| &it.columns).flat_map(clues).collect();
    let is_among = |set: &HashSet<u64>, column| clues(column).any(|it| set.contains(&it));

    let tables = side.page.tables.iter().zip(&side.naming);
    let tables = tables.map(|(table, own)| {
        let holds_names = |&at: &usize| table.holds_names(at, &side.locale);
        let common: Vec<usize> = (0..table.columns.len())
            .filter(|&at| is_among(&naming, &table.columns[at]))
            .filter(|&at| is_among(&shared, &table.columns[at]))
            .filter(holds_names)
            .collect();
        let columns = if common.is_empty() { own } else { &common };
        let unnamed = !columns.iter().any(holds_names);
        let row = |row| {
            let name = |&at: &usize| Meaning::of(table.text(row, at), &side.locale).key();
            let mut names: Vec<String> = columns.iter().map(name).collect();
            names.sort_unstable();
            Row {
                name: table.name(row, own),
                key: key(names),
                unnamed,
            }
        };
        (0..table.rows.len()).map(row).collect()
    });
    tables.collect()
}

/// A column is known by its heading, or else by its formula.
fn clues(column: &Column) -> impl Iterator<Item = u64> {
    let formula = column
        .figures
        .first()
        .map(|it| key((squeezed(&it.from), 0)));
    formula.into_iter().chain([key(&column.heading)])
}
