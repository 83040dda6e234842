//! Finds the rows in which something equals a value by searching, so that many such queries do not each go through all rows.

use super::arrange::count_before;
use super::columnwise::Columnwise;
use super::compare::Purpose;
use super::datum::Datum;
use super::keys::{keys, sorted};
use super::list::List;
use super::run::Run;
use super::sharing::Key;
use super::work::Outcome;
use crate::expr::syntax::PerRow;
use crate::expr::{Expr, Node, Operator};
use crate::value::Type;

/// Fewer rows than this are gone through.
const WORTH_SORTING: usize = 256;

/// The rows that pass a test such as `row.town == x`. Nothing if they are better tested one by one.
pub(super) fn equal_rows(
    run: &mut Run,
    source: &Expr,
    rows: &List,
    test: PerRow,
) -> Outcome<Option<List>> {
    let Node::Binary(Operator::Equal, sides) = &test.body.kind else {
        return Ok(None);
    };
    let (varying, fixed) = match &**sides {
        _ if rows.len() < WORTH_SORTING => return Ok(None),
        [varying, fixed] | [fixed, varying] if test.varies(varying) && !test.varies(fixed) => {
            (varying, fixed)
        }
        _ => return Ok(None),
    };
    let mut key = Key::new(run, "sorted by");
    key.add(run, source, None)?;
    key.add(run, varying, Some(test.name))?;
    if key.is_open() || !run.evaluator.memo.is_asked_again(&key.text) {
        return Ok(None);
    }
    let index = key.share(run, &|run| {
        run.work.spend_on(rows)?;
        let values = run.through(rows, test.name, |run| {
            Columnwise::new(run, rows, test).values(varying)
        })?;
        run.work.test_list(&values);
        let Ok(places) = keys(&values, Purpose::Match).map(|keys| sorted(&keys)) else {
            return Ok(Datum::Null);
        };
        Ok(Datum::List(List::of(
            [&values, rows]
                .map(|list| Datum::List(list.pick(&places)))
                .into(),
        )))
    })?;
    let wanted = run.through(rows, test.name, |run| run.looping(|run| run.operand(fixed)))?;
    let index = index.items().unwrap_or_default();
    let [Datum::List(values), Datum::List(rows)] = &index[..] else {
        return Ok(None);
    };
    // Values of other kinds, and those with units, are equal in more ways than their order shows.
    let is_plain = |value: &Datum| {
        value.kind() == wanted.kind()
            && matches!(value.kind(), Type::Text | Type::Number)
            && value
                .as_amount()
                .is_none_or(|it| it.dimension.unit.is_none())
    };
    if ![&wanted, &values.get(0), &values.get(values.len() - 1)]
        .into_iter()
        .all(is_plain)
    {
        return Ok(None);
    }
    let [start, end] =
        [false, true].map(|or_equal| count_before(values, &wanted, or_equal, Purpose::Match));
    let found = rows.pick(&Vec::from_iter(start? as u32..end? as u32));
    run.work.spend_on(&found)?;
    Ok(Some(found))
}
