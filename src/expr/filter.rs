//! Turns a value into the text that the reader sees.

use num_traits::{Signed, ToPrimitive};

use super::{Filter, Formula, words};
use crate::diagnostic::Diagnostic;
use crate::locale::{Locale, parse_date};
use crate::value::{Number, Value};

pub(super) const NAMES: [&str; 12] = [
    "plain", "words", "round", "sig", "percent", "sci", "money", "date", "join", "code", "signed",
    "capital",
];
/// A fraction with more significant digits than this must be rounded by the author.
const UNROUNDED_DIGITS: usize = 12;
const MOST_PLACES: i64 = 1_000;

pub struct Printed {
    pub text: String,
    /// To be set as code.
    pub code: bool,
}

/// A value part of the way through its filters.
enum Stage {
    Figure(Figure),
    Text(String),
    List(Vec<Stage>),
}

struct Figure {
    number: Number,
    rounded: bool,
    plain: bool,
    signed: bool,
    unit: Option<Unit>,
}

enum Unit {
    Percent,
    Power(i64),
    Money(String),
}

/// With `plain`, numbers have no separators even unasked, as an address needs.
pub fn print(
    value: &Value,
    formula: &Formula,
    locale: &Locale,
    plain: bool,
) -> Result<Printed, Diagnostic> {
    let place = |range: &std::ops::Range<usize>| formula.span.part(range.clone());
    let whole = place(&formula.expression.range);
    let bare = Locale::default();
    let locale = if plain { &bare } else { locale };
    let mut stage = Stage::of(value, plain).map_err(|error| error.at(&whole))?;
    for filter in &formula.filters {
        stage = stage
            .through(filter, locale)
            .map_err(|error| error.at(&place(&filter.range)))?;
    }
    let text = stage.finish(locale).map_err(|error| error.at(&whole))?;
    Ok(Printed {
        text,
        code: formula.filters.iter().any(|filter| filter.name == "code"),
    })
}

impl Stage {
    fn of(value: &Value, plain: bool) -> Result<Self, Diagnostic> {
        match value {
            Value::Number(number) => Ok(Self::Figure(Figure {
                number: number.clone(),
                rounded: false,
                plain,
                signed: false,
                unit: None,
            })),
            Value::Text(_) | Value::Bool(_) => Ok(Self::Text(value.to_string())),
            Value::List(items) => items
                .iter()
                .map(|item| Self::of(item, plain))
                .collect::<Result<_, _>>()
                .map(Self::List),
            Value::Map(entries) => Err(Diagnostic::error(
                "a map cannot be printed: name one of its values",
            )
            .suggest("", entries.keys())),
            Value::Null => Err(Diagnostic::error(
                "this value is empty, so there is nothing to print",
            )
            .hint("have the verifier give a value")),
        }
    }

    /// A list's items pass through each filter until `join` makes them one text.
    fn through(self, filter: &Filter, locale: &Locale) -> Result<Self, Diagnostic> {
        let name = filter.name.as_str();
        if !NAMES.contains(&name) {
            return Err(Diagnostic::error(format!("unknown filter `{name}`")).suggest(name, NAMES));
        }
        if filter.argument.is_some()
            && ["plain", "words", "date", "code", "signed", "capital"].contains(&name)
        {
            return Err(Diagnostic::error(format!("`{name}` takes no argument")));
        }
        Ok(match (name, self) {
            ("code", stage) => stage,
            ("join", Self::List(items)) => {
                let texts: Vec<String> = items
                    .into_iter()
                    .map(|item| item.finish(locale))
                    .collect::<Result<_, _>>()?;
                Self::Text(texts.join(&symbol(filter)?.unwrap_or(", ".into())))
            }
            ("join", _) => return Err(Diagnostic::error("`join` needs a list")),
            (_, Self::List(items)) => Self::List(
                items
                    .into_iter()
                    .map(|item| item.through(filter, locale))
                    .collect::<Result<_, _>>()?,
            ),
            ("capital", stage) => {
                let text = stage.finish(locale)?;
                let mut chars = text.chars();
                Self::Text(
                    chars
                        .next()
                        .into_iter()
                        .flat_map(char::to_uppercase)
                        .chain(chars)
                        .collect(),
                )
            }
            ("date", stage) => {
                let text = stage.finish(locale)?;
                let date = parse_date(&text).ok_or_else(|| {
                    Diagnostic::error(format!("`{text}` is not a date"))
                        .hint("`date` needs text such as \"1896-01-04\"")
                })?;
                Self::Text(locale.date(date))
            }
            ("words", Self::Figure(figure)) => Self::Text(figure.in_words(locale)?),
            (_, Self::Figure(figure)) => Self::Figure(figure.through(filter, locale)?),
            ("plain", text) => text,
            (_, Self::Text(text)) => {
                return Err(Diagnostic::error(format!(
                    "`{name}` needs a number, and this is the text {}",
                    Value::Text(text).brief()
                )));
            }
        })
    }

    fn finish(self, locale: &Locale) -> Result<String, Diagnostic> {
        match self {
            Self::Figure(figure) => figure.finish(locale),
            Self::Text(text) => Ok(text),
            Self::List(_) => Err(Diagnostic::error("a list cannot be printed as it is")
                .hint("add `| join`, or pick one item with [0]")),
        }
    }
}

