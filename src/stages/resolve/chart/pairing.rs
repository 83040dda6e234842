//! A chart pairs the items of its lists by their places, which is right only if the lists agree.

use super::list::List;
use proofpress_core::diagnostic::Diagnostic;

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
    (0..y.items.len()).find_map(|at| {
        let (name, value) = (names.datum(at), y.datum(at));
        let (name, value) = (name.cell()?, value.cell()?);
        if !std::sync::Arc::ptr_eq(&name.table, &value.table) || name.column == value.column {
            return None;
        }
        let (given, own) = (name.read(), value.table.cell(value.row, name.column));
        (given != own).then(|| {
            let message = format!(
                "{} is drawn under `{given}`, and its row says `{own}`",
                value.read()
            );
            (y.formula.span.error(message))
                .related(&value.table.place(value.row, value.column), "this cell")
                .hint("sort or choose whole rows, as in `let`, and take every list from those")
        })
    })
}
