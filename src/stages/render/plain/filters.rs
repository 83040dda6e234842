//! The filters and the function that a rewritten layout calls.

use tera::{Kwargs, State, Tera, TeraResult, Value};

use super::{OUTPUT_BYTES, edits, marked, remember, spend, too_long};
use crate::common::marks;

/// Tera's filters of text. Each has a twin, named with a leading `_`, that keeps track of the marks.
#[rustfmt::skip]
pub const TRACKED: [&str; 18] = [
    "capitalize", "escape_html", "escape_xml", "indent", "length", "lower", "newlines_to_br", "replace", "reverse",
    "safe", "split", "title", "trim", "trim_end", "trim_start", "truncate", "upper", "wordcount",
];

pub fn register(tera: &mut Tera) {
    for name in TRACKED {
        let twin = move |value: Value, arguments: Kwargs, state: &State| {
            tracked(name, &value, &arguments, state)
        };
        tera.register_filter(format!("_{name}"), twin);
    }
    tera.register_filter("_looped", |items: Value, arguments: Kwargs, _: &State| {
        spend(items.len().unwrap_or(0), arguments.must_get("bytes")?).map(|()| items)
    });
    tera.register_filter("_kept", |value: Value, _: Kwargs, _: &State| bounded(value));
    tera.register_function("_sliced", sliced);
}

fn tracked(name: &str, value: &Value, arguments: &Kwargs, state: &State) -> TeraResult<Value> {
    let call = |value: &Value| state.call_filter(name, value, arguments.clone());
    let Some(text) = value.as_str() else {
        return call(value).and_then(bounded);
    };
    let (marked, plain) = (marked(text), marks::strip(text));
    let result = bounded(call(&like(value, &plain))?)?;
    if marked == plain {
        return Ok(result);
    }
    // Tera prints HTML without asking, and what came with its marks is on its way to being printed.
    let give = |marked: String| {
        if result.is_safe() || text != plain {
            return like(&result, &marked);
        }
        remember(&marked);
        Value::from(&*marks::strip(&marked))
    };
    if let Some(parts) = result.as_array() {
        let between = arguments.must_get::<&str>("pat")?.len();
        let mut start = 0;
        let part = |part: &Value| {
            let end = start + part.as_str().map_or(0, str::len);
            let part = std::mem::replace(&mut start, end + between)..end;
            give(edits::cut(&marked, plain.len(), part, ""))
        };
        return Ok(parts.iter().map(part).collect::<Vec<_>>().into());
    }
    let Some(new) = result.as_str().map(marks::strip) else {
        return Ok(result);
    };
    let fits = |candidate: &String| marks::strip(candidate) == new;
    let followed = match name {
        _ if new == plain => Some(marked.to_string()),
        "reverse" => None,
        "truncate" => {
            let length = arguments.must_get("length")?;
            let end = plain.char_indices().nth(length).map_or(0, |(at, _)| at);
            let ending = new.get(end..).unwrap_or_default();
            Some(edits::cut(&marked, plain.len(), 0..end, ending))
        }
        "trim" | "trim_start" | "trim_end" => part_of(&marked, &plain, &new),
        "replace" => {
            let from = arguments.must_get::<&str>("from")?;
            let to = call(&like(value, from))?;
            let to = to.as_str().filter(|_| !from.is_empty()).unwrap_or_default();
            let places = plain
                .match_indices(from)
                .map(|(at, _)| (at..at + from.len(), to));
            let replaced = Some(edits::apply(&marked, places)).filter(fits);
            // Plain text that is given HTML is escaped first.
            replaced.or(call(&like(value, &marked))?.as_str().map(str::to_owned))
        }
        _ => {
            let direct = call(&like(value, &marked))?.as_str().map(str::to_owned);
            direct
                .filter(fits)
                .or_else(|| Some(edits::letter_by_letter(&marked, &plain, &new)))
        }
    };
    Ok(give(
        followed
            .filter(fits)
            .unwrap_or_else(|| edits::unplaced(&marked, &new)),
    ))
}

/// Stands for the `start` of a slice, and takes note of the `part` that the slice is about to cut from `whole`.
fn sliced(arguments: Kwargs, _: &State) -> TeraResult<Value> {
    let get = |name: &str| {
        let found = arguments.iter().find(|(key, _)| key.as_str() == Some(name));
        found.map_or_else(Value::none, |(_, value)| value.clone())
    };
    let (whole, part, start) = (get("whole"), get("part"), get("start"));
    if let Some((whole, part)) = whole.as_str().zip(part.as_str())
        && marks::find(whole).is_none()
    {
        let (marked, letters) = (marked(whole), whole.chars().count() as i128);
        let first = start.as_i128().unwrap_or(0);
        let first = if first < 0 { letters + first } else { first }.clamp(0, letters);
        let at = whole.chars().take(first as usize).map(char::len_utf8).sum();
        remember(&if whole[at..].starts_with(part) {
            edits::cut(&marked, whole.len(), at..at + part.len(), "")
        } else {
            edits::unplaced(&marked, part)
        });
    }
    Ok(start)
}

fn part_of(marked: &str, plain: &str, part: &str) -> Option<String> {
    let at = plain.find(part)?;
    Some(edits::cut(marked, plain.len(), at..at + part.len(), ""))
}

/// Refuses a value that has grown too large, before a loop can double it again.
fn bounded(value: Value) -> TeraResult<Value> {
    let items = value.as_array().map_or(0, size_of_val);
    if value.as_str().map_or(items, str::len) > OUTPUT_BYTES {
        return Err(too_long());
    }
    Ok(value)
}

/// `text` as HTML if `model` is.
fn like(model: &Value, text: &str) -> Value {
    if model.is_string() && model.is_safe() {
        Value::safe_string(text)
    } else {
        text.into()
    }
}
