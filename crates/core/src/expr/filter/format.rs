//! How a number is to be written. Filters only add to this, so the exact value is rounded once, at the end.

use num_traits::Signed;

use super::kind::{FilterKind, places, symbol};
use super::spelling;
use crate::diagnostic::Diagnostic;
use crate::expr::Filter;
use crate::expr::eval::{Dimension, History};
use crate::locale::Locale;
use crate::quantity::{Actual, Measure, Unit};
use crate::value::Number;

/// A fraction with more significant digits than this must be rounded by the author.
const UNROUNDED_DIGITS: usize = 12;

pub struct NumberFormat {
    exact: Number,
    dimension: Dimension,
    /// It is the number itself, and no bound of an irrational one.
    is_exact: bool,
    precision: Option<Precision>,
    style: Style,
    plain: bool,
    signed: bool,
    /// With no zero before the point.
    apa: bool,
}

/// Of the exact value, before `percent` moves the point.
#[derive(Clone, Copy)]
enum Precision {
    Places(i64),
    Significant(i64),
}

enum Style {
    Digits,
    Percent,
    Scientific { decimals: i64 },
    Money(String),
    Pvalue { decimals: i64 },
    Ordinal,
    Words { ordinal: bool },
}

impl NumberFormat {
    pub fn new(exact: Number, dimension: Dimension, is_exact: bool, plain: bool) -> Self {
        Self {
            exact,
            dimension,
            is_exact,
            precision: None,
            style: Style::Digits,
            plain,
            signed: false,
            apa: false,
        }
    }

    pub fn apply(
        &mut self,
        kind: FilterKind,
        filter: &Filter,
        locale: &Locale,
    ) -> Result<(), Diagnostic> {
        match (kind, &self.style) {
            (FilterKind::Plain, _) => self.plain = true,
            (
                FilterKind::Signed,
                Style::Digits | Style::Percent | Style::Scientific { .. } | Style::Money(_),
            ) => self.signed = true,
            (FilterKind::Apa, Style::Digits | Style::Pvalue { .. }) => self.apa = true,
            (FilterKind::Words | FilterKind::Ordinal, _) => self.spell(kind, filter, locale)?,
            (_, Style::Digits) => self.choose_digits(kind, filter, locale)?,
            _ => {
                return Err(Diagnostic::error(message!(
                    "`{}` cannot follow a filter that has already rounded this and given it a unit",
                    filter.name
                ))
                .hint("round first, as in `| round(0) | money`"));
            }
        }
        Ok(())
    }

    fn choose_digits(
        &mut self,
        kind: FilterKind,
        filter: &Filter,
        locale: &Locale,
    ) -> Result<(), Diagnostic> {
        match kind {
            FilterKind::Sig => {
                let needed = || Diagnostic::error("`sig` needs a number of digits, as in sig(3)");
                self.precision = Some(Precision::Significant(
                    places(filter, 1)?.ok_or_else(needed)?,
                ));
            }
            FilterKind::Percent => {
                self.make_share()?;
                self.style = Style::Percent;
                match (places(filter, 0)?, self.precision) {
                    (Some(decimals), _) => self.round_to(decimals, 2),
                    (None, None | Some(Precision::Places(..2))) => self.round_to(0, 2),
                    (None, Some(_)) => {}
                }
            }
            FilterKind::Sci => {
                let decimals = places(filter, 0)?.unwrap_or(2);
                self.precision = Some(Precision::Significant(decimals + 1));
                self.style = Style::Scientific { decimals };
            }
            FilterKind::Money => {
                let symbol = symbol_for(symbol(filter)?, &locale.currency, self.measure())?;
                self.dimension.unit.measure = Some(Measure::Currency(symbol.trim().into()));
                self.dimension.history = History::Read;
                self.style = Style::Money(symbol);
                self.precision.get_or_insert(Precision::Places(2));
            }
            FilterKind::Pvalue => {
                if self.exact.ratio().is_negative() || self.exact > Number::integer(1) {
                    return Err(Diagnostic::error(
                        "a p-value lies from 0 to 1, and this does not",
                    ));
                }
                let decimals = places(filter, 1)?.unwrap_or(3);
                self.precision = Some(Precision::Places(decimals));
                self.style = Style::Pvalue { decimals };
            }
            _ => self.round_to(places(filter, 0)?.unwrap_or(0), 0),
        }
        Ok(())
    }

