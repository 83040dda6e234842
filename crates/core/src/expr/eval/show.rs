//! Hands a datum to the filters. An irrational number is printed only where both of its bounds print alike.

use num_traits::ToPrimitive;

use super::amount::Measure;
use super::datum::Datum;
use crate::diagnostic::Diagnostic;
use crate::expr::{Formula, Printed, Shown, print_shown, rounds};
use crate::locale::Locale;
use crate::value::Value;

/// How many digits of an irrational number a formula needs. Having only two answers lets formulas share results.
pub(super) fn precision(formula: &Formula) -> usize {
    let many = |argument: &Value| match argument {
        Value::Number(places) => places.as_integer().and_then(ToPrimitive::to_u32) > Some(30),
        _ => false,
    };
    let mut arguments = formula.filters.iter().flat_map(|filter| &filter.argument);
    if arguments.any(many) { 1_050 } else { 60 }
}

/// For a message, in which a long fraction would say little.
pub(super) fn roughly(datum: &Datum) -> String {
    match datum
        .number()
        .filter(|number| number.as_integer().is_none())
    {
        Some(number) if number.decimal().is_none_or(|digits| digits.len() > 12) => {
            format!("about {}", number.round((5 - number.magnitude()).max(1)))
        }
        _ => datum.brief(),
    }
}

impl Datum {
    /// With `plain`, numbers have no separators even unasked, as an address needs.
    pub fn print(
        &self,
        formula: &Formula,
        locale: &Locale,
        plain: bool,
    ) -> Result<Printed, Diagnostic> {
        let fail =
            |error: Diagnostic| error.at(&formula.span.part(formula.expression.range.clone()));
        let computes = (formula.filters.iter())
            .any(|filter| !["code", "plain", "join", "capital"].contains(&filter.name.as_str()));
        let mut inexact = false;
        let low = self.shown(false, computes, &mut inexact).map_err(fail)?;
        if inexact && !rounds(formula) {
            let error = Diagnostic::error("this number's digits never end, so it must be rounded");
            let hint = "say how to round it: add `| round(2)`, `| sig(3)` or `| percent(1)`";
            return Err(fail(error.hint(hint)));
        }
        let printed = print_shown(low, formula, locale, plain)?;
        if inexact {
            let high = self.shown(true, computes, &mut inexact).map_err(fail)?;
            if print_shown(high, formula, locale, plain)?.text != printed.text {
                let error = Diagnostic::error(
                    "this lies too close to a boundary to be rounded with certainty",
                );
                return Err(fail(
                    error.hint("take the root last, or round to other places"),
                ));
            }
        }
        Ok(printed)
    }

    /// Whether it is, or holds, something that the author typed and that is to be audited like prose.
    pub fn is_typed(&self, formula: &Formula) -> bool {
        let typed = |datum: &Self| matches!(datum, Self::Typed(_));
        match self {
            _ if matches!(formula.expression.kind, crate::expr::Kind::List(_)) => false,
            Self::List(list) => list.iter().any(|item| typed(&item)),
            single => typed(single),
        }
    }

    fn shown(&self, upper: bool, computes: bool, inexact: &mut bool) -> Result<Shown, Diagnostic> {
        Ok(match self.bare() {
            Self::Number(amount) => {
                *inexact |= amount.high.is_some();
                Shown::Number {
                    number: if upper { amount.upper() } else { &amount.low }.clone(),
                    unit: self.unit(),
                    typed: None,
                    year: amount.measure == Measure::Year,
                }
            }
            Self::Cell(cell) if computes || self.is_blank() => match self.unfit() {
                Some(problem) => return Err(problem),
                None => Shown::cell(&cell.table.columns[cell.column], cell.row),
            },
            Self::Cell(cell) => Shown::cell(&cell.table.columns[cell.column], cell.row),
            Self::List(list) => {
                let items = list.iter().map(|item| item.shown(upper, computes, inexact));
                Shown::List(items.collect::<Result<_, _>>()?)
            }
            single if single.is_single() => Shown::Value(single.to_value()),
            // It cannot be printed, and the message needs only its keys.
            map => {
                let keys = super::index::keys_of(map).into_iter();
                Shown::Value(Value::map(keys.map(|key| (key, Value::Null))))
            }
        })
    }

    fn is_blank(&self) -> bool {
        self.is_missing() && self.text().is_none()
    }
}
