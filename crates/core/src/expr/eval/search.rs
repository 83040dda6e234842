//! `rank` and `contains`, which sort their list once however many values are looked for in it.

use super::arrange::{self, count_before};
use super::cells::Rows;
use super::compare::{Purpose, equal};
use super::datum::Datum;
use super::keys::{keys, sorted};
use super::map::Part;
use super::run::Run;
use super::statistics::aggregated;
use super::work::{Outcome, Work};
use crate::diagnostic::Diagnostic;
use crate::expr::Expr;
use crate::expr::syntax::uses_row;

/// A shorter list is gone through.
const WORTH_SORTING: usize = 16;

pub(super) fn rank(run: &mut Run, of: &[Expr]) -> Outcome {
    let value = run.operand(&of[0])?;
    let ascending = run.once(&of[1], "rank", &|run| {
        let items = run.eval(&of[1])?;
        if items.is_single() {
            return Err(items
                .expected("a list")
                .hint("write `rank(value, list)`")
                .into());
        }
        let items = aggregated(&mut run.work, &[items])?;
        Ok(Datum::List(
            items.pick(&sorted(&keys(&items, Purpose::Rank)?)),
        ))
    })?;
    arrange::rank(&value, &run.work.rows(&ascending)?)
}

pub(super) fn contains(run: &mut Run, of: &[Expr]) -> Outcome {
    let (whole, part) = (run.eval(&of[0])?, run.operand(&of[1])?);
    let Datum::List(list) = whole.bare() else {
        return holds_text(&mut run.work, &whole, &part).map(Datum::Bool);
    };
    // A search for each row of another list would otherwise cost rows times rows.
    if !run.scope.is_empty() && list.len() > WORTH_SORTING && !uses_row(&of[0]) {
        let ascending = run.once(&of[0], "contains", &|run| {
            run.work.spend_on(list)?;
            run.work.count_list(list);
            let places = keys(list, Purpose::Match).map(|keys| sorted(&keys));
            Ok(places.map_or(Datum::Null, |places| Datum::List(list.pick(&places))))
        })?;
        if let Datum::List(ascending) = ascending
            && let Ok(count) = count_before(&ascending, &part, true, Purpose::Match)
        {
            return Ok(Datum::Bool(
                count > 0 && equal(&ascending.get(count - 1), &part)?,
            ));
        }
    }
    run.work.spend(list.len())?;
    run.work.count_list(list);
    Ok(Datum::Bool(
        list.ask(|item| equal(&item, &part))?.contains(&true),
    ))
}

/// Within a text, or among the keys of a map.
fn holds_text(work: &mut Work, whole: &Datum, part: &Datum) -> Outcome<bool> {
    Ok(match (whole.bare(), whole.text(), part.text()) {
        (_, Some(text), Some(part)) => {
            work.count(whole);
            text.contains(part)
        }
        (Datum::Map(map), _, Some(key)) => {
            work.trace.reads.part(map, Part::Length);
            let found = map.get_index_of(key);
            found
                .inspect(|&at| work.trace.reads.part(map, Part::Key(at)))
                .is_some()
        }
        (Datum::Keyed(table), _, Some(key)) => {
            if let Some(keys) = &table.keys {
                work.test_cells(table, keys.column, Rows::All);
            }
            table.row_named(key).is_some()
        }
        (Datum::Row(table, _), _, Some(key)) => table.column(key)?.is_some(),
        _ => {
            let message = message!("{} cannot contain {}", whole.kind(), part.kind());
            let unfit = whole.unfit().or_else(|| part.unfit());
            return Err(unfit.unwrap_or(Diagnostic::error(message)).into());
        }
    })
}
