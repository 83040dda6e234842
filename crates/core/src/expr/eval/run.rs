//! One evaluation: it goes through an expression, and knows what each row's name means meanwhile.

use std::sync::Arc;

use super::cells::Block;
use super::datum::Datum;
use super::list::List;
use super::work::{Outcome, Work};
use super::{Evaluator, functions, names, operators, sharing};
use crate::expr::syntax::any_outer_row;
use crate::expr::{Expr, Failure, Node};
use crate::source::Span;

pub(super) struct Run<'a> {
    pub evaluator: &'a Evaluator<'a>,
    /// Where the formula or the definition was typed.
    pub span: &'a Span,
    pub work: Work,
    /// The rows that have names here, the innermost last.
    pub scope: Vec<Binding>,
    /// The values that select rows in shared work, by the addresses of their expressions.
    pub selecting: Vec<(usize, Datum)>,
    /// A row of the query around this evaluation, for hints.
    pub outer_row: Option<Datum>,
}

pub(super) struct Binding {
    pub name: String,
    pub row: Datum,
    /// What is the same for all of its rows, by address and purpose, with the cells that it counted.
    hoisted: Vec<((usize, &'static str), Datum, Vec<Block>)>,
}

pub(super) type Job<'j, 'a> = &'j dyn Fn(&mut Run<'a>) -> Outcome;

impl Binding {
    pub fn new(name: &str, row: Datum) -> Self {
        Self {
            name: name.into(),
            row,
            hoisted: Vec::new(),
        }
    }
}

pub(super) fn address(expression: &Expr) -> usize {
    std::ptr::from_ref(expression) as usize
}

impl<'a> Run<'a> {
    pub fn new(evaluator: &'a Evaluator<'a>, span: &'a Span, precision: usize) -> Self {
        Self {
            evaluator,
            span,
            work: Work::new(precision, evaluator.rechecking),
            scope: Vec::new(),
            selecting: Vec::new(),
            outer_row: None,
        }
    }

    /// The result may be a view of cells, which count only when it is used.
    pub fn eval(&mut self, expression: &Expr) -> Outcome {
        self.work.steps += 1;
        let mut selecting = self.selecting.iter();
        if let Some((_, value)) = selecting.find(|(known, _)| *known == address(expression)) {
            return Ok(value.clone());
        }
        let outcome = if self.work.looping || matches!(expression.kind, Node::Call(..)) {
            self.once(expression, "", &|run| run.compute(expression))
        } else {
            self.compute(expression)
        };
        self.placed(outcome, expression)
    }

    /// Evaluates something that is computed with.
    pub fn operand(&mut self, expression: &Expr) -> Outcome {
        let datum = self.eval(expression)?;
        self.work.count(&datum);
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

    /// The rows that a query goes through.
    pub fn rows(&mut self, expression: &Expr) -> Outcome<List> {
        let datum = self.eval(expression)?;
        let rows = self.work.rows(&datum);
        self.placed(rows, expression)
    }

    /// Does work that only chooses or orders, so that what it reads is tested and not counted.
    pub fn testing<T>(&mut self, job: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        let mark = self.work.counted.len();
        let outcome = job(self);
        self.work.counted.truncate(mark);
        outcome
    }

    /// Does a job with `name` free to be each of the rows.
    pub fn through<T>(
        &mut self,
        rows: &List,
        name: &str,
        job: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        self.scope.push(Binding::new(
            name,
            rows.iter().next().unwrap_or(Datum::Null),
        ));
        let outcome = job(self);
        self.scope.pop();
        outcome
    }

    /// Does a job that is repeated for each row, or that is a part of one.
    pub fn looping<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let looping = std::mem::replace(&mut self.work.looping, true);
        let outcome = job(self);
        self.work.looping = looping;
        outcome
    }

    /// Does a job on expressions that were typed somewhere else.
    pub fn at<T>(&mut self, span: &'a Span, job: impl FnOnce(&mut Self) -> T) -> T {
        let span = std::mem::replace(&mut self.span, span);
        let outcome = job(self);
        self.span = span;
        outcome
    }

    pub fn row(&self, name: &str) -> Option<&Datum> {
        Some(&self.scope.iter().rfind(|it| it.name == name)?.row)
    }

    /// The text of an expression, for a message.
    pub fn typed(&self, expression: &Expr) -> &'a str {
        self.span
            .text()
            .get(expression.range.clone())
            .unwrap_or("…")
    }

    /// Gives a problem that has no place yet that of `expression`.
    pub fn placed<T>(&self, outcome: Outcome<T>, expression: &Expr) -> Outcome<T> {
        outcome.map_err(|failure| match failure {
            Failure::Problem(problem) if !crate::light::IN_BROWSER => problem
                .or_at(&self.span.part(expression.range.clone()))
                .into(),
            other => other,
        })
    }

    /// Does a job that depends on `expression` alone once for all the rows, cells and pages for which that is the same.
    pub fn once(&mut self, expression: &Expr, purpose: &'static str, job: Job<'_, 'a>) -> Outcome {
        let mut first_unused = 0;
        any_outer_row(expression, &mut |root, _| {
            let used = self.scope.iter().rposition(|it| it.name == root);
            first_unused = first_unused.max(used.map_or(usize::MAX, |at| at + 1));
            false
        });
        let id = (address(expression), purpose);
        let binding = self.scope.get(first_unused);
        if let Some((_, datum, counted)) =
            binding.and_then(|of| of.hoisted.iter().find(|it| it.0 == id))
        {
            self.work.counted.extend_from_slice(counted);
            return Ok(datum.clone());
        }
        let mark = self.work.counted.len();
        let datum = sharing::share(self, expression, purpose, job)?;
        if let Some(binding) = self
            .scope
            .get_mut(first_unused)
            .filter(|_| self.work.looping)
        {
            (binding.hoisted).push((id, datum.clone(), self.work.counted[mark..].to_vec()));
        }
        Ok(datum)
    }

    fn compute(&mut self, expression: &Expr) -> Outcome {
        match &expression.kind {
            Node::Constant(value) => Ok(Datum::typed(value)),
            Node::Name(root, steps) => names::value(self, expression, root, steps),
            Node::Call(name, arguments) => functions::call(self, expression, name, arguments),
            Node::List(items) => {
                let items = items.iter().map(|item| self.passed_on(item));
                let list = List::of(items.collect::<Result<_, _>>()?);
                self.work.refuse_huge(list)
            }
            Node::Negate(inner) => Ok(self.operand(inner)?.amount()?.negated().into()),
            Node::Not(inner) => Ok(Datum::Bool(!self.operand(inner)?.truth()?)),
            // Both sides of `and` and `or` are evaluated, so that a misspelt name cannot hide in one.
            Node::Binary(operator, sides) => {
                let (left, right) = (self.operand(&sides[0])?, self.operand(&sides[1])?);
                operators::apply(&mut self.work, &left, *operator, &right)
            }
        }
    }
}
