//! When two values are equal, and which comes first.

use std::cmp::Ordering;

use super::datum::{CellAt, Datum};
use crate::date::Date;
use crate::diagnostic::Diagnostic;
use crate::quantity::is_currency_sign;
use crate::table::Cell;
use crate::value::{Number, Type};

/// What an order is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// To say which is greater, so it must be what a reader would take it for.
    Rank,
    /// To bring equal values together, for which any order will do.
    Match,
    /// The same two for an operator, to which a day is neither before nor after its own month.
    Compare,
    Equal,
}

impl Purpose {
    fn ranks(self) -> bool {
        matches!(self, Self::Rank | Self::Compare)
    }

    fn order_dates(self, a: Date, b: Date) -> Ordering {
        if matches!(self, Self::Compare | Self::Equal) {
            a.compare(b)
        } else {
            a.order(b)
        }
    }
}

/// Values of different kinds are never equal, so comparing them is a mistake.
pub(super) fn equal(left: &Datum, right: &Datum) -> Result<bool, Diagnostic> {
    let (left, right) = (left.bare(), right.bare());
    if let (Datum::List(a), Datum::List(b)) = (left, right) {
        let mut pairs = a.iter().zip(b.iter());
        return pairs.try_fold(a.len() == b.len(), |all, (a, b)| Ok(equal(&a, &b)? && all));
    }
    if let (Datum::Bool(truth), other) | (other, Datum::Bool(truth)) = (left, right)
        && let Ok(other) = other.truth()
    {
        return Ok(*truth == other);
    }
    if let Some(same) = equal_as_typed(left, right).or_else(|| equal_as_typed(right, left)) {
        return Ok(same);
    }
    // `unpivot` makes years of columns' names, which their author may well think of as text.
    if let (Datum::Number(year), Datum::Text(name)) | (Datum::Text(name), Datum::Number(year)) =
        (left, right)
        && let (true, Ok(name)) = (year.dimension.year, Number::parse(name))
    {
        return Ok(year.low == name);
    }
    match (left.kind(), right.kind()) {
        (Type::Map, Type::Map) => Ok(left.to_value() == right.to_value()),
        (Type::Empty, Type::Empty) => Ok(true),
        _ => order(left, right, Purpose::Equal).map(Ordering::is_eq),
    }
}

/// Beside text, a cell is its text. A blank one is only ever `""`, since it is not skipped unasked.
fn equal_as_typed(cell: &Datum, other: &Datum) -> Option<bool> {
    let at = cell.cell()?;
    let text = other.text().filter(|_| other.kind() == Type::Text)?;
    match at.read() {
        Cell::Missing(typed) if typed.is_empty() && !text.is_empty() => None,
        Cell::Date { .. } if Date::read(text).is_some() => None,
        _ => match at.table.columns[at.column].typed() {
            Some(typed) => Some(typed.get(at.row) == text),
            None if cell.is_missing() => Some(cell.text().unwrap_or("") == text),
            None => (text.is_empty() || other.is_marker()).then_some(false),
        },
    }
}

pub(super) fn order(left: &Datum, right: &Datum, purpose: Purpose) -> Result<Ordering, Diagnostic> {
    let (left, right) = (left.bare(), right.bare());
    if let Some(found) = order_in_column(left, right) {
        return Ok(found);
    }
    if let (Some(a), Some(b)) = (left.as_amount(), right.as_amount()) {
        return a.order(&b);
    }
    let spoilt = |side: &Datum| side.unfit().filter(|_| purpose.ranks());
    if let Some(problem) = spoilt(left).or_else(|| spoilt(right)) {
        return Err(problem);
    }
    let ordered = match (left.kind(), right.kind(), left.text().zip(right.text())) {
        (Type::Text, Type::Text, Some((a, b))) => return order_texts(a, b, purpose),
        (Type::Date, Type::Date | Type::Text, Some((a, b)))
        | (Type::Text, Type::Date, Some((a, b))) => {
            let date = |side: &Datum, typed| side.date().or_else(|| Date::read(typed));
            date(left, a)
                .zip(date(right, b))
                .map(|(a, b)| purpose.order_dates(a, b))
        }
        (Type::Boolean, Type::Boolean, _) if !purpose.ranks() => {
            Some(left.truth()?.cmp(&right.truth()?))
        }
        (Type::List, Type::List, _) => return order_lists(left, right, purpose),
        _ => None,
    };
    let mixed = || order_mixed(left, right).filter(|_| !purpose.ranks());
    (ordered.or_else(mixed)).ok_or_else(|| mismatch(left, right))
}

