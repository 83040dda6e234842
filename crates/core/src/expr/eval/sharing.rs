//! Knows work that has been done before, for another row, cell or page.
//!
//! Work is the same if it is written alike, with the same definitions, and selects its rows by the same values.
//! So `sum(d.where(row.region == town.region).n)` is done once for each region, however many towns ask.

use std::fmt::Write;
use std::sync::Arc;

use super::datum::Datum;
use super::dimension::Dimension;
use super::memo::Shared;
use super::run::{Job, Run, address};
use super::work::Outcome;
use crate::expr::syntax::{PerRow, any_outer_row, arrow, head, is_row, per_row, uses_row, walk};
use crate::expr::{Expr, Node, Operator, ROW};
use crate::value::{Type, Value};

/// Less work than this is done again rather than kept.
const WORTH_KEEPING: usize = 64;

/// Text that only the same work has in common.
pub(super) struct Key {
    pub text: String,
    /// The values that select rows. The work is given them, so that it reads no cell of the row that asked first.
    selecting: Vec<(usize, Datum)>,
    /// The definitions that are written out in it.
    definitions: Vec<String>,
    /// It needs a row from outside in some other way, and so cannot be shared.
    is_open: bool,
}

/// Where a part of an expression stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Value,
    /// In the test of a `where`.
    Test,
    /// In a branch of `if`, which may never be evaluated.
    Branch,
}

/// Does the job, unless it has been done for an expression that says the same.
pub(super) fn share<'a>(
    run: &mut Run<'a>,
    expression: &Expr,
    purpose: &str,
    job: Job<'_, 'a>,
) -> Outcome {
    if uses_row(expression) && !selects(expression) {
        return job(run);
    }
    let mut key = Key::new(run, purpose);
    key.add(run, expression, None)?;
    if key.is_open {
        job(run)
    } else {
        key.share(run, job)
    }
}

fn selects(expression: &Expr) -> bool {
    let mut found = false;
    walk(expression, &mut |part| {
        found |= matches!(&part.kind, Node::Call(name, _) if name == "where");
    });
    found
}

impl Key {
    pub fn new(run: &Run, purpose: &str) -> Self {
        Self {
            text: format!("{purpose} {} ", run.work.precision),
            selecting: Vec::new(),
            definitions: Vec::new(),
            is_open: false,
        }
    }

    /// Adds an expression, within which `row` may name a row.
    pub fn add(&mut self, run: &mut Run, expression: &Expr, row: Option<&str>) -> Outcome<()> {
        self.write(run, expression, &mut Vec::from_iter(row), Place::Value)
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Each piece of shared work has a budget of its own, so it does not matter which page asks first.
    pub fn share<'a>(self, run: &mut Run<'a>, job: Job<'_, 'a>) -> Outcome {
        let memo = run.evaluator.memo;
        let shared = match memo.get(&self.text) {
            Some(shared) => shared,
            None => {
                let mut own = Run::new(run.evaluator, run.span, run.work.precision);
                own.selecting = self.selecting;
                own.outer_row = run
                    .scope
                    .last()
                    .map(|it| &it.row)
                    .or(run.outer_row.as_ref())
                    .cloned();
                let datum = job(&mut own)?;
                let mut work = own.work;
                work.compact();
                run.work.steps += work.steps;
                let shared = Arc::new(Shared {
                    datum,
                    trace: work.trace,
                    counted: work.counted,
                });
                if work.steps >= WORTH_KEEPING {
                    memo.put(self.text, shared.clone());
                }
                shared
            }
        };
        run.work.trace.join(&shared.trace);
        run.work.counted.extend_from_slice(&shared.counted);
        Ok(shared.datum.clone())
    }

