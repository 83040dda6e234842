//! What an expression comes to. Parts of a table are views of it, so a datum is cheap to clone.

use std::sync::Arc;

use super::amount::Amount;
use super::dimension::Dimension;
use super::list::List;
use super::map::{KEY, Map, Serials};
use crate::date::{Date, Precision};
use crate::diagnostic::Diagnostic;
use crate::expr::Filter;
use crate::light::IN_BROWSER;
use crate::quantity::{Actual, Unit};
use crate::table::{Cell, MISSING_MARKERS, Table, names_years};
use crate::value::{Number, Type, Value};

#[derive(Debug, Clone)]
pub enum Datum {
    Null,
    Bool(bool),
    Number(Arc<Amount>),
    Text(Arc<str>),
    /// What the author typed and a query only passed on. It is audited like prose.
    Typed(Arc<Datum>),
    /// A branch of `if` with a filter of its own. It can only be printed.
    Filtered(Arc<(Datum, Filter)>),
    Cell(CellAt),
    Row(Arc<Table>, usize),
    /// A whole table whose rows have names.
    Keyed(Arc<Table>),
    List(List),
    Map(Arc<Map>),
    /// A key, and the rows that have it.
    Group(Arc<(Datum, List)>),
}

#[derive(Debug, Clone)]
pub struct CellAt {
    pub table: Arc<Table>,
    pub row: usize,
    pub column: usize,
}