    /// The last rounding is the one that counts, but asking for a whole number adds no digits to `sig`.
    fn round_to(&mut self, decimals: i64, shift: i64) {
        let coarser = matches!(self.precision, Some(Precision::Significant(digits))
            if decimals == 0 && digits - 1 - self.exact.magnitude() < shift);
        if !coarser {
            self.precision = Some(Precision::Places(decimals + shift));
        }
    }

    fn spell(
        &mut self,
        kind: FilterKind,
        filter: &Filter,
        locale: &Locale,
    ) -> Result<(), Diagnostic> {
        let name = &filter.name;
        if !locale.is_english() {
            let message = message!(
                "`{name}` writes English, and this page is in `{}`",
                locale.tag
            );
            return Err(Diagnostic::error(message)
                .hint("print digits, or have the verifier give the words"));
        }
        self.style = match (&self.style, kind) {
            (Style::Digits, FilterKind::Ordinal) => Style::Ordinal,
            (Style::Digits, _) => Style::Words { ordinal: false },
            (Style::Ordinal, FilterKind::Words) | (Style::Words { .. }, FilterKind::Ordinal) => {
                Style::Words { ordinal: true }
            }
            _ => return Err(spelling::not_whole(name)),
        };
        // Writing it now puts any error at this filter.
        self.write(locale).map(drop)
    }

    /// The unit that a filter must not print as another.
    fn measure(&self) -> Option<&Measure> {
        self.dimension.fixed_measure()
    }

    /// Turns the number into the fraction that `percent` prints.
    fn make_share(&mut self) -> Result<(), Diagnostic> {
        let (unit, scale) = (&self.dimension.unit, self.dimension.scale());
        let is_converted = self.dimension.history == History::Multiplied || unit.divided != 0;
        if let Some(measure) = self
            .measure()
            .filter(|_| !unit.is_percent() && !is_converted)
        {
            let error = Diagnostic::error(message!(
                "this amount is in `{}`, and is no share",
                measure.symbol()
            ));
            return Err(error.hint("divide it by the whole that it is a part of"));
        }
        match (unit.scale, scale) {
            (-2, -2) => {
                self.exact = self.exact.shift(-2);
                if let Some(Precision::Places(places)) = &mut self.precision {
                    *places += 2;
                }
            }
            (0, -2) => {
                let error =
                    Diagnostic::error("`percent` multiplies by 100, and so does the formula");
                return Err(error.hint(
                    "leave out the `* 100`; if both are meant, write `number(…) | percent`",
                ));
            }
            (0, _) | (_, 0) => {}
            _ => {
                let factor = Number::integer(1).shift(scale.unsigned_abs().into());
                let verb = if scale > 0 { "multiply" } else { "divide" };
                let error = Diagnostic::error(
                    "the data behind this are on a scale that the formula does not cancel",
                );
                return Err(error.hint(message!(
                    "{verb} it by {factor}; if it is a share as it is, write `number(…) | percent`"
                )));
            }
        }
        self.dimension.unit = Unit::SHARE;
        self.dimension.history = History::Read;
        Ok(())
    }

    pub fn actual(&self) -> Actual {
        Actual {
            number: self.exact.clone(),
            unit: self.dimension.certain_unit(),
            direction: self.dimension.direction,
        }
    }

    pub fn rounded(&self) -> Number {
        match self.precision {
            None => self.exact.clone(),
            Some(Precision::Places(places)) => self.exact.round(places),
            // 9.99 to two digits gains a place before the point, and so drops a zero after it.
            Some(Precision::Significant(digits)) => {
                let rounded = self.exact.round(digits - 1 - self.exact.magnitude());
                rounded.round(digits - 1 - rounded.magnitude())
            }
        }
    }

