//! The lock as JSON that reads well in a diff, and that a bad merge cannot pass for.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde_json::Value;

use super::Lock;

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Reads a map, and refuses a key that comes twice.
pub fn unique<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    deserializer.deserialize_map(Unique(PhantomData))
}

struct Unique<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Unique<T> {
    type Value = BTreeMap<String, T>;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut map = BTreeMap::new();
        while let Some(key) = access.next_key::<String>()? {
            if map.contains_key(&key) {
                return Err(Error::custom(format!("duplicate key `{key}`")));
            }
            map.insert(key, access.next_value()?);
        }
        Ok(map)
    }
}

/// A line for each sentence, each row and each changed cell.
pub fn laid_out(lock: &Lock) -> serde_json::Result<String> {
    let json = serde_json::to_value(lock)?;
    let mut out = String::new();
    write(&json, 0, &mut out);
    Ok(out + "\n")
}

fn write(value: &Value, depth: usize, out: &mut String) {
    let start_line = |at: usize, depth: usize, out: &mut String| {
        out.extend([if at == 0 { "\n" } else { ",\n" }, &"  ".repeat(depth)]);
    };
    match value {
        Value::Object(entries) if !entries.is_empty() => {
            out.push('{');
            for (at, (key, value)) in entries.iter().enumerate() {
                start_line(at, depth + 1, out);
                *out += &format!("{}: ", Value::from(key.as_str()));
                write(value, depth + 1, out);
            }
            start_line(0, depth, out);
            out.push('}');
        }
        Value::Array(items) if items.iter().any(|it| it.is_object() || it.is_array()) => {
            out.push('[');
            for (at, item) in items.iter().enumerate() {
                start_line(at, depth + 1, out);
                if item.get("rows").or(item.get("table")).is_some() {
                    write(item, depth + 1, out);
                } else {
                    *out += &item.to_string();
                }
            }
            start_line(0, depth, out);
            out.push(']');
        }
        other => *out += &other.to_string(),
    }
}
