//! Functions that order rows, group them or pick among them.

use std::sync::Arc;

use num_traits::{Signed, ToPrimitive};

use super::amount::Amount;
use super::compare::{Purpose, equal, order};
use super::datum::Datum;
use super::keys::{keys, sorted};
use super::list::List;
use super::spellings;
use super::work::{Outcome, Work};
use crate::diagnostic::Diagnostic;
use crate::value::Type;

pub(super) fn sort(work: &mut Work, rows: &List, values: &List) -> Outcome {
    work.together(rows)?;
    work.doubt(|| spellings::refuse_calendar(values))?;
    Ok(Datum::List(
        rows.pick(&sorted(&keys(values, Purpose::Rank)?)),
    ))
}

pub(super) fn group(work: &mut Work, rows: &List, values: &List) -> Outcome {
    work.together(rows)?;
    let keys = keys(values, Purpose::Match)?;
    let group = |places: &[u32]| {
        Datum::Group(Arc::new((
            values.get(places[0] as usize),
            rows.pick(places),
        )))
    };
    let places = sorted(&keys);
    let runs = places.chunk_by(|&a, &b| keys[a as usize] == keys[b as usize]);
    let firsts: Vec<u32> = runs.clone().map(|run| run[0]).collect();
    work.doubt(|| spellings::refuse_alike(&values.pick(&firsts)))?;
    // A selection, so that a column of no groups is an empty list and not an unknown name.
    let groups = List::of(runs.map(group).collect());
    Ok(Datum::List(if places.is_empty() {
        groups.pick(&[])
    } else {
        groups
    }))
}

/// `largest` and `smallest`.
pub(super) fn best(work: &mut Work, rows: &List, values: &List, largest: bool) -> Outcome {
    work.together(rows)?;
    work.doubt(|| spellings::refuse_calendar(values))?;
    let keys = keys(values, Purpose::Rank)?;
    let (word, best) = match largest {
        true => ("largest", keys.iter().max()),
        false => ("smallest", keys.iter().min()),
    };
    let best = best.ok_or_else(|| no_row(&message!("so none is the {word}")))?;
    let places: Vec<u32> = (0..keys.len() as u32)
        .filter(|&at| keys[at as usize] == *best)
        .collect();
    if let [only] = places[..] {
        return Ok(work.item(rows, only as usize));
    }
    let value = values.get(places[0] as usize).roughly();
    let message = message!(
        "no row is the {word}: {} tie at {value}",
        named(&rows.pick(&places))
    );
    let hint = "name them all with `rows.where(row.n == max(rows.n))`, or break the tie with a list such as `[row.a, row.b]`";
    Err(Diagnostic::error(message).hint(hint).into())
}

pub(super) fn only(work: &mut Work, of: &[Datum]) -> Outcome {
    let rows = work.rows(&of[0])?;
    match rows.len() {
        1 => Ok(work.item(&rows, 0)),
        0 => Err(no_row("and `only` needs one").into()),
        count => {
            let message = message!(
                "`only` needs one row, and there are {count}: {}",
                named(&rows)
            );
            Err(Diagnostic::error(message)
                .hint("narrow the test, or sum the rows up")
                .into())
        }
    }
}

pub(super) fn reverse(work: &mut Work, of: &[Datum]) -> Outcome {
    let list = work.rows(&of[0])?;
    work.spend_on(&list)?;
    Ok(Datum::List(
        list.pick(&Vec::from_iter((0..list.len() as u32).rev())),
    ))
}

pub(super) fn first(work: &mut Work, of: &[Datum]) -> Outcome {
    let (list, count) = (work.rows(&of[0])?, work.amount(&of[1])?);
    let count = (count.integer().filter(|count| !count.is_negative()))
        .ok_or_else(|| Diagnostic::error("`first` needs a whole number, zero or more"))?;
    let count = count.to_usize().unwrap_or(usize::MAX).min(list.len());
    work.spend(count / 4)?;
    Ok(Datum::List(list.pick(&Vec::from_iter(0..count as u32))))
}

/// The first of each value, in the list's order.
pub(super) fn distinct(work: &mut Work, of: &[Datum]) -> Outcome {
    let list = work.rows(&of[0])?.refuse_whole_rows()?;
    work.spend_on(&list)?;
    work.together(&list)?;
    work.count_list(&list);
    let keys = keys(&list, Purpose::Match)?;
    let mut firsts = vec![false; list.len()];
    for run in sorted(&keys).chunk_by(|&a, &b| keys[a as usize] == keys[b as usize]) {
        firsts[run[0] as usize] = true;
    }
    let different = list.keep(&firsts, true);
    work.doubt(|| spellings::refuse_alike(&different))?;
    Ok(Datum::List(different))
}

/// The items whose key, at the same place in a second list, is the one given. A missing key is none.
pub(super) fn matching(work: &mut Work, of: &[Datum]) -> Outcome {
    let (items, keys, key) = (work.rows(&of[0])?, work.rows(&of[1])?, &of[2]);
    if items.len() != keys.len() {
        let message = message!("there are {} items and {} keys", items.len(), keys.len());
        return Err(Diagnostic::error(message)
            .hint("give one key for each item")
            .into());
    }
    work.spend_on(&keys)?;
    work.test_list(&keys);
    work.test_list(&List::of(vec![key.clone()]));
    let marks = keys.ask(|own| Ok::<_, Diagnostic>(!own.is_missing() && equal(&own, key)?))?;
    Ok(Datum::List(items.keep(&marks, true)))
}

/// One more than the number of greater items.
pub(super) fn rank(value: &Datum, ascending: &List) -> Outcome {
    if value.kind() == Type::Text && value.date().is_none() && value.unfit().is_none() {
        let error = Diagnostic::error(message!("{} is text, and has no rank", value.brief()));
        return Err(error
            .hint("rank its row's number among the others, as in `rank(rows.where(row.name == …).only().n, rows.n)`")
            .into());
    }
    let greater = ascending.len() - count_before(ascending, value, true, Purpose::Rank)?;
    Ok(Amount::whole(greater + 1).into())
}

/// How many items of a sorted list are less than `value`, or else at most that.
pub(super) fn count_before(
    ascending: &List,
    value: &Datum,
    or_equal: bool,
    purpose: Purpose,
) -> Result<usize, Diagnostic> {
    let (mut low, mut high) = (0, ascending.len());
    while low < high {
        let middle = low.midpoint(high);
        let found = order(&ascending.get(middle), value, purpose)?;
        if found.is_lt() || (or_equal && found.is_eq()) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    Ok(low)
}

fn no_row(consequence: &str) -> Diagnostic {
    Diagnostic::error(message!("there is no row here, {consequence}"))
        .hint("see whether any row passes the test, with `len(rows)`")
}

fn named(rows: &List) -> String {
    const NAMED: usize = 6;
    let names: Vec<String> = rows.iter().take(NAMED).map(|row| row.label()).collect();
    match rows.len().saturating_sub(NAMED) {
        0 => names.join(" and "),
        more => format!("{} and {more} more", names.join(", ")),
    }
}
