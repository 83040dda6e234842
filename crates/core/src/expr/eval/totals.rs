//! Rows that sum up others, when a query takes them together with those.

use super::datum::Datum;
use super::list::{List, Store};
use super::run::{Outcome, Run};
use super::select::rows_of;
use crate::diagnostic::{Diagnostic, Severity};
use crate::light::IN_BROWSER;
use crate::table::Label;
use crate::value::{Number, child_name};

impl Run<'_> {
    /// A row of totals matters only when it is taken together with rows that it may sum up.
    pub fn refuse_totals(&mut self, list: &List) -> Outcome<()> {
        let rows = list.source();
        let Some(table) = rows.table().filter(|table| !table.totals.is_empty()) else {
            self.doubt_total(rows);
            return Ok(());
        };
        let total_at = |at| {
            table
                .totals
                .binary_search_by_key(&rows.place(at), |total| total.row)
        };
        let among: Vec<usize> = (0..rows.len()).filter_map(|at| total_at(at).ok()).collect();
        let totals = among.iter().map(|&at| &table.totals[at]);
        let likeliest = totals.min_by_key(|total| !total.likely);
        match likeliest
            .filter(|_| among.len() < rows.len())
            .map(|total| table.counted_twice(total))
        {
            Some(problem) if problem.severity == Severity::Error => return Err(problem.into()),
            // At the row itself, it is given once however many claims take that row.
            Some(mut warning) => {
                if let Some((place, evidence)) = warning.related.take().map(|related| *related) {
                    warning.hints.insert(0, evidence);
                    warning.span = Some(place);
                }
                self.trace.warn(warning);
            }
            None => {}
        }
        Ok(())
    }

    /// The same for rows from JSON or a command, which no table reader has seen.
    fn doubt_total(&mut self, rows: &List) {
        if IN_BROWSER || rows.len() < 3 || !matches!(rows.store, Store::Items(_)) {
            return;
        }
        let ends = [rows.len() - 1, 0];
        if let Some(warning) = ends.into_iter().find_map(|at| counted_twice(rows, at)) {
            self.trace.warn(warning);
        }
    }

    /// A map's labels are its keys, which its list of values has lost.
    pub fn doubt_total_in_map(&mut self, map: &Datum) {
        if let Datum::Map(entries) = map
            && !IN_BROWSER
            && [entries.first(), entries.last()]
                .iter()
                .flatten()
                .any(|(key, _)| Label::of(key).is_some())
            && let Some(rows) = rows_of(map)
        {
            self.doubt_total(&rows);
        }
    }
}

/// For a row that is labelled as a total or, as SQL's `ROLLUP` has it, not at all, and whose figures agree.
fn counted_twice(rows: &List, at: usize) -> Option<Diagnostic> {
    let Datum::Map(cells) = rows.get(at) else {
        return None;
    };
    let others = |key: &str| {
        let key = key.to_owned();
        (0..rows.len())
            .filter(|&row| row != at)
            .filter_map(move |row| match rows.get(row) {
                Datum::Map(cells) => cells.get(&key).cloned(),
                _ => None,
            })
    };
    let (key, label) = cells.iter().find(|(key, cell)| match (cell, cell.text()) {
        (Datum::Null, _) | (_, Some("")) => {
            others(key).all(|it| it.text().is_some_and(|it| !it.is_empty()))
        }
        (_, text) => text.and_then(Label::of).is_some_and(|it| it != Label::Mean),
    })?;
    let adds_up = |(key, cell): (&String, &Datum)| {
        let (total, zero) = (cell.number()?, Number::integer(0));
        let mut parts = others(key)
            .filter_map(|it| it.number())
            .filter(|it| *it != zero);
        let two = parts.next()?.ratio() + parts.next()?.ratio();
        // Long fractions are no figures that a total sums, and would be slow to add.
        let sum = parts.try_fold(two, |sum, part| {
            Some(sum + part.ratio()).filter(|sum| sum.denom().bits() < 256)
        })?;
        (sum == *total.ratio()).then_some(())
    };
    cells.iter().find_map(adds_up)?;
    let name = child_name("row", key);
    let without = match label.text() {
        Some(_) => format!("rows.where({name} != {})", label.brief()),
        None => format!("rows.known({name})"),
    };
    let message = format!(
        "this takes a total along with its parts: the row whose `{key}` is {} equals the sum of the others",
        label.brief()
    );
    Some(
        Diagnostic::error(message)
            .hint(format!("leave it out, as in `{without}`"))
            .warning(),
    )
}
