//! Turns a value into the text that the reader sees.

mod format;
mod kind;
mod spelling;

use num_traits::ToPrimitive;

pub(super) use kind::{FilterKind, NAMES};

use super::eval::keys_of;
use super::{Datum, Filter, Formula, Node};
use crate::date::Date;
use crate::diagnostic::Diagnostic;
use crate::locale::Locale;
use crate::quantity::Actual;
use crate::value::{Number, Type, Value};
use format::NumberFormat;

pub struct Printed {
    pub text: String,
    /// To be set as code.
    pub code: bool,
    /// If it is one number: that number exactly, in the unit that its filters gave it.
    pub actual: Option<Actual>,
    /// The same number as its filters rounded it.
    pub rounded: Option<Number>,
}

/// A value part of the way through its filters.
enum Printing {
    /// With the cell as typed, until a filter asks for its number.
    Number(Box<NumberFormat>, Option<String>),
    Date(Date, String),
    Text(String),
    List(Vec<Printing>),
}

struct Printer<'a> {
    locale: &'a Locale,
    plain: bool,
    /// Which bound of an irrational number to print.
    upper: bool,
    /// A filter asks for more than the text of a cell.
    computes: bool,
    code: bool,
    inexact: bool,
}

/// See [`Datum::print`].
pub fn print(
    value: &Value,
    formula: &Formula,
    locale: &Locale,
    plain: bool,
) -> Result<Printed, Diagnostic> {
    Datum::from(value).print(formula, locale, plain)
}

/// Whether the formula's filters round, as an irrational result needs.
pub fn rounds(formula: &Formula) -> bool {
    uses(formula, FilterKind::rounds)
}

/// How many digits of an irrational number a formula needs. Having only two answers lets formulas share results.
pub(super) fn precision(formula: &Formula) -> usize {
    let many = |argument: &Value| match argument {
        Value::Number(places) => places.as_integer().and_then(ToPrimitive::to_u32) > Some(30),
        _ => false,
    };
    let mut arguments = formula.filters.iter().flat_map(|filter| &filter.argument);
    if arguments.any(many) { 1_050 } else { 60 }
}

fn uses(formula: &Formula, wanted: impl Fn(FilterKind) -> bool) -> bool {
    let mut kinds = formula.filters.iter().flat_map(FilterKind::of);
    kinds.any(wanted)
}

impl Datum {
    /// With `plain`, numbers have no separators even unasked, as an address needs.
    ///
    /// An irrational number is printed only where both of its bounds print alike.
    pub fn print(
        &self,
        formula: &Formula,
        locale: &Locale,
        plain: bool,
    ) -> Result<Printed, Diagnostic> {
        let bare = plain.then(Locale::default);
        let mut printer = Printer {
            locale: bare.as_ref().unwrap_or(locale),
            plain,
            upper: false,
            computes: uses(formula, FilterKind::computes),
            code: uses(formula, |kind| kind == FilterKind::Code),
            inexact: false,
        };
        let mut both = || {
            let printed = printer.print(self, formula)?;
            printer.upper = true;
            if printer.inexact && printer.print(self, formula)?.text != printed.text {
                let error = Diagnostic::error(
                    "this lies too close to a boundary to be rounded with certainty",
                );
                return Err(error.hint("take the root last, or round to other places"));
            }
            Ok(printed)
        };
        both().map_err(|error| error.or_at(&formula.span.part(formula.expression.range.clone())))
    }

    /// Whether it is, or holds, something that the author typed and that is to be audited like prose.
    pub fn is_typed(&self, formula: &Formula) -> bool {
        fn is_typed(datum: &Datum) -> bool {
            match datum {
                Datum::Filtered(inner) => is_typed(&inner.0),
                other => matches!(other, Datum::Typed(_)),
            }
        }
        match self {
            _ if matches!(formula.expression.kind, Node::List(_)) => false,
            Self::List(list) => list.iter().any(|item| is_typed(&item)),
            single => is_typed(single),
        }
    }
}

