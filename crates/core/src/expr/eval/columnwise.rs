//! Works out an expression for every row: by whole columns where it can, and otherwise row by row.
//!
//! Anything unusual, such as a missing value or an overflow, is left to the way that goes row by row.

use std::borrow::Cow;
use std::sync::Arc;

use num_traits::ToPrimitive;

use super::amount::{Amount, Measure};
use super::arrange::label;
use super::datum::Datum;
use super::list::{Digits, List, Store};
use super::run::{Outcome, Run, holds};
use crate::expr::syntax::{row_column, row_names, uses_row, walk};
use crate::expr::{Expr, Failure, Kind, Operator};

impl Run<'_> {
    pub fn values(&mut self, rows: &List, value: &Expr) -> Outcome<List> {
        if let Some(column) = self.view(rows, value) {
            return Ok(column);
        }
        if !uses_row(value) {
            let same = List::of(vec![self.fixed(value)?]);
            return Ok(same.pick(&vec![0; rows.len()]));
        }
        if let Some(digits) = self.digits(rows, value)? {
            return Ok(List::new(Store::Digits(Arc::new(digits))));
        }
        if let Some(marks) = self.compared(rows, value)? {
            let which: Vec<u32> = marks.into_iter().map(u32::from).collect();
            return Ok(List::of(vec![Datum::Bool(false), Datum::Bool(true)]).pick(&which));
        }
        // What depends on one column of words or dates is worked out once for each of them.
        match self
            .sole_column(rows, value)
            .and_then(|cells| cells.repeats())
        {
            Some((different, which)) => {
                let firsts = different.over(rows.store.clone());
                Ok(self.row_by_row(&firsts, value)?.pick(&which))
            }
            None => self.row_by_row(rows, value),
        }
    }

    pub fn truths(&mut self, rows: &List, test: &Expr) -> Outcome<Vec<bool>> {
        if let Some(marks) = self.compared(rows, test)? {
            return Ok(marks);
        }
        let marks = self.values(rows, test)?.ask(|value| value.truth());
        self.placed(marks.map_err(Into::into), test)
    }

    fn row_by_row(&mut self, rows: &List, value: &Expr) -> Outcome<List> {
        let mut parts = 0;
        walk(value, &mut |_| parts += 1);
        self.spend(rows.len().saturating_mul(1 + parts / 8))?;
        let looping = std::mem::replace(&mut self.looping, true);
        let of_row = |row: Datum| {
            self.row = Some(row.clone());
            self.operand(value)
                .map_err(|failure| for_row(failure, &row))
        };
        let values: Outcome<Vec<Datum>> = rows.iter().map(of_row).collect();
        self.looping = looping;
        values.map(List::of)
    }

    /// `row` and `row.name` need no work at all.
    fn view(&mut self, rows: &List, value: &Expr) -> Option<List> {
        let view = match (&value.kind, &rows.store) {
            (Kind::Name(_, steps), _) if steps.is_empty() && uses_row(value) => rows.clone(),
            (_, Store::Rows(table)) => {
                let column = table.column(row_column(value)?).ok()??;
                rows.over(Store::Column(table.clone(), column))
            }
            _ => return None,
        };
        if let Store::Column(table, column) = &view.store {
            self.trace.note_column(table, *column, &self.manner);
        }
        Some(view)
    }

    fn sole_column(&mut self, rows: &List, value: &Expr) -> Option<List> {
        let mut names = Vec::new();
        row_names(value, &mut names);
        let first = *names.first()?;
        let cells = self
            .view(rows, first)
            .filter(|_| names.iter().all(|name| *name == first));
        cells.filter(|cells| matches!(cells.store, Store::Column(..)))
    }

    fn compared(&mut self, rows: &List, test: &Expr) -> Outcome<Option<Vec<bool>>> {
        let (operator, sides) = match &test.kind {
            Kind::Not(inner) => {
                let marks = self.truths(rows, inner)?;
                return Ok(Some(marks.into_iter().map(|mark| !mark).collect()));
            }
            Kind::Binary(operator, sides) if uses_row(test) => (*operator, sides),
            _ => return Ok(None),
        };
        if matches!(operator, Operator::And | Operator::Or) {
            let (left, right) = (self.truths(rows, &sides[0])?, self.truths(rows, &sides[1])?);
            let needed = if operator == Operator::And { 2 } else { 1 };
            let both = |(a, b)| u8::from(a) + u8::from(b) >= needed;
            return Ok(Some(left.into_iter().zip(right).map(both).collect()));
        }
        if !operator.compares() {
            return Ok(None);
        }
        let Some([left, right]) = self.both(rows, sides)? else {
            return Ok(None);
        };
        self.doubt_share(&left.measure, &sides[1]);
        self.doubt_share(&right.measure, &sides[0]);
        let comparable = left.measure.after(operator, &right.measure).is_ok();
        let compare = |a: i64, b: i64| Some(holds(operator, a.cmp(&b)));
        Ok((aligned(left, right).filter(|_| comparable))
            .and_then(|(left, right, _)| pairwise(&left, &right, compare)))
    }

    fn both(&mut self, rows: &List, sides: &[Expr; 2]) -> Outcome<Option<[Digits<'static>; 2]>> {
        let Some(left) = self.digits(rows, &sides[0])? else {
            return Ok(None);
        };
        Ok(self.digits(rows, &sides[1])?.map(|right| [left, right]))
    }

    /// One number for each row, or a single one for them all.
    fn digits(&mut self, rows: &List, value: &Expr) -> Outcome<Option<Digits<'static>>> {
        if !uses_row(value) {
            return Ok(single(&self.fixed(value)?));
        }
        if let Some(column) = self.view(rows, value) {
            return Ok(column.digits().map(|digits| Digits {
                values: digits.values.into_owned().into(),
                scale: digits.scale,
                measure: digits.measure,
            }));
        }
        Ok(match &value.kind {
            Kind::Binary(
                operator @ (Operator::Add | Operator::Subtract | Operator::Multiply),
                sides,
            ) => {
                (self.both(rows, sides)?).and_then(|[left, right]| combined(left, *operator, right))
            }
            // To divide by 1000 or by 8 is to multiply by a decimal.
            Kind::Binary(Operator::Divide, sides) if !uses_row(&sides[1]) => {
                let by = self.fixed(&sides[1])?.as_amount();
                let by = by.filter(|by| by.measure == Measure::Plain);
                let inverse = by.and_then(|by| {
                    Amount::whole(1)
                        .apply(Operator::Divide, &by, self.precision)
                        .ok()
                });
                let factor = inverse.and_then(|inverse| single(&inverse.into()));
                let both = self.digits(rows, &sides[0])?.zip(factor);
                both.and_then(|(left, factor)| combined(left, Operator::Multiply, factor))
            }
            Kind::Negate(inner) => self.digits(rows, inner)?.and_then(|digits| {
                let values = pairwise(&[0], &digits.values, i64::checked_sub)?.into();
                let measure = digits.measure.of_total();
                Some(Digits {
                    values,
                    measure,
                    ..digits
                })
            }),
            _ => None,
        })
    }
}

