//! A formula with its definitions in place of their names, in which they can hide nothing.

use super::Definitions;
use crate::diagnostic::Diagnostic;
use crate::expr::{Expr, Formula, INDEX, Kind, refuse_vacuous};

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

    /// What is written out takes the place of the name that stood for it.
    fn write_out(&self, expression: &mut Expr, left: &mut usize) {
        if let Kind::Name(root, steps) = &mut expression.kind
            && let Some(bound) = self.get(root).filter(|bound| bound.depth.is_some())
        {
            let mut meant = bound.definition.formula.expression.clone();
            *left = left.saturating_sub(relocate(&mut meant, &expression.range));
            if *left == 0 {
                return;
            }
            let mut steps = std::mem::take(steps);
            match &mut meant.kind {
                Kind::Name(_, first) => first.append(&mut steps),
                _ if steps.is_empty() => {}
                _ => {
                    steps.insert(0, meant.clone());
                    meant.kind = Kind::Call(INDEX.into(), steps);
                }
            }
            *expression = meant;
            return self.write_out(expression, left);
        }
        for part in parts_mut(expression) {
            self.write_out(part, left);
        }
    }
}

/// Gives the number of parts.
fn relocate(expression: &mut Expr, range: &std::ops::Range<usize>) -> usize {
    expression.range = range.clone();
    let parts = parts_mut(expression).iter_mut();
    1 + parts.map(|part| relocate(part, range)).sum::<usize>()
}

fn parts_mut(expression: &mut Expr) -> &mut [Expr] {
    match &mut expression.kind {
        Kind::Constant(_) => &mut [],
        Kind::Name(_, parts) | Kind::List(parts) | Kind::Call(_, parts) => parts,
        Kind::Negate(inner) | Kind::Not(inner) => std::slice::from_mut(inner),
        Kind::Binary(_, sides) => &mut sides[..],
    }
}
