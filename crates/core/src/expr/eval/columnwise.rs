//! Works out an expression for every row: by whole columns where it can, and otherwise row by row.
//!
//! Anything unusual, such as a missing value or an overflow, is left to the way that goes row by row.
//! So is everything in a reader's browser, which is spared this code.

use std::borrow::Cow;
use std::sync::Arc;

use num_traits::ToPrimitive;

use super::amount::Amount;
use super::cells::{Block, Rows};
use super::datum::Datum;
use super::list::{Digits, List, Store};
use super::operators::{holds, refuse_hundredfold};
use super::origin::Inputs;
use super::run::Run;
use super::work::Outcome;
use crate::expr::syntax::{PerRow, row_names, walk};
use crate::expr::{Expr, Failure, Node, Operator};
use crate::light::IN_BROWSER;

/// It works within [`Run::through`] these rows.
pub(super) struct Columnwise<'c, 'a> {
    run: &'c mut Run<'a>,
    rows: &'c List,
    row: PerRow<'c>,
    /// The columns that have been computed with as wholes.
    columns: Vec<usize>,
}

impl<'c, 'a> Columnwise<'c, 'a> {
    pub fn new(run: &'c mut Run<'a>, rows: &'c List, row: PerRow<'c>) -> Self {
        Self {
            run,
            rows,
            row,
            columns: Vec::new(),
        }
    }

    /// Their cells count only when the values are used.
    pub fn values(mut self, value: &Expr) -> Outcome<List> {
        if let Some(column) = self.view(value) {
            return Ok(column);
        }
        let (rows, mark) = (self.rows, self.run.work.counted.len());
        let values = if !self.row.varies(value) {
            List::of(vec![self.fixed(value)?]).pick(&vec![0; rows.len()])
        } else if let Some(digits) = self.digits(value)? {
            List::new(Store::Digits(Arc::new(digits)))
        } else if let Some(marks) = self.compared(value)? {
            let which: Vec<u32> = marks.into_iter().map(u32::from).collect();
            List::of(vec![Datum::Bool(false), Datum::Bool(true)]).pick(&which)
        } else {
            self.run.work.counted.truncate(mark);
            return self.row_by_row(value);
        };
        let mut inputs = Inputs::default();
        inputs.columns = self.columns;
        inputs.common = self.run.work.counted.split_off(mark);
        Ok(values.made_from(rows, inputs, None))
    }

    pub fn truths(&mut self, test: &Expr) -> Outcome<Vec<bool>> {
        if let Some(marks) = self.compared(test)? {
            return Ok(marks);
        }
        let values = Columnwise::new(self.run, self.rows, self.row).values(test)?;
        self.run.work.count_list(&values);
        self.run
            .placed(values.ask(|value| value.truth()).map_err(Into::into), test)
    }

    /// What depends on one column of words or dates is worked out once for each of them.
    fn row_by_row(self, value: &Expr) -> Outcome<List> {
        let sole = self
            .sole_column(value)
            .and_then(|cells| Some((cells.repeats()?, cells)));
        let (run, mut inputs) = (self.run, Inputs::default());
        let (rows, which) = match sole {
            Some(((different, which), cells)) => {
                run.work.test_list(&cells);
                if let Store::Column(_, column) = cells.store {
                    inputs.columns.push(column);
                }
                (different.over(self.rows.store.clone()), Some(which))
            }
            None => (self.rows.clone(), None),
        };
        let mut parts = 0;
        walk(value, &mut |_| parts += 1);
        run.work.spend(rows.len().saturating_mul(1 + parts / 8))?;
        let (mut values, mark) = (Vec::with_capacity(rows.len()), run.work.counted.len());
        let sole = inputs.columns.first().copied();
        for (at, row) in rows.iter().enumerate() {
            run.work.trace.reads.item(&rows, at);
            if let Some(binding) = run.scope.last_mut() {
                binding.row = row.clone();
            }
            let result = run
                .looping(|run| run.eval(value))
                .map_err(|failure| for_row(failure, &row))?;
            // One row stands for all that hold the same, so its own cell is no other's input.
            let is_own = |block: &Block| {
                sole.is_some()
                    && block.column == sole
                    && matches!(block.rows, Rows::One(row) if row as usize == rows.place(at))
                    && rows
                        .table()
                        .is_some_and(|table| Arc::ptr_eq(table, &block.table))
            };
            inputs.add_item(
                run.work
                    .counted
                    .drain(mark..)
                    .filter(|block| !is_own(block)),
            );
            values.push(result);
        }
        let values = List::of(values);
        let values = which
            .as_ref()
            .map_or(values.clone(), |which| values.pick(which));
        Ok(values.made_from(self.rows, inputs, which))
    }

    /// Evaluates a part that is the same for every row.
    fn fixed(&mut self, part: &Expr) -> Outcome {
        let datum = self.run.looping(|run| run.passed_on(part))?;
        if datum.is_single() {
            self.run.work.count(&datum);
        }
        Ok(datum)
    }

