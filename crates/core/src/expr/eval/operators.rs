//! The operators, on values of any kind.

use std::cmp::Ordering;
use std::sync::Arc;

use num_traits::Zero;

use super::amount::Amount;
use super::compare::{Purpose, equal, order};
use super::datum::Datum;
use super::dimension::{Dimension, History};
use super::work::{Outcome, Work};
use crate::diagnostic::Diagnostic;
use crate::expr::Operator;
use crate::value::{Number, Type};

pub(super) fn apply(work: &mut Work, left: &Datum, operator: Operator, right: &Datum) -> Outcome {
    for (side, other) in [(left, right), (right, left)] {
        if let Datum::List(list) = side.bare() {
            work.spend(list.len())?;
        } else if operator.compares()
            && let Datum::Number(typed) = other.bare()
            && typed.dimension.is_typed()
            && let Some(percentage) = side.as_amount()
        {
            work.doubt(|| refuse_hundredfold(&percentage, typed))?;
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

/// A cell `40%` computes as 0.40, and a cell `40` under the header `(%)` as 40. A number that is typed as the other
/// kind lies far from every cell.
pub(super) fn refuse_hundredfold(percentage: &Amount, typed: &Amount) -> Result<(), Diagnostic> {
    let Dimension { unit, history, .. } = &percentage.dimension;
    if !unit.is_percent()
        || unit.divided != 0
        || *history == History::Multiplied
        || !typed.dimension.is_typed()
    {
        return Ok(());
    }
    let (size, typed_size, one) = (percentage.abs()?.low, typed.abs()?.low, Number::integer(1));
    let typed = &typed.low;
    let (stands_for, meant) = match unit.scale {
        0 if size <= one && typed_size > one => (typed.shift(2), typed.shift(-2)),
        -2 if size >= one.shift(1) && typed_size < one && !typed.ratio().is_zero() => {
            (typed.clone(), typed.shift(2))
        }
        _ => return Ok(()),
    };
    let error = Diagnostic::error(message!("this compares a percentage with {stands_for}%"));
    let per_cent = meant.shift(i64::from(unit.scale) + 2);
    Err(error.hint(message!("{per_cent}% computes as {meant} here, so write that; if {stands_for}% is meant, compare `number(x)`")))
}

fn number(datum: &Datum) -> Result<Arc<Amount>, Diagnostic> {
    datum.amount().map_err(|error| match datum.kind() {
        Type::List => error.hint("to compute with each row, write `rows.each(row.a * row.b)`"),
        Type::Date => error.hint("`days(from, to)` counts the days between two dates"),
        _ => error,
    })
}