/// Two numbers of one column need no fractions.
fn order_in_column(left: &Datum, right: &Datum) -> Option<Ordering> {
    let (a, b) = same_column(left, right)?;
    let numbers = a.table.columns[a.column].numbers()?;
    let ((a, scale), (b, other)) = numbers.parts(a.row).zip(numbers.parts(b.row))?;
    (scale == other).then(|| a.cmp(&b))
}

fn same_column<'d>(left: &'d Datum, right: &'d Datum) -> Option<(&'d CellAt, &'d CellAt)> {
    let cells = left.cell().zip(right.cell());
    cells.filter(|(a, b)| std::sync::Arc::ptr_eq(&a.table, &b.table) && a.column == b.column)
}

/// By their first items, then by their second, so that rows can be sorted or grouped by several values.
fn order_lists(left: &Datum, right: &Datum, purpose: Purpose) -> Result<Ordering, Diagnostic> {
    let [a, b] = [left, right].map(|side| side.items().unwrap_or_default());
    for (a, b) in a.iter().zip(&b) {
        let found = order(a, b, purpose)?;
        if found.is_ne() {
            return Ok(found);
        }
    }
    Ok(a.len().cmp(&b.len()))
}

/// Cells of one column that holds both numbers and words.
fn order_mixed(left: &Datum, right: &Datum) -> Option<Ordering> {
    same_column(left, right)?;
    (!left.is_missing() && !right.is_missing()).then(|| left.kind().cmp(&right.kind()))
}

fn order_texts(a: &str, b: &str, purpose: Purpose) -> Result<Ordering, Diagnostic> {
    let by_letter = a.cmp(b);
    if !purpose.ranks() || by_letter.is_eq() {
        return Ok(by_letter);
    }
    if let Some((a, b)) = Date::read(a).zip(Date::read(b)) {
        return Ok(purpose.order_dates(a, b));
    }
    let by_number = match (leading_number(a), leading_number(b)) {
        (Some(a), Some(b)) => a.cmp(&b),
        _ => by_letter,
    };
    let numbers = Number::parse(a).is_ok() && Number::parse(b).is_ok();
    let error = if numbers || by_number == by_letter.reverse() {
        "these numbers are text, which would be ordered letter by letter"
    } else if [a, b]
        .iter()
        .all(|text| Date::readings(text) != [None, None])
    {
        "these dates are text, which would be ordered letter by letter"
    } else {
        return Ok(by_letter);
    };
    Err(Diagnostic::error(error).hint(message!(
        "two of them are \"{a}\" and \"{b}\": have the verifier give numbers, or dates such as 2024-03-14"
    )))
}

/// The 1200 of `$1,200` or of `1200 kg`, but not of a name such as `1200 Harbour Road`.
fn leading_number(text: &str) -> Option<Number> {
    let text = text.trim_start_matches(|c| c == ' ' || is_currency_sign(c));
    let end = text
        .char_indices()
        .find(|&(at, c)| !(c.is_ascii_digit() || matches!(c, '.' | ',') || (at == 0 && c == '-')));
    let digits = &text[..end.map_or(text.len(), |(at, _)| at)];
    if text[digits.len()..].trim().chars().count() > 8 {
        return None;
    }
    let digits: Vec<&str> = digits.splitn(3, '.').take(2).collect();
    Number::parse(&digits.join(".").replace(',', "")).ok()
}

fn mismatch(left: &Datum, right: &Datum) -> Diagnostic {
    left.unfit().or_else(|| right.unfit()).unwrap_or_else(|| {
        let (a, b) = (left.kind(), right.kind());
        let error = Diagnostic::error(message!("this compares {a} with {b}"));
        let odd = |side: &&Datum| side.is_missing() || side.is_marker();
        let text_cell =
            |side: &&Datum| matches!(side.cell().map(CellAt::read), Some(Cell::Text(_)));
        let sides = || [left, right].into_iter();
        let blamed = sides().find(odd).or_else(|| sides().find(text_cell));
        let error = blamed.unwrap_or(left).blamed(error);
        if a == Type::Date || b == Type::Date {
            error.hint("write a date as \"2024-03-14\", or compare its `year(date)`")
        } else if (a == Type::List) != (b == Type::List) {
            error.hint("to test each row, write `rows.where(row.name == …)`")
        } else {
            error
        }
    })
}