    pub fn write(&self, locale: &Locale) -> Result<String, Diagnostic> {
        if !self.is_exact && self.precision.is_none() {
            let error = Diagnostic::error("this number's digits never end, so it must be rounded");
            return Err(
                error.hint("say how to round it: add `| round(2)`, `| sig(3)` or `| percent(1)`")
            );
        }
        let number = self.rounded();
        let sign = self.sign(&number);
        let digits = |number: &Number| self.digits(number, locale);
        Ok(match &self.style {
            Style::Digits => locale.signed(sign, &digits(&number)?),
            Style::Percent => locale.percentage(sign, &digits(&number.shift(2))?),
            Style::Money(symbol) => locale.amount(sign, &digits(&number)?, symbol),
            Style::Scientific { decimals } => {
                let power = number.magnitude();
                let leading = digits(&number.shift(-power).round(*decimals))?;
                format!(
                    "{} × 10{}",
                    locale.signed(sign, &leading),
                    spelling::superscript(power)
                )
            }
            Style::Pvalue { decimals } => {
                let one = Number::integer(1);
                let least = one.shift(-decimals);
                if self.exact < least {
                    format!("< {}", digits(&least)?)
                } else if number == one && self.exact != one {
                    let nines = format!("0.{}", "9".repeat(*decimals as usize));
                    format!("> {}", self.marked(&nines, locale))
                } else {
                    format!("= {}", digits(&number)?)
                }
            }
            Style::Ordinal => {
                let suffix = spelling::ordinal_suffix(&number)?;
                digits(&number.round(0))? + suffix
            }
            Style::Words { ordinal } => spelling::in_words(&number, *ordinal)?,
        })
    }

    fn sign(&self, number: &Number) -> &'static str {
        match (number.ratio().is_negative(), self.plain) {
            (true, true) => "-",
            (true, false) => "−",
            _ if self.signed && number.ratio().is_positive() => "+",
            _ => "",
        }
    }

    /// With the language's marks, and no sign.
    fn digits(&self, number: &Number, locale: &Locale) -> Result<String, Diagnostic> {
        let fits = |digits: &String| {
            self.precision.is_some()
                || number.as_integer().is_some()
                || digits.trim_matches(['-', '0', '.']).replace('.', "").len() <= UNROUNDED_DIGITS
        };
        let digits = number.decimal().filter(fits).ok_or_else(|| {
            Diagnostic::error(message!(
                "this fraction has more than {UNROUNDED_DIGITS} significant digits"
            ))
            .hint("say how to round it: add `| round(2)`, `| sig(3)` or `| percent(1)`")
        })?;
        let digits = digits.trim_start_matches('-');
        // A program that holds years as floating-point numbers writes 2019.0.
        let year = (self.dimension.year
            && matches!(self.style, Style::Digits)
            && number.as_integer().is_some())
        .then(|| digits.split('.').next())
        .flatten()
        .filter(|whole| whole.len() == 4);
        Ok(year.map_or_else(|| self.marked(digits, locale), String::from))
    }

    fn marked(&self, digits: &str, locale: &Locale) -> String {
        let bare = digits
            .strip_prefix('0')
            .filter(|rest| self.apa && rest.starts_with('.'));
        locale.digits(bare.unwrap_or(digits), !self.plain)
    }
}

/// The symbol that was asked for; failing that the site's; and the data's own where the site's is another.
fn symbol_for(
    asked: Option<&str>,
    site: &str,
    measure: Option<&Measure>,
) -> Result<String, Diagnostic> {
    let wanted = asked.unwrap_or(site);
    match measure {
        None => Ok(wanted.into()),
        Some(own) if own.same(&Measure::Currency(wanted.trim().into())) => Ok(wanted.into()),
        Some(Measure::Currency(own)) if asked.is_none() => Ok(own.to_string()),
        Some(own) => Err(Diagnostic::error(message!(
            "this amount is in `{}`, so `money` cannot print it as `{wanted}`",
            own.symbol()
        ))
        .hint("print it in its own unit, or convert it, as in `number(x) * rate`")),
    }
}
