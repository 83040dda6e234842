//! A formula with its definitions in place of their names, in which they can hide nothing.

use super::Definitions;
use crate::diagnostic::Diagnostic;
use crate::expr::syntax::{arrow, head};
use crate::expr::{Expr, Formula, Node, refuse_vacuous};

/// Definitions that double each other are written out no further than this many parts.
const WRITTEN_OUT: usize = 1_000;

impl Definitions {
    /// Refuses a claim that could not be false once its definitions are written out.
    pub fn refuse_vacuous(&self, formula: &Formula) -> Result<(), Diagnostic> {
        if self.needed_by(&formula.expression).is_empty() {
            return Ok(());
        }
        let mut whole = formula.clone();
        self.write_out(&mut whole.expression, &mut { WRITTEN_OUT });
        refuse_vacuous(&whole)
    }

    /// What is written out takes the place of the name or the call that stood for it.
    fn write_out(&self, expression: &mut Expr, left: &mut usize) {
        let bound = head(expression).and_then(|word| self.get(word));
        let Some(bound) = bound.filter(|bound| bound.depth.is_some()) else {
            return (expression.children_mut().iter_mut())
                .for_each(|part| self.write_out(part, left));
        };
        let (meaning, given) = (&bound.definition.formula.expression, expression.children());
        let mut meant = match (&expression.kind, arrow(meaning)) {
            (Node::Name(..), None) => meaning.indexed(given),
            (Node::Call(..), Some((names, body))) => body.given(&Vec::from_iter(names.zip(given))),
            // Its evaluation says what is wrong.
            _ => return,
        };
        *left = left.saturating_sub(relocate(&mut meant, &expression.range));
        if *left > 0 {
            *expression = meant;
            self.write_out(expression, left);
        }
    }
}

/// Gives the number of parts.
fn relocate(expression: &mut Expr, range: &std::ops::Range<usize>) -> usize {
    expression.range = range.clone();
    let parts = expression.children_mut().iter_mut();
    1 + parts.map(|part| relocate(part, range)).sum::<usize>()
}
