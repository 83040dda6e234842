//! Compares whole values, any part of which may be on show: a widget's, or one that the lock holds by name.

use super::pool::{Pool, key};
use crate::common::words::brief;
use crate::stages::corrections::difference::{Difference, Differing};
use crate::stages::corrections::figures::squeezed;
use crate::stages::corrections::formulas::{evaluate, reader};
use crate::stages::corrections::pages::{name_of, published};
use crate::stages::load::Site;
use crate::stages::load::lock::Lock;
use crate::stages::load::lock::log::{MovedFigure, MovedPassage, Tally};
use crate::stages::load::lock::pages::{Figure, Shown};
use crate::stages::resolve::{Resolved, fraction};
use crate::stages::verify::Verified;
use proofpress_core::source::Span;
use proofpress_core::value::{Value, child_name};

/// A fraction's later digits are the noise of floating point.
const DIGITS: i64 = 12;

/// A part that differs: its path in today's value, its row's name, and the old and new values.
type Part<'v> = (String, Option<&'v str>, [&'v Value; 2]);

/// The values that the lock holds by name and that have moved, on each page that reads them.
pub fn named(
    lock: &Lock,
    site: &Site,
    verified: &Verified,
    resolved: &Resolved,
) -> Vec<Difference> {
    let mut differences = Vec::new();
    for (name, old) in &lock.values {
        let today = evaluate(name, verified, None).map(|it| it.to_value());
        let Some(today) = today.filter(|today| !are_same([old, today])) else {
            continue;
        };
        let [old, today] = [old.clone(), today].map(|value| Shown {
            by: "data".into(),
            key: name.clone(),
            from: name.clone(),
            value,
        });
        differences.extend(published(site).filter_map(|document| {
            let span = reader(&resolved.documents[document], name, verified)?;
            Some(Difference {
                document,
                passage: MovedPassage {
                    page: name_of(site, document).into(),
                    table: Some(tally(&today)),
                    ..MovedPassage::default()
                },
                figures: differing([&old, &today], span),
            })
        }));
    }
    differences
}

/// A text that values share if they differ only by noise, or in the order of their rows.
pub fn canonical(value: &Value) -> String {
    let joined = |mut parts: Vec<String>, sorted: bool| {
        if sorted {
            parts.sort_unstable();
        }
        format!("[{}]", parts.join(","))
    };
    match value {
        Value::Number(number) if number.as_integer().is_some() => number.ratio().to_string(),
        Value::Number(number) => {
            let places = (DIGITS - 1 - number.magnitude()).max(0);
            number.round(places).ratio().to_string()
        }
        // The lock holds a fraction that has no decimal form as text.
        Value::Text(text) => {
            fraction(text).map_or_else(|| format!("{text:?}"), |number| canonical(&number.into()))
        }
        Value::List(items) => joined(items.iter().map(canonical).collect(), is_rows(items)),
        Value::Map(entries) => {
            let entry = |(key, it)| format!("{key:?}:{}", canonical(it));
            joined(entries.iter().map(entry).collect(), true)
        }
        other => other.to_string(),
    }
}

/// Keys and named rows that come or go are no difference.
pub fn are_same(values: [&Value; 2]) -> bool {
    let mut parts = Vec::new();
    differing_parts("", None, values, &mut parts);
    parts.is_empty()
}

pub fn tally(shown: &Shown) -> Tally {
    let (kind, title) = shown.by.split_once(' ').unwrap_or((&shown.by, ""));
    let mut tally = Tally {
        kind: kind.into(),
        title: title.into(),
        ..Tally::default()
    };
    shown.value.each_leaf("", &mut |_, _| tally.of += 1);
    tally
}

pub fn differing([old, new]: [&Shown; 2], span: &Span) -> Vec<Differing> {
    let mut parts = Vec::new();
    differing_parts(&new.from, None, [&old.value, &new.value], &mut parts);
    let short = |value: &Value| match value {
        Value::Text(text) => brief(text),
        other => other.brief(),
    };
    let figure = |(name, row, [was, now]): Part| {
        let path = name.strip_prefix(&new.from).unwrap_or(&name);
        let (row, column) = match row {
            Some(row) => (row.into(), path.rsplit('.').next().unwrap_or_default()),
            None => (format!("{}{path}", new.key), ""),
        };
        Differing {
            moved: MovedFigure {
                row,
                column: column.into(),
                was: short(was),
                now: short(now),
                from: new.from.clone(),
                edited: squeezed(&old.from) != squeezed(&new.from),
                ..MovedFigure::default()
            },
            sure: true,
            old: Figure {
                text: was.to_string(),
                from: format!("{}{path}", old.from),
                ..Figure::default()
            },
            locale: Default::default(),
            span: span.clone(),
            name,
            explained_by: None,
        }
    };
    parts.into_iter().map(figure).collect()
}

fn differing_parts<'v>(
    name: &str,
    row: Option<&'v str>,
    values: [&'v Value; 2],
    parts: &mut Vec<Part<'v>>,
) {
    match values {
        [old, new] if old == new || canonical(old) == canonical(new) => {}
        [Value::Map(old), Value::Map(new)] if old.keys().any(|key| new.contains_key(key)) => {
            for (key, old) in old {
                if let Some(new) = new.get(key) {
                    differing_parts(&child_name(name, key), row, [old, new], parts);
                }
            }
        }
        [Value::List(old), Value::List(new)] if is_rows(old) && is_rows(new) => {
            let mut pool = Pool {
                old: old.iter().enumerate().collect(),
                new: new.iter().enumerate().collect(),
            };
            pool.take(&|it| Some(key(canonical(it.1))), &|_, _| true);
            let mut pairs = pool.take(&|it| row_name(it.1).map(key), &|_, _| true);
            pairs.extend(pool.old.into_iter().zip(pool.new));
            for ((_, old), (at, new)) in pairs {
                let row = row_name(new).or(row);
                differing_parts(&format!("{name}[{at}]"), row, [old, new], parts);
            }
        }
        [Value::List(old), Value::List(new)] if old.len() == new.len() => {
            for (at, (old, new)) in old.iter().zip(new).enumerate() {
                differing_parts(&format!("{name}[{at}]"), row, [old, new], parts);
            }
        }
        _ => parts.push((name.into(), row, values)),
    }
}

fn is_rows(items: &[Value]) -> bool {
    items.iter().all(|item| matches!(item, Value::Map(_)))
}

/// Its first text.
fn row_name(row: &Value) -> Option<&str> {
    let Value::Map(cells) = row else {
        return None;
    };
    cells.values().find_map(|cell| match cell {
        Value::Text(text) => Some(text.as_str()),
        _ => None,
    })
}
