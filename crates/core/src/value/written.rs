//! A value as JSON text, written directly so that a reader's browser needs no library for it.

use std::fmt::{self, Display, Write};

use super::Value;

/// Writes what [`Value::to_json`] would.
pub(super) struct Json<'a>(pub &'a Value);

impl Display for Json<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Value::Null => out.write_str("null"),
            Value::Bool(truth) => out.write_str(if *truth { "true" } else { "false" }),
            Value::Number(number) => match number.to_string() {
                fraction if fraction.contains('/') => quote(&fraction, out),
                digits => out.write_str(&digits),
            },
            Value::Text(text) => quote(text, out),
            Value::List(items) => {
                out.write_char('[')?;
                for (at, item) in items.iter().enumerate() {
                    write!(out, "{}{}", if at == 0 { "" } else { "," }, Json(item))?;
                }
                out.write_char(']')
            }
            Value::Map(entries) => {
                out.write_char('{')?;
                for (at, (key, item)) in entries.iter().enumerate() {
                    out.write_str(if at == 0 { "" } else { "," })?;
                    quote(key, out)?;
                    write!(out, ":{}", Json(item))?;
                }
                out.write_char('}')
            }
        }
    }
}

fn quote(text: &str, out: &mut fmt::Formatter) -> fmt::Result {
    out.write_char('"')?;
    for letter in text.chars() {
        match letter {
            '"' | '\\' => write!(out, "\\{letter}"),
            '\n' => out.write_str("\\n"),
            '\r' => out.write_str("\\r"),
            '\t' => out.write_str("\\t"),
            '\u{8}' => out.write_str("\\b"),
            '\u{C}' => out.write_str("\\f"),
            '\0'..' ' => write!(out, "\\u{:04x}", u32::from(letter)),
            _ => out.write_char(letter),
        }?;
    }
    out.write_char('"')
}
