//! Functions of single values.

use num_traits::{Signed, ToPrimitive, Zero};

use super::amount::Amount;
use super::datum::Datum;
use super::dimension::Dimension;
use super::work::{Outcome, Work};
use crate::date::Date;
use crate::diagnostic::Diagnostic;
use crate::expr::Operator;
use crate::quantity::Unit;
use crate::value::Number;

/// The most places that `round` takes, and the highest root.
const MOST: i64 = 1_000;

pub(super) fn approx(work: &mut Work, of: &[Datum]) -> Outcome {
    let (a, b) = (work.amount(&of[0])?, work.amount(&of[1])?);
    let gap = work.calculate(&a, Operator::Subtract, &b)?.abs()?;
    Ok(Datum::Bool(gap.order(&work.amount(&of[2])?)?.is_le()))
}

pub(super) fn change(work: &mut Work, of: &[Datum]) -> Outcome {
    let (from, to) = (work.amount(&of[0])?, work.amount(&of[1])?);
    if !from.low.ratio().is_positive() {
        let start = if from.low.ratio().is_zero() {
            "zero"
        } else {
            "a negative number"
        };
        let error = Diagnostic::error(message!("a change from {start} is no share of it"));
        return Err(error
            .hint("give the difference instead, as `to - from`")
            .into());
    }
    let difference = work.calculate(&to, Operator::Subtract, &from)?;
    let change = work.calculate(&difference, Operator::Divide, &from)?;
    let dimension = Dimension {
        unit: Unit::RATIO,
        direction: change.direction(),
        ..Dimension::default()
    };
    Ok(change.with_dimension(dimension).into())
}

pub(super) fn round(work: &mut Work, of: &[Datum]) -> Outcome {
    let number = work.amount(&of[0])?;
    let places = whole_within(work, of.get(1), 0, -MOST)?.ok_or_else(|| {
        Diagnostic::error(message!(
            "`round` takes a whole number of places from -{MOST} to {MOST}"
        ))
    })?;
    Ok(number.rounded(places)?.into())
}

pub(super) fn root(work: &mut Work, of: &[Datum]) -> Outcome {
    let number = work.amount(&of[0])?;
    let degree = whole_within(work, of.get(1), 2, 1)?.ok_or_else(|| {
        Diagnostic::error(message!("a root's `n` is a whole number from 1 to {MOST}"))
    })?;
    work.spend((degree * degree) as usize)?;
    Ok(number.root(degree as u32, work.precision)?.into())
}

/// `ln`, `log10` and `exp`.
pub(super) fn series(
    work: &mut Work,
    of: &[Datum],
    function: fn(&Amount, usize) -> Result<Amount, Diagnostic>,
) -> Outcome {
    work.spend(work.precision / 10)?;
    Ok(function(&work.amount(&of[0])?, work.precision)?.into())
}

pub(super) fn factorial(work: &mut Work, of: &[Datum]) -> Outcome {
    let count = work.amount(&of[0])?;
    let count = (count.integer().filter(|count| !count.is_negative()))
        .ok_or_else(|| Diagnostic::error("a factorial needs a whole number, zero or more"))?;
    let count = (count.to_u32()).ok_or_else(|| Diagnostic::error(Number::too_large()))?;
    let mut product = Amount::whole(1);
    for factor in 1..=count {
        work.spend(1)?;
        product = work.calculate(&product, Operator::Multiply, &Amount::whole(factor))?;
    }
    Ok(product.into())
}

pub(super) fn lower(work: &mut Work, of: &[Datum]) -> Outcome {
    work.count(&of[0]);
    let text = of[0].text().filter(|_| !of[0].is_missing());
    let text = text.ok_or_else(|| of[0].expected("text"))?;
    Ok(Datum::Text(crate::light::lower(text).into()))
}

pub(super) fn year(work: &mut Work, of: &[Datum]) -> Outcome {
    Ok(Amount::whole(date(work, &of[0])?.year())
        .with_dimension(Dimension::of_year())
        .into())
}

pub(super) fn month(work: &mut Work, of: &[Datum]) -> Outcome {
    let month = date(work, &of[0])?.month();
    Ok(Amount::whole(month.ok_or_else(|| longer(&of[0], "month"))?).into())
}

pub(super) fn quarter(work: &mut Work, of: &[Datum]) -> Outcome {
    let quarter = date(work, &of[0])?.quarter();
    Ok(Amount::whole(quarter.ok_or_else(|| longer(&of[0], "quarter"))?).into())
}

pub(super) fn days(work: &mut Work, of: &[Datum]) -> Outcome {
    let mut day = |datum| {
        let date = date(work, datum)?;
        Outcome::Ok(
            date.day()
                .map(|_| date)
                .ok_or_else(|| longer(datum, "day"))?,
        )
    };
    Ok(Amount::whole(day(&of[0])?.days_until(day(&of[1])?)).into())
}

fn longer(date: &Datum, period: &str) -> Diagnostic {
    date.blamed(Diagnostic::error(message!(
        "{} is longer than a {period}",
        date.brief()
    )))
}

fn date(work: &mut Work, datum: &Datum) -> Outcome<Date> {
    work.count(datum);
    Ok((datum.date()).ok_or_else(|| datum.expected("a date such as \"2024-03-14\""))?)
}

/// An argument that may be left out, if it is a whole number from `least` to [`MOST`].
fn whole_within(
    work: &mut Work,
    given: Option<&Datum>,
    default: i64,
    least: i64,
) -> Outcome<Option<i64>> {
    let whole = match given {
        Some(given) => work.amount(given)?.integer().and_then(ToPrimitive::to_i64),
        None => Some(default),
    };
    Ok(whole.filter(|whole| (least..=MOST).contains(whole)))
}