impl Figure {
    fn through(mut self, filter: &Filter, locale: &Locale) -> Result<Self, Diagnostic> {
        let name = filter.name.as_str();
        if self.unit.is_some() && !["plain", "signed"].contains(&name) {
            return Err(Diagnostic::error(format!(
                "`{name}` cannot follow a filter that has already rounded this and given it a unit"
            ))
            .hint("round first, as in `| round(0) | money`"));
        }
        match name {
            "plain" => self.plain = true,
            "signed" => self.signed = true,
            "round" => self.round(places(filter, 0)?.unwrap_or(0)),
            "sig" => self.significant(places(filter, 1)?.ok_or_else(|| {
                Diagnostic::error("`sig` needs a number of digits, as in sig(3)")
            })?),
            "percent" => {
                (self.number, self.unit) = (self.number.shift(2), Some(Unit::Percent));
                let places = places(filter, 0)?;
                if places.is_some() || !self.rounded {
                    self.round(places.unwrap_or(0));
                }
            }
            "sci" => {
                let digits = places(filter, 0)?.unwrap_or(2);
                self.significant(digits + 1);
                let power = self.number.magnitude();
                (self.number, self.unit) = (
                    self.number.shift(-power).round(digits),
                    Some(Unit::Power(power)),
                );
            }
            _ => {
                self.unit = Some(Unit::Money(
                    symbol(filter)?.unwrap_or_else(|| locale.currency.clone()),
                ));
                if !self.rounded {
                    self.round(2);
                }
            }
        }
        Ok(self)
    }

    fn round(&mut self, places: i64) {
        (self.number, self.rounded) = (self.number.round(places), true);
    }

    /// Rounds twice, since 9.99 to two digits gains a place before the point.
    fn significant(&mut self, digits: i64) {
        self.round(digits - 1 - self.number.magnitude());
        self.round(digits - 1 - self.number.magnitude());
    }

    fn in_words(&self, locale: &Locale) -> Result<String, Diagnostic> {
        if !locale.is_english() {
            return Err(Diagnostic::error(format!(
                "`words` writes English, and this page is in `{}`",
                locale.tag
            ))
            .hint("print digits, or have the verifier give the words"));
        }
        let whole = self
            .number
            .as_integer()
            .filter(|_| self.unit.is_none())
            .and_then(ToPrimitive::to_i128);
        whole.and_then(words::english).ok_or_else(|| {
            Diagnostic::error("`words` needs a whole number of at most 36 digits, with no unit")
                .hint("round it first")
        })
    }

    fn finish(self, locale: &Locale) -> Result<String, Diagnostic> {
        let significant =
            |digits: &String| digits.trim_matches(['-', '0', '.']).replace('.', "").len();
        let fit = |digits: &String| {
            self.rounded
                || self.number.as_integer().is_some()
                || significant(digits) <= UNROUNDED_DIGITS
        };
        let digits = self.number.decimal().filter(fit).ok_or_else(|| {
            let error = Diagnostic::error(format!(
                "this fraction has more than {UNROUNDED_DIGITS} significant digits"
            ));
            error.hint("say how to round it: add `| round(2)`, `| sig(3)` or `| percent(1)`")
        })?;
        let sign = match (self.number.ratio().is_negative(), self.plain) {
            (true, true) => "-",
            (true, false) => "−",
            _ if self.signed && self.number.ratio().is_positive() => "+",
            _ => "",
        };
        let digits = locale.digits(digits.trim_start_matches('-'), !self.plain);
        Ok(match self.unit {
            None => [sign, &digits].concat(),
            Some(Unit::Percent) => format!("{sign}{digits}{}%", locale.before_percent),
            Some(Unit::Power(power)) => format!("{sign}{digits} × 10{}", superscript(power)),
            Some(Unit::Money(symbol)) if locale.currency_follows => {
                format!("{sign}{digits}\u{A0}{symbol}")
            }
            Some(Unit::Money(symbol))
                if symbol.len() > 1 && symbol.ends_with(char::is_alphabetic) =>
            {
                format!("{sign}{symbol}\u{A0}{digits}")
            }
            Some(Unit::Money(symbol)) => format!("{sign}{symbol}{digits}"),
        })
    }
}

fn places(filter: &Filter, least: i64) -> Result<Option<i64>, Diagnostic> {
    let read = |argument: &Value| {
        let whole = if let Value::Number(number) = argument {
            number.as_integer().and_then(ToPrimitive::to_i64)
        } else {
            None
        };
        let wrong = || {
            Diagnostic::error(format!(
                "`{}` takes a whole number from {least} to {MOST_PLACES}",
                filter.name
            ))
        };
        whole
            .filter(|places| (least..=MOST_PLACES).contains(places))
            .ok_or_else(wrong)
    };
    filter.argument.as_ref().map(read).transpose()
}

/// Typed text that is printed inside a claim, so it may hold no number of its own.
fn symbol(filter: &Filter) -> Result<Option<String>, Diagnostic> {
    match &filter.argument {
        None => Ok(None),
        Some(Value::Text(text)) if !crate::numerals::any_in(text) => Ok(Some(text.clone())),
        Some(_) => Err(Diagnostic::error(format!(
            "`{}` takes a quoted string with no number in it",
            filter.name
        ))),
    }
}

fn superscript(power: i64) -> String {
    power
        .to_string()
        .chars()
        .map(|c| {
            c.to_digit(10)
                .and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize))
                .unwrap_or('⁻')
        })
        .collect()
}
