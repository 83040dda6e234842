//! Refuses claims that could not be false.

use super::syntax::{head, is_row, uses_row, walk};
use super::{Expr, Formula, Node, Operator};
use crate::diagnostic::Diagnostic;

pub fn refuse_vacuous(formula: &Formula) -> Result<(), Diagnostic> {
    if !reads(&formula.expression) {
        let error = formula.error(
            &formula.expression.range,
            "this reads no verifier, so it verifies nothing",
        );
        return Err(
            error.hint("name a verifier's value, or mark a plain number as [..]{literal=\"why\"}")
        );
    }
    inspect(formula, &formula.expression)
}

fn reads(expression: &Expr) -> bool {
    let mut named = false;
    walk(expression, &mut |part| {
        named |= head(part).is_some_and(|word| !is_row(word));
    });
    named || uses_row(expression)
}

fn inspect(formula: &Formula, expression: &Expr) -> Result<(), Diagnostic> {
    let compares = match &expression.kind {
        Node::Binary(operator, _) => operator.compares(),
        Node::Call(name, _) => name == "approx",
        _ => false,
    };
    if compares && matches!(expression.children(), [left, right, ..] if same(left, right)) {
        return Err(formula
            .error(&expression.range, "this compares a thing with itself")
            .hint("compare it with what the sentence claims"));
    }
    let cancels = match &expression.kind {
        Node::Binary(Operator::Subtract | Operator::Divide, sides) => same(&sides[0], &sides[1]),
        Node::Binary(Operator::Multiply, sides) => sides
            .iter()
            .any(|side| side.kind == Node::Constant(0.into())),
        Node::Call(name, arguments) if name == "if" => {
            matches!(&arguments[..], [_, then, otherwise] if same(then, otherwise))
        }
        _ => false,
    };
    if cancels && reads(expression) {
        return Err(formula
            .error(
                &expression.range,
                "this comes to the same whatever the verifier gives",
            )
            .hint("remove it"));
    }
    let tests = match &expression.kind {
        Node::Binary(Operator::And | Operator::Or, sides) => &sides[..],
        Node::Call(name, arguments) if name == "if" => &arguments[..arguments.len().min(1)],
        _ => &[],
    };
    if let Some(constant) = tests.iter().find(|test| !reads(test)) {
        return Err(formula
            .error(
                &constant.range,
                "this part reads no verifier, so it verifies nothing",
            )
            .hint("remove it"));
    }
    expression
        .children()
        .iter()
        .try_for_each(|child| inspect(formula, child))
}

/// Equal, but perhaps for the order of a sum or a product.
fn same(left: &Expr, right: &Expr) -> bool {
    match (&left.kind, &right.kind) {
        (Node::Binary(a @ (Operator::Add | Operator::Multiply), x), Node::Binary(b, y))
            if a == b =>
        {
            x == y || (x[0] == y[1] && x[1] == y[0])
        }
        _ => left == right,
    }
}
