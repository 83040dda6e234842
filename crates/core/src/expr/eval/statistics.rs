//! Functions that sum a list up.

use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::amount::Amount;
use super::compare::{Purpose, order};
use super::datum::Datum;
use super::dimension::Dimension;
use super::keys::{keys, wide_digits};
use super::list::{List, Store};
use super::map::Part;
use super::work::{Outcome, Work};
use super::{spellings, totals};
use crate::diagnostic::Diagnostic;
use crate::expr::Operator;
use crate::light::{self, IN_BROWSER};
use crate::limits;
use crate::value::{Number, Type};

pub(super) fn length(work: &mut Work, whole: &Datum) -> Outcome {
    let length = match (whole.bare(), whole.text()) {
        (_, Some(text)) => {
            work.count(whole);
            text.chars().count()
        }
        (Datum::Row(table, _), _) => table.readable_columns().len(),
        (Datum::Map(map), _) => {
            work.trace.reads.part(map, Part::Length);
            map.len()
        }
        (Datum::List(_) | Datum::Keyed(_), _) => {
            let rows = work.rows(whole)?;
            work.doubt(|| refuse_tests(&rows))?;
            work.spend_on(&rows)?;
            work.together(&rows)?;
            work.count_rows(&rows);
            rows.len()
        }
        (Datum::Group(_), _) => {
            let error = Diagnostic::error("a group has no length");
            return Err(error.hint("count its rows, as in `len(row.rows)`").into());
        }
        (single, _) => {
            return Err(Diagnostic::error(message!("{} has no length", single.kind())).into());
        }
    };
    Ok(Amount::whole(length)
        .with_dimension(Dimension::of_count())
        .into())
}

/// `len(rows.each(test))` is the number of all the rows, whatever the test.
fn refuse_tests(list: &List) -> Result<(), Diagnostic> {
    let is_mixed = || {
        [true, false].iter().all(|truth| {
            list.iter()
                .any(|item| matches!(item, Datum::Bool(own) if own == *truth))
        })
    };
    if list.origin.is_some() && matches!(list.iter().next(), Some(Datum::Bool(_))) && is_mixed() {
        let error =
            Diagnostic::error("this counts the rows that fail the test along with those that pass");
        return Err(error.hint(
            "to count those that pass, write `len(rows.where(test))`; for all, `len(rows)`",
        ));
    }
    Ok(())
}

pub(super) fn sum(work: &mut Work, of: &[Datum]) -> Outcome {
    let items = aggregated(work, of)?;
    let total = total(work, &items)?;
    let dimension = total.dimension.of_total();
    Ok(total.with_dimension(dimension).into())
}

pub(super) fn mean(work: &mut Work, of: &[Datum]) -> Outcome {
    let items = some(work, of)?;
    Ok(average(work, &items)?.into())
}

pub(super) fn median(work: &mut Work, of: &[Datum]) -> Outcome {
    let items = some(work, of)?;
    at_share(work, &items, &Amount::scaled(5, 1, Dimension::default()))
}

pub(super) fn quantile(work: &mut Work, of: &[Datum]) -> Outcome {
    let (items, share) = (some(work, &of[..1])?, work.amount(&of[1])?);
    if share.high.is_some() || !(Number::integer(0)..=Number::integer(1)).contains(&share.low) {
        let error = Diagnostic::error("a quantile's `q` lies from 0 to 1");
        return Err(error
            .hint("the 90th percentile is `quantile(list, 0.9)`")
            .into());
    }
    at_share(work, &items, &share.with_dimension(Dimension::default()))
}

/// `min` and `max` give the item itself, so that a cell still prints as typed.
pub(super) fn extreme(work: &mut Work, of: &[Datum], largest: bool) -> Outcome {
    let items = some(work, of)?;
    work.doubt(|| spellings::refuse_calendar(&items))?;
    let at = match items.digits() {
        Some(digits) => place_of_best(&digits.values, largest),
        None => match wide_digits(&items) {
            Some((wide, _)) => place_of_best(&wide, largest),
            None => return Ok(best_of(&items, largest)?.bare().clone()),
        },
    };
    Ok(items.get(at).bare().clone())
}

/// The sample standard deviation.
pub(super) fn deviation(work: &mut Work, of: &[Datum]) -> Outcome {
    let items = aggregated(work, of)?;
    if items.len() < 2 {
        return Err(Diagnostic::error("a deviation needs at least two values").into());
    }
    let (dimension, spread) = (
        total(work, &items)?.dimension,
        spread(work, &items, &items)?.abs()?,
    );
    let variance = work.calculate(&spread, Operator::Divide, &Amount::whole(items.len() - 1))?;
    Ok(variance
        .root(2, work.precision)?
        .with_dimension(dimension.of_total())
        .into())
}

