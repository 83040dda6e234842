//! Makes a grid of a table, by telling the columns that name its rows from those that hold its numbers.

use std::collections::BTreeSet;
use std::rc::Rc;

use proofpress_core::date::{Date, MONTHS, is_year};
use proofpress_core::quantity::Unit;
use proofpress_core::table::{Cell, Table};
use proofpress_core::value::{Number, child_name};

use super::context::Context;
use super::grid::{Column, Facet, Grid, Label, title};

/// A column of whole numbers names rows only if it has at most this many different ones.
const CODES: usize = 24;

/// One field of some rows, whatever holds them.
pub struct Field<'a> {
    pub name: String,
    pub step: String,
    pub unit: Option<Unit>,
    pub is_key: bool,
    pub cell: Rc<dyn Fn(usize) -> Entry<'a> + 'a>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entry<'a> {
    Number(Number),
    Text(&'a str),
    Truth(bool),
    Missing,
}

pub fn of_table<'a>(name: &str, about: &str, table: &'a Table) -> Grid<'a> {
    // The rows that sum others up come last. Their labels reach them all the same.
    let holder = move |row: usize| match &table.summaries {
        Some(summaries) if row >= table.len() => (&**summaries, row - table.len()),
        _ => (table, row),
    };
    let field = |at: usize| {
        let column = &table.columns[at];
        let is_key = table.keys.as_ref().is_some_and(|keys| keys.column == at);
        let read = move |(table, row): (&'a Table, usize)| match (
            table.key(row).filter(|_| is_key),
            table.cell(row, at),
        ) {
            (Some(key), _) => Entry::Text(key),
            (_, Cell::Number(number) | Cell::Amount { number, .. }) => Entry::Number(number),
            (_, Cell::Text(typed) | Cell::Doubtful(typed) | Cell::Date { typed, .. }) => {
                Entry::Text(typed)
            }
            (_, Cell::Bool(truth)) => Entry::Truth(truth),
            (_, Cell::Missing(_)) => Entry::Missing,
        };
        // A year that names one column is shorter than its whole header, and accounts for that year in the sentence.
        let is_own = |name: &&String| {
            is_year(name) && matches!(table.column(name), Ok(Some(found)) if found == at)
        };
        Field {
            name: column.name.clone(),
            step: child_name(
                "row",
                column
                    .other_names
                    .iter()
                    .find(is_own)
                    .unwrap_or(&column.name),
            )["row".len()..]
                .into(),
            unit: Some(column.unit.clone()).filter(|unit| !unit.is_none()),
            is_key,
            cell: Rc::new(move |row| read(holder(row))),
        }
    };
    let fields = table.readable_columns().into_iter().map(field);
    let heading = table
        .left_out
        .iter()
        .filter(|it| !table.is_empty() && *it.lines.start() < table.line(0))
        .map(|it| it.text.as_str());
    let about = heading.fold(about.to_owned(), |about, line| about + "; " + line);
    let len = table.len() + table.summaries.as_ref().map_or(0, |it| it.len());
    let mut grid = grid(name.into(), len, title(&about), fields.collect());
    let sums_up = |row: &u32| *row as usize >= table.len() || table.sums_up(*row as usize);
    for facet in grid
        .facets
        .iter_mut()
        .filter(|it| it.names.general.is_empty())
    {
        let totals: Vec<u32> = (0..)
            .zip(&facet.labels)
            .filter(|(_, it)| it.rows.iter().all(sums_up))
            .map(|(at, _)| at)
            .collect();
        facet
            .names
            .general
            .extend(totals.iter().filter(|_| totals.len() == 1));
    }
    grid
}

pub fn grid<'a>(formula: String, len: usize, title: Context, fields: Vec<Field<'a>>) -> Grid<'a> {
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
        let is_like_a_year =
            |it: &&Number| (Number::integer(1700)..Number::integer(2200)).contains(it);
        let are_whole = field.unit.is_none() && numbers.iter().all(|it| it.as_integer().is_some());
        let distinct = numbers.iter().collect::<BTreeSet<_>>().len();
        let leads = !has_names && Some(&field.step) == first.as_ref() && !field.step.is_empty();
        let repeats = distinct <= CODES && 2 * distinct <= numbers.len();
        let holds_years = are_whole
            && numbers.iter().all(is_like_a_year)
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
