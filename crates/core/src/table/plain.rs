//! The one form in which a table reaches a reader's browser, whatever file it came from.

use serde::{Deserialize, Serialize};

use super::{Cells, Column, Meaning, Table, Texts};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Plain<T> {
    version: u32,
    table: T,
}

impl Table {
    /// JSON whose integers have up to 19 digits, so JavaScript must pass it on as text.
    pub fn to_plain(&self) -> String {
        let plain = Plain {
            version: VERSION,
            table: self,
        };
        // Maps with text for keys, and lists, always serialise.
        serde_json::to_string(&plain).unwrap_or_default()
    }

    /// Refuses a damaged table, so that no later use of it can panic. Messages will call it `path`.
    pub fn from_plain(text: &str, path: &str) -> Result<Self, String> {
        let Plain::<Self> { version, mut table } =
            crate::plain_json::read(text).ok_or("this is not a table")?;
        if version != VERSION {
            return Err(format!("this table has the unknown version {version}"));
        }
        table.path = path.into();
        if table.is_sound() {
            Ok(table)
        } else {
            Err("this table is damaged".into())
        }
    }

    fn is_sound(&self) -> bool {
        let rows = self.len();
        (rows == 0 || !self.columns.is_empty())
            && self.columns.iter().all(|column| column.is_sound(rows))
            && (self.left_out.iter()).all(|run| *run.lines.end() < u32::MAX as usize)
            && (self.keys.iter())
                .all(|keys| keys.names.len() == rows && keys.column < self.columns.len())
    }
}

impl Column {
    fn is_sound(&self, rows: usize) -> bool {
        let coded = |typed: &Texts| {
            typed.codes.len() == rows
                && (typed.codes.iter()).all(|&code| (code as usize) < typed.distinct.len())
        };
        match &self.cells {
            Cells::Numbers(numbers) => numbers.checked_len() == Some(rows),
            Cells::Amounts { numbers, typed, .. } => {
                numbers.checked_len() == Some(rows) && coded(typed)
            }
            Cells::Coded {
                typed,
                meanings,
                numbers,
            } => numbers.checked_len().is_some_and(|count| {
                let beyond = |meaning: &Meaning| matches!(meaning, Meaning::Number(at) if *at as usize >= count);
                coded(typed) && meanings.len() == typed.distinct.len() && !meanings.iter().any(beyond)
            }),
        }
    }
}

macro_rules! as_text {
    ($type:ty, $read:expr) => {
        impl Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&self.to_string())
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $read(&String::deserialize(deserializer)?)
                    .ok_or_else(|| serde::de::Error::custom(""))
            }
        }
    };
}
as_text!(crate::date::Date, crate::date::Date::read);
as_text!(crate::quantity::Unit, |text| Some(
    crate::quantity::Unit::named(text).unwrap_or_default()
));
