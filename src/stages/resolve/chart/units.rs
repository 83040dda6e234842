//! Gives an axis the unit of its values, which must agree with one another and with its title.

use super::list::List;
use super::notation::Notation;
use crate::stages::resolve::figures;
use proofpress_core::diagnostic::Diagnostic;
use proofpress_core::expr::Datum;
use proofpress_core::locale::Locale;
use proofpress_core::quantity::{Measure, Unit};

/// Takes on the way that the lists print.
pub fn adopt(notation: &mut Notation, lists: &[&List]) -> Result<(), Diagnostic> {
    let mut first: Option<(Unit, &List)> = None;
    for (list, datum) in lists
        .iter()
        .filter_map(|it| Some((*it, it.first_number()?)))
    {
        let has = |name: &str| list.formula.filters.iter().any(|it| it.name == name);
        notation.plain |= has("plain");
        notation.signed |= has("signed");
        let unit = datum.unit().unwrap_or_default();
        let (known, other) = first.get_or_insert((unit.clone(), list));
        let is_scaled =
            unit.scale > 0 || known.scale > 0 || (unit.is_percent() && known.is_percent());
        if is_scaled && power(&unit) != power(known) {
            let error = (list.formula.span)
                .error("this is on another scale than the values that share its axis");
            let hint = format!(
                "multiply it by 10^{}, or draw two charts",
                power(&unit) - power(known)
            );
            return Err(error.related(&other.formula.span, "these").hint(hint));
        }
        let own = sample(list, &datum, &notation.locale).map(|it| Notation::unit_of(&it));
        let own = own.unwrap_or_default();
        let symbol = |(before, after): &(String, String)| [before.trim(), after.trim()].concat();
        match (symbol(&notation.unit), symbol(&own)) {
            (known, own_symbol) if known.is_empty() => {
                notation.unit = own;
                notation.shift = match unit.measure {
                    _ if !own_symbol.contains('%') => 0,
                    Some(Measure::Percent) => 2 + power(&unit),
                    _ => 2,
                };
            }
            (known, own) if !own.is_empty() && own != known => {
                let message =
                    format!("this is in `{own}`, and shares an axis with values in `{known}`");
                let error = list.formula.span.error(message);
                return Err(error.hint("convert one of them, or draw two charts"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// The error for a list whose scale or unit is not the one that the chart's words give it. The nearest `titles` come first.
pub fn mistitled(list: &List, titles: &[&str], locale: &Locale) -> Option<Diagnostic> {
    let printed = list
        .first_number()?
        .print(&list.formula, locale, false)
        .ok()?;
    let error = figures::under_titles(&printed.actual?, &printed.text, titles)?;
    Some(error.at(&list.formula.span))
}

/// The power of ten that its numbers count in.
fn power(unit: &Unit) -> i64 {
    i64::from(unit.scale) + i64::from(unit.divided)
}

/// Some number printed in the list's unit, if it has one.
fn sample(list: &List, datum: &Datum, locale: &Locale) -> Option<String> {
    let mut formula = list.formula.clone();
    (formula.filters).retain(|filter| ["percent", "money"].contains(&&*filter.name));
    let printed = datum.print(&formula, locale, false).ok().map(|it| it.text);
    // A cell such as `$5m` prints its own scale.
    let has_scale = |text: &String| {
        text.ends_with(char::is_alphabetic) && datum.unit().is_some_and(|it| it.scale > 0)
    };
    if !formula.filters.is_empty() || printed.as_ref().is_some_and(has_scale) {
        return printed;
    }
    let unit = datum.unit()?;
    Some(match unit.measure? {
        Measure::Percent => locale.percentage("", "1"),
        // "$5" would be false of five million dollars, whose scale the title gives.
        _ if unit.scale > 0 => return None,
        Measure::Currency(symbol) => locale.amount("", "1", &symbol),
        Measure::Ratio => return None,
        other => format!("1 {}", other.symbol()),
    })
}
