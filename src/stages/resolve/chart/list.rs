//! One list that a chart names, with each item as a drawing needs it.

use super::time;
use crate::stages::resolve::claims::Claims;
use proofpress_core::date::{Date, YEARS};
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::expr::{Datum, Filter, Formula, Listing};
use proofpress_core::table::{Cell, MISSING_MARKERS};
use proofpress_core::value::{Value, quoted};

/// Beyond this many digits, a number is no float.
const DIGITS: usize = 300;

pub struct List {
    pub formula: Formula,
    pub listing: Listing,
    pub items: Vec<Item>,
}

pub enum Item {
    Missing,
    Number(f64),
    /// A cell that its table reads as a date, and its text.
    Date(Date, String),
    Text(String),
}

impl Item {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Date(_, text) | Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A number, or text that is one written plainly, as a map's keys must be.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => {
                let digits = text.strip_prefix('-').unwrap_or(text);
                let is_code =
                    digits.starts_with('0') && digits.len() > 1 && !digits.starts_with("0.");
                let is_plain =
                    digits.len() < 16 && digits.bytes().all(|it| it.is_ascii_digit() || it == b'.');
                text.parse().ok().filter(|_| is_plain && !is_code)
            }
            _ => None,
        }
    }

    pub fn date(&self) -> Option<Date> {
        match self {
            Self::Date(date, _) => Some(*date),
            _ => Date::read(self.text()?),
        }
    }
}

/// The list under `key`, which must hold numbers if `of_numbers` says so.
pub fn read(claims: &mut Claims, key: &str, formula: &Formula, of_numbers: bool) -> Option<List> {
    let listing = claims.listing(formula)?;
    let whole = &listing.whole.datum;
    let refuse = |odd: Option<&Datum>| {
        let wanted = if of_numbers {
            "numbers, each under 300 digits"
        } else {
            "numbers, dates or names"
        };
        let error = formula.span.error(format!(
            "a chart's `{key}` must be a list or a map of {wanted}"
        ));
        match odd.and_then(Datum::cell) {
            Some(cell) => cell.table.doubt(cell.column).map_or_else(
                || error.related(&cell.table.place(cell.row, cell.column), "this cell"),
                |doubt| doubt.or_at(&formula.span),
            ),
            None => error.hint(format!("here it is {}", whole.brief())),
        }
    };
    let read = |at: usize| {
        let datum = datum(&listing, at);
        item(&datum, of_numbers).ok_or_else(|| refuse(Some(&datum)))
    };
    let items = match listing.len() {
        0 => Err(refuse(None)),
        count => (0..count).map(read).collect(),
    };
    let items: Vec<Item> = claims.problems.take(items)?;
    let mut list = List {
        formula: formula.clone(),
        listing,
        items,
    };
    let numbers: Vec<f64> = list.numbers().map(|(_, number)| number).collect();
    if !of_numbers
        && formula.filters.is_empty()
        && (are_years(&numbers) || time::packed_dates(&numbers).is_some())
        && !numbers.is_empty()
        && list.datum(0).text().is_none()
    {
        list.formula.filters.push(list.filter("plain", None));
    }
    Some(list)
}

impl List {
    pub fn key(&self, at: usize) -> Option<&str> {
        self.listing.key(at)
    }

    /// A formula that gives this item.
    pub fn name(&self, at: usize) -> String {
        self.listing.name(at)
    }

    pub fn datum(&self, at: usize) -> Datum {
        datum(&self.listing, at)
    }

    pub fn exact(&self, at: usize) -> String {
        self.datum(at).exact()
    }

    /// This item as it could be typed in a formula.
    pub fn literal(&self, at: usize) -> String {
        match self.datum(at).to_value() {
            Value::Text(text) if text.chars().all(|c| c.is_alphanumeric() || c == ' ') => {
                quoted(&text)
            }
            _ => self.name(at),
        }
    }

    pub fn number(&self, at: usize) -> Option<f64> {
        match self.items[at] {
            Item::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Each number, with its place.
    pub fn numbers(&self) -> impl Iterator<Item = (usize, f64)> {
        (0..self.items.len()).filter_map(|at| Some((at, self.number(at)?)))
    }

    /// One that stands for all in matters of unit.
    pub fn first_number(&self) -> Option<Datum> {
        Some(self.datum(self.numbers().next()?.0))
    }

    /// Why cells that look like numbers or dates are not read as such.
    pub fn doubt(&self) -> Option<Diagnostic> {
        (0..self.items.len()).find_map(|at| {
            let datum = self.datum(at);
            let cell = datum
                .cell()
                .filter(|cell| matches!(cell.read(), Cell::Doubtful(_)))?;
            Some(cell.table.doubt(cell.column)?.or_at(&self.formula.span))
        })
    }

    /// A filter that the author did not type.
    pub fn filter(&self, name: &str, argument: Option<Value>) -> Filter {
        let (name, range) = (name.into(), self.formula.expression.range.clone());
        Filter {
            name,
            argument,
            range,
        }
    }
}

fn datum(listing: &Listing, at: usize) -> Datum {
    match &listing.whole.datum {
        Datum::Map(entries) => entries[at].clone(),
        _ => listing.row(at),
    }
}

fn item(datum: &Datum, of_numbers: bool) -> Option<Item> {
    if let Some(number) = datum.number() {
        return (number.digits() < DIGITS).then(|| Item::Number(number.to_f64()));
    }
    let is_marker = datum
        .text()
        .is_some_and(|text| MISSING_MARKERS.contains(&text));
    if datum.is_missing() || (of_numbers && is_marker) {
        return Some(Item::Missing);
    }
    match datum.cell().map(|cell| cell.read()) {
        _ if of_numbers || !datum.is_single() => None,
        Some(Cell::Date { date, typed }) => {
            let mut readings = Date::readings(typed).into_iter().flatten();
            let read = readings.find(|it| it.first_day() == date.first_day());
            Some(Item::Date(read.unwrap_or(date), typed.into()))
        }
        _ => Some(Item::Text(datum.exact())),
    }
}

pub fn are_years(numbers: &[f64]) -> bool {
    numbers
        .iter()
        .all(|year| year.fract() == 0.0 && YEARS.contains(&(*year as i64)))
}
