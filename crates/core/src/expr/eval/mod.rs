//! Evaluates a formula, and notes what its result was worked out from.

mod amount;
mod arrange;
mod cells;
mod columnwise;
mod compare;
mod datum;
mod dimension;
mod functions;
mod index;
mod keys;
mod list;
mod listing;
mod logarithm;
mod lookup;
mod map;
mod memo;
mod names;
mod operators;
mod origin;
mod reads;
mod reshape;
mod run;
mod scalar;
mod search;
mod select;
mod selectors;
mod sharing;
mod spellings;
mod statistics;
mod totals;
mod trace;
mod unknown;
mod work;

use std::sync::Arc;

pub use cells::CellSet;
pub use datum::{CellAt, Datum};
pub(super) use dimension::{Dimension, History};
pub use functions::signature;
pub(super) use index::keys_of;
pub use list::List;
pub use listing::Listing;
pub use memo::Memo;
pub use reads::{Reads, TableRead};
pub use trace::Trace;

use super::{Definitions, Expr, Failure, Formula, Node, ROW};
use crate::table::Table;
use crate::value::{Value, Values};
use run::{Binding, Run};
use work::Work;

/// What the first word of a name means. A build and a reader's browser each have their own.
pub trait Names {
    /// `None` for an unknown verifier, `Some(None)` for one that failed.
    fn value_of(&self, verifier: &str) -> Option<Option<&Value>>;

    /// A verifier that gives a table is not asked for its value.
    fn table_of(&self, _verifier: &str) -> Option<&Arc<Table>> {
        None
    }

    fn verifiers(&self) -> Vec<&str>;
}

pub struct Evaluator<'a> {
    names: &'a dyn Names,
    definitions: &'a Definitions,
    memo: &'a Memo,
    /// Values by name that take the place of today's, as in an accepted correction. They need a [`Memo`] of their own.
    pub frozen: Option<&'a Values>,
    /// What `row` means outside any query.
    pub row: Option<Datum>,
    /// The formulas have been published, and their tables may be extracts, so nothing is doubted again.
    pub rechecking: bool,
}

#[derive(Debug, Clone)]
pub struct Answer {
    pub datum: Datum,
    pub trace: Trace,
}

impl<'a> Evaluator<'a> {
    pub fn new(names: &'a dyn Names, definitions: &'a Definitions, memo: &'a Memo) -> Self {
        Self {
            names,
            definitions,
            memo,
            frozen: None,
            row: None,
            rechecking: false,
        }
    }

    pub fn answer(&self, formula: &Formula) -> Result<Answer, Failure> {
        let (datum, mut work) = self.view(formula)?;
        work.count(&datum);
        Answer::new(datum, work, formula)
    }

    /// Holds when the formula is true; `what` names it in the message.
    pub fn check(&self, formula: &Formula, what: &str) -> Result<Answer, Failure> {
        if let Some(filter) = formula.filters.first() {
            let error = formula.error(&filter.range, message!("a {what} takes no filter"));
            return Err(error.hint("for \"or\", write `or`").into());
        }
        let (answer, whole) = (self.answer(formula)?, &formula.expression.range);
        let error = match answer.datum.truth() {
            Ok(true) => return Ok(answer),
            Ok(false) => (formula.error(whole, message!("this {what} is false")))
                .hint(message!("here {}", self.evidence(formula, &answer))),
            Err(_) => {
                let kind = answer.datum.kind();
                let message = message!("a {what} must be true or false, and this is {kind}");
                (formula.error(whole, message)).hint("compare it with something, as in `a == b`")
            }
        };
        Err(error.into())
    }

    /// Whether all of an expression was typed by the author.
    pub fn is_constant(&self, expression: &Expr) -> bool {
        self.definitions.is_constant(expression)
    }

    /// The value of a part of a formula.
    pub fn part(&self, formula: &Formula, part: &Expr) -> Result<Datum, Failure> {
        self.run(formula).eval(part)
    }

    /// The result, whose own cells are not yet counted.
    fn view(&self, formula: &Formula) -> Result<(Datum, Work), Failure> {
        let mut run = self.run(formula);
        run.work.trace.definitions = self.definitions.needed_by(&formula.expression);
        Ok((run.eval(&formula.expression)?, run.work))
    }

    fn run<'r>(&'r self, formula: &'r Formula) -> Run<'r> {
        let mut run = Run::new(self, &formula.span, super::filter::precision(formula));
        run.scope
            .extend(self.row.iter().map(|row| Binding::new(ROW, row.clone())));
        run
    }

    /// The values that a false check compared: the names that it read, or else what its queries came to.
    fn evidence(&self, formula: &Formula, answer: &Answer) -> String {
        let Trace {
            reads, definitions, ..
        } = &answer.trace;
        let mut values = Vec::new();
        let queried =
            !definitions.is_empty() || reads.names.iter().any(|(_, datum)| !datum.is_single());
        if queried && !crate::light::IN_BROWSER {
            super::syntax::walk(&formula.expression, &mut |part| {
                if !matches!(part.kind, Node::Binary(operator, _) if operator.compares()) {
                    return;
                }
                for side in part.children() {
                    if !self.definitions.is_constant(side)
                        && let Ok(datum) = self.part(formula, side)
                    {
                        let typed = formula.span.part(side.range.clone());
                        values.push(format!("{} = {}", typed.text(), datum.roughly()));
                    }
                }
            });
        }
        if values.is_empty() {
            values.extend(
                (reads.names.iter()).map(|(name, datum)| format!("{name} = {}", datum.brief())),
            );
        }
        values.join(", ")
    }
}

impl Answer {
    fn new(datum: Datum, work: Work, formula: &Formula) -> Result<Self, Failure> {
        let place = || formula.span.part(formula.expression.range.clone());
        let mut doubts = Work::new(0, work.rechecking);
        let mut trace = work.into_trace();
        for of in &trace.reads.tables {
            doubts.doubt(|| totals::refuse_read(of).map_err(|problem| problem.or_at(&place())))?;
        }
        let warnings = trace.warnings.into_iter().chain(doubts.trace.warnings);
        trace.warnings = warnings.map(|warning| warning.or_at(&place())).collect();
        Ok(Self { datum, trace })
    }
}
