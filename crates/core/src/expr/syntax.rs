//! What can be told of an expression without evaluating it.

use super::{Expr, Node};
use crate::value::Value;

/// The row that a table prints, or that a query looks at.
pub const ROW: &str = "row";

/// The call that `f(a).b[c]` is lowered to. Its arguments are the whole, then each key.
pub const INDEX: &str = "[]";

/// The call that `s => s.n` is lowered to. Its arguments are each name as text, then the body.
pub const ARROW: &str = "=>";

/// The call that a filter inside `if` is lowered to. Its arguments are the value, the filter's name and any argument.
pub const FILTER: &str = "|";

/// Starts every name that an arrow gives, so that none can be taken for a verifier or a definition.
pub const NAMED: char = '@';

/// Whether this function works out its second argument for each row of its first.
pub fn per_row(function: &str) -> bool {
    matches!(
        function,
        "where" | "known" | "each" | "sort" | "group" | "largest" | "smallest"
    )
}

/// Whether the first word of a name is `row`, or was given by an arrow.
pub fn is_row(root: &str) -> bool {
    root == ROW || root.starts_with(NAMED)
}

/// The names and the body of `s => s.n`.
pub fn arrow(expression: &Expr) -> Option<(impl Iterator<Item = &str>, &Expr)> {
    match &expression.kind {
        Node::Call(name, parts) if name == ARROW => {
            let (body, names) = parts.split_last()?;
            Some((names.iter().filter_map(text_of), body))
        }
        _ => None,
    }
}

/// What is worked out for each row of a query, and what it calls that row.
#[derive(Clone, Copy)]
pub struct PerRow<'e> {
    pub name: &'e str,
    pub body: &'e Expr,
}

impl<'e> PerRow<'e> {
    pub fn of(argument: &'e Expr) -> Self {
        let named = arrow(argument).and_then(|(mut names, body)| Some((names.next()?, body)));
        let (name, body) = named.unwrap_or((ROW, argument));
        Self { name, body }
    }

    /// Whether `part` differs from row to row.
    pub fn varies(&self, part: &Expr) -> bool {
        any_outer_row(part, &mut |root, _| root == self.name)
    }

    /// The `name` of a plain `row.name`.
    pub fn column<'p>(&self, part: &'p Expr) -> Option<&'p str> {
        match &part.kind {
            Node::Name(root, steps) if root == self.name && steps.len() == 1 => text_of(&steps[0]),
            _ => None,
        }
    }

    pub fn is_row_itself(&self, part: &Expr) -> bool {
        matches!(&part.kind, Node::Name(root, steps) if root == self.name && steps.is_empty())
    }
}

/// Whether `expression` gives this name to a row within its part at `at`.
pub(super) fn binds(expression: &Expr, at: usize, name: &str) -> bool {
    match (&expression.kind, arrow(expression)) {
        (_, Some((mut names, _))) => names.any(|own| own == name),
        (Node::Call(function, parts), _) => {
            name == ROW && at == 1 && per_row(function) && arrow(&parts[1]).is_none()
        }
        _ => false,
    }
}

/// Asks `test`, from left to right, of each name that starts with a row from outside the expression.
pub(super) fn any_outer_row<'e>(
    expression: &'e Expr,
    test: &mut dyn FnMut(&'e str, &'e Expr) -> bool,
) -> bool {
    let here =
        matches!(&expression.kind, Node::Name(root, _) if is_row(root) && test(root, expression));
    let mut parts = expression.children().iter().enumerate();
    here || parts.any(|(at, part)| {
        any_outer_row(part, &mut |root, name| {
            !binds(expression, at, root) && test(root, name)
        })
    })
}

/// Whether it reads a row that it does not go through itself.
pub fn uses_row(expression: &Expr) -> bool {
    any_outer_row(expression, &mut |_, _| true)
}

/// Each name that starts with the row called `row`, from left to right.
pub(super) fn row_names<'e>(expression: &'e Expr, row: &str) -> Vec<&'e Expr> {
    let mut found = Vec::new();
    any_outer_row(expression, &mut |root, name| {
        found.extend((root == row).then_some(name));
        false
    });
    found
}

/// The word by which a name or a call may mean a definition.
pub(super) fn head(expression: &Expr) -> Option<&str> {
    match &expression.kind {
        Node::Name(word, _) => Some(word),
        Node::Call(word, _) if super::eval::signature(word).is_none() => Some(word),
        _ => None,
    }
}

pub(super) fn text_of(expression: &Expr) -> Option<&str> {
    match &expression.kind {
        Node::Constant(Value::Text(text)) => Some(text),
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

impl Expr {
    /// The part of it that these keys lead to.
    pub fn indexed(&self, steps: &[Expr]) -> Expr {
        let mut whole = self.clone();
        match &mut whole.kind {
            _ if steps.is_empty() => {}
            Node::Name(_, first) => first.extend_from_slice(steps),
            Node::Call(name, first) if name == INDEX => first.extend_from_slice(steps),
            _ => {
                whole.kind = Node::Call(INDEX.into(), [std::slice::from_ref(self), steps].concat())
            }
        }
        whole
    }

    /// The same with expressions in place of the rows that have these names.
    pub fn given(&self, rows: &[(&str, &Expr)]) -> Expr {
        let mut result = self.clone();
        for (at, part) in result.children_mut().iter_mut().enumerate() {
            let outer = rows.iter().filter(|(name, _)| !binds(self, at, name));
            *part = part.given(&Vec::from_iter(outer.copied()));
        }
        match &result.kind {
            Node::Name(root, steps)
                if let Some((_, row)) = rows.iter().find(|(name, _)| name == root) =>
            {
                row.indexed(steps)
            }
            _ => result,
        }
    }
}
