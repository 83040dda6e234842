//! Evaluates a formula, and notes what its result was worked out from.

mod amount;
mod arrange;
mod columnwise;
mod compare;
mod datum;
mod functions;
mod index;
mod keys;
mod list;
mod listing;
mod memo;
mod names;
mod run;
mod select;
mod selectors;
mod show;
mod spellings;
mod statistics;
mod times;
mod totals;
mod trace;

use std::sync::Arc;

pub use datum::{CellAt, Datum};
pub use listing::Listing;
pub use memo::Memo;
pub use trace::{Trace, Use};

use super::{Definitions, Failure, Formula};
use crate::table::Table;
use crate::value::{Value, Values};
use run::Run;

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
        }
    }

    pub fn answer(&self, formula: &Formula) -> Result<Answer, Failure> {
        self.view(formula).map(Answer::used)
    }

    /// Holds when the formula is true; `what` names it in the message.
    pub fn check(&self, formula: &Formula, what: &str) -> Result<Answer, Failure> {
        if let Some(filter) = formula.filters.first() {
            let error = formula.error(&filter.range, format!("a {what} takes no filter"));
            return Err(error.hint("for \"or\", write `or`").into());
        }
        let (answer, whole) = (self.answer(formula)?, &formula.expression.range);
        let error = match answer.datum.truth() {
            Ok(true) => return Ok(answer),
            Ok(false) => (formula.error(whole, format!("this {what} is false")))
                .hint(format!("here {}", self.evidence(formula, &answer))),
            Err(_) => {
                let kind = answer.datum.kind();
                let message = format!("a {what} must be true or false, and this is {kind}");
                (formula.error(whole, message)).hint("compare it with something, as in `a == b`")
            }
        };
        Err(error.into())
    }

    /// The result, whose own rows are not yet counted as used.
    fn view(&self, formula: &Formula) -> Result<Answer, Failure> {
        let definitions = self.definitions.needed_by(&formula.expression);
        let mut run = Run::new(self, &formula.span, show::precision(formula));
        run.row = self.row.clone();
        let datum = run.eval(&formula.expression)?;
        let mut trace = run.trace;
        trace.definitions = definitions;
        for warning in trace.warnings.iter_mut().filter(|it| it.span.is_none()) {
            warning.span = Some(formula.span.part(formula.expression.range.clone()));
        }
        Ok(Answer { datum, trace })
    }

    /// The values that a false check compared: the names that it read, or else what its queries came to.
    fn evidence(&self, formula: &Formula, answer: &Answer) -> String {
        let Trace {
            reads, definitions, ..
        } = &answer.trace;
        let mut said = Vec::new();
        let queried = !definitions.is_empty() || reads.iter().any(|(_, datum)| !datum.is_single());
        if queried && !crate::light::IN_BROWSER {
            super::syntax::walk(&formula.expression, &mut |part| {
                if !matches!(part.kind, super::Kind::Binary(operator, _) if operator.compares()) {
                    return;
                }
                for side in part.children() {
                    let mut run = Run::new(self, &formula.span, show::precision(formula));
                    run.row = self.row.clone();
                    if !self.definitions.is_constant(side)
                        && let Ok(datum) = run.eval(side)
                    {
                        let typed = formula.span.part(side.range.clone());
                        said.push(format!("{} = {}", typed.text(), show::roughly(&datum)));
                    }
                }
            });
        }
        if said.is_empty() {
            said.extend((reads.iter()).map(|(name, datum)| format!("{name} = {}", datum.brief())));
        }
        said.join(", ")
    }
}

impl Answer {
    fn used(mut self) -> Self {
        let manner = trace::Manner::default();
        self.trace.note(&self.datum, &manner);
        // Whole rows are handed on with all of their cells.
        let whole = match &self.datum {
            Datum::Row(table, _) | Datum::Keyed(table) => Some(table),
            Datum::List(list) if matches!(list.store, list::Store::Rows(_)) => list.table(),
            _ => None,
        };
        if let Some(table) = whole {
            self.trace.of(table).columns = table.readable_columns();
        }
        self.trace.doubt_markers();
        self
    }
}