/// Pearson's.
pub(super) fn correlation(work: &mut Work, of: &[Datum]) -> Outcome {
    let (xs, ys) = (aggregated(work, &of[..1])?, aggregated(work, &of[1..])?);
    let (a, b) = (xs.source(), ys.source());
    let of_one_table = a
        .table()
        .zip(b.table())
        .is_some_and(|(a, b)| Arc::ptr_eq(a, b));
    // Two selections that share no row, such as two years of the same towns, may well pair up.
    let is_shuffled = || {
        let rows: std::collections::BTreeSet<usize> = (0..a.len()).map(|at| a.place(at)).collect();
        (0..a.len()).any(|at| a.place(at) != b.place(at) && rows.contains(&b.place(at)))
    };
    if xs.len() != ys.len() || (!IN_BROWSER && of_one_table && is_shuffled()) {
        let error = Diagnostic::error(
            "these two lists are not of the same rows, so their items do not pair up",
        );
        return Err(error.hint("choose the rows first, as in `rows.known([row.x, row.y])` or `rows.pairs()`, and take both lists from those").into());
    }
    if xs.len() < 2 {
        return Err(Diagnostic::error("a correlation needs at least two pairs").into());
    }
    let (of_xs, of_ys) = (spread(work, &xs, &xs)?, spread(work, &ys, &ys)?);
    let both = work.calculate(&of_xs, Operator::Multiply, &of_ys)?;
    if !both.low.ratio().is_positive() {
        return Err(
            Diagnostic::error("a list whose items are all the same has no correlation").into(),
        );
    }
    let (together, size) = (spread(work, &xs, &ys)?, both.root(2, work.precision)?);
    Ok(work
        .calculate(&together, Operator::Divide, &size)?
        .with_dimension(Dimension::default())
        .into())
}

/// `all` and `any`.
pub(super) fn truths(work: &mut Work, of: &[Datum], all: bool) -> Outcome {
    let truths = some(work, of)?.ask(|item| item.truth())?;
    Ok(Datum::Bool(truths.contains(&!all) != all))
}

/// The items of one list or map, or else the arguments themselves. They count as used.
pub(super) fn aggregated(work: &mut Work, arguments: &[Datum]) -> Outcome<List> {
    let list = match arguments {
        [only] => match (only.bare(), only) {
            (Datum::List(list), _) => list.clone(),
            (Datum::Keyed(table), _) => List::rows(table),
            _ => List::of(only.entries().map_or(vec![only.clone()], |entries| {
                entries.into_iter().map(|(_, item)| item).collect()
            })),
        },
        several => List::of(several.into()),
    };
    work.spend_on(&list)?;
    if let [only] = arguments {
        work.doubt(|| totals::refuse_in_map(only))?;
    }
    work.together(&list)?;
    if let [Datum::Map(map)] = arguments {
        let values = (0..map.len()).map(Part::Value).chain([Part::Length]);
        values.for_each(|part| work.trace.reads.part(map, part));
    }
    work.count_list(&list);
    Ok(list)
}

fn some(work: &mut Work, of: &[Datum]) -> Outcome<List> {
    let items = Some(aggregated(work, of)?).filter(|items| !items.is_empty());
    items.ok_or_else(|| Diagnostic::error("this list is empty").into())
}

/// In the dimension of its items.
fn total(work: &mut Work, items: &List) -> Outcome<Amount> {
    if let Some(digits) = items.digits() {
        return Ok(digits.amount(
            digits
                .values
                .iter()
                .map(|&one| i128::from(one))
                .sum::<i128>(),
        ));
    }
    if let (Store::Column(table, column), Some((wide, scale))) = (&items.store, wide_digits(items))
        && let Some(total) = wide.into_iter().try_fold(0, i128::checked_add)
    {
        return Ok(Amount::scaled(
            total,
            scale,
            Dimension::of_column(&table.columns[*column]),
        ));
    }
    let numbers = (0..items.len()).map(|at| number_at(items, at));
    add_up(work, numbers.collect::<Result<_, _>>()?)
}

/// Those with one denominator go first, which spares most reductions.
fn add_up(work: &mut Work, items: Vec<Arc<Amount>>) -> Outcome<Amount> {
    let year = !items.is_empty() && items.iter().all(|item| item.dimension.year);
    let mut dimension = items
        .first()
        .map(|item| item.dimension.of_total())
        .unwrap_or_default();
    let (mut total, mut exact) = (Amount::whole(0), Vec::with_capacity(items.len()));
    for item in items {
        dimension = dimension.after(Operator::Add, &item.dimension)?.of_total();
        match item.high {
            Some(_) => total = add(work, total, &item)?,
            None => exact.push(item),
        }
    }
    let by_denominator =
        |a: &Arc<Amount>, b: &Arc<Amount>| a.low.ratio().denom().cmp(b.low.ratio().denom());
    light::sort(&mut exact, by_denominator);
    for alike in exact.chunk_by(|a, b| by_denominator(a, b).is_eq()) {
        let above: BigInt = alike.iter().map(|item| item.low.ratio().numer()).sum();
        let below = alike[0].low.ratio().denom().clone();
        let part = work.calculate(
            &Amount::whole(above),
            Operator::Divide,
            &Amount::whole(below),
        )?;
        total = add(work, total, &part)?;
    }
    // A count of ones that the author typed is a count.
    let dimension = if dimension.is_typed() {
        Dimension::of_count()
    } else {
        dimension
    };
    Ok(total.with_dimension(Dimension { year, ..dimension }))
}

