//! Converts published data of version 1, which held a table as the generator then kept it in memory.

use proofpress_core::value::Number;
use serde_json::{Value, json};

/// Tags below this count a number's decimals. The others, but for [`LONG`], are missing cells.
const FIRST_MARKER: u64 = 128;
const LONG: u64 = 255;

/// The same data in today's form.
pub fn convert(name: &str, form: &str, text: &str) -> Option<String> {
    let old: Value = serde_json::from_str(text).ok()?;
    let new = match form {
        "results" => json!({"values": old}),
        "value" => json!({"values": {name: old}}),
        "table" => json!({"tables": {name: table(&old["table"])?}}),
        _ => return None,
    };
    Some(new.to_string())
}

fn table(old: &Value) -> Option<Value> {
    let rows = old["lines"]["rows"].as_u64()? as usize;
    let columns = old["columns"].as_array()?.iter().map(|old| {
        let (kind, cells) = old["cells"].as_object()?.iter().next()?;
        let unit = match &cells["unit"] {
            Value::Object(named) => named.values().next()?.as_str()?,
            Value::String(_) => "share",
            _ => "",
        };
        let cells: Option<Vec<Value>> = (0..rows).map(|row| cell(kind, cells, row)).collect();
        Some(json!({"name": old["name"], "unit": unit, "cells": cells?}))
    });
    Some(json!({
        "rows": rows,
        "key": old["keys"]["column"],
        "keys": old["keys"]["names"],
        "columns": columns.collect::<Option<Vec<_>>>()?,
    }))
}

fn cell(kind: &str, cells: &Value, row: usize) -> Option<Value> {
    if kind == "Numbers" {
        return number(cells, row);
    }
    let code = cells["typed"]["codes"][row].as_u64()? as usize;
    let (typed, meaning) = (&cells["typed"]["distinct"][code], &cells["meanings"][code]);
    Some(match (kind, meaning.as_str()) {
        ("Amounts", _) => match number(&cells["numbers"], row)? {
            Value::Number(number) => json!(["amount", number, typed]),
            _ => json!(["missing", typed]),
        },
        (_, Some("Text")) => typed.clone(),
        (_, Some(other)) => json!([other.to_lowercase(), typed]),
        _ if meaning["Bool"].is_boolean() => meaning["Bool"].clone(),
        _ if meaning["Date"].is_array() => {
            let [year, month, day] = [0, 1, 2].map(|at| meaning["Date"][at].as_i64());
            json!([
                "date",
                format!("{:04}-{:02}-{:02}", year?, month?, day?),
                typed
            ])
        }
        _ => number(&cells["numbers"], meaning["Number"].as_u64()? as usize)?,
    })
}

fn number(numbers: &Value, at: usize) -> Option<Value> {
    let (digits, tag) = (
        numbers["digits"][at].as_i64()?,
        numbers["tags"][at].as_u64()?,
    );
    let text = match tag {
        LONG => numbers["long"][digits as usize].as_str()?.into(),
        FIRST_MARKER.. => {
            return Some(json!([
                "missing",
                numbers["markers"][(tag - FIRST_MARKER) as usize]
            ]));
        }
        _ => {
            let scale = numbers["scale"].as_u64().unwrap_or(tag).min(LONG);
            let number = Number::integer(digits).shift(-(scale as i64));
            number.round(tag as i64).to_string()
        }
    };
    serde_json::from_str(&text).ok()
}
