//! A chart pairs the items of its lists by their places, which is right only if the lists agree.

use std::collections::HashMap;
use std::sync::Arc;

use super::list::List;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::expr::{CellAt, Datum};
use proofpress_core::table::Table;

/// The same length, and for two maps the same keys in the same order.
pub fn fits(key: &str, list: &List, y: &List) -> Result<(), Diagnostic> {
    let (count, wanted, span) = (list.items.len(), y.items.len(), &list.formula.span);
    if count != wanted {
        let error = span.error(format!("`{key}` has {count} items and `y` has {wanted}"));
        return Err(error.hint(format!("give one `{key}` for each `y`")));
    }
    let mut keys = (0..count).filter_map(|at| list.key(at).zip(y.key(at)));
    match keys.find(|(own, other)| own != other) {
        Some((own, other)) => Err(span
            .error(format!(
                "`{key}` has the key `{own}` where `y` has `{other}`"
            ))
            .hint("give both the same keys, in the same order")),
        None => Ok(()),
    }
}

/// The error for a value that is drawn under another name than its own row gives it, as when only one list was sorted.
pub fn mislabelled(names: &List, y: &List) -> Option<Diagnostic> {
    let key = |(table, row): &(Arc<Table>, usize)| (Arc::as_ptr(table), *row);
    let mut named = None;
    (0..y.items.len()).find_map(|at| {
        let source = y.listing.source_row(at)?;
        if names
            .listing
            .source_row(at)
            .is_some_and(|it| key(&it) == key(&source))
        {
            return None;
        }
        let named = named.get_or_insert_with(|| {
            let sources = (0..names.items.len())
                .filter_map(|at| Some((key(&names.listing.source_row(at)?), at)));
            HashMap::<_, _>::from_iter(sources)
        });
        let ((table, row), name, value) = (&source, names.datum(at), y.datum(at));
        let column = |datum: &Datum| {
            Some(
                datum
                    .cell()
                    .filter(|it| Arc::ptr_eq(&it.table, table))?
                    .column,
            )
        };
        // The row's name is in the list, or else in the column that the list is of.
        let own = match named.get(&key(&source)) {
            _ if column(&name).is_some() && column(&name) == column(&value) => return None,
            Some(&place) => names.datum(place),
            None => Datum::Cell(CellAt {
                table: table.clone(),
                row: *row,
                column: column(&name)?,
            }),
        };
        (own.to_value() != name.to_value()).then(|| {
            let [value_text, given, own] = [&value, &name, &own].map(Datum::exact);
            let message =
                format!("{value_text} is drawn under `{given}`, and its row says `{own}`");
            (y.formula.span.error(message))
                .related(&table.place(*row, column(&value).unwrap_or(0)), "this row")
                .hint("sort or choose whole rows, as in `let`, and take every list from those")
        })
    })
}
