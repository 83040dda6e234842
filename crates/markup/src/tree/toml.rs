//! TOML into a [`Node`].

use num_bigint::BigInt;
use toml::de::{DeTable, DeValue};

use super::{Kind, Node, Text};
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

fn map(table: &DeTable, within: &Span) -> Kind {
    let key = |key: &toml::Spanned<toml::de::DeString>| Text {
        text: defuse(key.get_ref()).into(),
        span: within.part(key.span()),
    };
    Kind::Map(
        table
            .iter()
            .map(|(name, value)| (key(name), node(value, within)))
            .collect(),
    )
}

fn node(value: &toml::Spanned<DeValue>, within: &Span) -> Node {
    let kind = match value.get_ref() {
        DeValue::String(text) => Kind::Text(defuse(text).into()),
        DeValue::Integer(integer) if integer.radix() == 10 => Kind::Number(integer.as_str().into()),
        DeValue::Integer(integer) => {
            let number = BigInt::parse_bytes(integer.as_str().as_bytes(), integer.radix());
            Kind::Number(number.map_or_else(|| integer.to_string(), |number| number.to_string()))
        }
        DeValue::Float(float) => Kind::Number(float.as_str().into()),
        DeValue::Boolean(value) => Kind::Bool(*value),
        DeValue::Datetime(moment) => Kind::Text(moment.to_string()),
        DeValue::Array(items) => Kind::List(items.iter().map(|item| node(item, within)).collect()),
        DeValue::Table(table) => map(table, within),
    };
    Node {
        span: within.part(value.span()),
        kind,
    }
}
