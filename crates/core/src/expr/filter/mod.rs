//! Turns a value into the text that the reader sees.

pub mod currency;
mod format;
mod kind;
mod shown;
mod spelling;

pub(super) use kind::NAMES;
pub use shown::Shown;

use super::{Filter, Formula};
use crate::diagnostic::Diagnostic;
use crate::locale::{Locale, parse_date};
use crate::table::Unit;
use crate::value::Value;
use format::NumberFormat;
use kind::FilterKind;

pub struct Printed {
    pub text: String,
    /// To be set as code.
    pub code: bool,
    /// It comes from a column of percentages, so no percent sign may be typed after it.
    pub share: bool,
    pub warning: Option<Diagnostic>,
}

/// A value part of the way through its filters.
enum Filtered {
    /// With the cell as typed, until a filter asks for its number.
    Number(Box<NumberFormat>, Option<String>),
    Date(jiff::civil::Date, String),
    Text(String),
    List(Vec<Filtered>),
}

struct Printer<'a> {
    locale: &'a Locale,
    plain: bool,
    share: bool,
    warning: Option<Diagnostic>,
}

/// With `plain`, numbers have no separators even unasked, as an address needs.
pub fn print(
    value: &Value,
    formula: &Formula,
    locale: &Locale,
    plain: bool,
) -> Result<Printed, Diagnostic> {
    print_shown(Shown::Value(value.clone()), formula, locale, plain)
}

/// The same for a value that may have a unit or be a date.
pub fn print_shown(
    shown: Shown,
    formula: &Formula,
    locale: &Locale,
    plain: bool,
) -> Result<Printed, Diagnostic> {
    let place = |range: &std::ops::Range<usize>| formula.span.part(range.clone());
    let at_expression = |problem: Diagnostic| problem.at(&place(&formula.expression.range));
    let bare = plain.then(Locale::default);
    let mut printer = Printer {
        locale: bare.as_ref().unwrap_or(locale),
        plain,
        share: false,
        warning: None,
    };
    let code = uses(formula, |kind| kind == FilterKind::Code);
    let mut value = printer.start(shown, code).map_err(at_expression)?;
    for filter in &formula.filters {
        value = FilterKind::of(filter)
            .and_then(|kind| printer.apply(value, kind, filter))
            .map_err(|error| error.at(&place(&filter.range)))?;
    }
    Ok(Printed {
        text: printer.finish(value).map_err(at_expression)?,
        code,
        share: printer.share,
        warning: printer.warning.map(at_expression),
    })
}

/// Whether the formula's filters round, as an irrational result needs.
pub fn rounds(formula: &Formula) -> bool {
    uses(formula, FilterKind::rounds)
}

fn uses(formula: &Formula, wanted: impl Fn(FilterKind) -> bool) -> bool {
    let mut kinds = formula.filters.iter().flat_map(FilterKind::of);
    kinds.any(wanted)
}

impl Printer<'_> {
    fn start(&mut self, shown: Shown, code: bool) -> Result<Filtered, Diagnostic> {
        let mut list = |items: Vec<Shown>| {
            let items = items.into_iter().map(|item| self.start(item, code));
            items.collect::<Result<_, _>>().map(Filtered::List)
        };
        Ok(match shown {
            Shown::List(items) => list(items)?,
            Shown::Value(Value::List(items)) => {
                list(items.into_iter().map(Shown::Value).collect())?
            }
            Shown::Number {
                number,
                unit,
                typed,
                year,
            } => {
                self.share |= unit == Some(Unit::Percent);
                let format = NumberFormat::new(number, unit, year, self.plain);
                Filtered::Number(Box::new(format), typed)
            }
            Shown::Date { date, typed } => Filtered::Date(date, typed),
            Shown::Value(Value::Number(number)) => {
                let format = NumberFormat::new(number, None, false, self.plain);
                Filtered::Number(Box::new(format), None)
            }
            Shown::Value(Value::Bool(truth)) => Filtered::Text(truth.to_string()),
            Shown::Value(Value::Text(text)) => {
                if !code && let Some(warning) = shown::failed_computation(&text)? {
                    self.warning = Some(warning);
                }
                Filtered::Text(text)
            }
            Shown::Value(Value::Map(entries)) => {
                let error = Diagnostic::error("a map cannot be printed: name one of its values");
                return Err(error.suggest("", entries.keys()));
            }
            Shown::Value(Value::Null) => {
                let error = Diagnostic::error("this value is empty, so there is nothing to print");
                return Err(error.hint("have the verifier give a value"));
            }
        })
    }

    /// A list's items pass through each filter until `join` makes them one text.
    fn apply(
        &mut self,
        value: Filtered,
        kind: FilterKind,
        filter: &Filter,
    ) -> Result<Filtered, Diagnostic> {
        Ok(match (kind, value) {
            (FilterKind::Code, value) => value,
            (FilterKind::Join, Filtered::List(items)) => {
                let texts = items.into_iter().map(|item| self.finish(item));
                let texts: Vec<String> = texts.collect::<Result<_, _>>()?;
                Filtered::Text(texts.join(kind::symbol(filter)?.unwrap_or(", ")))
            }
            (FilterKind::Join, _) => return Err(Diagnostic::error("`join` needs a list")),
            (_, Filtered::List(items)) => {
                let items = items.into_iter().map(|item| self.apply(item, kind, filter));
                Filtered::List(items.collect::<Result<_, _>>()?)
            }
            (FilterKind::Capital, value) => Filtered::Text(spelling::capital(&self.finish(value)?)),
            (FilterKind::Date, Filtered::Date(date, _)) => Filtered::Text(self.locale.date(date)),
            (FilterKind::Date, value) => {
                let text = self.finish(value)?;
                let date = parse_date(&text).ok_or_else(|| {
                    Diagnostic::error(format!("`{text}` is not a date"))
                        .hint("`date` needs text such as \"1896-01-04\", or a column of dates, not a spreadsheet's serial numbers")
                })?;
                Filtered::Text(self.locale.date(date))
            }
            (_, Filtered::Number(mut format, typed)) => {
                format.apply(kind, filter, self.locale)?;
                Filtered::Number(format, typed.filter(|_| kind == FilterKind::Plain))
            }
            (FilterKind::Plain, text) => text,
            (_, Filtered::Text(text) | Filtered::Date(_, text)) => {
                return Err(Diagnostic::error(format!(
                    "`{}` needs a number, and this is the text {}",
                    filter.name,
                    Value::Text(text).brief()
                )));
            }
        })
    }

    fn finish(&mut self, value: Filtered) -> Result<String, Diagnostic> {
        match value {
            Filtered::Number(format, None) => {
                let text = format.write(self.locale)?;
                if self.warning.is_none() && format.vanishes() {
                    let warning = Diagnostic::error(format!("this prints as {text}, but is not zero"))
                        .hint("show more digits, or use `| sig(2)`, `| sci` or, for a p-value, `| pvalue`");
                    self.warning = Some(warning.warning());
                }
                Ok(text)
            }
            Filtered::Number(_, Some(text)) | Filtered::Date(_, text) | Filtered::Text(text) => {
                Ok(text)
            }
            Filtered::List(_) => Err(Diagnostic::error("a list cannot be printed as it is")
                .hint("add `| join`, or pick one item with [0]")),
        }
    }
}