/// Says which row it was, unless the problem shows its line already.
fn for_row(failure: Failure, row: &Datum) -> Failure {
    match failure {
        Failure::Problem(problem) if problem.related.is_none() && problem.hints.is_empty() => {
            problem
                .hint(format!("this is for the row {}", label(row)))
                .into()
        }
        other => other,
    }
}

fn single(datum: &Datum) -> Option<Digits<'static>> {
    let amount = datum.as_amount().filter(|amount| amount.high.is_none())?;
    let ratio = amount.low.ratio();
    let (above, below) = (ratio.numer().to_i64()?, ratio.denom().to_i64()?);
    let scale = (0..=18).find(|&scale| 10_i64.pow(scale) % below == 0)?;
    Some(Digits {
        values: vec![above.checked_mul(10_i64.pow(scale) / below)?].into(),
        scale,
        measure: amount.measure.clone(),
    })
}

fn combined(left: Digits, operator: Operator, right: Digits) -> Option<Digits<'static>> {
    let measure = left.measure.after(operator, &right.measure).ok()?;
    let (values, scale) = if operator == Operator::Multiply {
        let products = pairwise(&left.values, &right.values, i64::checked_mul)?;
        (products, left.scale + right.scale)
    } else {
        let (left, right, scale) = aligned(left, right)?;
        let sign = if operator == Operator::Add { 1 } else { -1 };
        let add = |a: i64, b: i64| a.checked_add(b.checked_mul(sign)?);
        (pairwise(&left, &right, add)?, scale)
    };
    let values = values.into();
    (scale < 1_000).then_some(Digits {
        values,
        scale,
        measure,
    })
}

type Values<'a> = Cow<'a, [i64]>;

/// Both sides' digits at one scale, and that scale.
fn aligned<'a>(left: Digits<'a>, right: Digits<'a>) -> Option<(Values<'a>, Values<'a>, u32)> {
    let scale = left.scale.max(right.scale);
    let padded = |side: Digits<'a>| match 10_i64.checked_pow(scale - side.scale)? {
        1 => Some(side.values),
        factor => pairwise(&side.values, &[factor], i64::checked_mul).map(Cow::Owned),
    };
    Some((padded(left)?, padded(right)?, scale))
}

/// A side with one value has it for every row.
fn pairwise<T: Default>(
    left: &[i64],
    right: &[i64],
    of: impl Fn(i64, i64) -> Option<T>,
) -> Option<Vec<T>> {
    // The loop does not stop at an overflow, which lets it run several rows at a time.
    let mut fits = true;
    let mut checked = |a, b| {
        let result = of(a, b);
        fits &= result.is_some();
        result.unwrap_or_default()
    };
    let results = match (left, right) {
        (_, &[b]) => left.iter().map(|&a| checked(a, b)).collect(),
        (&[a], _) => right.iter().map(|&b| checked(a, b)).collect(),
        _ => left
            .iter()
            .zip(right)
            .map(|(&a, &b)| checked(a, b))
            .collect(),
    };
    fits.then_some(results)
}
