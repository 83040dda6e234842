//! What can be told of an expression without evaluating it.

use std::fmt::Write;

use super::{Expr, Kind};
use crate::value::Value;

/// The row that a table prints, or that a query looks at.
pub const ROW: &str = "row";

/// The call that `f(a).b[c]` is lowered to. Its arguments are the whole, then each key.
pub const INDEX: &str = "[]";

/// Whether this function works out its second argument for each `row` of its first.
pub fn per_row(function: &str) -> bool {
    matches!(
        function,
        "where" | "known" | "each" | "sort" | "group" | "largest" | "smallest"
    )
}

/// The parts in which `row` means what it means in the whole.
fn outer_parts(expression: &Expr) -> &[Expr] {
    match &expression.kind {
        Kind::Call(name, arguments) if per_row(name) => &arguments[..arguments.len().min(1)],
        _ => expression.children(),
    }
}

fn is_row(expression: &Expr) -> bool {
    matches!(&expression.kind, Kind::Name(root, _) if root == ROW)
}

/// Whether it reads a `row` that it does not bind itself.
pub(super) fn uses_row(expression: &Expr) -> bool {
    is_row(expression) || outer_parts(expression).iter().any(uses_row)
}

/// Each name that starts with such a `row`, from left to right.
pub(super) fn row_names<'e>(expression: &'e Expr, found: &mut Vec<&'e Expr>) {
    if is_row(expression) {
        found.push(expression);
    }
    for part in outer_parts(expression) {
        row_names(part, found);
    }
}

/// The `name` of a plain `row.name`.
pub(super) fn row_column(expression: &Expr) -> Option<&str> {
    match expression.children() {
        [step] if is_row(expression) => text_of(step),
        _ => None,
    }
}

pub(super) fn text_of(expression: &Expr) -> Option<&str> {
    match &expression.kind {
        Kind::Constant(Value::Text(text)) => Some(text),
        _ => None,
    }
}

/// Visits the expression and all of its parts.
pub(super) fn walk<'e>(expression: &'e Expr, visit: &mut dyn FnMut(&'e Expr)) {
    visit(expression);
    for part in expression.children() {
        walk(part, visit);
    }
}

/// Writes text that only expressions which say the same have in common.
pub(super) fn fingerprint(expression: &Expr, out: &mut String) {
    // Writing to a string cannot fail.
    let _ = match &expression.kind {
        Kind::Constant(Value::Text(text)) => write!(out, "'{}'{text}", text.len()),
        Kind::Constant(Value::Number(number)) => write!(out, "#{number}"),
        Kind::Constant(other) => write!(out, "?{}", *other == Value::Bool(true)),
        Kind::Name(root, _) => write!(out, "${root}"),
        Kind::Call(name, _) => write!(out, "@{name}"),
        Kind::List(_) => write!(out, "["),
        Kind::Negate(_) => write!(out, "-"),
        Kind::Not(_) => write!(out, "!"),
        Kind::Binary(operator, _) => write!(out, "%{}", *operator as u8),
    };
    out.push('(');
    for part in expression.children() {
        fingerprint(part, out);
    }
    out.push(')');
}
