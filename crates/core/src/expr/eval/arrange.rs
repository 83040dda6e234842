//! Queries that order rows, group them or pick among them.

use std::sync::Arc;

use num_traits::{Signed, ToPrimitive};

use super::amount::Amount;
use super::compare::{Purpose, equal, order};
use super::datum::Datum;
use super::functions::amount;
use super::keys::{keys, sorted};
use super::list::List;
use super::run::{Outcome, Run};
use super::trace::Manner;
use crate::diagnostic::Diagnostic;
use crate::expr::Expr;
use crate::expr::syntax::uses_row;

impl Run<'_> {
    pub fn sort(&mut self, rows: &Expr, value: Option<&Expr>) -> Outcome {
        let rows = self.rows(rows)?;
        self.refuse_totals(&rows)?;
        let values = self.tested(&rows, value)?;
        self.doubt_calendar(&values);
        Ok(Datum::List(
            rows.pick(&sorted(&keys(&values, Purpose::Rank)?)),
        ))
    }

    pub fn group(&mut self, rows: &Expr, value: &Expr) -> Outcome {
        let rows = self.rows(rows)?;
        self.refuse_totals(&rows)?;
        let values = self.tested(&rows, Some(value))?;
        let keys = keys(&values, Purpose::Match)?;
        let group = |places: &[u32]| {
            let key = values.get(places[0] as usize);
            Datum::Group(Arc::new((key, rows.pick(places))))
        };
        let places = sorted(&keys);
        let runs = places.chunk_by(|&a, &b| keys[a as usize] == keys[b as usize]);
        let firsts: Vec<u32> = runs.clone().map(|run| run[0]).collect();
        self.doubt_spellings(&values.pick(&firsts));
        // A selection, so that a column of no groups is an empty list and not an unknown name.
        let groups = List::of(runs.map(group).collect());
        Ok(Datum::List(if places.is_empty() {
            groups.pick(&[])
        } else {
            groups
        }))
    }

    /// `largest` and `smallest`.
    pub fn best(&mut self, of: &[Expr], largest: bool) -> Outcome {
        let rows = self.rows(&of[0])?;
        self.refuse_totals(&rows)?;
        let values = self.tested(&rows, Some(&of[1]))?;
        self.doubt_calendar(&values);
        let keys = keys(&values, Purpose::Rank)?;
        let word = if largest { "largest" } else { "smallest" };
        let best = if largest {
            keys.iter().max()
        } else {
            keys.iter().min()
        };
        let best = best.ok_or_else(|| no_row(&format!("so none is the {word}")))?;
        let places: Vec<u32> = (0..keys.len() as u32)
            .filter(|&at| keys[at as usize] == *best)
            .collect();
        if let [only] = places[..] {
            return Ok(self.item(&rows, only as usize));
        }
        let value = super::show::roughly(&values.get(places[0] as usize));
        let message = format!(
            "no row is the {word}: {} tie at {value}",
            named(&rows.pick(&places))
        );
        let hint = "name them all with `rows.where(row.n == max(rows.n))`, or break the tie with a list such as `[row.a, row.b]`";
        Err(Diagnostic::error(message).hint(hint).into())
    }

    pub fn only(&mut self, rows: &Expr) -> Outcome {
        let rows = self.rows(rows)?;
        match rows.len() {
            1 => Ok(self.item(&rows, 0)),
            0 => Err(no_row("and `only` needs one").into()),
            count => {
                let message = format!(
                    "`only` needs one row, and there are {count}: {}",
                    named(&rows)
                );
                Err(Diagnostic::error(message)
                    .hint("narrow the test, or sum the rows up")
                    .into())
            }
        }
    }

    pub fn reverse(&mut self, list: &Expr) -> Outcome {
        let list = self.rows(list)?;
        let places: Vec<u32> = (0..list.len() as u32).rev().collect();
        Ok(Datum::List(list.pick(&places)))
    }

    pub fn first(&mut self, list: &Expr, count: &Expr) -> Outcome {
        let (list, count) = (self.rows(list)?, amount(self, count)?);
        let count = (count.integer().filter(|count| !count.is_negative()))
            .ok_or_else(|| Diagnostic::error("`first` needs a whole number, zero or more"))?;
        let count = count.to_usize().unwrap_or(usize::MAX).min(list.len());
        Ok(Datum::List(
            list.pick(&(0..count as u32).collect::<Vec<_>>()),
        ))
    }

    /// The first of each value, in the list's order.
    pub fn distinct(&mut self, list: &Expr) -> Outcome {
        let list = self.rows(list)?;
        self.refuse_totals(&list)?;
        self.trace.note_list(&list, &self.manner);
        let values = self.tested(&list, None)?;
        let keys = keys(&values, Purpose::Match)?;
        let mut firsts = vec![false; list.len()];
        for run in sorted(&keys).chunk_by(|&a, &b| keys[a as usize] == keys[b as usize]) {
            firsts[run[0] as usize] = true;
        }
        let different = list.keep(&firsts, true);
        self.doubt_spellings(&different);
        Ok(Datum::List(different))
    }

    pub fn rank(&mut self, value: &Expr, list: &Expr) -> Outcome {
        let value = self.operand(value)?;
        let ascending = self.for_all_rows(list, "rank", &|run| {
            let items = run.eval(list)?;
            if items.is_single() {
                return Err(items
                    .expected("a list")
                    .hint("write `rank(value, list)`")
                    .into());
            }
            let items = run.aggregated(&[items])?;
            Ok(Datum::List(
                items.pick(&sorted(&keys(&items, Purpose::Rank)?)),
            ))
        })?;
        let Datum::List(ascending) = ascending else {
            return Ok(Datum::Null);
        };
        let greater = ascending.len() - not_after(&ascending, &value, Purpose::Rank)?;
        Ok(Amount::whole(greater + 1).into())
    }

    pub fn contains(&mut self, whole: &Expr, part: &Expr) -> Outcome {
        const WORTH_SORTING: usize = 16;
        let (found, part) = (self.eval(whole)?, self.operand(part)?);
        let list = match (found.bare(), found.text(), part.text()) {
            (Datum::List(list), ..) => list,
            (_, Some(text), Some(part)) => {
                self.trace.note(&found, &self.manner);
                return Ok(Datum::Bool(text.contains(part)));
            }
            (Datum::Map(entries), _, Some(key)) => {
                return Ok(Datum::Bool(entries.contains_key(key)));
            }
            (Datum::Keyed(table), _, Some(key)) => {
                self.trace.note(&found, &self.manner);
                return Ok(Datum::Bool(table.row_named(key).is_some()));
            }
            (Datum::Row(table, _), _, Some(key)) => {
                return Ok(Datum::Bool(table.column(key)?.is_some()));
            }
            _ => {
                let message = format!("{} cannot contain {}", found.kind(), part.kind());
                let unfit = found.unfit().or_else(|| part.unfit());
                return Err(unfit.unwrap_or(Diagnostic::error(message)).into());
            }
        };
        // A search for each row of another list would otherwise cost rows times rows.
        if self.row.is_some() && list.len() > WORTH_SORTING && !uses_row(whole) {
            let ascending = self.once(whole, "contains", &|run| {
                let list = run.rows(whole)?;
                run.trace.note_list(&list, &Manner::default());
                let places = keys(&list, Purpose::Match).map(|keys| sorted(&keys));
                Ok(places.map_or(Datum::Null, |places| Datum::List(list.pick(&places))))
            })?;
            if let Datum::List(ascending) = ascending
                && let Ok(count) = not_after(&ascending, &part, Purpose::Match)
            {
                return Ok(Datum::Bool(
                    count > 0 && equal(&ascending.get(count - 1), &part)?,
                ));
            }
        }
        self.spend(list.len())?;
        self.trace.note_list(list, &self.manner);
        Ok(Datum::Bool(
            list.ask(|item| equal(&item, &part))?.contains(&true),
        ))
    }

    fn for_all_rows(
        &mut self,
        list: &Expr,
        purpose: &'static str,
        work: &dyn Fn(&mut Self) -> Outcome,
    ) -> Outcome {
        if uses_row(list) {
            work(self)
        } else {
            self.once(list, purpose, work)
        }
    }
}

/// How many items of a sorted list are at most `value`.
fn not_after(ascending: &List, value: &Datum, purpose: Purpose) -> Result<usize, Diagnostic> {
    let (mut low, mut high) = (0, ascending.len());
    while low < high {
        let middle = low.midpoint(high);
        if order(&ascending.get(middle), value, purpose)?.is_gt() {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(low)
}

fn no_row(consequence: &str) -> Diagnostic {
    Diagnostic::error(format!("there is no row here, {consequence}"))
        .hint("see whether any row passes the test, with `len(rows)`")
}

/// A row by its first words and its line.
pub(super) fn label(row: &Datum) -> String {
    let cells = row.entries().unwrap_or_default();
    let words = cells.iter().find(|(_, cell)| cell.kind() == "text");
    let label = words
        .or(cells.first())
        .map_or(row, |(_, cell)| cell)
        .brief();
    match row {
        Datum::Row(table, at) => format!("{label} (line {})", table.line(*at)),
        _ => label,
    }
}

fn named(rows: &List) -> String {
    const NAMED: usize = 6;
    let names: Vec<String> = rows.iter().take(NAMED).map(|row| label(&row)).collect();
    match rows.len().saturating_sub(NAMED) {
        0 => names.join(" and "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