impl Printer<'_> {
    fn print(&mut self, datum: &Datum, formula: &Formula) -> Result<Printed, Diagnostic> {
        let mut value = self.start(datum)?;
        let mut figure = None;
        for filter in &formula.filters {
            // This one makes text of a number.
            if filter.name == "capital" {
                figure = value.figure().or(figure);
            }
            value = (self.filter(value, filter))
                .map_err(|error| error.at(&formula.span.part(filter.range.clone())))?;
        }
        let (actual, rounded) = value.figure().or(figure).unzip();
        let text = self.finish(value)?;
        Ok(Printed {
            text,
            code: self.code,
            actual,
            rounded,
        })
    }

    fn start(&mut self, datum: &Datum) -> Result<Printing, Diagnostic> {
        let datum = datum.bare();
        let is_blank = datum.is_missing() && datum.text().is_none();
        if let Some(problem) = (self.computes || is_blank).then(|| datum.unfit()).flatten() {
            return Err(problem);
        }
        if let Some(amount) = datum.as_amount() {
            let bound = amount
                .high
                .as_ref()
                .filter(|_| self.upper)
                .unwrap_or(&amount.low);
            self.inexact |= amount.high.is_some();
            let format = NumberFormat::new(
                bound.clone(),
                amount.dimension.clone(),
                amount.high.is_none(),
                self.plain,
            );
            return Ok(Printing::Number(
                Box::new(format),
                datum.text().map(String::from),
            ));
        }
        Ok(match (datum, datum.text()) {
            (Datum::Filtered(inner), _) => {
                let value = self.start(&inner.0)?;
                self.filter(value, &inner.1)?
            }
            (Datum::List(list), _) => Printing::List(
                list.iter()
                    .map(|item| self.start(&item))
                    .collect::<Result<_, _>>()?,
            ),
            (_, Some(text)) => match (datum.kind() == Type::Date).then(|| datum.date()).flatten() {
                Some(date) => Printing::Date(date, text.into()),
                None if self.code => Printing::Text(text.into()),
                None => Printing::Text(refuse_failure(text)?.into()),
            },
            (Datum::Null, _) => {
                let error = Diagnostic::error("this value is empty, so there is nothing to print");
                return Err(error.hint("have the verifier give a value"));
            }
            (truth, _) if truth.is_single() => Printing::Text(truth.exact()),
            (map, _) => {
                let error = Diagnostic::error("a map cannot be printed: name one of its values");
                return Err(error.suggest("", keys_of(map)));
            }
        })
    }

    fn filter(&mut self, value: Printing, filter: &Filter) -> Result<Printing, Diagnostic> {
        let kind = FilterKind::of(filter)?;
        self.code |= kind == FilterKind::Code;
        self.apply(value, kind, filter)
    }

    /// A list's items pass through each filter until `join` makes them one text.
    fn apply(
        &mut self,
        value: Printing,
        kind: FilterKind,
        filter: &Filter,
    ) -> Result<Printing, Diagnostic> {
        Ok(match (kind, value) {
            (FilterKind::Code, value) => value,
            (FilterKind::Join, Printing::List(items)) => {
                let texts = items.into_iter().map(|item| self.finish(item));
                let texts: Vec<String> = texts.collect::<Result<_, _>>()?;
                Printing::Text(texts.join(kind::symbol(filter)?.unwrap_or(", ")))
            }
            (FilterKind::Join, _) => return Err(Diagnostic::error("`join` needs a list")),
            (_, Printing::List(items)) => {
                let items = items.into_iter().map(|item| self.apply(item, kind, filter));
                Printing::List(items.collect::<Result<_, _>>()?)
            }
            (FilterKind::Capital, value) => Printing::Text(spelling::capital(&self.finish(value)?)),
            (FilterKind::Date, Printing::Date(date, _)) => {
                Printing::Text(date.in_words(&self.locale.tag))
            }
            (FilterKind::Date, value) => {
                let text = self.finish(value)?;
                let date = Date::read(&text).ok_or_else(|| {
                    Diagnostic::error(message!("`{text}` is not a date"))
                        .hint("`date` needs text such as \"1896-01-04\", or a column of dates, not a spreadsheet's serial numbers")
                })?;
                Printing::Text(date.in_words(&self.locale.tag))
            }
            (_, Printing::Number(mut format, typed)) => {
                format.apply(kind, filter, self.locale)?;
                Printing::Number(format, typed.filter(|_| kind == FilterKind::Plain))
            }
            (FilterKind::Plain, text) => text,
            (_, Printing::Text(text) | Printing::Date(_, text)) => {
                return Err(Diagnostic::error(message!(
                    "`{}` needs a number, and this is the text {}",
                    filter.name,
                    Value::Text(text).brief()
                )));
            }
        })
    }

    fn finish(&mut self, value: Printing) -> Result<String, Diagnostic> {
        match value {
            Printing::Number(format, None) => format.write(self.locale),
            Printing::Number(_, Some(text)) | Printing::Date(_, text) | Printing::Text(text) => {
                Ok(text)
            }
            Printing::List(_) => Err(Diagnostic::error("a list cannot be printed as it is")
                .hint("add `| join`, or pick one item with [0]")),
        }
    }
}

impl Printing {
    fn figure(&self) -> Option<(Actual, Number)> {
        match self {
            Self::Number(format, _) => Some((format.actual(), format.rounded())),
            _ => None,
        }
    }
}

/// Programs write a computation that failed as text.
fn refuse_failure(text: &str) -> Result<&str, Diagnostic> {
    #[rustfmt::skip]
    const FAILURES: [&str; 14] = [
        "NaN", "nan", "Inf", "inf", "Infinity", "#DIV/0!", "#NUM!", "#VALUE!", "#REF!", "#NAME?", "#NULL!", "#N/A", "#SPILL!", "#CALC!",
    ];
    if FAILURES.contains(&text.trim_start_matches(['-', '+'])) {
        let error = Diagnostic::error(message!("`{text}` is not a number that can be published"));
        return Err(error.hint("mend the computation; if this text is meant, add `| code`"));
    }
    Ok(text)
}