    /// `inner` holds the names of the rows that the work goes through itself.
    fn write<'e>(
        &mut self,
        run: &mut Run,
        expression: &'e Expr,
        inner: &mut Vec<&'e str>,
        place: Place,
    ) -> Outcome<()> {
        self.write_head(expression);
        self.write_definition(run, expression, place)?;
        let (outer, parts) = (inner.len(), expression.children());
        inner.extend(arrow(expression).into_iter().flat_map(|(names, _)| names));
        self.is_open |= matches!(&expression.kind, Node::Name(root, _) if is_row(root) && !inner.contains(&&**root));
        for (at, part) in parts.iter().enumerate() {
            if let Some((_, value)) = run
                .selecting
                .iter()
                .find(|(known, _)| *known == address(part))
            {
                self.write_value(part, value.clone());
                continue;
            }
            let mut within = place;
            match &expression.kind {
                Node::Call(name, _) if name == "if" && at > 0 => within = Place::Branch,
                Node::Call(name, _) if per_row(name) && at == 1 => {
                    inner.extend((PerRow::of(part).name == ROW).then_some(ROW));
                    if name == "where" && place != Place::Branch {
                        within = Place::Test;
                    }
                }
                Node::Binary(Operator::Equal, _) if place == Place::Test => {
                    let varies = |side| any_outer_row(side, &mut |root, _| inner.contains(&root));
                    if !varies(part) && varies(&parts[1 - at]) && self.write_selector(run, part)? {
                        continue;
                    }
                }
                _ => {}
            }
            self.write(run, part, inner, within)?;
        }
        inner.truncate(outer);
        self.text.push(')');
        Ok(())
    }

    fn write_head(&mut self, expression: &Expr) {
        let out = &mut self.text;
        // Writing to a string cannot fail.
        let _ = match &expression.kind {
            Node::Constant(Value::Text(text)) => write!(out, "'{}'{text}(", text.len()),
            Node::Constant(other) => write!(out, "#{other}("),
            Node::Name(root, _) => write!(out, "${root}("),
            Node::Call(name, _) => write!(out, "&{name}("),
            Node::List(_) => write!(out, "[("),
            Node::Negate(_) => write!(out, "-("),
            Node::Not(_) => write!(out, "!("),
            Node::Binary(operator, _) => write!(out, "%{}(", *operator as u8),
        };
    }

    fn write_definition(&mut self, run: &mut Run, expression: &Expr, place: Place) -> Outcome<()> {
        let definitions = run.evaluator.definitions;
        let bound = head(expression).and_then(|name| definitions.get(name));
        let Some(definition) = bound
            .filter(|it| it.depth.is_some())
            .map(|it| &it.definition)
        else {
            return Ok(());
        };
        if self.definitions.contains(&definition.name) {
            return Ok(());
        }
        self.definitions.push(definition.name.clone());
        self.text.push('=');
        let place = if place == Place::Branch {
            place
        } else {
            Place::Value
        };
        let formula = &definition.formula;
        run.at(&formula.span, |run| {
            self.write(run, &formula.expression, &mut Vec::new(), place)
        })
    }

    /// Writes the value of an expression that selects rows, if it is a plain one that was not simply typed.
    fn write_selector(&mut self, run: &mut Run, selector: &Expr) -> Outcome<bool> {
        let definitions = run.evaluator.definitions;
        // A bare word that means nothing is better explained where the rows are at hand.
        let is_stray = matches!(&selector.kind, Node::Name(root, steps)
            if steps.is_empty() && !is_row(root) && definitions.get(root).is_none());
        if is_stray || definitions.is_constant(selector) {
            return Ok(false);
        }
        let datum = run.testing(|run| run.operand(selector))?;
        let is_plain = |dimension: &Dimension| dimension.of_total() == Dimension::default();
        let value = match (datum.as_amount(), datum.text()) {
            _ if datum.unfit().is_some() => return Ok(false),
            (Some(amount), _) if amount.high.is_none() && is_plain(&amount.dimension) => {
                Datum::Number(amount)
            }
            (None, Some(text)) if datum.kind() == Type::Text => Datum::Text(text.into()),
            _ => return Ok(false),
        };
        self.write_value(selector, value);
        Ok(true)
    }

    fn write_value(&mut self, selector: &Expr, value: Datum) {
        self.text.push('?');
        self.write_head(&Expr {
            kind: Node::Constant(value.to_value()),
            range: 0..0,
        });
        self.selecting.push((address(selector), value));
    }
}
