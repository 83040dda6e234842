//! Queries that go through rows: `where`, `known` and `each`.

use std::sync::Arc;

use super::compare::equal;
use super::datum::Datum;
use super::index::KEY;
use super::list::{List, Store};
use super::run::{Outcome, Run};
use super::trace::Manner;
use crate::diagnostic::Diagnostic;
use crate::expr::syntax::uses_row;
use crate::expr::{Expr, Kind, ROW};
use crate::light::IN_BROWSER;
use crate::table::Table;

/// What a row of a map calls its value, if that is no map itself.
pub(super) const VALUE: &str = "value";

impl Run<'_> {
    pub fn filter(&mut self, rows: &Expr, test: &Expr) -> Outcome {
        let whole = matches!(&rows.kind, Kind::Name(root, _) if root != ROW);
        let rows = self.rows(rows)?;
        let marks = self.through(&rows, true, |run| {
            run.refuse_same_for_all(&rows, test)?;
            // Only an author is helped by this, and a published test has been through it.
            if !IN_BROWSER {
                run.selects(&rows, test, whole, true)?;
            }
            run.truths(&rows, test)
        })?;
        Ok(Datum::List(rows.keep(&marks, true)))
    }

    pub fn known(&mut self, rows: &Expr, value: Option<&Expr>) -> Outcome {
        let rows = self.rows(rows)?;
        let values = self.tested(&rows, value)?;
        let missing = missing_among(&values)?;
        if !missing.contains(&true) {
            return Ok(Datum::List(rows));
        }
        let left_out = rows.source().keep(&missing, true);
        match left_out.table() {
            Some(table) => self.trace.of(table).missing.add(left_out.picked.as_ref()),
            None => self.trace.missing += left_out.len(),
        }
        Ok(Datum::List(rows.keep(&missing, false)))
    }

    pub fn each(&mut self, rows: &Expr, value: &Expr) -> Outcome {
        let rows = self.rows(rows)?;
        let values = self.through(&rows, self.manner.testing, |run| run.values(&rows, value))?;
        match values.store {
            Store::Items(_) => self.refuse_huge(values.made_from(&rows)),
            Store::Digits(_) => Ok(Datum::List(values.made_from(&rows))),
            _ => Ok(Datum::List(values)),
        }
    }

    /// The items whose key, at the same place in a second list, is the one given. A missing key is none.
    pub fn matching(&mut self, of: &[Expr]) -> Outcome {
        let (items, keys, key) = (
            self.rows(&of[0])?,
            self.rows(&of[1])?,
            self.operand(&of[2])?,
        );
        if items.len() != keys.len() {
            let message = format!("there are {} items and {} keys", items.len(), keys.len());
            return Err(Diagnostic::error(message)
                .hint("give one key for each item")
                .into());
        }
        let marks = keys.ask(|own| Ok::<_, Diagnostic>(!own.is_missing() && equal(&own, &key)?))?;
        Ok(Datum::List(items.keep(&marks, true)))
    }

    /// The rows that a query goes through.
    pub fn rows(&mut self, rows: &Expr) -> Outcome<List> {
        let datum = self.eval(rows)?;
        let list = rows_of(&datum).ok_or_else(|| datum.expected("a list of rows").into());
        let list = self.placed(list, rows)?;
        self.spend_on(&list).map(|()| list)
    }

    /// What rows are chosen or ordered by: a value of each, or else the items themselves.
    pub fn tested(&mut self, rows: &List, value: Option<&Expr>) -> Outcome<List> {
        let Some(value) = value else {
            if rows.iter().next().is_some_and(|row| row.kind() == "a map") {
                let error = Diagnostic::error("these are whole rows, and not values");
                let hint = "name a column, as in `sort(rows, row.name)` or `known(rows, row.name)`";
                return Err(error.hint(hint).into());
            }
            return Ok(rows.clone());
        };
        self.through(rows, true, |run| {
            run.refuse_same_for_all(rows, value)?;
            run.values(rows, value)
        })
    }

    /// Does `work` with `row` free to be each of the rows, and puts it back afterwards.
    pub fn through<T>(
        &mut self,
        rows: &List,
        testing: bool,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        let manner = Manner {
            testing,
            within: table_behind(rows).or_else(|| self.manner.within.clone()),
        };
        let manner = std::mem::replace(&mut self.manner, manner);
        let row = std::mem::replace(&mut self.row, rows.iter().next());
        let outcome = work(self);
        (self.manner, self.row) = (manner, row);
        outcome
    }

    /// Evaluates a part of a query that is the same for every row.
    pub fn fixed(&mut self, expression: &Expr) -> Outcome {
        let looping = std::mem::replace(&mut self.looping, true);
        let outcome = self.passed_on(expression);
        self.looping = looping;
        outcome
    }

    fn refuse_same_for_all(&mut self, rows: &List, value: &Expr) -> Outcome<()> {
        if IN_BROWSER || uses_row(value) {
            return Ok(());
        }
        let typed = self.fixed(value)?;
        let known = (rows.iter().next().and_then(|row| row.entries())).unwrap_or_default();
        let column = typed
            .text()
            .filter(|text| known.iter().any(|(key, _)| key == text));
        let name = crate::value::child_name(ROW, column.unwrap_or("name"));
        let error = Diagnostic::error("this is the same for every row")
            .hint(format!("use a value of the row, as in `{name}`"));
        self.placed(Err(error.into()), value)
    }
}