/// A sum of many different quotients outgrows any exact fraction, and goes on between bounds.
fn add(work: &mut Work, total: Amount, item: &Amount) -> Outcome<Amount> {
    let long = total.low.digits() > limits::FRACTION_DIGITS / 10 && total.integer().is_none();
    let total = if long {
        total.widened(work.precision)
    } else {
        total
    };
    work.calculate(&total, Operator::Add, item)
}

/// The sum of the products of two lists' distances from their means.
fn spread(work: &mut Work, xs: &List, ys: &List) -> Outcome<Amount> {
    let [x, y] = [total(work, xs)?, total(work, ys)?]
        .map(|total| total.with_dimension(Dimension::default()));
    let of_totals = work.calculate(&x, Operator::Multiply, &y)?;
    let of_means = work.calculate(&of_totals, Operator::Divide, &Amount::whole(xs.len()))?;
    let products = products(work, xs, ys)?.with_dimension(Dimension::default());
    work.calculate(&products, Operator::Subtract, &of_means)
}

fn products(work: &mut Work, xs: &List, ys: &List) -> Outcome<Amount> {
    let add_product =
        |total: i128, (&x, &y): (&i64, &i64)| total.checked_add(i128::from(x) * i128::from(y));
    if let Some((xs, ys)) = xs.digits().zip(ys.digits())
        && let Some(total) = xs.values.iter().zip(&*ys.values).try_fold(0, add_product)
    {
        return Ok(Amount::scaled(
            total,
            xs.scale + ys.scale,
            Dimension::default(),
        ));
    }
    let mut products = Vec::with_capacity(xs.len());
    for at in 0..xs.len() {
        products.push(Arc::new(work.calculate(
            &*number_at(xs, at)?,
            Operator::Multiply,
            &*number_at(ys, at)?,
        )?));
    }
    add_up(work, products)
}

fn average(work: &mut Work, items: &List) -> Outcome<Amount> {
    let total = total(work, items)?;
    let mean = work.calculate(&total, Operator::Divide, &Amount::whole(items.len()))?;
    Ok(mean.with_dimension(total.dimension))
}

/// The value this share of the way through the sorted items, between its two neighbours: R's type 7.
fn at_share(work: &mut Work, items: &List, share: &Amount) -> Outcome {
    let place = work.calculate(share, Operator::Multiply, &Amount::whole(items.len() - 1))?;
    let whole = place.stepped(num_rational::BigRational::floor)?;
    let beyond = work.calculate(&place, Operator::Subtract, &whole)?;
    items.get(0).amount()?;
    let keys = keys(items, Purpose::Rank)?;
    let mut arranged = keys.to_vec();
    let before = whole.integer().and_then(ToPrimitive::to_usize).unwrap_or(0);
    if IN_BROWSER {
        light::sort(&mut arranged, i64::cmp);
    } else {
        arranged.select_nth_unstable(before);
    }
    let low = arranged[before];
    let high = arranged[before + 1..].iter().copied().min().unwrap_or(low);
    let [low, high] = [low, high].map(|key| keys.iter().position(|known| *known == key));
    let (low, high) = (
        items.get(low.unwrap_or(0)).amount()?,
        items.get(high.unwrap_or(0)).amount()?,
    );
    let gap = work.calculate(&high, Operator::Subtract, &low)?;
    let step = work.calculate(&gap, Operator::Multiply, &beyond)?;
    let between = work.calculate(&low, Operator::Add, &step)?;
    Ok(between
        .with_dimension(Dimension {
            direction: None,
            ..low.dimension.clone()
        })
        .into())
}

fn place_of_best<T: Ord>(values: &[T], largest: bool) -> usize {
    let best = if largest {
        values.iter().max()
    } else {
        values.iter().min()
    };
    values
        .iter()
        .position(|value| Some(value) == best)
        .unwrap_or(0)
}

fn best_of(items: &List, largest: bool) -> Result<Datum, Diagnostic> {
    let different = items.repeats().map(|(different, _)| different);
    let better = |best: Datum, item: Datum| {
        let found = order(&item, &best, Purpose::Rank)?;
        Ok(if found.is_ne() && found.is_gt() == largest {
            item
        } else {
            best
        })
    };
    (different.as_ref().unwrap_or(items).iter()).try_fold(items.get(0), better)
}

fn number_at(items: &List, at: usize) -> Result<Arc<Amount>, Diagnostic> {
    let item = items.get(at);
    item.amount().map_err(|mut error| {
        if item.cell().is_none() {
            error.message = message!("item {at}: {}", error.message);
        }
        match item.kind() {
            Type::Map => error.hint("name a column of the rows, as in `sum(rows.name)`"),
            _ => error,
        }
    })
}