impl Datum {
    /// A cell with a unit or a date is its text here. This copies whatever a view shows.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Null => Value::Null,
            Self::Bool(truth) => Value::Bool(*truth),
            Self::Number(amount) => amount.nearly().into(),
            Self::Text(text) => Value::Text(text.to_string()),
            Self::Typed(inner) => inner.to_value(),
            Self::Filtered(inner) => inner.0.to_value(),
            Self::Cell(cell) => cell.read().to_value(),
            Self::Row(table, row) => table.row_value(*row),
            Self::Keyed(table) => table.to_value(),
            Self::List(list) => list.to_value(),
            Self::Map(_) | Self::Group(_) => {
                let entries = self.entries().into_iter().flatten();
                Value::map(entries.map(|(key, item)| (key, item.to_value())))
            }
        }
    }

    /// Without its unit. An irrational number is cut short.
    pub fn number(&self) -> Option<Number> {
        self.unfiltered().as_amount().map(|amount| amount.nearly())
    }

    /// A number with its unit and direction.
    pub fn actual(&self) -> Option<Actual> {
        let amount = self.unfiltered().as_amount()?;
        Some(Actual {
            number: amount.nearly(),
            unit: amount.dimension.certain_unit(),
            direction: amount.dimension.direction,
        })
    }

    /// That of a number, if it has one.
    pub fn unit(&self) -> Option<Unit> {
        Some(self.unfiltered().as_amount()?.dimension.unit.clone()).filter(|unit| !unit.is_none())
    }

    pub fn is_year(&self) -> bool {
        (self.unfiltered().as_amount()).is_some_and(|amount| amount.dimension.year)
    }

    /// That of a date cell, or of text such as `2024-03-14` or `2024-Q1`.
    pub fn date(&self) -> Option<Date> {
        match self.cell().map(CellAt::read) {
            Some(Cell::Date { date, .. }) => Some(date),
            _ => Date::read(self.text()?).filter(|date| date.precision() > Precision::Year),
        }
    }

    /// Text, or a cell as it was typed unless it is blank or a plain number.
    pub fn text(&self) -> Option<&str> {
        match self.bare() {
            Self::Text(text) => Some(text),
            Self::Cell(cell) => match cell.read() {
                Cell::Number(_) | Cell::Bool(_) | Cell::Missing("") => None,
                Cell::Amount { typed, .. } | Cell::Date { typed, .. } => Some(typed),
                Cell::Text(typed) | Cell::Missing(typed) | Cell::Doubtful(typed) => Some(typed),
            },
            _ => None,
        }
    }

    pub fn cell(&self) -> Option<&CellAt> {
        match self {
            Self::Cell(cell) => Some(cell),
            _ => None,
        }
    }

    pub fn is_missing(&self) -> bool {
        match self {
            Self::Cell(cell) => cell.table.columns[cell.column].is_missing(cell.row),
            other => matches!(other, Self::Null),
        }
    }

    /// Whether it is one value, and no list, map or row.
    pub fn is_single(&self) -> bool {
        use Datum::{Bool, Cell, Null, Number, Text};
        matches!(
            self.unfiltered(),
            Null | Bool(_) | Number(_) | Text(_) | Cell(_)
        )
    }

    pub fn items(&self) -> Option<Vec<Datum>> {
        match self.bare() {
            Self::List(list) => Some(list.iter().collect()),
            _ => None,
        }
    }

    /// Those of a map, a row, a group or a keyed table.
    pub fn entries(&self) -> Option<Vec<(String, Datum)>> {
        Some(match self {
            Self::Map(entries) => (entries.iter())
                .map(|(key, item)| (key.clone(), item.clone()))
                .collect(),
            Self::Row(table, row) => (table.readable_columns().into_iter())
                .map(|at| (table.columns[at].name.clone(), Self::at(table, *row, at)))
                .collect(),
            Self::Keyed(table) => (table.keys.as_ref()?.names.iter().enumerate())
                .map(|(row, key)| (key.into(), Self::Row(table.clone(), row)))
                .collect(),
            Self::Group(group) => vec![
                ("key".into(), group.0.clone()),
                ("rows".into(), Self::List(group.1.clone())),
            ],
            _ => return None,
        })
    }

    pub fn kind(&self) -> Type {
        match self {
            Self::Null => Type::Empty,
            Self::Bool(_) => Type::Boolean,
            Self::Number(_) => Type::Number,
            Self::Text(_) => Type::Text,
            Self::Typed(inner) => inner.kind(),
            Self::Filtered(_) => Type::Printed,
            Self::Cell(cell) => match cell.read() {
                Cell::Number(_) | Cell::Amount { .. } => Type::Number,
                Cell::Date { .. } => Type::Date,
                Cell::Text(_) | Cell::Doubtful(_) => Type::Text,
                Cell::Bool(_) => Type::Boolean,
                Cell::Missing(_) => Type::Empty,
            },
            Self::List(_) => Type::List,
            Self::Row(..) | Self::Keyed(_) | Self::Map(_) | Self::Group(_) => Type::Map,
        }
    }

    /// As JSON, cut short for a message.
    pub fn brief(&self) -> String {
        self.sample().brief()
    }

    /// For a message, in which a long fraction would say little.
    pub fn roughly(&self) -> String {
        match self.number().filter(|number| number.as_integer().is_none()) {
            Some(number) if number.decimal().is_none_or(|digits| digits.len() > 12) => {
                format!("about {}", number.round((5 - number.magnitude()).max(1)))
            }
            _ => self.brief(),
        }
    }

    /// Before any filter: text as it is, a number's digits, and JSON for the rest.
    pub fn exact(&self) -> String {
        self.to_value().to_string()
    }

    pub(super) fn at(table: &Arc<Table>, row: usize, column: usize) -> Self {
        let table = table.clone();
        Self::Cell(CellAt { table, row, column })
    }

    /// A number or a text in a formula.
    pub(super) fn typed(value: &Value) -> Self {
        match value {
            Value::Number(number) => Amount::typed(number.clone()).into(),
            other => other.into(),
        }
    }

    /// What a map holds under `key`, which tells years from other numbers as a column's name does.
    ///
    /// If it has a name, its maps and lists number their parts, from `count` on.
    pub(super) fn under(
        key: &str,
        value: &Value,
        name: Option<&Arc<str>>,
        count: &mut u32,
    ) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(truth) => Self::Bool(*truth),
            Value::Number(number) => Amount::exact(
                number.clone(),
                Dimension {
                    year: names_years(key),
                    ..Dimension::default()
                },
            )
            .into(),
            Value::Text(text) => Self::Text(text.as_str().into()),
            Value::List(items) => {
                let serials = name.map(|name| Arc::new(Serials::new(name, items.len(), count)));
                let items = items.iter().map(|item| Self::under(key, item, name, count));
                Self::List(List {
                    serials,
                    ..List::of(items.collect())
                })
            }
            Value::Map(entries) => {
                let serials = name.map(|name| Serials::new(name, entries.len(), count));
                let entry = |(key, item): (&String, &Value)| {
                    (key.clone(), Self::under(key, item, name, count))
                };
                Map::new(entries.iter().map(entry).collect(), serials).into()
            }
        }
    }

    /// A list's items, or the rows of a keyed table or a map.
    pub fn rows(&self) -> Option<List> {
        match self.bare() {
            Self::List(list) => Some(list.clone()),
            Self::Keyed(table) => Some(List::rows(table)),
            Self::Map(map) => Some(List::of((0..map.len()).map(|at| map.row(at)).collect())),
            _ => None,
        }
    }

    /// A row by its first words and its line, for a message.
    pub fn label(&self) -> String {
        let cells = self.entries().unwrap_or_default();
        let words = || cells.iter().filter(|(_, cell)| cell.kind() == Type::Text);
        let first = words()
            .find(|(key, _)| key == KEY)
            .or(words().next())
            .or(cells.first());
        let label = first.map_or(self, |(_, cell)| cell).brief();
        match self {
            Self::Row(table, at) => format!("{label} (line {})", table.line(*at)),
            _ => label,
        }
    }

    fn unfiltered(&self) -> &Self {
        match self.bare() {
            Self::Filtered(inner) => inner.0.unfiltered(),
            other => other,
        }
    }

    pub(in crate::expr) fn bare(&self) -> &Self {
        match self {
            Self::Typed(inner) => inner.bare(),
            other => other,
        }
    }

    pub(in crate::expr) fn as_amount(&self) -> Option<Arc<Amount>> {
        match self.bare() {
            Self::Number(amount) => Some(amount.clone()),
            Self::Cell(cell) => match cell.read() {
                Cell::Number(number) | Cell::Amount { number, .. } => {
                    let dimension = Dimension::of_column(&cell.table.columns[cell.column]);
                    Some(Arc::new(Amount::exact(number, dimension)))
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn amount(&self) -> Result<Arc<Amount>, Diagnostic> {
        self.as_amount().ok_or_else(|| self.expected("a number"))
    }

    pub fn truth(&self) -> Result<bool, Diagnostic> {
        match (self.bare(), self.cell().map(CellAt::read)) {
            (&Self::Bool(truth), _) | (_, Some(Cell::Bool(truth))) => Ok(truth),
            // A CSV file has only words for them.
            (_, Some(Cell::Text(word))) if word.eq_ignore_ascii_case("true") => Ok(true),
            (_, Some(Cell::Text(word))) if word.eq_ignore_ascii_case("false") => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    /// Whether it is text that programs write for a missing value, such as `NA`.
    pub(super) fn is_marker(&self) -> bool {
        (self.text()).is_some_and(|text| MISSING_MARKERS.contains(&text))
    }

    /// Why a cell cannot be computed with, if it is missing or doubtful.
    pub(in crate::expr) fn unfit(&self) -> Option<Diagnostic> {
        let CellAt { table, row, column } = self.cell()?;
        match table.cell(*row, *column) {
            Cell::Missing(_) | Cell::Doubtful(_) if IN_BROWSER => Some(Diagnostic::error("")),
            Cell::Missing(_) => Some(table.missing(*row, *column)),
            Cell::Doubtful(_) => table.doubt(*column),
            _ => None,
        }
    }

    pub(super) fn expected(&self, wanted: &str) -> Diagnostic {
        if IN_BROWSER {
            return Diagnostic::error("");
        }
        self.unfit().unwrap_or_else(|| {
            let found = match self.kind() {
                Type::Text => format!("the text {}", self.brief()),
                kind => kind.to_string(),
            };
            self.blamed(Diagnostic::error(message!(
                "expected {wanted}, found {found}"
            )))
        })
    }

    /// Adds where this value stands in its file, or how to leave it out.
    pub(super) fn blamed(&self, error: Diagnostic) -> Diagnostic {
        match self.cell() {
            _ if IN_BROWSER => error,
            Some(cell) => error.related(&cell.table.place(cell.row, cell.column), "this cell"),
            None if self.is_missing() || self.is_marker() => error.hint(
                "to leave missing values out, write `known(list)`, or `known(rows, row.name)` for whole rows",
            ),
            None => error,
        }
    }

    /// The start of it: more than a message shows.
    fn sample(&self) -> Value {
        const ITEMS: usize = 41;
        match self.bare() {
            Self::List(list) => Value::list(list.iter().take(ITEMS).map(|item| item.sample())),
            Self::Keyed(table) => Value::map(
                (0..table.len().min(ITEMS))
                    .filter_map(|row| Some((table.key(row)?, table.row_value(row)))),
            ),
            Self::Map(entries) => {
                Value::map((entries.iter().take(ITEMS)).map(|(key, item)| (key, item.sample())))
            }
            Self::Group(group) => Value::map([("key", group.0.sample())]),
            single => single.to_value(),
        }
    }
}

impl CellAt {
    pub fn read(&self) -> Cell<'_> {
        self.table.cell(self.row, self.column)
    }
}

impl From<&Value> for Datum {
    fn from(value: &Value) -> Self {
        Self::under("", value, None, &mut 0)
    }
}

impl From<&Arc<Table>> for Datum {
    fn from(table: &Arc<Table>) -> Self {
        match table.keys {
            Some(_) => Self::Keyed(table.clone()),
            None => Self::List(List::rows(table)),
        }
    }
}

impl From<Amount> for Datum {
    fn from(amount: Amount) -> Self {
        Self::Number(Arc::new(amount))
    }
}
