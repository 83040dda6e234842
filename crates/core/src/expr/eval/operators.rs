//! The operators, on values of any kind.

use std::cmp::Ordering;
use std::sync::Arc;

use num_traits::Signed;

use super::amount::Amount;
use super::compare::{Purpose, equal, order};
use super::datum::Datum;
use super::dimension::Dimension;
use super::work::{Outcome, Work};
use crate::diagnostic::Diagnostic;
use crate::expr::Operator;

pub(super) fn apply(work: &mut Work, left: &Datum, operator: Operator, right: &Datum) -> Outcome {
    for (side, other) in [(left, right), (right, left)] {
        if let Datum::List(list) = side.bare() {
            work.spend(list.len())?;
        } else if operator.compares()
            && let Datum::Number(typed) = other.bare()
            && is_no_share(typed)
            && let Some(share) = side.as_amount().filter(|it| !exceeds_all(it))
        {
            work.doubt(|| refuse_per_cent(&share.dimension, typed))?;
        }
    }
    Ok(Datum::Bool(match operator {
        Operator::And => left.truth()? & right.truth()?,
        Operator::Or => left.truth()? | right.truth()?,
        Operator::Equal => equal(left, right)?,
        Operator::Unequal => !equal(left, right)?,
        _ if operator.compares() => holds(operator, order(left, right, Purpose::Compare)?),
        _ => {
            return Ok(work
                .calculate(&*number(left)?, operator, &*number(right)?)?
                .into());
        }
    }))
}

/// Whether a comparison holds of two values in this order.
#[inline]
pub(super) fn holds(operator: Operator, order: Ordering) -> bool {
    match operator {
        Operator::Equal => order.is_eq(),
        Operator::Less => order.is_lt(),
        Operator::AtMost => order.is_le(),
        Operator::Greater => order.is_gt(),
        Operator::AtLeast => order.is_ge(),
        _ => order.is_ne(),
    }
}

/// `share > 40` is not meant of shares that stay within 100%, since 40% computes as 0.40.
pub(super) fn refuse_per_cent(share: &Dimension, typed: &Amount) -> Result<(), Diagnostic> {
    if !(share.is_share() && is_no_share(typed)) {
        return Ok(());
    }
    let typed = &typed.low;
    let error = Diagnostic::error(format!(
        "this compares a percentage with {}%",
        typed.shift(2)
    ));
    Err(error.hint(format!(
        "{typed}% computes as {}, so write that; if {}% is meant, compare `number(x)`",
        typed.shift(-2),
        typed.shift(2)
    )))
}

fn is_no_share(number: &Amount) -> bool {
    number.dimension.is_typed() && exceeds_all(number)
}

fn exceeds_all(share: &Amount) -> bool {
    share.low.ratio().numer().abs() > *share.low.ratio().denom()
}

fn number(datum: &Datum) -> Result<Arc<Amount>, Diagnostic> {
    datum.amount().map_err(|error| match datum.kind() {
        "a list" => error.hint("to compute with each row, write `rows.each(row.a * row.b)`"),
        "a date" => error.hint("`days(from, to)` counts the days between two dates"),
        _ => error,
    })
}
