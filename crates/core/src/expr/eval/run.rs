//! One evaluation: its operators, its `row`, what it may reuse, and how much work it may do.

use std::sync::Arc;

use super::amount::{Amount, Measure};
use super::compare::{Purpose, equal, order};
use super::datum::Datum;
use super::list::{List, Store, count_within};
use super::trace::{Manner, Trace};
use super::{Answer, Evaluator};
use crate::diagnostic::Diagnostic;
use crate::expr::syntax::{fingerprint, uses_row};
use crate::expr::{Expr, Failure, Kind, Operator};
use crate::source::Span;
use crate::table::Unit;
use crate::value::{Number, Value};

/// Steps within the rows of a query, or values in a result, that any input allows.
const BUDGET: usize = 1_000_000;
/// More of them for each value in the largest input.
const BUDGET_PER_VALUE: usize = 16;
/// Less work than this is done again rather than kept.
const WORTH_KEEPING: usize = 64;

pub(super) type Outcome<T = Datum> = Result<T, Failure>;

pub(super) struct Run<'a> {
    pub evaluator: &'a Evaluator<'a>,
    /// Where the formula or the definition was typed.
    pub span: &'a Span,
    /// Digits to which irrational numbers are worked out.
    pub precision: usize,
    pub row: Option<Datum>,
    /// A row of the query around this evaluation, for hints.
    pub outer_row: Option<Datum>,
    /// Set while a query goes through its rows.
    pub looping: bool,
    pub manner: Manner,
    pub trace: Trace,
    /// What is the same for every row, by its expression's address and its purpose.
    hoisted: Vec<((usize, &'static str), Datum)>,
    work: usize,
    work_in_loops: usize,
}

impl<'a> Run<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, span: &'a Span, precision: usize) -> Self {
        Self {
            evaluator,
            span,
            precision,
            row: None,
            outer_row: None,
            looping: false,
            manner: Manner::default(),
            trace: Trace::default(),
            hoisted: Vec::new(),
            work: 0,
            work_in_loops: 0,
        }
    }

    pub fn eval(&mut self, expression: &Expr) -> Outcome {
        self.work += 1;
        let call = matches!(expression.kind, Kind::Call(..));
        let outcome = if (self.looping || call) && !uses_row(expression) {
            self.once(expression, "", &|run| run.compute(expression))
        } else {
            self.compute(expression)
        };
        self.placed(outcome, expression)
    }

    /// Evaluates something that is computed with, so that its rows count as used.
    pub fn operand(&mut self, expression: &Expr) -> Outcome {
        let datum = self.eval(expression)?;
        self.trace.note(&datum, &self.manner);
        Ok(datum)
    }

    /// Evaluates something that may be printed as it is, and marks it if the author typed it.
    pub fn passed_on(&mut self, expression: &Expr) -> Outcome {
        let datum = self.eval(expression)?;
        let typed = self.evaluator.definitions.is_constant(expression);
        Ok(if typed {
            Datum::Typed(Arc::new(datum))
        } else {
            datum
        })
    }

    /// Gives a problem that has no place yet that of `expression`.
    pub fn placed<T>(&self, outcome: Outcome<T>, expression: &Expr) -> Outcome<T> {
        outcome.map_err(|failure| match failure {
            Failure::Problem(problem) if problem.span.is_none() => {
                problem.at(&self.span.part(expression.range.clone())).into()
            }
            other => other,
        })
    }

    /// Does work that needs no `row` once for all rows, cells and pages.
    pub fn once(
        &mut self,
        expression: &Expr,
        purpose: &'static str,
        work: &dyn Fn(&mut Self) -> Outcome,
    ) -> Outcome {
        let address = (std::ptr::from_ref(expression) as usize, purpose);
        if let Some((_, datum)) = self.hoisted.iter().find(|(known, _)| *known == address) {
            return Ok(datum.clone());
        }
        let datum = self.shared(self.key(expression, purpose), self.span, work)?;
        if self.looping {
            if datum.is_single() {
                self.trace.note(&datum, &Manner::default());
            }
            self.hoisted.push((address, datum.clone()));
        }
        Ok(datum)
    }

    /// The same text for expressions that say the same, with the same definitions.
    pub fn key(&self, expression: &Expr, purpose: &str) -> String {
        let mut key = format!("{purpose} {} ", self.precision);
        fingerprint(expression, &mut key);
        for definition in self.evaluator.definitions.needed_by(expression) {
            key.push_str(&definition.name);
            fingerprint(&definition.formula.expression, &mut key);
        }
        key
    }

    /// Each piece of shared work has a budget of its own, so it does not matter which page asks first.
    pub fn shared(
        &mut self,
        key: String,
        span: &'a Span,
        work: &dyn Fn(&mut Self) -> Outcome,
    ) -> Outcome {
        let memo = self.evaluator.memo;
        if let Some(kept) = memo.get(&key) {
            self.trace.join(&kept.trace);
            return Ok(kept.datum.clone());
        }
        let mut run = Self::new(self.evaluator, span, self.precision);
        run.outer_row = self.row.clone().or_else(|| self.outer_row.clone());
        let datum = work(&mut run)?;
        run.trace.compact();
        self.trace.join(&run.trace);
        self.work += run.work;
        if run.work >= WORTH_KEEPING {
            let (datum, trace) = (datum.clone(), run.trace);
            memo.put(key, Answer { datum, trace });
        }
        Ok(datum)
    }

    /// Going through an input once is never too much. Doing so for each row of another may be.
    pub fn spend(&mut self, steps: usize) -> Outcome<()> {
        self.work = self.work.saturating_add(steps);
        if self.looping {
            self.work_in_loops = self.work_in_loops.saturating_add(steps);
        }
        if self.work_in_loops > self.budget() {
            return Err(too_much());
        }
        Ok(())
    }

    pub fn spend_on(&mut self, list: &List) -> Outcome<()> {
        self.trace.size = (self.trace.size).max(list.table().map_or(0, |table| table.len()));
        let by_column = !matches!(list.store, Store::Items(_));
        self.spend(list.len().div_ceil(if by_column { 4 } else { 1 }))
    }

    /// Lists share their items, so one that is small to make can be too large to use.
    pub fn refuse_huge(&mut self, list: List) -> Outcome {
        let (datum, mut left) = (Datum::List(list), self.budget());
        count_within(&datum, &mut left).ok_or_else(too_much)?;
        self.spend((self.budget() - left) / 4)?;
        Ok(datum)
    }

    pub fn calculate(&mut self, a: &Amount, operator: Operator, b: &Amount) -> Outcome<Amount> {
        let result = a.apply(operator, b, self.precision)?;
        let digits = [a, b, &result].map(|amount| amount.low.digits());
        self.spend((digits.into_iter().max().unwrap_or(0) / 20).pow(2) / 4)?;
        Ok(result)
    }

    /// `share > 40` is seldom meant, since 40% computes as 0.40.
    pub fn doubt_share(&mut self, measure: &Measure, other: &Expr) {
        if let (Measure::Of(Unit::Percent), Kind::Constant(Value::Number(typed))) =
            (measure, &other.kind)
            && *typed >= Number::integer(5)
        {
            let message = format!("this compares a percentage with {}%", typed.shift(2));
            let hint = format!("{typed}% computes as {}", typed.shift(-2));
            (self.trace).warn(Diagnostic::error(message).hint(hint).warning());
        }
    }

    fn budget(&self) -> usize {
        BUDGET.saturating_add(self.trace.size.saturating_mul(BUDGET_PER_VALUE))
    }

    fn compute(&mut self, expression: &Expr) -> Outcome {
        match &expression.kind {
            Kind::Constant(value) => Ok(value.into()),
            Kind::Name(root, steps) => self.name(expression, root, steps),
            Kind::Call(name, arguments) => self.call(name, arguments),
            Kind::List(items) => {
                let items = items.iter().map(|item| self.passed_on(item));
                let list = List::of(items.collect::<Result<_, _>>()?);
                self.refuse_huge(list)
            }
            Kind::Negate(inner) => {
                let inner = self.operand(inner)?.amount()?;
                Ok((self.calculate(&Amount::whole(0), Operator::Subtract, &inner)?).into())
            }
            Kind::Not(inner) => Ok(Datum::Bool(!self.operand(inner)?.truth()?)),
            Kind::Binary(operator, sides) => self.binary(*operator, sides),
        }
    }

    /// Both sides of `and` and `or` are evaluated, so that a misspelt name cannot hide in one.
    fn binary(&mut self, operator: Operator, sides: &[Expr; 2]) -> Outcome {
        let (left, right) = (self.operand(&sides[0])?, self.operand(&sides[1])?);
        for (side, other) in [(&left, &sides[1]), (&right, &sides[0])] {
            if let Datum::List(list) = side.bare() {
                self.spend(list.len())?;
            } else if let Some(amount) = operator.compares().then(|| side.as_amount()).flatten() {
                self.doubt_share(&amount.measure, other);
            }
        }
        Ok(Datum::Bool(match operator {
            Operator::And => left.truth()? & right.truth()?,
            Operator::Or => left.truth()? | right.truth()?,
            Operator::Equal => equal(&left, &right)?,
            Operator::Unequal => !equal(&left, &right)?,
            _ if operator.compares() => holds(operator, order(&left, &right, Purpose::Rank)?),
            _ => {
                let (left, right) = (number(&left)?, number(&right)?);
                return Ok(self.calculate(&left, operator, &right)?.into());
            }
        }))
    }
}

/// Whether a comparison holds of two values in this order.
#[inline]
pub(super) fn holds(operator: Operator, order: std::cmp::Ordering) -> bool {
    match operator {
        Operator::Equal => order.is_eq(),
        Operator::Less => order.is_lt(),
        Operator::AtMost => order.is_le(),
        Operator::Greater => order.is_gt(),
        Operator::AtLeast => order.is_ge(),
        _ => order.is_ne(),
    }
}

fn number(datum: &Datum) -> Result<Arc<Amount>, Diagnostic> {
    datum.amount().map_err(|error| match datum.kind() {
        "a list" => error.hint("to compute with each row, write `rows.each(row.a * row.b)`"),
        "a date" => error.hint("`days(from, to)` counts the days between two dates"),
        _ => error,
    })
}

fn too_much() -> Failure {
    Diagnostic::error("this query multiplies rows beyond the limit on its work")
        .hint("group the rows instead of going through them for each row, or let a command verifier work it out")
        .into()
}
