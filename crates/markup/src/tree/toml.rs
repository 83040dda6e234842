//! TOML into a [`Node`].

use num_bigint::BigInt;
use toml::de::{DeTable, DeValue};

use super::{Node, Shape, Text};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::reserved::defuse;
use proofpress_core::source::Span;

pub fn from_toml(within: &Span) -> Result<Node, Diagnostic> {
    let table = DeTable::parse(within.text()).map_err(|error| {
        within
            .part(error.span().unwrap_or(0..0))
            .error(format!("this is not valid TOML: {}", error.message()))
    })?;
    Ok(Node {
        span: within.part(0..0),
        kind: map(table.get_ref(), within),
    })
}

fn map(table: &DeTable, within: &Span) -> Shape {
    let key = |key: &toml::Spanned<toml::de::DeString>| Text {
        text: defuse(key.get_ref()).into(),
        span: within.part(key.span()),
    };
    Shape::Map(
        table
            .iter()
            .map(|(name, value)| (key(name), node(value, within)))
            .collect(),
    )
}

fn node(value: &toml::Spanned<DeValue>, within: &Span) -> Node {
    let kind = match value.get_ref() {
        DeValue::String(text) => Shape::Text(defuse(text).into()),
        DeValue::Integer(integer) if integer.radix() == 10 => {
            Shape::Number(integer.as_str().into())
        }
        DeValue::Integer(integer) => {
            let number = BigInt::parse_bytes(integer.as_str().as_bytes(), integer.radix());
            Shape::Number(number.map_or_else(|| integer.to_string(), |number| number.to_string()))
        }
        DeValue::Float(float) => Shape::Number(float.as_str().into()),
        DeValue::Boolean(value) => Shape::Bool(*value),
        DeValue::Datetime(moment) => Shape::Text(moment.to_string()),
        DeValue::Array(items) => Shape::List(items.iter().map(|item| node(item, within)).collect()),
        DeValue::Table(table) => map(table, within),
    };
    Node {
        span: within.part(value.span()),
        kind,
    }
}