    /// `row` and `row.name` need no work at all.
    fn view(&self, value: &Expr) -> Option<List> {
        match &self.rows.store {
            _ if self.row.is_row_itself(value) => Some(self.rows.clone()),
            Store::Rows(table) => {
                let column = table.column(self.row.column(value)?).ok()??;
                Some(self.rows.over(Store::Column(table.clone(), column)))
            }
            _ => None,
        }
    }

    fn sole_column(&self, value: &Expr) -> Option<List> {
        let names = row_names(value, self.row.name);
        let first = *names.first()?;
        let cells = self
            .view(first)
            .filter(|_| names.iter().all(|name| *name == first));
        cells.filter(|cells| matches!(cells.store, Store::Column(..)))
    }

    fn compared(&mut self, test: &Expr) -> Outcome<Option<Vec<bool>>> {
        if IN_BROWSER {
            return Ok(None);
        }
        let (operator, sides) = match &test.kind {
            Node::Not(inner) => {
                return Ok(Some(
                    self.truths(inner)?.into_iter().map(|mark| !mark).collect(),
                ));
            }
            Node::Binary(operator, sides) if self.row.varies(test) => (*operator, sides),
            _ => return Ok(None),
        };
        if matches!(operator, Operator::And | Operator::Or) {
            let (left, right) = (self.truths(&sides[0])?, self.truths(&sides[1])?);
            let needed = if operator == Operator::And { 2 } else { 1 };
            let both = |(a, b)| u8::from(a) + u8::from(b) >= needed;
            return Ok(Some(left.into_iter().zip(right).map(both).collect()));
        }
        if !operator.compares() {
            return Ok(None);
        }
        let Some([left, right]) = self.both(sides)? else {
            return Ok(None);
        };
        for (cells, other) in [(&left, &right), (&right, &left)] {
            if let ([typed], true) = (&other.values[..], cells.dimension.unit.is_percent()) {
                let sizes = || cells.values.iter().map(|value| value.unsigned_abs());
                let refuse = |size: Option<u64>| {
                    refuse_hundredfold(&cells.amount(size?), &other.amount(*typed)).err()
                };
                let checked = self.run.work.doubt(|| {
                    refuse(sizes().min())
                        .and(refuse(sizes().max()))
                        .map_or(Ok(()), Err)
                });
                self.run.placed(checked, test)?;
            }
        }
        let comparable = left.dimension.after(operator, &right.dimension).is_ok();
        let compare = |a: i64, b: i64| Some(holds(operator, a.cmp(&b)));
        Ok((aligned(left, right).filter(|_| comparable))
            .and_then(|(left, right, _)| pairwise(&left, &right, compare)))
    }

    fn both(&mut self, sides: &[Expr; 2]) -> Outcome<Option<[Digits<'static>; 2]>> {
        let Some(left) = self.digits(&sides[0])? else {
            return Ok(None);
        };
        Ok(self.digits(&sides[1])?.map(|right| [left, right]))
    }

    /// One number for each row, or a single one for them all.
    fn digits(&mut self, value: &Expr) -> Outcome<Option<Digits<'static>>> {
        if IN_BROWSER {
            return Ok(None);
        }
        if !self.row.varies(value) {
            return Ok(single(&self.fixed(value)?));
        }
        if let Some(cells) = self.view(value) {
            if let Store::Column(table, column) = &cells.store {
                self.run.work.test_cells(table, *column, cells.selection());
                self.columns.push(*column);
            }
            return Ok(cells.digits().map(|digits| Digits {
                values: digits.values.into_owned().into(),
                scale: digits.scale,
                dimension: digits.dimension,
            }));
        }
        Ok(match &value.kind {
            Node::Binary(
                operator @ (Operator::Add | Operator::Subtract | Operator::Multiply),
                sides,
            ) => (self.both(sides)?).and_then(|[left, right]| combined(left, *operator, right)),
            // To divide by 1000 or by 8 is to multiply by a decimal.
            Node::Binary(Operator::Divide, sides) if !self.row.varies(&sides[1]) => {
                let by = self.fixed(&sides[1])?.as_amount();
                let both = self.digits(&sides[0])?.zip(by);
                both.and_then(|(left, by)| {
                    let dimension = left.dimension.after(Operator::Divide, &by.dimension).ok()?;
                    let inverse =
                        Amount::whole(1).apply(Operator::Divide, &by, self.run.work.precision);
                    let product =
                        combined(left, Operator::Multiply, single(&inverse.ok()?.into())?)?;
                    Some(Digits {
                        dimension,
                        ..product
                    })
                })
            }
            Node::Negate(inner) => self.digits(inner)?.and_then(|digits| {
                let values = pairwise(&[0], &digits.values, i64::checked_sub)?.into();
                let dimension = digits.dimension.of_total();
                Some(Digits {
                    values,
                    dimension,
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
                .hint(message!("this is for the row {}", row.label()))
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
        dimension: amount.dimension.clone(),
    })
}

fn combined(left: Digits, operator: Operator, right: Digits) -> Option<Digits<'static>> {
    let dimension = left.dimension.after(operator, &right.dimension).ok()?;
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
        dimension,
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
