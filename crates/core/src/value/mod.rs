//! What verifiers give: exact numbers, text, Booleans, lists and maps.

mod json;
mod number;
mod types;
mod written;

use indexmap::IndexMap;
use num_bigint::{BigInt, BigUint};

pub use json::from_json;
pub use number::Number;
pub use types::Type;

/// Values by the names that read them.
pub type Values = std::collections::BTreeMap<String, Value>;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Value {
    Null,
    Bool(bool),
    Number(Number),
    Text(String),
    List(Vec<Value>),
    Map(IndexMap<String, Value>),
}

impl Value {
    pub fn map<K: Into<String>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Map(
            entries
                .into_iter()
                .map(|(key, value)| (key.into(), value))
                .collect(),
        )
    }

    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        if let Self::Map(entries) = self {
            entries.get(key)
        } else {
            None
        }
    }

    /// The kind of value, for messages.
    pub fn kind(&self) -> &'static str {
        let own = match self {
            Self::Null => Type::Empty,
            Self::Bool(_) => Type::Boolean,
            Self::Number(_) => Type::Number,
            Self::Text(_) => Type::Text,
            Self::List(_) => Type::List,
            Self::Map(_) => Type::Map,
        };
        own.name()
    }

    /// The value as JSON, cut short for a message.
    pub fn brief(&self) -> String {
        const SHOWN: usize = 80;
        let whole = if let Self::Number(number) = self {
            number.to_string()
        } else {
            written::Json(self).to_string()
        };
        if whole.len() <= SHOWN {
            whole
        } else {
            format!("{}…", &whole[..whole.floor_char_boundary(SHOWN)])
        }
    }

    /// A single value as it is typed in a formula.
    pub fn literal(&self) -> String {
        match self {
            Self::Text(text) => quoted(text),
            other => other.to_string(),
        }
    }

    /// Calls `visit` with the full name of each value below `name` that is no list or map.
    pub fn each_leaf<'a>(&'a self, name: &str, visit: &mut impl FnMut(&str, &'a Value)) {
        match self {
            Self::List(items) => items
                .iter()
                .enumerate()
                .for_each(|(at, item)| item.each_leaf(&format!("{name}[{at}]"), visit)),
            Self::Map(entries) => entries
                .iter()
                .for_each(|(key, value)| value.each_leaf(&child_name(name, key), visit)),
            leaf => visit(name, leaf),
        }
    }
}

/// The one spelling of `key` within `parent`, as an expression would read it.
pub fn child_name(parent: &str, key: &str) -> String {
    if parent.is_empty() {
        key.to_owned()
    } else if !key.is_empty() && key.chars().all(is_name_char) {
        [parent, ".", key].concat()
    } else {
        format!("{parent}[{}]", quoted(key))
    }
}

/// Text as a formula, or a span's attribute, has it.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The name itself, then those of the values that it is part of, ending with its verifier.
pub fn enclosing_names(name: &str) -> impl Iterator<Item = &str> {
    let counted = name
        .strip_prefix("len(")
        .and_then(|name| name.strip_suffix(')'));
    let inner = counted.unwrap_or(name);
    std::iter::once(name)
        .chain(counted)
        .chain(inner.rmatch_indices(['.', '[']).map(|(at, _)| &inner[..at]))
}

#[inline]
pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The exact value: text as it is, a number's digits, and JSON for the rest.
impl std::fmt::Display for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Text(text) => out.write_str(text),
            Self::Number(number) => number.fmt(out),
            other => written::Json(other).fmt(out),
        }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(crate::reserved::defuse(text).into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::list(items)
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Value {
            fn from(integer: $integer) -> Self {
                Self::Number(Number::integer(integer))
            }
        }
    )*};
}
from_integers!(
    i8, i16, i32, i64, i128, u8, u16, u32, u64, u128, usize, BigInt, BigUint
);