/// A map's rows gain `key`, and `value` if they are not maps themselves.
pub(super) fn rows_of(datum: &Datum) -> Option<List> {
    let row = |(key, item): (&String, &Datum)| {
        let mut cells = indexmap::IndexMap::new();
        cells.insert(KEY.to_owned(), Datum::Text(key.as_str().into()));
        match item {
            Datum::Map(own) => {
                cells.extend((own.iter()).map(|(k, cell)| (k.clone(), cell.clone())))
            }
            single => drop(cells.insert(VALUE.to_owned(), single.clone())),
        }
        Datum::Map(Arc::new(cells))
    };
    match datum.bare() {
        Datum::List(list) => Some(list.clone()),
        Datum::Keyed(table) => Some(List::rows(table)),
        Datum::Map(entries) => Some(List::of(entries.iter().map(row).collect())),
        _ => None,
    }
}

fn table_behind(rows: &List) -> Option<Arc<Table>> {
    match rows.source().iter().next()? {
        Datum::Row(table, _) => Some(table),
        Datum::Cell(cell) => Some(cell.table),
        Datum::Group(group) => table_behind(&group.1),
        _ => None,
    }
}

/// Text such as `NA` is missing too, unless blanks beside it leave room for it to mean Namibia.
fn missing_among(values: &List) -> Result<Vec<bool>, Diagnostic> {
    let column = match &values.store {
        Store::Column(table, column) => Some(&table.columns[*column]),
        _ => None,
    };
    if let Some(numbers) = column.and_then(|column| column.numbers()) {
        let missing = |at| numbers.is_missing(values.place(at));
        return Ok((0..values.len()).map(missing).collect());
    }
    let absent = |item: &Datum| match item.items() {
        Some(several) => several.iter().any(Datum::is_missing),
        None => item.is_missing(),
    };
    let marks = values.ask(|item| Ok::<_, Diagnostic>((absent(&item), item.is_marker())))?;
    let doubtful = marks
        .iter()
        .position(|&(missing, marker)| marker && !missing);
    let blanks = || {
        column
            .and_then(|column| column.typed())
            .is_some_and(|typed| typed.distinct.iter().any(str::is_empty))
    };
    match doubtful.filter(|_| blanks()).map(|at| values.get(at)) {
        None => Ok(marks
            .iter()
            .map(|(missing, marker)| missing | marker)
            .collect()),
        Some(cell) => {
            let text = cell.brief();
            let error =
                Diagnostic::error(format!("{text} is ambiguous: it may be text, or missing"));
            Err(cell.blamed(error).hint(format!(
                "set `missing = [{text}]` for this verifier, or keep it with `where(rows, row.name != \"\")`"
            )))
        }
    }
}
