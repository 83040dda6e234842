//! Finds the grids in nested values, such as a JSON file's.

use std::rc::Rc;

use proofpress_core::quantity::Unit;
use proofpress_core::value::{Number, Value, child_name};

use super::grid::{Column, Grid, title};
use super::sources::{Entry, Field, grid, of_table};
use crate::stages::verify::Results;

/// Values are searched this deep, and no further once they have given this many grids.
const DEPTH: usize = 6;
const GRIDS: usize = 200;
/// A key that marks a benchmarking tool's results, and the unit that the tool gives no name: hyperfine's, and Criterion's.
const TOOLS: [(&str, &str); 2] = [("exit_codes", "s"), ("point_estimate", "ns")];

/// Each list or map of like things is a grid, and the numbers that are left make one more.
pub fn of_value<'a>(name: &str, about: &str, results: &'a Results, grids: &mut Vec<Grid<'a>>) {
    let mut loose = Vec::new();
    walk(
        &Path {
            formula: name.into(),
            words: String::new(),
            depth: 0,
        },
        (about, results),
        &results.value,
        grids,
        &mut loose,
    );
    let column = |(path, number): (Path, &'a Number)| {
        let words = if path.words.is_empty() {
            name
        } else {
            &path.words
        };
        Column::new(words, path.formula[name.len()..].into(), move |_| {
            Some(number.clone())
        })
    };
    if !loose.is_empty() {
        let columns = loose.into_iter().map(column).collect();
        grids.push(Grid {
            is_record: true,
            ..Grid::new(name.into(), 1, title(about), Vec::new(), columns)
        });
    }
}

#[derive(Clone)]
struct Path {
    formula: String,
    words: String,
    depth: usize,
}

impl Path {
    fn child(&self, key: &str) -> Self {
        let words = format!("{} {key}", self.words).trim().into();
        Self {
            formula: child_name(&self.formula, key),
            words,
            depth: self.depth + 1,
        }
    }
}

fn walk<'a>(
    path: &Path,
    (about, results): (&str, &'a Results),
    value: &'a Value,
    grids: &mut Vec<Grid<'a>>,
    loose: &mut Vec<(Path, &'a Number)>,
) {
    if let Some(table) = results.tables.get(&path.formula) {
        return grids.push(of_table(
            &path.formula,
            &format!("{about} {}", path.words),
            table,
        ));
    }
    let mut add = |keys: Option<Vec<&'a str>>, rows: Vec<&'a Value>| {
        let (len, mut fields) = (rows.len(), Vec::new());
        fields.extend(keys.map(|keys| Field {
            name: path.words.clone(),
            step: ".key".into(),
            unit: None,
            is_key: true,
            cell: Rc::new(move |row| Entry::Text(keys[row])),
        }));
        let tool = TOOLS.iter().find(|(key, _)| rows[0].get(key).is_some());
        leaves(
            &Path {
                formula: "row".into(),
                words: String::new(),
                depth: path.depth,
            },
            &path.words,
            rows.into_iter().map(Some).collect(),
            &mut fields,
        );
        let mut grid = grid(
            path.formula.clone(),
            len,
            title(&format!("{about} {}", path.words)),
            fields,
        );
        for column in grid.columns.iter_mut().filter(|it| it.unit.is_none()) {
            column.unit = tool
                .and_then(|(_, unit)| Unit::named(unit))
                .unwrap_or_default();
        }
        grids.push(grid);
    };
    match value {
        _ if path.depth > DEPTH => {}
        Value::Number(number) => loose.push((path.clone(), number)),
        Value::List(rows) if !rows.is_empty() => add(None, rows.iter().collect()),
        Value::Map(entries) => {
            let (keys, rows): (Vec<&str>, Vec<&Value>) = entries
                .iter()
                .filter(|(_, it)| **it != Value::Null)
                .map(|(key, it)| (key.as_str(), it))
                .unzip();
            if rows.len() > 1 && rows.iter().all(|row| is_like(rows[0], row, path.depth)) {
                add(Some(keys), rows);
            } else {
                for (key, inner) in entries {
                    if grids.len() < GRIDS || matches!(inner, Value::Number(_)) {
                        walk(&path.child(key), (about, results), inner, grids, loose);
                    }
                }
            }
        }
        _ => {}
    }
}

/// Whether two entries of a map are rows: maps with the same first key and no list of rows, or numbers under a name.
fn is_like(first: &Value, other: &Value, depth: usize) -> bool {
    let holds_rows =
        |it: &Value| matches!(it, Value::List(rows) if matches!(rows.first(), Some(Value::Map(_))));
    match (first, other) {
        (Value::Number(_), Value::Number(_)) => depth > 0,
        (Value::Map(first), Value::Map(other)) => {
            first
                .keys()
                .next()
                .is_some_and(|key| other.contains_key(key))
                && !other.values().any(holds_rows)
        }
        _ => false,
    }
}

/// A field for each path to a single value in the first of `rows`. Rows that are single values have the name `plain`.
fn leaves<'a>(path: &Path, plain: &str, rows: Vec<Option<&'a Value>>, fields: &mut Vec<Field<'a>>) {
    match rows.iter().flatten().find(|it| ***it != Value::Null) {
        Some(Value::Map(entries)) if path.depth <= DEPTH => {
            for key in entries.keys() {
                let inner = rows.iter().map(|row| (*row)?.get(key));
                leaves(&path.child(key), plain, inner.collect(), fields);
            }
        }
        None | Some(Value::Map(_) | Value::List(_)) => {}
        Some(_) => fields.push(Field {
            name: if path.words.is_empty() {
                plain
            } else {
                &path.words
            }
            .into(),
            step: path.formula["row".len()..].into(),
            unit: None,
            is_key: false,
            cell: Rc::new(move |row| match rows[row] {
                Some(Value::Number(number)) => Entry::Number(number.clone()),
                Some(Value::Text(text)) => Entry::Text(text),
                Some(Value::Bool(truth)) => Entry::Truth(*truth),
                _ => Entry::Missing,
            }),
        }),
    }
}
