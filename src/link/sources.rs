//! Finds the grids in verifiers' tables and nested values.

use proofpress_core::date::{Date, MONTHS};
use proofpress_core::quantity::Unit;
use proofpress_core::table::{Cell, Table};
use proofpress_core::value::{Number, Value, child_name};

use super::context::Context;
use super::grid::{Column, Facet, Grid, Label, title};

/// A column of whole numbers names rows only if it has at most this many different ones.
const CODES: usize = 24;
/// Values are searched this deep, and no further once they have given this many grids.
const DEPTH: usize = 6;
const GRIDS: usize = 200;
/// A key that marks a benchmarking tool's results, and the unit that the tool gives no name: hyperfine's, and Criterion's.
const TOOLS: [(&str, &str); 2] = [("exit_codes", "s"), ("point_estimate", "ns")];

/// One field of some rows, whatever holds them.
struct Field<'a> {
    name: String,
    step: String,
    unit: Option<Unit>,
    is_key: bool,
    cell: std::rc::Rc<dyn Fn(usize) -> Entry<'a> + 'a>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Entry<'a> {
    Number(Number),
    Text(&'a str),
    Truth(bool),
    Missing,
}

pub fn of_table<'a>(name: &str, about: &str, table: &'a Table) -> Grid<'a> {
    let field = |at: usize| {
        let column = &table.columns[at];
        let is_key = table.keys.as_ref().is_some_and(|keys| keys.column == at);
        let cell = move |row| match (table.key(row).filter(|_| is_key), column.cell(row)) {
            (Some(key), _) => Entry::Text(key),
            (_, Cell::Number(number) | Cell::Amount { number, .. }) => Entry::Number(number),
            (_, Cell::Text(typed) | Cell::Doubtful(typed) | Cell::Date { typed, .. }) => {
                Entry::Text(typed)
            }
            (_, Cell::Bool(truth)) => Entry::Truth(truth),
            (_, Cell::Missing(_)) => Entry::Missing,
        };
        Field {
            name: column.name.clone(),
            step: child_name("row", &column.name)["row".len()..].into(),
            unit: Some(column.unit.clone()).filter(|unit| !unit.is_none()),
            is_key,
            cell: std::rc::Rc::new(cell),
        }
    };
    let fields = table.readable_columns().into_iter().map(field);
    grid(name.into(), table.len(), title(about), fields.collect())
}

/// Each list or map of like things is a grid, and the numbers that are left make one more.
pub fn of_value<'a>(name: &str, about: &str, value: &'a Value, grids: &mut Vec<Grid<'a>>) {
    let mut loose = Vec::new();
    walk(
        &Path {
            formula: name.into(),
            words: String::new(),
            depth: 0,
        },
        about,
        value,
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
    about: &str,
    value: &'a Value,
    grids: &mut Vec<Grid<'a>>,
    loose: &mut Vec<(Path, &'a Number)>,
) {
    let mut add = |keys: Option<Vec<&'a str>>, rows: Vec<&'a Value>| {
        let (len, mut fields) = (rows.len(), Vec::new());
        fields.extend(keys.map(|keys| Field {
            name: path.words.clone(),
            step: ".key".into(),
            unit: None,
            is_key: true,
            cell: std::rc::Rc::new(move |row| Entry::Text(keys[row])),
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
                        walk(&path.child(key), about, inner, grids, loose);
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
            cell: std::rc::Rc::new(move |row| match rows[row] {
                Some(Value::Number(number)) => Entry::Number(number.clone()),
                Some(Value::Text(text)) => Entry::Text(text),
                Some(Value::Bool(truth)) => Entry::Truth(*truth),
                _ => Entry::Missing,
            }),
        }),
    }
}

fn grid<'a>(formula: String, len: usize, title: Context, fields: Vec<Field<'a>>) -> Grid<'a> {
    let (mut facets, mut columns) = (Vec::new(), Vec::new());
    let first = fields.first().map(|it| it.step.clone());
    let has_names = fields
        .iter()
        .any(|it| len > 0 && matches!((it.cell)(0), Entry::Text(_)));
    for field in fields {
        let sample: Vec<Entry> = (0..len.min(1_000))
            .map(&*field.cell)
            .filter(|it| *it != Entry::Missing)
            .collect();
        let numbers: Vec<&Number> = sample
            .iter()
            .filter_map(|it| {
                if let Entry::Number(number) = it {
                    Some(number)
                } else {
                    None
                }
            })
            .collect();
        let is_numeric = 2 * numbers.len() > sample.len();
        let is_year = |it: &&Number| (Number::integer(1700)..Number::integer(2200)).contains(it);
        let are_whole = field.unit.is_none() && numbers.iter().all(|it| it.as_integer().is_some());
        let distinct = numbers
            .iter()
            .collect::<std::collections::BTreeSet<_>>()
            .len();
        let leads = !has_names && Some(&field.step) == first.as_ref() && !field.step.is_empty();
        let repeats = distinct <= CODES && 2 * distinct <= numbers.len();
        let holds_years = are_whole
            && numbers.iter().all(is_year)
            && (leads
                || 2 * distinct <= numbers.len()
                || field.name.to_lowercase().contains("year"));
        if !sample.is_empty() && (!is_numeric || (are_whole && (holds_years || leads || repeats))) {
            facets.extend(field.facets(len, &title));
        }
        if is_numeric && !holds_years {
            columns.push(field.column());
        }
    }
    Grid::new(formula, len, title, facets, columns)
}

impl<'a> Field<'a> {
    fn column(self) -> Column<'a> {
        let number = move |row| {
            if let Entry::Number(number) = (self.cell)(row) {
                Some(number)
            } else {
                None
            }
        };
        let column = Column::new(&self.name, self.step, number);
        match self.unit {
            Some(unit) => Column {
                has_unit: true,
                is_percent: unit.is_percent(),
                unit,
                ..column
            },
            None => column,
        }
    }

    /// Its labels, and for dates also their years and their months.
    fn facets(&self, len: usize, title: &Context) -> Vec<Facet> {
        let names = (self.name.as_str(), self.step.as_str());
        let label = |row| match (self.cell)(row) {
            Entry::Number(number) => Label::new(&self.name, number.to_string(), true),
            Entry::Truth(truth) => Label::new(&self.name, truth.to_string(), true),
            Entry::Text(text) => Label::new(&self.name, text.into(), false),
            Entry::Missing => Label::new(&self.name, String::new(), false),
        };
        let whole = Facet {
            is_key: self.is_key,
            ..Facet::new(names, len, title, &*self.cell, label)
        };
        let date = |label: &Label| {
            Date::read(&label.text).filter(|date| date.month().is_some() && !label.is_bare)
        };
        let Some(dates) = whole.labels.iter().map(date).collect::<Option<Vec<Date>>>() else {
            return vec![whole];
        };
        let part = |function: &str, of: fn(Date) -> (i16, String)| {
            let of = |row: usize| of(dates[whole.codes[row] as usize]);
            let label = |row| Label {
                spoken: of(row).1,
                needs_pair: false,
                ..Label::new("", of(row).0.to_string(), true)
            };
            let facet = Facet::new(names, len, title, |row| of(row).0, label);
            Facet {
                formula: format!("{function}({})", facet.formula),
                is_part: true,
                ..facet
            }
        };
        let year = part("year", |date| (date.year(), date.year().to_string()));
        let month = part("month", |date| {
            let month = date.month().unwrap_or(1);
            (month.into(), MONTHS[month as usize - 1].into())
        });
        vec![whole, year, month]
    }
}
