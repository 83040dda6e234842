//! Values to and from JSON, with every digit kept and duplicate keys refused.

use std::cell::Cell;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{Number, Value};
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::source::Source;

/// With `arbitrary_precision`, serde_json hands a number's text over as a map with this one key.
const NUMBER_KEY: &str = "$serde_json::private::Number";

/// About how many bytes a value, a key and an object's own table take.
const VALUE_BYTES: usize = 180;
const KEY_BYTES: usize = 50;
const OBJECT_BYTES: usize = 300;

thread_local! {
    /// What is left of [`limits::JSON_MEMORY`] for the text being read. serde gives no way to hand it down.
    static ROOM: Cell<usize> = const { Cell::new(usize::MAX) };
}

fn take_room<E: Error>(bytes: usize) -> Result<(), E> {
    let left = ROOM.get().checked_sub(bytes).ok_or_else(|| {
        E::custom("there are too many values for JSON; rows in CSV or JSON Lines may be far more")
    })?;
    ROOM.set(left);
    Ok(())
}

/// Reads JSON into a [`Value`] or a type that holds some, with the place of any mistake.
pub fn from_json<T: serde::de::DeserializeOwned>(source: &Arc<Source>) -> Result<T, Diagnostic> {
    ROOM.set(limits::JSON_MEMORY);
    let read = serde_json::from_str(&source.text);
    ROOM.set(usize::MAX);
    read.map_err(|error| {
        let line = source.line_at(0).0 + error.line().saturating_sub(1);
        let at = source.offset_of(line, 0) + error.column().saturating_sub(1);
        let span = source.span(at..at + 1);
        let rest = &source.text[span.range.start..];
        if rest.starts_with("NaN") || rest.starts_with("Infinity") {
            return span
                .error("NaN and Infinity are not numbers that can be published")
                .hint("mend the computation, or write null");
        }
        let message = error.to_string();
        let message = message
            .rsplit_once(" at line ")
            .map_or(message.as_str(), |(message, _)| message);
        span.error(if error.is_data() {
            message.to_owned()
        } else {
            format!("this is not valid JSON: {message}")
        })
    })
}

impl Value {
    /// A number that has no decimal form becomes a string such as `"1/3"`.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Null => serde_json::Value::Null,
            Self::Bool(value) => (*value).into(),
            Self::Number(number) => {
                let text = number.to_string();
                text.parse()
                    .map_or_else(|_| text.into(), serde_json::Value::Number)
            }
            Self::Text(text) => text.as_str().into(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Map(entries) => entries
                .iter()
                .map(|(key, value)| (key.clone(), value.to_json()))
                .collect(),
        }
    }
}

impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_json().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        take_room(VALUE_BYTES)?;
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Value, A::Error> {
        let mut entries = IndexMap::new();
        while let Some(key) = access.next_key::<String>()? {
            if key == NUMBER_KEY {
                let number =
                    Number::parse(&access.next_value::<String>()?).map_err(Error::custom)?;
                // A short text such as `1e99999` takes long to build, as well as room.
                take_room(number.digits().saturating_sub(20) * 8)?;
                return Ok(Value::Number(number));
            }
            take_room(KEY_BYTES + if entries.is_empty() { OBJECT_BYTES } else { 0 })?;
            let key = crate::reserved::defuse(&key).into_owned();
            if entries.contains_key(&key) {
                return Err(Error::custom(format!("duplicate key `{key}`")));
            }
            entries.insert(key, access.next_value()?);
        }
        Ok(Value::Map(entries))
    }
}
