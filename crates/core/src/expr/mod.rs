//! Expressions over verifiers' values, in exact arithmetic, and the filters that print them.

mod arithmetic;
mod definitions;
mod eval;
mod filter;
mod lex;
mod parse;
mod spreadsheet;
mod syntax;
mod vacuous;

use std::ops::Range;

pub use definitions::{Definition, Definitions, Let};
pub use eval::{
    Answer, CellAt, CellSet, Datum, Evaluator, List, Listing, Memo, Names, Reads, TableRead, Trace,
};
pub use filter::{Printed, print, rounds};
pub use lex::string as quoted_string;
pub use syntax::{ARROW, FILTER, INDEX, NAMED, PerRow, ROW, arrow, is_row, per_row, uses_row};
pub use vacuous::refuse_vacuous;

use crate::diagnostic::Diagnostic;
use crate::source::{Source, Span};
use crate::value::Value;

/// Words that cannot name a verifier.
pub const RESERVED: [&str; 5] = ["and", "or", "not", "true", "false"];

/// An expression followed by its filters.
#[derive(Debug, Clone)]
pub struct Formula {
    pub expression: Expr,
    pub filters: Vec<Filter>,
    /// Where it was typed; the ranges within count from its start.
    pub span: Span,
    /// The expression as typed, without its filters.
    pub text: String,
}

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: Node,
    pub range: Range<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    Constant(Value),
    /// A verifier, then keys and indices.
    Name(String, Vec<Expr>),
    List(Vec<Expr>),
    Call(String, Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

#[derive(Debug, Clone)]
pub struct Filter {
    pub name: String,
    pub argument: Option<Value>,
    pub range: Range<usize>,
}

/// Why an expression has no value.
#[derive(Debug)]
pub enum Failure {
    Problem(Diagnostic),
    /// Its verifier failed, which has been reported.
    Reported,
}

impl Formula {
    /// `text` is what `span` holds, once any escapes are read.
    pub fn parse(text: &str, span: Span) -> Result<Self, Diagnostic> {
        parse::formula(text, span)
    }

    /// A name as the lock spells it, which was typed in no file.
    pub fn of_name(name: &str) -> Result<Self, Diagnostic> {
        Self::parse(name, Source::new("", name).span(0..name.len()))
    }

    #[inline(always)]
    pub fn error(&self, range: &Range<usize>, message: impl Into<String>) -> Diagnostic {
        self.span.part(range.clone()).error(message)
    }
}

impl Expr {
    pub fn children(&self) -> &[Expr] {
        match &self.kind {
            Node::Constant(_) => &[],
            Node::Name(_, parts) | Node::List(parts) | Node::Call(_, parts) => parts,
            Node::Negate(inner) | Node::Not(inner) => std::slice::from_ref(inner),
            Node::Binary(_, sides) => &sides[..],
        }
    }

    pub fn children_mut(&mut self) -> &mut [Expr] {
        match &mut self.kind {
            Node::Constant(_) => &mut [],
            Node::Name(_, parts) | Node::List(parts) | Node::Call(_, parts) => parts,
            Node::Negate(inner) | Node::Not(inner) => std::slice::from_mut(inner),
            Node::Binary(_, sides) => &mut sides[..],
        }
    }
}

/// Two expressions are equal when they say the same, wherever they stand.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl Operator {
    pub fn compares(self) -> bool {
        matches!(
            self,
            Self::Equal | Self::Unequal | Self::Less | Self::AtMost | Self::Greater | Self::AtLeast
        )
    }
}

impl From<Diagnostic> for Failure {
    fn from(problem: Diagnostic) -> Self {
        Self::Problem(problem)
    }
}

impl From<Failure> for crate::diagnostic::Problems {
    fn from(failure: Failure) -> Self {
        if let Failure::Problem(problem) = failure {
            problem.into()
        } else {
            Self::default()
        }
    }
}
