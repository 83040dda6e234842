//! What a part of a formula comes to, as far as its words need to know.

use proofpress_core::expr::{Expr, INDEX, Node};
use proofpress_core::value::Value;

#[derive(Clone)]
pub enum Phrase {
    /// A verifier and the keys that follow it. It may be one value, a list or rows.
    Path(String, Vec<Value>),
    Rows(Rows),
    Row(Row),
    List(List),
    Value(Noun),
}

#[derive(Clone, Default)]
pub struct Noun {
    pub text: String,
    /// It holds arithmetic or a comparison, and so cannot stand just anywhere in another phrase.
    pub compound: bool,
    /// It says that something is the case.
    pub statement: bool,
    /// The text in two parts, if it ends by saying which rows it is of: "“sold”" and "for tea".
    pub parts: Option<[String; 2]>,
}

/// Which rows, or groups of rows, are meant.
#[derive(Clone, Default)]
pub struct Rows {
    /// The values that name them: "Drill".
    pub keys: Vec<String>,
    /// The years that name them.
    pub times: Vec<String>,
    /// Any other phrases that follow a noun: "for the years before reminders".
    pub phrases: Vec<String>,
    /// What holds of each: "“sold” is more than 5".
    pub tests: Vec<String>,
    /// What each is known to have. Only a count need say so.
    pub known: Vec<String>,
    pub order: Option<Order>,
    pub groups: Option<Groups>,
    /// They are pairs of neighbours.
    pub paired: bool,
}

#[derive(Clone)]
pub struct Groups {
    pub by: String,
    /// What holds of each group.
    pub tests: Vec<String>,
}

#[derive(Clone)]
pub struct Order {
    pub by: String,
    pub descending: bool,
    pub is_time: bool,
}

/// One row or group. With no `choice` it is each in turn, or the only one.
#[derive(Clone)]
pub struct Row {
    pub among: Rows,
    /// How it was chosen: "the row with the highest “sold”", "the earliest “year”".
    pub choice: Option<String>,
    /// The rows that its key or its label names, where readers may know that.
    pub named: Option<Rows>,
}

/// A value for each of some rows.
#[derive(Clone)]
pub struct List {
    pub item: Noun,
    pub rows: Rows,
    /// The rows, their name and the value of each, while every item is still at its row's place.
    pub source: Option<Box<(Expr, String, Expr)>>,
    /// The item is the name of a column, which an adjective can stand before.
    pub is_column: bool,
}

impl Noun {
    pub fn compound(self) -> Self {
        Self {
            compound: true,
            ..self
        }
    }

    pub fn statement(self) -> Self {
        Self {
            statement: true,
            ..self.compound()
        }
    }
}

impl From<String> for Noun {
    fn from(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self::Value(text.into())
    }
}

impl Rows {
    /// Each of them in turn, or the only one.
    pub fn each(self) -> Phrase {
        Phrase::Row(Row {
            among: self,
            choice: None,
            named: None,
        })
    }

    /// Whether anything but a value by name tells them from the rest.
    pub fn is_described(&self) -> bool {
        !self.tests.is_empty() || !self.phrases.is_empty()
    }
}

/// An expression that was typed nowhere.
pub fn made(kind: Node) -> Expr {
    Expr { kind, range: 0..0 }
}

pub fn constant(value: impl Into<Value>) -> Expr {
    made(Node::Constant(value.into()))
}

pub fn as_call(expression: &Expr) -> Option<(&str, &[Expr])> {
    match &expression.kind {
        Node::Call(name, arguments) => Some((name, arguments)),
        _ => None,
    }
}

/// The whole and its last key, if this takes a part of something.
pub fn last_step(expression: &Expr) -> Option<(Expr, &Expr)> {
    match &expression.kind {
        Node::Name(root, steps) => {
            let (key, before) = steps.split_last()?;
            Some((made(Node::Name(root.clone(), before.into())), key))
        }
        Node::Call(name, parts) if name == INDEX => {
            let (key, before) = parts.split_last()?;
            Some((before.first()?.indexed(&before[1..]), key))
        }
        _ => None,
    }
}

/// A typed whole number, such as `0` or `-1`.
pub fn as_index(expression: &Expr) -> Option<i64> {
    match &expression.kind {
        Node::Constant(Value::Number(number)) => number.as_integer()?.try_into().ok(),
        Node::Negate(inner) => Some(-as_index(inner)?),
        _ => None,
    }
}
