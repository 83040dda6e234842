//! The names that `let` gives to expressions.

mod binding;
mod written_out;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::syntax::{head, is_row, uses_row, walk};
use super::{Expr, Formula};
use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};

/// A definition as it was written.
#[derive(Debug, Clone)]
pub struct Let {
    pub name: String,
    /// Where its name was typed.
    pub span: Span,
    /// Its expression, and where that was typed.
    pub text: String,
    pub place: Span,
    pub how: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Definition {
    pub name: String,
    /// Where its name was typed.
    pub span: Span,
    pub formula: Formula,
    /// What it is, in the author's words.
    pub how: Option<String>,
}

/// Those of a page, within those of its site.
#[derive(Default)]
pub struct Definitions {
    /// In the order of their names.
    own: Vec<Bound>,
    outer: Option<Arc<Definitions>>,
}

pub(super) struct Bound {
    pub definition: Arc<Definition>,
    /// How long a chain of definitions it starts; `None` if it is wrong, which has been reported.
    pub depth: Option<usize>,
    /// It reads no verifier.
    pub constant: bool,
    used: AtomicBool,
}

impl Let {
    /// One that was typed in no file, as in a browser.
    pub fn new(name: &str, text: &str) -> Self {
        let whole = |text: &str| Source::new("", text).span(0..text.len());
        Self {
            name: name.into(),
            span: whole(name),
            text: text.into(),
            place: whole(text),
            how: None,
        }
    }
}

impl Definitions {
    pub const fn none() -> Self {
        Self {
            own: Vec::new(),
            outer: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.outer.is_none()
    }

    /// The definitions that a formula needs, directly or through others, each after those that it needs.
    pub fn needed_by(&self, expression: &Expr) -> Vec<Arc<Definition>> {
        let mut found = Vec::new();
        if !self.is_empty() {
            self.collect(expression, &mut found);
        }
        found
    }

    /// Warns of its own definitions that nothing has needed so far.
    pub fn unused(&self) -> impl Iterator<Item = Diagnostic> {
        let idle = |bound: &&Bound| bound.depth.is_some() && !bound.used.load(Ordering::Relaxed);
        self.own.iter().filter(idle).map(|bound| {
            let Definition { name, span, .. } = &*bound.definition;
            let problem = span.error(message!("the definition `{name}` is unused"));
            problem.hint("use it in a claim, or remove it").warning()
        })
    }

    pub(super) fn get(&self, name: &str) -> Option<&Bound> {
        let outer = || self.outer.as_ref()?.get(name);
        (self.place_of(name).ok().map(|at| &self.own[at])).or_else(outer)
    }

    pub(super) fn names(&self) -> Vec<&str> {
        let mut names = self.outer.as_deref().map_or(Vec::new(), Self::names);
        names.extend(self.own.iter().map(|bound| bound.definition.name.as_str()));
        names
    }

    /// Whether all of an expression was typed by the author.
    pub fn is_constant(&self, expression: &Expr) -> bool {
        self.reads_no_verifier(expression) && !uses_row(expression)
    }

    fn reads_no_verifier(&self, expression: &Expr) -> bool {
        let is_typed = |word| is_row(word) || self.get(word).is_some_and(|bound| bound.constant);
        head(expression).is_none_or(is_typed)
            && (expression.children().iter()).all(|part| self.reads_no_verifier(part))
    }

    fn place_of(&self, name: &str) -> Result<usize, usize> {
        (self.own).binary_search_by(|bound| bound.definition.name.as_str().cmp(name))
    }

    fn collect(&self, expression: &Expr, found: &mut Vec<Arc<Definition>>) {
        walk(expression, &mut |part| {
            if let Some(bound) = head(part)
                .and_then(|word| self.get(word))
                .filter(|bound| bound.depth.is_some())
                && !(found.iter()).any(|known| Arc::ptr_eq(known, &bound.definition))
            {
                bound.used.store(true, Ordering::Relaxed);
                self.collect(&bound.definition.formula.expression, found);
                found.push(bound.definition.clone());
            }
        });
    }
}
